"""The page's door: JSON and bytes in, JSON and bytes out. It knows nothing of JavaScript."""

import gc
import json
from collections.abc import Callable
from importlib import import_module
from operator import attrgetter
from types import GeneratorType
from typing import Any

from linclass.bridge.session import Session
from linclass.bridge.slices import Working
from linclass.bridge.table_replies import Failure
from linclass.bridge.wire import pack
from linclass.core.messages import InputError

METHODS = {
    "speak": "language:speak",
    "open": "session:Session.open",
    "open_tried": "session:Session.open_tried",
    "open_test": "session:Session.open_test",
    "expect_file": "session:Session.expect_file",
    "try_file": "arrivals:try_file",
    "judge_paste": "arrivals:judge_paste",
    "codebook_file": "codebooks:codebook_file",
    "open_codebook": "codebooks:open_codebook",
    "configure": "session:Session.configure",
    "advance": "session:Session.advance",
    "migrate_lesson": "lessons:migrate_lesson",
    "lesson_codebooks": "lessons:lesson_codebooks",
    "formula": "lessons:formula",
    "try_terms": "terms:try_terms",
    "frame": "plot:frame",
    "probe": "plot:probe",
    "drag_point": "dragging:drag_point",
    "edit_point": "rewriting:edit_point",
    "sheet_in_use": "rewriting:sheet_in_use",
    "scores": "scores:scores",
    "cross_validate": "validation:cross_validate",
    "weights": "weights:weights",
    "arithmetic": "working_out:worked_arithmetic",
    "explore": "working_out:explorer",
    "surface": "surface:surface",
    "start_at": "surface:start_at",
    "loss_by_row": "lecture:loss_by_row",
    "cost_of_row": "lecture:cost_of_row",
    "one_class": "lecture:one_class",
    "penalties": "lecture:penalties",
    "compare": "comparing:compare",
    "statistics": "statistics_panel:statistics",
    "term_tests": "analysis_panels:term_tests",
    "pinned_terms": "analysis_panels:pinned_terms",
    "effects": "analysis_panels:effects",
    "fit": "analysis_panels:fit",
    "external_validation": "analysis_panels:external_validation",
    "to_print": "analysis_panels:to_print",
    "table_file": "analysis_panels:table_file",
    "copy_table": "analysis_panels:copy_table",
    "calculator_link": "calculator:calculator_link",
    "calculate": "calculator:calculate",
    "predict_row": "predicting:predict_row",
    "predict_table": "predicting:predict_table",
    "figure": "exports:figure",
    # A method has one job at a time, and a download must not drop the preview's.
    "figure_file": "exports:figure",
    "export": "exports:export",
}
"""Each takes the session and the page's arguments, and returns a reply or a Job that makes one.

Each is imported when first called, so that the first plot waits for none of the others.
"""
_LOADED_ON_USE = (
    "matplotlib",
    "python_calamine",
    "chardet",
    "cramjam",
    "pandas",
    "numpy",
    "chinese_font",
)
# Matplotlib leaves megabytes in cycles, and the browser's heap never shrinks. Our own code
# leaves none, so what it drops is freed at once.
_LEAVE_CYCLES = ("figure", "figure_file", "export")
_session = Session()


def find_method(name: str) -> Callable[..., Any]:
    module, path = METHODS[name].split(":")
    method: Callable[..., Any] = attrgetter(path)(import_module(f"{__name__}.{module}"))
    return method


def call(method: str, arguments_json: str, data: bytes = b"") -> tuple[str, bytes]:
    """The answer has one of these keys.

    value    the method's reply
    working  its job has run for a slice of time; call again with only `{"job": number}`
    dropped  that job is gone, so the call must be made afresh
    error    the user's input was refused
    needs    the package to load before the call is repeated
    """
    arguments: dict[str, Any] = json.loads(arguments_json) | ({"data": data} if data else {})
    result = None
    try:
        if "job" not in arguments:
            result = find_method(method)(_session, **arguments)
            if isinstance(result, GeneratorType):
                result = _session.jobs.start(method, result)
        elif _session.jobs.is_waiting(method, arguments["job"]):
            result = _session.jobs.resume(method)
        else:
            return pack("dropped", True)
        if isinstance(result, Working):
            result.iteration = _session.last_iteration
            return pack("working", result)
        return pack("value", result)
    except InputError as error:
        return pack("error", Failure.of(error))
    except ModuleNotFoundError as error:
        package = (error.name or "").partition(".")[0]
        if package not in _LOADED_ON_USE:
            raise
        return pack("needs", package)
    finally:
        if method in _LEAVE_CYCLES and not isinstance(result, Working):
            gc.collect()
