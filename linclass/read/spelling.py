"""How one cell spells a number, or the lack of one."""

import math
import re
import unicodedata
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

MISSING = frozenset(
    {"", "?", "NA", "na", "N/A", "n/a", "N/a", "#N/A", "#NA", "<NA>", "NaN", "nan", "NAN", "NaT"}
    | {"NULL", "null", "Null", "\\N"}
)
# Among words these mean something: None is a grade of severity, and - the opposite of +.
MISSING_AMONG_NUMBERS = frozenset(
    "".join(in_any_case)
    for word in MISSING | {"none", "missing", "n.a.", "-", "--", "–", "—", "."}
    for in_any_case in product(*({letter.lower(), letter.upper()} for letter in word))
)
DIGITS_AS_ONES = bytes.maketrans(b"0123456789", b"1" * 10)

_CURRENCY = (
    r"(?:US|[ACR])?\$|[€£¥₹₩₽₺₪฿₫₴¢元円]|kr\.?|Fr\.|zł|Kč"
    r"|USD|EUR|GBP|CHF|JPY|CNY|RMB|INR|CAD|AUD|NZD|BRL|MXN|SEK|NOK|DKK|PLN|CZK|HUF"
)
# Spreadsheets' accounting format writes zero as a dash beside the currency.
_ZERO_AMOUNT = re.compile(rf"({_CURRENCY}) *-|- *({_CURRENCY})")
_MEASURE = r'[%‰"]|°[CF]?|[kmμ]?g|[kcmμ]?m|m[lL]|lbs?'
_NUMBER = re.compile(
    rf"""(?:"(?!.*"))?  # A quote that is never closed.
    (?P<sign>[-+]?)\ ?(?P<before>{_CURRENCY})?\ ?(?P<inner_sign>[-+]?)
    (?P<open>\()?(?P<inside>{_CURRENCY})?\ ?
    (?P<digits>[.,]?[0-9](?>[0-9.,]|[ '’](?=[0-9]))*+)(?P<exponent>[eE][-+]?[0-9]+)?
    (?:(?<=[.,])--?|(?P<late_sign>-?))  # 300,- has no cents; 300- is negative.
    \ ?(?P<after>{_CURRENCY}|{_MEASURE})?(?(open)\))""",
    re.VERBOSE,
)
_LINE_OF_A_NUMBER = re.compile(
    # Most words fail at once on their second letter, which in a currency is no small one but r.
    # Most dates and times do on their first mark.
    rf"\n(?![A-Za-z][a-qs-z]|[0-9]++[-/:][0-9])({_NUMBER.pattern}|(?-x:{_ZERO_AMOUNT.pattern}))(?=\n)",
    re.VERBOSE,
)
_MINUS_SIGN = re.compile("[−–‐‑‒]")
_NOT_DIGITS = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}


def _digit_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    in_threes = rf"[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+"
    in_lakhs = rf"[1-9]\d?(?:[{thousands}]\d\d)+[{thousands}]\d{{3}}"
    return re.compile(rf"(?:\d*|{in_threes}|{in_lakhs})(?:[{decimal}]\d*)?")


_DIGITS = {".": _digit_pattern(".", ","), ",": _digit_pattern(",", ".")}


class Spelled(NamedTuple):
    """A number under each decimal mark: NaN where that mark makes nonsense of it."""

    with_point: float
    with_comma: float
    unit: str
    mark: str = ""
    """The decimal mark that is written, if any. In 1,500 it may be the comma."""

    def value(self, decimal: str) -> float:
        return self.with_point if decimal == "." else self.with_comma

    @property
    def as_written(self) -> float:
        """With 1,500 as 1.5, and 1.500 too."""
        return self.value(self.mark or self.proves or ".")

    @property
    def proves(self) -> str | None:
        """The decimal mark, if only one fits."""
        if math.isnan(self.with_comma):
            return "."
        return "," if math.isnan(self.with_point) else None

    @property
    def ambiguous(self) -> bool:
        return self.proves is None and self.with_point != self.with_comma


def spelled_number(text: str) -> Spelled | None:
    if len(text) > 400:
        return None
    if not text.isascii():
        # 10² must not become 102.
        if any(unicodedata.category(letter) == "No" for letter in text):
            return None
        text = _plain(text)
    match = _NUMBER.fullmatch(text)
    if match is None:
        zero = _ZERO_AMOUNT.fullmatch(text)
        return Spelled(0.0, 0.0, zero[1] or zero[2]) if zero else None
    sign, before, inner_sign, bracket, inside, digits, exponent, late_sign, after = match.groups("")
    signs = sign + inner_sign + late_sign + bracket
    if len(signs) > 1:
        return None
    # Accountants write a negative amount in brackets.
    direction = -1.0 if signs in ("-", "(") else 1.0
    point, comma = (direction * _magnitude(digits, exponent, mark) for mark in ".,")
    if math.isnan(point) and math.isnan(comma):
        return None
    marks = (it for it, value in ((".", point), (",", comma)) if it in digits and value == value)
    return Spelled(point, comma, before + inside + after, "".join(marks))


def likely_numbers(words: Sequence[str]) -> list[int]:
    """The places of those that look like a number. One search of them all rules out the rest."""
    lines = "\n" + "\n".join(words) + "\n"
    found = {match[1] for match in _LINE_OF_A_NUMBER.finditer(_plain(lines))}
    return [at for at, word in enumerate(words) if _plain(word) in found] if found else []


def _plain(text: str) -> str:
    """Full-width digits and points, no-break spaces and every minus become the plain ones."""
    if text.isascii():
        return text
    return _MINUS_SIGN.sub("-", unicodedata.normalize("NFKC", text)).replace("。", ".")


def _magnitude(digits: str, exponent: str, decimal: str) -> float:
    if not _DIGITS[decimal].fullmatch(digits) or (exponent and _other(decimal) in digits):
        return math.nan
    value = float(digits.translate(_NOT_DIGITS[decimal]) + exponent)
    return value if math.isfinite(value) else math.nan


def _other(decimal: str) -> str:
    return "," if decimal == "." else "."


def are_few(count: int, others: int) -> bool:
    """Whether so few cells may be slips, and must not decide how the others are read.

    That is one against 4, two against 16, or ten against 400.
    """
    return 4 * count**2 <= others


def is_missing_number(text: str) -> bool:
    return text in MISSING_AMONG_NUMBERS


def number_text(value: float) -> str:
    """The shortest spelling that reads back as `value`, with whole numbers as 2, not 2.0."""
    return repr(float(value) + 0.0).removesuffix(".0")
