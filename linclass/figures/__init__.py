"""Every plot as a Matplotlib figure. No other package imports Matplotlib."""

from collections.abc import Callable
from typing import NamedTuple

from linclass.analyses.effect_curves import tracing_effect
from linclass.core.jobs import complete
from linclass.core.messages import InputError, Message, sentences, series
from linclass.experiment.estimation import Estimation, estimating
from linclass.experiment.evaluation import evaluating_rows
from linclass.experiment.run import Run
from linclass.figures import progress, regions, scores, weights
from linclass.figures.forest import draw_forest
from linclass.figures.output import produce
from linclass.figures.probabilities import draw_calibration, draw_effect
from linclass.figures.sheet import Sheet
from linclass.present.figure_size import FigureSize
from linclass.present.pictures import make_pictures

__all__ = [
    "PLOTS",
    "available_plots",
    "find_plot",
    "render",
]


class Plot(NamedTuple):
    title: Message
    description: Message
    """For a reader who cannot see it."""
    draw: Callable[[Sheet, Run], None]
    applies: Callable[[Run], object] = lambda run: True
    needs: Message | None = None
    """What to say when it does not apply."""


def _estimation(run: Run) -> Estimation:
    return complete(estimating(run.prepared.dataset, run.settings))


def _effect(sheet: Sheet, run: Run) -> None:
    curves = tracing_effect(_estimation(run), run.settings.effect, run.settings.by)
    draw_effect(sheet, complete(curves))


def _has_misread(run: Run) -> bool:
    pictures = make_pictures(run)
    return bool(pictures and pictures.captions)


_NEEDS_CURVES = Message(
    "This plot needs few classes, and rows of at least two of them to judge by."
)
PLOTS = {
    "regions": Plot(
        Message("Decision regions"),
        Message(
            "Decision regions: the rows as points, over the region in which each class is "
            "predicted."
        ),
        regions.draw_regions,
    ),
    "loss": Plot(
        Message("Loss"),
        Message("Loss: the mean loss at each iteration."),
        progress.draw_loss,
        lambda run: run.training and not run.model.rule.family.has_closed_form,
        Message("This plot needs a training with iterations."),
    ),
    "confusion": Plot(
        Message("Confusion matrix"),
        Message("Confusion matrix: rows counted by true and predicted class."),
        scores.draw_confusion,
    ),
    "roc": Plot(
        Message("ROC curve"),
        Message("ROC curve: the true positive rate against the false positive rate."),
        scores.draw_roc,
        lambda run: run.curves,
        _NEEDS_CURVES,
    ),
    "precision-recall": Plot(
        Message("Precision and recall"),
        Message("Precision and recall: precision against recall as the threshold falls."),
        scores.draw_precision_recall,
        lambda run: run.curves,
        _NEEDS_CURVES,
    ),
    "weights": Plot(
        Message("Weights"),
        Message("Weights: each term's weight, as a line from zero."),
        weights.draw_weights,
    ),
    "weight-pictures": Plot(
        Message("Weights as pictures"),
        Message("Weights as pictures: the pixels that speak for and against each class."),
        weights.draw_pictures,
        make_pictures,
        Message("This plot needs columns that are the pixels of a square image."),
    ),
    "misread": Plot(
        Message("Misread rows"),
        Message("Misread rows: images that were given the wrong class."),
        weights.draw_misread,
        _has_misread,
        Message("This plot needs misread rows, and columns that are the pixels of a square image."),
    ),
    "choice-of-C": Plot(
        Message("Choice of C"),
        Message("Choice of C: the cross-validated loss at each C."),
        progress.draw_choice,
        lambda run: run.choice,
        Message("This plot needs C to be chosen by cross-validation."),
    ),
    "forest": Plot(
        Message("Odds ratios"),
        Message("Odds ratios: each term's odds ratio with its 95% interval."),
        lambda sheet, run: draw_forest(sheet, _estimation(run)),
        lambda run: run.settings.has_odds_ratios,
        Message("This model has no odds ratios."),
    ),
    "effect": Plot(
        Message("Effect"),
        Message("Effect: the probability along one column, with its 95% band."),
        _effect,
    ),
    "calibration": Plot(
        Message("Calibration"),
        Message("Calibration: the share of rows that have a class, against its probability."),
        lambda sheet, run: draw_calibration(
            sheet, complete(evaluating_rows(run.model, run.prepared))
        ),
        lambda run: run.curves and run.model.rule.has_probabilities,
        Message("This plot needs probabilities, few classes, and rows of at least two of them."),
    ),
}


def find_plot(plot: str) -> Plot:
    if plot not in PLOTS:
        raise InputError(
            Message(
                "There is no plot called {plot!r}. Choose from {plots}.",
                plot=plot[:40],
                plots=series(PLOTS),
            )
        )
    return PLOTS[plot]


def available_plots(run: Run) -> dict[str, str]:
    """Titles by id. The forest and effect plots make a fit of their own, when they are drawn."""
    return {name: str(plot.title) for name, plot in PLOTS.items() if plot.applies(run)}


def render(
    run: Run,
    plot: str,
    format: str,
    width: float = FigureSize.width,
    height: float = FigureSize.height,
    dpi: float = FigureSize.dpi,
) -> bytes:
    """The file's content. `format` is svg, png or pdf, and the size is in inches."""
    chosen = find_plot(plot)
    if not chosen.applies(run):
        refusal = Message("The plot {plot!r} cannot be drawn.", plot=plot)
        others = Message("This run has {plots}.", plots=series(available_plots(run)))
        raise InputError(sentences(refusal, chosen.needs, others))
    size = FigureSize(width, height, dpi)
    return produce(lambda sheet: chosen.draw(sheet, run), chosen.title, format, size)
