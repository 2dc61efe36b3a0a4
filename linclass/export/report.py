"""One HTML file that holds a run or its statistics. It has no scripts and makes no requests."""

import base64
from dataclasses import astuple
from pathlib import Path

from linclass.core.jobs import Job, Progress, complete, reported
from linclass.core.messages import Message, Note, spoken_language
from linclass.core.sections import ResultTable, Section, SectionItem, Text
from linclass.experiment.estimation import Estimation
from linclass.experiment.run import Run
from linclass.export.contents import Picture, gathering
from linclass.export.tables import html_text
from linclass.present.figure_size import FigureSize

_FIGURE_SIZE = FigureSize(height=4.4)
"""Two fit on a printed page."""
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_WRITING = Message("Writing the report")


def report(result: Run | Estimation, title: Text | None = None) -> str:
    return complete(reporting(result, title))


def reporting(result: Run | Estimation, title: Text | None = None) -> Job[str]:
    """Pauses while its numbers are worked out, and before each section and figure."""
    contents, written = (yield from reported(gathering(result), Progress(_WRITING, 0))), list[str]()
    for part in contents:
        yield Progress(_WRITING, len(written) / len(contents))
        written.append(_section(part) if isinstance(part, Section) else _figure(part))
    if isinstance(result, Run):
        title = title or Message("Predicting {label}", label=result.model.label)
    else:
        title = title or Message("Statistics for {label}", label=result.label)
    return _page(title, "\n".join(filter(None, written)))


def _page(title: Text, body: str) -> str:
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    return f"""<!doctype html>
<html lang="{spoken_language()}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{html_text(Message("{title}: linclass report", title=title))}</title>
<style>
{style}</style>
</head>
<body>
<main>
<p class="maker">{html_text(Message("linclass report"))}</p>
<h1>{html_text(title)}</h1>
{body}
</main>
</body>
</html>
"""


def _figure(picture: Picture) -> str:
    # On use, so that the page can export a model or a script without loading Matplotlib.
    from linclass.figures import PLOTS, render
    from linclass.figures.statistics_plots import render_statistics

    of, plot = picture
    if isinstance(of, Estimation):
        return _image(render_statistics(of, plot, "svg", _FIGURE_SIZE), PLOTS[plot].description)
    if not PLOTS[plot].applies(of):
        return ""
    return _image(render(of, plot, "svg", *astuple(_FIGURE_SIZE)), PLOTS[plot].description)


def _image(svg: bytes, description: Message) -> str:
    address = f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
    return f'<figure><img alt="{html_text(description)}" src="{address}"></figure>'


def _section(section: Section) -> str:
    if not section.items:
        return ""
    items = "\n".join(map(_item, section.items))
    return f"<section>\n<h2>{html_text(section.title)}</h2>\n{items}\n</section>"


def _item(item: SectionItem) -> str:
    if isinstance(item, ResultTable):
        return _table(item)
    if isinstance(item, Note) and item.warning:
        heading = html_text(Message("Warning."))
        return f'<p class="note warning"><b>{heading}</b> {html_text(item.text)}</p>'
    if isinstance(item, Note):
        return f'<p class="note">{html_text(item.text)}</p>'
    return f"<p>{html_text(item)}</p>"


def _table(table: ResultTable) -> str:
    def cell(at: int, text: Text, scope: str) -> str:
        look = ' class="words"' if at in table.words else ""
        if scope and text:
            return f'<th scope="{scope}"{look}>{html_text(text)}</th>'
        return f"<td{look}>{html_text(text)}</td>"

    head = "".join(cell(at, text, "col") for at, text in enumerate(table.header))
    body = "\n".join(
        f"<tr>{''.join(cell(at, text, '' if at else 'row') for at, text in enumerate(row))}</tr>"
        for row in table.rows
    )
    width = ' class="wide"' if len(table.header) > 7 else ""
    markup = f"<table{width}><thead><tr>{head}</tr></thead><tbody>\n{body}</tbody></table>"
    return f'<div class="table" tabindex="0">{markup}</div>'
