"""The page's door: JSON and bytes in, JSON and bytes out. It knows nothing of JavaScript."""

import base64
import json
from collections.abc import Callable
from typing import Any

from linclass.bridge import exports, panels, plot, predicting, rewriting
from linclass.bridge.catalogue import catalogue
from linclass.bridge.session import Session
from linclass.bridge.wire import pack
from linclass.errors import InputError

_LOADED_ON_USE = ("matplotlib", "python_calamine", "chardet")
_METHODS: dict[str, Callable[..., object]] = {
    "ping": lambda session: "pong",
    "open": Session.open,
    "configure": Session.configure,
    "advance": Session.advance,
    "cross_validate": Session.cross_validate,
    "frame": plot.frame,
    "probe": plot.probe,
    "edit_point": rewriting.edit_point,
    "sheet_in_use": rewriting.sheet_in_use,
    "scores": panels.scores,
    "weights": panels.weights,
    "arithmetic": panels.worked_arithmetic,
    "explore": panels.explorer,
    "statistics": panels.statistics,
    "predict_row": predicting.predict_row,
    "predict_table": predicting.predict_table,
    "figure": exports.figure,
    "export": exports.export,
}
_session = Session()


def call(method: str, arguments_json: str, data: bytes = b"") -> tuple[str, bytes]:
    """The reply holds a `value`, an `error`, or the package that the call `needs` loaded."""
    arguments: dict[str, Any] = json.loads(arguments_json) | ({"data": data} if data else {})
    try:
        return pack(_METHODS[method](_session, **arguments))
    except InputError as error:
        return json.dumps({"error": _session.failure(error)}), b""
    except ModuleNotFoundError as error:
        if error.name not in _LOADED_ON_USE:
            raise
        return json.dumps({"needs": error.name}), b""


def first_screen() -> str:
    """What the page shows before Python has loaded, computed when the site is built."""
    reply, data = pack(catalogue())
    return json.dumps({"reply": json.loads(reply), "data": base64.b64encode(data).decode()})
