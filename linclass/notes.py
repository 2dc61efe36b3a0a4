"""Remarks on a table or a result, kept as data so that every door shows the same ones."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Note:
    """One remark, in whole sentences."""

    kind: str
    message: str
    column: str | None = None
    rows: tuple[int, ...] = ()
    """The first few rows concerned, numbered as the message numbers them."""
    warning: bool = False
    """True when the result may be wrong unless the user looks."""
    fixes: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    """A short label for each way out, with the settings that take it."""
