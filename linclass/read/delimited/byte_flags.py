"""A 0 or 1 for each byte of a text, kept eight to an integer.

The browser's NumPy takes as long over one byte as over such an integer.
"""

import numpy as np
from numpy.typing import NDArray

from linclass.core.arrays import IN_BROWSER, Bytes, Mask

Offsets = NDArray[np.signedinteger]
Packs = NDArray[np.uint64]

EACH_BYTE = 0x0101010101010101


def as_flags(marked: Mask) -> Packs:
    return marked.view(np.uint64)


def as_mask(flags: Packs) -> Mask:
    return flags.view(np.bool_)


def equal_to(block: Bytes, byte: int) -> Packs:
    """The block's length is a multiple of eight."""
    if not IN_BROWSER:
        return as_flags(block == byte)
    # Equal bytes become all ones, and only in those does adding 1 to seven bits reach a set eighth.
    alike = block.view(np.uint64) ^ np.uint64((0xFF ^ byte) * EACH_BYTE)
    flags: Packs = alike & np.uint64(0x7F * EACH_BYTE)
    flags += EACH_BYTE
    flags &= alike
    flags >>= 7
    flags &= EACH_BYTE
    return flags


def odd_so_far(flags: Packs, begins_odd: bool) -> Packs:
    """Whether an odd number of flags are set, up to and including each."""
    counts = flags * EACH_BYTE  # One product counts up to each of eight bytes.
    totals = counts >> 56
    earlier = np.cumsum(totals)
    earlier -= totals
    earlier += begins_odd
    earlier &= 1
    earlier *= EACH_BYTE
    counts += earlier
    counts &= EACH_BYTE
    return counts


def beside(flags: Packs) -> Packs:
    """Set next to each that is set, and at both ends, whose neighbours are unknown."""
    padded = np.ones(8 * len(flags) + 2, np.bool_)
    padded[1:-1] = as_mask(flags)
    return as_flags(padded[:-2]) | as_flags(padded[2:].copy())
