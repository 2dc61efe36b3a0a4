"""A column's cells, parted into numbers and words. The decimal mark is chosen per column."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import compress, count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from linclass.core.arrays import Floats, Indices, Mask
from linclass.core.jobs import Job, Progress, Working, complete, reported, watched
from linclass.core.messages import Message
from linclass.read.dates import read_durations
from linclass.read.delimited import scanning_words
from linclass.read.grid import BLOCK, FEW, Coded, Grid, Scan
from linclass.read.options import ReadOptions
from linclass.read.spelling import (
    MISSING_AMONG_NUMBERS,
    Spelled,
    are_few,
    likely_numbers,
)

_SAMPLE = 32
_EITHER = "either"


@dataclass(frozen=True)
class Cells:
    """One column's cells: the numbers, and the words among them."""

    numbers: Floats
    """NaN where the cell is a word or blank."""
    word_rows: Indices
    word_codes: Indices
    """For each of `word_rows`, an index into `words`."""
    words: list[str]
    decimal: str
    unit: str = ""
    """A sign such as % or $ that was taken off the numbers."""
    without_unit: int = 0
    """How many numbers lack that sign."""
    ambiguous: str | None = None
    """A cell such as 1,500, if nothing in the table tells how to read it."""
    are_durations: bool = False
    """Whether the numbers are the seconds in cells such as 1:30:00."""
    spelled_alike: bool = False
    """Whether the numbers differ only in their digits, so that none is written in two ways."""
    is_overruled: bool = False
    """Whether the column shows another decimal mark than the user chose, which was obeyed."""

    @property
    def usual_unit(self) -> str:
        """The unit, unless only a few of the numbers have it."""
        with_unit = len(self.numbers) - len(self.word_rows) - self.without_unit
        return "" if are_few(with_unit, self.without_unit) else self.unit

    @cached_property
    def is_blank(self) -> Mask:
        """Whether each word stands for a missing number, as NA does."""
        return _are_blank(self.words)

    @cached_property
    def lines(self) -> str:
        """Each word after a line end. One search of this spares most columns a search of each."""
        return "\n" + "\n".join(self.words)

    @cached_property
    def word_counts(self) -> Indices:
        return np.bincount(self.word_codes, minlength=len(self.words))


class NewCells(NamedTuple):
    """Cells that were read by a model's conventions, and the rows that depart from them."""

    cells: Cells
    other_mark: Mask
    grouped: Mask
    """Those such as 1,500 that were read as thousands."""
    with_unit: Mask
    with_percent: Mask


def _are_blank(words: list[str]) -> Mask:
    if MISSING_AMONG_NUMBERS.isdisjoint(words):
        return np.zeros(len(words), dtype=bool)
    return np.frombuffer(bytes(map(MISSING_AMONG_NUMBERS.__contains__, words)), dtype=bool)


class _ScannedColumn:
    """A column whose numbers are found, but whose decimal mark is still open."""

    def __init__(self, grid: Grid, rows: Indices, column: int, scan: Scan | None) -> None:
        self._grid, self._rows, self._column = grid, rows, column
        # Without a scan these take no memory, as one value stands for all the rows.
        nothing = np.broadcast_to(np.nan, len(rows)), np.broadcast_to(0, len(rows))
        self._scan = scan or Scan(*nothing, [None])
        self._counts = _tally(scan.shapes) if scan else {0: len(rows)}

    def reading_words(self) -> Working[None]:
        """Gives the other cells a closer look, which finds the numbers that are oddly written."""
        numbers, shapes, spellings = self._scan
        rows = self._rows_spelled([at for at in self._counts if not spellings[at]])
        words, codes = yield from self._grid.coding(self._rows[rows], self._column)
        found = yield from scanning_words(words)
        if found.shapes.any():
            numbers, shapes = numbers.copy(), shapes.astype(np.int32)
            numbers[rows], shapes[rows] = found.numbers[codes], found.shapes[codes] + len(spellings)
            self._scan = Scan(numbers, shapes, spellings + found.spellings)
            self._counts, is_word = _tally(shapes), found.shapes == 0
            stays = is_word[codes]
            rows, codes = rows[stays], (np.cumsum(is_word) - 1)[codes[stays]]
            words = list(compress(words, is_word))
        elif numbers.flags.writeable:
            numbers[rows] = np.nan
        self._word_rows, self._words = rows, (words, codes)

    def _spellings(self) -> Iterator[tuple[int, Spelled, int]]:
        """Each way in which numbers are written here, between its index and its count."""
        spellings = self._scan.spellings
        return ((at, it, times) for at, times in self._counts.items() if (it := spellings[at]))

    def _rows_spelled(self, indices: list[int]) -> Indices:
        if len(indices) in (0, len(self._counts)):
            return _every_row(len(self._rows))[: None if indices else 0]
        chosen = np.zeros(len(self._scan.spellings), dtype=bool)
        chosen[indices] = True
        return np.flatnonzero(chosen[self._scan.shapes])

    def where(self, holds: Callable[[Spelled], bool]) -> Mask:
        """The rows whose number is spelled in such a way."""
        found = np.zeros(len(self._rows), dtype=bool)
        found[self._rows_spelled([at for at, it, _ in self._spellings() if holds(it)])] = True
        return found

    @cached_property
    def votes(self) -> Counter[str]:
        """How many numbers fit only the point, only the comma, or either with another value."""
        votes: Counter[str] = Counter()
        for _, spelled, times in sorted(self._spellings(), key=lambda it: _tie_break(it[1])):
            if mark := spelled.proves:
                votes[mark] += times
            elif spelled.ambiguous:
                votes[_EITHER] += times
                votes[_EITHER + spelled.mark] += 0 if spelled.unit else times
        return votes

    def own_mark(self, table_mark: str | None) -> str | None:
        """The mark that the column shows. One cell cannot set it against the table's."""
        mark = _shown_mark(self.votes)
        is_lone = mark and self.votes[mark] == 1 and self._number_count() > 2
        return None if is_lone and table_mark not in (None, mark) else mark

    def is_all_against(self, chosen: str) -> bool:
        """Whether more than a few cells need the other mark, and none can be read with this one."""
        against = self.votes["," if chosen == "." else "."]
        is_plain = not are_few(against, self._number_count() - against)
        return is_plain and not self.votes[chosen] and not self.votes[_EITHER]

    def _number_count(self) -> int:
        return len(self._rows) - len(self._word_rows)

    @cached_property
    def example(self) -> str | None:
        """A cell that each mark reads differently."""
        ambiguous = [(_tie_break(it), at) for at, it, _ in self._spellings() if it.ambiguous]
        first = min(ambiguous, default=[None])[0]
        rows = self._rows_spelled([at for rank, at in ambiguous if rank == first])[:1]
        return self._grid.texts(self._rows[rows], self._column)[0] if rows.size else None

    def has_many_words(self) -> bool:
        words, codes = self._words
        half = len(self._rows) / 2
        return len(codes) > half and int(np.count_nonzero(~_are_blank(words)[codes])) > half

    def as_durations(self) -> Cells | None:
        """The cells as seconds, if four in five of those that are filled are like 1:30:00."""
        words, codes = self._words
        if not any(":" in word and read_durations([word])[0] >= 0 for word in words[:10]):
            return None
        # A bare number among them could be of any unit, and so is a word.
        numbers = np.full(len(self._rows), np.nan)
        numbers[self._word_rows] = read_durations(words)[codes]
        rows = np.flatnonzero(np.isnan(numbers))
        words, codes = self._coded(rows)
        cells = Cells(numbers, rows, codes, words, ".", are_durations=True)
        strays = cells.word_counts[~cells.is_blank].sum()
        return None if 4 * strays > len(numbers) - len(rows) else cells

    def commonest_unit(self) -> str:
        units: Counter[str] = Counter()
        for _, spelled, times in self._spellings():
            units[spelled.unit] += times
        return max(filter(None, units), key=units.__getitem__, default="")

    def finish(self, decimal: str, unit: str, guessed: bool = False, strict: bool = True) -> Cells:
        """Without a `unit`, any will do. If `strict`, a number with the other mark is a word."""
        misfits, thousands, bare, ways = [], [], 0, 0
        for at, spelled, times in self._spellings():
            # 5 g among kilograms, or €5 among dollars, is not 5 of the same thing.
            has_other_unit = unit and spelled.unit not in ("", unit)
            if has_other_unit or (strict and spelled.proves not in (None, decimal)):
                misfits.append(at)
                continue
            ways += 1
            bare += times if unit and not spelled.unit else 0
            if spelled.ambiguous and spelled.mark != decimal:
                thousands.append(at)
        numbers, rows, (words, codes) = self._scan.numbers, self._word_rows, self._words
        if thousands:
            grouped = self._rows_spelled(thousands)
            numbers[grouped] = np.rint(1000 * numbers[grouped])
        if misfits:
            numbers[self._rows_spelled(misfits)] = np.nan
            rows = np.flatnonzero(np.isnan(numbers))
            words, codes = self._coded(rows)
        example = self.example if guessed else None
        return Cells(
            numbers, rows, codes, words, decimal, unit, bare, example, spelled_alike=ways < 2
        )

    def _coded(self, rows: Indices) -> Coded:
        return complete(self._grid.coding(self._rows[rows], self._column))


@lru_cache(maxsize=1)
def _every_row(count: int) -> Indices:
    """All columns of words share it."""
    rows = np.arange(count, dtype=np.intp)
    rows.flags.writeable = False
    return rows


def _shown_mark(votes: Counter[str]) -> str | None:
    """The mark of the cells that only one fits, unless they are few beside those that both do."""
    marks = [it for it in votes if it in ".," and not are_few(votes[it], votes[_EITHER])]
    # Beside 2.5, a bare 1.500 counts for the point too.
    return max(marks, key=lambda it: votes[it] + votes[_EITHER + it], default=None)


def _tie_break(spelled: Spelled) -> tuple[bool, bool]:
    return not spelled.unit, (spelled.proves or spelled.mark) == ","


def _tally(shapes: NDArray[np.integer]) -> dict[int, int]:
    counts = np.bincount(shapes)
    used = counts.nonzero()[0]
    return dict(zip(used.tolist(), counts[used].tolist(), strict=True))


def _scanning(grid: Grid, rows: Indices, columns: list[int]) -> Working[dict[int, Scan]]:
    """A column with no number in a sample of its cells is spared the search for them in bulk."""
    if len(rows) > FEW:
        # Steps of the golden ratio fall in with no pattern of the rows.
        sample = rows[(np.arange(1, _SAMPLE) * 0.6180339887 % 1 * len(rows)).astype(np.intp)]
        sure = set(likely_numbers(grid.row(int(sample[0]))))
        columns = [at for at in columns if at in sure or likely_numbers(grid.texts(sample, at))]
    scans = (yield from grid.scanning(rows, columns)) if columns else []
    return dict(zip(columns, scans, strict=True))


def read_cells_as(
    grid: Grid, rows: Indices, column: int, decimal: str, unit: str, strict: bool
) -> NewCells:
    """No cell has a say in how another is read."""
    scan = complete(_scanning(grid, rows, [column])).get(column)
    scanned = _ScannedColumn(grid, rows, column, scan)
    complete(scanned.reading_words())
    return NewCells(
        scanned.finish(decimal, unit, strict=strict),
        scanned.where(lambda it: it.proves not in (None, decimal)),
        scanned.where(lambda it: it.ambiguous and it.mark != decimal),
        scanned.where(lambda it: bool(it.unit)),
        scanned.where(lambda it: it.unit == "%"),
    )


def reading_columns(
    grid: Grid, rows: Indices, width: int, options: ReadOptions, separator: str | None
) -> Job[tuple[list[Cells], str]]:
    """Each column's cells, and the table's decimal mark.

    A column follows the user's choice, or else the mark that it shows, or else the one that the
    table shows. Failing all three, it is marked as ambiguous.
    """
    columns, chosen = list(range(width)), options.decimal
    done: dict[int, Cells] = {}
    waiting: dict[int, _ScannedColumn] = {}
    votes: Counter[str] = Counter()
    voters = set()
    stage, steps, total = Message("Reading the table"), count(), len(rows) * width / BLOCK / 2 + 2
    scans = yield from watched(
        _scanning(grid, rows, columns), lambda _: Progress(stage, min(next(steps) / total, 0.5))
    )
    for column in columns:
        progress = Progress(stage, 0.5 + column / width / 2)
        yield progress
        scanned = _ScannedColumn(grid, rows, column, scans.pop(column, None))
        yield from reported(scanned.reading_words(), progress)
        if durations := scanned.as_durations():
            done[column] = durations
            continue
        waiting[column] = scanned
        if scanned.votes and not scanned.has_many_words():
            votes.update(scanned.votes)
            voters.add(column)

    # Semicolons are what spreadsheets write where the comma is taken by decimals.
    usual = "," if separator == ";" else "."
    table_mark = chosen or _shown_mark(votes)
    own = {column: scanned.own_mark(table_mark) for column, scanned in waiting.items()}
    shown = Counter(filter(None, map(own.get, voters)))
    for column in list(waiting):
        yield Progress(stage, 1.0)
        scanned, mark, guessed = waiting.pop(column), own[column], False
        # A table may use both marks. The choice still holds wherever it reads a cell.
        if chosen and not (mark and len(shown) > 1 and scanned.is_all_against(chosen)):
            mark = chosen
        elif not mark and table_mark:
            # A lone column that goes against the separator's custom may hold codes, such as 1,2.
            is_odd = separator in (",", ";") and table_mark != usual and shown.total() <= 1
            mark, guessed = table_mark, len(shown) > 1 or is_odd
        elif not mark:
            # Nobody groups thousands with points in a file that commas separate.
            has_comma = "," in (scanned.example or "")
            mark, guessed = usual if has_comma else ".", has_comma or separator != ","
        done[column] = scanned.finish(mark, scanned.commonest_unit(), guessed)
        if own[column] not in (None, mark) and column in voters:
            done[column] = replace(done[column], is_overruled=True)
    guesses = (cells.decimal for cells in done.values() if cells.ambiguous)
    return [done[column] for column in columns], table_mark or next(guesses, ".")
