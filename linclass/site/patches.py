"""Changes to libraries as they go into the site. One whose target is gone fails the build."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from linclass.core.messages import InputError, Message
from linclass.site.archives import Files


class Patch(NamedTuple):
    """Code that takes the place of a library's file, or goes at its end."""

    path: str
    targets: tuple[str, ...]
    """What the file must contain for the patch to make sense."""
    code: str = ""
    appends: bool = False
    cuts: bool = False
    """The file stays, without its targets."""


# Keyed by the module that the page loads each library for.
PATCHES = {
    # These only make docstrings.
    "numpy": (
        Patch("numpy/_core/_add_newdocs.py", ("add_newdoc(",)),
        Patch("numpy/_core/_add_newdocs_scalars.py", ("add_newdoc(",)),
    ),
    "matplotlib": (
        # No figure has three dimensions.
        Patch("mpl_toolkits/mplot3d/__init__.py", ("import Axes3D",), "class Axes3D: name = '3d'"),
        # As it loads, Matplotlib spends long listing each artist's properties for its docstrings.
        Patch(
            "matplotlib/artist.py",
            ("def _update_set_signature_and_docstring(", "def kwdoc("),
            "Artist._update_set_signature_and_docstring = classmethod(lambda cls: None)\n"
            "kwdoc = lambda artist: ''",
            appends=True,
        ),
    ),
    # The site has no ctypes. These use it only for Windows' clipboard and other libraries' frames.
    "pandas": (
        Patch("pandas/errors/__init__.py", ("import ctypes\n",), cuts=True),
        Patch("pandas/core/interchange/from_dataframe.py", ("import ctypes\n",), cuts=True),
    ),
}
# What sitecustomize.py stands in for: the files that define each thing, or import it.
POSTPONED: dict[str, dict[str, tuple[str, ...]]] = {
    "standard_library": {
        "traceback.py": ("import _colorize",),
        "asyncio/events.py": ("def get_event_loop(",),
        "pyodide/__init__.py": ("from .webloop import _initialize_event_loop",),
        "pyodide/_package_loader.py": ("SITE_PACKAGES =", "DSO_DIR =", "def init_loaded_packages("),
    },
    "numpy": {
        "numpy/_core/_methods.py": ("import pickle",),
        "numpy/lib/_utils_impl.py": ("import platform",),
    },
}


def patched(files: Files, library: str) -> Files:
    for path, targets in POSTPONED.get(library, {}).items():
        require(path, files.get(path, b""), targets)
    changed = dict(files)
    for patch in PATCHES.get(library, ()):
        require(patch.path, files.get(patch.path, b""), patch.targets)
        kept = files[patch.path] if patch.appends or patch.cuts else b""
        for target in patch.targets if patch.cuts else ():
            kept = kept.replace(target.encode(), b"")
        changed[patch.path] = kept + f"\n{patch.code}\n".encode()
    return changed


def without(files: Files, patterns: Sequence[str]) -> Files:
    """Each pattern must match a file."""
    for pattern in patterns:
        if not any(fnmatchcase(name, pattern) for name in files):
            raise _gone(pattern)
    return {name: content for name, content in files.items() if not matches(name, patterns)}


def matches(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def require(path: str, content: bytes, targets: Sequence[str]) -> None:
    for target in targets:
        if target.encode() not in content:
            raise _gone(f"{path}: {target}")


def _gone(target: str) -> InputError:
    return InputError(
        Message(
            "The site could not be built, because a library no longer has what the build changes "
            "or leaves out: {target}",
            target=target,
        )
    )
