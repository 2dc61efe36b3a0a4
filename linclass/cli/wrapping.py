"""Lines of prose for a terminal, in which a Chinese character takes two cells."""

from rich.cells import cell_len

from linclass.core.text import LINE_BREAK


def wrapped(text: str, width: int, hang: str = "") -> list[str]:
    """`hang` starts every line but the first. A word too long for a line stays whole."""
    lines = [""]
    for piece in LINE_BREAK.split(text):
        if lines[-1] and piece.strip() and cell_len(lines[-1] + piece) > width:
            lines.append(hang + piece.lstrip())
        else:
            lines[-1] += piece
    return [line.rstrip() for line in lines]
