"""Weka's ARFF files, rewritten as CSV with every row on its own line."""

import re
from itertools import takewhile

from linclass.core.messages import InputError, Message
from linclass.read.writing import quoted_cell

_WORD = r"""(?:'((?>[^'\\\n]|\\.)*+)'|"((?>[^"\\\n]|\\.)*+)"|([^\s,{}]+))"""
_ATTRIBUTE = re.compile(rf"(?im)^[ \t]*@attribute\s+{_WORD}\s*(\{{)?")


def is_arff(head: str) -> bool:
    return bool(re.match(r"(?i)(?>\s*+%.*+)*+\s*+@relation\s", head))


def arff_as_csv(text: str) -> tuple[str, tuple[int, ...]]:
    """Also gives the columns that the file declares to be categories."""
    start = re.search(r"(?im)^[ \t]*@data\b.*", text)
    attributes = _ATTRIBUTE.findall(text[: start.start()]) if start else []
    if not start or not attributes:
        raise InputError(Message("This ARFF file lacks its @attribute lines or its @data line."))
    lines = [""] * text.count("\n", 0, start.start())
    lines.append(",".join(_cell("".join(found[:3])) for found in attributes))
    for line in map(str.strip, text[start.end() + 1 :].split("\n")):
        if line.startswith("{"):
            raise InputError(
                Message("Sparse ARFF cannot be read. In Weka's Explorer, save the table as CSV.")
            )
        words = takewhile(lambda word: not word[2].startswith("%"), re.findall(_WORD, line))
        lines.append(",".join(_cell("".join(word)) for word in words))
    return "\n".join(lines), tuple(at for at, found in enumerate(attributes) if found[3])


def _cell(word: str) -> str:
    return quoted_cell(re.sub(r"""\\(['"\\%])""", r"\1", word) if "\\" in word else word, ",")
