"""A missing code that the user names and no cell holds, which may be mistyped."""

from linclass.codebook.choices import ColumnChoices
from linclass.codebook.column import Column
from linclass.codebook.reading import without_codes
from linclass.core.messages import Message, Note, quote, quoted_list
from linclass.read.table import Table, tidy, tidy_words


def unmatched_notes(table: Table, column: Column, choices: ColumnChoices) -> list[Note]:
    if not (codes := choices.missing.get(column.name)):
        return []
    cells = table.cells(index := table.index(column.name))
    words = set(tidy_words(cells))
    unmatched = [
        it
        for it in codes
        if tidy(it) not in words
        and len(without_codes(cells, [it]).word_rows) == len(cells.word_rows)
    ]
    if not unmatched:
        return []
    if column.is_numeric and column.is_used:
        held = column.summary()
    elif column.delimiter:
        held = quoted_list(column.options)
    else:
        held = quoted_list(column.levels or table.distinct_texts(index)[0])
    text = Message(
        "No cell of column {column} is {codes}, which was to mean missing. It holds {values}.",
        column=quote(column.name),
        codes=quoted_list(unmatched),
        values=held,
    )
    return [Note("unmatched-code", text, column.name, warning=True)]
