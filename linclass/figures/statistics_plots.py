"""The plots of the statistics' own model."""

from dataclasses import replace
from functools import partial

from linclass.analyses.effect_curves import tracing_effect
from linclass.analyses.external_validation import scoring_test_rows
from linclass.analyses.goodness_of_fit import scoring_own_rows
from linclass.core.jobs import complete
from linclass.core.messages import InputError, Message, series
from linclass.experiment.estimation import Estimation
from linclass.experiment.run import Run
from linclass.figures import PLOTS, find_plot, render
from linclass.figures.forest import draw_forest
from linclass.figures.output import produce
from linclass.figures.probabilities import draw_calibration, draw_effect
from linclass.present.figure_size import FigureSize

STATISTICS_PLOTS = (
    "forest",
    "effect",
    "calibration",
    "roc",
    "precision-recall",
    "confusion",
    "regions",
)


def check_statistics_plot(plot: str) -> None:
    find_plot(plot)
    if plot not in STATISTICS_PLOTS:
        raise InputError(
            Message(
                "The plot {plot!r} is for training. The statistics have {plots}.",
                plot=plot,
                plots=series(STATISTICS_PLOTS),
            )
        )


def render_statistics(fit: Estimation, plot: str, format: str, size: FigureSize) -> bytes:
    """Each plot is of the fitted rows, but the calibration is of any test rows."""
    check_statistics_plot(plot)
    if plot == "forest":
        draw = partial(draw_forest, fit=fit)
    elif plot == "effect":
        curves = complete(tracing_effect(fit, fit.settings.effect, fit.settings.by))
        draw = partial(draw_effect, found=curves)
    elif plot == "calibration":
        scored = complete(fit.once(scoring_test_rows)) or complete(fit.once(scoring_own_rows))
        draw = partial(draw_calibration, found=scored)
    else:
        run = Run.at_end(
            fit.settings.for_statistics(), replace(fit, prepared=fit.prepared.untested())
        )
        return render(run, plot, format, size.width, size.height, size.dpi)
    return produce(draw, PLOTS[plot].title, format, size)
