"""Where each cell of a text ends, found for a block of bytes at a time."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from linclass.core.arrays import Bytes, Indices, Mask
from linclass.core.jobs import Working
from linclass.read.delimited.byte_flags import (
    EACH_BYTE,
    Offsets,
    Packs,
    as_flags,
    as_mask,
    beside,
    equal_to,
    odd_so_far,
)
from linclass.read.limits import CELLS

NEWLINE, SPACE, TAB, QUOTE, BACKSLASH = b'\n \t"\\'
_BLOCK = 2**18
_GLANCE = 256


class Edges(NamedTuple):
    offsets: Offsets
    """Cell n lies between edges n and n + 1."""
    first_cells: Indices
    """Of each row, and of the row after the last."""
    quoted_line_ends: int


class _StrayQuoteError(Exception):
    """Some quote is only a character, as in 5'10", so counting quotes does not find the cells."""


def finding_edges(
    data: bytes, buffer: Bytes, separator: str, escapes: bool, factor: float
) -> Working[Edges]:
    """The separator or line end after each cell.

    `buffer` is `data` and then some line ends, up to a multiple of eight bytes. With `escapes`,
    as in Markdown, a backslash protects a separator and quotes do not.
    """
    may_be_too_many = len(data) > CELLS.allowed(factor)
    if may_be_too_many:
        CELLS.check(data.count(f'"{separator}"'.encode()), factor)
    has_quotes = not escapes and b'"' in data

    def finding(quotes: Offsets | None) -> Working[Edges]:
        blocks = partial(_blocks, buffer, separator, escapes, has_quotes, quotes)
        count = 0
        for _, ends, _ in blocks() if may_be_too_many else ():  # A first pass keeps nothing.
            CELLS.check(count := count + len(ends), factor)
            yield
        return (yield from _collecting(blocks(), len(buffer), count or len(buffer)))

    try:
        return (yield from finding(None))
    except _StrayQuoteError:
        pass
    return (yield from finding((yield from _matching_quotes(buffer, separator))))


def _blocks(
    buffer: Bytes, separator: str, escapes: bool, has_quotes: bool, quotes: Offsets | None
) -> Iterator[tuple[int, Indices, Mask]]:
    """Each block's start, the ends of its cells, and its line ends.

    `quotes` are those that open and close cells. If they are not given, all must.
    """
    is_open = False
    for start in range(0, len(buffer), _BLOCK):
        block = buffer[start : start + _BLOCK]
        newlines, edges = equal_to(block, NEWLINE), _separators(buffer, start, separator)
        edges |= newlines
        if has_quotes:
            marks = equal_to(block, QUOTE) if quotes is None else _among(quotes, start, len(block))
            outside = odd_so_far(marks, not is_open)
            is_open = not as_mask(outside)[-1]
            if quotes is None:
                _check_quotes(buffer, start, separator, marks, outside, edges)
            edges &= outside
        ends, is_newline = np.flatnonzero(as_mask(edges)), as_mask(newlines)
        if escapes:
            ends = ends[(buffer[ends + start - 1] != BACKSLASH) | is_newline[ends]]
        yield start, ends, is_newline
    if is_open:
        raise _StrayQuoteError


def _collecting(
    blocks: Iterator[tuple[int, Indices, Mask]], size: int, most: int
) -> Working[Edges]:
    offsets, count = _offsets(np.array([-1]), 0, size), 0
    first_cells, quoted_line_ends = [np.zeros(1, dtype=np.intp)], 0
    for start, ends, is_newline in blocks:
        lines = int(np.count_nonzero(is_newline))
        last_cells = _last_cells(ends, is_newline, lines)
        quoted_line_ends += lines - len(last_cells)
        first_cells.append(last_cells + (count + 1))
        before, count = count, count + len(ends)
        if count >= len(offsets):
            # Room for the rest, if it is like the text so far. Joining pieces would take longer.
            room = min(int(1.25 * count * max(size / (start + _BLOCK), 1)), most)
            offsets, known = np.empty(room + 1, offsets.dtype), offsets[: before + 1]
            offsets[: before + 1] = known
        offsets[before + 1 : count + 1] = _offsets(ends, start, size)
        yield
    return Edges(offsets[: count + 1], np.concatenate(first_cells), quoted_line_ends)


def _last_cells(ends: Indices, is_newline: Mask, lines: int) -> Indices:
    """Which of the cells end a row. Rows are usually as wide as the first, which is soon shown."""
    first = np.flatnonzero(is_newline[ends[:_GLANCE]])
    if len(first) > 1:
        even = slice(first[0], len(ends), first[1] - first[0])
        if len(ends[even]) == lines and is_newline.take(ends[even], mode="clip").all():
            return np.arange(even.start, even.stop, even.step, dtype=np.intp)
    return np.flatnonzero(is_newline.take(ends, mode="clip"))


def _offsets(in_block: Indices, start: int, size: int) -> Offsets:
    offsets: Offsets = np.add(
        in_block, start, dtype=np.int32 if size + _BLOCK < 2**31 else np.int64
    )
    return offsets


def _separators(buffer: Bytes, start: int, separator: str) -> Packs:
    block = buffer[start : start + _BLOCK]
    if separator.strip(" "):
        return equal_to(block, ord(separator))
    # In aligned text the first space of a gap ends a cell; the rest pad the next one.
    end = start + len(block)
    around = np.concatenate([buffer[[start - 1]], block, buffer[[end % len(buffer)]]])
    gap = (around == SPACE) | (around == TAB)
    opens_gap: Mask = gap[1:-1] & ~gap[:-2] & (around[:-2] != NEWLINE)
    if len(separator) > 1:
        opens_gap &= gap[2:] | (block == TAB)
    return as_flags(opens_gap)


def _among(offsets: Offsets, start: int, size: int) -> Packs:
    before, after = np.searchsorted(offsets, np.array([start, start + size], offsets.dtype))
    is_among = np.zeros(size, np.bool_)
    is_among[offsets[before:after] - start] = True
    return as_flags(is_among)


def _check_quotes(
    buffer: Bytes, start: int, separator: str, quotes: Packs, outside: Packs, edges: Packs
) -> None:
    """Quotes must open and close cells. Only one that touches unquoted text may not."""
    plain = edges | quotes
    plain ^= EACH_BYTE
    plain &= outside
    doubtful = beside(plain)
    doubtful &= quotes
    if as_mask(doubtful).any():
        places = np.flatnonzero(as_mask(doubtful))
        closes = as_mask(outside).take(places)
        for chosen, step in ((~closes, -1), (closes, 1)):
            offsets = _offsets(places.compress(chosen), start, len(buffer))
            if not _all_at_an_edge(buffer, offsets, step, _edge_bytes(separator)):
                raise _StrayQuoteError


def _edge_bytes(separator: str) -> bytes:
    return separator.encode() + (b"\n" if separator.strip(" ") else b"\t\n")


def _matching_quotes(buffer: Bytes, separator: str) -> Working[Offsets]:
    """The offsets of the quotes that open and close cells, found a cell at a time."""
    edge = re.escape(_edge_bytes(separator))
    padding = b" *" if separator.strip(" ") else b""
    quoted_cell = rb'(?<![^%s])%s("(?>[^"]++|"")*+")%s(?=[%s])' % (edge, padding, padding, edge)
    spans = (match.span(1) for match in re.finditer(quoted_cell, buffer.data))
    offsets = (at for start, end in spans for at in (start, end - 1))
    found = [_offsets(np.empty(0, np.intp), 0, len(buffer))]
    while (quotes := np.fromiter(islice(offsets, 2**15), found[0].dtype)).size:
        found.append(quotes)
        yield
    return np.concatenate(found)


def _all_at_an_edge(buffer: Bytes, quotes: Offsets, step: int, edges: bytes) -> bool:
    beside = quotes + step
    for passing in (edges + b'"', *[edges] * 63):  # A doubled quote stands for one.
        found = buffer.take(beside, mode="wrap")
        beside = beside[np.logical_and.reduce([found != byte for byte in passing])]
        if not beside.size or (buffer[beside] != SPACE).any():
            break
        beside += step
    return not beside.size
