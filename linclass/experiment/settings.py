"""Every choice a user can make. Flags, controls, links and examples all come from here."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from linclass.data import ColumnChoices, ReadOptions
from linclass.errors import InputError
from linclass.experiment.options import Option, setting

MODELS = {
    "auto": "Automatic",
    "logistic": "Logistic: one sigmoid",
    "ovr": "One-vs-rest: a sigmoid per class",
    "softmax": "Softmax",
    "least-squares": "Least squares",
}
SOLVERS = {
    "auto": "Automatic",
    "gd": "Gradient descent",
    "sgd": "Stochastic descent",
    "lbfgs": "L-BFGS",
    "newton": "Newton",
}
_DESCENT = {"solver": ("gd", "sgd")}
_STOCHASTIC = {"solver": ("sgd",)}
Names = tuple[str, ...]


# fmt: off
@dataclass(frozen=True)
class Settings:
    """None means that linclass works the value out."""

    separator: str | None = setting(None, "text", "reading", "Separator",
        "The character between cells.")
    decimal: str | None = setting(None, "choice", "reading", "Decimal mark",
        "The decimal mark.", choices={".": "Point: 1.5", ",": "Comma: 1,5"})
    date_order: str | None = setting(None, "choice", "reading", "Date order",
        "What comes first in a column of dates that does not show it.",
        choices={"day": "Day first: 31/01", "month": "Month first: 01/31"})
    header: bool | None = setting(None, "flag", "reading", "Header",
        "Whether the first row names the columns.")
    encoding: str | None = setting(None, "text", "reading", "Encoding",
        "The file's text encoding, such as utf-8, cp1252 or gbk.")
    sheet: str | None = setting(None, "text", "reading", "Sheet",
        "The workbook's sheet to read.")
    label_sheet: str | None = setting(None, "text", "reading", "Label sheet",
        "A second sheet that holds only the labels.")
    limit_factor: float = setting(1.0, "number", "reading", "Limit factor",
        "Multiply the limits on size, cells, features and classes by this.", low=1)

    label: str | None = setting(None, "text", "columns", "Label",
        "The column to predict.")
    positive: str | None = setting(None, "text", "columns", "Positive class",
        "Of two classes, the one whose probability is modelled.")
    weight_column: str | None = setting(None, "text", "columns", "Weight column",
        "A column that says how many times each row counts.")
    features: Names | None = setting(None, "names", "columns", "Features",
        "Predict from these columns only.")
    include: Names = setting((), "names", "columns", "Included columns",
        "Use these columns though they are left out by default. Dates count as days.")
    ignore: Names = setting((), "names", "columns", "Ignored columns",
        "Leave these columns out.")
    categorical: Names = setting((), "names", "columns", "Category columns",
        "Read these columns as categories.")
    numeric: Names = setting((), "names", "columns", "Number columns",
        "Read these columns as numbers.")
    dates: Names = setting((), "names", "columns", "Date columns",
        "Read these columns as dates.")
    literal: Names = setting((), "names", "columns", "Literal columns",
        "In these text columns NA, ? and the like are levels, not missing values.")

    size: int = setting(200, "integer", "example", "Size",
        "Rows in a generated example.", low=10, high=100_000)
    noise: float = setting(0.2, "number", "example", "Noise",
        "Scatter in a generated example.", low=0, high=1)

    model: str = setting("auto", "choice", "model", "Model",
        "Automatic is logistic for two classes and softmax for more.", choices=MODELS)
    solver: str = setting("auto", "choice", "model", "Solver",
        "Automatic needs no tuning.", choices=SOLVERS)
    C: float = setting(1.0, "number", "model", "C",
        "The inverse of the penalty's strength; inf is no penalty.", low=1e-12, high=math.inf)
    choose_C: bool = setting(False, "flag", "model", "Choose C",
        "Choose C by cross-validation on the training rows.")
    l1_ratio: float = setting(0.0, "number", "model", "L1 share",
        "0 is the L2 penalty, 1 is L1, and between them is the elastic net.", low=0, high=1)
    class_weight: str | Mapping[str, float] | None = setting(None, "class weights", "model",
        "Class weights", "Balanced, or a weight for each class.")
    degree: int = setting(1, "integer", "model", "Degree",
        "Add powers and products of the number columns up to this degree.", low=1, high=6)
    standardize: bool = setting(True, "flag", "model", "Standardise numbers",
        "Centre and scale number columns, so that the penalty treats them alike.")
    holdout: float = setting(0.2, "number", "model", "Hold-out",
        "The share of rows kept aside for testing.", low=0, high=0.9)
    seed: int = setting(0, "integer", "model", "Seed",
        "Fixes the hold-out, folds, shuffling and generated data.", low=0, high=2**31 - 1)
    max_iter: int | None = setting(None, "integer", "model", "Step limit",
        "The most iterations; for gd and sgd, passes over the rows.", low=1, high=1_000_000)
    tol: float | None = setting(None, "number", "model", "Tolerance",
        "Stop when the scaled gradient is this small. With 0, descent runs every pass.",
        low=0, high=1)
    learning_rate: float = setting(0.1, "number", "model", "Learning rate",
        "The size of a descent step.", low=1e-12, when=_DESCENT)
    schedule: str = setting("constant", "choice", "model", "Rate schedule",
        "A decaying rate is rate / (1 + pass + update) + floor.",
        choices={"constant": "Constant", "decay": "Decaying"}, when=_DESCENT)
    rate_floor: float = setting(0.0, "number", "model", "Rate floor",
        "Added to a decaying rate.", low=0, when={**_DESCENT, "schedule": ("decay",)})
    gradient: str = setting("mean", "choice", "model", "Gradient",
        "Average the gradient over the rows, or add it up.",
        choices={"mean": "Mean over rows", "sum": "Sum over rows"}, when=_DESCENT)
    start: float = setting(0.0, "number", "model", "Starting weight",
        "Every weight starts here.", low=-1e6, high=1e6, when=_DESCENT)
    batch_size: int = setting(1, "integer", "model", "Batch size",
        "Rows in each stochastic update.", low=1, high=10**9, when=_STOCHASTIC)
    shuffle: bool = setting(True, "flag", "model", "Shuffle rows",
        "Take the rows in a new order on each pass.", when=_STOCHASTIC)
    step_unit: str = setting("pass", "choice", "model", "One step is",
        "How far Step and Back move.",
        choices={"pass": "A pass over the rows", "update": "One row or batch"}, when=_STOCHASTIC)

    threshold: float = setting(0.5, "number", "scores", "Threshold",
        "Of two classes, predict the positive one above this probability.", low=0.001, high=0.999)
    cv: int | None = setting(None, "integer", "scores", "Folds",
        "Cross-validate with this many stratified folds.", low=2, high=100)

    reference: Mapping[str, str] = setting({}, "levels", "statistics", "Reference levels",
        "The level that the others are compared with. The label column takes one too.")
    firth: bool = setting(False, "flag", "statistics", "Firth's correction",
        "Finite, less biased estimates for two classes, even under separation.")

    view: str = setting("auto", "choice", "view", "View",
        "How to draw more than two features.",
        choices={"auto": "Decision plane", "slice": "Slice through two columns"})
    axes: Names = setting((), "names", "view", "Slice axes",
        "The two number columns of a slice.")
    at: Mapping[str, str] = setting({}, "levels", "view", "Slice position",
        "Where a slice holds another column; by default at its typical value.")
    # fmt: on

    def __post_init__(self) -> None:
        for item in fields(self):
            value = getattr(self, item.name)
            if value is not None or item.default is not None:
                object.__setattr__(self, item.name, OPTIONS[item.name].check(value))

    def updated(self, changes: Mapping[str, Any]) -> Self:
        for name in changes:
            if name not in OPTIONS:
                raise InputError(f"There is no setting called {name[:40]!r}.")
        return replace(self, **changes)

    def to_json(self) -> dict[str, Any]:
        """JSON has no infinity, so C is then the text "inf"."""
        values = {name: getattr(self, name) for name in OPTIONS}
        return {name: "inf" if value == math.inf else value for name, value in values.items()}

    def changes(self, base: "Settings | None" = None) -> dict[str, Any]:
        """The settings that differ from the base or the defaults, as JSON values."""
        usual = (base or Settings()).to_json()
        return {name: value for name, value in self.to_json().items() if value != usual[name]}

    def read_options(self) -> ReadOptions:
        return ReadOptions(**{item.name: getattr(self, item.name) for item in fields(ReadOptions)})

    def column_choices(self) -> ColumnChoices:
        names = [item.name for item in fields(ColumnChoices)]
        return ColumnChoices(**{name: getattr(self, name) for name in names})


OPTIONS: dict[str, Option] = {item.name: item.metadata["option"] for item in fields(Settings)}
