"""DataFrames of pandas, polars and Arrow, through narwhals."""

from collections.abc import Iterator
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
from numpy.typing import NDArray

from linclass.core.jobs import Job
from linclass.core.messages import InputError, Message
from linclass.read.formats.variables import TypedColumn, check_size, tabulating
from linclass.read.grid import value_text
from linclass.read.options import Expected, Form, ReadOptions
from linclass.read.table import Table

_WORDS_OR_CODES = (nw.String, nw.Categorical, nw.Enum)


def reading_dataframe(source: Any, options: ReadOptions, expected: Expected | None) -> Job[Table]:
    if not nw.dependencies.is_into_dataframe(source):
        raise InputError(
            Message(
                "A table is a path, text, bytes or a DataFrame of pandas, polars or Arrow, "
                "not {type}.",
                type=type(source).__name__,
            )
        )
    height, width = source.shape
    check_size(height, width, options)
    if not height or not width:
        raise InputError(Message("There is no data: the DataFrame is empty."))
    variables = list(_variables(source))
    return (yield from tabulating(variables, Form("dataframe"), options, expected))


def _variables(source: Any) -> Iterator[TypedColumn]:
    if not nw.dependencies.is_pandas_like_dataframe(source):
        for series in nw.from_native(source, eager_only=True).iter_columns():
            yield _variable(series.name, series)
        return
    # pandas lets columns share a name, which narwhals refuses in a whole frame.
    for name, native in source.items():
        # Through narwhals, a wide frame of numbers takes over twice as long.
        if isinstance(native.dtype, np.dtype) and native.dtype.kind in "fiu":
            yield TypedColumn(value_text(name), native.to_numpy())
        else:
            yield _variable(value_text(name), nw.from_native(native, series_only=True))


def _variable(name: str, series: nw.Series[Any]) -> TypedColumn:
    if not isinstance(series.dtype, nw.Categorical | nw.Enum):
        return TypedColumn(name, _cells(series))
    is_ordered = nw.is_ordered_categorical(series)
    cells = _cells(series)
    if series.implementation.is_polars() and series.dtype == nw.Categorical:
        # These have no levels of their own, and polars sorts them as words.
        categories, is_ordered = sorted(series.drop_nulls().unique().to_list()), False
    elif isinstance(series.dtype, nw.Enum):
        categories = list(series.dtype.categories)
    else:
        categories = series.cat.get_categories().to_list()
    levels = dict.fromkeys(filter(None, map(value_text, categories)))
    if series.null_count() == len(series):
        return TypedColumn(name, cells)
    return TypedColumn(name, cells, levels=tuple(levels), is_ordered=is_ordered)


def _cells(series: nw.Series[Any]) -> NDArray[Any]:
    dtype, is_full = series.dtype, not series.null_count()
    # Among floats, large whole numbers such as IDs would lose their last digits.
    if dtype.is_float() or (is_full and (dtype.is_integer() or dtype in _WORDS_OR_CODES)):
        values = series.to_numpy()
        if values.dtype.kind in "fiuO":
            return values
    cells = np.fromiter(series.to_list(), dtype=object, count=len(series))
    cells[series.is_null().to_numpy()] = None
    return cells
