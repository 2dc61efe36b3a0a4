"""Train a linear classifier on your own data and see it learn. docs/python.md is the manual."""

from importlib import import_module
from types import ModuleType

from linclass.api import (
    calculator_link,
    compare,
    evaluate,
    load,
    report_text,
    save_codebook,
    save_figure,
    save_report,
    save_table,
    stats,
    train,
)
from linclass.core.messages import InputError
from linclass.experiment.run import Run
from linclass.experiment.settings import Settings
from linclass.fit import ConvergenceWarning, LinearClassifier
from linclass.locale import use_language
from linclass.model.fitted_model import FittedModel as Model

__all__ = [
    "ConvergenceWarning",
    "InputError",
    "LinearClassifier",
    "Model",
    "Run",
    "Settings",
    "calculator_link",
    "compare",
    "evaluate",
    "load",
    "report_text",
    "save_codebook",
    "save_figure",
    "save_report",
    "save_table",
    "stats",
    "train",
    "use_language",
]


def __getattr__(name: str) -> ModuleType:
    """`linclass.figures` is imported on use, because it loads Matplotlib."""
    if name == "figures":
        return import_module("linclass.figures")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
