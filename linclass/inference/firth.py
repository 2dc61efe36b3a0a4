"""Firth's correction for two classes: maximise  log-likelihood + log det(information) / 2.

The added term falls without limit as probabilities near 0 or 1, so the estimates are always
finite. With h the rows' leverages, the gradient is  sum_i (w_i (y_i - p_i) + h_i (1/2 - p_i)) x_i,
so the correction is a change to each row's error.
"""

import math
from functools import partial
from typing import NamedTuple

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.jobs import Working
from linclass.core.products import inner, matmul
from linclass.fit.solvers.newton import conjugate_gradients
from linclass.fit.solvers.objective import Point
from linclass.inference.likelihood import Likelihood
from linclass.inference.roots import SLICE, gram_root, invert, row_runs

SLIGHT = 0.01
"""While every logit's variance is below this, the correction hardly bends the likelihood."""
_FEW_MULTIPLICATIONS = min(SLICE, 20_000_000)


class _Influence(NamedTuple):
    """What the correction is made of, at some logits."""

    logits: Floats
    root: Floats
    """A root of the information."""
    log_determinant: float
    """That of the root."""
    whitening: Floats
    """Takes the columns to coordinates in which the information is the identity."""
    logit_variances: Floats
    variances: Floats
    """p (1 - p)"""
    tilts: Floats
    """1 - 2 p"""


class FirthLikelihood(Likelihood):
    _latest: _Influence | None = None

    def null_weights(self, added: float = 0.0) -> Floats:
        """Each term adds half a row to each class."""
        return super().null_weights(added + self.shape[1] / 2)

    def evaluating(self, weights: Floats, logits: Floats) -> Working[Point]:
        plain = yield from super().evaluating(weights, logits)
        influence = yield from self._influence(logits)
        pull = influence.variances * influence.logit_variances * influence.tilts / 2
        plain.logit_gradient[0] -= pull
        return plain._replace(value=plain.loss - influence.log_determinant / self.total_weight)

    def information_root(self, logits: Floats) -> Working[Floats]:
        return (yield from self._influence(logits)).root

    def hessian_times(self, point: Point, direction: Floats) -> Working[Floats]:
        *_, whitening, logit_variances, variances, tilts = yield from self._influence(point.logits)
        moves = self.X.logits(direction)[0]
        if self.X.row_count * whitening.size > _FEW_MULTIPLICATIONS:
            # As if each row gained its leverage in weight, which is exact for a saturated model.
            bend = 2 * variances * logit_variances * moves
        else:
            white = self.X.logits(whitening)
            precisions = self.row_weights * variances
            information_change = inner(white * (precisions * tilts * moves), white)
            through_others = tilts * (white * matmul(information_change, white)).sum(axis=0)
            bend = through_others - logit_variances * (1 - 6 * variances) * moves
        return self.X.transpose_times(
            (self.normalised_weights * variances * (moves + bend / 2))[None]
        )

    def newton_direction(self, point: Point, gradient: Floats, root: Floats) -> Working[Floats]:
        divide = partial(self.divide, root=root)
        if (yield from self._influence(point.logits)).logit_variances.max() < SLIGHT:
            return divide(-gradient)
        direction, _ = yield from conjugate_gradients(self, point, gradient, divide, lambda _: 1e-6)
        # A leap to where every probability is 0 or 1 would leave no information to come back by.
        reach = 5 + float(np.abs(point.logits).max())
        return direction * (reach / max(reach, float(np.abs(self.X.logits(direction)).max())))

    def _influence(self, logits: Floats) -> Working[_Influence]:
        if self._latest is not None and self._latest.logits is logits:
            return self._latest
        lesser_odds = np.exp(-np.abs(logits[0]))
        variances = lesser_odds / (1 + lesser_odds) ** 2
        tilts = np.copysign((1 - lesser_odds) / (1 + lesser_odds), -logits[0])
        root = yield from gram_root(self.X, self.row_weights * variances)
        is_square = len(root) == self.X.term_count
        size = float(np.linalg.slogdet(root).logabsdet) if is_square else -math.inf
        whitening, lengths = np.zeros((0, self.X.term_count)), np.zeros(len(variances))
        if size > -math.inf:
            whitening = np.ascontiguousarray(invert(root).T)
            for rows in row_runs(self.X, len(whitening)):
                with np.errstate(over="ignore", invalid="ignore"):
                    white = self.X.of_rows(rows).logits(whitening)
                    lengths[rows] = np.einsum("tr,tr->r", white, white)
                yield None
        if not lengths.max() < 1e150:  # No information is left, to within rounding.
            size, lengths = -math.inf, np.zeros_like(lengths)
        self._latest = _Influence(logits, root, size, whitening, lengths, variances, tilts)
        return self._latest
