"""A result table for a manuscript: HTML, which pastes into Word as a table, CSV or LaTeX."""

import csv
import html
import io
from collections.abc import Callable, Sequence
from pathlib import PurePath

from linclass.analyses import in_order
from linclass.core.jobs import Job
from linclass.core.messages import InputError, Message, Note, series
from linclass.core.sections import ResultTable, SectionItem, Text
from linclass.core.text import printable
from linclass.experiment.estimation import Estimation
from linclass.export.latex import latex_table
from linclass.read.cell_block import text_cells
from linclass.read.writing import csv_lines, quoted_cell

_AS_TEXT = ";mso-number-format:'\\@'"
"""Or Excel would take a name for a formula or a date."""


def html_text(text: Text) -> str:
    return html.escape(printable(str(text)))


def html_table(table: ResultTable, notes: Sequence[Text] = ()) -> str:
    """Its looks are in attributes, since a word processor keeps no style sheet."""

    def line(cells: Sequence[Text], tag: str, rule: str = "") -> str:
        looks = (
            ("text-align:left" if at in table.words else "text-align:right")
            + _AS_TEXT * (at in table.words or tag == "th")
            for at in range(len(cells))
        )
        marked = (
            f'<{tag} style="{look};padding:2pt 6pt{rule}">{html_text(cell)}</{tag}>'
            for look, cell in zip(looks, cells, strict=True)
        )
        return f"<tr>{''.join(marked)}</tr>"

    return "\n".join(
        [
            '<table style="border-collapse:collapse;border-top:1pt solid;border-bottom:1pt solid">',
            f'<caption style="text-align:left">{html_text(table.name)}</caption>',
            f"<thead>{line(table.header, 'th', ';border-bottom:0.5pt solid')}</thead><tbody>",
            *(line(row, "td") for row in table.rows),
            "</tbody></table>",
            *(f"<p>{html_text(note)}</p>" for note in notes),
            "",
        ]
    )


def _html_file(table: ResultTable, notes: Sequence[Text] = ()) -> str:
    head = f'<!doctype html>\n<meta charset="utf-8">\n<title>{html_text(table.name)}</title>\n'
    return head + html_table(table, notes)


def csv_table(table: ResultTable, notes: Sequence[Text] = ()) -> str:
    """The cells alone. The mark at its start tells a spreadsheet that it is UTF-8."""
    cells = [str(cell) for row in (table.header, *table.rows) for cell in row]
    return "\ufeff" + csv_lines(text_cells(cells, len(table.header))).decode()


def tabbed_table(table: ResultTable) -> str:
    """For the clipboard. Its cells are those of the CSV, in which no text runs as a formula."""
    rows = csv.reader(io.StringIO(csv_table(table)[1:], newline=""))
    return "".join("\t".join(quoted_cell(it, "\t") for it in row) + "\n" for row in rows)


WRITERS: dict[str, Callable[[ResultTable, Sequence[Text]], str]] = {
    "html": _html_file,
    "csv": csv_table,
    "tex": latex_table,
}


def table_format(path: str) -> str:
    if (ending := PurePath(path).suffix.removeprefix(".").lower()) not in WRITERS:
        raise InputError(
            Message("A table's file must end in one of {endings}.", endings=series(WRITERS))
        )
    return ending


def printing_table(fit: Estimation, name: str, format: str) -> Job[str]:
    """The first table of an analysis, with the sentences that explain it."""
    printed = {it.name: it for it in in_order() if it.is_printed}
    items = (yield from printed[name].answering(fit)).items if name in printed else ()
    table = next((it for it in items if isinstance(it, ResultTable)), None)
    if table is None:
        raise InputError(
            Message(
                "These statistics have no table {name!r}. Choose from {names}.",
                name=name[:40],
                names=series(it for it in printed if it != name),
            )
        )
    return WRITERS[format](table, footnotes(items))


def footnotes(items: Sequence[SectionItem]) -> list[Text]:
    """The sentences of a section that explain its first table."""
    table = next((it for it in items if isinstance(it, ResultTable)), None)
    if table is None:
        return []
    return [it for it in items if not isinstance(it, ResultTable | Note) and it != table.name]
