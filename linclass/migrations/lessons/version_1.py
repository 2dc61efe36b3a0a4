"""Settings under which a lesson of format version 1 shows what it showed when it was stored.

Later releases guess more about a table's form. Each such guess leaves a note whose first offer
undoes it, so this takes those offers. Version 1 took the columns as they were written.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from linclass.codebook import Codebook, Column, ColumnChoices
from linclass.codebook.choices import chosen_kinds
from linclass.codebook.levels import are_amounts
from linclass.core.arrays import distinct
from linclass.core.messages import InputError, Note
from linclass.experiment.settings import Settings
from linclass.migrations.lessons.guesses.kinds import plain_column
from linclass.migrations.lessons.guesses.label import is_continuous
from linclass.migrations.lessons.guesses.roles import as_classes
from linclass.migrations.lessons.guesses.unused import FEW_ROWS, reason_to_leave_out
from linclass.migrations.lessons.older_reading import as_it_was_read
from linclass.migrations.lessons.older_rules import with_rules
from linclass.migrations.lessons.raw_cells import with_raw_cells
from linclass.read import Source, Table, read_table
from linclass.read.delimited import SparseTextError
from linclass.read.vocabulary import name_words

READING_KINDS = frozenset(
    {"counting-header", "two-row-header", "column-types", "arff", "summary"} | {"wide-comment"}
)
"""The kinds of the notes on guesses about a table's form that version 1 did not make."""

# Version 1's words, which must not follow the lists that today's guess uses.
_LABELS = frozenset(
    "label labels class classes target outcome y response diagnosis species klasse clase classe "  # noqa: SIM905
    "标签 类别 分类".split()
)
_OUTCOMES = frozenset(
    "result survived survival died death admit admitted accepted approved default defaulted churn "  # noqa: SIM905
    "churned exited attrition fraud spam pass passed success purchased bought converted clicked "
    "disease quality variety cultivar digit status decision play ok win won 结果".split()
)
_ATTRIBUTES = frozenset(
    "sex gender age year month day rank region country city id 性别 年龄".split()  # noqa: SIM905
)


def from_version_1(source: Source, settings: Settings) -> tuple[Source, Settings]:
    """As of version 2. A table that cannot be read is left for its opening to explain."""
    rules = {"unseen", "headline", "choose_by", "split_counts"}
    settings = with_rules(settings, rules)
    if settings.firth:
        settings = replace(settings, intervals="wald")
    if settings.weight_column:
        settings = replace(settings, weights_are="counts")
    try:
        return with_raw_cells(source, _as_it_was_read(source, settings))
    except InputError:
        return source, settings


def _as_it_was_read(source: Source, settings: Settings) -> Settings:
    while True:
        try:
            table = read_table(source, settings.read_options())
        except SparseTextError as refusal:
            settings = settings.updated(refusal.offers[0].settings)
            continue
        undone = _undone(settings, table.notes, READING_KINDS)
        if undone == settings:
            return as_it_was_read(source, settings, 1)  # What is data again may raise a question.
        settings = undone


def _undone(settings: Settings, notes: Sequence[Note], kinds: frozenset[str]) -> Settings:
    """With the first offer of each such note taken. Offers that name columns add up."""
    changes: dict[str, Any] = {}
    for note in notes:
        for name, value in (
            note.offers[0].settings.items() if note.kind in kinds and note.offers else ()
        ):
            earlier = changes.get(name)
            if isinstance(earlier, tuple) and isinstance(value, tuple):
                changes[name] = tuple(dict.fromkeys(earlier + value))
            elif isinstance(earlier, dict) and isinstance(value, dict):
                changes[name] = earlier | value
            else:
                changes[name] = value
    return settings.updated(changes)


def codebook_of_version_1(table: Table, choices: ColumnChoices) -> Codebook:
    kinds, columns = chosen_kinds(choices), []
    for index, name in enumerate(table.names):
        column = plain_column(table, index, kinds.get(name), name in choices.literal)
        reason = reason_to_leave_out(column, table, is_only_candidate=len(table.names) <= 2)
        columns.append(replace(column, reason=reason))
    taken = {choices.weight_column, *(choices.features or ()), *choices.ignore}
    label = choices.label or _likeliest(columns, table)
    if not choices.label and (label is None or label in taken):
        label = _likeliest([column for column in columns if column.name not in taken], table)
    for index, column in enumerate(columns):
        if column.name == label:
            is_open = kinds.get(label) in (None, "number")
            column = replace(as_classes(table, index, column) if is_open else column, role="label")
        elif column.name == choices.weight_column:
            column = replace(column, role="weight")
        elif column.reason or column.name in choices.ignore:
            column = replace(column, role="ignored")
        columns[index] = replace(column, is_ordered=are_amounts(column.levels))
    return Codebook(tuple(columns))


def _likeliest(columns: list[Column], table: Table) -> str | None:
    if table.form.label_sheet and columns and columns[-1].name == table.names[-1]:
        return columns[-1].name
    plausible = (None, "constant", "text") if table.row_count <= FEW_ROWS else (None, "constant")
    proper = [it for it in columns if it.reason in plausible or _is_named(it)]
    varied = [it for it in proper if it.reason is None] or proper

    def score(column: Column) -> float:
        place = 3 if column is proper[-1] else 2.25 if column is varied[-1] else 0
        points = _name_points(column, table) + (place or float(column is varied[0]))
        if place == 3 and column.reason == "constant":
            points += 4 if column.name in table.unnamed else 2
        return points + _value_points(
            column, unfit=-2 if points >= 6 and _is_named(column) else -100
        )

    best = max(reversed(proper), key=score, default=None)
    return best.name if best and score(best) > 0 else None


def _is_named(column: Column) -> bool:
    return column.name.strip().casefold() in _LABELS


def _name_points(column: Column, table: Table) -> float:
    words = () if column.name in table.unnamed else name_words(column.name)
    if not words:
        return 0
    if words == ("y",):
        return 0 if table.find("x") is not None and column.name != table.names[-1] else 6
    if _is_named(column):
        return 6
    if _ATTRIBUTES.intersection(words) or words in (("x",), ("feature",)):
        return -2.5
    if words[-1] in _LABELS - {"y"} or column.name.casefold() in _OUTCOMES:
        return 3.5
    return 2 if _OUTCOMES.intersection(words) or words[0] in ("is", "has") else 0


def _value_points(column: Column, unfit: float) -> float:
    known = column.known
    if not known.size or column.kind == "date":
        return unfit
    if column.kind == "text":
        return -2.5 if len(known) <= FEW_ROWS else unfit
    if column.is_numeric and (len(distinct(known[:1000])) > 200 or is_continuous(column)):
        return unfit
    count = len(distinct(known)) if column.is_numeric else len(column.levels)
    if count == 1:
        return -1
    if count == len(known):
        return -2.5 if column.is_numeric else 0
    if count == 2:
        return 3
    if not column.is_numeric:
        return 2 if count <= 20 else 0.5
    return -1.5 if count > 12 else 1.5 if 2 * count <= len(known) else 0
