"""Printing. Every piece of text passes through `printable`, so a table cannot steer a terminal."""

import json
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

import click
from rich.cells import cell_len, set_cell_size

from linclass.cli.flags import SettingFlag, as_flags
from linclass.cli.wrapping import wrapped
from linclass.core.jobs import Progress
from linclass.core.messages import Fix, InputError, Message, Note
from linclass.core.questions import GUESS, OpenQuestions
from linclass.core.sections import ResultTable, Section, SectionItem, Text
from linclass.core.text import printable

_INDENT, _GAP = "  ", "  "
_WIDEST_PROSE, _WIDEST_NAME = 100, 60


def show(sections: Iterable[Section]) -> None:
    """Lines are wrapped only for a terminal. In a pipe each sentence and row is one line."""
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
    parts = []
    for section in sections:
        lines = [click.style(printable(str(section.title)), bold=True)]
        for before, item in zip([None, *section.items], section.items, strict=False):
            if before and (isinstance(before, ResultTable) or isinstance(item, ResultTable)):
                lines.append("")
            lines += [(_INDENT + line).rstrip() for line in _lines(item, width)]
        if section.items:
            parts.append("\n".join(lines))
    click.echo("\n\n".join(parts))


def show_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2, allow_nan=False))


def tell(notes: Iterable[Note]) -> None:
    """On stderr, where they cannot mix with JSON or CSV."""
    for note in notes:
        _to_stderr(_headed(note), note.offers)


def complain(error: InputError) -> None:
    if isinstance(error, OpenQuestions):
        _to_stderr(Message("Error: {text}", text=error.count), ())
        tell(error.questions)
        _to_stderr(Message("{fix}: {flags}", fix=GUESS.label, flags=as_flags(GUESS.settings)), ())
    else:
        _to_stderr(Message("Error: {text}", text=error.text), error.offers)


def put(question: Note) -> None:
    """A question and its numbered answers, on stderr."""
    width = shutil.get_terminal_size().columns
    lines = [click.style(line, bold=True) for line in _prose(str(question.text), width)]
    for number, answer in enumerate(question.offers, 1):
        lines += [_INDENT + it for it in _prose(f"{number}. {answer.label}", width, "   ")]
    click.echo("\n".join(["", *lines]), err=True)


def remind(answered: Mapping[str, object]) -> None:
    text = Message("To give the same answers next time, add: {flags}", flags=as_flags(answered))
    click.echo(f"\n{printable(str(text))}", err=True)


def _headed(note: Note) -> Message:
    if note.asks:
        return Message("Question: {text}", text=note.text)
    if note.warning:
        return Message("Warning: {text}", text=note.text)
    return Message("Note: {text}", text=note.text)


def _to_stderr(text: Message, offers: Sequence[Fix]) -> None:
    click.echo("\n".join([*map(printable, str(text).split("\n")), *_fix_lines(offers)]), err=True)


@contextmanager
def progress(stage: Message) -> Iterator[Callable[[Progress], None]]:
    """Gives the function to call with each step of a job."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda progress: None
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TimeElapsedColumn(),
    )
    with bars.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        bar.add_task(str(stage), total=None)
        (task,) = bar.tasks

        def update(progress: Progress) -> None:
            stage, fraction = printable(str(progress.stage)), progress.fraction
            # Without a total the bar pulses. `bar.update` cannot take a total away again.
            task.description, task.completed = stage, fraction or 0
            task.total = None if fraction is None else 1

        yield update


def _lines(item: SectionItem, width: int | None) -> list[str]:
    if isinstance(item, ResultTable):
        return _table_lines(item, width)
    if not isinstance(item, Note):
        return _prose(str(item), width)
    lines = _prose(str(_headed(item)) if item.warning else f"- {item.text}", width, _INDENT)
    if item.warning:
        lines = [click.style(line, bold=True) for line in lines]
    return lines + _fix_lines(item.offers)


def _prose(text: str, width: int | None, hang: str = "") -> list[str]:
    if width is None:
        return [printable(text)]
    room = max(min(width, _WIDEST_PROSE) - len(_INDENT), 20)
    return wrapped(printable(text), room, hang)


def _fix_lines(offers: Sequence[Fix]) -> list[str]:
    """Only the fixes that this command has flags for."""
    context = click.get_current_context(silent=True)
    flags = context.command.params if context else []
    known = {flag.setting for flag in flags if isinstance(flag, SettingFlag)}
    lines = [
        Message("{fix}: {flags}", fix=fix.label, flags=as_flags(fix.settings))
        for fix in offers
        if known.issuperset(fix.settings)
    ]
    return [printable(f"    {line}") for line in lines]


def _table_lines(table: ResultTable, width: int | None) -> list[str]:
    """A table too wide for the terminal continues below, so that no number is ever cut."""
    first, *others = (
        _padded(cells, at in table.words)
        for at, cells in enumerate(zip(table.header, *table.rows, strict=True))
    )
    bands = [[first]]
    for at, column in enumerate(others, start=1):
        used = len(_INDENT) + sum(cell_len(it[0]) + len(_GAP) for it in bands[-1])
        is_last_words = at == len(others) and at in table.words
        if width and used + cell_len(column[0]) > width and bands[-1][1:] and not is_last_words:
            bands.append([first])
        bands[-1].append(column)
    lines = []
    for band in bands:
        header, *rows = (_GAP.join(row).rstrip() for row in zip(*band, strict=True))
        lines += ["", click.style(header, dim=True), *rows]
    return lines[1:]


def _padded(cells: Sequence[Text], is_words: bool) -> list[str]:
    texts = [printable(str(cell)) for cell in cells]
    for at in range(len(texts) if is_words else 1):
        if cell_len(texts[at]) > 2 * _WIDEST_NAME:
            texts[at] = set_cell_size(texts[at], _WIDEST_NAME) + "..." + texts[at][-20:]
    width = max(map(cell_len, texts))
    pads = [" " * (width - cell_len(text)) for text in texts]
    return [text + pad if is_words else pad + text for text, pad in zip(texts, pads, strict=True)]
