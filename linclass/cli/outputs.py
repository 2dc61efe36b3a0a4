"""The figures that a command was asked to save."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from linclass.api import figure_format
from linclass.cli.help import CommandFlag, with_default
from linclass.core.messages import InputError, Message
from linclass.present.figure_size import SIZE_OPTIONS, FigureSize


def size_flags() -> list[CommandFlag]:
    defaults = vars(FigureSize())
    return [
        CommandFlag(
            [f"--{name}"],
            with_default(it.help, defaults[name]),
            type=str,
            default=defaults[name],
            metavar="X",
        )
        for name, it in SIZE_OPTIONS.items()
    ]


@dataclass(frozen=True)
class FigureFile:
    path: str
    plot: str
    format: str
    size: FigureSize

    @classmethod
    def all_from(cls, given: Mapping[str, Any], usual: str) -> list[Self]:
        """Checked as far as they can be before the fit."""
        paths, plots = given["figure"], given.get("plot", ())
        if len(plots) > len(paths) or 1 < len(plots) < len(paths):
            raise InputError(Message("Give one --figure for each --plot, in the same order."))
        size = FigureSize(**{name: given[name] for name in SIZE_OPTIONS})
        if not paths:
            return []
        from linclass.figures import find_plot

        if len(plots) < len(paths):
            plots = (plots or (usual,)) * len(paths)
        for path, plot in zip(paths, plots, strict=True):
            find_plot(plot)
            size.check_format(figure_format(path))
        return [
            cls(path, plot, figure_format(path), size)
            for path, plot in zip(paths, plots, strict=True)
        ]
