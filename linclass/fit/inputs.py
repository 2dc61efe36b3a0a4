"""Checks on the arrays that a caller passes.

Some messages include a phrase of scikit-learn's, which its estimator checks look for.
"""

import warnings
from collections.abc import Mapping
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linclass.core.arrays import Floats, Indices
from linclass.core.matrix import Matrix, Sparse
from linclass.core.messages import InputError, Message
from linclass.fit.estimator import DataConversionWarning, with_sklearn_namesake

Labels = NDArray[Any]


def as_matrix(X: ArrayLike | Matrix) -> Matrix:
    """X as finite floats (rows x features), without a copy where it already is that."""
    if isinstance(X, Matrix):
        return X
    if _is_sparse_frame(X):
        X = cast(Any, X).sparse.to_coo()
    if hasattr(X, "tocsr"):
        return Matrix([_as_sparse(X)])
    matrix = _as_floats(X, "X")
    _check_shape(matrix.shape)
    if not np.isfinite(matrix).all():
        raise _not_finite(*np.argwhere(~np.isfinite(matrix))[0])
    return Matrix.of(matrix)


def _is_sparse_frame(X: Any) -> bool:
    """Whether it is a DataFrame whose columns all leave out their zeros."""
    is_frame = hasattr(X, "iloc") and hasattr(getattr(X, "sparse", None), "to_coo")
    return is_frame and X.ndim == 2 and {it.fill_value for it in X.dtypes} == {0}


def _as_sparse(X: Any) -> Sparse:
    _check_shape(X.shape)
    values = X.tocsr()
    cells = _as_floats(values.data, "X")
    if not np.isfinite(cells).all():
        at = np.isfinite(cells).argmin()
        raise _not_finite(values.indptr.searchsorted(at, "right") - 1, values.indices[at])
    return Sparse(np.arange(X.shape[1], dtype=np.intp), values).holding(cells)


def _check_shape(shape: tuple[int, ...]) -> None:
    if len(shape) != 2:
        raise InputError(
            Message(
                "X must be a table of rows and columns, but its shape is {shape}. "
                "Reshape your data: (-1, 1) makes one column, and (1, -1) one row.",
                shape=shape,
            )
        )
    if shape[0] == 0:
        raise InputError(
            Message(
                "X has 0 sample(s) (shape={shape}) while a minimum of 1 is required.", shape=shape
            )
        )
    if shape[1] == 0:
        raise InputError(
            Message(
                "X has 0 feature(s) (shape={shape}) while a minimum of 1 is required.", shape=shape
            )
        )


def _not_finite(row: int, column: int) -> InputError:
    return InputError(
        Message(
            "X[{row}, {column}] is NaN or infinite. Fill it in, or drop the row.",
            row=row,
            column=column,
        )
    )


def column_names(X: object) -> Labels | None:
    """A DataFrame's column names, if all are text."""
    names = list(getattr(X, "columns", ()))
    if names and all(isinstance(name, str) for name in names):
        return np.array(names, dtype=object)
    return None


def check_same_columns(X: object, count: int, fitted_count: int, fitted: Labels | None) -> None:
    names = column_names(X)
    if names is not None and fitted is not None and list(names) != list(fitted):
        raise InputError(
            Message(
                "The feature names should match those that were passed during fit, in order: "
                "expected {fitted}, but got {given}.",
                fitted=list(fitted),
                given=list(names),
            )
        )
    if count != fitted_count:
        raise InputError(
            Message(
                "X has {count} features, but LinearClassifier is expecting {fitted} features "
                "as input.",
                count=count,
                fitted=fitted_count,
            )
        )


def as_labels(y: ArrayLike | None, row_count: int) -> Labels:
    if y is None:
        raise InputError(Message("Fitting requires y to be passed, but the target y is None."))
    labels = np.asarray(y)
    if isinstance(y, list | tuple) and labels.ndim == 1 and labels.dtype.kind == "U":
        # NumPy has turned anything among the words, such as NaN, into a word too.
        labels = labels if all(isinstance(label, str) for label in y) else np.array(y, dtype=object)
    if labels.ndim == 2 and labels.shape[1] == 1:
        message = Message(
            "A column-vector y was passed when a 1d array was expected; it was flattened."
        )
        warnings.warn(str(message), with_sklearn_namesake(DataConversionWarning), stacklevel=4)
        labels = labels[:, 0]
    if labels.shape != (row_count,):
        raise InputError(
            Message(
                "y must hold one label for each of the {rows} rows of X, but its shape is {shape}.",
                rows=row_count,
                shape=labels.shape,
            )
        )
    return labels


def find_classes(labels: Labels) -> Labels:
    """The distinct labels, sorted."""
    try:
        classes = np.array(sorted(_set_of(labels)), dtype=labels.dtype)
    except TypeError:
        raise InputError(
            Message("Unknown label type: y has missing labels, or mixes text with numbers.")
        ) from None
    for label in classes.tolist():
        if isinstance(label, float) and not label.is_integer():
            raise InputError(
                Message(
                    "Unknown label type: y holds {label}, so it is continuous or has NaN. "
                    "Classes are whole numbers or text.",
                    label=label,
                )
            )
    if len(classes) < 2:
        raise InputError(Message("y holds only one class. A classifier needs at least two."))
    return classes


def in_rising_order(classes: Labels, y: ArrayLike | None) -> Labels:
    """As an ordered Categorical lists them, or by size. The alphabet is no order of classes."""
    kind: Any = getattr(y, "dtype", None)
    if getattr(kind, "ordered", False):
        return classes[np.argsort(kind.categories.get_indexer(classes))]
    if isinstance(classes.tolist()[0], str):
        raise InputError(
            Message("An ordinal model needs y as numbers, or as an ordered pandas Categorical.")
        )
    return classes


def _set_of(labels: Labels) -> set[Any]:
    if labels.dtype == np.intp and labels.size and 0 <= labels.min() <= labels.max() < len(labels):
        return set(np.flatnonzero(np.bincount(labels)).tolist())
    return set(labels.tolist())


def stream_classes(given: ArrayLike | None, earlier: Labels | None) -> Labels:
    """The classes of a stream: named at its first chunk, and the same ever after."""
    if given is None:
        if earlier is None:
            raise InputError(
                Message("The first call of partial_fit needs classes: every label to come.")
            )
        return earlier
    classes = find_classes(np.ravel(given))
    if earlier is not None and classes.tolist() != earlier.tolist():
        raise InputError(
            Message("classes must stay {classes}, as in the first call.", classes=earlier.tolist())
        )
    return classes


def class_indices(labels: Labels, classes: Labels) -> Indices:
    if labels.dtype.kind == classes.dtype.kind == "i" and len(classes) > 4:
        found = np.searchsorted(classes[:-1], labels)
        if (classes[found] == labels).all():
            return found
    indices = np.full(len(labels), -1, dtype=np.intp)
    for index, label in enumerate(classes):
        indices += (labels == label) * np.intp(index + 1)
    if indices.min() < 0:
        stray = labels.tolist()[indices.argmin()]
        raise InputError(
            Message(
                "y holds {stray!r}, which is not among the classes {classes}.",
                stray=stray,
                classes=classes.tolist(),
            )
        )
    return indices


def as_sample_weights(sample_weight: ArrayLike | None, row_count: int) -> Floats:
    if sample_weight is None:
        return np.ones(row_count)
    weights = _as_floats(sample_weight, "sample_weight")
    if weights.ndim == 0:
        weights = np.full(row_count, weights)
    if weights.shape != (row_count,):
        raise InputError(
            Message(
                "sample_weight must hold one number for each of the {rows} rows of X, "
                "but its shape is {shape}.",
                rows=row_count,
                shape=weights.shape,
            )
        )
    _check_weights(weights, "sample_weight")
    return weights


def class_weights(class_weight: object, classes: Labels, totals: Floats) -> Floats:
    """A factor for each class, given the total weight of each class's rows."""
    if class_weight is None:
        return np.ones(len(classes))
    if isinstance(class_weight, Mapping):
        known = classes.tolist()
        strays = [label for label in class_weight if label not in known]
        # A class may be absent from one fold. A stray key beside an unnamed class is a slip.
        if strays and any(label not in class_weight for label in known):
            raise InputError(
                Message(
                    "class_weight names {stray!r}, but the classes are {classes}.",
                    stray=strays[0],
                    classes=known,
                )
            )
        factors = _as_floats([class_weight.get(label, 1) for label in known], "class_weight")
        _check_weights(factors, "class_weight")
        return factors
    if isinstance(class_weight, str) and class_weight == "balanced":
        balanced: Floats = totals.mean() / np.where(totals > 0, totals, 1)
        return balanced
    raise InputError(
        Message(
            "class_weight must be None, 'balanced' or a dict, not {given!r}.", given=class_weight
        )
    )


def _check_weights(weights: Floats, name: str) -> None:
    if not 0 <= weights.min() <= weights.max() <= 1e100:
        raise InputError(
            Message(
                "The weights in {name} must be finite (up to 1e100) and not negative.", name=name
            )
        )
    if not weights.any():
        raise InputError(
            Message(
                "The weights in {name} are all zero, so there is nothing to learn from.", name=name
            )
        )


def _as_floats(values: ArrayLike, name: str) -> Floats:
    try:
        array = np.asarray(values)
        if array.dtype == object and hasattr(values, "iloc"):
            array = cast(Any, values).to_numpy(object, na_value=np.nan)  # pandas has its own blank.
        if array.dtype.kind != "c":
            return array.astype(np.float64, copy=False)
    except ValueError as error:
        raise InputError(
            Message(
                "{name} must hold only numbers, in rows of one length: {reason}",
                name=name,
                reason=str(error),
            )
        ) from None
    raise InputError(
        Message("Complex data not supported: {name} must hold real numbers.", name=name)
    )
