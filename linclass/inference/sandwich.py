"""The sandwich (cluster-robust) covariance, for rows in groups such as the visits of a patient.

With the bread B as the inverse information, and s_g the score (gradient) of group g's rows:

    B (sum_g s_g s_g') B  *  G / (G - 1)

In a stratified survey each stratum has such a sum and such a factor of its own, with its groups'
scores measured from their mean. The sandwich measures how groups differ, so it is only as good as
the number of groups behind a term.
"""

import math
from dataclasses import replace

import numpy as np

from linclass.core.arrays import Floats, Indices, Mask
from linclass.core.distributions import f_tail
from linclass.core.jobs import Working
from linclass.core.matrix import Codes
from linclass.core.products import gram, matmul
from linclass.fit.families import RowFit
from linclass.inference.maximum_likelihood import MaximumLikelihood
from linclass.inference.roots import gram_root, invert
from linclass.inference.significance import LikelihoodRatio

MANY_GROUPS = 30
"""With fewer behind a term, Student's t judges it and not the normal distribution."""
MOST_LEVERAGE = 0.499
"""A term has no error if the fit absorbs more than this share of the variation between groups."""


class Sandwich:
    def __init__(
        self, maximum: MaximumLikelihood, groups: Indices, strata: Indices | None = None
    ) -> None:
        """Each row has a group, and may have a stratum that holds at least two groups."""
        groups = np.unique(groups, return_inverse=True)[1]
        likelihood, best = maximum.likelihood, maximum.optimum.point
        self.likelihood, self.best, self.root, self.groups = likelihood, best, maximum.root, groups
        self.count = int(groups.max()) + 1
        self.stratum_of_group = np.zeros(self.count, np.intp)
        if strata is not None:
            self.stratum_of_group[groups] = np.unique(strata, return_inverse=True)[1]
        self.design_df = self.count - 1 - int(self.stratum_of_group.max())
        """The groups less the strata."""
        logit_gradient = likelihood.family.gradient(best.logits, likelihood.targets)
        self.fit = RowFit(best.logits, likelihood.targets, logit_gradient)

    def meat_root(self, separated: Mask) -> Working[Floats]:
        """M for which the covariance is (R M)(R M)', where the bread is R R' and R is `root`.

        Rows that Firth's correction keeps from certainty (`separated`) all agree, which would pass
        for precision. They count as if each group's rows were copies of one uncertain row.
        """
        scores = yield from self._sums_by_group(self.best.logit_gradient, self.groups)
        sizes = np.bincount(stratum := self.stratum_of_group)
        scores -= np.array([np.bincount(stratum, it) / sizes for it in scores])[:, stratum]
        factors = (sizes / (sizes - 1))[stratum]
        if separated.any():
            deviations = np.sqrt(self.likelihood.family.hessian_diagonal(self.fit)) * separated
            scores = np.hstack([scores, (yield from self._sums_by_group(deviations, self.groups))])
        meat_root = yield from gram_root(scores, np.resize(factors, scores.shape[1]))
        return matmul(meat_root, self.root).T

    def degrees_of_freedom(self, contrast: Floats) -> Working[float]:
        """For the coefficient `contrast @ weights.ravel()`. NaN if the groups cannot judge it."""
        likelihood = self.likelihood
        direction = self.root @ (contrast @ self.root) / np.linalg.norm(contrast @ self.root)
        logit_change = likelihood.columns.logits(direction.reshape(likelihood.shape))
        gradient_change = likelihood.family.information_times(self.fit, logit_change)
        # Each group's share of the coefficient's variance, were the rows independent.
        shares = np.bincount(
            self.groups, (logit_change * gradient_change).sum(axis=0) * likelihood.row_weights
        )
        effective_count = float(shares.sum() ** 2 / (shares @ shares))
        yield None
        df = (effective_count - 1) * self.design_df / (self.count - 1)
        if df >= MANY_GROUPS - 1:
            return math.inf
        # A term that is fitted to one group leaves that group no residual to show its variance by.
        largest = np.argsort(-shares)[: 3 * MANY_GROUPS]
        rank = np.full(self.count, -1, np.intp)
        rank[largest] = np.arange(len(largest))
        sums = yield from self._sums_by_group(gradient_change, rank[self.groups])
        leverage = (matmul(sums.T, self.root) ** 2).sum()
        return max(df, 1.0) if leverage <= MOST_LEVERAGE else math.nan

    def joint_degrees_of_freedom(self, contrasts: Floats) -> Working[float]:
        """The least among the directions that these rows span, whose robust covariance is I.

        The directions are those of the design effects, which no recoding of a term can move.
        """
        axes = np.linalg.svd(matmul(contrasts, self.root), full_matrices=False)[0].T
        each = []
        for contrast in axes @ contrasts:
            each.append((yield from self.degrees_of_freedom(contrast)))
        return float(np.min(each))

    def corrected(self, test: LikelihoodRatio, meat_root: Floats) -> Working[LikelihoodRatio]:
        """Rao and Scott's second-order correction of the test that every slope is zero.

        The design effects are the eigenvalues of the slopes' covariance over what it would be for
        independent rows. The statistic is divided by their mean.
        """
        is_slope = np.arange(len(self.root)) % self.likelihood.shape[1] > 0
        of_slopes = self.root[is_slope & self.likelihood.is_distinct]
        whitening = invert((yield from gram_root(of_slopes))).T
        yield None
        robust = matmul(of_slopes, meat_root)
        yield None
        effects = gram(matmul(whitening, robust))  # They are its eigenvalues.
        total = float(effects.trace())
        df = total**2 / float((effects**2).sum())
        p_value = f_tail(test.statistic / total, df, self.design_df)
        return replace(test, statistic=test.statistic * test.df / total, p_value=p_value)

    def _sums_by_group(self, logit_gradient: Floats, groups: Indices) -> Working[Floats]:
        """(weights x groups): what each adds to the gradient. Rows of group -1 are left out."""
        rows = np.flatnonzero(groups >= 0) if groups.min() < 0 else slice(None)
        X, count, sums = self.likelihood.X.of_rows(rows), int(groups.max()) + 1, []
        as_category = Codes(np.arange(count, dtype=np.intp), groups[rows], np.zeros(count))
        for of_equation in logit_gradient[self.likelihood.equations, rows]:
            sums.append(
                X.crossed_with(as_category, of_equation * self.likelihood.row_weights[rows])
            )
            yield None
        return np.vstack(sums)
