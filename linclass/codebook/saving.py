"""What a model remembers of its columns, as JSON and back. Nothing in a saved file is trusted."""

import json
import re
from itertools import accumulate
from typing import Any, TypeVar

import numpy as np

from linclass.codebook.column import Tick
from linclass.codebook.spec import ColumnSpec, TableShape
from linclass.core.arrays import Floats
from linclass.core.messages import InputError, Message

T = TypeVar("T")
_DEEPEST = 20
_STRING_OR_BRACKET = re.compile(r'"(?>[^"\\]++|\\.)*+"?|([][{}])')


def parsed_json(text: str | bytes) -> Any:
    """It raises ValueError."""
    text = text if isinstance(text, str) else text.decode(json.detect_encoding(text))
    # In the browser, deep nesting overflows the stack and ends the interpreter.
    brackets = filter(None, _STRING_OR_BRACKET.findall(text))
    if max(accumulate(1 if mark in "[{" else -1 for mark in brackets), default=0) > _DEEPEST:
        raise ValueError
    return json.loads(text)


def column_json(spec: ColumnSpec) -> dict[str, object]:
    saved: dict[str, object] = {"name": spec.name, "kind": spec.kind}
    if spec.kind == "category":
        typical = spec.levels[int(spec.typical)]
        saved |= {"levels": list(spec.levels), "typical": typical, "literal": spec.literal}
    else:
        saved |= {key: getattr(spec, key) for key in ("fill", "center", "scale", "low", "high")}
    if spec.unit:
        saved["unit"] = spec.unit
    if spec.missing_codes:
        saved["missing_codes"] = list(spec.missing_codes)
    if spec.reads_limits:
        saved["reads_limits"] = True
    if spec.exact:
        saved["exact"] = True
    if spec.worded:
        saved["worded"] = dict(spec.worded)
    if spec.tick:
        saved["tick"] = spec.tick._asdict()
    if spec.first_year is not None:
        saved["first_year"] = spec.first_year
    convention = "day_first" if spec.kind == "date" else "decimal"
    return saved | {"position": spec.position, convention: getattr(spec, convention)}


def column_from_json(saved: Any) -> ColumnSpec:
    name, kind = field_of(saved, "name", str), field_of(saved, "kind", str)
    position = field_of(saved, "position", int)
    decimal, day_first = saved.get("decimal"), saved.get("day_first")
    require(kind in ("number", "date", "category"), "kind")
    require(decimal in (None, ".", ","), "decimal")
    require(day_first is None or isinstance(day_first, bool), "day_first")
    codes = tuple(field_of(saved, "missing_codes", list)) if "missing_codes" in saved else ()
    require(all(isinstance(code, str) for code in codes), "missing_codes")
    if kind == "category":
        levels = tuple(field_of(saved, "levels", list))
        require(all(isinstance(level, str) for level in levels), "levels")
        require(len(set(levels)) == len(levels), "levels")
        require(saved.get("typical") in levels, "typical")
        return ColumnSpec(
            name,
            "category",
            position,
            typical=float(levels.index(saved["typical"])),
            low=0.0,
            high=len(levels) - 1.0,
            levels=levels,
            decimal=decimal,
            literal=field_of(saved, "literal", bool),
            exact="exact" in saved and field_of(saved, "exact", bool),
            missing_codes=codes,
        )
    fill, low, high, center, scale = (
        number_of(saved, key) for key in ("fill", "low", "high", "center", "scale")
    )
    require(scale > 0, "scale")
    require(low <= high, "low")
    first_year = field_of(saved, "first_year", int) if "first_year" in saved else None
    require(abs(first_year or 0) < 10_000, "first_year")
    worded = field_of(saved, "worded", dict) if "worded" in saved else {}
    return ColumnSpec(
        name,
        "date" if kind == "date" else "number",
        position,
        fill,
        low,
        high,
        center,
        scale,
        decimal=decimal,
        unit=field_of(saved, "unit", str) if "unit" in saved else "",
        day_first=day_first,
        first_year=first_year,
        missing_codes=codes,
        reads_limits="reads_limits" in saved and field_of(saved, "reads_limits", bool),
        worded=tuple((word, number_of(worded, word)) for word in worded),
        tick=_tick(saved["tick"]) if "tick" in saved else None,
    )


def _tick(saved: object) -> Tick:
    column, delimiter, option = (
        field_of(saved, it, str) for it in ("column", "delimiter", "option")
    )
    require(bool(delimiter), "delimiter")
    return Tick(column, field_of(saved, "position", int), delimiter, option)


def shape_json(shape: TableShape) -> dict[str, object]:
    return shape._asdict()


def shape_from_json(saved: Any) -> TableShape:
    header, width = field_of(saved, "header", bool), field_of(saved, "width", int)
    label = None if saved.get("label_position") is None else field_of(saved, "label_position", int)
    require(label is None or 0 <= label < width, "label_position")
    return TableShape(header, width, label)


def field_of(saved: object, key: str, kind: type[T]) -> T:
    value = saved.get(key) if isinstance(saved, dict) else None
    # isinstance would take true for a whole number.
    if type(value) is not kind:
        raise damaged(key)
    return value


def number_of(saved: object, key: str) -> float:
    value: Any = saved.get(key) if isinstance(saved, dict) else None
    require(type(value) in (int, float) and abs(value) <= 1.7976931348623157e308, key)
    return float(value)


def numbers_of(saved: Any, key: str, shape: tuple[int, ...]) -> Floats:
    try:
        values = np.array(saved.get(key))
    except ValueError:
        raise damaged(key) from None
    require(values.dtype.kind in "fi" and values.shape == shape, key)
    require(bool(np.isfinite(values).all()), key)
    return values.astype(float)


def require(holds: bool, key: str) -> None:
    if not holds:
        raise damaged(key)


def damaged(key: str) -> InputError:
    return InputError(Message('The saved model is damaged: "{key}" is missing or wrong.', key=key))
