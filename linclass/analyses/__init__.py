"""The questions that the statistics answer. Each file computes one answer, and words it."""

from linclass.analyses.analysis import ANALYSES, Analysis, in_order
from linclass.core.discovery import import_all

import_all(__name__, __path__)

__all__ = ["ANALYSES", "Analysis", "in_order"]
