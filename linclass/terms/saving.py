"""A ModelSpec as readable JSON, and back. Nothing in a saved file is trusted."""

from typing import Any

from linclass.codebook import ColumnSpec
from linclass.codebook.saving import (
    column_from_json,
    column_json,
    damaged,
    field_of,
    numbers_of,
    require,
    shape_from_json,
    shape_json,
)
from linclass.codebook.spec import TableShape
from linclass.terms.model_spec import ModelSpec
from linclass.terms.options import HIGHEST_DEGREE
from linclass.terms.scaling import Scaling
from linclass.terms.size import MOST_SAVED_COLUMNS
from linclass.terms.term import Term


def spec_json(spec: ModelSpec) -> dict[str, object]:
    return {
        **spec.made_from,
        "table": shape_json(spec.shape),
        "inputs": [column_json(column) for column in spec.columns],
        **terms_json(spec.scaling),
    }


def terms_json(scaling: Scaling) -> dict[str, object]:
    return {
        "terms": [term.to_json() for term in scaling.terms],
        "centers": scaling.centers.tolist(),
        "scales": scaling.scales.tolist(),
    }


def spec_from_json(saved: Any) -> ModelSpec:
    columns = columns_from_json(saved)
    terms = tuple(Term.from_json(term, columns) for term in field_of(saved, "terms", list))
    width = sum(term.width for term in terms)
    require(0 < width <= MOST_SAVED_COLUMNS, "terms")
    scaling = Scaling(
        terms, numbers_of(saved, "centers", (width,)), numbers_of(saved, "scales", (width,))
    )
    require(bool((scaling.scales > 0).all()), "scales")
    try:
        scaling.spills  # noqa: B018
    except KeyError:
        raise damaged("origin") from None
    require(1 <= field_of(saved, "degree", int) <= HIGHEST_DEGREE, "degree")
    made_from = {
        "standardize": field_of(saved, "standardize", bool),
        "degree": saved["degree"],
        "formula": None if saved.get("formula") is None else field_of(saved, "formula", str),
    }
    return ModelSpec(tuple(columns.values()), terms, scaling, _shape(saved, columns), made_from)


def columns_from_json(saved: Any) -> dict[str, ColumnSpec]:
    listed = field_of(saved, "inputs", list)
    columns = {column.name: column for column in map(column_from_json, listed)}
    require(0 < len(columns) == len(listed), "inputs")
    return columns


def _shape(saved: Any, columns: dict[str, ColumnSpec]) -> TableShape:
    shape = shape_from_json(field_of(saved, "table", dict))
    sources = {it.source.name: it.source.position for it in columns.values()}
    positions = set(sources.values()) - {shape.label_position}
    require(len(positions) == len(sources), "position")
    require(min(positions) >= 0 and max(positions) < shape.width, "position")
    return shape
