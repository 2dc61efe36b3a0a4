"""Goes into the page's standard library. It imports modules straight from the worker's memory.

Finding and reading some hundreds of them through the emulated file system is much slower.
"""

import sys
from importlib.machinery import ModuleSpec, SourcelessFileLoader
from typing import Any


class NotFetchedError(Exception):
    """The module is a format's reader or in the rest of the standard library, not yet fetched.

    It is no ImportError, since code that catches those would do without the module for good.
    """


def install(folder: str, bytecode: Any, awaited: str) -> None:
    """`bytecode` is a JavaScript Map of the files that would lie in `folder`, by relative path.

    `awaited` has a line for each file that may be added to it later.
    """
    names = {*bytecode.keys(), *awaited.split()}

    class Importer(SourcelessFileLoader):
        @classmethod
        def find_spec(cls, module: str, *_: object, **__: object) -> ModuleSpec | None:
            stem = module.replace(".", "/")
            for name in (f"{stem}.pyc", f"{stem}/__init__.pyc"):
                if name in names:
                    if not bytecode.has(name):
                        raise NotFetchedError(module)
                    path = f"{folder}/{name}"
                    spec = ModuleSpec(module, cls(module, path), origin=path)
                    spec.has_location, spec.cached = True, path
                    if name.endswith("/__init__.pyc"):
                        spec.submodule_search_locations = [f"{folder}/{stem}"]
                    return spec
            return None

        def get_data(self, path: str) -> bytes:
            return bytes(bytecode.get(path.removeprefix(f"{folder}/")).to_bytes())

    class Listing:
        """Lets pkgutil list the modules in one of linclass's folders."""

        def __init__(self, path: str) -> None:
            self.start = path.removeprefix(f"{folder}/") + "/"
            if not self.start.startswith("linclass/"):
                raise ImportError

        def find_spec(self, *_: object) -> None:
            return None

        def iter_modules(self, prefix: str) -> list[tuple[str, bool]]:
            inside = sorted(
                it.removeprefix(self.start) for it in names if it.startswith(self.start)
            )
            return [
                (prefix + it.removesuffix(".pyc"), False) for it in inside if it != "__init__.pyc"
            ]

    sys.meta_path.insert(0, Importer)
    sys.path_hooks.insert(0, Listing)
