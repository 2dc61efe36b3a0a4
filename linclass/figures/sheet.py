"""What every figure shares: its style, title, caption, legend and class markers."""

from collections.abc import Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.ticker import FuncFormatter

from linclass.core.messages import Message
from linclass.core.sections import Text
from linclass.figures.fonts import FONT
from linclass.figures.lettering import shortened, wrapped
from linclass.present.palette import class_style

INK, GREY, FAINT = "#1c2430", "#5a6472", "#e3e6ea"
ACCENT = "#1f5fa8"
SANS_SERIF = (FONT, "Helvetica", "Arial")
Key = tuple[Artist, Text]
"""A line of a legend."""


def style(width: float, height: float) -> dict[str, Any]:
    """Text is 9 points at ordinary sizes, and follows the figure when that is small or huge."""
    scale = min(1, width / 4.5, height / 3.2) * max(1, min(width / 10, height / 7))
    return {
        "font.size": 9 * scale,
        "font.sans-serif": list(SANS_SERIF),
        "text.parse_math": False,
        # Letters fitted to the pixels grow wider than they were measured, at a low resolution.
        "text.hinting": "no_hinting",
        "svg.fonttype": "none",
        "svg.hashsalt": "linclass",
        "axes.formatter.useoffset": False,
        "axes.formatter.limits": (-4, 9),
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "axes.linewidth": 0.7 * scale,
        "lines.linewidth": 1.5 * scale,
        "lines.markersize": 5.5 * scale,
        "lines.markeredgewidth": 0.9 * scale,
        "grid.color": FAINT,
        "grid.linewidth": 0.6 * scale,
        "legend.frameon": False,
        "legend.handlelength": 1.6,
        "legend.handletextpad": 0.5,
        "figure.constrained_layout.w_pad": 0.07 * scale,
        "figure.constrained_layout.h_pad": 0.06 * scale,
        **dict.fromkeys(("text.color", "axes.labelcolor"), INK),
        **dict.fromkeys(("axes.edgecolor", "xtick.color", "ytick.color"), GREY),
        **dict.fromkeys(("xtick.labelcolor", "ytick.labelcolor"), INK),
    }


class Sheet:
    """Words messages and fits them in. Room is measured in ems, to suit any size of figure."""

    def __init__(self, figure: Figure, title: Message) -> None:
        self.figure = figure
        self.em = float(matplotlib.rcParams["font.size"])
        self.width, self.height = (float(it) * 72 / self.em for it in figure.get_size_inches())
        self.plot_height = self.height - 7.5
        """Roughly what the title, the lower axis and the caption leave."""
        self._margin = 0.6 / self.width
        figure.suptitle(str(title), x=self._margin, ha="left", fontsize=1.2 * self.em)

    def names(self, texts: Sequence[Text], share: float) -> list[str]:
        """One line each, within a share of the figure's width."""
        return shortened(texts, share * self.width)

    def axes(self, x_label: Text = "", y_label: Text = "") -> Axes:
        axes = self.figure.add_subplot()
        axes.set_xlabel("\n".join(wrapped(str(x_label), 0.6 * self.width, 2)))
        axes.set_ylabel("\n".join(wrapped(str(y_label), 0.85 * self.plot_height, 2)))
        return axes

    def caption(self, *paragraphs: Text | None) -> None:
        """Call it before `axes`, since it takes from their room."""
        size, most = 0.88, 2 if self.height < 32 else 4
        ems = (self.width - 2) / size
        lines = [line for text in paragraphs if text for line in wrapped(str(text), ems, most)]
        self.plot_height -= 1.2 * len(lines)
        self.figure.supxlabel(
            "\n".join(lines),
            x=self._margin,
            ha="left",
            fontsize=size * self.em,
            color=GREY,
            linespacing=1.35,
        )

    def legend(
        self,
        axes: Axes,
        keys: Sequence[Key],
        last: Sequence[Key] = (),
        title: str = "",
        share: float = 0.32,
    ) -> None:
        """Beside the plot, where it hides nothing. If `keys` are too many, it says how many."""
        room = max(2, int(self.plot_height / 1.45) - len(last) - bool(title))
        if len(keys) > room:
            rest = Message("and {count:,} more", count=len(keys) - room + 1)
            keys = [*keys[: room - 1], (Line2D([], [], ls=""), rest)]
        handles, labels = zip(*keys, *last, strict=True)
        legend = axes.legend(
            handles,
            ["?"] * len(handles),
            title=self.names([title], 0.2)[0] or None,
            alignment="left",
            loc="upper left",
            bbox_to_anchor=(1, 1),
            borderpad=0,
            borderaxespad=0.6,
            labelspacing=0.35,
        )
        # Set afterwards, because a legend may drop a label that starts with an underscore.
        for text, label in zip(legend.get_texts(), self.names(labels, share), strict=True):
            text.set_text(label)


def class_marker(index: int, size: float = 1) -> dict[str, Any]:
    """Arguments for a line that is only this class's markers."""
    look = class_style(index)
    corners = np.array(look.outline)
    # Matplotlib scales a marker to a unit box, which would undo the outlines' equal areas.
    points = size * np.abs(corners).max() * matplotlib.rcParams["lines.markersize"]
    outline = Path(np.vstack([corners, corners[:1]]), closed=True)
    return {"marker": outline, "markersize": points, "color": look.colour, "linestyle": ""}


def plain_numbers() -> FuncFormatter:
    """For a logarithmic axis, whose usual labels need mathematical text."""
    return FuncFormatter(lambda value, position: f"{value:g}")
