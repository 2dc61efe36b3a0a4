"""Dates, as days since 1 January 1970, and durations, as seconds.

Texts that differ only in their digits are matched once, and their fields are read together. So
each formula here is given either numbers or arrays of them.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from linclass.arrays import Floats
from linclass.read.spelling import DIGITS_AS_ONES

Field = Callable[[str], Any]
"""The number in a pattern's group, by the group's name. One that is absent holds 0."""

_SPREADSHEET_EPOCH = -25_569
_FEW_ALIKE = 16
_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
_MONTHS = {
    name[:length]: number
    for number, name in enumerate(_MONTH_NAMES.split(), start=1)
    for length in (3, 4, len(name))
}
_TIME = (
    r"(?:(?:T|,? +)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))?"
    r" ?(?P<half>[ap]m)? ?(?:Z|UTC|GMT|(?P<sign>[-+])(?P<zone>\d\d):?(?P<zone_minute>\d\d)?)?)?"
)
_YEAR = r"(?P<year>\d{4}|\d\d)"
_PATTERNS = [
    re.compile(pattern + _TIME, re.IGNORECASE | re.ASCII)
    for pattern in (
        r"(?P<year>\d{4})[-/.年](?P<month>\d\d?)[-/.月](?P<day>\d\d?)日?",
        rf"(?P<either>\d\d?)[-/.](?P<other>\d\d?)[-/.]{_YEAR}",
        rf"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[- ](?P<month>[a-z]{{3,9}})[.,]?[- ]{_YEAR}",
        r"(?P<month>[a-z]{3,9})\.? (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{4})",
    )
]
_DURATION = re.compile(
    r"(?P<sign>-)?(?:(?P<days>\d{1,6}) days?,? )?"
    r"(?P<hours>\d{1,6}):(?P<minutes>\d\d):(?P<seconds>\d\d(?:[.,]\d{1,9})?)",
    re.ASCII,
)


class Dates(NamedTuple):
    days: Floats
    """NaN for a text that is no date."""
    day_first: bool | None
    """None if no date depends on it."""
    ambiguous: str | None
    """A text such as 01/02/2024, if nothing in the column says which part is the month."""


def read_dates(texts: Sequence[str], day_first: bool | None = None) -> Dates:
    """One order of day and month for all `texts`. `day_first` decides if they do not."""
    both = np.full((len(texts), 2), np.nan)
    for places, match, field in _matches(texts, _PATTERNS):
        both[places, 0], both[places, 1] = _readings(match, field)
    by_day, by_month = np.count_nonzero(~np.isnan(both), axis=0)
    differing = np.flatnonzero(np.abs(both[:, 0] - both[:, 1]) > 0)
    ambiguous = None
    if by_day != by_month:
        day_first = bool(by_day > by_month)
    elif day_first is None and differing.size:
        ambiguous, day_first = texts[int(differing[0])], True
    return Dates(both[:, 1 if day_first is False else 0], day_first, ambiguous)


def is_date(text: str) -> bool:
    for pattern in _PATTERNS:
        if match := pattern.fullmatch(text):
            return any(days == days for days in _readings(match, partial(_field, text, match)))
    return False


def days_from_numbers(numbers: Floats) -> Floats:
    """For a column that the user calls dates: 20240131, or a spreadsheet's count of days."""
    is_spelled = (numbers >= 10_000_101) & (numbers <= 99_991_231)
    whole = np.where(is_spelled, numbers, 0).astype(np.int64)
    spelled = _days(whole // 10_000, whole // 100 % 100, whole % 100)
    return np.where((numbers > 0) & (numbers < 3e6), numbers + _SPREADSHEET_EPOCH, spelled)


def read_durations(texts: Sequence[str]) -> Floats:
    """1:30:00 is 5400, and what is no duration is NaN."""
    found = np.full(len(texts), np.nan)
    for places, match, field in _matches(texts, [_DURATION]):
        minutes, seconds, days = field("minutes"), field("seconds"), 86400 * field("days")
        total = 3600 * field("hours") + 60 * minutes + seconds
        # Python writes a negative duration as days back, and then hours forward.
        backwards = total - days if match["days"] else -total
        total = backwards if match["sign"] else total + days
        found[places] = np.where((minutes < 60) & (seconds < 60), total, np.nan)
    return found


def duration_text(seconds: float) -> str:
    minutes, rest = divmod(round(abs(seconds), 6), 60)
    last = f"{rest:09.6f}".rstrip("0").removesuffix(".")
    return f"{'-' * (seconds < 0)}{minutes // 60:.0f}:{minutes % 60:02.0f}:{last}"


def _matches(
    texts: Sequence[str], patterns: Sequence[re.Pattern[str]]
) -> Iterator[tuple[int | list[int], re.Match[str], Field]]:
    """The places of some texts that one pattern fits in the same way, and their fields."""
    alike = defaultdict(list)
    for at, text in enumerate(texts):
        alike[text.encode(errors="replace").translate(DIGITS_AS_ONES)].append(at)
    for places in alike.values():
        match = next(filter(None, (it.fullmatch(texts[places[0]]) for it in patterns)), None)
        if match and len(places) < _FEW_ALIKE:
            yield from ((at, match, partial(_field, texts[at], match)) for at in places)
        elif match:
            letters = "".join([texts[at] for at in places]).encode("utf-32-le")
            digits = np.frombuffer(letters, "<i4").reshape(len(places), -1) - ord("0")
            yield places, match, partial(_fields, digits, match)


def _field(text: str, match: re.Match[str], name: str) -> float:
    return float(text[slice(*match.span(name))].replace(",", ".") or 0)


def _fields(digits: Any, match: re.Match[str], name: str) -> Any:
    whole, decimals = np.zeros(len(digits), dtype=np.int64), 0
    for at in range(*match.span(name))[:16]:
        if match.string[at].isdigit():
            whole = 10 * whole + digits[:, at]
        else:
            decimals = min(len(match[name]), 16) - 1 - (at - match.start(name))
    return whole / 10**decimals if decimals else whole


def _readings(match: re.Match[str], field: Field) -> tuple[Any, Any]:
    """The date if the day comes first, and if the month does."""
    year, time = field("year"), _part_of_day(match, field)
    if len(match["year"]) == 2:
        year = year + 1900 + 100 * (year < 69)
    if "either" in match.re.groupindex:
        either, other = field("either"), field("other")
        return _days(year, other, either) + time, _days(year, either, other) + time
    month = field("month") if match["month"].isdigit() else _MONTHS.get(match["month"].lower(), 0)
    days = _days(year, month, field("day")) + time
    return days, days


def _days(year: Any, month: Any, day: Any) -> Any:
    days = _first_day(year, month) + day - 1
    exists = (year >= 1) & (month >= 1) & (month <= 12) & (day >= 1)
    return np.where(exists & (days < _first_day(year + month // 12, month % 12 + 1)), days, np.nan)


def _first_day(year: Any, month: Any) -> Any:
    # In years that start in March, the leap day comes last, and five months have 153 days.
    year = year - (month < 3)
    leap_days = year // 4 - year // 100 + year // 400
    return 365 * year + leap_days + (153 * ((month + 9) % 12) + 2) // 5 - 719_468


def _part_of_day(match: re.Match[str], field: Field) -> Any:
    if not match["hour"]:
        return 0.0
    hour = field("hour")
    if match["half"]:
        hour = hour % 12 + (12 if match["half"].lower() == "pm" else 0)
    minutes = 60 * hour + field("minute") + field("second") / 60
    if match["zone"]:
        ahead = 60 * field("zone") + field("zone_minute")
        minutes = minutes + ahead if match["sign"] == "-" else minutes - ahead
    return minutes / 1440
