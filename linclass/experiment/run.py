"""A run: a fitted model with its rows, and how well it does on them."""

import math
import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from linclass.codebook import Dataset
from linclass.core.arrays import Floats
from linclass.core.jobs import Job, Progress, complete, reported
from linclass.core.messages import Fix, InputError, Message, Note, Plural, listed
from linclass.experiment.headline import validating
from linclass.experiment.objective import TrainingObjective
from linclass.experiment.prepared import Part, Prepared, preparing_rows
from linclass.experiment.settings import Settings
from linclass.experiment.settings_notes import settings_notes
from linclass.experiment.training import LossCurve, Training
from linclass.experiment.validation import Choice, Validation, class_curves
from linclass.fit import Step
from linclass.fit.parameters import check_start
from linclass.fit.solver import SOLVERS, Solver
from linclass.fit.worked import WorkedStep
from linclass.model.fitted_model import FittedModel, Rows
from linclass.model.sampling import Sampling
from linclass.read import Source
from linclass.scoring.curves import RankingCurves
from linclass.scoring.judging import answering
from linclass.scoring.metrics import Scores

if TYPE_CHECKING:
    from linclass.experiment.estimation import Estimation


@dataclass(frozen=True, eq=False)
class Run:
    """What `linclass.train` returns, and what the page shows at each frame."""

    settings: Settings
    fit: "Training | Estimation"
    """A training or, with the setting `reported`, the statistics' fit."""
    step: Step
    """The weights on show."""
    validation: Validation | None = None
    typed: bool = False
    """Whether some of the step's weights were typed over."""
    _scores: dict[str, Scores] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def at_end(
        cls, settings: Settings, fit: "Training | Estimation", validation: Validation | None = None
    ) -> "Run":
        """With the fit's latest weights."""
        if isinstance(fit, Training):
            return cls(settings, fit, fit.history.steps[-1], validation)
        estimates = Step(0, fit.model.encoded_coef, fit.model.encoded_intercept, None, "converged")
        return cls(settings, fit, estimates, validation)

    @property
    def prepared(self) -> Prepared:
        return self.fit.prepared

    @property
    def training(self) -> Training | None:
        return self.fit if isinstance(self.fit, Training) else None

    @cached_property
    def model(self) -> FittedModel:
        prepared, coef, intercept = self.prepared, self.step.coef, self.step.intercept
        threshold = self.settings.threshold if len(prepared.classes) == 2 else 0.5
        if not (isinstance(self.fit, Training) or self.typed):
            return replace(self.fit.model, threshold=threshold)
        return FittedModel(
            kind=self.criterion.rule.family.name,
            label=prepared.dataset.label.name if prepared.dataset.label else "",
            classes=prepared.classes,
            threshold=threshold,
            spec=prepared.spec,
            encoded_coef=coef,
            encoded_intercept=intercept,
            sampling=Sampling.of(prepared.dataset),
            rare_product=prepared.rare_product,
        )

    @cached_property
    def criterion(self) -> TrainingObjective:
        """What `loss`, `penalty` and `objective` are the values of."""
        training = self.training
        return training.objective if training else TrainingObjective(self.prepared, self.settings)

    @property
    def solver(self) -> Solver:
        return self.training.classifier.method_ if self.training else SOLVERS["newton"]()

    @property
    def choice(self) -> Choice | None:
        """How cross-validation chose C, if it did."""
        return self.training.choice if self.training else None

    @property
    def curve(self) -> LossCurve:
        """It is empty unless there was a training."""
        return self.training.curve if self.training else LossCurve()

    @property
    def typed_at(self) -> list[int]:
        """Each iteration at which training went on from typed weights."""
        return self.training.typed_at if self.training else []

    def worked_step(self) -> WorkedStep:
        """The arithmetic of the update that follows."""
        part = self.prepared.training
        return self.criterion.classifier.worked_step(part.X, part.y, self.step, part.weights)

    @property
    def classes(self) -> tuple[str, ...]:
        return self.prepared.classes

    @property
    def terms(self) -> tuple[str, ...]:
        return self.model.terms

    @property
    def coef(self) -> Floats:
        """Outputs by terms, in the data's own units. Shared slopes are one row."""
        return self.model.coef

    @property
    def intercept(self) -> Floats:
        return self.model.intercept

    @property
    def C(self) -> float:
        """The C that was used, which cross-validation may have chosen."""
        return self.criterion.classifier.C

    @property
    def converged(self) -> bool:
        return self.step.ending == "converged"

    @cached_property
    def loss(self) -> float:
        """The mean over the training rows, without the penalty."""
        if self.step.loss is not None:
            return self.step.loss
        return complete(self.criterion.loss(self.prepared.training, self.step))

    @property
    def is_weighted(self) -> bool:
        """Whether the loss is a weighted mean, by the rows' own weights or their classes'."""
        return self.prepared.training.weights is not None or bool(self.settings.class_weight)

    @property
    def penalty(self) -> float:
        return self.criterion.penalty(self.step)

    @property
    def objective(self) -> float:
        """What the fit minimises, and what a course calls the cost."""
        return self.loss + self.penalty

    @property
    def is_finished_fit(self) -> bool:
        """Whether these are the weights that the settings alone lead to."""
        return self.step.ending is not None and not self.typed_at

    @property
    def rows_used(self) -> int:
        """The rows that have a label, whether trained on or held out."""
        return self.prepared.dataset.rows_in_file(self.prepared.targets.rows)

    @property
    def training_scores(self) -> Scores:
        return complete(self._scoring("training"))

    @property
    def holdout_scores(self) -> Scores | None:
        return complete(self._scoring("test")) if len(self.prepared.test.y) else None

    def scoring(self) -> Job[None]:
        """Works out both of those beforehand, with pauses."""
        yield from self._scoring("training")
        if len(self.prepared.test.y):
            yield from self._scoring("test")

    @property
    def judged(self) -> Part:
        """The held-out rows or, failing those, the training rows."""
        return self.prepared.test if len(self.prepared.test.y) else self.prepared.training

    @property
    def train_accuracy(self) -> float | None:
        return self.training_scores.accuracy

    @property
    def holdout_accuracy(self) -> float | None:
        return self.holdout_scores.accuracy if self.holdout_scores else None

    @property
    def cv_accuracy(self) -> float | None:
        return self.validation.scores.accuracy if self.validation else None

    @property
    def cv_auc(self) -> float | None:
        return self.validation.auc if self.validation else None

    @property
    def baseline_class(self) -> str:
        part = self.prepared.training
        return self.classes[np.bincount(part.y, part.weights).argmax()]

    @property
    def baseline_accuracy(self) -> float:
        """Of always saying the commonest training class, on the rows that judge the model."""
        right = self.judged.y == self.classes.index(self.baseline_class)
        return float(np.average(right, weights=self.judged.weights))

    @cached_property
    def curves(self) -> dict[int, RankingCurves]:
        """By class index: the positive class, or each class against the rest if they are few."""
        return class_curves(self.model.rule, self.judged, self.model.logits(self.judged.X))

    @property
    def notes(self) -> list[Note]:
        """On the table, then on the fit."""
        notes = [
            *self.prepared.leaks,
            *self.prepared.dataset.notes,
            *self.prepared.notes,
            *self.fit_notes,
        ]
        return notes + [
            it for it in (self.validation.notes if self.validation else []) if it not in notes
        ]

    @property
    def fit_notes(self) -> list[Note]:
        step, settings = self.step, self.settings
        notes = settings_notes(self.prepared, settings, self.model.rule)
        if typed_at := self.typed_at:
            text: Message = Plural(
                "At iteration {iterations}, training went on from typed weights.",
                "At iterations {iterations}, training went on from typed weights.",
                len(typed_at),
                iterations=listed([f"{it:,}" for it in typed_at]),
            )
            notes.append(Note("typed-start", text))
        if self.typed:
            notes.append(Note("typed", Message("Some weights were typed over.")))
        elif step.ending is None:
            notes.append(
                Note(
                    "unfinished",
                    Message("The run is paused at iteration {count:,}.", count=step.iteration),
                )
            )
        elif step.ending == "limit" and self.training:
            longer = 5 * self.training.classifier.max_iter_
            fixes = [Fix(Message("Run longer"), {"max_iter": longer})]
            if step.unbounded:
                fixes = [Fix(Message("Use a penalty"), {"C": 1.0})]
            elif self.training.overshoots:
                # Stochastic descent wavers at any rate, and may also need longer.
                wavers = self.solver.is_stochastic
                fixes = [_lower_rate(settings), *(fixes if wavers else [])]
            # With no tolerance, a fixed number of passes is what was asked for.
            warning = settings.tol != 0
            text = step.text
            if typed_at:
                # The solver counts from the typed weights, and the status from the very start.
                text = Message(
                    "From the weights typed at iteration {count:,}: {ending}",
                    count=typed_at[-1],
                    ending=text,
                )
            notes.append(Note("not-converged", text, warning=warning, offers=fixes))
        return notes

    def predict(self, rows: Rows, **reading: Any) -> list[str]:
        return self.model.predict(rows, **reading)

    def predict_proba(self, rows: Rows, **reading: Any) -> Floats:
        return self.model.predict_proba(rows, **reading)

    def save(self, path: str | os.PathLike[str]) -> None:
        self.model.save(path)

    def with_weights(self, typed: Sequence[tuple[int, int, float]]) -> "Run":
        """Each is an output, a term (0 is the intercept) and a weight in the data's own units."""
        weights, family = self.model.weights, self.model.rule.family
        parameters = family.parameters(*weights.shape)
        for output, term, value in typed:
            if output not in range(len(weights)) or term not in range(weights.shape[1]):
                raise InputError(Message("A typed weight belongs to no term of this model."))
            weights[parameters == parameters[output, term]] = min(max(value, -1e100), 1e100)
        coef, intercept = self.prepared.spec.scaling.from_own_units(weights[:, 1:], weights[:, 0])
        check_start(family, intercept)
        step = replace(self.step, coef=coef, intercept=intercept, loss=None, ending=None)
        return replace(self, step=step, typed=True)

    def to_json(self) -> dict[str, Any]:
        """What `linclass train --json` prints."""
        choice, holdout, cuts = self.choice, self.holdout_scores, self.model.cut_points
        return {
            "label": self.model.label,
            "group": group.name if (group := self.prepared.dataset.group) else None,
            "model": self.model.kind,
            "solver": self.solver.name,
            "C": self.C if math.isfinite(self.C) else None,
            "threshold": self.model.threshold if self.model.rule.has_threshold else None,
            "classes": list(self.classes),
            "formula": self.settings.terms or None,
            "terms": list(self.terms),
            "intercept": self.intercept.tolist(),
            "coef": self.coef.tolist(),
            **({} if cuts is None else {"cut_points": cuts.tolist()}),
            "converged": self.converged,
            "iterations": self.step.iteration,
            "loss": self.loss,
            "penalty": self.penalty,
            "objective": None if self.model.rule.family.has_closed_form else self.objective,
            "rows_used": self.rows_used,
            "train_accuracy": self.train_accuracy,
            "holdout_accuracy": self.holdout_accuracy,
            "baseline_accuracy": self.baseline_accuracy,
            "cv_accuracy": self.cv_accuracy,
            "cv_auc": self.cv_auc,
            "training_scores": asdict(self.training_scores),
            "holdout_scores": asdict(holdout) if holdout else None,
            "cv_scores": asdict(self.validation.scores) if self.validation else None,
            "auc": {self.classes[index]: curve.auc for index, curve in self.curves.items()},
            "choice_of_C": asdict(choice) if choice else None,
            "notes": [note.to_json() for note in self.notes],
        }

    def _scoring(self, side: Literal["training", "test"]) -> Job[Scores]:
        if side not in self._scores:
            part: Part = getattr(self.prepared, side)
            work = answering(self.model.rule, self.step, part.X, part.y)
            predicted, own_logs = yield from reported(work, Progress(Message("Scoring")))
            self._scores[side] = part.score(predicted, len(self.classes), own_logs)
        return self._scores[side]


SHOW_TRAINED = Fix(Message("Show the trained model"), {"reported": False})


def divergence(step: Step, settings: Settings) -> InputError | None:
    if step.ending != "diverged":
        return None
    return InputError(step.text, _lower_rate(settings))


def _lower_rate(settings: Settings) -> Fix:
    lower = float(f"{settings.learning_rate / 10:.6g}")
    return Fix(Message("Try a rate of {rate:g}", rate=lower), {"learning_rate": lower})


def running(dataset: Dataset, settings: Settings, test: Source | None = None) -> Job[Run]:
    """Raises if the fit diverges. Any other ending is in the run's notes.

    `test` is a table of rows to test on. None of the dataset's own are then held out.
    """
    settings = settings if test is None else replace(settings, holdout=0)
    fit: Training | Estimation
    if settings.reported:
        from linclass.experiment.estimation import estimating, modelling, testing_on

        settings = settings.for_statistics()
        fit = yield from testing_on((yield from estimating(dataset, settings)), test)
        yield from fit.once(modelling)
    else:
        prepared = yield from preparing_rows(dataset, settings)
        if test is not None:
            from linclass.experiment.labelled import with_test_table

            prepared = yield from with_test_table(prepared, test, settings)
        fit = Training(prepared, settings, most_steps=0)
        yield from fit.work()
    run = Run.at_end(settings, fit)
    if error := divergence(run.step, settings):
        raise error
    return replace(run, validation=(yield from validating(run.prepared, settings)))
