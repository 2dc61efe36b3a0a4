"""The cells of an ods file as its XML lists them, for what calamine does not tell."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s>/])([^<>]*+)>")
_REPEAT = re.compile(rb"""-repeated\s*=\s*["'](\d{1,18})""")
_SPAN = re.compile(rb"""number-(rows|columns)-spanned\s*=\s*["'](\d{1,9})""")


class Cell(NamedTuple):
    """One that holds a value. It stands for as many as its row and it are repeated."""

    sheet: int
    row_end: int
    column_end: int
    text_size: int
    """Of all those cells together."""
    merged_rows: int
    """Above 1 if it is merged down, and not across."""
    rows: int
    columns: int
    is_percentage: bool
    error: bytes
    """Such as #DIV/0!, if its formula failed."""


def filled_cells(blocks: Iterable[bytes]) -> Iterator[Cell]:
    sheet, row, column, row_repeat = -1, 0, 0, 1
    for block in blocks:
        parts = _TAG.split(block)
        for tag, attributes, content in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
            repeat = int(found[1]) if (found := _REPEAT.search(attributes)) else 1
            if tag == b"table":
                sheet, row = sheet + 1, 0
            elif tag == b"table-row":
                row, row_repeat, column = row + repeat, repeat, 0
            else:
                column += repeat
                if b"value" in attributes:
                    size = len(content) * repeat * row_repeat if b"string" in attributes else 0
                    merged, is_percentage = (
                        _merged_rows(attributes),
                        b'type="percentage"' in attributes,
                    )
                    failed = b'type="error"' in attributes and re.search(rb">([^<>]+)<", content)
                    error = failed[1][:20] if failed else b""
                    yield Cell(
                        sheet, row, column, size, merged, row_repeat, repeat, is_percentage, error
                    )


def _merged_rows(attributes: bytes) -> int:
    if b"spanned" not in attributes:
        return 1
    spans = dict(_SPAN.findall(attributes))
    return int(spans.get(b"rows", 1)) if int(spans.get(b"columns", 1)) == 1 else 1
