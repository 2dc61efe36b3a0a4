"""The loss surface last drawn, kept while a user tries other starts on it."""

import weakref
from dataclasses import dataclass, field

from linclass.core.arrays import Floats
from linclass.experiment.prepared import Prepared
from linclass.present.surface.landscape import Landscape

PinnedPath = tuple[list[int], Floats] | None


@dataclass
class KeptSurface:
    prepared: weakref.ref[Prepared]
    objective: object
    """What the ground depends on, besides the rows."""
    picked: tuple[int, int] | None
    path: object
    """What its plane and extent were chosen by."""
    landscape: Landscape
    pinned: dict[str, PinnedPath] = field(default_factory=dict)
    clicked: str | None = None
    """The start that was picked on it. The ground must not move from under that click."""
