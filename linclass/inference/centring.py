"""Put columns on a common footing, so that no decision depends on their units or offsets."""

from dataclasses import dataclass

import numpy as np

from linclass.core.arrays import Floats, Mask
from linclass.core.jobs import Working
from linclass.core.matrix import Matrix
from linclass.core.messages import InputError, Message
from linclass.fit.collinearity import finding_collinear_terms
from linclass.fit.solvers.design_matrix import DesignMatrix, design_matrix
from linclass.inference.roots import gram_root, invert

EPSILON = float(np.finfo(float).eps)
WILDEST = 1e30
"""In spreads from the median. Newton's method spends about five steps on each power of ten."""
REDUNDANT_BELOW = 1e-7
"""A column is redundant when earlier ones leave less than this share of its length unexplained."""
NEVER_REDUNDANT_ABOVE = 1e-3
NEARLY_REDUNDANT_ABOVE = 1000
"""The variance inflation factor at which a standard error is about thirty times wider."""
_SAMPLE = 1000


@dataclass(frozen=True)
class CentredColumns:
    """Term 0 is the intercept and term j is X[:, j - 1]. The arrays hold only the kept terms."""

    X: DesignMatrix
    """(value - centre) / spread"""
    centres: Floats
    spreads: Floats
    is_one_sided: Mask
    """The terms of whole numbers that are never below their centre, or never above it."""
    rounding: float
    """How far storing the data as floats may have moved a centred value."""
    row_scales: Floats
    """They give each row a largest entry of 1, which changes neither rank nor separation."""
    root: Floats
    """A root of the Gram matrix of the rows so scaled."""
    kept: list[int]
    redundant: dict[int, tuple[int, ...]]
    """Each term left out, with the earlier terms that determine it: none, if it is constant."""
    nearly_redundant: list[int]
    """The kept terms that the other kept terms almost determine."""

    @property
    def term_count(self) -> int:
        return len(self.kept) + len(self.redundant)

    @property
    def is_well_conditioned(self) -> bool:
        """Whether it has no wild value or near copy, which would lead L-BFGS astray."""
        return bool(self.row_scales.min() > 1e-3) and not self.nearly_redundant

    @property
    def intercept_recipe(self) -> Floats:
        """Mixes the weights into the logit where every feature is zero."""
        return np.append(1.0, -self.centres[1:] / self.spreads[1:])

    def uncentred(self, weights: Floats) -> Floats:
        """Rows over the flattened weights become rows over the coefficients times their spreads."""
        terms = len(self.kept)
        by_class = weights.reshape(len(weights) // terms, terms, *weights.shape[1:]).copy()
        by_class[:, 0] = np.tensordot(self.intercept_recipe, by_class, (0, 1))
        return by_class.reshape(weights.shape)


def centre_columns(matrix: Matrix) -> Working[CentredColumns]:
    """The solvers' columns. They scale by the range, but separation needs a robust spread."""
    X = yield from design_matrix(matrix, "C")
    count = X.term_count
    centres, spreads, roundings = np.zeros(count), np.ones(count), np.zeros(count)
    is_one_sided, largest = np.zeros(count, bool), np.ones(len(matrix))
    for term, values in zip(X.dense_terms[1:], X.by_term[1:], strict=True):
        is_whole = all(np.array_equal(it, np.round(it)) for it in (values[:_SAMPLE], values))
        centres[term], spreads[term] = _centre(values)
        is_one_sided[term] = is_whole and (values.min() == 0 or values.max() == 0)
        if not is_whole and values.any():
            roundings[term] = EPSILON * abs(centres[term]) / spreads[term]
        np.maximum(largest, np.abs(values), out=largest)
        yield None

    root = yield from gram_root(X, largest**-2)
    yield None
    inflation = _inflation(root)
    yield None
    redundant = {}
    if not inflation.max() < NEVER_REDUNDANT_ABOVE**-2:
        redundant = yield from _partners_of_redundant(root, roundings)
    kept = [term for term in range(count) if term not in redundant]
    if redundant:
        X = X.of_terms(kept)
        root = yield from gram_root(root[:, kept].T)
        inflation = _inflation(root)
    return CentredColumns(
        X,
        centres[kept],
        spreads[kept],
        is_one_sided[kept],
        float(roundings[kept].max()),
        1 / largest,
        root,
        kept,
        redundant,
        [kept[at] for at in np.flatnonzero(inflation > NEARLY_REDUNDANT_ABOVE) if at],
    )


def _centre(values: Floats) -> tuple[float, float]:
    """In place. Medians, so that one wild value cannot squeeze the others into a tie."""
    sample = slice(None, None, len(values) // _SAMPLE | 1)
    centre = _middle(values[sample])
    values -= centre
    sizes = np.abs(values)
    values[sizes <= 2 * EPSILON * abs(centre)] = 0
    moved = values[sample] if np.count_nonzero(values[sample]) > _SAMPLE // 20 else values
    spread = _middle(np.abs(moved[moved != 0])) if moved.any() else 1.0
    if sizes.max() / WILDEST > spread:
        raise InputError(
            Message(
                "The value {value:g} is too far from the rest of its "
                "column for statistics. If it stands for a missing value, make it blank.",
                value=float(values[sizes.argmax()] + centre),
            )
        )
    values /= spread
    return centre, spread


def _middle(values: Floats) -> float:
    """The lower median. It is one of the values, so indicators stay exact."""
    middle = (len(values) - 1) // 2
    return float(np.partition(values, middle)[middle])


def _inflation(root: Floats) -> Floats:
    """Each term's squared length, over that of the part which the other terms leave."""
    if len(root) < root.shape[1] or not np.linalg.slogdet(root).sign:
        return np.full(root.shape[1], np.inf)
    with np.errstate(over="ignore"):
        return np.asarray((invert(root) ** 2).sum(axis=1) * (root**2).sum(axis=0))


def _partners_of_redundant(root: Floats, roundings: Floats) -> Working[dict[int, tuple[int, ...]]]:
    def tolerance(mixture: Floats) -> float:
        by_rounding = 4 * float(np.abs(mixture) @ roundings)
        return min(max(REDUNDANT_BELOW, by_rounding), NEVER_REDUNDANT_ABOVE)

    lengths = np.linalg.norm(root, axis=0)
    unit_columns = np.ascontiguousarray((root / np.where(lengths > 0, lengths, 1)).T)
    found = yield from finding_collinear_terms(unit_columns, tolerance)
    return {
        term: tuple((1 + np.flatnonzero(abs(mixture[1:term]) > 10 * tolerance(mixture))).tolist())
        for term, mixture in found.items()
    }
