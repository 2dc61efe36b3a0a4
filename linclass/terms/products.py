"""The dense columns of a matrix, each as a product of its factors' columns.

Every distinct factor is worked out once, and the results are stacked under a row of ones. A
column of the matrix is then the product of some rows of that stack.
"""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np

from linclass.codebook import ColumnSpec
from linclass.core.arrays import Floats, Indices
from linclass.terms.factors import Factor
from linclass.terms.term import Term

ONES = 0


class Products:
    def __init__(self, terms: Sequence[Term], specs: Sequence[ColumnSpec]) -> None:
        self._specs = specs
        place = {spec.name: at for at, spec in enumerate(specs)}
        rows_of: dict[Factor, range] = {}
        sources, recipes = [-1], list[tuple[int, ...]]()
        for term in terms:
            spans = []
            for factor in reversed(term.factors):
                if (rows := rows_of.get(factor)) is None:
                    rows = rows_of[factor] = range(len(sources), len(sources) + len(factor.names()))
                    sources += [place[factor.column]] * len(rows)
                spans.append(rows)
            recipes += product(*spans)
        self._factors = [(it, place[it.column], rows) for it, rows in rows_of.items() if rows]
        self.sources: Indices = np.array(sources, np.intp)
        """For each row of the stack, the index of the spec that it comes from."""
        longest = max(map(len, recipes), default=1)
        padded = [(*recipe, *[ONES] * (longest - len(recipe))) for recipe in recipes]
        self.recipes: Indices = np.array(padded, np.intp).reshape(-1, longest)
        """For each column of the matrix, the rows of the stack to multiply."""
        self._is_stack = recipes == [(row,) for row in range(1, len(sources))]

    def stack(self, values: Floats | Mapping[int, Floats], length: int) -> Floats:
        """From each spec's values, without blanks. A spec that a mapping lacks gets ones."""
        stack = np.empty((len(self.sources), length))
        stack[ONES] = 1
        for factor, source, rows in self._factors:
            given = not isinstance(values, Mapping) or source in values
            encoded = factor.encode(values[source], self._specs[source]) if given else 1
            stack[rows.start : rows.stop] = encoded
        return stack

    def columns(self, values: Floats | Mapping[int, Floats], length: int) -> Floats:
        """(columns x rows)"""
        stack = self.stack(values, length)
        return stack[1:] if self._is_stack else multiplied(stack, self.recipes)


def multiplied(stack: Floats, recipes: Indices) -> Floats:
    columns: Floats = stack.take(recipes[:, 0], axis=0)
    for rows in recipes.T[1:]:
        columns *= stack.take(rows, axis=0)
    return columns
