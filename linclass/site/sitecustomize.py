"""Goes into the page's standard library, where Python runs it early in its start.

The modules that it puts off would take the first download past 7 MB. patches.py checks its targets.
"""

import gc
import sys
from pathlib import PurePosixPath
from site import getsitepackages

# Starting makes little garbage. The worker turns the collector on once linclass is imported.
gc.disable()


def _postpone(name: str, **early: object) -> None:
    """Stands in for a module until something asks for a name that is not among `early`."""

    def load(attribute: str) -> object:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        if sys.modules.get(name) is stand_in:
            del sys.modules[name]
        __import__(name)
        return getattr(sys.modules[name], attribute)

    stand_in = sys.modules[name] = type(sys)(name)
    vars(stand_in).update(early, __getattr__=load)


def _no_event_loop() -> None:
    raise RuntimeError("The page's Python has no event loop.")


# Pyodide imports these as it starts. The worker awaits nothing in Python.
_postpone("_colorize")
_postpone("asyncio", get_event_loop=_no_event_loop)
_postpone("pyodide.webloop", _initialize_event_loop=lambda: None)
# NumPy imports these, for work that the page never asks of it.
_postpone("pickle")
_postpone("platform")
# The worker installs packages itself.
_postpone(
    "pyodide._package_loader",
    SITE_PACKAGES=PurePosixPath(getsitepackages()[0]),
    DSO_DIR=PurePosixPath("/usr/lib"),
    init_loaded_packages=lambda: None,
)
