"""Turns Python packages into what the page loads: trimmed, compiled to bytecode and packed."""

import sys
import tempfile
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path

from linclass.core.messages import Message
from linclass.site.archives import Files, gzipped, packed, unzip, write_tree
from linclass.site.cache import cached_folder, sha256
from linclass.site.downloads import fetch_wheels
from linclass.site.patches import matches, patched, require, without
from linclass.site.toolchain import WEB, pyodide_folder, pyodide_version, run_tool, toolchain
from linclass.site.unused import (
    LATER_IN_LINCLASS,
    LATER_IN_NUMPY,
    UNUSED_IN_LINCLASS,
    UNUSED_IN_STANDARD_LIBRARY,
    UNUSED_IN_WHEELS,
)
from linclass.site.wheels import Wheel

PACKAGE = Path(__file__).resolve().parents[1]
STANDARD_LIBRARY = "python_stdlib.zip"
REST_OF_NUMPY = "numpy-rest.zip"
READERS = "readers.zip"


def standard_library() -> bytes:
    stock = unzip(pyodide_folder() / STANDARD_LIBRARY)
    sources = patched(without(stock, UNUSED_IN_STANDARD_LIBRARY), "standard_library")
    for name in ("sitecustomize.py", "memory_importer.py"):
        sources[name] = Path(__file__).with_name(name).read_bytes()
    return _compiled({STANDARD_LIBRARY: sources})[STANDARD_LIBRARY]


def third_party(module: str, wheels: Sequence[Wheel]) -> Files:
    """An archive for each of the wheels that `module` needs, and one for the rest of NumPy."""
    stock = {path.name: unzip(path) for path in fetch_wheels(wheels)}
    files = {name: content for wheel in stock.values() for name, content in wheel.items()}
    files = patched(without(files, UNUSED_IN_WHEELS[module]), module)
    first = without(files, LATER_IN_NUMPY) if module == "numpy" else files
    sources = {
        archive: {name: first[name] for name in wheel.keys() & first.keys()}
        for archive, wheel in stock.items()
    }
    if later := files.keys() - first.keys():
        sources[REST_OF_NUMPY] = {name: files[name] for name in later}
    return _compiled(sources)


def interpreter() -> tuple[str, bytes]:
    """Its name and its gzipped WebAssembly, which no host would compress under a name in .bin."""
    name = f"pyodide-{pyodide_version()}.wasm"
    # The worker hands Pyodide its files by standing in for these.
    loader = pyodide_folder() / "pyodide.mjs"
    require(loader.name, loader.read_bytes(), ("fetch(", "WebAssembly.instantiateStreaming("))

    def fill(folder: Path) -> None:
        (folder / name).write_bytes(gzipped((pyodide_folder() / "pyodide.asm.wasm").read_bytes()))

    return name, (cached_folder("gzipped", toolchain().name, fill) / name).read_bytes()


def chinese_font() -> bytes:
    name = "linclass/figures/chinese_font/regular.ttf"
    return packed({name: (PACKAGE.parent / name).read_bytes()})


def own_wheel() -> Files:
    """The wheel, and an archive of the readers that it lacks."""
    sources = {
        path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes()
        for path in PACKAGE.rglob("*")
        if path.is_file() and not matches(path.relative_to(PACKAGE).as_posix(), UNUSED_IN_LINCLASS)
    }
    release = version("linclass")
    info = f"linclass-{release}.dist-info"
    sources[f"{info}/METADATA"] = (
        f"Metadata-Version: 2.1\nName: linclass\nVersion: {release}\n".encode()
    )
    first = without(sources, LATER_IN_LINCLASS)
    readers = {name: sources[name] for name in sources.keys() - first.keys()}
    return _compiled({f"linclass-{release}-cp314-none-any.whl": first, READERS: readers})


def _compiled(archives: Mapping[str, Files]) -> Files:
    """Each archive as bytecode without docstrings. Pyodide itself is the compiler."""

    def fill(folder: Path) -> None:
        package = next(iter(archives)).split("-")[0]
        print(Message("Compiling {package} to bytecode...", package=package), file=sys.stderr)
        with tempfile.TemporaryDirectory() as scratch:
            for archive, files in archives.items():
                write_tree(Path(scratch, archive), files)
            run_tool("compile.js", scratch)
            for archive in archives:
                (folder / archive).write_bytes(packed(_without_sources(Path(scratch, archive))))

    makers = (Path(__file__), Path(__file__).with_name("archives.py"), WEB / "tools" / "compile.js")
    recipe = [path.read_bytes() for path in makers]
    sums = [
        (archive, name, sha256(content))
        for archive, files in archives.items()
        for name, content in sorted(files.items())
    ]
    folder = cached_folder("bytecode", repr((toolchain().name, recipe, sums)), fill)
    return {archive: (folder / archive).read_bytes() for archive in archives}


def _without_sources(folder: Path) -> Files:
    paths = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".py")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
