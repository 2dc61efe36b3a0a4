"""Turn many cells into numbers at once, without a Python object for each.

A cell's shape is its text with every digit the same: $1,111.11 for $2,450.75. A column has few
shapes. `spelled_number` reads each of them once, which tells the sign, the unit and the place of
the decimal mark. What is left is to gather each cell's digits, and divide by a power of ten.
"""

import math
import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from linclass.core.arrays import Bytes, Floats, Indices
from linclass.core.jobs import Working
from linclass.read.delimited.boundaries import NEWLINE
from linclass.read.delimited.byte_flags import EACH_BYTE, Offsets, Packs
from linclass.read.delimited.packed import WIDEST, Memo, pack_count, packed
from linclass.read.grid import BLOCK, FEW, Scan
from linclass.read.spelling import DIGITS_AS_ONES, Spelled, likely_numbers, spelled_number

_EXPONENT = re.compile(rb"(?<=[1.,])[eE]([-+]?)(1+)")
# Up to these, a whole number and a power of ten are floats without rounding.
_EXACT_DIGITS, _EXACT_POWER = 15, 22
_POWERS = np.array([float(10**power) for power in range(_EXACT_POWER + 1)])


class _Shape(NamedTuple):
    spelled: Spelled
    with_zero: Spelled | None
    """The same with a zero in front, since 0.500 is no thousand, and 01,000 no number."""
    digits: tuple[int, ...]
    """Where they stand, without those of the exponent."""
    decimals: int
    exponent: tuple[int, int, int]
    """Its sign, its start and its length."""


class NumberReader:
    """Reads cells of one buffer, and remembers their shapes."""

    def __init__(self, buffer: Bytes, content: Callable[[str], str]) -> None:
        self._buffer, self._content = buffer, content
        self.spellings: list[Spelled | None] = [None]
        """What each shape's ones read as. The first stands for all that is not read here."""
        self._rows: dict[tuple[bytes, int], list[int]] = {}
        self._memos: dict[int, Memo] = {}
        self._shapes: dict[int, _Shape] = {}
        self._moves = 0
        self._zero_matters = self._may_round = False

    def read(self, starts: Offsets, lengths: Offsets) -> tuple[Floats, Indices]:
        """The numbers, with 1,500 as 1.5, and each cell's index into `spellings`.

        A cell whose spelling is None has no number, whatever stands in its place.
        """
        count = pack_count(int(lengths.max()))
        if count > 1 and len(lengths) > BLOCK // 4:
            # Short cells take less work, so a minority of longer ones are read apart.
            long = np.flatnonzero(lengths > 8 * (count - 1))
            if 2 * len(long) < len(lengths):
                short = lengths.copy()
                short[long] = 0
                numbers, shapes = self.read(starts, short)
                numbers[long], shapes[long] = self.read(starts[long], lengths[long])
                return numbers, shapes
        return self._read_packs(starts, lengths, count)

    def _read_packs(self, starts: Offsets, lengths: Offsets, count: int) -> tuple[Floats, Indices]:
        digits, keys = zip(*map(_parted, packed(self._buffer, starts, lengths, count)), strict=True)

        def learn(cells: Indices) -> Packs:
            spans = zip(starts[cells].tolist(), lengths[cells].tolist(), strict=True)
            texts = (self._buffer[at : at + min(size, WIDEST)].tobytes() for at, size in spans)
            rows = [self._row(text.translate(DIGITS_AS_ONES), count) for text in texts]
            return np.array(rows, dtype=np.uint64)

        if count not in self._memos:
            self._memos[count] = Memo(count, 2 * count + 2, slot_bits=10)
        known = self._memos[count].values(list(keys), learn)
        shapes, divisors = known[:, 0].astype(np.intp), known[:, 1].view(np.float64)
        whole = self._gathered(digits[0], known[:, 2])
        for at in range(1, count):
            weights = known[:, 2 * at + 1]
            if at > 1:
                shapes[whole.astype(float) * weights > 1.8e19] = 0  # It would overflow.
            whole *= weights
            whole += self._gathered(digits[at], known[:, 2 * at + 2])
        numbers = whole.view(np.int64).astype(float)
        numbers /= divisors
        if self._may_round:
            self._read_exactly(numbers, whole, shapes, divisors, starts)
        if self._zero_matters:
            shapes += (whole < known[:, -1]) & (shapes != 0)
        return numbers, shapes

    def _row(self, text: bytes, count: int) -> list[int]:
        """The shape's index and divisor, how to gather each pack's digits, and their least."""
        if (text, count) not in self._rows:
            fits = len(text) < WIDEST
            shape = _shape(text, self._content(text.decode())) if fits else None
            index = self._added(shape) if shape else 0
            divisor = (
                math.copysign(10.0**shape.decimals, shape.spelled.as_written) if shape else 1.0
            )
            row = [index, int(np.float64(divisor).view(np.uint64))]
            for at in range(count):
                spare = max(0, 8 * at + 8 - len(text))
                places = [it % 8 + spare for it in (shape.digits if shape else ()) if it // 8 == at]
                plan, moves = _plan(tuple(places))
                self._moves |= moves
                row += [10 ** len(places), plan] if at else [plan]
            self._rows[text, count] = [*row, _least_without_zero(shape)]
        return self._rows[text, count]

    def _added(self, shape: _Shape) -> int:
        index = len(self.spellings)
        self.spellings += [shape.spelled, shape.with_zero]
        self._shapes[index] = shape
        self._zero_matters |= _zero_matters(shape)
        self._may_round |= _may_round(shape)
        return index

    def _gathered(self, digits: Packs, plans: Packs) -> Packs:
        """The number that each pack's digits make, once the gaps between them are closed."""
        plans = plans.copy()  # Its neighbours in the memo would slow each pass.
        digits &= plans
        for step in range(3):
            if self._moves >> step & 1:
                moving = plans >> (4 + step)
                moving &= EACH_BYTE
                moving *= 15
                moving &= digits
                moving *= 2 ** (8 << step) - 1
                digits += moving
        # Neighbours join into numbers of two digits, those into four, and those into eight.
        for size, mask in ((1, 0x00FF00FF00FF00FF), (2, 0x0000FFFF0000FFFF), (4, 0)):
            digits *= (10**size << 8 * size) + 1
            digits >>= 8 * size
            if mask:
                digits &= mask
        return digits

    def _read_exactly(
        self, numbers: Floats, whole: Packs, shapes: Indices, divisors: Floats, starts: Offsets
    ) -> None:
        """Reads again the cells with an exponent, or with more digits than a float holds."""
        may_round = np.zeros(len(self.spellings), dtype=bool)
        may_round[list(self._shapes)] = list(map(_may_round, self._shapes.values()))
        cells = np.flatnonzero(may_round[shapes])
        facts = np.zeros((len(self.spellings), 4), dtype=np.int64)
        facts[list(self._shapes)] = [(it.decimals, *it.exponent) for it in self._shapes.values()]
        decimals, signs, places, sizes = facts.take(shapes[cells], axis=0, mode="clip").T
        if sizes.any():
            exponents, places = np.zeros_like(decimals), places + starts[cells]
            for at in range(sizes.max()):
                digit = self._buffer[places + at] - ord("0")
                exponents = np.where(at < sizes, 10 * exponents + digit, exponents)
            decimals = decimals - signs * exponents
        numbers[cells] = np.copysign(_divided(whole[cells], decimals), divisors[cells])
        shapes[np.isinf(numbers)] = 0


def scanning_words(words: list[str]) -> Working[Scan]:
    """All the numbers among them: what cannot be read in bulk is read by itself."""
    numbers, shapes = np.full(len(words), np.nan), np.zeros(len(words), dtype=np.intp)
    spellings: list[Spelled | None] = [None]
    for start in range(0, len(words), BLOCK):
        places = np.array(likely_numbers(words[start : start + BLOCK]), dtype=np.intp) + start
        if len(places) > FEW:
            data = "\n".join([words[at] for at in places.tolist()]).encode() + b"\n" * (WIDEST + 1)
            reader = NumberReader(buffer := np.frombuffer(data, dtype=np.uint8), str)
            edges = np.append(-1, np.flatnonzero(buffer == NEWLINE)[: len(places)])
            numbers[places], found = reader.read(edges[:-1] + 1, np.diff(edges) - 1)
            is_read = np.array([it is not None for it in reader.spellings])[found]
            shapes[places[is_read]] = found[is_read] + len(spellings)
            spellings += reader.spellings
            places = places[~is_read]
        for at in places.tolist():
            spelled = spelled_number(words[at])
            numbers[at] = spelled.as_written if spelled else np.nan
            shapes[at] = len(spellings) if spelled else 0
            spellings.append(spelled)
        yield
    return Scan(numbers, shapes, spellings)


def _parted(pack: Packs) -> tuple[Packs, Packs]:
    """The values of a pack's digits, and its other bytes, which are its shape."""
    pack ^= (0xFF ^ ord("0")) * EACH_BYTE
    # A byte above 9 either has its top bit set, or gets it when 118 is added.
    others = pack & np.uint64(0x7F * EACH_BYTE)
    others += 118 * EACH_BYTE
    others |= pack
    others >>= 7
    others &= EACH_BYTE
    others *= 0xFF
    others &= pack
    pack ^= others
    return pack, others


@lru_cache(maxsize=4096)
def _shape(text: bytes, content: str) -> _Shape | None:
    exponent = _EXPONENT.search(text)
    digits = tuple(
        at for at, byte in enumerate(text[: exponent and exponent.start()]) if byte == ord("1")
    )
    if exponent:
        content = content.replace(exponent[0].decode(), "e0")
    spelled = spelled_number(content)
    if not spelled or not digits or (exponent and len(exponent[2]) > 3):
        return None
    size = abs(spelled.as_written)
    decimals = len(digits) - 1 - math.floor(math.log10(size or 1))
    # Digits of other scripts are not gathered.
    if decimals < 0 or size != float(f"{'1' * len(digits)}e-{decimals}"):
        return None
    place = (0, 0, 0)
    if exponent:
        place = (-1 if exponent[1] == b"-" else 1, exponent.start(2), len(exponent[2]))
    return _Shape(spelled, spelled_number(content.replace("1", "0", 1)), digits, decimals, place)


def _zero_matters(shape: _Shape) -> bool:
    return not shape.with_zero or shape.with_zero.proves != shape.spelled.proves


def _least_without_zero(shape: _Shape | None) -> int:
    """Digits that make less than this begin with a zero that matters."""
    return 10 ** min(len(shape.digits) - 1, 19) if shape and _zero_matters(shape) else 0


def _may_round(shape: _Shape) -> bool:
    return len(shape.digits) > _EXACT_DIGITS or shape.exponent[2] > 0


@lru_cache(maxsize=256)
def _plan(places: tuple[int, ...]) -> tuple[int, int]:
    """How to move the digits at these bytes to the top of a pack, and which steps that takes.

    The low half of each byte says whether a digit stands there. Its next three bits say whether
    what stands there moves in the steps of one, two and four bytes.
    """
    plan = moves = 0
    for target, place in enumerate(places, start=8 - len(places)):
        plan |= 15 << 8 * place
        distance = target - place
        moves |= distance
        for step in range(3):
            if distance >> step & 1:
                plan |= 16 << step << 8 * (place + distance % 2**step)
    return plan, moves


def _divided(whole: Packs, decimals: Indices) -> Floats:
    """whole / 10^decimals, rounded once, as `float` would give it."""
    powers = _POWERS.take(decimals, mode="clip")
    high = whole.astype(float)
    quotients: Floats = high / powers
    # Dekker's exact product gives what the division left over, and that is divided too.
    (a, b), (c, d) = _halves(quotients), _halves(powers)
    product = quotients * powers
    rest = high - product - (a * c - product + a * d + b * c + b * d)
    rest += (whole - high.astype(np.uint64)).view(np.int64)
    quotients += rest / powers
    far = np.flatnonzero((decimals < 0) | (decimals > _EXACT_POWER))
    texts = map("{}e{}".format, whole[far].tolist(), (-decimals[far]).tolist())
    quotients[far] = list(map(float, texts))
    return quotients


def _halves(values: Floats) -> tuple[Floats, Floats]:
    """Two floats that add up to each value, and are short enough to multiply without rounding."""
    spread = values * (2**27 + 1)
    upper = spread - (spread - values)
    return upper, values - upper
