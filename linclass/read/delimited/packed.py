"""Cells packed into 64-bit integers, so that NumPy handles eight of their bytes at a time."""

import itertools
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from linclass.core.arrays import Bytes, Indices, Mask
from linclass.read.delimited.byte_flags import Offsets, Packs

WIDEST = 40
"""Longer cells are not packed. The buffer must go on for this many bytes past its last cell."""

_SCRAMBLE = 0x9E3779B97F4A7C15
_NO_KEY = 1
# Cells lie close together if there is one in this many bytes.
_CLOSE = 16
_LONGEST = 400


def pack_count(length: int) -> int:
    return (min(max(length, 1), WIDEST) + 7) // 8


def packed(buffer: Bytes, starts: Offsets, lengths: Offsets, count: int) -> list[Packs]:
    """Each cell's first eight bytes, its next eight, and so on.

    `count` must be the longest cell's `pack_count`.
    A pack that is not full has zeros in its low bytes. To tell those from the cell's own, the
    bytes are inverted: UTF-8 has no 0xFF.
    """
    packs = _words(buffer, starts, count)
    spare = lengths.astype(np.int64)
    spare *= -8
    for pack in packs:
        spare += 64
        np.invert(pack, out=pack)
        pack <<= (spare if count == 1 else np.maximum(spare, 0)).view(np.uint64)
    return packs


def joined(buffer: Bytes, starts: Offsets, lengths: Offsets, changes: bytes) -> tuple[bytes, Mask]:
    """The cells, translated by `changes` and each followed by a zero, and those left out.

    Each is copied as a record of one width, which would be wasteful for a few long ones.
    """
    longest = min(int(lengths.max()), 4 * lengths.mean() + WIDEST, _LONGEST, len(buffer) - 8)
    width = 8 * (int(longest) // 8 + 1)
    is_left_out = (lengths >= width) | (starts > len(buffer) - width)
    if is_left_out.any():
        starts, lengths = np.where(is_left_out, 0, starts), np.where(is_left_out, 0, lengths)
    records = _records(buffer, starts, width).view(np.uint64).reshape(len(starts), -1)
    # UTF-8 has neither 0xFF, which here marks what lies past a cell, nor 0xFE, which marks its end.
    from_each_byte = np.triu(np.full((width, width), 0xFF, np.uint8)).view(np.uint64)
    records |= from_each_byte.take(lengths, axis=0, mode="clip")
    records.view(np.uint8).ravel()[np.arange(0, width * len(starts), width) + lengths] = 0xFE
    return records.tobytes().translate(changes[:0xFE] + b"\0\0", b"\xff"), is_left_out


def _words(buffer: Bytes, starts: Offsets, count: int) -> list[Packs]:
    low, high = int(starts.min()), int(starts.max())
    if high - low > _CLOSE * len(starts):
        cells = _records(buffer, starts, 8 * count).view(np.uint64)
        return [np.ascontiguousarray(cells[at::count]) for at in range(count)]
    # The browser picks aligned words so much faster that it pays to copy one for every byte.
    words = np.ndarray((high - low + 8 * count - 7,), np.uint64, buffer, low, (1,)).copy()
    places = np.subtract(starts, low, dtype=np.intp)
    return [words[8 * at :].take(places, mode="clip") for at in range(count)]


def _records(buffer: Bytes, starts: Offsets, size: int) -> NDArray[np.void]:
    """Seen as overlapping records, one starting at every byte, a cell is copied in one move."""
    low, high = int(starts.min()), int(starts.max())
    if (high - low + 1) * size < 2**30:
        records = np.ndarray((high - low + 1,), f"V{size}", buffer, low, strides=(1,))
        return np.asarray(records[np.subtract(starts, low, dtype=np.intp)])
    # The browser counts each record's bytes, though they overlap, and refuses 2 GiB of them.
    found, is_early = np.empty(len(starts), f"V{size}"), starts <= (low + high) // 2
    for half in (is_early, ~is_early):
        found[half] = _records(buffer, starts[half], size)
    return found


def growing_slices(count: int, step: int) -> Iterator[slice]:
    """A memo learns slowly, so a long job first shows it a few keys, which teach it most."""
    first = step // 8 if count > step else 0
    edges = dict.fromkeys([0, *range(first, count, step), count])
    return itertools.starmap(slice, itertools.pairwise(edges))


class Memo:
    """A hash table that looks up many keys at once. Of two keys in one slot, it forgets one."""

    def __init__(self, key_size: int, value_size: int, slot_bits: int) -> None:
        self._shift = 64 - slot_bits
        self._table = np.full((2**slot_bits, key_size + value_size), _NO_KEY, dtype=np.uint64)
        self._learner = np.empty(2**slot_bits, dtype=np.intp)

    def values(self, keys: list[Packs], compute: Callable[[Indices], Packs]) -> Packs:
        """A row for each key. `compute` gives the rows of new ones, from where each first comes."""
        mixed = keys[0] * _SCRAMBLE
        for part in keys[1:]:
            mixed = (mixed ^ (mixed >> 32) ^ part) * _SCRAMBLE
        mixed >>= self._shift
        slots = mixed.view(np.int64).astype(np.intp, copy=False)
        found, unknown = self._looked_up(slots, keys)
        while unknown.size:
            wanted = slots[unknown]
            self._learner[wanted[::-1]] = unknown[::-1]
            new = unknown[self._learner[wanted] == unknown]
            self._table[slots[new]] = np.column_stack([*(it[new] for it in keys), compute(new)])
            found[unknown], still = self._looked_up(wanted, [it[unknown] for it in keys])
            unknown = unknown[still]
        return found[:, len(keys) :]

    def _looked_up(self, slots: Indices, keys: list[Packs]) -> tuple[Packs, Indices]:
        found = self._table.take(slots, axis=0, mode="clip")
        differs = found[:, 0] != keys[0]
        for at in range(1, len(keys)):
            differs |= found[:, at] != keys[at]
        return found, differs.nonzero()[0]
