"""The sizes past which a table is refused."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from linclass.core.messages import Fix, InputError, Message, sentences


@dataclass(frozen=True)
class Limit:
    """A size past which input is refused."""

    most: int
    refusal: Callable[[int, str], Message]
    """The sentence, from the amount found and the limit in force."""
    per_unit: int = 1

    def allowed(self, factor: float) -> int:
        if not 0 < factor < 1e6:
            raise InputError(Message("The limit factor must be above 0 and below a million."))
        return int(self.most * self.per_unit * factor)

    def sentence(self, amount: int, factor: float) -> Message:
        return self.refusal(amount, f"{self.allowed(factor) / self.per_unit:,.10g}")

    def check(self, amount: int, factor: float, advice: Message | None = None) -> None:
        """`advice` is a whole sentence, which follows the refusal."""
        if amount > self.allowed(factor):
            needed = math.ceil(min(amount, 10**18) / (self.most * self.per_unit))
            raised = Fix(Message("Raise the limits"), {"limit_factor": float(needed)})
            text = sentences(self.sentence(amount, factor), advice)
            raise InputError(text, *[raised] * (needed < 1000))


BYTES = Limit(
    256, lambda _, most: Message("The file is over the limit of {most} MB.", most=most), 2**20
)
UNPACKED_BYTES = replace(
    BYTES,
    refusal=lambda _, most: Message("The unpacked file is over the limit of {most} MB.", most=most),
)
CELLS = Limit(
    50,
    lambda _, most: Message("The table is over the limit of {most} million cells.", most=most),
    10**6,
)
EMPTY_CELLS = Limit(
    2,
    lambda _, most: Message(
        "A nearly empty sheet is over the limit of {most} million empty cells.", most=most
    ),
    10**6,
)
COLUMNS = Limit(
    25_000, lambda _, most: Message("The table is over the limit of {most} columns.", most=most)
)
FEATURES = Limit(
    5_000,
    lambda count, most: Message(
        "The model, with {count:,} features after encoding, is over the limit of {most} features.",
        count=count,
        most=most,
    ),
)
CLASSES = Limit(
    200,
    lambda count, most: Message(
        "The label, with {count:,} classes, is over the limit of {most} classes.",
        count=count,
        most=most,
    ),
)
