"""The levels of a category: which spellings are one level, and in what order levels stand."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from linclass.core.arrays import Indices
from linclass.read.cells import Cells
from linclass.read.spelling import MISSING, likely_numbers, number_text, spelled_number
from linclass.read.table import Table, tidy, tidy_words

BLANK = "(blank)"
"""The name of the level that missing values form in a model."""

TRUTH = {
    **dict.fromkeys(("true", "yes", "wahr", "vrai", "verdadero", "是"), 1.0),
    **dict.fromkeys(("false", "no", "falsch", "faux", "falso", "否"), 0.0),
}
"""The words that other programs, and people, write for 1 and 0."""

_SHORT_WORDS = frozenset({"no", "ok", "ja", "si", "sí", "on", "up"})
_DIGITS = re.compile(r"(\d+)")
_INITIALS = ({"y", "n"}, {"m", "f"}, {"t", "f"})


class Levels(NamedTuple):
    names: tuple[str, ...]
    codes: Indices
    """-1 for a missing value."""


def spellings(table: Table, column: int, cells: Cells, literal: bool) -> tuple[list[str], Indices]:
    """Each row's index into a list of texts. Unless `literal`, 2, 2.0 and " 2" are all "2"."""
    if literal:
        texts, codes = written_texts(table, column)
        return [text.replace("\n", " ") for text in texts], codes
    if len(cells.word_rows) == len(cells.numbers) and not cells.unit:
        return tidy_words(cells), cells.word_codes
    is_number = ~np.isnan(cells.numbers)
    numbers, number_codes = np.unique(cells.numbers[is_number], return_inverse=True)
    # "10 mg" keeps its unit, and a code of 16 digits or more would lose some as a number.
    if cells.unit or cells.are_durations or (numbers.size and np.abs(numbers).max() >= 1e15):
        texts, codes = table.distinct_texts(column)
        return [level_text(text, cells.decimal) for text in texts], codes
    codes = np.empty(len(cells.numbers), dtype=np.intp)
    codes[is_number] = number_codes
    codes[cells.word_rows] = cells.word_codes + len(numbers)
    return [*map(number_text, numbers.tolist()), *tidy_words(cells)], codes


def written_texts(table: Table, column: int) -> tuple[list[str], Indices]:
    """As `Table.distinct_texts`, which a column of nothing but words is spared."""
    cells = table.cells(column)
    if len(cells.word_rows) == len(cells.numbers):
        return cells.words, cells.word_codes
    return table.distinct_texts(column)


def merged_spellings(table: Table, column: int, codes: Indices) -> list[list[str]]:
    """Of each level that is written in several ways, those ways, the commonest first."""
    cells = table.cells(column)
    if cells.spelled_alike:
        texts, places, codes = cells.words, cells.word_codes, codes[cells.word_rows]
    else:
        texts, places = written_texts(table, column)
    level_of = np.full(len(texts), -1, dtype=np.intp)
    level_of[places] = codes
    is_merged = (level_of >= 0) & (np.bincount(level_of + 1)[level_of + 1] > 1)
    if not is_merged.any():
        return []
    counts, merged = np.bincount(places), defaultdict(list)
    for at in sorted(np.flatnonzero(is_merged).tolist(), key=lambda at: (-counts[at], texts[at])):
        merged[level_of[at]].append(texts[at])
    return list(merged.values())


def level_text(text: str, decimal: str = ".") -> str:
    spelled = spelled_number(text.strip())
    if spelled and not spelled.unit and abs(spelled.value(decimal)) < 1e15:
        return number_text(spelled.value(decimal))
    return tidy(text)


def missing_levels(literal: bool) -> frozenset[str]:
    return frozenset({""}) if literal else MISSING


def find_levels(texts: list[str], codes: Indices, literal: bool) -> Levels:
    counts, blanks = dict[str, int](), missing_levels(literal)
    for text, times in zip(texts, np.bincount(codes, minlength=len(texts)).tolist(), strict=True):
        if times and text not in blanks:
            counts[text] = counts.get(text, 0) + times
    folded = list(map(_folded, counts))
    alike = defaultdict(list)
    if not literal and len(set(folded)) < len(folded):
        for key, text in zip(folded, counts, strict=True):
            alike[key].append(text)

    name_of = {text: text for text in counts}
    are_initials = any(alike.keys() == pair for pair in _INITIALS)
    for group in alike.values():
        if len(group) > 1 and (are_initials or not _case_has_meaning(group)):
            group.sort(key=lambda text: (-counts[text], text))
            name_of.update(dict.fromkeys(group, group[0]))
    names = in_order(list(dict.fromkeys(name_of.values())))
    place = {name: at for at, name in enumerate(names)}
    recode = np.array([place[name_of[text]] if text in counts else -1 for text in texts], np.intp)
    return Levels(tuple(names), recode[codes])


def would_merge(levels: Sequence[str]) -> bool:
    """Whether only a literal column has all these levels."""
    merged = find_levels(list(map(level_text, levels)), np.arange(len(levels)), literal=False)
    return len(merged.names) < int(np.count_nonzero(merged.codes >= 0))


def _folded(text: str) -> str:
    """Without the differences that typing makes: case, full-width letters, a closing period."""
    return unicodedata.normalize("NFKC", text).casefold().removesuffix(".") or text


def _case_has_meaning(group: Sequence[str]) -> bool:
    """True of short codes, and of genotypes such as AaBb."""
    folded = _folded(group[0])
    if folded in _SHORT_WORDS:
        return False
    return len(folded) <= 2 or bool(re.fullmatch(r"(?:([a-z])[/ ]?\1[/ ]?)+", folded))


def places_among(known: Sequence[str], wanted: Sequence[str], absent: int) -> Indices:
    """Each wanted level's index in `known`, by its exact spelling."""
    place = {level: at for at, level in enumerate(known)}
    return np.array([place.get(level, absent) for level in wanted], np.intp)


def match_levels(texts: Sequence[str], levels: Sequence[str]) -> list[int]:
    """Each text's index in `levels`, by the rules that made them; -1 if it is not there."""
    exact = {level: at for at, level in enumerate(levels)}
    are_initials = {level.casefold() for level in levels if level != BLANK} in _INITIALS
    folded = {
        _folded(level): at
        for at, level in enumerate(levels)
        if are_initials or not _case_has_meaning([level])
    }
    folded = _other_spellings(levels) | folded
    return [exact.get(text, folded.get(_folded(text), -1)) for text in texts]


def _other_spellings(levels: Sequence[str]) -> dict[str, int]:
    """7 for 07 or 7.0; and if the levels are a yes and a no, every spelling of those."""
    spellings = {level_text(levels[at]): at for at in likely_numbers(levels)}
    spellings |= {it.lstrip("0") or "0": at for at, it in enumerate(levels) if it.isdigit()}
    truths = TRUTH | {"1": 1.0, "0": 0.0}
    named = [(truths.get(it.casefold()), at) for at, it in enumerate(levels) if it != BLANK]
    place = dict(named)
    if None not in place and len(place) == len(named):
        spellings |= {word: place[truth] for word, truth in truths.items() if truth in place}
    return spellings


def in_order(names: list[str]) -> list[str]:
    """Numbers by size, then words alphabetically."""
    names = sorted(names)
    names.sort(key=dict(zip(names, _padded(names), strict=True)).__getitem__)
    numbers = ((names[at], spelled_number(names[at])) for at in likely_numbers(names))
    sizes = {name: it.value(it.proves or ".") for name, it in numbers if it}
    names.sort(key=lambda name: sizes.get(name, math.inf))
    return names


def _padded(names: list[str]) -> list[str]:
    """So that class2 comes before class10. No level holds a line end."""
    parts = _DIGITS.split("\n".join(names).casefold())
    parts[1::2] = [digits.zfill(20) for digits in parts[1::2]]
    return "".join(parts).split("\n")[: len(names)]


def are_amounts(levels: Sequence[str]) -> bool:
    """Whether all are numbers in one unit, which stand in order of size."""
    numbers = list(takewhile(bool, map(spelled_number, levels)))
    return len(numbers) == len(levels) and len({it.unit for it in numbers if it}) == 1
