"""Splits that keep each group of rows on one side, stratified as well as the groups allow.

The groups are shuffled, and taken with the larger ones first. Each goes to the part that most
lacks its classes, which is the choice that adds least to

    sum over parts and classes of  (the share of the class in the part - the part's due)^2 / due
"""

import numpy as np

from linclass.core.arrays import Floats, Indices, Mask
from linclass.scoring.splits import NEVER_TESTED, lottery

MOST_BUNDLES = 1000
"""Beyond this many, groups are placed in bundles. That is as even, and takes a bounded time."""


def held_out(
    y: Indices, groups: Indices, counts: Floats | None, fraction: float, seed: int
) -> Mask:
    if fraction == 0:
        return np.zeros(len(y), bool)
    dues, is_tested = np.array([1 - fraction, fraction]), np.array([False, True])
    tested: Mask = _parts(y, groups, counts, dues, is_tested, seed) == 1
    return tested


def folds(y: Indices, groups: Indices, counts: Floats | None, k: int, seed: int) -> Indices:
    """The fold that tests each row. A group that alone holds some class is never tested."""
    return _parts(y, groups, counts, np.full(k, 1 / k), np.ones(k, bool), seed)


def _parts(
    y: Indices, groups: Indices, counts: Floats | None, dues: Floats, is_tested: Mask, seed: int
) -> Indices:
    y = _by_appearance(y)
    totals = np.bincount(y, counts).astype(np.float64)
    bundles = _bundles(_by_appearance(groups), totals[y], seed)
    shape = int(bundles.max()) + 1, len(totals)
    cases = np.bincount(bundles * shape[1] + y, counts, shape[0] * shape[1]).reshape(shape)
    cases = cases.astype(np.float64)  # Products of 32-bit counts overflow in the browser.
    shares = cases / totals
    # Sizes within a factor of two count as equal, which leaves the seed something to decide.
    order = np.argsort(-np.frexp(shares.max(axis=1))[1], kind="stable")

    placed, sizes = np.zeros((len(dues), shape[1])), np.zeros(len(dues))
    part_of_bundle = np.full(shape[0], NEVER_TESTED, np.intp)
    for bundle in order:
        classes = np.flatnonzero(cases[bundle])
        own, whole, so_far = cases[bundle, classes], totals[classes], placed[:, classes]
        # Rounding makes a tie a tie on every platform. The smaller part then wins it.
        costs = ((own * (so_far + own / 2) / whole / whole).sum(axis=1) / dues).astype(np.float32)
        costs[is_tested & (so_far + own >= whole).any(axis=1)] = np.inf  # None left to train on.
        part = np.lexsort((sizes / dues, costs))[0]
        if costs[part] < np.inf:
            part_of_bundle[bundle] = part
            placed[part, classes] += own
            sizes[part] += own.sum()
    return part_of_bundle[bundles]


def _bundles(groups: Indices, class_sizes: Floats, seed: int) -> Indices:
    """For each row, its group's place in a shuffled order, or its bundle's."""
    order = lottery(int(groups.max()) + 1, f"{seed} groups")
    if len(order) > MOST_BUNDLES:
        # Dealing them by their rarest class puts that class's groups in different bundles.
        rarest = np.full(len(order), np.inf)
        np.minimum.at(rarest, groups, class_sizes)
        order = order[np.argsort(rarest[order], kind="stable")]
    places: Indices = np.argsort(order)[groups] % MOST_BUNDLES
    return places


def _by_appearance(codes: Indices) -> Indices:
    """Numbered anew in the order of first appearance, so that names decide nothing."""
    _, first_rows, inverse = np.unique(codes, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first_rows))[inverse]
