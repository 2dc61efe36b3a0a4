"""Read a column as its writer meant it: missing codes, limits, units, tick boxes, padded codes.

Each such reading leaves a note that offers the other reading, or a question if both are sane.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linclass.codebook import BLANK, Column, ColumnChoices, Entry
from linclass.codebook.entry import Kind
from linclass.codebook.reading import (
    amounts_in,
    limits_in,
    read_column,
    truths_in,
    with_values,
    without_codes,
)
from linclass.codebook.remarks import as_categories, taken_as_missing
from linclass.core.arrays import Indices
from linclass.core.messages import (
    Fix,
    Message,
    Note,
    Plural,
    listed,
    question,
    quote,
    quoted_list,
)
from linclass.guess import names
from linclass.guess.kinds import apparent_kind, are_dates_as_numbers, is_a_few_counts, plain_column
from linclass.guess.missing import SPREADSHEET_ERROR, as_written, codes_among, markers_among
from linclass.guess.order import means_yes
from linclass.read.cells import Cells
from linclass.read.spelling import MISSING, is_missing_number, spelled_number
from linclass.read.table import Table

GUESS_KINDS = frozenset(
    {"missing-code", "detection-limit", "mixed-flags", "tick-box", "padded-codes"}
)
"""The kinds of the notes that may explain why a column is left out."""

_TICKS = frozenset({"x", "✓", "✔", "√", "☑", "checked", "selected"})
_NOUGHTS = frozenset(
    {"none", "nil", "no", "never", "keine", "aucun", "ninguno", "无", "没有", "-", "–", "—"}
)
_WITH_UNIT = re.compile(r"[-+]?[0-9][0-9.,]*+ ?([^\W\d_][^\d]{0,19})")
# These make a number a name: 7A, 2级, the 4th.
_NO_UNIT = re.compile(
    r"[A-Za-z]|st|nd|rd|th|.*[级期组班号型类区线楼室]|.*(?:以[上下内]|or .*|and .*)"
)


def guess_column(
    table: Table, index: int, kind: Kind | None, choices: ColumnChoices, is_label: bool = False
) -> Column:
    """By the user's word, and by its cells where there is none."""
    name = table.names[index]
    codes, worded = choices.missing.get(name, ()), dict.fromkeys(choices.zero.get(name, ()), 0.0)
    if name in choices.literal:
        return plain_column(table, index, kind, True, codes, worded=worded)
    cells = with_values(without_codes(table.cells(index), codes), worded)
    guessed = _markers(cells, kind, is_label)
    cells, notes = without_codes(cells, guessed), list[Note]()
    unit, limits = "", dict[str, float]()
    if not is_label and kind in (None, "number") and len(cells.word_rows):
        unit = _word_unit(cells, is_chosen=kind == "number")
        cells = with_values(cells, amounts_in(cells, unit))
        limits = _limits_among_numbers(cells, kind)
        cells = with_values(cells, limits)
        notes += [_unit_note(name, unit)] * bool(unit)
        notes += [_limit_note(table, index, limits)] if limits else []
    found = kind or ("number" if unit or limits else apparent_kind(cells))
    if found == "number" and not (kind or is_label) and names.is_date_name(name):
        found = "date" if are_dates_as_numbers(cells.numbers) else found
    if guessed:
        notes.append(_codes_note(table, index, guessed))
    # A user who names a number as a column's code has said which they are.
    if found == "number" and not unit and not any(map(spelled_number, codes)):
        numbers, said = _number_codes(table, index, cells)
        guessed, notes = guessed + numbers, notes + said
        cells = without_codes(cells, numbers)
    if found == "number" and not is_label and (noughts := _noughts(cells)):
        worded |= dict.fromkeys(noughts, 0.0)
        notes.append(_nought_question(table, index, noughts))

    every = (*codes, *guessed)
    column = _truth_column(table, index, cells, kind, every)
    if column is None and found == "number":
        more = {"unit": unit, "worded": worded, "reads_limits": bool(limits)}
        column = plain_column(table, index, found, False, every, **more)
    column = column or plain_column(table, index, found if found == "date" else kind, codes=every)
    if notes:
        return column.noting(*notes)
    return _as_tick_box(table, index, column, is_label) if kind is None and not codes else column


def _literally(table: Table, index: int) -> dict[str, object]:
    name = table.names[index]
    settings: dict[str, object] = {"literal": (name,)}
    # Taken literally, NA would become a level too.
    if usual := sorted(MISSING.intersection(table.cells(index).words) - {""}):
        settings["missing"] = {name: tuple(usual)}
    return settings


def _guess_note(
    kind: str, text: Message, table: Table, index: int, rows: Indices | None = None
) -> Note:
    name = table.names[index]
    offer = Fix(Message("Take {column} as written", column=quote(name)), _literally(table, index))
    return Note(kind, text, name, () if rows is None else table.row_numbers(rows), offers=[offer])


def _rows_with(cells: Cells, texts: Sequence[str]) -> Indices:
    """Those that hold one of these words or numbers."""
    found = np.isnan(without_codes(cells, texts).numbers)
    wanted = set(texts)
    found[cells.word_rows] = np.array([it in wanted for it in cells.words], bool)[cells.word_codes]
    return np.flatnonzero(found)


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


def _codes_note(table: Table, index: int, codes: list[str]) -> Note:
    text, rows = taken_as_missing(table.names[index], codes), _rows_with(table.cells(index), codes)
    return _guess_note("missing-code", text, table, index, rows)


def _number_codes(table: Table, index: int, cells: Cells) -> tuple[list[str], list[Note]]:
    """Those that are taken as missing for now."""
    name, found = table.names[index], codes_among(cells)
    plain, doubtful = as_written(found.plain, cells), as_written(found.doubtful, cells)
    notes = [_codes_note(table, index, plain)] if plain else []
    if not doubtful:
        return plain, notes
    rest, rows = without_codes(cells, plain + doubtful).numbers, _rows_with(cells, doubtful)
    text = Plural(
        "Column {column} has {codes} in {count:,} row, beside values from {low:g} to {high:g}. "
        "Does that mean missing?",
        "Column {column} has {codes} in {count:,} rows, beside values from {low:g} to {high:g}. "
        "Does that mean missing?",
        len(rows),
        column=quote(name),
        codes=listed(doubtful),
        low=float(np.nanmin(rest)),
        high=float(np.nanmax(rest)),
    )
    real = {"missing": {name: tuple(plain)}} if plain else _literally(table, index)
    answers = [
        Fix(Message("It means missing"), {"missing": {name: (*plain, *doubtful)}}),
        Fix(Message("It is a real value"), real),
    ]
    answers = answers if found.is_likely else answers[::-1]
    asked = question("missing-code", text, answers, name, table.row_numbers(rows))
    return plain + doubtful * found.is_likely, [*notes, asked]


def _noughts(cells: Cells) -> list[str]:
    """Words such as None, in a column that starts just above 0."""
    words = [it for it in cells.words if it.casefold() in _NOUGHTS]
    has_numbers = words and len(cells.word_rows) < len(cells.numbers)
    return (
        words
        if has_numbers and 0 < np.nanmin(cells.numbers) <= 1 < np.nanmax(cells.numbers)
        else []
    )


def _nought_question(table: Table, index: int, words: list[str]) -> Note:
    name, rows = table.names[index], _rows_with(table.cells(index), words)
    text = Plural(
        "Column {column} has no 0, but has {words} in {count:,} row. Does that mean 0?",
        "Column {column} has no 0, but has {words} in {count:,} rows. Does that mean 0?",
        len(rows),
        column=quote(name),
        words=quoted_list(words),
    )
    answers = [
        Fix(Message("It means 0"), {"zero": {name: tuple(words)}}),
        Fix(Message("It means missing"), {"missing": {name: tuple(words)}}),
    ]
    return question("word-for-nought", text, answers, name, table.row_numbers(rows))


def _word_unit(cells: Cells, is_chosen: bool) -> str:
    """The word that follows the number in nine cells of ten, as in 36 months."""
    first = (cells.words[at] for at in np.flatnonzero(~cells.is_blank)[:10])
    units = Counter(match[1] for match in map(_WITH_UNIT.fullmatch, first) if match)
    if not units or cells.unit:
        return ""
    unit = units.most_common(1)[0][0]
    if not is_chosen and _NO_UNIT.fullmatch(unit) and len(cells.words) <= 12:
        return ""
    amounts, counts = amounts_in(cells, unit), cells.word_counts
    sharing = sum(int(counts[at]) for at, word in enumerate(cells.words) if word in amounts)
    # Among a few levels, one such as "none" is no slip.
    share = 0.9 if is_chosen or len(amounts) > 10 else 1
    return unit if len(amounts) > 1 and sharing >= share * counts[~cells.is_blank].sum() else ""


def _unit_note(name: str, unit: str) -> Note:
    text = Message(
        "Column {column} is read as numbers, in the unit {unit}.",
        column=quote(name),
        unit=quote(unit),
    )
    return Note("unit", text, name, offers=[as_categories(name)])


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


def _truth_column(
    table: Table, index: int, cells: Cells, kind: Kind | None, codes: Sequence[str]
) -> Column | None:
    """A column that spells its yes and no in several ways, as TRUE, FALSE and 1."""
    if kind == "date" or len(cells.words) > 20 or not (truths := truths_in(cells)):
        return None
    numbers = cells.numbers[~np.isnan(cells.numbers)]
    is_mixed = numbers.size or len(set(map(str.casefold, truths))) > len(set(truths.values()))
    are_all_truths = all(word in truths or word in MISSING for word in cells.words)
    if not (is_mixed and are_all_truths and ((numbers == 0) | (numbers == 1)).all()):
        return None
    if kind == "number":
        column = plain_column(table, index, kind, codes=codes, worded=truths)
    else:
        rarest_first = [
            cells.words[at] for at in np.argsort(-cells.word_counts, kind="stable")[::-1]
        ]
        spelled = {0.0: "0", 1.0: "1"} | {truths[it]: it for it in rarest_first if it in truths}
        column = plain_column(table, index, "category", codes=codes, levels=(*spelled.values(),))
        column = replace(column, notes=())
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
    box = read_column(table, index, Entry(column.name, "category", levels=(BLANK, word)))
    return box.noting(_guess_note("tick-box", text, table, index))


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
