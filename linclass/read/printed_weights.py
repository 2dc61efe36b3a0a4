"""Weights as books and code print them: a list, an array, a column, or a table of estimates."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from linclass.core.arrays import Floats

# A digit that touches a name, as in x1, w_0 or float64, is part of the name.
_NUMBER = re.compile(
    r"(?<![\w.^=])[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?(?!\w|\.\d)", re.ASCII
)
_NO_WEIGHTS = re.compile(
    r"""\[\d+,\] | \[,\d+\]                 # R's row and column numbers
    | ^\ *\[\d+\](?=\ +[-+.\d])             # R's count at the start of a line
    | (?<=\w)(?:\[\d+\]|\(\d+\))            # theta[0], theta(1)
    | (?:In|Out)\ ?\[\d+\]                  # A notebook's prompt
    | shape=\([\d,\ ]*\) | cuda:\d+
    | (?<=[A-Za-zͰ-Ͽ一-鿿])\d+         # θ0, 权重1""",
    re.VERBOSE | re.MULTILINE | re.ASCII,
)
_COMMON_FACTOR = re.compile(r"^ *(1\.0+e[-+]\d{1,3}) *\* *$", re.MULTILINE)
_PARAGRAPH_BREAK = re.compile(r"\n[-= ]*\n")
_DASHES = str.maketrans("−–—‐", "----")


class Printed(NamedTuple):
    values: Floats
    slack: Floats
    """For each value, half a unit of its last digit."""

    @property
    def digits(self) -> float:
        """Of all the values together. The fewer, the likelier a match by chance."""
        return float(np.log10(np.maximum(np.abs(self.values) / self.slack, 1)).sum())


def readings(text: str) -> list[Printed]:
    """The lists of numbers that the text may be meant as, the plainest first.

    Which is meant shows only in how many weights the model has, and in whether they match.
    """
    text = unicodedata.normalize("NFKC", text).translate(_DASHES).replace("\r", "")
    factor = Decimal(found[1]).normalize() if (found := _COMMON_FACTOR.search(text)) else Decimal(1)
    text = _NO_WEIGHTS.sub(" ", _COMMON_FACTOR.sub("", text))
    text = re.sub(r"(?<=[-+]) (?=[\d.])", "", text).replace("=-", " -").replace("= ", " ")
    texts = [text.replace("=", " "), text]
    if "." not in text:
        texts.append(re.sub(r"(?<=\d),(?=\d)", ".", text))
    whole, *others = (it for each in texts for it in _lists_in(each))
    # Whole numbers alone, in one part of the text, count rows or iterations.
    lists = filter(None, dict.fromkeys([whole, *(it for it in others if "." in "".join(it))]))
    return [it for it in (_printed(each, factor) for each in lists) if np.isfinite(it.values).all()]


def as_text(weights: object) -> str:
    """Numbers, in an array or in lists of any shape, with all their digits."""
    if isinstance(weights, str):
        return weights
    if isinstance(weights, list | tuple):
        return ", ".join(map(as_text, weights))
    return ", ".join(map(str, np.asarray(weights).ravel()))


def _lists_in(text: str) -> Iterator[tuple[str, ...]]:
    for part in [text, *_PARAGRAPH_BREAK.split(text)]:
        lines = [numbers for line in part.split("\n") if (numbers := _NUMBER.findall(line))]
        yield from _lists_of(lines)
        # A heading may number the classes.
        yield from _lists_of([line for line in lines if "." in "".join(line)])
        # A summary has other figures above its estimates, and between those of its classes.
        widest = max(map(len, lines), default=0)
        if len(rows := [line for line in lines if len(line) == widest > 3]) > 1:
            yield tuple(row[0] for row in rows)


def _lists_of(lines: list[list[str]]) -> Iterator[tuple[str, ...]]:
    yield tuple(number for line in lines for number in line)
    if len(lines) > 1 and all(len(line) > 1 for line in lines):
        yield tuple(line[0] for line in lines)  # Estimates, beside their standard errors.
        yield tuple(number for line in lines for number in line[1:])  # After a row's number.


def _printed(numbers: tuple[str, ...], factor: Decimal) -> Printed:
    exact = [Decimal(it) * factor for it in numbers]
    places = np.array([it.as_tuple().exponent for it in exact], dtype=float)
    # NumPy drops trailing zeros, so a bare 0 or 1 among decimals is as precise as they are.
    if (places < 0).any():
        places[places >= 0] = places[places < 0].max()
    return Printed(np.array([float(it) for it in exact]), 10.0 ** places.clip(-300, 300) / 2)
