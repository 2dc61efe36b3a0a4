"""What a family is: a loss with its derivative, its outputs, and how it decides.

A family sees logits and targets, never X. A logit is one output's b + w . x for one row.
Arrays are (outputs x rows), so that NumPy's loops run along the long axis.
"""

import math
from abc import ABC, abstractmethod
from typing import NamedTuple, TypeVar

import numpy as np

from linclass.arrays import Floats, Indices, Mask
from linclass.messages import InputError, Message

_DERIVED = {"total", "error", "curvature", "error_change", "coupling", "most_curvature"}


class Evaluation(NamedTuple):
    losses: Floats
    """One per row."""
    error: Floats
    """d loss / d logit."""


class RowFit(NamedTuple):
    """How some rows stand. Second derivatives may use whichever part makes them simplest."""

    logits: Floats
    targets: Floats
    error: Floats


class Family(ABC):
    """A family that defines `curvature` suits every solver. One that does not suits descent."""

    name: str
    """As the `model` setting and a saved model spell it."""
    place: float = math.inf
    """In the list of models."""
    choice: Message
    """Its line in that list."""
    title: Message
    offer: Message | None = None
    """The label of a fix that turns to it from a model that cannot take so many classes."""
    loss_axis: Message
    """The name of the loss curve's axis."""
    outputs_title: Message
    outputs_formula: str
    error_formula = "E = P - Y"

    single_output = False
    """Whether two classes share one output, that of the second. Otherwise each has its own."""
    most_classes: float = math.inf
    """Either 2, or no limit."""
    is_automatic = False
    """The model "auto" is the first such family that takes the number of classes."""
    favourite_solver: str | None = None
    """What the solver "auto" is, whenever it suits."""
    has_probabilities = False
    couples_outputs = False
    """Whether one output's logit changes another's error. If so, define `error_change`."""
    ignores_common_shift = False
    """Whether adding one number to all of a row's logits leaves its loss as it is."""
    rewards_certainty = False
    """Whether the loss falls for ever as the logits move the right way."""
    most_curvature = math.inf
    """No change of a row's logits changes its error by more than this many times as much."""
    margin: float | None = None
    """If a row costs only what its logit lacks of lying this far on the right side."""

    @property
    def counts_only_mistakes(self) -> bool:
        """Its objective is least with every weight 0, so it takes no penalty and has no optimum
        worth reaching. It is done when every row is right."""
        return self.margin == 0

    def __init_subclass__(cls) -> None:
        # Inheriting the derivatives of another loss would silently train that other loss.
        if {"evaluate", "outputs"} & vars(cls).keys():
            for name in _DERIVED - vars(cls).keys():
                setattr(cls, name, getattr(Family, name))

    @abstractmethod
    def outputs(self, logits: Floats) -> Floats: ...

    @abstractmethod
    def evaluate(self, logits: Floats, targets: Floats) -> Evaluation:
        """At a kink of the loss, the error may be any slope between those on its two sides."""

    def total(self, logits: Floats, targets: Floats) -> tuple[float, Floats]:
        """The sum of the rows' losses, and the error. A family may know a shorter way to it."""
        losses, error = self.evaluate(logits, targets)
        return float(losses.sum()), error

    def error(self, logits: Floats, targets: Floats) -> Floats:
        """The error alone. Descent asks for it row by row, so a shorter way to it pays."""
        return self.evaluate(logits, targets).error

    def curvature(self, fit: RowFit) -> Floats:
        """d error / d logit, of each output by its own logit."""
        raise NotImplementedError

    @property
    def has_curvature(self) -> bool:
        has_couplings = type(self).error_change is not Family.error_change
        is_whole = has_couplings or not self.couples_outputs
        return is_whole and type(self).curvature is not Family.curvature

    def error_change(self, fit: RowFit, logit_change: Floats) -> Floats:
        """How the error responds to a small change of the logits."""
        if self.couples_outputs:
            raise NotImplementedError
        return self.curvature(fit) * logit_change

    def coupling(self, fit: RowFit) -> Floats | None:
        """A short cut to a Hessian: u such that d error_k / d logit_l is -u_k u_l, for k != l."""
        return None

    def is_right(self, logits: Floats, targets: Floats) -> Mask:
        """For each output and row, whether the logit lies strictly on its target's side."""
        return np.where(targets > 0, logits > 0, logits < 0)

    def output_count(self, class_count: int) -> int:
        return 1 if self.single_output and class_count == 2 else class_count

    def targets(self, class_indices: Indices, class_count: int) -> Floats:
        """1 for the row's own class, and 0 for the others."""
        if self.output_count(class_count) == 1:
            return np.asarray(class_indices[None] == class_count - 1, np.float64)
        targets = np.zeros((class_count, len(class_indices)))
        targets[class_indices, np.arange(len(class_indices))] = 1
        return targets

    def standings(self, logits: Floats) -> Floats:
        """(classes x rows). The predicted class is the one that stands highest."""
        return np.vstack([np.zeros_like(logits), logits]) if len(logits) == 1 else logits

    def log_shares(self, logits: Floats) -> Floats:
        """(classes x rows): the log-probabilities, up to a constant in each row."""
        if not self.has_probabilities:
            raise InputError(
                Message("A {model} model has outputs, but no probabilities.", model=self.name)
            )
        return self.standings(logits)

    @property
    def has_linear_odds(self) -> bool:
        """Whether log-odds are differences of logits, so that any threshold draws a line."""
        return type(self).log_shares is Family.log_shares


FAMILIES: dict[str, Family] = {}
MODEL_CHOICES: dict[str, Message] = {}
PENALISED_MODELS: list[str] = []

Registered = TypeVar("Registered", bound=type[Family])


def register(family: Registered) -> Registered:
    """Makes a family a value of the `model` setting, at every door."""
    FAMILIES[family.name] = family()
    _list_choices()
    return family


def unregister(name: str) -> None:
    del FAMILIES[name]
    _list_choices()


def _list_choices() -> None:
    families = sorted(FAMILIES.values(), key=lambda it: it.place)
    MODEL_CHOICES.clear()
    MODEL_CHOICES.update({"auto": Message("Automatic")} | {it.name: it.choice for it in families})
    PENALISED_MODELS[:] = ["auto", *(it.name for it in families if not it.counts_only_mistakes)]
