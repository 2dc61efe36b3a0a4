"""Cross-validation, and choosing C by it. Both are generators of the share of their work done."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from linclass.codebook import Dataset, Targets
from linclass.core.arrays import Floats
from linclass.core.jobs import Job, Progress, reported, watched
from linclass.core.matrix import logits_of
from linclass.core.messages import Fix, InputError, Message, Note, sentences
from linclass.experiment.capped_loss import judged_loss
from linclass.experiment.prepared import (
    Prepared,
    cases_of,
    lone_classes,
    make_classifier,
    preparing_split,
)
from linclass.experiment.settings import Settings
from linclass.fit import DecisionRule, Step
from linclass.fit.solver import DESCENT_SOLVERS
from linclass.scoring.cases import Cases, Split, pooled
from linclass.scoring.curves import RankingCurves, ranking_curves
from linclass.scoring.judging import answering, joined
from linclass.scoring.metrics import Scores

CANDIDATES = (1e-4, 1e-3, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 100.0, 1e3, 1e4)
FOLDS_FOR_CHOICE = 5
MOST_CURVES = 12
# Only the held-out loss is wanted of these fits, and only to a few digits.
TOL_FOR_CHOICE = 1e-3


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
    auc: float | None = None
    """The mean over the folds, and over the classes if there are more than two."""


def cross_validate(dataset: Dataset, targets: Targets, settings: Settings) -> Job[Validation]:
    cases = cases_of(targets, settings)
    splits = _folds(cases, settings.cv or FOLDS_FOR_CHOICE, settings.seed)
    class_count = len(targets.classes)
    answers, accuracies, areas, short = [], [], [], 0
    for index, split in enumerate(splits):
        done = _within_fold(index, len(splits))
        prepared = yield from reported(preparing_split(dataset, targets, split, settings), done)
        fold_settings = settings
        if settings.choose_C and not settings.why_idle("choose_C"):
            # Choosing again inside each fold keeps the choice from seeing the rows it is tested on.
            choice = yield from watched(
                choose_C(prepared, settings), partial(_within_fold, index, len(splits))
            )
            fold_settings = replace(settings, C=choice.C)
        rule, step = yield from _fit(prepared, fold_settings, done)
        if step.ending == "diverged":
            raise InputError(
                sentences(Message("Fold {number} failed.", number=index + 1), step.text)
            )
        short += step.ending != "converged"
        rule, test = replace(rule, threshold=settings.threshold), prepared.test
        answer = yield from reported(answering(rule, step, test.X, test.y), done)
        answers.append(answer)
        accuracies.append(test.score(answer.predicted, class_count).accuracy)
        if class_count <= MOST_CURVES:
            logits = logits_of(test.X, step.coef, step.intercept)
            areas += [it.auc for it in class_curves(rule, test, logits).values()]
        del prepared, test  # Or two folds would be in memory at once.

    notes = lone_classes(targets.classes, cases)
    if len(splits) < (settings.cv or 0):
        notes.append(
            Note(
                "few-folds",
                Message("There is enough to test in only {count} of the folds.", count=len(splits)),
            )
        )
    if short and settings.tol != 0:
        notes.append(
            Note(
                "not-converged",
                Message("In {count} of the folds the fit reached no optimum.", count=short),
            )
        )
    predicted, own_logs = joined(answers)
    return Validation(
        pooled([test for _, test in splits]).score(predicted, class_count, own_logs),
        [accuracy for accuracy in accuracies if accuracy is not None],
        notes,
        float(np.mean(areas)) if areas else None,
    )


def class_curves(rule: DecisionRule, cases: Cases, logits: Floats) -> dict[int, RankingCurves]:
    """By class index: the positive class, or each class against the rest if they are few."""
    if rule.class_count > MOST_CURVES:
        return {}
    if rule.class_count == 2:
        ranks, indices = rule.decision_function(logits), [1]
    else:
        ranks = rule.log_probabilities(logits) if rule.has_probabilities else logits
        indices = list(range(rule.class_count))
    found = {k: ranking_curves(cases.y == k, ranks[:, k], cases.weights) for k in indices}
    return {index: curve for index, curve in found.items() if curve}


def choose_C(prepared: Prepared, settings: Settings) -> Job[Choice]:
    """The candidate with the least loss on folds of the training rows."""
    splits = _folds(prepared.training, FOLDS_FOR_CHOICE, settings.seed)
    totals, counted = np.zeros(len(CANDIDATES)), 0.0
    keeps_tol = settings.tol is not None or settings.solver in DESCENT_SOLVERS
    tol = settings.tol if keeps_tol else TOL_FOR_CHOICE
    for fold_index, split in enumerate(splits):
        done = Progress(Message("Choosing C"), fold_index / len(splits))
        preparing = preparing_split(prepared.dataset, prepared.targets, split, settings)
        fold = yield from reported(preparing, done)
        test, near = fold.test, None
        size = len(test.y) if test.weights is None else float(test.weights.sum())
        counted += size
        for index, C in enumerate(CANDIDATES):
            done = done._replace(fraction=(fold_index + index / len(CANDIDATES)) / len(splits))
            rule, step = yield from _fit(fold, replace(settings, C=C, tol=tol), done, near)
            loss = yield from reported(judged_loss(rule, step, fold, settings), done)
            totals[index] += np.inf if step.ending == "diverged" else size * loss
            # The next optimum is close by. But where a limited fit ends depends on its start.
            near = step if step.ending == "converged" and settings.max_iter is None else None
        del preparing, fold, test  # Or two folds would be in memory at once.
    usable = np.flatnonzero(np.isfinite(totals))
    if not len(usable):
        raise InputError(step.text)
    return Choice(
        CANDIDATES[totals.argmin()],
        [CANDIDATES[index] for index in usable],
        (totals[usable] / counted).tolist(),
    )


def _folds(cases: Cases, count: int, seed: int) -> list[Split]:
    splits = cases.folds(count, seed)
    if splits:
        return splits
    without = Fix(Message("Do without it"), {"cv": None, "choose_C": False})
    if cases.groups is None:
        raise InputError(Message("Cross-validation needs a class with at least two rows."), without)
    raise InputError(
        Message("Cross-validation has no group to test: each is the only one with some class."),
        without,
        Fix(Message("Take the rows as independent"), {"group": ""}),
    )


def _fit(
    prepared: Prepared, settings: Settings, done: Progress, near: Step | None = None
) -> Job[tuple[DecisionRule, Step]]:
    classifier = make_classifier(settings, prepared.classes)
    part = prepared.training
    steps: Iterator[Step | None] = classifier.steps(
        part.X, part.y, part.weights_for(settings), near=near
    )
    while (step := next(steps)) is None or step.ending is None:
        yield done
    return classifier.rule_, step


def _within_fold(index: int, count: int, within: Progress | None = None) -> Progress:
    return Progress(
        Message("Cross-validating"), (index + ((within and within.fraction) or 0)) / count
    )
