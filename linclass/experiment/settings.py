"""Every choice a user can make, gathered from the stages that declare them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from linclass.codebook import ColumnChoices
from linclass.core.messages import InputError, Message
from linclass.core.options import Names, Option, option, options_of
from linclass.fit import FAMILIES
from linclass.fit.options import FitOptions
from linclass.fit.parameters import automatic_descent
from linclass.inference.options import StatisticsOptions
from linclass.read import ReadOptions
from linclass.scoring.options import ScoreOptions, SplitOptions
from linclass.terms.options import TermOptions


@dataclass(frozen=True, kw_only=True)
class ExampleOptions:
    """These shape a generated table, and no other."""

    size: int = option(
        200,
        "integer",
        Message("Size"),
        Message("Rows in a generated example."),
        low=10,
        high=100_000,
    )
    noise: float = option(
        0.2, "number", Message("Noise"), Message("Scatter in a generated example."), low=0, high=1
    )


@dataclass(frozen=True, kw_only=True)
class ViewOptions:
    """How the decision regions are laid on two axes."""

    view: str = option(
        "auto",
        "choice",
        Message("View"),
        Message("How to draw more than two features."),
        choices={"auto": Message("Decision plane"), "slice": Message("Slice through two columns")},
    )
    axes: Names = option(
        (), "names", Message("Slice axes"), Message("The two number columns of a slice.")
    )
    at: Mapping[str, str] = option(
        {},
        "levels",
        Message("Slice position"),
        Message("Where a slice holds another column; by default at its typical value."),
    )


STAGES: dict[str, type[Any]] = {
    "example": ExampleOptions,
    "reading": ReadOptions,
    "columns": ColumnChoices,
    "split": SplitOptions,
    "matrix": TermOptions,
    "fit": FitOptions,
    "scores": ScoreOptions,
    "statistics": StatisticsOptions,
    "view": ViewOptions,
}
"""In the order of the work. A changed setting makes its own stage stale, and those after it."""

OPTIONS = {name: it for stage in STAGES.values() for name, it in options_of(stage).items()}
STAGE_OF = {name: stage for stage, declared in STAGES.items() for name in options_of(declared)}

TEXTBOOK = {"C": math.inf, "choose_C": False, "standardize": False, "holdout": 0.0}
"""What `textbook=True` is short for."""
TEXTBOOK_SWITCH = Option(
    "flag", Message("Textbook"), Message("No penalty, no standardising and no hold-out.")
)

STATISTICS_MODEL = replace(
    OPTIONS["model"],
    choices={
        name: words
        for name, words in OPTIONS["model"].choices.items()
        if name not in FAMILIES or FAMILIES[name].has_likelihood
    },
)
"""The setting `model`, with the choices that statistics take."""


def needs_refit(name: str) -> bool:
    """Whether a change of this setting makes the fit stale."""
    order = list(STAGES)
    return order.index(STAGE_OF[name]) <= order.index("fit")


@dataclass(frozen=True, kw_only=True)
class Settings(
    ViewOptions,
    StatisticsOptions,
    ScoreOptions,
    FitOptions,
    TermOptions,
    SplitOptions,
    ColumnChoices,
    ReadOptions,
    ExampleOptions,
):
    """None means that linclass works the value out."""

    def __post_init__(self) -> None:
        for item in fields(self):
            value = getattr(self, item.name)
            if value is not None or item.default is not None:
                object.__setattr__(self, item.name, OPTIONS[item.name].check(value))
        if self.terms and self.terms.isspace():
            object.__setattr__(self, "terms", None)
        if self.cv == 1:
            raise InputError(Message("Cross-validation needs at least two folds. 0 turns it off."))

    def updated(self, changes: Mapping[str, Any]) -> Self:
        changes = dict(changes)
        if TEXTBOOK_SWITCH.check(changes.pop("textbook", False)):
            changes = TEXTBOOK | changes
        for name in changes:
            if name not in OPTIONS:
                raise InputError(Message("There is no setting called {name!r}.", name=name[:40]))
        return replace(self, **changes)

    def for_statistics(self) -> Self:
        """With what is true of the statistics' fit in the place of the choices for training."""
        family = FAMILIES.get(self.model)
        is_own = family and family.has_likelihood and not family.is_automatic
        fit = vars(FitOptions()) | {"model": self.model if is_own else "auto", "C": math.inf}
        rows = {"reported": True, "holdout": 0, "degree": 1, "standardize": False}
        # Folds are fitted by maximum likelihood, so they would not score Firth's estimates.
        return self.updated(fit | rows | ({"cv": None} if self.firth else {}))

    @property
    def has_odds_ratios(self) -> bool:
        """Whether the statistics of this model do."""
        return getattr(FAMILIES.get(self.for_statistics().model), "has_odds_ratios", True)

    def of_stage(self, stage: str) -> dict[str, Any]:
        return {name: getattr(self, name) for name in OPTIONS if STAGE_OF[name] == stage}

    def why_idle(self, name: str) -> Message | None:
        """Why a setting has no effect beside the others, if it has none."""
        values = vars(self)
        if self.solver == "auto":
            values = values | {"solver": automatic_descent(self.model)}
        unmet = (it for it in OPTIONS[name].when if values[it.other] not in it.values)
        return next((condition.otherwise for condition in unmet), None)

    def to_json(self) -> dict[str, Any]:
        """JSON has no infinity, so C is then the text "inf"."""
        values = {name: getattr(self, name) for name in OPTIONS}
        return {name: "inf" if value == math.inf else value for name, value in values.items()}

    def changes(self, base: "Settings | None" = None) -> dict[str, Any]:
        """The settings that differ from the base or the defaults, as JSON values."""
        usual = (base or Settings()).to_json()
        return {name: value for name, value in self.to_json().items() if value != usual[name]}

    def read_options(self) -> ReadOptions:
        return ReadOptions(**self.of_stage("reading"))

    def column_choices(self) -> ColumnChoices:
        return ColumnChoices(**self.of_stage("columns"))
