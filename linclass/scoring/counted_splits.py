"""Splits of a table of counts. Each function says how many of each row's cases are tested.

They are the splits of the table with each row repeated in place, ticket for ticket. Past a few
million cases the tickets would take too much memory, and each row gives up its even share instead:
a lottery among so many cases would come to nearly the same.
"""

from collections.abc import Iterator

import numpy as np

from linclass.core.arrays import Floats, Indices
from linclass.scoring import splits

# Up to this many cases are listed one by one, so counts split exactly as repeated rows would.
MOST_TICKETS = 5_000_000


def held_out(y: Indices, counts: Floats, fraction: float, seed: int) -> Floats:
    if fraction == 0:
        return np.zeros(len(y))
    if counts.sum() <= MOST_TICKETS:
        row_of_case = _row_of_case(counts)
        return _by_row(row_of_case[splits.held_out(y[row_of_case], fraction, seed)], len(y))
    tested = np.zeros(len(y))
    for rows in splits.shuffled_classes(y, seed):
        so_far = np.cumsum(counts[rows])
        share = splits.share_of_class(int(so_far[-1]), fraction) / so_far[-1]
        tested[rows] = np.diff(np.floor(share * so_far + 0.5), prepend=0)
    return np.minimum(tested, counts)


def folds(y: Indices, counts: Floats, k: int, seed: int) -> Iterator[Floats]:
    if counts.sum() <= MOST_TICKETS:
        row_of_case = _row_of_case(counts)
        fold_of_case = splits.folds(y[row_of_case], k, seed)
        yield from (_by_row(row_of_case[fold_of_case == fold], len(y)) for fold in range(k))
        return
    order = np.concatenate(splits.shuffled_classes(y, seed))
    order = order[np.bincount(y, counts)[y[order]] > 1]
    dealt = np.append(0.0, np.cumsum(counts[order]))
    for fold in range(k):
        tested = np.zeros(len(y))
        tested[order] = np.diff((dealt - 1 - fold) // k)  # The cases are dealt out in turn.
        yield tested


def _row_of_case(counts: Floats) -> Indices:
    return np.repeat(np.arange(len(counts), dtype=np.intp), counts.astype(np.intp))


def _by_row(row_of_case: Indices, row_count: int) -> Floats:
    return np.bincount(row_of_case, minlength=row_count).astype(np.float64)
