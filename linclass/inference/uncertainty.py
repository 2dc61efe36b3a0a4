"""95% intervals of predicted probabilities, by the delta method on each class's log-odds."""

from dataclasses import dataclass

import numpy as np

from linclass.arrays import Floats, distinct
from linclass.inference.distributions import critical_value
from linclass.matrix import Matrix
from linclass.messages import Message
from linclass.products import combine


@dataclass(frozen=True, eq=False)
class Uncertainty:
    """Of the coefficients of every class but the first, each class's intercept leading."""

    root: Floats
    """`root @ root.T` is their covariance."""
    df: Floats
    """By term, of the t distribution: infinite for the normal, and 0 if there is no error."""
    disclosure: Message | None = None
    """Why it must not be passed on, if a few rows could be read from it."""

    @property
    def rows_per_step(self) -> int:
        return max(16, min(50_000_000 // self.root.size, 2**20 // len(self.root) // self._outputs))

    @property
    def _outputs(self) -> int:
        return len(self.root) // len(self.df)

    def intervals(self, X: Matrix, log_probabilities: Floats) -> Floats:
        """2 x rows x classes: the low ends and the high ends, with NaN for none."""
        logs, ends = log_probabilities.T, np.empty((2, *log_probabilities.shape))
        critical = self._critical_values(X)
        with np.errstate(all="ignore"):
            by_class = self.root.reshape(self._outputs, len(self.df), -1)
            moves = np.array([X.times(it[1:].T) + it[0][:, None] for it in by_class])
            covariances = np.einsum("kar,lar->klr", moves, moves)
            for index in range(len(logs)):
                others = np.where(np.arange(len(logs))[:, None] == index, -np.inf, logs)
                log_rest = np.logaddexp.reduce(others)
                gradient = -np.exp(others - log_rest)
                gradient[index] = 1
                variance = (gradient[1:] * (covariances * gradient[1:]).sum(axis=1)).sum(axis=0)
                reach = critical * np.sqrt(np.maximum(variance, 0))
                log_odds = logs[index] - log_rest + np.array([-reach, reach])
                ends[:, :, index] = np.exp(-np.logaddexp(0, -log_odds))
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


def error_of(gradients: Floats, root: Floats) -> Floats:
    """Of functions of the coefficients, from a row of gradients for each."""
    errors: Floats = np.asarray(np.hypot.reduce(combine(gradients, root), axis=1, initial=0))
    return errors
