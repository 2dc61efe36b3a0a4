"""What does each column do? Estimates, errors and odds ratios for a table, in its own units."""

import os
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any

import numpy as np

from linclass.arrays import Floats
from linclass.columns import Dataset, typing_columns
from linclass.columns.giveaway import finding_leaks
from linclass.experiment import statistics_checks as checks
from linclass.experiment.evaluation import Evaluation, evaluating
from linclass.experiment.model import Model, Rows
from linclass.experiment.reported import as_run
from linclass.experiment.run import Run
from linclass.experiment.settings import Settings
from linclass.experiment.sources import column_choices
from linclass.experiment.statistics_curves import EffectCurves, tracing_effect
from linclass.experiment.statistics_effects import Effect, averaging_effects
from linclass.experiment.statistics_fit import Fitted, modelling
from linclass.experiment.statistics_notes import fit_notes
from linclass.experiment.statistics_ratios import OddsRatio, chosen_steps, gathering_ratios
from linclass.experiment.statistics_rows import EncodedRows, LeftOut, completing_rows
from linclass.experiment.statistics_sample import Sample, describing_sample
from linclass.experiment.statistics_tests import ModelComparison, TermTest, comparing, testing_terms
from linclass.inference.infer import inferring
from linclass.inference.limits import refuse_if_too_large
from linclass.inference.significance import Coefficients, LikelihoodRatio, TermEstimate
from linclass.jobs import Job, Progress, complete, reported
from linclass.messages import Fix, InputError, Message, Note, sentences
from linclass.read import Source


@dataclass(frozen=True, kw_only=True)
class Estimate(TermEstimate):
    """One term's effect on the log-odds of `class_name` against the reference class."""

    class_name: str
    term: str
    status: str
    """Either "estimated", or why the numbers are None: "unbounded", "redundant" or "flat"."""

    def to_json(self) -> dict[str, Any]:
        return _with_class(self)


def _with_class(row: Estimate | Effect | OddsRatio) -> dict[str, Any]:
    values = asdict(row)
    return {"class": values.pop("class_name"), "term": values.pop("term"), **values}


@dataclass(frozen=True)
class Reference:
    column: str
    level: str
    levels: tuple[str, ...]
    """All that could be the reference."""


@dataclass(frozen=True)
class Statistics:
    """The estimates. Whatever else is asked of them is worked out then, and kept."""

    label: str
    classes: tuple[str, ...]
    reference_class: str
    modelled_classes: tuple[str, ...]
    references: list[Reference]
    """One for each categorical feature."""
    firth: bool
    intervals: str
    """How intervals and p-values were made: "wald" or "profile"."""
    group: str | None
    """The column whose groups the errors allow for."""
    group_count: int | None
    rows_used: int
    rows_left_out: int
    left_out: list[LeftOut]
    total_weight: float | None
    terms: list[str]
    estimates: list[Estimate]
    separation: str | None
    """None, "quasi-complete" or "complete"."""
    unbounded: list[str]
    """The terms that are unbounded for at least one class."""
    redundant: list[str]
    log_likelihood: float
    null_log_likelihood: float
    deviance: float
    likelihood_ratio: LikelihoodRatio
    aic: float
    bic: float
    mcfadden_r2: float
    notes: list[Note]
    coefficients: Coefficients = field(repr=False, compare=False)
    """What the estimates are built from."""
    fitted: Fitted = field(repr=False, compare=False)
    outside: Evaluation | None = field(default=None, repr=False, compare=False)
    """The scores on a test table, if one was given."""

    @property
    def coef(self) -> Floats:
        """Modelled classes by terms. A redundant term is 0, and one without an estimate NaN."""
        return self.coefficients.coef

    @property
    def covariance(self) -> Floats:
        """Of `coef.ravel()`."""
        return self.coefficients.covariance

    @property
    def tests(self) -> list[TermTest]:
        return complete(self.fitted.once(testing_terms))

    @property
    def effects(self) -> list[Effect]:
        return complete(self.fitted.once(averaging_effects))

    @property
    def odds_ratios(self) -> list[OddsRatio]:
        return complete(self.fitted.once(gathering_ratios))

    @property
    def sample(self) -> Sample:
        return complete(self.fitted.once(describing_sample))

    @property
    def scores(self) -> Evaluation:
        """On the rows that were fitted."""
        return complete(self.fitted.once(checks.scoring_own_rows))

    @property
    def test_scores(self) -> Evaluation | None:
        return self.outside or complete(self.fitted.once(checks.scoring_held_out))

    @property
    def diagnostics(self) -> checks.Diagnostics:
        return complete(self.fitted.once(checks.diagnosing))

    @property
    def comparison(self) -> ModelComparison | None:
        """With the model that the setting `against` names."""
        return complete(self.fitted.once(comparing_against))

    def compare_with(self, other: "Statistics") -> ModelComparison:
        return complete(comparing(self.fitted, other.fitted))

    def effect_curves(self, column: str | None = None, by: str | None = None) -> EffectCurves:
        settings = self.fitted.settings
        by = settings.by if by is None and column is None else by
        return complete(tracing_effect(self.fitted, column or settings.effect, by))

    @property
    def model(self) -> Model:
        """With these very estimates, and their covariance."""
        return self.fitted.model

    def as_run(self) -> Run:
        return as_run(self.fitted)

    def predict(self, rows: Rows, **reading: Any) -> list[str]:
        return self.model.predict(rows, **reading)

    def predict_proba(self, rows: Rows, **reading: Any) -> Floats:
        return self.model.predict_proba(rows, **reading)

    def save(self, path: str | os.PathLike[str]) -> None:
        self.model.save(path)

    def to_json(self) -> dict[str, Any]:
        return complete(self.gathering_json())

    def gathering_json(self) -> Job[dict[str, Any]]:
        once = self.fitted.once
        values = {it.name: getattr(self, it.name) for it in fields(self) if it.repr}
        for key in ("estimates", "notes", "left_out"):
            values[key] = [it.to_json() for it in values[key]]
        comparison = yield from once(comparing_against)
        tested = self.outside
        if tested is None and self.fitted.known.all():
            tested = yield from once(checks.scoring_held_out)
        return values | {
            "references": [asdict(it) for it in self.references],
            "likelihood_ratio": asdict(self.likelihood_ratio),
            "tests": [asdict(it) for it in (yield from once(testing_terms))],
            "effects": [_with_class(it) for it in (yield from once(averaging_effects))],
            "odds_ratios": [_with_class(it) for it in (yield from once(gathering_ratios))],
            "scores": (yield from once(checks.scoring_own_rows)).to_json(),
            "diagnostics": asdict((yield from once(checks.diagnosing))),
            "comparison": comparison and asdict(comparison),
            "test_scores": tested and tested.to_json(),
        }


def statistics(dataset: Dataset, settings: Settings) -> Statistics:
    return complete(estimating(dataset, settings))


def testing_on(found: Statistics, test: Source | None) -> Job[Statistics]:
    """The same statistics, with their scores on another table if one is given."""
    if test is None:
        return found
    model = yield from found.fitted.once(modelling)
    scores = yield from evaluating(model, test, found.fitted.settings, found.fitted.dataset)
    return replace(found, outside=scores)


def comparing_against(fitted: Fitted) -> Job[ModelComparison | None]:
    if not fitted.settings.against:
        return None
    dataset = fitted.dataset
    roles = {"label": dataset.label, "weight_column": dataset.weight, "group": dataset.group}
    settings = fitted.settings.updated(
        {name: column.name if column else "" for name, column in roles.items()}
        | {"terms": fitted.settings.against, "intervals": "wald", "per": {}, "reference": {}}
    )
    try:
        typed = yield from typing_columns(dataset.table, column_choices(dataset.table, settings))
        other = yield from estimating(typed, settings)
    except InputError as error:
        text = sentences(Message("The other model cannot be fitted."), error.text)
        raise InputError(text, Fix(Message("Compare with no other"), {"against": None})) from None
    return (yield from comparing(fitted, other.fitted))


def estimating(dataset: Dataset, settings: Settings) -> Job[Statistics]:
    """The unpenalised fit on all complete rows. docs/statistics.md gives the methods."""
    checking = Progress(Message("Checking the terms"))
    rows = yield from reported(completing_rows(dataset, settings), checking)
    label, y = rows.label, rows.label.values.astype(np.intp)
    terms = ["intercept", *rows.spec.names]
    refuse_if_too_large(
        len(y), len(terms), len(label.levels), settings.limit_factor, settings.profiles
    )
    chosen_steps(dataset, rows, settings)  # A bad step is refused before the fit.
    search = finding_leaks(dataset, dataset.targets(), dataset.features)
    leaks = yield from reported(search, checking)
    X = EncodedRows(dataset, rows.spec, rows.rows)
    fit = yield from inferring(
        X, y, rows.weights, settings.firth, groups=rows.groups, profile=settings.profiles
    )

    group = dataset.group.name if dataset.group else None
    estimates = [
        Estimate(
            class_name=label.levels[class_index],
            term=terms[at],
            status=fit.status(class_index, at),
            **vars(numbers),
        )
        for class_index, by_term in enumerate(fit.estimates, start=1)
        for at, numbers in enumerate(by_term)
    ]
    return Statistics(
        label=label.name,
        classes=label.choices,
        reference_class=label.levels[0],
        modelled_classes=label.levels[1:],
        references=[
            Reference(each.name, each.levels[0], each.choices)
            for each in rows.features
            if each.has_reference
        ],
        firth=settings.firth,
        intervals="profile" if settings.profiles else "wald",
        group=group,
        group_count=fit.group_count if group else None,
        rows_used=len(y),
        rows_left_out=sum(each.count for each in rows.left_out),
        left_out=rows.left_out,
        total_weight=None
        if rows.weights is None or dataset.is_sampled
        else float(rows.weights.sum()),
        terms=terms,
        estimates=estimates,
        separation=fit.separation,
        unbounded=[terms[at] for at in sorted({at for _, at in fit.unbounded})],
        redundant=[terms[at] for at in fit.redundant],
        log_likelihood=fit.log_likelihood,
        null_log_likelihood=fit.null_log_likelihood,
        deviance=abs(2 * fit.log_likelihood),
        likelihood_ratio=fit.likelihood_ratio,
        aic=fit.aic,
        bic=fit.bic,
        mcfadden_r2=fit.mcfadden_r2,
        notes=_with_leaks_first(
            leaks, [*dataset.notes, *rows.notes, *fit_notes(rows, terms, fit, settings, dataset)]
        ),
        coefficients=fit.coefficients,
        fitted=Fitted(dataset, settings, rows, fit),
    )


def _with_leaks_first(leaks: list[Note], notes: list[Note]) -> list[Note]:
    """A leak separates the classes too, and Firth's correction would only hide that."""
    leaks = [it for it in leaks if it.warning]
    if leaks:
        notes = [
            it.offering(fix for fix in it.offers if "firth" not in fix.settings) for it in notes
        ]
    return leaks + notes
