"""The one way in for every table: pasted, dropped, opened or passed from Python."""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from linclass.core.files import protect
from linclass.core.jobs import Job, Progress, complete, reported
from linclass.core.messages import InputError, Message, Note
from linclass.read.delimited import SplitText, splitting, splitting_text
from linclass.read.encodings import decoding
from linclass.read.formats import reader_of
from linclass.read.layout.ragged import RaggedRowsError
from linclass.read.layout.rows_to_predict import layout_for
from linclass.read.limits import BYTES
from linclass.read.options import Expected, ReadOptions
from linclass.read.source import file_bytes, unpacked
from linclass.read.table import Table, making_table


class DataFrame(Protocol):
    """A table of pandas, polars or Arrow."""

    @property
    def shape(self) -> tuple[int, ...]: ...


Source = bytes | str | os.PathLike[str] | DataFrame
_READING = Progress(Message("Reading the table"))


def as_source(table: Source) -> Source:
    """A string is a file's name, unless it has several lines or is a list as Python prints it."""
    if isinstance(table, str) and not ("\n" in table or "\r" in table):
        is_list = "[[" in table.replace(" ", "") and not os.path.exists(table)  # noqa: PTH110 (Path.exists raises on a long name)
        table = table if is_list else Path(table)
    if isinstance(table, os.PathLike):
        protect(Path(table))
    return table


def read_table(
    source: Source, options: ReadOptions | None = None, expected: Expected | None = None
) -> Table:
    return complete(reading_table(source, options, expected))


def reading_table(
    source: Source, options: ReadOptions | None = None, expected: Expected | None = None
) -> Job[Table]:
    """A `str` is the table's text itself; a file is named by a `Path`.

    With `expected`, these are rows to predict, and none under the header is left out.
    """
    options = options or ReadOptions()
    if options.decimal not in (None, ".", ","):
        raise InputError(Message("The decimal mark must be a point or a comma."))
    if isinstance(source, os.PathLike):
        source = file_bytes(Path(source), options.limit_factor)
    encoding, notes = None, list[Note]()
    if isinstance(source, bytes | bytearray | memoryview):
        source = unpacked(bytes(source), options.limit_factor)
        if not source:
            raise InputError(Message("There is no data: the file is empty."))
        if reading := reader_of(source):
            return (yield from reading(source, options, expected))
        yield _READING
        source, encoding, notes = yield from reported(
            decoding(source, options.encoding, options.locale), _READING
        )
    elif isinstance(source, str):
        BYTES.check(len(source), options.limit_factor)
    else:
        from linclass.read.formats.dataframe import reading_dataframe

        return (yield from reading_dataframe(source, options, expected))
    yield _READING
    split = yield from reported(splitting_text(source, options, expected), _READING)
    del source  # The grid has its own copy.
    table = yield from _reading_cells(split, options, expected)
    return replace(table, form=replace(table.form, encoding=encoding), notes=(*notes, *table.notes))


def _reading_cells(split: SplitText, options: ReadOptions, expected: Expected | None) -> Job[Table]:
    grid, form, notes, declared = split
    if declared is not None:  # The file says what its columns are, so there is nothing to guess.
        options = replace(options, header=True, header_rows=1, find_summaries=False)
    yield _READING
    try:
        layout, to_predict = layout_for(grid, options, expected)
    except RaggedRowsError as error:
        if form.separator != "\t" or "\t\t" not in (text := "\n".join(grid.raw_lines())):
            raise
        # Short cells may have been lined up with further tabs. If so, every row now fits.
        text = re.sub("\t\t+", "\t", text)
        grid = yield from reported(
            splitting(text.encode(), "\t", False, options.limit_factor), _READING
        )
        try:
            layout, to_predict = layout_for(grid, options, expected)
        except RaggedRowsError:
            raise error from None
        notes = (Note("doubled-tabs", Message("Several tabs in a row are read as one.")),)
    yield _READING
    layout = replace(layout, declared=declared or layout.declared)
    return (yield from making_table(grid, layout, form, options, notes, to_predict))
