"""The families. Each file of this folder defines one, and registers it."""

from linclass.core.discovery import import_all
from linclass.fit.families.family import (
    FAMILIES,
    MODEL_CHOICES,
    Family,
    LossAndGradient,
    RowFit,
    register,
    unregister,
)
from linclass.fit.families.likelihood import LikelihoodFamily

import_all(__name__, __path__)

__all__ = [
    "FAMILIES",
    "MODEL_CHOICES",
    "Family",
    "LikelihoodFamily",
    "LossAndGradient",
    "RowFit",
    "register",
    "unregister",
]
