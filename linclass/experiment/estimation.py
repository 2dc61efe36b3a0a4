"""The statistics' fit: unpenalised, on the complete cases, with a covariance.

Every analysis starts from it. docs/statistics.md gives the methods.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from linclass.codebook import Dataset
from linclass.core.arrays import Floats, Indices, Mask, distinct
from linclass.core.jobs import Job, Progress, complete, reported
from linclass.core.matrix import Matrix
from linclass.core.messages import InputError, Message, Note, quote
from linclass.experiment.class_order import check_order, ordinal_offers
from linclass.experiment.complete_cases import Exclusion, find_complete
from linclass.experiment.estimation_notes import firth_offers, fit_notes
from linclass.experiment.labelled import with_test_table
from linclass.experiment.prepared import Part, Prepared, preparing_rows
from linclass.experiment.settings import STATISTICS_MODEL, Settings
from linclass.experiment.steps_of_ratios import chosen_steps
from linclass.experiment.variables import Variable, features_of
from linclass.fit import DecisionRule
from linclass.fit.families import LikelihoodFamily
from linclass.fit.parameters import choose_family
from linclass.guess.leakage import finding_leaks
from linclass.inference.disclosure import dominated_term
from linclass.inference.infer import Inference, inferring
from linclass.inference.limits import refuse_if_too_large
from linclass.model.covariance import Covariance
from linclass.model.fitted_model import FEWEST_CASES, FittedModel
from linclass.model.sampling import Sampling
from linclass.read import Source
from linclass.terms import ModelSpec
from linclass.terms.naming import quoted_terms
from linclass.terms.notes import ignored_term_notes
from linclass.terms.references import exact_references
from linclass.terms.term import Term

T = TypeVar("T")
_CHECKING = Progress(Message("Checking the terms"))


class SurveyDesign(NamedTuple):
    """Each fitted row's group and stratum, for the sandwich. Without groups there is none."""

    groups: Indices | None
    strata: Indices | None

    @classmethod
    def of(cls, prepared: Prepared) -> "SurveyDesign":
        """In a sample that has weights or strata but no groups, each row is one."""
        cases, every = prepared.training, prepared.dataset.targets()
        strata = None if every.strata is None else every.strata[every.rows.searchsorted(cases.rows)]
        is_survey = every.is_sampled or strata is not None
        return cls(cases.rows if cases.groups is None and is_survey else cases.groups, strata)

    def take(self, rows: Indices) -> "SurveyDesign":
        return SurveyDesign(*(None if it is None else it[rows] for it in self))


@dataclass(frozen=True, eq=False, repr=False)
class Estimation:
    """The rows, the estimates, and the answers that have been worked out from them."""

    settings: Settings
    prepared: Prepared
    features: list[Variable]
    inference: Inference
    leaks: list[Note]
    _answers: dict[object, Any] = field(default_factory=dict, init=False)

    def once(self, question: Callable[["Estimation"], Job[T]]) -> Job[T]:
        """The answer is kept, so that a table, a figure and a report share it."""
        if question not in self._answers:
            self._answers[question] = yield from question(self)
        return cast(T, self._answers[question])

    @property
    def dataset(self) -> Dataset:
        return self.prepared.dataset

    @property
    def spec(self) -> ModelSpec:
        return self.prepared.spec

    @property
    def cases(self) -> Part:
        """The rows that were fitted."""
        return self.prepared.training

    @property
    def family(self) -> LikelihoodFamily:
        return self.inference.maximum.likelihood.family

    @property
    def rule(self) -> DecisionRule:
        return DecisionRule(self.family, len(self.prepared.classes), self.settings.threshold)

    @property
    def label(self) -> str:
        return self.dataset.label.name if self.dataset.label else ""

    def title_of(self, name: str) -> str:
        """What a table to print calls a column. Any other name stays as it is."""
        return next((it.title for it in self.dataset.columns if it.name == name), "") or name

    @property
    def row_count(self) -> int:
        """The file's rows that were fitted. A row of trials counts once."""
        return self.dataset.rows_in_file(self.cases.rows)

    @property
    def group(self) -> str | None:
        """The column whose groups the errors allow for."""
        return self.dataset.group.name if self.dataset.group else None

    @property
    def terms(self) -> list[str]:
        """The names of the design matrix's columns."""
        return ["intercept", *self.spec.names]

    @property
    def row_weights(self) -> Floats:
        return self.inference.maximum.likelihood.row_weights

    @property
    def observed_cases(self) -> Floats:
        """How many cases each row is: one, if its weight is a sampling weight."""
        return np.ones(len(self.cases.y)) if self.dataset.is_sampled else self.row_weights

    @cached_property
    def design(self) -> SurveyDesign:
        return SurveyDesign.of(self.prepared)

    @cached_property
    def left_out(self) -> list[Exclusion]:
        return find_complete(self.dataset)[1]

    @cached_property
    def notes(self) -> list[Note]:
        on_rows = *self.prepared.targets.notes, *ignored_term_notes(self.dataset)
        on_fit = fit_notes(self.settings, self.prepared, self.features, self.inference)
        offers = ordinal_offers(
            self.dataset, self.dataset.targets(), self.settings.for_statistics()
        )
        notes = [*self.dataset.notes, *on_rows, *offers, *on_fit]
        if self.leaks:
            # Target leakage separates the classes too, and Firth's correction would only hide it.
            notes = [it.offering(f for f in it.offers if "firth" not in f.settings) for it in notes]
        return self.leaks + notes

    @cached_property
    def rare_classes(self) -> list[str]:
        """Those with so few cases, or groups, that their mean would describe one person."""
        cases, count = self.cases, len(self.prepared.classes)
        sizes = np.bincount(cases.y, cases.counts)
        if cases.groups is not None:
            sizes = np.bincount(
                (distinct(cases.groups.astype(float) * count + cases.y) % count).astype(np.intp)
            )
        return [
            it for it, size in zip(self.prepared.classes, sizes, strict=True) if size < FEWEST_CASES
        ]

    @property
    def shown_classes(self) -> slice:
        """Of two probabilities, the second says it all."""
        return slice(1 if len(self.prepared.classes) == 2 else 0, None)

    @cached_property
    def flags(self) -> set[str]:
        return {it.name for it in self.features if it.is_flag}

    @cached_property
    def known(self) -> Mask:
        """(equations x terms): where there is a finite estimate."""
        return ~np.isnan(self.inference.coefficients.coef)

    @property
    def unknown_terms(self) -> Mask:
        """Those that lack an estimate in some equation."""
        return np.asarray(~self.known.all(axis=0))

    @property
    def whole_terms(self) -> list[Term]:
        """The formula's terms, but for any that has no column."""
        return [term for term in self.spec.terms if term.names]

    @cached_property
    def _places(self) -> dict[Term, range]:
        return dict(zip(self.spec.terms, self.spec.places, strict=True))

    def places(self, terms: Sequence[Term]) -> Indices:
        """Their columns in the matrix, which has none for the intercept."""
        return np.array([at for term in terms for at in self._places[term]], np.intp)

    def pieces(self, numbers_per_row: int = 1) -> Iterator[slice]:
        step = max(2**19 // max(len(self.spec.dense_places), numbers_per_row, 16), 64)
        return (slice(start, start + step) for start in range(0, len(self.cases.y), step))

    def refitting(self, X: Matrix, **options: Any) -> Job[Inference]:
        """Other columns, on the same rows and by the same method."""
        options |= self.design._asdict()
        y, weights = self.cases.y, self.cases.weights
        return inferring(self.family, X, y, weights, self.settings.firth, **options)

    @cached_property
    def weights(self) -> Floats:
        """(outputs x terms). An unknown one has a finite stand-in, as in `Inference.limiting`."""
        likelihood = self.inference.maximum.likelihood
        weights = np.zeros((len(likelihood.targets), len(self.terms)))
        weights[likelihood.equations] = self.inference.limiting.coef
        return weights

    @cached_property
    def limiting_covariance(self) -> Covariance:
        """That of `weights`, without the reference class."""
        df = np.where(self.known, np.nan_to_num(self.inference.limiting.df, posinf=np.inf), 0)
        return Covariance(self.inference.limiting.covariance_root, df.min(axis=0))

    @property
    def model(self) -> FittedModel:
        """The fitted model: these very estimates, and their covariance."""
        return complete(self.once(modelling))


def estimating(dataset: Dataset, settings: Settings) -> Job[Estimation]:
    own = settings.for_statistics()
    check_order(dataset, dataset.targets(), own)
    prepared = yield from preparing_rows(dataset, own)
    cases, count = prepared.training, len(prepared.classes)
    family = cast(LikelihoodFamily, choose_family(own.model, count, STATISTICS_MODEL.choices))
    references = exact_references(dataset, settings.reference)
    features = features_of(dataset, prepared.spec, cases.rows, references)
    sizes = len(cases.y), 1 + len(prepared.spec.names), count
    refuse_if_too_large(*sizes, settings.limit_factor, settings.profiles)
    chosen_steps(prepared, settings)  # A bad step is refused before the fit.
    leaks = yield from reported(
        finding_leaks(dataset, dataset.targets(), dataset.features), _CHECKING
    )
    inference = yield from inferring(
        family,
        cases.X,
        cases.y,
        cases.weights,
        settings.firth,
        profile=settings.profiles,
        **SurveyDesign.of(prepared)._asdict(),
    )
    return Estimation(settings, prepared, features, inference, [it for it in leaks if it.warning])


def testing_on(fit: Estimation, test: Source | None) -> Job[Estimation]:
    """The same fit, with the rows of another table to test on if one is given."""
    if test is None:
        return fit
    return replace(fit, prepared=(yield from with_test_table(fit.prepared, test, fit.settings)))


def modelling(fit: Estimation) -> Job[FittedModel]:
    if not fit.known.all():
        text = Message(
            "This fit cannot predict or be saved, as there is no estimate for {terms}.",
            terms=quoted_terms(fit.terms, np.flatnonzero(fit.unknown_terms).tolist()),
        )
        raise InputError(text, *firth_offers(fit.inference))
    return FittedModel(
        kind=fit.family.name,
        label=fit.label,
        classes=fit.prepared.classes,
        threshold=fit.settings.threshold if fit.rule.has_threshold else 0.5,
        spec=fit.spec,
        encoded_coef=fit.weights[:, 1:],
        encoded_intercept=fit.weights[:, 0],
        covariance=replace(
            fit.limiting_covariance, disclosure=(yield from finding_disclosure(fit))
        ),
        sampling=Sampling.of(fit.dataset),
    )


def finding_disclosure(fit: Estimation, published: Mask | None = None) -> Job[Message | None]:
    """Why the covariance of these terms, the intercept first, must not be passed on."""
    if fit.rare_classes:  # At the maximum, sum(p x) is the sum of that class's own rows.
        return Message(
            "Fewer than {fewest} cases have the class {name}, so the covariance would give their "
            "values away.",
            fewest=FEWEST_CASES,
            name=quote(fit.rare_classes[0]),
        )
    maximum, cases = fit.inference.maximum, fit.cases
    X, kept, weights = maximum.columns.X, np.array(maximum.columns.kept), fit.row_weights
    if published is not None and not (is_sent := published[kept]).all():
        # The rows of a level that stays behind tell nothing of the other estimates.
        weights = weights * (X.logits(np.where(is_sent, 0.0, 1.0)[None])[0] == 0)
        X, kept = X.of_terms(np.flatnonzero(is_sent)), kept[is_sent]
    units, sizes = np.arange(len(weights)), cases.counts
    if cases.groups is not None:
        units, sizes = np.unique(cases.groups, return_inverse=True)[1], None
    sizes = np.ones(units.max() + 1) if sizes is None else sizes
    information = fit.family.information(maximum.optimum.point.logits, maximum.likelihood.targets)
    parts: Iterator[Floats] = (row_weights for _, row_weights in information)
    if fit.family.shares_slopes:
        parts = iter([sum(s * v.sum() ** 2 for v, s in information) + np.zeros(len(weights))])
    at = yield from reported(dominated_term(X, parts, weights, units, sizes), _CHECKING)
    if at is None:
        return None
    term = next(it for it in fit.whole_terms if kept[at] - 1 in fit.places([it]))
    return Message(
        "Fewer than {fewest} cases decide an estimate for {term}, so the covariance would "
        "give their values away.",
        fewest=FEWEST_CASES,
        term=quote(term.title),
    )
