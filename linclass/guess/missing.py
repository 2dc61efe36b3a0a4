"""What stands for a missing value: other programs' markers, and codes such as 999."""

import re
from typing import NamedTuple

import numpy as np

from linclass.core.arrays import Floats, distinct
from linclass.read.cells import Cells
from linclass.read.spelling import number_text

SPREADSHEET_ERROR = re.compile(r"#[A-ZÄÖÜ¡¿/0_]{3,12}[!?]|#NV|Err:\d{3}")
# Stata and SAS write . and .a to .z; the World Bank writes two points.
_DOTTED = re.compile(r"\.[a-zA-Z_.]?")
_NINES = re.compile(r"-?9+")
# Surveys tell "refused" from "unknown" with the neighbours of their nines: 97, 998, 88, -8.
_CODE = re.compile(r"-[1-9]|-?(?:9*[789]|66+|7+|8+|9+\.9+)")
_FEWEST_VALUES = 8


class MissingCodes(NamedTuple):
    """Numbers at the ends of a column that may stand for missing values."""

    plain: list[float]
    """Those so far from the rest that they can be nothing else."""
    doubtful: list[float]
    is_likely: bool = True
    """Whether the doubtful ones are more likely codes than values."""


def markers_among(cells: Cells) -> list[str]:
    """The words that a spreadsheet or a statistics package wrote for want of a value."""
    has_marks = any(mark in cells.lines for mark in "#.:")  # Far quicker than the search.
    if not has_marks or not re.search(r"\n(?:[#.]|Err:)", cells.lines):
        return []
    odd = [word for word in cells.words if word.startswith(("#", ".", "Err:"))]
    errors = [word for word in odd if SPREADSHEET_ERROR.fullmatch(word)]
    dotted = [word for word in odd if word.startswith(".")]
    # Beside .py, .c is a file type. Beside ! and ?, a point is punctuation.
    has_values = len(cells.word_rows) < len(cells.numbers) or any(
        word[:1].isalnum() for word in cells.words
    )
    return sorted(errors + (dotted if has_values and all(map(_DOTTED.fullmatch, dotted)) else []))


def codes_among(cells: Cells) -> MissingCodes:
    values = cells.numbers
    if cells.usual_unit or len(values) - len(cells.word_rows) <= _FEWEST_VALUES:
        return MissingCodes([], [])
    known = values[~np.isnan(values)] if len(cells.word_rows) else values
    ends = [known.min(), known.max()]
    if not any(map(_is_code, ends)):
        return MissingCodes([], [])
    # More values can only close a gap, so a sample spares most columns the sorting.
    sample = distinct(np.append(known[:: 1 + len(known) // 2000], ends))
    if not (_above(sample, known) or _below(sample)):
        return MissingCodes([], [])
    levels = distinct(known)
    high = _above(levels, known)
    low = _below(levels[: len(levels) - len(high)])
    rest = levels[len(low) : len(levels) - len(high)]
    count = int(np.count_nonzero((known >= rest[0]) & (known <= rest[-1])))
    # Beside 7 and 40, which are no scale, -1 names a class too.
    are_names = len(rest) < 5 and (np.diff(rest) > 1).all() and low == [-1]
    if count < _FEWEST_VALUES or are_names:
        return MissingCodes([], [])
    size = max(abs(rest[0]), abs(rest[-1]))
    is_far_above = any(_NINES.fullmatch(number_text(it)) and it >= max(99, 4 * size) for it in high)
    plain = [it for it in low if rest[0] >= 10 or it <= -max(77, size)] + high * is_far_above
    # Of a few classes, 99 may well be one.
    if len(rest) <= 10 and count < 0.7 * len(known):
        plain = []
    doubtful = [it for it in low + high if it not in plain]
    runs_on = doubtful == list(np.arange(rest[0] - len(doubtful), rest[0]))
    is_value = runs_on and (len(doubtful) < 2 or len(rest) > 20)
    # Were most of the column blank, it would leave the model, and its question with it.
    return MissingCodes(plain, doubtful, is_likely=not is_value and 2 * count >= len(values))


def as_written(codes: list[float], cells: Cells) -> list[str]:
    return [number_text(code).replace(".", cells.decimal) for code in codes]


def _is_code(value: float) -> bool:
    return bool(_CODE.fullmatch(number_text(value)))


def _above(levels: Floats, known: Floats) -> list[float]:
    """The top values, if they look like codes and a gap parts them from the rest."""
    for count in range(min(len(levels) - 2, 5), 0, -1):
        codes, rest = levels[-count:].tolist(), levels[:-count]
        top = float(max(rest[-1], -rest[0]))
        if codes[0] < 0 or not all(map(_is_code, codes)):
            continue
        if codes[0] < 10:  # An 8 or a 9 follows the answers of a short scale.
            is_scale = rest[0] in (0, 1) and (np.diff(rest) == 1).all()
            # A count thins out towards its top instead.
            at_top, above = int((known == top).sum()), int((known > top).sum())
            thins_out = 20 * at_top < len(known) and above <= max(2 * at_top, 4)
            is_apart = is_scale and codes[0] >= top + 2 and codes[-1] >= 8 and not thins_out
        else:
            # Beside 199 and 249, 999 is a price. In a long tail, a leap is no surprise.
            are_prices = all(number_text(it).endswith("9") for it in rest[-3:])
            leap = max(2, top / max(rest[len(rest) // 2], 1) / 2)
            is_apart = codes[0] >= min(leap, 10) * top and not are_prices
        if is_apart:
            return list(codes)
    return []


def _below(levels: Floats) -> list[float]:
    """Likewise the lowest. Under values that are never negative, they need no gap."""
    negatives = int(np.searchsorted(levels, 0))
    for count in range(min(negatives, len(levels) - 2, 5), 0, -1):
        codes, rest = levels[:count].tolist(), levels[count:]
        if not all(map(_is_code, codes)):
            continue
        if rest[0] < 0:
            is_apart = codes[-1] <= 2.5 * rest[0] and codes[-1] <= max(-77, -2.5 * rest[-1])
        else:
            # A scale from -2 to 2 runs on below zero, and so does a difference.
            near = [it for it in codes if it >= -count - 1]
            runs_on = near[-1:] == [-1] and rest[0] == 0
            is_balanced = near and rest[-1] <= -near[0] < 3
            is_apart = not (
                is_balanced or (runs_on and (len(near) > 3 or rest[-1] < 3 * len(near)))
            )
        if is_apart:
            return list(codes)
    return []
