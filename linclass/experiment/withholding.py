"""What is made to be passed on quotes cells only from the columns that the model uses.

Any other column may say who is who, so this goes by what is known to be safe.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from linclass.codebook import Column, Dataset
from linclass.codebook.condition import parse_condition
from linclass.core.messages import Message, Note, excerpt, quote
from linclass.core.sections import ResultTable, Section, SectionItem
from linclass.guess.groups import is_named_group
from linclass.read.encodings import encoding_name

WITHHELD = "…"


def condition_columns(dataset: Dataset) -> list[Column]:
    """Those that choose the test rows."""
    condition = dataset.choices.test_where
    names = parse_condition(condition, dataset.table).columns if condition else ()
    return [it for it in dataset.columns if it.name in names]


def has_private_condition(dataset: Dataset) -> bool:
    """A paper must say that it tested on a year or a site, but not on which patients."""
    return any(
        it.role == "group"
        or it.reason in ("id", "id-number", "personal", "text")
        or is_named_group(it)
        for it in condition_columns(dataset)
        if not it.is_used
    )


class Withholding:
    """Puts WITHHELD in the place of other cells, in what is said of a table and a model's terms."""

    def __init__(self, dataset: Dataset, terms: Iterable[str] = ()) -> None:
        self._table, form = dataset.table, dataset.table.form
        self._used = {str(quote(it.name)) for it in dataset.columns if it.is_used}
        condition = dataset.choices.test_where or ""
        is_private = has_private_condition(dataset)
        self._condition = {condition, excerpt(condition)} if is_private else set()
        safe = [*dataset.table.names, *terms, *(dataset.label.levels if dataset.label else ())]
        safe += [condition, form.sheet or "", form.label_sheet or ""]
        safe += [str(encoding_name(form.encoding))] if form.encoding else []
        self._safe = {*safe, *map(excerpt, safe)} - self._condition

    def note(self, note: Note) -> Note:
        # A note on a test table has its column only in its words.
        named = (it.values["column"] for it in note.text.parts() if "column" in it.values)
        column = str(quote(note.column) if note.column else next(named, ""))
        if column in self._used and note.kind != "stray-word":  # The model never saw a stray.
            return replace(note, text=self.sentence(note.text))
        return replace(note, text=note.text.with_texts(self._if_safe))

    def _if_safe(self, text: str) -> str:
        return text if text in self._safe else WITHHELD

    def sentence(self, message: Message) -> Message:
        """One that quotes no note."""
        return message.with_texts(lambda it: WITHHELD if it in self._condition else it)

    def section(self, section: Section) -> Section:
        return Section(section.title, [self._item(it) for it in section.items])

    def _item(self, item: SectionItem) -> SectionItem:
        if isinstance(item, str | ResultTable):
            return item
        return self.note(item) if isinstance(item, Note) else self.sentence(item)

    def is_used(self, name: str) -> bool:
        at = self._table.find(name)
        return at is not None and str(quote(self._table.names[at])) in self._used

    def setting(self, name: str, value: object) -> object:
        """Every mapping but that of class weights gives cells by their column."""
        if name == "codebook" and value:
            return WITHHELD
        if isinstance(value, Mapping) and name != "class_weight":
            return {key: it if self.is_used(key) else WITHHELD for key, it in value.items()}
        return WITHHELD if isinstance(value, str) and value in self._condition else value
