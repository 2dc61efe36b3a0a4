"""Cross-validation, and choosing C by it. Both are generators of the share of their work done."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from linclass.analysis.decision import DecisionRule
from linclass.analysis.scores import Scores, score
from linclass.analysis.splits import Split, folds
from linclass.arrays import Floats, Indices
from linclass.data import Dataset, Targets
from linclass.errors import InputError
from linclass.experiment.jobs import Job, watched
from linclass.experiment.problem import Problem, lone_classes, make_classifier, pose_split
from linclass.experiment.settings import Settings
from linclass.fit import Step, linear_scores, log_probabilities, mean_loss
from linclass.notes import Note

CANDIDATES = (1e-4, 1e-3, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 100.0, 1e3, 1e4)
FOLDS_FOR_CHOICE = 5


@dataclass(frozen=True)
class Choice:
    """The chosen C, and the cross-validated loss of each candidate."""

    C: float
    candidates: list[float]
    losses: list[float]


@dataclass(frozen=True)
class Validation:
    """The result of cross-validation."""

    scores: Scores
    """Of every row, as predicted by the fold that did not see it."""
    fold_accuracies: list[float]
    notes: list[Note]


def cross_validate(dataset: Dataset, targets: Targets, settings: Settings) -> Job[Validation]:
    splits = _folds(targets, settings.cv or FOLDS_FOR_CHOICE, settings.seed)
    class_count = len(targets.classes)
    scores, short = [], 0
    for index, split in enumerate(splits):
        problem = pose_split(dataset, targets, split, settings)
        fold_settings = settings
        if settings.choose_C:
            # Choosing again inside each fold keeps the choice from seeing the rows it is tested on.
            choice = yield from _as_part(choose_C(problem, settings), index, len(splits))
            fold_settings = replace(settings, C=choice.C)
        done = (index + settings.choose_C) / len(splits)
        model, step = yield from _fit(problem, fold_settings, done)
        if step.ending == "diverged":
            raise InputError(f"In fold {index + 1}: {step.message}")
        short += step.ending != "converged"
        scores.append(linear_scores(problem.test.X, step.coef, step.intercept))

    rule = DecisionRule(model, class_count, settings.threshold)

    def scored(rows: Indices, of_rows: Floats) -> Scores:
        logs = log_probabilities(model, of_rows) if rule.has_probabilities else None
        weights = None if targets.weights is None else targets.weights[rows]
        return score(targets.y[rows], rule.predict(of_rows), class_count, logs, weights)

    tested = [test for _, test in splits]
    notes = lone_classes(targets.classes, targets.y)
    if len(splits) < (settings.cv or 0):
        notes.append(Note("few-folds", f"There are rows for only {len(splits)} folds."))
    if short and settings.tol != 0:
        notes.append(Note("not-converged", f"In {short} of the folds the fit reached no optimum."))
    accuracies = [each.accuracy for each in map(scored, tested, scores)]
    return Validation(
        scored(np.concatenate(tested), np.concatenate(scores)),
        [accuracy for accuracy in accuracies if accuracy is not None],
        notes,
    )


def choose_C(problem: Problem, settings: Settings) -> Job[Choice]:
    """The candidate with the least loss on folds of the training rows."""
    part = problem.training
    targets = replace(problem.targets, rows=part.rows, y=part.y, weights=part.weights)
    splits = _folds(targets, FOLDS_FOR_CHOICE, settings.seed)
    totals, counted = np.zeros(len(CANDIDATES)), 0.0
    for fold_index, split in enumerate(splits):
        fold = pose_split(problem.dataset, targets, split, settings)
        test = fold.test
        size = len(test.y) if test.weights is None else float(test.weights.sum())
        counted += size
        for index, C in enumerate(CANDIDATES):
            done = (fold_index + index / len(CANDIDATES)) / len(splits)
            model, step = yield from _fit(fold, replace(settings, C=C), done)
            scores = linear_scores(test.X, step.coef, step.intercept)
            loss = mean_loss(model, scores, test.y, test.weights)
            totals[index] += np.inf if step.ending == "diverged" else size * loss
    usable = np.flatnonzero(np.isfinite(totals))
    if not len(usable):
        raise InputError(step.message)
    return Choice(
        CANDIDATES[totals.argmin()],
        [CANDIDATES[index] for index in usable],
        (totals[usable] / counted).tolist(),
    )


def _folds(targets: Targets, count: int, seed: int) -> list[Split]:
    splits = folds(targets.y, count, seed)
    if not splits:
        raise InputError(
            "Cross-validation needs a class with at least two rows.",
            {"Do without it": {"cv": None, "choose_C": False}},
        )
    return splits


def _fit(problem: Problem, settings: Settings, done: float) -> Job[tuple[str, Step]]:
    classifier = make_classifier(settings, problem.classes)
    part = problem.training
    steps: Iterator[Step | None] = classifier.steps(part.X, part.y, part.weights)
    while (step := next(steps)) is None or step.ending is None:
        yield done
    return classifier.model_, step


def _as_part(job: Job[Choice], index: int, count: int) -> Job[Choice]:
    return watched(job, lambda done: (index + done) / count)
