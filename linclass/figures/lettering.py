"""Text in a figure, measured and then cut or wrapped to its room."""

import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from itertools import accumulate

from linclass.core.names import told_apart
from linclass.core.text import LINE_BREAK, printable
from linclass.figures.fonts import usual_font

_EM_WIDE = "—"


def with_stand_ins(text: str) -> str:
    """For measuring: a letter that the font lacks is taken to be square, as Chinese ones are."""
    return "".join(map(_stand_in, text))


def _stand_in(letter: str) -> str:
    if usual_font().get_char_index(ord(letter)):
        return letter
    return "\N{COMBINING ACUTE ACCENT}" if unicodedata.category(letter) == "Mn" else _EM_WIDE


@cache
def _letter_width(letter: str) -> float:
    own, em = (usual_font().load_char(ord(it)) for it in (_stand_in(letter), _EM_WIDE))
    return own.linearHoriAdvance / em.linearHoriAdvance


def width_of(text: str) -> float:
    """In ems."""
    return sum(map(_letter_width, text))


def _fitting(text: str, ems: float) -> int:
    """How many of the first letters fit."""
    return bisect_right(list(accumulate(map(_letter_width, text[:1000]))), ems)


def shortened(texts: Sequence[object], ems: float) -> list[str]:
    """One line each, with the words that tell it from the others."""
    return told_apart([str(text) for text in texts], ems, width_of)


def wrapped(text: str, ems: float, most_lines: int) -> list[str]:
    text, lines = printable(text), list[str]()
    while len(lines) < most_lines - 1 and (end := max(_fitting(text, ems), 1)) < len(text):
        end = next((at for at in range(end, end // 2, -1) if LINE_BREAK.match(text, at)), end)
        lines.append(text[:end])
        text = text[end:].lstrip()
    return [*lines, *shortened([text], ems)]
