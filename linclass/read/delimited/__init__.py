"""Text as a grid of cells, parsed in bulk. The rest of the package uses only these names."""

from linclass.read.delimited.dialect import SparseTextError, SplitText, splitting_text
from linclass.read.delimited.shapes import scanning_words
from linclass.read.delimited.text_grid import TextGrid, splitting

__all__ = [
    "SparseTextError",
    "SplitText",
    "TextGrid",
    "scanning_words",
    "splitting",
    "splitting_text",
]
