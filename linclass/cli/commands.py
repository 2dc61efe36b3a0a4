"""The commands. Slow imports wait until a command needs them."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from linclass import api
from linclass.cli import terminal
from linclass.cli.command import Program
from linclass.cli.flags import as_flags, given_settings, setting_flags
from linclass.cli.help import CommandFlag
from linclass.cli.outputs import FigureFile, size_flags
from linclass.cli.paths import check_outputs, source_of
from linclass.cli.stats_command import (
    shown_sections,
    source_to_test,
    statistics_flags,
    table_files,
    with_calculator,
)
from linclass.codebook import Dataset
from linclass.core.files import protect_codebook, write_whole
from linclass.core.jobs import Job, Progress, complete
from linclass.core.messages import InputError, Message, Note
from linclass.core.questions import open_questions
from linclass.core.sections import ResultTable, Section
from linclass.core.text import printable
from linclass.examples import examples, find_example
from linclass.experiment.run import Run, running
from linclass.experiment.settings import Settings
from linclass.present import run_sections
from linclass.present.figure_size import FORMATS, USUAL_PLOT
from linclass.present.table_sections import columns_section, notes_section, preview_section
from linclass.read import reading_rows

if TYPE_CHECKING:
    from linclass.analyses.statistics import Statistics

_TERMS_SHOWN = 40
_FIGURE = "OUT." + "|".join(FORMATS)


@click.group(
    cls=Program,
    invoke_without_command=True,
    no_args_is_help=True,
    subcommand_metavar="COMMAND [ARGS]...",
    about=[
        Message("Train a linear classifier on your own data."),
        Message("FILE is a table (CSV, other text, gzip or a workbook), or - for standard input."),
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(
    package_name="linclass", cls=CommandFlag, about=Message("Show the version and exit.")
)
def main() -> None:
    context = click.get_current_context()
    if context.invoked_subcommand is None:
        raise click.exceptions.NoArgsIsHelpError(context)


def _json_flag() -> CommandFlag:
    return CommandFlag(["--json", "as_json"], Message("Print JSON."), is_flag=True)


def _result_flags() -> list[CommandFlag]:
    return [
        CommandFlag(["--test"], Message("Test on the rows of this other table."), metavar="FILE"),
        CommandFlag(["--save"], Message("Save the model."), metavar="MODEL.json"),
        CommandFlag(["--report"], Message("Save a self-contained report."), metavar="OUT.html"),
        CommandFlag(
            ["--script"], Message("Save a Python script that repeats the run."), metavar="OUT.py"
        ),
        CommandFlag(["--figure"], Message("Save a figure."), metavar=_FIGURE, multiple=True),
    ]


def _table_command(
    about: Message, settings: Sequence[str] = (), flags: Sequence[CommandFlag] = ()
) -> Callable[[Callable[..., None]], click.Command]:
    """A command that reads FILE or an example, and takes these settings as flags too."""
    params = [
        click.Argument(["file"], required=False),
        CommandFlag(
            ["--example"], Message("Use a built-in example instead of FILE."), metavar="ID"
        ),
        _json_flag(),
        *setting_flags(*api.TABLE_SETTINGS, *settings),
        CommandFlag(
            ["--save-codebook"],
            Message("Save what each column is, to edit it or to read another table alike."),
            metavar="FILE",
        ),
        *flags,
    ]
    return main.command(about=[about], params=params)


@_table_command(Message("Show how a table is read: its columns, label, notes and questions."))
def inspect(file: str | None, example: str | None, as_json: bool, **given: Any) -> None:
    _check_outputs(given, file)
    source = _source(file, example)
    with terminal.progress(Message("Reading")) as on_progress:
        # A codebook holds only what was decided.
        reading = api.preparing(source, example, given_settings(), bool(given["save_codebook"]))
        dataset, settings = complete(reading, on_progress)
    _save_codebook(dataset, settings, given)
    sections = [preview_section(dataset), columns_section(dataset)]
    questions = [it.to_json() for it in open_questions(dataset.notes, vars(settings))]
    _print(dataset.to_json() | {"questions": questions} if as_json else sections, dataset.notes)


@_table_command(
    Message("Fit a classifier and score it on rows held out."),
    ["split", "matrix", "fit", "scores", "statistics", "view"],
    [
        CommandFlag(
            ["--decimals"], Message("Decimals in weights."), type=click.IntRange(0, 17), metavar="N"
        ),
        CommandFlag(
            ["--all-weights"],
            Message("Print all terms, not the {count} largest.", count=_TERMS_SHOWN),
            is_flag=True,
        ),
        *_result_flags(),
        CommandFlag(
            ["--plot"],
            Message(
                "What each --figure shows: regions (the default), loss, confusion, roc, "
                "precision-recall, weights, weight-pictures, misread, choice-of-C, calibration, "
                "forest or effect."
            ),
            metavar="ID",
            multiple=True,
        ),
        *size_flags(),
    ],
)
def train(file: str | None, example: str | None, as_json: bool, **given: Any) -> None:
    changes, figures = given_settings(), FigureFile.all_from(given, USUAL_PLOT)
    _check_outputs(given, file)
    source = _source(file, example)
    with terminal.progress(Message("Reading")) as on_progress:
        dataset, settings = complete(api.preparing(source, example, changes), on_progress)
        run = complete(running(dataset, settings, source_to_test(given)), on_progress)

    # Files come first, so that a closed pipe cannot lose them. Nor can their failure lose the run.
    try:
        with terminal.progress(Message("Saving")) as on_progress:
            complete(_saving(run, source, example, given, figures), on_progress)
    finally:
        terminal.tell(api.idle_settings(changes, dataset, settings, example, bool(given["test"])))
        _print(run.to_json() if as_json else _run_sections(run, given), run.notes)


def _check_outputs(given: dict[str, Any], file: str | None) -> None:
    single = (given.get(name) for name in ("save", "report", "script", "save_codebook"))
    files = [path for path in single if path is not None]
    files += [path for name in ("figure", "table", "sample_table") for path in given.get(name, ())]
    protect_codebook(given["codebook"])
    check_outputs(files, [file, given.get("test")])


def _save_codebook(dataset: Dataset, settings: Settings, given: dict[str, Any]) -> None:
    if given["save_codebook"]:
        write_whole(given["save_codebook"], dataset.codebook_text(settings.reference).encode())


def _run_sections(run: Run, given: dict[str, Any]) -> list[Section]:
    most_terms = None if given["all_weights"] else _TERMS_SHOWN
    return [
        run_sections.headline_section(run),
        run_sections.method_section(run),
        run_sections.scores_section(run),
        *run_sections.class_sections(run),
        *run_sections.validation_sections(run),
        run_sections.weights_section(run, most_terms, given["decimals"]),
    ]


def _saving(
    run: "Run | Statistics",
    source: Path | bytes | None,
    example: str | None,
    given: dict[str, Any],
    figures: list[FigureFile],
) -> Job[None]:
    path = source if isinstance(source, Path) else None
    _save_codebook(run.prepared.dataset, run.settings, given)
    if given["save"]:
        write_whole(given["save"], run.model.to_text().encode())
        terminal.tell(filter(None, [run.model.saving_note]))
    if given["script"]:
        from linclass.export.script import script

        piped = source if isinstance(source, bytes) else None
        text = script(run, example, str(path) if path else None, piped, source_to_test(given))
        write_whole(given["script"], text.encode())
    if given["report"]:
        from linclass.export.report import reporting

        title = find_example(example).title if example else path.name if path else None
        write_whole(given["report"], (yield from reporting(run, title)).encode())
    for done, figure in enumerate(figures):
        yield Progress(Message("Drawing"), done / len(figures))
        api.save_figure(run, figure.path, figure.plot, **vars(figure.size))


@_table_command(
    Message("Estimates, standard errors and odds ratios, with no penalty."),
    api.STATISTICS_SETTINGS,
    [*_result_flags(), *statistics_flags(), *size_flags()],
)
def stats(file: str | None, example: str | None, as_json: bool, **given: Any) -> None:
    from linclass.analyses.statistics import Statistics
    from linclass.experiment.estimation import estimating, testing_on

    changes = given_settings()
    figures = FigureFile.all_from(given, api.usual_statistics_plot(Settings().updated(changes)))
    for figure in figures:
        from linclass.figures.statistics_plots import check_statistics_plot

        check_statistics_plot(figure.plot)
    tables = table_files(given)
    _check_outputs(given, file)
    source = _source(file, example)
    with terminal.progress(Message("Reading")) as on_progress:
        dataset, settings = complete(api.preparing(source, example, changes), on_progress)
        fit = complete(estimating(dataset, settings), on_progress)
        found = Statistics.of(complete(testing_on(fit, source_to_test(given)), on_progress))
        result: list[Section] | dict[str, Any]
        if as_json:
            result = complete(found.gathering_json(), on_progress)
        else:
            result = complete(shown_sections(found, given["show"]), on_progress)
    try:
        with terminal.progress(Message("Saving")) as on_progress:
            for path, name, format in tables:
                from linclass.export.tables import printing_table

                text = complete(printing_table(found, name, format), on_progress)
                write_whole(path, text.encode())
            complete(_saving(found, source, example, given, figures), on_progress)
            result = complete(with_calculator(result, found, given["calculator"]), on_progress)
    finally:
        terminal.tell(api.idle_settings(changes, dataset, settings.for_statistics(), example))
        _print(result, found.notes)


@main.command(
    about=[Message("Score a saved model on FILE, whose rows have the label.")],
    params=[_json_flag(), *setting_flags(*api.EVALUATION_SETTINGS)],
)
@click.argument("model_file", metavar="MODEL.json")
@click.argument("file")
def evaluate(model_file: str, file: str, as_json: bool, **given: Any) -> None:
    from linclass.experiment.score_sections import evaluation_section

    changes = given_settings()
    source = source_of(file, Settings().updated(changes).limit_factor)
    with terminal.progress(Message("Reading")) as on_progress:
        found = complete(api.evaluating(model_file, source, changes), on_progress)
    _print(found.to_json() if as_json else [evaluation_section(found)], found.notes)


@_table_command(
    Message("Find the conventions that give the weights which a book or a program printed."),
    api.COMPARISON_SETTINGS,
    [
        CommandFlag(
            ["--weights"], Message("The weights, as printed."), metavar="TEXT", required=True
        )
    ],
)
def compare(file: str | None, example: str | None, as_json: bool, **given: Any) -> None:
    from linclass.cli.comparing import comparison_sections
    from linclass.experiment.comparing import comparing

    _check_outputs(given, file)
    changes, source = given_settings(), _source(file, example)
    with terminal.progress(Message("Reading")) as on_progress:
        dataset, settings = api.prepare(source, example, changes)
        found = complete(comparing(dataset, settings, given["weights"]), on_progress)
    _save_codebook(dataset, settings, given)
    _print(found.to_json() if as_json else comparison_sections(found), dataset.notes)


@main.command(
    about=[Message("Print FILE as CSV, with each row's predicted class and probabilities.")],
    params=setting_flags("reading"),
)
@click.argument("model_file", metavar="MODEL.json")
@click.argument("file")
def predict(model_file: str, file: str, **given: Any) -> None:
    settings = Settings().updated(given_settings())
    model = api.load(model_file)
    source = source_of(file, settings.limit_factor)
    with terminal.progress(Message("Reading")) as on_progress:
        reading = reading_rows(source, settings.read_options(), model.expected)
        found = complete(model.predicting(complete(reading, on_progress)), on_progress)
    terminal.tell([*found.table.notes, *found.flags.notes])
    # Lines that may end up on the screen wait until the progress bar has left it.
    waiting: list[bytes] = []
    write = _print_csv if sys.stdout.seekable() and not sys.stdout.isatty() else waiting.append
    with terminal.progress(Message("Writing the predictions")) as on_progress:
        complete(found.writing_csv(write), on_progress)
    for lines in waiting:
        _print_csv(lines)


def _print_csv(lines: bytes) -> None:
    if sys.stdout.isatty():
        click.echo("\n".join(map(printable, lines.decode().split("\n"))), nl=False)
    else:
        # As bytes, so that the cells are kept exactly and the file is UTF-8 on every system.
        click.echo(lines, nl=False)


@main.command(
    "examples",
    about=[Message("List the built-in examples, or describe one.")],
    params=[_json_flag()],
)
@click.argument("example", metavar="[ID]", required=False)
def list_examples(example: str | None, as_json: bool) -> None:
    chosen = [find_example(example)] if example else list(examples().values())
    if as_json:
        terminal.show_json([it.to_json() for it in chosen])
    elif example:
        (it,) = chosen
        flags = as_flags(it.settings.changes())
        settings = (
            Message("Settings: {flags}", flags=flags)
            if flags
            else Message("Settings: the defaults")
        )
        terminal.show([Section(it.title, [*filter(None, (it.about, it.credit)), settings])])
    else:
        header = [Message("ID"), Message("Title"), Message("Group")]
        table = ResultTable(header, [[it.id, it.title, it.group] for it in chosen], (0, 1, 2))
        advice = Message("Run one with: linclass train --example ID")
        terminal.show([Section(Message("Examples"), [table, advice])])


@main.command(about=[Message("Build the page and serve it on this machine.")])
@click.option(
    "--port",
    cls=CommandFlag,
    about=Message("By default 8000, or a free port if that is busy."),
    type=click.IntRange(0, 65535),
    metavar="N",
)
def serve(port: int | None) -> None:
    from linclass.site import serve

    serve(port)


@main.command(about=[Message("Write the page to the folder OUT, as a static site.")])
@click.argument("out")
def site(out: str) -> None:
    from linclass.site import build_site

    click.echo(printable(str(Message("The site is in {folder}", folder=build_site(out)))))


def _source(file: str | None, example: str | None) -> Path | bytes | None:
    if file is None and example is None:
        raise InputError(Message("Give a FILE (- for standard input) or --example ID."))
    if file is not None and example is not None:
        raise InputError(Message("Give a FILE (- for standard input) or --example ID, not both."))
    limit_factor = Settings().updated(given_settings()).limit_factor
    return None if file is None else source_of(file, limit_factor)


def _print(result: list[Section] | dict[str, Any], notes: Sequence[Note]) -> None:
    """Warnings also go to stderr whenever nobody may be reading stdout."""
    if isinstance(result, dict) or not sys.stdout.isatty():
        terminal.tell(note for note in notes if note.warning)
    if isinstance(result, dict):
        terminal.show_json(result)
    else:
        terminal.show([*result, notes_section(notes)])
