"""The model's columns on the rows that were fitted, with each category's reference first."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from linclass.codebook import Dataset
from linclass.core.arrays import Floats, Indices, distinct
from linclass.core.messages import InputError, Message, quote, quoted_list
from linclass.terms import ModelSpec
from linclass.terms.references import compare_with, find_level
from linclass.terms.term import Term


@dataclass(frozen=True)
class Variable:
    """A column on the complete rows."""

    name: str
    values: Floats | Indices
    """Numbers, or indices into `levels`."""
    levels: tuple[str, ...] = ()
    """The levels that occur, with the reference first. Empty for a number column."""
    choices: tuple[str, ...] = ()
    """The same levels in their usual order."""
    terms: tuple[str, ...] = ()
    """The columns of the matrix that depend on it."""
    has_reference: bool = False

    @property
    def is_flag(self) -> bool:
        """Whether it is a number that is always 0 or 1."""
        parts = (self.values[:100], self.values)
        return not self.levels and all(((it == 0) | (it == 1)).all() for it in parts)


def features_of(
    dataset: Dataset, spec: ModelSpec, rows: Indices, references: Mapping[str, str]
) -> list[Variable]:
    using, is_whole = terms_by_column(spec), len(rows) == dataset.table.row_count
    features = (
        Variable(it.name, it.values if is_whole else it.values[rows])
        if it.is_numeric
        else category(it.name, it.values[rows], it.levels, references)
        for it in dataset.features
    )
    return [_within(using[it.name], it) for it in features]


def terms_by_column(spec: ModelSpec) -> dict[str, list[Term]]:
    using: dict[str, list[Term]] = {column.name: [] for column in spec.columns}
    for term in spec.terms:
        for name in term.columns:
            using[name].append(term)
    return using


def _within(terms: list[Term], feature: Variable) -> Variable:
    own = (factor for term in terms for factor in term.factors if factor.column == feature.name)
    return replace(
        feature,
        terms=tuple(name for term in terms for name in term.names),
        has_reference=any(len(factor.names()) < len(feature.levels) for factor in own),
    )


def category(
    name: str, values: Indices, levels: tuple[str, ...], references: Mapping[str, str]
) -> Variable:
    order = distinct(values).tolist()
    choices = tuple(levels[index] for index in order)
    wanted = references.get(name, choices[0])
    found = find_level(wanted, choices)
    if found is None:
        raise InputError(
            Message(
                "No complete row has {level} in column {name}, so it cannot be the reference. "
                "The levels are {levels}.",
                level=quote(wanted),
                name=quote(name),
                levels=quoted_list(choices),
            ),
            compare_with(choices[0], name, references),
        )
    order.insert(0, order.pop(found))
    positions = np.zeros(len(levels), np.intp)
    positions[order] = np.arange(len(order))
    return Variable(name, positions[values], tuple(levels[index] for index in order), choices)
