"""Goes into the page's standard library, where Python runs it early in its start."""

import gc
import sys
import zipimport
from importlib import import_module
from pathlib import PurePosixPath
from site import getsitepackages

# Starting makes little garbage. The worker turns the collector on once linclass is imported.
gc.disable()


def _filename(importer: zipimport.zipimporter, fullname: str) -> str:
    """zipimport's own answer costs unpacking the whole module, which importing then does again.

    The archive holds nothing but bytecode, so the name is enough.
    """
    ending = "/__init__.pyc" if importer.is_package(fullname) else ".pyc"
    return f"{importer.archive}/{importer.prefix}{fullname.rpartition('.')[2]}{ending}"


zipimport.zipimporter.get_filename = _filename  # type: ignore[assignment]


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

_head_start = import_module("head_start")
_archive: zipimport.zipimporter = globals()["__loader__"]
try:
    _head_start.use(_archive.get_data("head_start.marshal"))
except OSError:
    _head_start.record()  # This is the build's rehearsal, which then adds that file.
