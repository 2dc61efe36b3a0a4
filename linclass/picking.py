"""Picking from arrays, each by the call that is fastest where the code runs.

The browser's NumPy calls `memcpy` for every element that it picks, which costs as much as ten
additions. `bincount` and `bytes.translate` do not.
"""

from collections.abc import Callable, Sequence
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass.arrays import IN_BROWSER, Indices, as_run

Array = NDArray[Any]

_WORTH_A_DETOUR = 2000


def looked_up(table: Array, codes: NDArray[np.integer]) -> Array:
    """`table[codes]`, where a code of -1 picks the last."""
    if IN_BROWSER and len(codes) > _WORTH_A_DETOUR and len(table) <= 256:
        as_bytes = np.zeros(256, np.int8)
        with np.errstate(invalid="ignore"):
            as_bytes[-1:], as_bytes[: len(table)] = table[-1:], table
        if (as_bytes[: len(table)] == table).all():
            found = codes.astype(np.uint8).tobytes().translate(as_bytes.tobytes())
            return np.frombuffer(found, np.int8).astype(table.dtype)
    return np.asarray(table.take(codes, mode="wrap"))


def places_among(known: Sequence[str], wanted: Sequence[str], absent: int) -> Indices:
    place = dict(zip(known, range(len(known)), strict=True))
    return np.fromiter(map(place.get, wanted, repeat(absent)), np.intp, len(wanted))


def picker(rows: Indices, row_count: int) -> Callable[[Array], Array]:
    """Gives `values[rows]` for any number of columns. That may be a view of `values`."""
    run, count = as_run(rows), len(rows)
    if isinstance(run, slice):
        return lambda values: values[run]
    are_many = count > max(_WORTH_A_DETOUR, row_count / 2)
    if not (IN_BROWSER and are_many and (rows[1:] > rows[:-1]).all()):
        return lambda values: values.take(rows, mode="clip")
    # Each row that is wanted has a bin to itself, and the others share one more.
    bins = np.full(row_count, count, np.intp)
    bins[rows] = np.arange(count)
    return lambda values: np.bincount(bins, values)[:count].astype(values.dtype, copy=False)
