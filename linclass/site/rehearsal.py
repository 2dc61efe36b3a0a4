"""Runs in Pyodide during the build, to learn what the page's Python needs from the start.

That is whatever the whole of linclass imports, and whatever a first plot or an error then loads.
"""

import json
import sys
import traceback
import warnings
from contextlib import suppress
from importlib import import_module
from pathlib import Path

_TABLE = "x,day,site,y\n" + "".join(
    f"{row % 7}.5,2024-01-{1 + row % 28:02},{'aé'[row % 3 % 2]},{'ab'[row % 2]}\n"
    for row in range(60)
)


def rehearse(packages: str, out: str) -> None:
    """Writes the names of the modules that were loaded."""
    _first_plot()
    for path in sorted(Path(packages, "linclass").rglob("*.pyc")):
        parts = path.relative_to(packages).with_suffix("").parts
        with suppress(ModuleNotFoundError):  # It needs a module that comes on demand.
            import_module(".".join(it for it in parts if it not in ("__init__", "__main__")))
    try:
        json.loads("")
    except ValueError:
        warnings.formatwarning(traceback.format_exc(), UserWarning, __name__, 1)
    # The others are built into Python, or are stand-ins of sitecustomize.py.
    specs = [getattr(module, "__spec__", None) for module in sys.modules.values()]
    from_files = [spec.name for spec in specs if spec and spec.has_location]
    Path(out, "modules").write_text("\n".join(sorted(from_files)))


def _first_plot() -> None:
    from linclass.bridge import call

    def ask(method: str, data: bytes = b"", **arguments: object) -> None:
        answer = json.loads(call(method, json.dumps(arguments), data)[0])
        while "working" in answer:
            answer = json.loads(call(method, json.dumps({"job": answer["working"]["job"]}))[0])
        if "value" not in answer:
            raise RuntimeError(answer)

    ask("open", _TABLE.encode(), kind="text")
    ask("configure", settings={})
    for method in ("advance", "frame", "scores", "cross_validate"):
        ask(method)
