"""From a drawing to the bytes of an SVG, PNG or PDF file."""

import io
from collections.abc import Callable
from typing import Any

import matplotlib
import matplotlib.style
from matplotlib.backends.backend_svg import FigureCanvasSVG, RendererSVG
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties

from linclass.core.messages import Message
from linclass.figures.fonts import CHINESE, find_fonts, viewers_fonts
from linclass.figures.lettering import with_stand_ins
from linclass.figures.sheet import SANS_SERIF, Sheet, style
from linclass.present.figure_size import FigureSize


def produce(draw: Callable[[Sheet], None], title: Message, format: str, size: FigureSize) -> bytes:
    size.check_format(format)
    # Starting from the defaults keeps a user's matplotlibrc out, and the context keeps ours in.
    with matplotlib.style.context(["default", style(size.width, size.height)]):
        figure = Figure((size.width, size.height), dpi=size.dpi, layout="constrained")
        draw(Sheet(figure, title))
        if format == "svg":
            return _svg(figure, size.dpi)
        # Journals ask for TrueType, but Matplotlib can embed other kinds of font only as Type 3.
        of_the_system = set(find_fonts(figure, format)) - {CHINESE}
        matplotlib.rcParams["pdf.fonttype"] = 3 if of_the_system else 42
        file = io.BytesIO()
        undated = {"CreationDate": None} if format == "pdf" else {}
        figure.savefig(file, format=format, metadata=undated)
        return file.getvalue()


class _SvgRenderer(RendererSVG):
    """The viewer's fonts draw an SVG's text, so room is left even for letters that ours lacks."""

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        measure: Callable[..., tuple[float, float, float]] = super().get_text_width_height_descent
        return measure(with_stand_ins(s), prop, ismath)


class _SvgCanvas(FigureCanvasSVG):
    def get_renderer(self) -> RendererSVG:
        """The layout engine measures with this one."""
        return _SvgRenderer(*self.figure.bbox.size, io.StringIO())  # type: ignore[no-untyped-call]


def _svg(figure: Figure, dpi: float) -> bytes:
    figure.set_dpi(72)  # An SVG's unit is the point.
    matplotlib.rcParams["font.sans-serif"] = [*SANS_SERIF, *viewers_fonts(figure)]
    _SvgCanvas(figure)
    file = io.StringIO()
    width, height = figure.bbox.size
    renderer = _SvgRenderer(width, height, file, image_dpi=dpi, metadata={"Date": None})  # type: ignore[no-untyped-call]
    figure.draw(renderer)
    renderer.finalize()  # type: ignore[no-untyped-call]
    return file.getvalue().encode()
