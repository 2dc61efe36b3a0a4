"""The one way from columns to a matrix: for training, statistics, prediction and plots."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from linclass.codebook import ChosenRows, Codebook, ColumnSpec, Dataset
from linclass.codebook.flags import Flags
from linclass.codebook.new_rows import reading_new_rows
from linclass.codebook.spec import TableShape
from linclass.core.arrays import Floats, Indices, Mask
from linclass.core.jobs import Job, Working, complete
from linclass.core.matrix import NARROW, Block, Matrix, Numbers
from linclass.core.messages import InputError, Message, quote
from linclass.read import Table
from linclass.terms.factors import Category, Factor, Number, Standardised
from linclass.terms.factors.power import as_power
from linclass.terms.products import Products
from linclass.terms.scaling import Scaling
from linclass.terms.term import Term

# Encoding this many numbers at a time stays within the processor's cache.
_BLOCK = 2**16
_LARGEST_TERM = 1e290


@dataclass(frozen=True, eq=False)
class ModelSpec:
    """The terms, and all that they and their columns learned from the training rows.

    `values` are (rows x columns): numbers, with NaN for blank, or indices into a category's
    levels, with -1 for unseen.
    """

    columns: tuple[ColumnSpec, ...]
    terms: tuple[Term, ...]
    scaling: Scaling
    shape: TableShape
    made_from: Mapping[str, object]
    """The settings behind the terms, for a reader of the saved model. Nothing depends on them."""
    codebook: Codebook | None = None
    """Of the columns that the model rests on, its label among them."""

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Of the matrix's columns."""
        return tuple(name for term in self.terms for name in term.names)

    @cached_property
    def places(self) -> list[range]:
        """Each term's columns in the matrix."""
        edges = accumulate((len(term.names) for term in self.terms), initial=0)
        return [range(*ends) for ends in pairwise(edges)]

    @cached_property
    def in_own_units(self) -> bool:
        """Whether no term is per standard deviation."""
        bases = (as_power(factor).base for term in self.terms for factor in term.factors)
        return not any(isinstance(base, Standardised) for base in bases)

    @cached_property
    def is_plain(self) -> bool:
        """Whether each term is just a column."""
        return all(_is_a_column(term, Number, Category) for term in self.terms)

    @property
    def highest_order(self) -> int:
        """The most numbers that any term multiplies in their own units."""
        if not self.in_own_units:
            return 1
        powers = ([as_power(it) for it in term.factors] for term in self.terms)
        return max(sum(it.exponent for it in each if it.base.is_single) for each in powers)

    def values_of(self, dataset: Dataset, rows: Indices) -> Floats:
        return complete(self._gathering(ChosenRows(dataset, rows)))

    def read(self, table: Table) -> tuple[Floats, Flags]:
        return complete(self.reading(table))

    def reading(self, table: Table, groups: Indices | None = None) -> Job[tuple[Floats, Flags]]:
        """The values of a new table, and what is doubtful about them."""
        factors = (factor for term in self.terms for factor in term.factors)
        averages = any(isinstance(it, Category) and any(it.stand_in) for it in factors)
        once = [it.name for it in self.codebook.entries if it.per_group] if self.codebook else []
        return reading_new_rows(
            table, self.columns, self.shape, self.refusals, averages, once, groups
        )

    def refusals(self, spec: ColumnSpec, values: Floats) -> Iterator[tuple[str, Mask]]:
        """Each factor that cannot take some of this column's values, and which those are."""
        for factor, largest in self._demands.get(spec.name, {}).items():
            with np.errstate(all="ignore"):
                fits = np.abs(factor.encode(values, spec)).max(axis=0) <= largest
            if (refused := ~fits & ~np.isnan(values)).any():
                yield factor.spelled(), refused

    def encode(self, values: Floats) -> Matrix:
        """The design matrix of these values."""
        return complete(self._encoding(values))

    def encoding(self, chosen: ChosenRows) -> Working[Matrix]:
        """Likewise of some rows of the table that the spec was learned from, with pauses."""
        return (yield from self._encoding((yield from self._gathering(chosen))))

    def _gathering(self, chosen: ChosenRows) -> Working[Floats]:
        columns = {column.name: column for column in chosen.dataset.columns}
        values = np.empty((len(self.columns), len(chosen.rows)))
        for at, spec in enumerate(self.columns):
            values[at] = spec.values_from(columns[spec.name], chosen.rows)
            yield None
        return values.T

    def _encoding(self, values: Floats) -> Working[Matrix]:
        blocks: list[Block] = []
        for block in self.category_blocks(values):
            blocks.append(block)
            yield None
        if len(self.dense_places) or not blocks:
            numbers = self._room_for_numbers(len(values))
            step = max(256, _BLOCK // max(numbers.shape[1], 1))
            for start in range(0, len(values), step):
                rows = slice(start, start + step)
                numbers[rows] = self._dense(values[rows])
                yield None
            blocks.insert(0, Numbers(self.dense_places, numbers))
        return Matrix(blocks)

    def category_blocks(self, values: Floats) -> Iterator[Block]:
        """A category that stands alone stays as codes."""
        for category, at, places in self._categories:
            yield category.block(values[:, at], self.columns[at], places)

    @cached_property
    def dense_places(self) -> Indices:
        """The matrix's columns that `products` makes."""
        pairs = zip(self.terms, self.places, strict=True)
        dense = [at for term, places in pairs if not _is_a_column(term, Category) for at in places]
        return np.array(dense, np.intp)

    @cached_property
    def products(self) -> Products:
        return Products([it for it in self.terms if not _is_a_column(it, Category)], self.columns)

    def _room_for_numbers(self, rows: int) -> Floats:
        """A few columns are made and multiplied one at a time, so each lies contiguous."""
        width = len(self.dense_places)
        return np.empty((rows, width), order="F" if width < NARROW else "C")

    def _dense(self, values: Floats) -> Floats:
        """The matrix's dense columns: blanks imputed, then multiplied, centred and scaled."""
        filled = np.where(np.isnan(values), self._typical, values).T
        with np.errstate(all="ignore"):
            columns = self.products.columns(filled, len(values))
            columns -= self.scaling.centers[self.dense_places, None]
            columns /= self.scaling.scales[self.dense_places, None]
        if not np.isfinite(columns).all():
            name = self.names[self.dense_places[np.isfinite(columns).all(axis=1).argmin()]]
            raise InputError(
                Message("The values of {term} are too large to compute with.", term=quote(name))
            )
        return columns.T

    @cached_property
    def _typical(self) -> Floats:
        return np.array([spec.typical for spec in self.columns])

    @cached_property
    def _categories(self) -> list[tuple[Category, int, Indices]]:
        at = {spec.name: at for at, spec in enumerate(self.columns)}
        return [
            (factor, at[factor.column], np.array(places, np.intp))
            for term, places in zip(self.terms, self.places, strict=True)
            if len(term.factors) == 1 and isinstance(factor := term.factors[0], Category) and places
        ]

    @cached_property
    def _demands(self) -> dict[str, dict[Factor, float]]:
        """By column, how large each factor may be for all its products to stay finite."""
        demands: dict[str, dict[Factor, float]] = {}
        for term in self.terms:
            for factor in () if _is_a_column(term, Number) else term.factors:
                if not isinstance(factor, Category):
                    known = demands.setdefault(factor.column, {})
                    largest = _LARGEST_TERM ** (1 / len(term.factors))
                    known[factor] = min(largest, known.get(factor, largest))
        return demands


def _is_a_column(term: Term, *kinds: type[Factor]) -> bool:
    return len(term.factors) == 1 and isinstance(term.factors[0], kinds)
