"""Brings a saved model of an older format up to the present one."""

from typing import Any

import numpy as np

from linclass.codebook.saving import field_of, require
from linclass.terms.factors import Category
from linclass.terms.learning import scaling_by_column
from linclass.terms.options import HIGHEST_DEGREE
from linclass.terms.polynomial import polynomial_terms, product_count, symmetric_reference
from linclass.terms.saving import columns_from_json, terms_json
from linclass.terms.size import MOST_SAVED_COLUMNS


def from_version_1(saved: dict[str, Any]) -> dict[str, Any]:
    """Version 1 had a degree in place of terms, and set no indicator for an unseen level."""
    encoder = field_of(saved, "encoder", dict)
    specs, degree = columns_from_json(encoder), field_of(encoder, "degree", int)
    categories = {
        name: Category.without(symmetric_reference(spec), spec, np.zeros(len(spec.levels)))
        for name, spec in specs.items()
        if spec.levels
    }
    require(1 <= degree <= HIGHEST_DEGREE, "degree")
    require(product_count(len(specs) - len(categories), degree) <= MOST_SAVED_COLUMNS, "degree")
    standardize = field_of(encoder, "standardize", bool)
    terms = polynomial_terms(list(specs.values()), categories, degree, standardize)
    return saved | {"version": 2, "encoder": encoder | terms_json(scaling_by_column(terms, specs))}
