"""Which markers and numbers stood for a missing value."""

import re

import numpy as np

from linclass.core.arrays import Floats, distinct
from linclass.read.cells import Cells
from linclass.read.spelling import number_text

SPREADSHEET_ERROR = re.compile(r"#[A-ZÄÖÜ¡¿/0_]{3,12}[!?]|#NV|Err:\d{3}")
# Stata and SAS write . and .a to .z; the World Bank writes two points.
_DOTTED = re.compile(r"\.[a-zA-Z_.]?")
_NINES = re.compile(r"-?9+(?:\.9+)?")
# Surveys tell "refused" from "unknown" with the neighbours of their nines: 97, 998, 88, -8.
_BESIDE_NINES = re.compile(r"-?(?:9*[678]|7+|8+)")
_FEWEST_VALUES = 8
_FEW_LEVELS = 10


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


def codes_among(cells: Cells) -> list[str]:
    """Numbers such as 999 or -99 that lie too far from the column's other values to be values."""
    values = cells.numbers
    if cells.usual_unit or len(values) - len(cells.word_rows) <= _FEWEST_VALUES:
        return []
    known = values[~np.isnan(values)] if len(cells.word_rows) else values
    low, high = number_text(float(known.min())), number_text(float(known.max()))
    may_be_low = low == "-1" or (low.startswith("-") and _looks_like_a_code(low))
    may_be_low = may_be_low and not _is_approached(float(low), values)
    if not may_be_low and (not _NINES.fullmatch(high) or _is_approached(float(high), values)):
        return []
    ordered = np.sort(known)
    below = _outlying_end(-ordered[::-1], is_negated=True) if may_be_low else 0
    above = _outlying_end(ordered[below:], is_negated=False)
    codes = distinct(np.concatenate([ordered[:below], ordered[len(ordered) - above :]]))
    return [number_text(code).replace(".", cells.decimal) for code in codes.tolist()]


def _is_approached(end: float, values: Floats) -> bool:
    """A glance that spares the sorting: a value two thirds of the way to a code rules it out."""
    shares = values[:2000] / end
    return bool(((shares > 0.6) & (shares < 0.7)).any())


def _looks_like_a_code(text: str) -> bool:
    return bool(_NINES.fullmatch(text) or _BESIDE_NINES.fullmatch(text))


def _outlying_end(ordered: Floats, is_negated: bool) -> int:
    """How many of the last values are codes. Negated, the lowest values come last."""
    count, start, has_nines = 0, len(ordered), False
    while start > _FEWEST_VALUES and (code := float(ordered[start - 1])) > 0:
        is_minus_one = is_negated and code == 1
        if not (is_minus_one or _looks_like_a_code(number_text(code))):
            break
        has_nines = has_nines or is_minus_one or bool(_NINES.fullmatch(number_text(code)))
        start = int(np.searchsorted(ordered, code))
        rest, times = ordered[:start], len(ordered) - start
        is_apart = _is_far_below if is_negated else _is_far_above
        if has_nines and _is_a_minority(times, rest) and is_apart(code, times, rest):
            count = times
    return count


def _is_a_minority(times: int, rest: Floats) -> bool:
    """Of a few classes, 99 may well be one."""
    levels = len(distinct(rest))
    most = len(rest) if levels > _FEW_LEVELS else len(rest) / 3
    return len(rest) >= _FEWEST_VALUES and levels > 1 and times <= most


def _is_far_above(code: float, times: int, rest: Floats) -> bool:
    middle, top = float(rest[len(rest) // 2]), float(rest[-1])
    if code < 10:
        # A 9 follows the answers of a short scale, whereas counts thin out towards their top.
        answers = distinct(rest)
        is_scale = (
            answers[0] in (0, 1) and top <= min(5, code - 3) and bool((np.diff(answers) == 1).all())
        )
        is_rare = 1 < times <= len(rest) / 4
        return is_scale and is_rare and 10 * int((rest == top).sum()) >= len(rest)
    # Beside 199 and 249, 999 is a price.
    prices = distinct(rest[rest > 10])
    if 2 * np.count_nonzero(np.floor(prices) % 10 == 9) > max(len(prices), 2):
        return False
    size = max(top, -float(rest[0]))
    if code >= 10 * size:
        return True
    # Where the top is many times the middle, as many times the top is no surprise.
    has_long_tail = (top + 1) / (max(middle, 0) + 1) > code / (size + 1)
    return code >= (2.5 if times > 1 else 5) * size and not has_long_tail


def _is_far_below(code: float, times: int, rest: Floats) -> bool:
    """All is negated: `code` is 99 for -99, and the column's lowest value is -rest[-1]."""
    lowest, width = -float(rest[-1]), float(rest[-1] / 2 - rest[0] / 2) * 2
    if code == 1:
        return times > 1 and lowest >= 10
    if lowest >= 0:
        return times > 1 or lowest + code > width / 2
    return code >= (2.5 if times > 1 else 5) * -lowest and lowest + code > width
