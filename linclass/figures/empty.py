"""In the place of axes that would hold nothing, a figure says why."""

from linclass.core.messages import Message
from linclass.figures.lettering import wrapped
from linclass.figures.sheet import Sheet


def draw_reason(sheet: Sheet, reason: Message) -> None:
    lines = wrapped(str(reason), 0.8 * sheet.width, 12)
    sheet.figure.text(0.5, 0.5, "\n".join(lines), ha="center", va="center", linespacing=1.5)
