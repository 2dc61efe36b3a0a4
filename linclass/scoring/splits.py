"""Seeded, stratified splits of rows.

Every row draws a lottery ticket that depends only on the seed, on when its class first appears
and on its place within the class. So renaming classes changes nothing, and a new last row leaves
every other ticket as it was.
"""

import math
from hashlib import shake_128

import numpy as np
from numpy.typing import NDArray

from linclass.core.arrays import Indices, Mask

NEVER_TESTED = -1


def held_out(y: Indices, fraction: float, seed: int) -> Mask:
    """Appending a row moves at most one other row."""
    tested = np.zeros(len(y), bool)
    for at, rows in enumerate(_classes(y)):
        tickets, count = _tickets(len(rows), f"{seed} {at}"), share_of_class(len(rows), fraction)
        tested[rows[np.argpartition(tickets, count)[:count]]] = True
    return tested


def share_of_class(size: int, fraction: float) -> int:
    """To the nearest case, but one is always left to train on."""
    return min(math.floor(fraction * size + 0.5), size - 1)


def folds(y: Indices, k: int, seed: int) -> Indices:
    """The fold that tests each row. A class's only row is never tested."""
    fold_of_row = np.full(len(y), NEVER_TESTED, np.intp)
    dealt = 0
    for rows in shuffled_classes(y, seed):
        if len(rows) > 1:
            # Dealing on from where the last class stopped keeps the folds' sizes level.
            fold_of_row[rows] = (dealt + np.arange(len(rows))) % k
            dealt += len(rows)
    return fold_of_row


def shuffled_classes(y: Indices, seed: int) -> list[Indices]:
    return [rows[lottery(len(rows), f"{seed} {at}")] for at, rows in enumerate(_classes(y))]


def _classes(y: Indices) -> list[Indices]:
    """The rows of each, in the order in which they first appear."""
    counts = np.bincount(y)
    # NumPy sorts short integers in one pass.
    by_class = np.argsort(y.astype(np.min_scalar_type(len(counts))), kind="stable")
    classes = [rows for rows in np.split(by_class, counts.cumsum()[:-1]) if len(rows)]
    return sorted(classes, key=lambda rows: rows[0])


def lottery(count: int, key: str) -> Indices:
    """The numbers below `count`, in an order that the key decides."""
    return np.argsort(_tickets(count, key), kind="stable")


def _tickets(count: int, key: str) -> NDArray[np.uint64]:
    # A hash gives the same bits on every platform and in every version, as shared links need,
    # and spares the page from loading numpy.random before its first plot.
    return np.frombuffer(shake_128(key.encode()).digest(8 * count), "<u8")
