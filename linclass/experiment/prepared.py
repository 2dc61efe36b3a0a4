"""A table made ready to learn from: split into rows to train and to test, and encoded."""

from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from linclass.codebook import ChosenRows, Dataset, Targets
from linclass.core.arrays import Floats, Mask, distinct
from linclass.core.jobs import Job, Progress, Working, reported
from linclass.core.matrix import Matrix
from linclass.core.messages import Fix, InputError, Message, Note, quote, quoted_list, sentences
from linclass.experiment.chosen_test import parted_group_notes, tested_rows
from linclass.experiment.memory import refuse_if_too_large
from linclass.experiment.settings import Settings
from linclass.fit import LinearClassifier
from linclass.fit.families.family import ITERATIVE_MODELS, PENALISED_MODELS
from linclass.guess.leakage import leak_notes
from linclass.model.fitted_model import FEWEST_CASES
from linclass.scoring import splits
from linclass.scoring.cases import Cases, Split
from linclass.terms import ModelSpec, learning_spec
from linclass.terms.notes import ignored_term_notes, imputation_notes

MOST_DRAWN = 2000
# Beyond any seed that Settings allows: the hold-out's own seed would draw none of its rows.
_SAMPLE_SEED = 2**31


@dataclass(frozen=True, kw_only=True)
class Part(Cases):
    """Some labelled rows, encoded."""

    X: Matrix

    def weights_for(self, settings: Settings) -> Floats | None:
        """A closed form takes weights for numbers of rows, so any others get a mean of 1."""
        if self.weights is None or self.are_counted or settings.model in ITERATIVE_MODELS:
            return self.weights
        return self.weights / float(self.weights.mean())


@dataclass(frozen=True)
class Prepared:
    """The spec has seen the training rows alone."""

    dataset: Dataset
    targets: Targets
    cases: Cases
    """The targets as they are split and scored."""
    spec: ModelSpec
    training: Part
    test: Part
    """It has no rows when nothing is held out."""
    outside_notes: list[Note] | None = None
    """On the other table, if the test rows come from one. Its rows are then `test.rows`."""

    @property
    def is_test_chosen(self) -> bool:
        """Whether the user chose the test rows, and not a lottery."""
        return self.outside_notes is not None or self.dataset.test_rows is not None

    @property
    def classes(self) -> tuple[str, ...]:
        return self.targets.classes

    def untested(self) -> "Prepared":
        """The training rows alone."""
        own, none = self.training, slice(0)
        targets = replace(
            self.targets, rows=own.rows, y=own.y, weights=own.weights, groups=own.groups
        )
        test = Part(own.rows[none], own.y[none], X=own.X.take(none))
        return Prepared(self.dataset, targets, own, self.spec, own, test)

    @cached_property
    def held_out(self) -> Mask:
        """For each row of the table, whether all its cases are."""
        held = np.zeros(self.dataset.table.row_count, bool)
        held[self.test.rows if self.outside_notes is None else []] = True
        held[self.training.rows] = False
        return held

    @cached_property
    def sample(self) -> Part:
        """The rows to draw, in the table's order: all of them, or a stratified few thousand."""
        y = self.targets.y
        chosen = np.arange(len(y), dtype=np.intp)
        if len(y) > MOST_DRAWN:
            chosen = np.flatnonzero(~splits.held_out(y, 1 - MOST_DRAWN / len(y), _SAMPLE_SEED))
        rows = self.targets.rows[chosen]
        X = self.spec.encode(self.spec.values_of(self.dataset, rows))
        return Part(rows, y[chosen], X=X)

    @cached_property
    def notes(self) -> list[Note]:
        return [
            *self.targets.notes,
            *imputation_notes(self.spec, self.dataset, self.training.rows),
            *ignored_term_notes(self.dataset),
            *parted_group_notes(self.dataset, self.targets),
            *(self.outside_notes or ()),
        ]

    @cached_property
    def rare_product(self) -> str | None:
        """A product of a column in which a few rows stand apart, whose weights tell those rows."""
        cases, columns = self.training, {it.name: it for it in self.dataset.features}
        products = [term for term in self.spec.terms if len(term.columns) > 1]
        for name in dict.fromkeys(it.column for term in products for it in term.factors):
            values = columns[name].values[cases.rows]
            sizes = np.bincount(distinct(values).searchsorted(values), cases.counts)
            apart = sizes.min() if columns[name].levels else sizes.sum() - sizes.max()
            if 0 < apart < FEWEST_CASES:
                return next(term.title for term in products if name in term.columns)
        return None

    @cached_property
    def leaks(self) -> list[Note]:
        """They come before any other note, since they make every score meaningless."""
        return leak_notes(self.dataset, self.targets, self.dataset.features)


def preparing_rows(dataset: Dataset, settings: Settings) -> Job[Prepared]:
    """The rows for training or, with the setting `reported`, the complete cases for statistics."""
    preparing = Progress(Message("Preparing the rows"))
    targets = dataset.targets()
    if settings.reported:
        from linclass.experiment.complete_cases import complete_targets

        if dataset.test_rows is not None:
            tested_rows(dataset, targets)  # It refuses a condition that empties one side.
        targets = complete_targets(dataset, targets, settings)
    yield preparing
    cases = cases_of(targets, settings)
    if dataset.test_rows is None:
        split = cases.holdout(settings.holdout, settings.seed)
    else:
        split = cases.parted(tested_rows(dataset, targets))
    yield preparing
    return (yield from reported(preparing_split(dataset, targets, split, settings), preparing))


def cases_of(targets: Targets, settings: Settings) -> Cases:
    are_counted = not targets.is_sampled and settings.splits_cases(targets.weights)
    return Cases(targets.rows, targets.y, targets.weights, targets.groups, are_counted)


def preparing_split(
    dataset: Dataset, targets: Targets, split: Split, settings: Settings
) -> Working[Prepared]:
    """Fills, scales, levels and knots are learned here, from the training side alone."""
    chosen = [ChosenRows(dataset, side.rows) for side in split]
    spec = yield from learning_spec(chosen[0], settings, split[0].counts, settings.reported)
    yield None
    if not spec.names:
        raise InputError(Message("Every term has the same value in all the training rows."))
    refuse_if_too_large(dataset.table, spec, targets, settings)
    yield None
    parts = []
    for side in split:
        X = yield from spec.encoding(chosen.pop(0))
        parts.append(Part(side.rows, side.y, side.weights, side.groups, side.are_counted, X=X))
    training, test = parts
    return Prepared(dataset, targets, cases_of(targets, settings), spec, training, test)


def make_classifier(settings: Settings, classes: tuple[str, ...]) -> LinearClassifier:
    """Settings and LinearClassifier share their names, but for these two."""
    shared = LinearClassifier().get_params().keys() & {item.name for item in fields(settings)}
    parameters = {name: getattr(settings, name) for name in shared}
    parameters["random_state"] = settings.seed
    if settings.model not in PENALISED_MODELS:
        parameters["C"] = np.inf
    if settings.model not in ITERATIVE_MODELS:
        parameters["solver"] = "auto"
    if isinstance(settings.class_weight, dict):
        for name, weight in settings.class_weight.items():
            if name not in classes or weight == 0:
                fault = Message("{name} is not a class.", name=quote(name))
                if name in classes:
                    fault = Message("{name} has weight 0.", name=quote(name))
                advice = Message("Give weights above 0 to {classes}.", classes=quoted_list(classes))
                alike = Fix(Message("Weigh all rows alike"), {"class_weight": None})
                raise InputError(sentences(fault, advice), alike)
        parameters["class_weight"] = {
            classes.index(name): weight for name, weight in settings.class_weight.items()
        }
    return LinearClassifier(**parameters)


def lone_classes(classes: tuple[str, ...], cases: Cases) -> list[Note]:
    alone = [classes[index] for index in cases.untested_classes()]
    if not alone:
        return []
    text = Message(
        "A class with one row cannot be both learned and tested, so it is only learned: {classes}.",
        classes=quoted_list(alone),
    )
    if cases.groups is not None:
        text = Message(
            "A class that lies in one group cannot be both learned and tested, "
            "so that group is only learned from: {classes}.",
            classes=quoted_list(alone),
        )
    return [Note("lone-class", text)]
