"""A table as it was read: its form, its columns and the notes on it."""

from collections.abc import Sequence

from linclass.codebook import Dataset
from linclass.core.formats import count
from linclass.core.messages import Message, Note, Plural, excerpt, quote, sentences
from linclass.core.sections import ResultTable, Section, Text
from linclass.read import Form
from linclass.read.encodings import encoding_name
from linclass.read.options import SEPARATORS

KIND_NAMES = {
    "number": Message("number"),
    "category": Message("category"),
    "date": Message("date"),
    "text": Message("text"),
}
ROLE_NAMES = {
    "feature": Message("feature"),
    "label": Message("label"),
    "ignored": Message("ignored"),
    "weight": Message("weight"),
    "group": Message("group"),
    "strata": Message("strata"),
    "trials": Message("trials"),
    "failures": Message("failures"),
    "ticks": Message("options"),
    "split": Message("split"),
}
_READ_AS = {
    "text": Message("It was read as text."),
    "markdown": Message("It was read as a Markdown table."),
    "list": Message("It was read as a Python list."),
    "workbook": Message("It was read as a workbook."),
    "dataframe": Message("It was read as a DataFrame."),
    "spss": Message("It was read as an SPSS file."),
    "stata": Message("It was read as a Stata file."),
    "parquet": Message("It was read as a Parquet file."),
    "matlab": Message("It was read as a MATLAB file."),
    "numpy": Message("It was read as a NumPy file."),
}


def columns_section(dataset: Dataset, show_unused: bool = True) -> Section:
    """Without `show_unused`, no value is quoted from a group or an ignored column."""
    title, label = Message("Columns"), Message("No label was found.")
    if dataset.label:
        label = Message("The label is {label}.", label=quote(dataset.label.name))
    header = [
        Message("Column"),
        Message("Kind"),
        Message("Role"),
        Message("Missing"),
        Message("Values"),
    ]
    rows: list[list[Text]] = []
    for it in dataset.source_columns:
        values = it.summary() if show_unused or it.is_used else ""
        name = f"{it.name} ({excerpt(it.title)})" if it.title else it.name
        rows.append([name, KIND_NAMES[it.kind], ROLE_NAMES[it.role], count(it.missing), values])
    height, width = rows_and_columns(dataset)
    return Section(
        title,
        [
            sentences(Message("{rows} and {columns}.", rows=height, columns=width), label),
            _how_it_was_read(dataset.table.form),
            ResultTable(header, rows, words=(0, 1, 2, 4), name=title),
        ],
    )


def rows_and_columns(dataset: Dataset) -> tuple[Message, Message]:
    """The table's size, as values for a sentence."""
    return (
        Plural("{count:,} row", "{count:,} rows", dataset.source.row_count),
        Plural("{count:,} column", "{count:,} columns", len(dataset.table.names)),
    )


def preview_section(dataset: Dataset, rows: int = 5, columns: int = 12) -> Section:
    title = Message("First rows")
    if len(dataset.table.names) > columns:
        title = Message("First rows, first {count} columns", count=columns)
    return Section(title, [preview_table(dataset, rows, columns)])


def preview_table(
    dataset: Dataset, rows: int, columns: int, longest_cell: int | None = None
) -> ResultTable:
    names = dataset.table.names[:columns]
    cells = [
        [cell[:longest_cell] for cell in row[:columns]] for row in dataset.source.preview(rows)
    ]
    return ResultTable(names, cells, words=range(len(names)), name=Message("Preview"))


def notes_section(notes: Sequence[Note]) -> Section:
    return Section(Message("Notes"), sorted(notes, key=lambda it: (not it.asks, not it.warning)))


def _how_it_was_read(form: Form) -> Message:
    said = [_READ_AS[form.format]]
    if form.encoding:
        said.append(Message("Its encoding is {encoding}.", encoding=encoding_name(form.encoding)))
    if form.format == "text" and form.separator:
        name = SEPARATORS.get(form.separator, quote(form.separator))
        said.append(Message("Separator: {separator}.", separator=name))
    is_workbook = form.format == "workbook"
    if form.sheet and is_workbook:
        said.append(Message("The rows are from sheet {sheet}.", sheet=quote(form.sheet)))
    if form.label_sheet and is_workbook:
        said.append(Message("The labels are from sheet {sheet}.", sheet=quote(form.label_sheet)))
    said.append(Message("It has a header.") if form.header else Message("It has no header."))
    if form.decimal == ",":
        said.append(Message("Numbers have decimal commas."))
    return sentences(*said)
