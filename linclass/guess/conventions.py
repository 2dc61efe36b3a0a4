"""Read a column as its writer meant it: missing codes, detection limits, tick boxes, padded codes.

Each such reading leaves a note, whose first offer takes the column as it is written instead.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linclass.codebook.column import Column, Kind
from linclass.codebook.kinds import (
    apparent_kind,
    is_a_few_counts,
    limits_in,
    number_column,
    plain_column,
    truths_in,
    with_values,
)
from linclass.codebook.levels import BLANK, means_yes
from linclass.codebook.missing import SPREADSHEET_ERROR, codes_among, markers_among, without_codes
from linclass.codebook.remarks import taken_as_missing
from linclass.core.arrays import Mask
from linclass.core.messages import Fix, Message, Note, quote, quoted_list
from linclass.guess import names
from linclass.read.cells import Cells
from linclass.read.spelling import MISSING, is_missing_number
from linclass.read.table import Table

_TICKS = frozenset({"x", "✓", "✔", "√", "☑", "checked", "selected"})


def read_column(
    table: Table,
    index: int,
    kind: Kind | None,
    literal: bool = False,
    codes: Sequence[str] = (),
    is_label: bool = False,
) -> Column:
    """`kind`, `literal` and the missing `codes` are the user's word."""
    if literal:
        return plain_column(table, index, kind, literal, codes)
    cells = without_codes(table.cells(index), codes)
    guessed = _markers(cells, kind, is_label)
    cells = without_codes(cells, guessed)
    limits = {} if is_label or kind not in (None, "number") else _limits_among_numbers(cells, kind)
    cells = with_values(cells, limits)
    # A user who names a column's codes has said which they are.
    if not codes and (numbers := codes_among(cells)) and (kind or apparent_kind(cells)) == "number":
        guessed += numbers
        cells = without_codes(cells, numbers)

    column = _truth_column(table, index, cells, kind)
    if limits:
        column = number_column(table, index, cells).noting(_limit_note(table, index, limits))
    column = column or plain_column(table, index, kind, codes=(*codes, *guessed))
    column = replace(column, missing_codes=(*codes, *guessed))
    if guessed:
        as_blank = np.isnan(without_codes(table.cells(index), guessed).numbers)
        rows = _rows_with(table.cells(index), guessed) | (as_blank & _is_number(table.cells(index)))
        text = taken_as_missing(column.name, guessed)
        return column.noting(_guess_note("missing-code", text, table, index, rows))
    return _as_tick_box(table, index, column, is_label) if kind is None and not codes else column


def _guess_note(
    kind: str, text: Message, table: Table, index: int, rows: Mask | None = None
) -> Note:
    name = table.names[index]
    settings: dict[str, object] = {"literal": (name,)}
    # Taken literally, NA would become a level too.
    if usual := sorted(MISSING.intersection(table.cells(index).words) - {""}):
        settings["missing"] = {name: tuple(usual)}
    offer = Fix(Message("Take {column} as written", column=quote(name)), settings)
    numbers = () if rows is None else table.row_numbers(np.flatnonzero(rows))
    return Note(kind, text, name, numbers, offers=[offer])


def _is_number(cells: Cells) -> Mask:
    return ~np.isnan(cells.numbers)


def _rows_with(cells: Cells, words: Sequence[str]) -> Mask:
    wanted, found = set(words), np.zeros(len(cells.numbers), dtype=bool)
    is_wanted = np.array([word in wanted for word in cells.words], dtype=bool)
    found[cells.word_rows] = is_wanted[cells.word_codes]
    return found


def _markers(cells: Cells, kind: Kind | None, is_label: bool) -> list[str]:
    markers = markers_among(cells)
    if not markers or (kind or apparent_kind(cells)) not in ("number", "date"):
        return markers
    # Among numbers a formula that failed is missing already, and deserves its warning.
    return [
        word
        for word in markers
        if not is_missing_number(word) and (is_label or not SPREADSHEET_ERROR.fullmatch(word))
    ]


def _limits_among_numbers(cells: Cells, kind: Kind | None) -> dict[str, float]:
    if len(cells.word_rows) in (0, len(cells.numbers)) or not (limits := limits_in(cells)):
        return {}
    if kind == "number":
        return limits
    is_measured = not is_a_few_counts(cells.numbers)
    return limits if is_measured and apparent_kind(with_values(cells, limits)) == "number" else {}


def _limit_note(table: Table, index: int, limits: dict[str, float]) -> Note:
    text = Message(
        "In column {column}, the limit itself stands in for {cells}.",
        column=quote(table.names[index]),
        cells=quoted_list(list(limits)),
    )
    rows = _rows_with(table.cells(index), list(limits))
    return _guess_note("detection-limit", text, table, index, rows)


def _truth_column(table: Table, index: int, cells: Cells, kind: Kind | None) -> Column | None:
    """A column that spells its yes and no in several ways, as TRUE, FALSE and 1."""
    if kind == "date" or len(cells.words) > 20 or not (truths := truths_in(cells)):
        return None
    numbers = cells.numbers[_is_number(cells)]
    is_mixed = numbers.size or len(set(map(str.casefold, truths))) > len(set(truths.values()))
    are_all_truths = all(word in truths or word in MISSING for word in cells.words)
    if not (is_mixed and are_all_truths and ((numbers == 0) | (numbers == 1)).all()):
        return None
    column = number_column(table, index, with_values(cells, truths))
    if kind != "number":
        times = Counter(dict(enumerate(np.bincount(cells.word_codes).tolist())))
        rarest_first = [cells.words[code] for code, _ in reversed(times.most_common())]
        spelled = {0.0: "0", 1.0: "1"} | {truths[it]: it for it in rarest_first if it in truths}
        present, codes = np.unique(column.known, return_inverse=True)
        values = np.full(table.row_count, -1, dtype=np.intp)
        values[~column.blank] = codes
        levels = tuple(spelled[value] for value in present.tolist())
        column = replace(column, kind="category", values=values, levels=levels)
    text = Message(
        "Column {column} spells yes and no in several ways. Those that mean the same are joined.",
        column=quote(column.name),
    )
    return column.noting(_guess_note("mixed-flags", text, table, index))


def _as_tick_box(table: Table, index: int, column: Column, is_label: bool) -> Column:
    """In a column of one word or blank, the blank is an answer: not ticked."""
    ticks = table.row_count - column.missing
    if column.missing < 2 or ticks < 2 or (values := column.few_values(1)) is None:
        return column
    if column.kind == "date" or (column.is_numeric and values[0] != 1):
        return column
    if MISSING.intersection(table.cells(index).words) != {""} or (
        column.is_numeric and any(table.cells(index).words)
    ):
        return column
    word = "1" if column.is_numeric else column.levels[0]
    folded = word.casefold()
    is_plain = means_yes(folded) or folded in _TICKS or folded in column.name.casefold()
    # A rare word may be a remark, and a label with one class a mistake.
    is_remark = names.is_remark_name(column.name) or 10 * ticks < table.row_count
    if not is_plain and (is_label or (is_remark and ticks < column.missing)):
        return column
    text = Message(
        "Column {column} holds {word} or nothing, so a blank is read as not ticked.",
        column=quote(column.name),
        word=quote(word),
    )
    notes = (*column.notes, _guess_note("tick-box", text, table, index))
    ticked = (~column.blank).astype(np.intp)
    return Column(column.name, "category", ticked, 0, (BLANK, word), notes=notes)


def as_padded_codes(table: Table, index: int, column: Column) -> Column:
    """Nobody writes 07 for an amount, so numbers padded with zeros are a category."""
    if not column.is_whole() or column.unit or names.is_measurement_name(column.name):
        return column
    ends = np.array([np.nanargmin(column.values), np.nanargmax(column.values)], dtype=np.intp)
    least, most = table.grid.texts(table.grid_rows[ends], table.grid_columns[index])
    if not (re.fullmatch(r"0\d{1,13}", least) and most.isdigit() and len(most) == len(least)):
        return column
    # Old files pad their measurements to a fixed width. Postal codes are longer.
    if len(least) < 5 and not names.is_code_name(column.name) and column.few_values(20) is None:
        return column
    codes = plain_column(table, index, "category", column.literal, column.missing_codes)
    width = 0 if column.literal else len(least)
    levels = tuple(it.zfill(width) if it.isdigit() else it for it in codes.levels)
    is_text = len(levels) > 20 and 2 * len(levels) > table.row_count - codes.missing
    text = Message(
        "Column {column} has leading zeros, as in {cell}, so it is read as codes, not amounts.",
        column=quote(column.name),
        cell=least,
    )
    offer = Fix(
        Message("Take {column} as numbers", column=quote(column.name)), {"numeric": (column.name,)}
    )
    kept = [note for note in column.notes if note.kind == "missing-code"]
    codes = codes.noting(*kept, Note("padded-codes", text, column.name, offers=[offer]))
    if is_text:
        return replace(codes, levels=levels, kind="text", reason="text")
    return replace(codes, levels=levels)


GUESS_KINDS = frozenset(
    {"missing-code", "detection-limit", "mixed-flags", "tick-box", "padded-codes"}
)
"""The kinds of the notes that these readings leave."""
