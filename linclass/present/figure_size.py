"""A figure's size and formats. Every door asks here, so none loads Matplotlib to learn them."""

from dataclasses import dataclass

from linclass.core.messages import InputError, Message, quote
from linclass.core.options import option, options_of

FORMATS = ("svg", "png", "pdf")
USUAL_PLOT = "regions"
_MOST_MEGAPIXELS = 60


@dataclass(frozen=True)
class FigureSize:
    width: float = option(
        7.0,
        "number",
        Message("Width (inches)"),
        Message("A figure's width in inches."),
        low=2,
        high=30,
    )
    height: float = option(
        5.0,
        "number",
        Message("Height (inches)"),
        Message("A figure's height in inches."),
        low=2,
        high=30,
    )
    dpi: float = option(
        200.0,
        "number",
        Message("Dots per inch"),
        Message("A PNG's dots per inch."),
        low=50,
        high=1200,
    )

    def __post_init__(self) -> None:
        for name, declared in SIZE_OPTIONS.items():
            object.__setattr__(self, name, declared.check(getattr(self, name)))

    def check_format(self, format: str) -> None:
        """Refuses a format that is unknown, or too costly at this size."""
        if format not in FORMATS:
            raise InputError(
                Message(
                    "A figure is saved as svg, png or pdf, not as {format}.", format=quote(format)
                )
            )
        if format == "png" and self.width * self.height * self.dpi**2 > _MOST_MEGAPIXELS * 1e6:
            raise InputError(
                Message(
                    "A PNG may have at most {most} million pixels. Lower its size or resolution, "
                    "or choose SVG or PDF, which are sharp at any size.",
                    most=_MOST_MEGAPIXELS,
                )
            )


SIZE_OPTIONS = options_of(FigureSize)
