"""A codebook, and its file: a Frictionless Table Schema. `schema.py` reads that back."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from linclass.codebook.entry import Entry, Role
from linclass.read.spelling import MISSING

VERSION = 1
TYPES = {"number": "number", "category": "string", "text": "string", "date": "date"}


@dataclass(frozen=True, eq=False)
class Codebook:
    """What each column of a table is, and which rows are left out."""

    entries: tuple[Entry, ...] = ()
    positive: str | None = None
    """Of two classes, the one that is modelled. By default it is the second."""
    is_sampled: bool = False
    """Whether the weights are sampling weights, not counts."""
    group_within: str | None = None
    left_out_rows: Mapping[int, str] = field(default_factory=dict)
    """The digest of each, by its number in the file."""
    has_roles: bool = True
    """A schema that another tool wrote has none."""

    def entry(self, role: Role) -> Entry | None:
        return next((it for it in self.entries if it.role == role), None)

    def renamed(self, names: Mapping[str, str]) -> "Codebook":
        """With these new names, by the old ones."""
        entries = (
            replace(it, name=names[it.name]) if it.name in names else it for it in self.entries
        )
        within = self.group_within and names.get(self.group_within, self.group_within)
        return replace(self, entries=tuple(entries), group_within=within)

    def beside_settings(self) -> "Codebook":
        """For a lesson. What only its settings leave out comes back when they are changed."""
        aside = ("ignored", "split")
        entries = (
            replace(it, role="feature", levels=(), options=())
            if it.role in aside and not it.reason
            else it
            for it in self.entries
        )
        return replace(self, entries=tuple(entries))

    def of_model(self, trained: Mapping[str, Sequence[str]]) -> "Codebook":
        """What a model keeps: no rows, and only the columns and levels that it was trained on."""

        def kept(it: Entry) -> Entry:
            if not it.is_used:
                return Entry(it.name, it.kind, it.role, it.title)
            seen = set(it.levels if it.role == "label" else trained.get(it.name, ()))
            levels = tuple(filter(seen.__contains__, it.levels))
            return replace(Entry(**it.described()), levels=levels, options=(), ignored_options=())

        aside = ("ignored", "split")
        needed = (it for it in self.entries if it.role not in aside or it.name == self.group_within)
        return replace(self, entries=tuple(map(kept, needed)), left_out_rows={})

    def to_json(self) -> dict[str, Any]:
        rows = [{"row": number, "digest": it} for number, it in self.left_out_rows.items()]
        return {
            "$schema": "https://datapackage.org/profiles/2.0/tableschema.json",
            "linclass": VERSION,
            "missingValues": sorted(MISSING),
            "fields": list(map(self._field, self.entries)),
            **({"leftOutRows": rows} if rows else {}),
        }

    def to_text(self) -> str:
        """With a line for each column, to be edited by hand."""

        def written(value: object) -> str:
            if isinstance(value, list) and value and isinstance(value[0], dict):
                return "[\n" + ",\n".join(f"    {written(it)}" for it in value) + "\n  ]"
            return json.dumps(value, ensure_ascii=False)

        lines = (f'  "{key}": {written(value)}' for key, value in self.to_json().items())
        return "{\n" + ",\n".join(lines) + "\n}\n"

    __str__ = to_text

    def _field(self, entry: Entry) -> dict[str, object]:
        """Only a column that the model uses has its levels listed: others may name people."""
        is_category, is_number = entry.kind == "category", entry.kind == "number"
        has_levels = is_category and entry.is_used and not entry.delimiter
        usual = [""] if entry.literal and not entry.is_numeric else sorted(MISSING)
        has_own = entry.missing_codes or len(usual) == 1
        said = {
            "name": entry.name,
            "title": entry.title,
            "type": TYPES[entry.kind],
            "role": self.has_roles and entry.role,
            "reason": entry.role in ("ignored", "split")
            and entry.reason != "codebook"
            and entry.reason,
            "freeText": entry.kind == "text",
            "categories": has_levels and list(entry.levels),
            "categoriesOrdered": has_levels and bool(entry.levels) and entry.is_ordered,
            "positive": entry.role == "label" and self.positive,
            "weightsAre": entry.role == "weight" and ("sampling" if self.is_sampled else "counts"),
            "within": entry.role == "group" and self.group_within,
            "perGroup": entry.per_group,
            "delimiter": entry.delimiter,
            "options": entry.is_used and list(entry.options),
            "ignoredOptions": entry.is_used and list(entry.ignored_options),
            "literal": entry.literal,
            "decimalChar": entry.decimal == "," and ",",
            "unit": entry.unit,
            "wordValues": dict(entry.worded),
            "readsLimits": entry.reads_limits,
            "format": entry.kind == "date" and "any",
            "dateOrder": {True: "day", False: "month", None: None}[entry.day_first],
            "firstYear": entry.first_year,
            "missingValues": has_own and list(dict.fromkeys([*entry.missing_codes, *usual])),
        }
        said = {key: value for key, value in said.items() if value}
        if entry.is_undecided:
            kept = ("name", "title", "type", "role", "reason")
            return {key: said[key] for key in kept if key in said} | {"undecided": True}
        return said | ({"bareNumber": False} if is_number and entry.unit else {})
