"""The search: the usual optima, then other penalties, then runs of descent."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from linclass.codebook import Dataset
from linclass.core.jobs import Job, Progress, complete, reported
from linclass.core.messages import InputError, Message, Plural, sentences
from linclass.experiment.comparing.layouts import (
    OWN_UNITS,
    Units,
    WeightLayout,
    layouts,
    standard_units,
)
from linclass.experiment.comparing.recipes import ALL_ROWS, ROW_BY_ROW, Recipe, replay
from linclass.experiment.comparing.trial import Trial
from linclass.experiment.comparing.unmatched import foreign_convention, how_far, nearest_of
from linclass.experiment.prepared import Prepared, preparing_rows
from linclass.experiment.run import Run
from linclass.experiment.settings import TEXTBOOK, Settings
from linclass.experiment.sources import column_choices
from linclass.experiment.training import Training
from linclass.fit.parameters import choose_family
from linclass.guess import type_columns
from linclass.read.printed_weights import readings
from linclass.terms.options import HIGHEST_DEGREE
from linclass.terms.polynomial import product_count

MOST_MATCHES, MANY_DIGITS = 4, 9
LONGEST_TEXT, LARGEST_WEIGHT = 1_000_000, 1e30
_OPTIMA = Progress(Message("Trying penalties and scalings"))
_DESCENT = Progress(Message("Trying runs of gradient descent"))


@dataclass(frozen=True)
class Match:
    """A convention that gives the weights."""

    settings: dict[str, object]
    """They apply it, on top of the defaults or of the settings that were given."""
    text: Message
    exact: bool
    """To every digit given. Otherwise as nearly as a solver that stops a little early gets."""

    @property
    def message(self) -> str:
        return str(self.text)


@dataclass(frozen=True)
class Explanation:
    """What `linclass.compare` returns."""

    matches: list[Match]
    """The best first."""
    text: Message
    objective: float
    """Of the given weights, under the best match or else the nearest usual convention."""
    fitted_objective: float
    """Of that convention's own fit."""

    @property
    def message(self) -> str:
        return str(self.text)

    def to_json(self) -> dict[str, Any]:
        return {
            "matches": [
                {"settings": it.settings, "message": it.message, "exact": it.exact}
                for it in self.matches
            ],
            "message": self.message,
            "objective": self.objective,
            "fitted_objective": self.fitted_objective,
        }


def comparing(dataset: Dataset, given: Settings, text: str) -> Job[Explanation]:
    search = Search(dataset, given, text)
    usual = yield from search.trying([given, *search.optima([{}, {"C": 1.0}])])
    if not usual:
        raise search.wrong_count()
    trials = list(usual)
    # The more conventions are tried, the more digits it takes to rule out chance.
    digits = max(it.digits for it in search.printed)
    if digits >= 4 and not _matching(trials):
        trials += yield from search.trying(search.other_penalties(usual))
    foreign = foreign_convention(usual) if digits >= 5 and not _matching(trials) else None
    for recipes, least_digits in ((ALL_ROWS, 5), (ROW_BY_ROW, MANY_DIGITS)):
        if digits >= least_digits and not _matching(trials):
            trials += yield from search.descending(recipes)

    nearest = nearest_of(usual)
    if found := _matching(trials):
        best = found[0]
        verdict = Message("These weights are reproduced to every digit given.")
        if not best.is_exact:
            verdict = Message(
                "These weights are reproduced to within {gap:.2g}. The last digits differ because "
                "each solver stops at its own small distance from the optimum.",
                gap=np.abs(best.offsets).max(),
            )
    elif foreign:
        best, verdict = foreign
    elif digits >= MANY_DIGITS and nearest.has_all_but_arrived:
        best, found = nearest, [nearest]
        verdict = Message(
            "These weights are reproduced only to within {gap:.2g}, but fit all but equally well. "
            "That happens when a solver reaches its limit of iterations, as scikit-learn's often "
            "does on unscaled columns, or when a few rows differ.",
            gap=np.abs(best.offsets).max(),
        )
    else:
        best, verdict = nearest, how_far(nearest, usual)
    matches = [Match(_patch(it.run.settings, given), it.description, it.is_exact) for it in found]
    return Explanation(matches, verdict, best.theirs.objective, best.run.objective)


class Search:
    def __init__(self, dataset: Dataset, given: Settings, text: str) -> None:
        if len(text) > LONGEST_TEXT:
            raise InputError(Message("That is too much text. Give only the weights."))
        self.printed = [it for it in readings(text) if np.abs(it.values).max() <= LARGEST_WEIGHT]
        if not self.printed:
            raise InputError(Message("No weights were found. Write them as in -25.2, 0.21, 0.2"))
        self._datasets = {given.positive: dataset}
        self._prepared: dict[object, Prepared] = {}
        self._tried: list[Settings] = []
        self.given = given
        plain = given.updated(Settings().of_stage("fit") | TEXTBOOK)
        self.classes = self.prepared(plain).classes
        if choose_family(given.model, len(self.classes)).has_closed_form:
            raise InputError(
                Message("This model has a closed form, so there are no conventions to search.")
            )
        models = [given.model, "auto", "softmax", "ovr"]
        families = {choose_family(it, len(self.classes)).name: it for it in reversed(models)}
        shapes = [
            replace(plain, model=it) for it in dict.fromkeys(models) if it in families.values()
        ]
        self.plain = [it for it in shapes if self.layouts(it)] or [
            it for it in self._at_other_degrees(shapes) if self.layouts(it)
        ]
        """Textbook settings for each model that has as many weights as were given."""

    def prepared(self, settings: Settings) -> Prepared:
        key = settings.positive, settings.standardize, settings.degree, settings.holdout
        if settings.positive not in self._datasets:
            table = self._datasets[self.given.positive].table
            self._datasets[settings.positive] = type_columns(table, column_choices(table, settings))
        if key not in self._prepared:
            preparing = preparing_rows(self._datasets[settings.positive], settings)
            self._prepared[key] = complete(preparing)
        return self._prepared[key]

    def layouts(self, settings: Settings) -> list[WeightLayout]:
        return self._layouts_of(settings.model, len(self.prepared(settings).spec.names))

    def units(self, settings: Settings) -> list[Units]:
        rows = len(self.prepared(settings).training.y)
        return [OWN_UNITS, *(standard_units(rows) if settings.standardize else ())]

    def optima(self, penalties: Iterable[dict[str, Any]]) -> Iterator[Settings]:
        for penalty, plain, standardize in product(penalties, self.plain, (False, True)):
            settings = plain.updated(penalty | {"standardize": standardize})
            yield settings
            if len(self.classes) == 2:
                yield replace(settings, positive=self.classes[0])

    def other_penalties(self, usual: list[Trial]) -> Iterator[Settings]:
        """Those that the likeliest readings imply, round ones, a hinge's, balanced classes."""
        for trial, l1_ratio in product(
            sorted(usual, key=lambda it: it.theirs.loss)[:6], (0.0, 1.0)
        ):
            if 1e-9 < (C := trial.likely_C(l1_ratio)) < 1e9:
                for digits in (1, 2, 3):
                    rounded = float(f"{C:.{digits}g}")
                    yield replace(trial.run.settings, C=rounded, l1_ratio=l1_ratio, choose_C=False)
        if self.prepared(self.given).training.X.shape[1] <= 100:
            yield from self.optima([{"C": C} for C in (0.1, 10.0, 0.01, 100.0)])
            yield from self.optima([{"C": 1.0, "l1_ratio": 1.0}, {"C": 1.0, "model": "hinge"}])
            yield from self.optima([{"C": C, "class_weight": "balanced"} for C in (1.0, np.inf)])

    def trying(self, candidates: Iterable[Settings], doing: Progress = _OPTIMA) -> Job[list[Trial]]:
        trials: list[Trial] = []
        for settings in candidates:
            yield doing
            if settings in self._tried:
                continue
            self._tried.append(settings)
            with suppress(InputError):  # A convention that this table cannot follow is no match.
                if found := self.layouts(settings):
                    training = Training(self.prepared(settings), settings, most_steps=0)
                    yield from reported(training.work(), doing)
                    run = Run.at_end(settings, training)
                    trials += [Trial(run, *it) for it in product(found, self.units(settings))]
        return trials

    def descending(self, recipes: list[Recipe]) -> Job[list[Trial]]:
        """Trials of the first model and scaling for which some recipe passes by the weights."""
        for plain in sorted(self.optima([{}]), key=lambda it: it.standardize):
            prepared, found = self.prepared(plain), self.layouts(plain)
            family, hits = choose_family(plain.model, len(self.classes)), []
            if family.shares_slopes:
                continue  # The replay gives each output its own slopes.
            for passed in replay(recipes, prepared, family):
                yield _DESCENT
                if passed is None:
                    continue
                passes, stack = passed
                for units in self.units(plain):
                    with np.errstate(all="ignore"):
                        flat = units.from_solver(prepared, stack.reshape(-1, stack.shape[-1]))
                        fits = [it.is_rounding_of(flat.reshape(stack.shape), 1e-6) for it in found]
                    hits += [
                        plain.updated(recipes[at] | {"max_iter": passes, "tol": 0})
                        for at in np.flatnonzero(np.any(fits, axis=0))
                    ]
            trials = yield from self.trying(hits[:MOST_MATCHES], _DESCENT)
            if _matching(trials):
                return trials
        return []

    def wrong_count(self) -> InputError:
        family = choose_family(self.given.model, len(self.classes))
        outputs = family.output_count(len(self.classes))
        terms = len(self.prepared(self.given).spec.names)
        given = Plural(
            "{count:,} number was given, but this model has {weights:,} weights.",
            "{count:,} numbers were given, but this model has {weights:,} weights.",
            len(self.printed[0].values),
            weights=outputs + terms * (1 if family.shares_slopes else outputs),
        )
        return InputError(sentences(given, Message("Check the label, the columns and the terms.")))

    def _layouts_of(self, model: str, terms: int) -> list[WeightLayout]:
        family = choose_family(model, len(self.classes))
        return [
            it for each in self.printed for it in layouts(each, family, self.classes, 1 + terms)
        ]

    def _at_other_degrees(self, shapes: list[Settings]) -> Iterator[Settings]:
        columns = self.prepared(shapes[0]).spec.columns
        if self.given.terms or any(it.kind == "category" for it in columns):
            return
        for shape, degree in product(shapes, range(1, HIGHEST_DEGREE + 1)):
            if self._layouts_of(shape.model, len(columns) + product_count(len(columns), degree)):
                yield replace(shape, degree=degree)


def _matching(trials: list[Trial]) -> list[Trial]:
    """One for each convention: the exact ones in the order tried, or else the nearest."""
    trials = [it for it in trials if not it.run.step.unbounded or it.run.settings.tol == 0]
    found = [it for it in trials if it.is_exact]
    found = found or sorted((it for it in trials if it.is_near), key=lambda it: it.distance)[:1]
    kept: list[Trial] = []
    for trial in found:
        # Without a penalty, standardising leads to the same optimum and is no other convention.
        is_repeat = (
            trial.run.settings.gradient == it.run.settings.gradient
            and np.allclose(trial.theirs.loss, it.theirs.loss)
            and np.allclose(trial.run.objective, it.run.objective, rtol=1e-9, atol=0)
            for it in kept
        )
        if not any(is_repeat):
            kept.append(trial)
    return kept[:MOST_MATCHES]


def _patch(settings: Settings, given: Settings) -> dict[str, Any]:
    named = {"C", "standardize", "holdout", *settings.changes(), *settings.changes(given)}
    return {name: value for name, value in settings.to_json().items() if name in named}
