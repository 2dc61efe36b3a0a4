"""Weka's ARFF files, rewritten as CSV with every row on its own line."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import takewhile

from linclass.core.messages import InputError, Message
from linclass.read.grid import value_text
from linclass.read.options import Declared
from linclass.read.writing import quoted_cell

_WORD = r"""(?:'((?>[^'\\\n]|\\.)*+)'|"((?>[^"\\\n]|\\.)*+)"|([^\s,{}%]+))"""
_WORD_OR_COMMENT = re.compile(rf"{_WORD}|(%)")
_ATTRIBUTE = re.compile(rf"(?im)^[ \t]*@attribute\s+{_WORD}\s*(.*)")
# The fields of Java's SimpleDateFormat, as strptime has them. Longer ones come first.
_DATE_FIELDS = {"yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "EEEE": "%A", "EEE": "%a"}
_DATE_FIELDS |= {"MM": "%m", "M": "%m", "dd": "%d", "d": "%d", "HH": "%H", "H": "%H", "hh": "%I"}
_DATE_FIELDS |= {"h": "%I", "mm": "%M", "ss": "%S", "SSS": "%f", "a": "%p", "XXX": "%z", "Z": "%z"}


def arff_as_csv(text: str) -> tuple[str, Declared]:
    start = re.search(r"(?im)^[ \t]*@data\b.*", text)
    attributes = _ATTRIBUTE.findall(text[: start.start()]) if start else []
    if not start or not attributes:
        raise InputError(Message("This ARFF file lacks its @attribute lines or its @data line."))
    levels, date_formats = {}, {}
    for at, (*_, kind) in enumerate(attributes):
        words = list(_words(kind))
        if kind.startswith("{"):
            levels[at] = tuple(dict.fromkeys(filter(None, words)))
        elif len(words) > 1 and words[0].lower() == "date":
            date_formats[at] = _for_strptime(words[1])
    lines = [""] * text.count("\n", 0, start.start())
    lines.append(",".join(quoted_cell(_unescaped("".join(it[:3])), ",") for it in attributes))
    for line in map(str.strip, text[start.end() + 1 :].split("\n")):
        if line.startswith("{"):
            raise InputError(
                Message("Sparse ARFF cannot be read. In Weka's Explorer, save the table as CSV.")
            )
        cells = list(_words(line))
        for at, date_format in date_formats.items():
            # A cell that does not fit stays as written, to be reported with its column.
            with suppress(ValueError, IndexError, re.error):
                cells[at] = value_text(datetime.strptime(cells[at], date_format))
        lines.append(",".join(quoted_cell(it, ",") for it in cells))
    return "\n".join(lines), Declared(categories=tuple(levels), levels=levels)


def _words(line: str) -> Iterator[str]:
    """Up to a comment. A bare question mark is a missing value."""
    for single, double, bare, _ in takewhile(lambda it: not it[3], _WORD_OR_COMMENT.findall(line)):
        yield "" if bare == "?" else _unescaped(single + double + bare).strip()


def _unescaped(word: str) -> str:
    return re.sub(r"""\\(['"\\%])""", r"\1", word) if "\\" in word else word


def _for_strptime(pattern: str) -> str:
    fields = "|".join(_DATE_FIELDS)
    return re.sub(rf"'([^']*)'|{fields}", lambda it: _DATE_FIELDS.get(it[0], it[1]), pattern)
