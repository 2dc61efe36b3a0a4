"""Reading rows for a model that exists, which can only raise the reader's questions."""

from dataclasses import replace

from linclass.core.jobs import Job
from linclass.core.questions import settled
from linclass.read.options import Expected, ReadOptions
from linclass.read.reader import Source, reading_table
from linclass.read.table import Table


def reading_rows(source: Source, options: ReadOptions, expected: Expected | None) -> Job[Table]:
    table = yield from reading_table(source, options, expected)
    return replace(table, notes=settled(table.notes, vars(options)))
