"""A table from named arrays, as courses hand them out: a matrix X, and a vector y of labels."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from linclass.core.jobs import Job
from linclass.core.messages import (
    SHOWN,
    Fix,
    InputError,
    Message,
    Note,
    question,
    quote,
    quoted_list,
)
from linclass.read.formats.variables import TypedColumn, check_size, tabulating
from linclass.read.options import Expected, Form, ReadOptions, SheetError
from linclass.read.table import Table

_PART = re.compile(r"_?(train(?:ing)?|test(?:ing)?|val(?:id(?:ation)?)?(?!ue)|dev|cv)(?:_?set)?_?")
_OF_X = re.compile(r"X\d+")
_LABELS = ("y", "label", "labels", "target", "targets", "class", "classes")


class StoredArray(NamedTuple):
    """An array whose shape is known before it takes any memory."""

    shape: tuple[int, ...]
    load: Callable[[], NDArray[Any]]

    @property
    def is_vector(self) -> bool:
        return math.prod(self.shape) == max(self.shape)


def tabulating_arrays(
    arrays: Mapping[str, StoredArray], format: str, options: ReadOptions, expected: Expected | None
) -> Job[Table]:
    """The settings `sheet` and `label_sheet` name the matrix and the labels."""
    arrays = {name: it for name, it in arrays.items() if it.shape and math.prod(it.shape) > 1}
    if not arrays:
        raise InputError(Message("There is no data: the file holds no matrix of numbers or text."))
    names = tuple(arrays) if len(arrays) > 1 else ()
    if not names:
        options = replace(options, sheet=None, label_sheet=None)
    for name in filter(None, (options.sheet, options.label_sheet)):
        if name not in arrays:
            message = Message(
                "There is no array {name}. The arrays are {names}.",
                name=quote(name),
                names=quoted_list(list(arrays)),
            )
            refusal = SheetError(message)
            refusal.form = Form(format, sheets=names)
            raise refusal
    matrix, notes = _chosen_matrix(arrays, options)
    labels = _chosen_labels(arrays, matrix, options)
    variables, used = _variables(arrays, matrix, labels, options)
    if expected and not variables[0].name and all(map(_OF_X.fullmatch, expected.names)):
        variables = [it._replace(name=f"X{at + 1}") for at, it in enumerate(variables)]
    if unused := [it for it in arrays if it not in used]:
        message = Message(
            "Read {names}. The file also has {others}.",
            names=quoted_list(used),
            others=quoted_list(unused),
        )
        notes = notes or [Note("arrays", message)]
    form = Form(format, sheet=matrix if names else None, label_sheet=labels, sheets=names)
    return (yield from tabulating(variables, form, options, expected, notes))


def _stem(name: str) -> str:
    """X_train, Xtest and x are all "x"."""
    return _PART.sub("", name.lower())


def _part(name: str) -> str:
    """Which rows an array is of. One that does not say is for training."""
    found = _PART.search(name.lower())
    return found[1][:3] if found else "tra"


def _chosen_matrix(
    arrays: Mapping[str, StoredArray], options: ReadOptions
) -> tuple[str, list[Note]]:
    if options.sheet:
        return options.sheet, []
    names = [it for it in arrays if _stem(it) not in _LABELS and it != options.label_sheet]
    names = sorted(names or arrays, key=lambda it: -math.prod(arrays[it].shape))
    matrices = [it for it in names if _stem(it) == "x" or not arrays[it].is_vector]
    likely = [it for it in matrices if _part(it) == "tra"] or matrices or names[:1]
    likely = [it for it in likely if _stem(it) == "x"] or likely
    if len(likely) == 1:
        return likely[0], []
    text = Message(
        "The file has the matrices {names}. Which is the table?", names=quoted_list(likely)
    )
    answers = [Fix(Message("Read {name}", name=quote(it)), {"sheet": it}) for it in likely[:SHOWN]]
    return likely[0], [question("matrix", text, answers)]


def _chosen_labels(
    arrays: Mapping[str, StoredArray], matrix: str, options: ReadOptions
) -> str | None:
    if options.label_sheet is not None:
        return options.label_sheet or None
    fellows = (it for it in arrays if it != matrix and _part(it) == _part(matrix))
    return next((it for it in fellows if _stem(it) in _LABELS), None)


def _variables(
    arrays: Mapping[str, StoredArray], matrix: str, labels: str | None, options: ReadOptions
) -> tuple[list[TypedColumn], list[str]]:
    """The matrix, the vectors that are as long, and the labels. Also the arrays' names."""
    shape, size = arrays[matrix].shape, math.prod(arrays[matrix].shape)
    height = size if arrays[matrix].is_vector else shape[0]
    is_transposed = False
    if labels:
        of_labels = arrays[labels]
        counts = [max(of_labels.shape)] if of_labels.is_vector else list(of_labels.shape)
        # Some courses give each example a column.
        is_transposed = height not in counts and shape[-1] in counts
        height = shape[-1] if is_transposed else height
        if height not in counts:
            message = Message(
                "Array {name} has {rows:,} rows, but array {other} has {labels:,} labels.",
                name=quote(matrix),
                rows=height,
                other=quote(labels),
                labels=counts[0],
            )
            alone = Fix(Message("Read {name} alone", name=quote(matrix)), {"label_sheet": ""})
            raise InputError(message, alone)
    vectors = [
        name
        for name, it in arrays.items()
        if name not in (matrix, labels)
        and (it.is_vector and max(it.shape) == height and _part(name) == _part(matrix))
        # Beside X and y, they are results or indices. The user has not called them features.
        and not (_stem(name) in _LABELS or (labels and _stem(matrix) == "x" and size > height))
    ]
    check_size(height, size // height + len(vectors) + bool(labels), options)
    X = arrays[matrix].load()
    X = (np.moveaxis(X, -1, 0) if is_transposed else X).reshape(height, -1)
    beside = [*vectors, *filter(None, [labels])]
    if _stem(matrix) == "x":
        names = [f"X{at + 1}" for at in range(X.shape[1])]
    elif beside and X.shape[1] == 1:
        names = [_column_name(matrix)]
    else:
        stem = _column_name(matrix)
        names = [f"{stem}{at + 1}" if beside else "" for at in range(X.shape[1])]
    variables = [
        TypedColumn(name, cells_of(column)) for name, column in zip(names, X.T, strict=True)
    ]
    variables += (
        TypedColumn(_column_name(it), cells_of(arrays[it].load().ravel())) for it in vectors
    )
    if labels:
        y = _labels(arrays, labels, height, options)
        variables.append(TypedColumn(_column_name(labels), y, role="label"))
    return variables, [matrix, *beside]


def _column_name(array: str) -> str:
    """The same for the training rows and the test rows."""
    stem = _stem(array)
    return stem if stem == "y" or (stem and stem != array.lower()) else array


def _labels(
    arrays: Mapping[str, StoredArray], name: str, height: int, options: ReadOptions
) -> NDArray[Any]:
    """A vector as it is. Of a one-hot matrix, the place of each 1, counted from 0."""
    check_size(math.prod(arrays[name].shape), 1, options)
    y = arrays[name].load()
    if arrays[name].is_vector:
        return cells_of(y.ravel())
    y = y if len(y) == height else y.T
    if y.ndim != 2 or not (((y == 1).sum(axis=1) == 1).all() and ((y == 0) | (y == 1)).all()):
        message = Message("Array {name} must hold one label for each row.", name=quote(name))
        raise InputError(message, Fix(Message("Read it without labels"), {"label_sheet": ""}))
    classes: NDArray[np.intp] = y.argmax(axis=1)
    return classes


def cells_of(column: NDArray[Any]) -> NDArray[Any]:
    if column.dtype.kind in "fiu":
        return column
    if column.dtype.kind == "b":
        return column.astype(np.uint8)
    if column.dtype.kind == "S":
        column = np.char.decode(column, "utf-8", "replace")
    return (column.astype("M8[us]") if column.dtype.kind == "M" else column).astype(object)
