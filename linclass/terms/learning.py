"""From settings and training rows to a ModelSpec."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from linclass.codebook import ChosenRows, ColumnSpec, Dataset
from linclass.codebook.spec import TableShape, learn_column
from linclass.core.arrays import Floats, Indices
from linclass.core.descriptive import center_and_scale
from linclass.core.jobs import Working, complete
from linclass.core.messages import Fix, InputError, Message
from linclass.terms.factors import Category, Factor, Number
from linclass.terms.model_spec import ModelSpec
from linclass.terms.options import TermOptions
from linclass.terms.polynomial import polynomial_terms, product_count, symmetric_reference
from linclass.terms.references import reference_index
from linclass.terms.scaling import Scaling, measured_from_means
from linclass.terms.size import check_formula_size, check_polynomial_size
from linclass.terms.term import Term


def learn_spec(
    dataset: Dataset,
    rows: Indices,
    options: TermOptions,
    counts: Floats | None = None,
    with_references: bool = False,
) -> ModelSpec:
    return complete(learning_spec(ChosenRows(dataset, rows), options, counts, with_references))


def learning_spec(
    chosen: ChosenRows,
    options: TermOptions,
    counts: Floats | None = None,
    with_references: bool = False,
) -> Working[ModelSpec]:
    """Fills, scales, levels and knots come from these rows alone, so others can test the model.

    `counts` says how many cases each row stands for. A formula's categories have a reference
    level, as in R. Without a formula they have one only `with_references`.
    """
    dataset = chosen.dataset
    if not len(chosen.rows) or not dataset.features:
        raise InputError(Message("There are no rows or no features to learn from."))
    specs = {}
    for position, column in enumerate(dataset.columns):
        if column.role == "feature":
            values = column.values[chosen.rows]
            specs[column.name] = learn_column(column, position, values, options.standardize, counts)
            yield None
    learner = _Learner(chosen, options, counts, specs)
    if options.terms:
        terms = learner.formula_terms(options.terms)
    else:
        terms = learner.polynomial_terms(with_references)
    yield None
    table = dataset.table
    label = table.index(dataset.label.name) if dataset.label else None
    spec = ModelSpec(
        tuple(learner.specs.values()),
        tuple(terms),
        scaling_by_column(terms, learner.specs),
        TableShape(table.form.header, len(table.names), label),
        {
            "standardize": options.standardize,
            "degree": 1 if options.terms else options.degree,
            "formula": options.terms,
        },
        dataset.codebook.of_model({name: it.levels for name, it in specs.items()}),
    )
    if options.standardize and options.terms and not spec.is_plain:
        return replace(spec, scaling=(yield from _learning_scaling(spec, chosen, counts)))
    return spec


def scaling_by_column(terms: Sequence[Term], specs: Mapping[str, ColumnSpec]) -> Scaling:
    """A term that is just a number is scaled as its column is, and no other term is."""
    centers: list[float] = []
    scales: list[float] = []
    for term in terms:
        first, spec = term.factors[0], specs[term.factors[0].column]
        is_number = len(term.factors) == 1 and isinstance(first, Number)
        centers += [spec.center] if is_number else [0.0] * len(term.names)
        scales += [spec.scale] if is_number else [1.0] * len(term.names)
    return Scaling(terms, np.array(centers), np.array(scales))


def _learning_scaling(
    spec: ModelSpec, chosen: ChosenRows, counts: Floats | None
) -> Working[Scaling]:
    centers, scales = np.zeros(len(spec.names)), np.ones(len(spec.names))
    unscaled = replace(spec, scaling=Scaling(spec.terms, centers.copy(), scales.copy()))
    numbers = (yield from unscaled.encoding(chosen)).blocks[0].dense()
    pairs = zip(spec.terms, spec.places, strict=True)
    indicators = {at for term, places in pairs if term.is_indicators for at in places}
    for place, column in zip(spec.dense_places.tolist(), numbers.T, strict=False):
        if place not in indicators:
            centers[place], scales[place] = center_and_scale(column, counts)
            yield None
    return Scaling(spec.terms, centers, scales)


class _Learner:
    def __init__(
        self,
        chosen: ChosenRows,
        options: TermOptions,
        counts: Floats | None,
        specs: dict[str, ColumnSpec],
    ) -> None:
        self._chosen, self._dataset = chosen, chosen.dataset
        self._options, self._counts = options, counts
        self._columns = {column.name: column for column in self._dataset.features}
        self.specs = specs

    def polynomial_terms(self, with_references: bool) -> list[Term]:
        reference = self._reference if with_references else symmetric_reference
        specs, degree = list(self.specs.values()), self._options.degree
        categories = {it.name: self._category(it, reference(it)) for it in specs if it.levels}
        numbers = len(specs) - len(categories)
        products = product_count(numbers, degree)
        check_polynomial_size(numbers, list(categories.values()), products, self._dataset.table)
        return polynomial_terms(specs, categories, degree, self._options.standardize)

    def formula_terms(self, text: str) -> list[Term]:
        # On use, since the page's first plot needs no parser.
        from linclass.terms.checking import usable_terms
        from linclass.terms.parsing import parse_formula

        formula = parse_formula(text, self._dataset.table)
        written = usable_terms(formula, self._dataset, self._dataset.targets().rows)
        if not written:
            raise InputError(
                Message("Every term uses a column that is ignored."),
                Fix(Message("Ignore no column"), {"ignore": ()}),
            )

        @cache
        def learned(factor: Factor, with_reference: bool) -> Factor:
            spec = self.specs[factor.column]
            if spec.levels:
                return self._category(spec, self._reference(spec) if with_reference else None)
            values = self._values(spec)
            known = ~np.isnan(values)
            if not known.any():
                return factor.learn(np.array([spec.typical]), None)
            return factor.learn(
                values[known], None if self._counts is None else self._counts[known]
            )

        terms = [
            Term(
                tuple(
                    learned(factor, self._has_margin(factor, term, written[:at]))
                    for factor in term.factors
                )
            )
            for at, term in enumerate(written)
        ]
        check_formula_size(formula, written, terms, self._dataset.table)
        return measured_from_means(terms, cache(self._mean)) if self._options.standardize else terms

    def _has_margin(self, factor: Factor, term: Term, earlier: Sequence[Term]) -> bool:
        """R's rule: a category needs no indicator for its reference if the model has the rest of
        the product already. So `a:x` gives x a slope for every level, but `x + a:x` one fewer."""
        rest = set(term.factors) - {factor}
        if not rest or not self.specs[factor.column].levels:
            return True
        return any(rest.issubset(other.factors) for other in earlier)

    def _values(self, spec: ColumnSpec) -> Floats:
        column = self._columns[spec.name]
        return spec.values_from(column, self._chosen.rows)

    def _mean(self, factor: Factor) -> float:
        spec = self.specs[factor.column]
        values = np.nan_to_num(self._values(spec), nan=spec.typical)
        return center_and_scale(factor.encode(values, spec)[0], self._counts)[0]

    def _reference(self, spec: ColumnSpec) -> int:
        return reference_index(self._dataset, spec, self._options.reference)

    def _category(self, spec: ColumnSpec, reference: int | None) -> Category:
        cases = np.bincount(self._values(spec).astype(np.intp), self._counts, len(spec.levels))
        return Category.without(reference, spec, self._options.stand_in(cases.astype(float)))
