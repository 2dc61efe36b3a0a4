"""A model's covariance, and the 95% intervals of its probabilities by the delta method."""

from dataclasses import dataclass
from typing import cast

import numpy as np

from linclass.core.arrays import Floats, distinct
from linclass.core.distributions import critical_value
from linclass.core.matrix import Matrix
from linclass.core.messages import Message
from linclass.fit import DecisionRule
from linclass.fit.families import LikelihoodFamily
from linclass.fit.families.logistic import sigmoid


@dataclass(frozen=True, eq=False)
class Covariance:
    """The covariance of the coefficients, one equation after another, each intercept leading."""

    root: Floats
    """`root @ root.T` is their covariance."""
    df: Floats
    """By term, of the t distribution: infinite for the normal, and 0 if there is no error."""
    disclosure: Message | None = None
    """Why it must not be passed on, if a few rows could be read from it."""

    @property
    def rows_per_step(self) -> int:
        return max(
            16, min(50_000_000 // self.root.size, 2**20 // len(self.root) // self._equations)
        )

    @property
    def _equations(self) -> int:
        return len(self.root) // len(self.df)

    def intervals(self, X: Matrix, logits: Floats, rule: DecisionRule) -> Floats:
        """(2 x rows x classes): the probabilities' low ends and high ends, with NaN for none."""
        with np.errstate(all="ignore"):
            by_equation = self.root.reshape(self._equations, len(self.df), -1)
            moves = np.array([X.times(it[1:].T) + it[0][:, None] for it in by_equation])
            covariances = np.einsum("kar,lar->klr", moves, moves)
            critical = self._critical_values(X) * np.array([[-1], [1]])
            if logits.shape[1] == 1:  # The logit's own interval, as in R.
                reach = critical * np.sqrt(covariances[0, 0])
                low, high = (rule.probabilities(logits + it[:, None]) for it in reach)
                return np.array([np.minimum(low, high), np.maximum(low, high)])

            family, classes = cast(LikelihoodFamily, rule.family), np.arange(rule.class_count)
            logs, ends = rule.log_probabilities(logits).T, np.empty((2, len(X), len(classes)))
            of_logs = family.log_probability_gradients(logits.T, classes.tolist(), len(classes))
            of_logs = of_logs[:, -self._equations :]
            for k in classes:
                others = np.where(classes[:, None] == k, -np.inf, logs)
                log_rest = np.logaddexp.reduce(others)
                gradient = of_logs[k] - np.einsum("jr,jlr->lr", np.exp(others - log_rest), of_logs)
                variance = (gradient * (covariances * gradient).sum(axis=1)).sum(axis=0)
                ends[..., k] = sigmoid(logs[k] - log_rest + critical * np.sqrt(variance.clip(0)))
        return ends

    def _critical_values(self, X: Matrix) -> Floats:
        """Each row goes by the least well known of the terms that it uses."""
        least = np.full(len(X), self.df[0])
        if len(doubtful := np.flatnonzero(self.df[1:] < self.df[0])):
            is_used = X.dense()[:, doubtful] != 0
            least = np.where(is_used, self.df[1:][doubtful], self.df[0]).min(axis=1)
        values = distinct(least)
        critical = np.array([critical_value(it) if it else np.nan for it in values.tolist()])
        return critical[np.searchsorted(values, least)]
