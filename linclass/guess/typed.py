"""From a table and the user's choices to a Dataset.

A setting overrules a codebook, which overrules the file's own word, which overrules a guess.
"""

from collections.abc import Iterable
from dataclasses import replace

from linclass.codebook import BLANK, Codebook, Column, ColumnChoices, Dataset, Entry
from linclass.codebook.assembly import assembled
from linclass.codebook.choices import ROLE_SETTINGS, chosen_kinds, with_exact_names
from linclass.codebook.entry import Role
from linclass.codebook.left_out import left_out_notes, use_columns
from linclass.codebook.levels import (
    are_amounts,
)
from linclass.codebook.order import as_levels, with_declared_order
from linclass.codebook.remarks import as_categories
from linclass.codebook.rows import digests, rows_alike, rows_named, source_of, without_rows
from linclass.codebook.ticks import source_of_option
from linclass.codebook.unmatched import unmatched_notes
from linclass.core.jobs import Job, Progress, complete
from linclass.core.messages import (
    Message,
    Note,
    Plural,
    quote,
    quoted_list,
)
from linclass.guess import declared, groups
from linclass.guess.conventions import GUESS_KINDS, guess_column
from linclass.guess.counts import guess_sampling, restates_cases
from linclass.guess.in_role import in_role
from linclass.guess.multiple_choice import as_ticks, guess_ticks, without_rare_options
from linclass.guess.names import is_measurement_name
from linclass.guess.order import class_question, in_plain_order, with_yes_second
from linclass.guess.roles import guess_roles
from linclass.guess.unused import FEW_ROWS, reason_to_leave_out
from linclass.guess.value_labels import by_codes_or_labels, without_labelled_codes
from linclass.read.table import Table

_MOST_CODES = 7
_MOST_OFFERS = 6
_NO_CODEBOOK = Codebook(has_roles=False)


def type_columns(table: Table, choices: ColumnChoices | None = None) -> Dataset:
    return complete(typing_columns(table, choices))


def typing_columns(table: Table, choices: ColumnChoices | None = None) -> Job[Dataset]:
    typing = _Typing(source_of(table), choices or ColumnChoices())
    for index, name in enumerate(table.names):
        progress = Progress(Message("Looking at the columns"), index / len(table.names))
        yield progress
        typing.columns[name] = typing.read(index)
        if typing.columns[name].kind == "text":
            yield progress
    typing.give_roles()
    return typing.dataset()


class _Typing:
    """A codebook while it is being filled in."""

    def __init__(self, table: Table, choices: ColumnChoices) -> None:
        self.given = _NO_CODEBOOK
        if choices.codebook:
            from linclass.codebook.schema import load_codebook

            self.given = declared.for_table(load_codebook(choices.codebook), table)
        self.entries = {it.name: it for it in self.given.entries}
        table, choices = by_codes_or_labels(table, with_exact_names(choices, table), self.entries)
        choices = declared.with_file_choices(choices, table, self.entries)
        self.choices = self.said = choices
        """The user's word; and that with the codebook's roles, and then with the guesses."""
        if self.given.has_roles:
            self.said = declared.with_codebook_roles(choices, self.given, table)
        self.kinds, self.notes = chosen_kinds(choices), list(table.notes)
        self.table, self.left_out = self._without_rows(table)
        self.listed = declared.file_entries(table) | self.entries
        self.columns: dict[str, Column] = {}

    def _without_rows(self, table: Table) -> tuple[Table, dict[int, str]]:
        if self.choices.leave_out_rows is None and self.given.left_out_rows:
            rows, lost = rows_alike(self.given.left_out_rows, table, list(self.entries))
            self.notes += lost
        else:
            rows = rows_named(self.choices.leave_out_rows or "", table)
        if not rows.size:
            return table, {}
        rest, note = without_rows(table, rows)
        self.notes.append(note)
        numbers = map(table.row_number, rows.tolist())
        return rest, dict(zip(numbers, digests(table, rows, table.names), strict=True))

    def _entry(self, name: str) -> Entry | None:
        """What is declared of a column, unless the user wants it read otherwise."""
        entry = self.listed.get(name)
        if entry is None or entry.is_undecided or self.kinds.get(name, entry.kind) != entry.kind:
            return None
        return None if name in self.choices.literal and not entry.literal else entry

    def _own_choices(self, name: str) -> ColumnChoices:
        """A column that is read anew keeps its codebook's missing codes."""
        entry = self.entries.get(name)
        if not entry or not entry.missing_codes or name in self.choices.literal:
            return self.said
        codes = (*entry.missing_codes, *self.said.missing.get(name, ()))
        return replace(self.said, missing={name: codes})

    def read(self, index: int) -> Column:
        table, name = self.table, self.table.names[index]
        if entry := self._entry(name):
            is_label = name == self.said.label
            entry = replace(entry, role="label" if is_label else "feature")
            column = declared.described_column(table, index, entry, self.choices)
        else:
            column = guess_column(table, index, self.kinds.get(name), self._own_choices(name))
            column = in_plain_order(without_labelled_codes(table, index, column, self.choices))
            column = column if name in self.kinds or column.literal else guess_ticks(column)
        if name in self.choices.ticks and not column.delimiter:
            column = as_ticks(column)
        column = without_rare_options(column, entry.options if entry else (), self.choices)
        reason = self._reason(column)
        return column if reason == column.reason else replace(column, reason=reason)

    def _reason(self, column: Column) -> str | None:
        if not self.given.has_roles:
            return None if column.delimiter else reason_to_leave_out(column, self.table)
        if (entry := self.entries.get(column.name)) is None:
            return "new"
        if entry.role == "group" and self.said.group not in ("", entry.name):
            return "repeated-id"
        return entry.reason or "codebook" if entry.role in ("ignored", "split") else None

    def give_roles(self) -> None:
        choices, table = self.choices, self.table
        # To give a column a kind is to ask for it. An order alone brings none into the model.
        asked_for = {*choices.include, *chosen_kinds(replace(choices, levels={}))}
        asked_for |= {*choices.per_group}
        named = asked_for if choices.features is None else choices.features
        wanted = {source_of_option(it, table) or it for it in named}
        splitting = self._splitting()
        aside = replace(self.said, ignore=(*choices.ignore, *splitting))
        self.said, notes = guess_roles([*self.columns.values()], table, aside, wanted | splitting)
        self.notes += notes
        roles: dict[str, Role] = dict.fromkeys(splitting, "split")
        roles |= {
            name: role for role, it in ROLE_SETTINGS.items() if (name := getattr(self.said, it))
        }
        group = self.columns.get(self.said.group or "")
        for index, (name, column) in enumerate(self.columns.items()):
            if name not in roles and not self.given.has_roles:
                column = self._beside_counts(self._beside_group(column, group) if group else column)
            is_used = name in wanted or (choices.features is None and column.reason is None)
            is_used = is_used and name not in choices.ignore
            role = roles.get(name, "feature" if is_used else "ignored")
            self.columns[name] = self._in_role(index, column, role, name in wanted)

    def _splitting(self) -> set[str]:
        """The columns that choose the test rows, and are not asked for as features."""
        if not self.choices.test_where:
            return set()
        from linclass.codebook.condition import parse_condition

        names = parse_condition(self.choices.test_where, self.table).columns
        return names - {*self.choices.include, *(self.choices.features or ())}

    def _beside_counts(self, column: Column) -> Column:
        said = self.said
        if column.reason or not said.label or not (counts := said.trials or said.failures):
            return column
        pair = self.columns[said.label], self.columns[counts]
        is_outcome = restates_cases(column, *pair, are_trials=bool(said.trials))
        return replace(column, reason="outcome") if is_outcome else column

    def _beside_group(self, column: Column, group: Column) -> Column:
        if (
            column.reason is None
            and column.name != self.said.group_within
            and groups.is_further_id(column, group)
        ):
            return replace(column, reason="repeated-id")
        if column.reason in (None, "mostly-blank") and groups.is_written_once(column, group):
            return replace(column, reason=None, per_group=True)
        return column

    def _in_role(self, index: int, column: Column, role: Role, is_wanted: bool) -> Column:
        table, name, entry = self.table, column.name, self._entry(column.name)
        per_group = column.per_group or name in self.choices.per_group
        counts = role in ("weight", "trials", "failures")
        counts = counts or (role == "label" and bool(self.said.trials or self.said.failures))
        if entry is None or (counts and not entry.is_numeric):
            column = in_role(
                table, index, column, role, self.kinds.get(name), self._own_choices(name)
            )
        elif role == "label" and not counts and (entry.kind != "category" or entry.delimiter):
            column = in_role(table, index, column, role, None, self._own_choices(name))
        elif role == "label" and not entry.is_ordered and entry.role != "label":
            column = with_yes_second(column)
        elif role == "feature" and entry.kind == "text":
            column = declared.described_column(
                table, index, replace(entry, kind="category"), self.choices
            )
        if role == "feature" and column.kind == "text":  # Padded codes, nearly one for each row.
            role, column = (
                ("feature", replace(column, kind="category")) if is_wanted else ("ignored", column)
            )
        if name in self.choices.levels and column.kind == "category":
            column = with_declared_order(column, self.choices)
        described = self.entries.get(name)
        return replace(
            column,
            role=role,
            is_undecided=role == "ignored"
            and (BLANK in column.levels[:1] or any(it.asks for it in column.notes)),
            title=(described and described.title) or table.declared.titles.get(index, ""),
            is_ordered=column.is_ordered
            or (column.kind == "category" and are_amounts(column.levels)),
            per_group=per_group and (bool(self.said.group) or name in self.choices.per_group),
            delimiter=column.delimiter if role in ("feature", "ignored") else "",
        )

    def dataset(self) -> Dataset:
        choices, said, table = self.choices, self.said, self.table
        columns = list(self.columns.values())
        by_role = {it.role: it for it in columns}
        for column in columns:
            self.notes += _notes_to_show(column, choices)
            self.notes += unmatched_notes(source_of(table), column, choices)
        is_sampled = said.weights_are == "sampling"
        is_open = said.weights_are == "auto" and choices.weight_column
        if is_open and (note := guess_sampling(by_role["weight"], columns, table)):
            self.notes.append(note)
            is_sampled = note.kind == "sampling-weights"
        within = said.group_within
        if "group" in by_role and within is None and not said.strata:
            others = [it for it in columns if it.name not in choices.ignore]
            if note := groups.restart_question(by_role["group"], others):
                self.notes.append(note)
                within = str(note.offers[0].settings["group_within"])
        positive = self._positive(by_role["label"]) if "label" in by_role else None
        if choices.features is None:
            self.notes += _split_notes([it for it in columns if it.role == "split"], choices)
            self.notes += left_out_notes(it for it in columns if it.name not in choices.ignore)
        if self.given.has_roles:
            self.notes += declared.lacking_notes(self.given, table, choices)
        undeclared = [
            it for it in columns if it.name not in self.kinds and it.name not in self.listed
        ]
        self.notes += _few_numbers_notes(undeclared, table)
        codebook = Codebook(tuple(columns), positive, is_sampled, within or None, self.left_out)
        return assembled(table, codebook, columns, self.notes, choices)

    def _positive(self, label: Column) -> str | None:
        """The class that is modelled, as the label spells it."""
        if (chosen := self.choices.positive) is not None:
            return as_levels([chosen], label)[0]
        entry = self.entries.get(label.name)
        is_as_given = entry and entry.role == "label" and label.name not in self.choices.levels
        if is_as_given and self.given.positive in (label.levels or ("no", "yes")):
            return self.given.positive
        is_listed = label.is_ordered or (is_as_given and entry and entry.levels)
        if not is_listed and (asked := class_question(label)):
            self.notes.append(asked)
        return label.levels[1] if len(label.levels) == 2 else None


def _split_notes(columns: list[Column], choices: ColumnChoices) -> list[Note]:
    """On the condition's columns that would be features without it."""
    return [
        Note(
            "split-column",
            Message(
                "Column {column} chooses the test rows, so it is left out of the model.",
                column=quote(it.name),
            ),
            it.name,
            warning=True,
            offers=[use_columns([it.name])],
        )
        for it in columns
        if it.reason is None and it.name not in choices.ignore
    ]


def _notes_to_show(column: Column, choices: ColumnChoices) -> Iterable[Note]:
    """Nothing is asked about a column whose values change no result."""
    if column.is_used or column.role == "split":
        return column.notes
    # Labelled codes that are taken as missing may be all that leaves a column mostly blank.
    notes = [it for it in column.notes if not it.asks or it.kind == "labelled-code"]
    if column.role != "ignored":
        return notes
    if column.name in choices.ignore or choices.features is not None:
        return ()
    # A stray word, an NA or a guess may be the very reason why a column is left out.
    explains = column.reason in ("mostly-blank", "constant")
    return [note for note in notes if explains or note.kind in GUESS_KINDS]


def _few_numbers_notes(columns: list[Column], table: Table) -> list[Note]:
    """Nothing in 1, 2, 3 tells whether they are amounts or the codes of a category."""
    names = []
    for column in columns if table.row_count >= FEW_ROWS else ():
        if column.role == "feature" and column.kind == "number" and not column.unit:
            values = column.few_values(_MOST_CODES)
            is_few = values is not None and len(values) > 2 and 0 <= values[0] < values[-1] < 100
            if is_few and column.is_whole() and not is_measurement_name(column.name):
                names.append(column.name)
            # So many are the items of a scale, or pixels.
            if len(names) > 2 * _MOST_OFFERS:
                return []
    text = Plural(
        "Column {columns} holds a few whole numbers, which are read as amounts. "
        "If they are codes, take it as categories.",
        "Columns {columns} hold a few whole numbers, which are read as amounts. "
        "If those of one are codes, take it as categories.",
        len(names),
        columns=quoted_list(names),
    )
    offers = [as_categories(name) for name in names[:_MOST_OFFERS]]
    only = names[0] if len(names) == 1 else None
    return [Note("few-numbers", text, only, offers=offers)] if names else []
