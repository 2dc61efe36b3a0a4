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

from linclass.core.arrays import Floats, Indices
from linclass.read.spelling import DIGITS_AS_ONES, are_few

Field = Callable[[str], Any]
"""The number in a pattern's group, by the group's name. One that is absent holds 0."""

POSIX_FIRST_YEAR = 1969
"""Where the hundred years start that two digits stand for, if no column says."""
_LATEST_MIDDLE_YEAR = 2030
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
    """Some texts as days, in either order of day and month. NaN for a text that is no such date."""

    by_day: Floats
    by_month: Floats
    first_year: int
    """The first of the hundred years that two digits stand for."""
    short_years: list[int]
    """The years that were written with two digits, in order."""

    def days(self, day_first: bool | None) -> Floats:
        return self.by_month if day_first is False else self.by_day

    @property
    def ambiguous(self) -> Indices:
        """The places of texts such as 01/02/2024, which each order makes another date."""
        return np.flatnonzero(np.abs(self.by_day - self.by_month) > 0)

    def order(self, counts: Indices) -> tuple[bool | None, bool]:
        """Whether the day comes first (None if no date depends on it), and whether that is sure."""
        no_day, no_month = np.isnan(self.by_day), np.isnan(self.by_month)
        for_day, for_month, either = (
            int(counts[it].sum()) for it in (no_month > no_day, no_day > no_month, self.ambiguous)
        )
        if not for_day + for_month + either:
            return None, True
        lead = abs(for_day - for_month)
        # Little speaks for the day but habit, so it takes five times the dates to overrule a cell.
        day_first = for_day >= for_month or (either >= 5 and are_few(lead, either // 5))
        return day_first, not either or not are_few(lead, either)


def read_dates(
    texts: Sequence[str], counts: Indices | None = None, first_year: int | None = None
) -> Dates:
    """`counts` say how often each text occurs. They help to find `first_year`, if none is given."""
    matches = list(_matches(texts, _PATTERNS))
    years, is_short = np.full(len(texts), -1), np.zeros(len(texts), dtype=bool)
    for places, match, field in matches:
        years[places], is_short[places] = field("year"), len(match["year"]) == 2
    if first_year is None:
        counts = np.ones(len(texts), np.intp) if counts is None else counts
        short, full = (
            np.bincount(years[it], counts[it], 10_000).reshape(100, 100)
            for it in (is_short, (years >= 0) > is_short)
        )
        first_year = _first_year(short[0], full)
    both = np.full((2, len(texts)), np.nan)
    for places, match, field in matches:
        both[0, places], both[1, places] = _readings(match, field, first_year)
    short_years = first_year + (np.flatnonzero(np.bincount(years[is_short])) - first_year) % 100
    return Dates(both[0], both[1], first_year, sorted(short_years.tolist()))


def _first_year(short: Any, full: Any) -> int:
    """The start of the hundred years that keep the dates together.

    `short` counts the years of two digits, and `full` those of four, by century and year.
    """
    counts = short + full.sum(axis=0)
    used = np.flatnonzero(counts)
    if not used.size:
        return POSIX_FIRST_YEAR
    gaps = np.diff(used, append=used[0] + 100)
    start = int(used[gaps.argmax()] + (gaps.max() + 1) // 2) % 100
    if are_few(int(full.sum()), int(short.sum())):
        middle = start + _middle(np.roll(counts, -start))
        middle = _LATEST_MIDDLE_YEAR - (_LATEST_MIDDLE_YEAR - middle) % 100
    else:
        middle = _middle(full.ravel())
    return middle - (middle - start) % 100


def _middle(counts: Any) -> int:
    return int(np.searchsorted(counts.cumsum(), counts.sum() / 2))


def is_date(text: str) -> bool:
    for pattern in _PATTERNS:
        if match := pattern.fullmatch(text):
            readings = _readings(match, partial(_field, text, match), POSIX_FIRST_YEAR)
            return any(days == days for days in readings)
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


def _readings(match: re.Match[str], field: Field, first_year: int) -> tuple[Any, Any]:
    """The date if the day comes first, and if the month does."""
    year, time = field("year"), _part_of_day(match, field)
    if len(match["year"]) == 2:
        year = first_year + (year - first_year) % 100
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
    hour, minute, second = field("hour"), field("minute"), field("second")
    # A day may end at 24:00, and a minute in a leap second.
    exists = (minute < 60) & (second < 61) & (3600 * hour + 60 * minute + second <= 86_400)
    if match["half"]:
        is_late = match["half"].lower() == "pm"
        exists = exists & (hour <= (23 if is_late else 12))
        hour = hour % 12 + 12 * is_late
    minutes = 60 * hour + minute + second / 60
    if match["zone"]:
        exists = exists & (field("zone") < 24) & (field("zone_minute") < 60)
        ahead = 60 * field("zone") + field("zone_minute")
        minutes = minutes + ahead if match["sign"] == "-" else minutes - ahead
    return np.where(exists, minutes / 1440, np.nan)
