"""The Python door: a table and the page's Settings in, a run or statistics out.

The page imports this module too, so statistics, figures and exports are imported on use.
"""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from linclass.codebook import Dataset
from linclass.core.files import protect_codebook, write_whole
from linclass.core.jobs import Job, complete
from linclass.core.messages import InputError, Message, Note, quote, sentences
from linclass.core.questions import as_arguments
from linclass.examples import find_example
from linclass.experiment.run import SHOW_TRAINED, Run, running
from linclass.experiment.settings import OPTIONS, STAGE_OF, STATISTICS_MODEL, Settings
from linclass.experiment.sources import reading_dataset, reading_settled, without_questions
from linclass.fit import ConvergenceWarning
from linclass.migrations.lessons import following_older_rules
from linclass.model.fitted_model import FittedModel
from linclass.present.figure_size import USUAL_PLOT, FigureSize
from linclass.read import Source, as_source
from linclass.read.source import file_bytes

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from linclass.analyses.statistics import Statistics
    from linclass.experiment.comparing import Explanation
    from linclass.experiment.evaluation import Evaluation

FilePath = str | os.PathLike[str]
# What each function and its command take: stages, and single settings.
TABLE_SETTINGS = ("reading", "columns", "example", "seed")
STATISTICS_SETTINGS = (
    *TABLE_SETTINGS,
    *("terms", "reference", "test_sheet", "threshold", "statistics", "view"),
)
COMPARISON_SETTINGS = (*TABLE_SETTINGS, "split", "matrix", "fit", "scores")
EVALUATION_SETTINGS = (
    *("reading", "label", "weight_column", "group", "literal", "missing"),
    *("weights_are", "leave_out_rows", "threshold"),
)


def train(
    table: Source | None = None,
    *,
    example: str | None = None,
    test: Source | None = None,
    **settings: Any,
) -> Run:
    """Fits a classifier to a path, text, bytes or DataFrame, or to a built-in example."""
    dataset, chosen = prepare(table, example, settings)
    run = complete(running(dataset, chosen, _as_test(test)))
    _warn([*idle_settings(settings, dataset, chosen, example, test is not None), *run.notes])
    return run


def stats(
    table: Source | None = None,
    *,
    example: str | None = None,
    test: Source | None = None,
    **settings: Any,
) -> "Statistics":
    """Estimates, standard errors and odds ratios, from an unpenalised fit on all complete rows."""
    from linclass.analyses.statistics import Statistics
    from linclass.experiment.estimation import estimating, testing_on

    _check_names("stats", settings, (*STATISTICS_SETTINGS, "model"))
    STATISTICS_MODEL.check(settings.get("model", "auto"))
    dataset, chosen = prepare(table, example, settings)
    fit = complete(estimating(dataset, chosen))
    found = Statistics.of(complete(testing_on(fit, _as_test(test))))
    idle = idle_settings(settings, dataset, chosen.for_statistics(), example)
    _warn([*idle, *found.notes, *(found.prepared.outside_notes or ())])
    return found


def evaluate(
    model: "FittedModel | Run | Statistics | FilePath", table: Source, **settings: Any
) -> "Evaluation":
    """Scores a model, or a saved one, on a labelled table."""
    found = complete(evaluating(model, table, settings))
    _warn(found.notes)
    return found


def compare(
    table: Source | None = None,
    weights: "str | ArrayLike" = "",
    *,
    example: str | None = None,
    **settings: Any,
) -> "Explanation":
    """Which conventions give these weights? As text, they are matched to the digits written."""
    from linclass.experiment.comparing import comparing
    from linclass.read.printed_weights import as_text

    _check_names("compare", settings, COMPARISON_SETTINGS)
    dataset, chosen = prepare(table, example, settings)
    _warn(dataset.notes)
    return complete(comparing(dataset, chosen, as_text(weights)))


def evaluating(
    model: "FittedModel | Run | Statistics | FilePath", table: Source, changes: Mapping[str, Any]
) -> "Job[Evaluation]":
    from linclass.experiment import evaluation

    _check_names("evaluate", changes, EVALUATION_SETTINGS)
    settings = Settings().updated(changes)
    if isinstance(model, str | os.PathLike):
        model = load(model)
    chosen = model if isinstance(model, FittedModel) else model.model
    if "threshold" in changes:
        chosen = replace(chosen, threshold=settings.threshold)
    return evaluation.evaluating(chosen, as_source(table), settings)


def _check_names(function: str, given: Mapping[str, Any], taken: Sequence[str]) -> None:
    """Refuses a setting that the function would ignore. Settings refuses those that it lacks."""
    for name in given:
        stage = "fit" if name == "textbook" else STAGE_OF.get(name)
        if stage and name not in taken and stage not in taken:
            text = Message("{function} takes no setting {name!r}.", function=function, name=name)
            raise InputError(text)


def _as_test(table: Source | None) -> Source | None:
    return None if table is None else as_source(table)


def load(path: FilePath) -> FittedModel:
    """Opens a model that the page, the command line or `run.save` saved."""
    return FittedModel.from_text(file_bytes(Path(path), factor=4))


def save_figure(
    run: "Run | Statistics",
    path: FilePath,
    plot: str | None = None,
    *,
    width: float = FigureSize.width,
    height: float = FigureSize.height,
    dpi: float = FigureSize.dpi,
) -> None:
    """The path's ending chooses SVG, PNG or PDF. The size is in inches."""
    from linclass.figures import render
    from linclass.figures.statistics_plots import render_statistics

    format = figure_format(path)
    if isinstance(run, Run):
        drawn = render(run, USUAL_PLOT if plot is None else plot, format, width, height, dpi)
    else:
        plot = plot or usual_statistics_plot(run.settings)
        drawn = render_statistics(run, plot, format, FigureSize(width, height, dpi))
    write_whole(path, drawn)


def usual_statistics_plot(settings: Settings) -> str:
    return "forest" if settings.has_odds_ratios else "effect"


def save_report(run: "Run | Statistics", path: FilePath, title: str | None = None) -> None:
    """Writes one self-contained HTML file."""
    from linclass.export.report import report

    write_whole(path, report(run, title).encode())


def save_codebook(run: "Run | Statistics", path: FilePath) -> None:
    """Writes what each column was taken to be, for `codebook=` to read another table alike."""
    write_whole(path, run.prepared.dataset.codebook_text(run.settings.reference).encode())


def report_text(run: "Run | Statistics") -> str:
    """Every sentence and table of the report."""
    from linclass.export.contents import plain_report

    return plain_report(run)


def save_table(found: "Statistics", path: FilePath, table: str = "results") -> None:
    """The path's ending chooses HTML, CSV or LaTeX (.tex)."""
    from linclass.export.tables import printing_table, table_format

    format = table_format(os.fspath(path))
    write_whole(path, complete(printing_table(found, table, format)).encode())


def calculator_link(found: "Statistics", site: str) -> str:
    """A link to a form for this model, on the linclass page at the address `site`."""
    from linclass.export.calculator import linking

    return complete(linking(found)).on(site)


def figure_format(path: FilePath) -> str:
    return Path(path).suffix.removeprefix(".").lower()


def prepare(
    table: Source | None, example: str | None, changes: Mapping[str, Any]
) -> tuple[Dataset, Settings]:
    return complete(preparing(table, example, changes))


def preparing(
    table: Source | None,
    example: str | None,
    changes: Mapping[str, Any],
    needs_answers: bool = True,
) -> Job[tuple[Dataset, Settings]]:
    """The typed table, and the defaults or the example's settings with these changes.

    Only without `needs_answers` may the table come with open questions.
    """
    protect_codebook(changes.get("codebook"))
    if table is not None and example is None:
        settings = _applicable(Settings(), changes)
        reading = reading_settled if needs_answers or settings.guess else reading_dataset
        return (yield from reading(as_source(table), settings)), settings
    if example is not None and table is None:
        found = find_example(example)
        settings = _applicable(found.settings, changes)
        dataset = yield from reading_dataset(found.source(settings), settings)
        return without_questions(dataset), settings
    if table is None:
        raise InputError(Message("Give either a table or an example."))
    raise InputError(Message("Give either a table or an example, not both."))


def _applicable(base: Settings, changes: Mapping[str, Any]) -> Settings:
    """Refuses a choice for training that the reported model would overrule."""
    settings = following_older_rules(base.updated(changes))
    if settings.reported:
        overruled = settings.changes(settings.for_statistics())
        if overruled.pop("model", None) and "model" in changes:
            STATISTICS_MODEL.check(settings.model)
        for name in filter(overruled.__contains__, changes):
            text = Message("The reported model takes no setting {name!r}.", name=name)
            raise InputError(text, SHOW_TRAINED)
    return settings


def idle_settings(
    given: Iterable[str],
    dataset: Dataset,
    settings: Settings,
    example: str | None,
    has_test: bool = False,
) -> list[Note]:
    """The page hides a control that does nothing. Here it can be set, so it gets a warning."""
    notes = []
    for name in filter(OPTIONS.__contains__, given):
        if (reason := _why_idle(name, dataset, settings, example, has_test)) is None:
            continue
        idle = Message('The setting "{setting}" has no effect.', setting=OPTIONS[name].label)
        message = sentences(idle, reason)
        notes.append(Note("idle-setting", message, warning=True))
    return notes


def _why_idle(
    name: str, dataset: Dataset, settings: Settings, example: str | None, has_test: bool
) -> Message | None:
    reason = settings.why_idle(name)
    if STAGE_OF[name] == "example" and not (example and find_example(example).shape):
        reason = Message("It applies to a generated example.")
    if name == "holdout" and has_test and settings.holdout:
        reason = Message("The test rows come from another table.")
    if name == "firth" and settings.firth and not settings.reported:
        reason = Message("It applies to the statistics, and not to the trained model.")
    if name == "weights_are" and settings.weights_are != "auto" and not dataset.weight:
        reason = Message("There is no weight column.")
    if name in ("sheet", "label_sheet") and dataset.table.form.sheet is None:
        reason = Message("It applies to a workbook.") if getattr(settings, name) else None
    if name in ("effect", "by", "at", "axes") and (value := getattr(settings, name)):
        named = [value] if isinstance(value, str) else value
        if unknown := [it for it in named if dataset.table.find(it) is None]:
            reason = Message("There is no column {name}.", name=quote(unknown[0]))
    return reason


def _warn(notes: Iterable[Note]) -> None:
    for note in notes:
        if note.warning:
            text = sentences(note.text, *map(as_arguments, note.offers))
            category = ConvergenceWarning if note.kind == "not-converged" else UserWarning
            warnings.warn(str(text), category, stacklevel=3)
