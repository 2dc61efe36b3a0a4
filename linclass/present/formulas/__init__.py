"""The formulas that a lesson's step may show, filled with the numbers of a run."""

from collections.abc import Callable
from typing import NamedTuple

from linclass.core.messages import Message
from linclass.experiment.run import Run
from linclass.present.formulas import of_fit, of_row, of_scores
from linclass.present.formulas.worked import WorkedFormula

__all__ = ["FORMULAS", "WorkedFormula"]


class LiveFormula(NamedTuple):
    title: Message
    work_out: Callable[[Run, int | None], WorkedFormula]
    """For a run, and the row that the reader last pointed at."""


FORMULAS = {
    "score": LiveFormula(Message("A row's score"), of_row.score),
    "probability": LiveFormula(Message("A row's probability"), of_row.probability),
    "odds": LiveFormula(Message("A row's odds"), of_row.odds),
    "cost": LiveFormula(Message("A row's cost"), of_row.cost),
    "loss": LiveFormula(Message("The loss"), of_fit.loss),
    "objective": LiveFormula(Message("Loss plus penalty"), of_fit.objective),
    "gradient": LiveFormula(Message("The gradient"), of_fit.gradient),
    "update": LiveFormula(Message("The next update"), of_fit.update),
    "threshold": LiveFormula(Message("The threshold"), of_scores.threshold),
    "accuracy": LiveFormula(Message("Accuracy"), of_scores.accuracy),
    "baseline": LiveFormula(Message("Accuracy and the baseline"), of_scores.baseline),
    "recall": LiveFormula(Message("Recall and precision"), of_scores.recall),
}
