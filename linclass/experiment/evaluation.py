"""How a model does on labelled rows: its scores with their intervals, and its calibration."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.jobs import Job, Progress
from linclass.core.messages import Message, Note
from linclass.experiment.labelled import reading_labelled
from linclass.experiment.prepared import Prepared
from linclass.experiment.settings import Settings
from linclass.experiment.validation import MOST_CURVES
from linclass.fit import DecisionRule
from linclass.inference.calibration import Calibration, calibrating
from linclass.model.fitted_model import FittedModel
from linclass.read import Source
from linclass.scoring.cases import Cases
from linclass.scoring.discrimination import Area, Share, area_under_curve, brier_score, share_of
from linclass.scoring.metrics import Scores

_SCORING = Message("Scoring")


@dataclass(frozen=True)
class ClassEvaluation:
    """One class against the rest."""

    class_name: str
    auc: Area | None
    sensitivity: Share | None
    specificity: Share | None
    positive_predictive_value: Share | None
    negative_predictive_value: Share | None
    calibration: Calibration | None


@dataclass(frozen=True, kw_only=True)
class Evaluation(Scores):
    """What `linclass.evaluate` returns. The figures of one class are for two classes only."""

    label: str
    classes: tuple[str, ...]
    threshold: float | None
    is_tested: bool
    """False on the rows that the model was fitted to."""
    are_counted: bool
    """Whether `rows` are the cases that a column counts."""
    brier: float | None
    auc: float | None = None
    auc_low: float | None = None
    auc_high: float | None = None
    calibration_intercept: float | None = None
    calibration_slope: float | None = None
    against_rest: list[ClassEvaluation]
    """The positive class, or each class if they are few."""
    notes: list[Note] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        values = asdict(self) | {"notes": [note.to_json() for note in self.notes]}
        del values["are_counted"]  # It only chooses words.
        for each in values["against_rest"]:
            each["class"] = each.pop("class_name")
        return values


def evaluating(model: FittedModel, source: Source, settings: Settings) -> Job[Evaluation]:
    found = yield from reading_labelled(
        source, model.spec, model.label, model.classes, settings, model.sampling
    )
    logits = yield from model.logits_of_values(found.values)
    return (
        yield from scoring(found.cases, logits, model.rule, model.label, model.classes, found.notes)
    )


def evaluating_rows(model: FittedModel, prepared: Prepared) -> Job[Evaluation]:
    """The scores on the held-out rows or, failing those, the training rows."""
    is_tested = bool(len(prepared.test.y))
    part = prepared.test if is_tested else prepared.training
    logits = model.logits(part.X)
    return scoring(part, logits, model.rule, model.label, model.classes, (), is_tested)


def scoring(
    cases: Cases,
    logits: Floats,
    rule: DecisionRule,
    label: str,
    classes: tuple[str, ...],
    notes: Sequence[Note] = (),
    is_tested: bool = True,
) -> Job[Evaluation]:
    predicted = rule.predict(logits)
    logs = rule.log_probabilities(logits) if rule.has_probabilities else None
    own_logs = None if logs is None else logs[np.arange(len(logs)), cases.y]
    shown = [1] if len(classes) == 2 else range(len(classes) if len(classes) <= MOST_CURVES else 0)
    against_rest = []
    for done, index in enumerate(shown):
        yield Progress(_SCORING, done / len(shown))
        truly, said, calibration = cases.y == index, predicted == index, None
        if logs is None:
            ranks = rule.decision_function(logits)[:, index]
        else:
            ranks = logs[:, index] - np.logaddexp.reduce(np.delete(logs, index, axis=1), axis=1)
            calibration = yield from calibrating(cases, truly, ranks)
        area = area_under_curve(cases, truly, ranks)
        shares = (share_of(cases, truly == said, among) for among in (truly, ~truly, said, ~said))
        sensitivity, specificity, positive, negative = shares
        against_rest.append(
            ClassEvaluation(
                classes[index], area, sensitivity, specificity, positive, negative, calibration
            )
        )
    return Evaluation(
        **vars(cases.score(predicted, len(classes), own_logs)),
        label=label,
        classes=classes,
        threshold=rule.threshold if rule.has_threshold else None,
        is_tested=is_tested,
        are_counted=cases.counts is not None,
        brier=None if logs is None else brier_score(cases, np.exp(logs)),
        against_rest=against_rest,
        notes=list(notes),
        **(_of_positive(against_rest[0]) if len(classes) == 2 else {}),
    )


def _of_positive(found: ClassEvaluation) -> dict[str, Any]:
    area, calibration = found.auc, found.calibration
    return {
        "auc": area and area.value,
        "auc_low": area and area.low,
        "auc_high": area and area.high,
        "calibration_intercept": calibration and calibration.intercept.estimate,
        "calibration_slope": calibration and calibration.slope.estimate,
    }
