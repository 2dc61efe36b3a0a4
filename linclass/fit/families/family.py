"""A family of models: a loss with its derivatives, its outputs, and how it decides.

A family sees logits and targets, never X. A logit (linear predictor, decision function) is one
output's z = b + w . x for one row. Gradients and Hessians here are those of a row's loss, by its
logits.

Arrays are (outputs x rows), so that NumPy's loops run along the long axis.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np

from linclass.core.arrays import Floats, Indices, Mask
from linclass.core.messages import InputError, Message

_DERIVED = {"gradient", "hessian_diagonal", "hessian_times", "hessian_factor", "lipschitz"}


class LossAndGradient(NamedTuple):
    """The loss and its gradient."""

    losses: Floats
    """The loss of each row."""
    logit_gradient: Floats
    """The gradient, d loss / d logit."""


class RowFit(NamedTuple):
    """Rows at their current logits. A Hessian may use whichever part is simplest."""

    logits: Floats
    targets: Floats
    logit_gradient: Floats


class Family(ABC):
    """A loss. Descent needs only its gradient; Newton and L-BFGS also need its Hessian."""

    name: str
    """Its name in the `model` setting and in a saved model."""
    place: float = math.inf
    """Its position in the list of models."""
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
    inverse_link = "σ"
    """The symbol of the function that turns a single output into a probability."""

    single_output = False
    """Whether two classes share one output, that of the second. Otherwise each has its own."""
    most_classes: float = math.inf
    """The most classes that it takes: 2, or no limit."""
    is_automatic = False
    """Whether "auto" may choose it: that is the first such family that takes the classes."""
    favourite_solver: str | None = None
    """The solver that "auto" chooses, whenever it suits."""
    has_probabilities = False
    has_likelihood = False
    """Whether statistics can fit it: see LikelihoodFamily."""
    has_own_sigmoids = False
    """Whether each class's output is the probability in a binary problem of its own."""
    has_closed_form = False
    """Whether its weights come from `closed_form`. Its loss then only judges them."""
    has_normal_classes = False
    """Whether it takes the classes for normal clouds with one covariance."""
    shares_slopes = False
    """Whether all outputs have the same weights, and differ only in their intercepts."""
    couples_outputs = False
    """Whether one output's logit changes another's gradient. If so, define `hessian_times`."""
    ignores_common_shift = False
    """Whether adding one number to all of a row's logits leaves its loss as it is."""
    can_separate = False
    """Whether the loss falls for ever as the logits move the right way."""
    lipschitz = math.inf
    """The Lipschitz constant of the gradient: a bound on the eigenvalues of a row's Hessian."""
    margin: float | None = None
    """The m of a hinge loss, max(0, m - sign * logit). None for other losses."""

    @property
    def counts_only_mistakes(self) -> bool:
        """Whether it is a perceptron, which takes no penalty and ends when every row is right.

        Its objective is least with every weight 0, so it has no optimum worth reaching.
        """
        return self.margin == 0

    @property
    def takes_penalty(self) -> bool:
        return not (self.counts_only_mistakes or self.has_closed_form)

    def __init_subclass__(cls) -> None:
        # Inheriting the derivatives of another loss would silently train that other loss.
        if {"loss_and_gradient", "outputs"} & vars(cls).keys():
            for name in _DERIVED - vars(cls).keys():
                setattr(cls, name, getattr(Family, name))

    @abstractmethod
    def outputs(self, logits: Floats) -> Floats:
        """The inverse link, such as the sigmoid."""

    @abstractmethod
    def loss_and_gradient(self, logits: Floats, targets: Floats) -> LossAndGradient:
        """Each row's loss, and its gradient. Where there is none, any subgradient will do."""

    def gradient(self, logits: Floats, targets: Floats) -> Floats:
        """The gradient alone, for gradient descent.

        Write it as tutorials do: a chaotic run gives their digits only with their rounding.
        """
        return self.loss_and_gradient(logits, targets).logit_gradient

    def hessian_diagonal(self, fit: RowFit) -> Floats:
        """The diagonal of each row's Hessian: d² loss / d logit²."""
        raise NotImplementedError

    @property
    def has_hessian(self) -> bool:
        has_couplings = type(self).hessian_times is not Family.hessian_times
        is_whole = has_couplings or not self.couples_outputs
        return is_whole and type(self).hessian_diagonal is not Family.hessian_diagonal

    def hessian_times(self, fit: RowFit, logit_change: Floats) -> Floats:
        """The Hessian-vector product: each row's Hessian times its change of logits."""
        if self.couples_outputs:
            raise NotImplementedError
        return self.hessian_diagonal(fit) * logit_change

    def hessian_factor(self, fit: RowFit) -> Floats | None:
        """The u for which a row's Hessian is -u u' off its diagonal, if there is one."""
        return None

    def closed_form(self, counts: Floats, means: Floats, scatter: Floats) -> Floats:
        """The weights (outputs x terms), from the classes and the sums of squares within them."""
        raise NotImplementedError

    def is_right(self, logits: Floats, targets: Floats) -> Mask:
        """Whether each logit lies strictly on its target's side."""
        return np.where(targets > 0, logits > 0, logits < 0)

    def output_count(self, class_count: int) -> int:
        return 1 if self.single_output and class_count == 2 else class_count

    def parameters(self, outputs: int, terms: int) -> Indices:
        """(outputs x terms): which parameter each weight is. Term 0 is the intercept."""
        numbers = np.arange(outputs * terms, dtype=np.intp).reshape(outputs, terms)
        if self.shares_slopes:
            numbers[:, 1:] = numbers[0, 1:]
        return numbers

    def slopes(self, coef: Floats) -> Floats:
        """The rows of `coef` (outputs x features) that are parameters. A shared row counts once."""
        return coef[:1] if self.shares_slopes else coef

    def tied(self, by_output: Floats, combine: Callable[..., Floats] = np.mean) -> Floats:
        """Weights or a gradient (outputs x terms), with each shared slope's entries made equal.

        Their mean projects onto the weights that the family allows. Their sum turns a gradient
        into that by the shared slope.
        """
        if not self.shares_slopes:
            return by_output
        tied = by_output.copy()
        tied[:, 1:] = combine(by_output[:, 1:], axis=0)
        return tied

    def even_intercepts(self, outputs: int) -> Floats:
        """Those that favour no class while every slope is 0. A fit starts from them."""
        return np.zeros(outputs)

    def is_in_order(self, intercept: Floats, least_gap: float = 0.0) -> bool:
        """Whether the intercepts leave room for every class."""
        return True

    def targets(self, class_indices: Indices, class_count: int) -> Floats:
        """One-hot targets: 1 for the row's own class, and 0 for the others."""
        if self.output_count(class_count) == 1:
            return np.asarray(class_indices[None] == class_count - 1, np.float64)
        targets = np.zeros((class_count, len(class_indices)))
        targets[class_indices, np.arange(len(class_indices))] = 1
        return targets

    def decision_function(self, logits: Floats) -> Floats:
        """The decision function (classes x rows), which is highest for the predicted class."""
        return np.vstack([np.zeros_like(logits), logits]) if len(logits) == 1 else logits

    def class_logits(self, logits: Floats) -> Floats:
        """The log-probabilities (classes x rows), up to a constant in each row."""
        if not self.has_probabilities:
            raise InputError(
                Message("A {model} model has outputs, but no probabilities.", model=self.name)
            )
        return self.decision_function(logits)

    @property
    def has_linear_odds(self) -> bool:
        """Whether log-odds are differences of logits, so that any threshold draws a line."""
        return type(self).class_logits is Family.class_logits


FAMILIES: dict[str, Family] = {}
MODEL_CHOICES: dict[str, Message] = {}
PENALISED_MODELS: list[str] = []
ITERATIVE_MODELS: list[str] = []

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
    PENALISED_MODELS[:] = ["auto", *(it.name for it in families if it.takes_penalty)]
    ITERATIVE_MODELS[:] = ["auto", *(it.name for it in families if not it.has_closed_form)]
