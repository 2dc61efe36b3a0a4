"""Each column's kind, and the order of two levels."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from linclass.codebook import Column, Entry
from linclass.codebook.entry import Kind
from linclass.codebook.reading import (
    read_column,
    with_levels,
    without_codes,
)
from linclass.core.arrays import Floats, distinct
from linclass.read.cells import Cells
from linclass.read.dates import is_date
from linclass.read.spelling import MISSING, spelled_number
from linclass.read.table import Table

_OPEN_ENDED = re.compile(
    r"(?i)(?:[<>]=?|[≤≥]|over|under|(?:more|less) than) ?\d+"
    r"|\d+ ?(?:\+|-?(?:or )?(?:more|less))|more"
)
_NEGATIVE = re.compile(
    r"(?:no|n|false|f|neg|negative|-|0|off|absent|none|fail|failed|failure|bad|benign|control|"
    r"healthy|normal|ham|low|lose|loss|lost|reject|rejected|denied|declined|alive|stayed|retained|"
    r"legit|legitimate|genuine|nein|falsch|non|faux|falso|não|nee|nej|нет|否|无|坏|阴性|いいえ)"
)
_POSITIVE = re.compile(
    r"(?:yes|y|true|t|pos|positive|\+|1|on|ok|present|pass|passed|success|good|malignant|case|sick|"
    r"spam|high|win|won|admit|admitted|accept|accepted|approved|fraud|churn|churned|default|ja|oui|"
    r"sí|sim|да|是|有|好|阳性|はい)"
)
_NEGATION = re.compile(r"(?:no|not|non|did not)[-_ ]|不|未|非")


def plain_column(
    table: Table,
    index: int,
    kind: Kind | None,
    literal: bool = False,
    codes: Sequence[str] = (),
    **more: Any,
) -> Column:
    """The column as `kind`, or as the kind that it appears to be. `codes` count as blank."""
    found = kind or apparent_kind(without_codes(table.cells(index), codes))
    may_be_text = kind is None and found == "category"
    entry = Entry(table.names[index], found, literal=literal, missing_codes=tuple(codes), **more)
    if not may_be_text:
        return _yes_second(read_column(table, index, entry))
    column = _yes_second(read_column(table, index, replace(entry, kind="text")))
    count, filled = len(column.levels), table.row_count - column.missing
    is_text = (filled >= 4 and count >= 0.9 * filled) or (count > 20 and 2 * count > filled)
    return column if is_text else replace(column, kind="category")


def apparent_kind(cells: Cells) -> Kind:
    numbers = len(cells.numbers) - len(cells.word_rows)
    words, counts = np.flatnonzero(~cells.is_blank), cells.word_counts
    total = int(counts[words].sum())
    if not numbers and not total and MISSING.issuperset(cells.words):
        return "number"
    # In 0, 1, 2, 3+ the last is a level like the others, and the median would be far from it.
    first_words = (cells.words[at] for at in words[:10])
    if any(map(_OPEN_ENDED.fullmatch, first_words)) and is_a_few_counts(cells.numbers):
        return "category"
    if numbers and numbers >= 4 * total:
        return "number"
    # One or two words, such as "refused" or "<0.1", may stand in for a good many numbers.
    if numbers and len(words) <= 3 and (numbers > total or total == 1 or _is_varied(cells.numbers)):
        return "number"
    sample = words[:: max(1, len(words) // 40)]
    dates = sum(int(counts[at]) for at in sample if is_date(cells.words[at]))
    is_dates = total > numbers and 3 * dates >= 2 * int(counts[sample].sum())
    return "date" if is_dates else "category"


def is_a_few_counts(numbers: Floats) -> bool:
    return not _is_varied(numbers) and not (numbers % 1 > 0).any()


def _is_varied(numbers: Floats) -> bool:
    return len(distinct(numbers[~np.isnan(numbers)])) > 10


def _yes_second(column: Column) -> Column:
    if len(column.levels) != 2 or all(map(spelled_number, column.levels)):
        return column
    first, second = (it.casefold() for it in column.levels)
    is_reversed = _yes_ness(first, second) > _yes_ness(second, first)
    return with_levels(column, column.levels[::-1]) if is_reversed else column


def means_yes(word: str) -> bool:
    return bool(_POSITIVE.fullmatch(word))


def negates(word: str, other: str) -> bool:
    """Whether `word` is `other` behind a negation, as in notafib and afib."""
    word, other = (re.sub(r"[\W_]", "", it.casefold()) for it in (word, other))
    prefixes = ("no", "not", "non", "never", "dis", "without", "nicht", "kein", "无", "没有")
    return bool(other) and any(word == prefix + other for prefix in prefixes)


def _yes_ness(word: str, other: str) -> int:
    if _NEGATION.match(word) or word in (f"un{other}", f"non{other}", f"in{other}"):
        return -2
    return bool(_POSITIVE.fullmatch(word)) - bool(_NEGATIVE.fullmatch(word))
