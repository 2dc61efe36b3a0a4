"""The statistics' fit, on which every further question is answered."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np

from linclass.arrays import Floats, Indices, Mask
from linclass.columns import Dataset
from linclass.experiment.model import Model
from linclass.experiment.sampling import Sampling
from linclass.experiment.settings import Settings
from linclass.experiment.statistics_rows import CompleteRows, EncodedRows
from linclass.fit import FAMILIES, DecisionRule
from linclass.inference.disclosure import FEWEST_CASES, dominated_term
from linclass.inference.infer import Inference, inferring
from linclass.inference.uncertainty import Uncertainty
from linclass.jobs import Job, Progress, complete, reported
from linclass.messages import Fix, InputError, Message, quote
from linclass.scoring.cases import Cases, can_be_counts
from linclass.terms import ModelSpec
from linclass.terms.learning import scaling_by_column
from linclass.terms.naming import quoted_terms
from linclass.terms.term import Term

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Fitted:
    dataset: Dataset
    settings: Settings
    rows: CompleteRows
    inference: Inference
    _answers: dict[object, Any] = field(default_factory=dict, repr=False)

    def once(self, question: Callable[["Fitted"], Job[T]]) -> Job[T]:
        """The answer is kept, so that a table, a figure and a report share it."""
        if question not in self._answers:
            self._answers[question] = yield from question(self)
        return cast(T, self._answers[question])

    @property
    def spec(self) -> ModelSpec:
        return self.rows.spec

    @property
    def classes(self) -> tuple[str, ...]:
        """The reference first."""
        return self.rows.label.levels

    @property
    def shown_classes(self) -> slice:
        """Of two probabilities, the second says it all."""
        return slice(1 if len(self.classes) == 2 else 0, None)

    @property
    def row_weights(self) -> Floats:
        return self.inference.maximum.likelihood.row_weights

    @cached_property
    def cases(self) -> Cases:
        rows, y = self.rows, self.inference.maximum.likelihood.y
        return Cases(rows.rows, y, rows.weights, rows.groups, can_be_counts(rows.weights))

    @cached_property
    def flags(self) -> set[str]:
        return {it.name for it in self.rows.features if it.is_flag}

    @cached_property
    def known(self) -> Mask:
        """Modelled classes x terms: where there is a finite estimate."""
        return ~np.isnan(self.inference.coefficients.coef)

    @property
    def unknown_terms(self) -> Mask:
        """Those that lack an estimate in some class."""
        return np.asarray(~self.known.all(axis=0))

    @cached_property
    def _places(self) -> dict[Term, range]:
        return dict(zip(self.spec.terms, self.spec.places, strict=True))

    def places(self, terms: Sequence[Term]) -> Indices:
        """Their columns in the matrix, which has none for the intercept."""
        return np.array([at for term in terms for at in self._places[term]], np.intp)

    def matrix(self, terms: Sequence[Term] | None = None) -> EncodedRows:
        """Of all the terms, or of some, coded as they are in the whole model."""
        spec = self.spec
        if terms is not None:
            names = {name for term in terms for name in term.columns}
            columns = {it.name: it for it in spec.columns if it.name in names}
            scaling = scaling_by_column(terms, columns)
            spec = replace(spec, columns=(*columns.values(),), terms=(*terms,), scaling=scaling)
        return EncodedRows(self.dataset, spec, self.rows.rows)

    def pieces(self, numbers_per_row: int = 1) -> Iterator[slice]:
        step = max(2**19 // max(len(self.spec.dense_places), numbers_per_row, 16), 64)
        return (slice(start, start + step) for start in range(0, len(self.rows.rows), step))

    def refitting(self, terms: Sequence[Term], profile: bool = False) -> Job[Inference]:
        """Some of the terms alone, on the same rows and by the same method."""
        rows, firth = self.rows, self.settings.firth
        X, y = self.matrix(terms), self.cases.y
        return inferring(X, y, rows.weights, firth, groups=rows.groups, profile=profile)

    @property
    def rule(self) -> DecisionRule:
        """For a logit for every class."""
        return DecisionRule(FAMILIES["softmax"], len(self.classes), self.settings.threshold)

    @cached_property
    def uncertainty(self) -> Uncertainty:
        df = np.where(self.known, np.nan_to_num(self.inference.limiting.df, posinf=np.inf), 0)
        return Uncertainty(self.inference.limiting.covariance_root, df.min(axis=0))

    @property
    def model(self) -> Model:
        return complete(self.once(modelling))

    def finding_disclosure(self, published: Mask | None = None) -> Job[Message | None]:
        """Why the covariance of these terms, the intercept first, must not be passed on."""
        maximum, cases = self.inference.maximum, self.cases
        X, kept, weights = maximum.columns.blocks, np.array(maximum.columns.kept), self.row_weights
        if published is not None and not (is_sent := published[kept]).all():
            # The rows of a level that stays behind tell nothing of the other estimates.
            weights = weights * (X.logits(np.where(is_sent, 0.0, 1.0)[None])[0] == 0)
            X, kept = X.of_terms(np.flatnonzero(is_sent)), kept[is_sent]
        units, sizes = np.arange(len(weights)), cases.counts
        if cases.groups is not None:
            units, sizes = np.unique(cases.groups, return_inverse=True)[1], None
        sizes = np.ones(units.max() + 1) if sizes is None else sizes
        p = self.rule.probabilities(maximum.summit.point.logits.T).T
        search = dominated_term(X, p, weights, units, sizes)
        at = yield from reported(search, Progress(Message("Checking the terms")))
        if at is None:
            return None
        term = next(it for it, places in self._places.items() if kept[at] - 1 in places)
        return Message(
            "Fewer than {fewest} cases decide an estimate for {term}, so the covariance would "
            "give their values away.",
            fewest=FEWEST_CASES,
            term=quote(term_name(term)),
        )


def modelling(fitted: Fitted) -> Job[Model]:
    if not fitted.known.all():
        names = ("intercept", *fitted.spec.names)
        text = Message(
            "This fit cannot predict or be saved, as there is no estimate for {terms}.",
            terms=quoted_terms(names, np.flatnonzero(fitted.unknown_terms).tolist()),
        )
        can_mend = len(fitted.classes) == 2 and not fitted.settings.firth
        raise InputError(
            text, *[Fix(Message("Use Firth's correction"), {"firth": True})] * can_mend
        )
    weights, is_pair = fitted.inference.coefficients.coef, len(fitted.classes) == 2
    if not is_pair:
        weights = np.vstack([np.zeros_like(weights[0]), weights])
    return Model(
        kind="logistic" if is_pair else "softmax",
        label=fitted.rows.label.name,
        classes=fitted.classes,
        threshold=fitted.settings.threshold if is_pair else 0.5,
        spec=fitted.spec,
        encoded_coef=weights[:, 1:],
        encoded_intercept=weights[:, 0],
        uncertainty=replace(
            fitted.uncertainty, disclosure=(yield from fitted.finding_disclosure())
        ),
        sampling=Sampling.of(fitted.dataset),
    )


def term_name(term: Term) -> str:
    return ":".join(
        it.column if it.kind in ("number", "category") else it.spelled() for it in term.factors
    )
