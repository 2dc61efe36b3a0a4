"""How numbers are written, for every door. The minus is a hyphen, so that it pastes into code."""

import math

from linclass.core.messages import Message

UNDEFINED = "-"
_LARGEST_WRITTEN_OUT = 1e9
_SMALLEST_P = 1e-300


def percent(share: float | None, decimals: int = 2) -> str:
    if share is None:
        return UNDEFINED
    # One error in many rows must not round to a perfect score.
    return f"{min(share, 1 - 10 ** -(decimals + 2)) if share < 1 else share:.{decimals}%}"


def number(value: float | None, digits: int = 6) -> str:
    """To this many significant digits, but 12345 is never shortened to 1.2e+04."""
    if value is None or math.isnan(value):
        return UNDEFINED
    text = f"{value + 0.0:.{digits}g}"
    return f"{value:.0f}" if "e+" in text and abs(value) < _LARGEST_WRITTEN_OUT else text


def fixed(value: float | None, decimals: int) -> str:
    if value is None or not abs(value) < 1e15:
        return number(value)
    return f"{value + 0.0:.{decimals}f}"


def aligned(value: float, decimals: int) -> str:
    """Fixed decimals, unless they would hide most of the value's digits."""
    size = abs(value)
    if 0 < size < 10 ** (-decimals / 2 - 1) or size >= _LARGEST_WRITTEN_OUT:
        return f"{value:.{decimals if decimals > 4 else 2}e}"
    return fixed(value, decimals)


def count(value: float) -> str:
    """Rows, or their total weight."""
    return f"{value:,.0f}" if float(value).is_integer() else f"{value:,.6g}"


def interval(low: str, high: str) -> Message:
    return Message("{low} to {high}", low=low, high=high)


def p_value(p: float | None) -> str:
    # Past this a float holds 0, which no p-value is.
    return f"<{_SMALLEST_P}" if p is not None and p < _SMALLEST_P else number(p, 3)


def odds_ratio(ratio: float | None, log_odds: float | None) -> str:
    """`ratio` is None where a float cannot hold it."""
    if ratio is None:
        return UNDEFINED if log_odds is None else f"exp({number(log_odds, 4)})"
    # For a column in small units, all the news is in how far the ratio is from 1.
    places_to_first_change = -math.floor(math.log10(abs(ratio - 1) or 1))
    return number(ratio, min(15, max(4, places_to_first_change + 3)))
