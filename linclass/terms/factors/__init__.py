"""Factors: the functions of one column that terms multiply. Each file registers its own."""

from linclass.core.discovery import import_all
from linclass.terms.factors.category import Category
from linclass.terms.factors.factor import FACTORS, Factor, Function, Objection, functions, register
from linclass.terms.factors.number import Number, Standardised
from linclass.terms.factors.power import Power

import_all(__name__, __path__)

__all__ = [
    "FACTORS",
    "Category",
    "Factor",
    "Function",
    "Number",
    "Objection",
    "Power",
    "Standardised",
    "functions",
    "register",
]
