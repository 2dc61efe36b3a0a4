"""The Figure and Export tabs' calls."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal

from linclass.analyses.odds_ratios import gathering_ratios
from linclass.bridge.session import Session
from linclass.bridge.wire import reply
from linclass.core.jobs import Job
from linclass.core.messages import InputError, Message, Note
from linclass.experiment.estimation import Estimation
from linclass.experiment.run import Run
from linclass.experiment.settings import OPTIONS, STAGE_OF, Settings
from linclass.export.script import script
from linclass.present.figure_size import USUAL_PLOT, FigureSize

_TRAINING = ("split", "matrix", "fit", "scores")
_SHARED = ("seed", "test_sheet", "terms", "reference", "threshold", "model")
"""The settings of those stages that the statistics take too."""


@reply
class Download:
    """A file for the user to keep."""

    name: str
    content: bytes
    note: Note | None = None
    """What it lacks."""


@reply
class DrawnFigure:
    """`plot` is the one asked for, if this run has it."""

    plot: str
    plots: dict[str, str]
    """The titles of all that this run has, by id."""
    file: Download
    is_for_browser: bool = False
    """No font here has its letters, so `file` holds an SVG for the browser to make the PNG of."""


def figure(
    session: Session, plot: str, format: str, size: dict[str, float], of_statistics: bool = False
) -> Job[DrawnFigure]:
    session.require_answers()
    # Imported on use, so that saving a model or a script does not fetch Matplotlib.
    from linclass import figures
    from linclass.figures.fonts import NoFontError
    from linclass.figures.statistics_plots import STATISTICS_PLOTS, render_statistics

    if of_statistics:
        plots = {name: str(figures.PLOTS[name].title) for name in STATISTICS_PLOTS}
        if not session.settings.has_odds_ratios:
            del plots["forest"]
    else:
        plots = figures.available_plots(session.run)
    plot = plot if plot in plots else USUAL_PLOT
    if of_statistics or plot in ("forest", "effect"):
        found = yield from session.estimating(with_test=plot == "calibration")
        if plot == "forest":
            yield from found.once(gathering_ratios)
        render = partial(render_statistics, found, plot, size=FigureSize(**size))
    else:
        render = partial(figures.render, session.run, plot, **vars(FigureSize(**size)))
    name = f"{plot}.{format}"
    try:
        return DrawnFigure(plot, plots, Download(name, render(format)))
    except NoFontError as error:
        if format != "png":
            raise InputError(
                Message(
                    "A PDF figure cannot show {letters}, since the page has no font for that. "
                    "Choose PNG or SVG, whose text the browser draws.",
                    letters=error.letters,
                )
            ) from error
    return DrawnFigure(plot, plots, Download(name, render("svg")), is_for_browser=True)


def export(
    session: Session, what: Literal["report", "model", "script"], of_statistics: bool = False
) -> Job[Download]:
    session.require_answers()
    is_reported = bool(session.shown and session.run.model.covariance)
    # Only a run has a cross-validation.
    is_validated = is_reported and session.validation and what != "model"
    result: Run | Estimation
    if (of_statistics or is_reported) and not is_validated:
        result = yield from session.estimating(with_test=what == "report")
    else:
        if what == "report" and session.validation:
            yield from session.validation.finishing()
        result = session.run
        if what != "model" and (is_reported or result.settings.per):
            # A choice that waits for its column would cost the report its statistics.
            with suppress(InputError):
                held = (yield from session.estimating()).settings
                names = ("per", "at", "effect", "by") if is_reported else ("per",)
                settings = result.settings.updated({it: getattr(held, it) for it in names})
                result = replace(result, settings=settings)
    if what == "model":
        return Download("model.json", result.model.to_text().encode(), result.model.saving_note)
    if what == "script":
        return Download("repeat_run.py", (yield from _script(session, result)).encode())
    from linclass.export.report import reporting

    title = session.example.title if session.example else session.file_name
    report = yield from reporting(result, title or Message("Pasted table"))
    return Download("report.html", report.encode())


def _script(session: Session, result: Run | Estimation) -> Job[str]:
    example = session.example.id if session.example else None
    is_file = isinstance(session.source, bytes) and session.file_name
    pasted = None if example or is_file else session.source
    test: Path | str | bytes | None = None
    if session.test and (yield from _is_tested(session, result)):
        name, test = session.test
        # The page is not told a file's folder, so one name cannot stand for both tables.
        if name and isinstance(test, bytes) and name != session.file_name:
            test = Path(name)
    if isinstance(result, Estimation):
        # The page keeps a degree, say, which linclass.stats would refuse.
        settings = result.settings
        names = (it for it in OPTIONS if it in _SHARED or STAGE_OF[it] not in _TRAINING)
        base = session.example.settings if session.example else Settings()
        taken = base.updated({it: getattr(settings, it) for it in names})
        result = replace(result, settings=taken)
    return script(result, example, session.file_name, pasted, test)


def _is_tested(session: Session, result: Run | Estimation) -> Job[bool]:
    """The page goes on without a test table that it cannot use, where Python would stop."""
    if isinstance(result, Run):
        return result.prepared.outside_notes is not None
    try:
        yield from session.estimating(with_test=True)
    except InputError:
        return False
    return True
