"""Turns Python packages into what the page loads: trimmed, compiled to bytecode and packed."""

import sys
import tempfile
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from importlib.metadata import version
from pathlib import Path

from linclass.messages import Message
from linclass.site.archives import Files, gzipped, packed, unzip, write_tree
from linclass.site.cache import cached_folder, sha256
from linclass.site.downloads import fetch_wheels
from linclass.site.toolchain import WEB, pyodide_folder, pyodide_version, run_tool, toolchain
from linclass.site.unused import (
    APPENDED_IN_WHEELS,
    LATER_IN_NUMPY,
    REPLACED_IN_WHEELS,
    UNUSED_IN_LINCLASS,
    UNUSED_IN_STANDARD_LIBRARY,
    UNUSED_IN_WHEELS,
)
from linclass.site.wheels import Wheel

PACKAGE = Path(__file__).resolve().parents[1]
STANDARD_LIBRARY = "python_stdlib.zip"
REST_OF_NUMPY = "numpy-rest.zip"


def standard_library() -> bytes:
    stock = pyodide_folder() / STANDARD_LIBRARY
    sources = _without(unzip(stock), UNUSED_IN_STANDARD_LIBRARY)
    for name in ("sitecustomize.py", "memory_importer.py", "head_start.py"):
        sources[name] = Path(__file__).with_name(name).read_bytes()
    return _compiled({STANDARD_LIBRARY: sources})[STANDARD_LIBRARY]


def third_party(wheels: Sequence[Wheel]) -> Files:
    sources = {path.name: _without(unzip(path), UNUSED_IN_WHEELS) for path in fetch_wheels(wheels)}
    for files in sources.values():
        files |= {name: REPLACED_IN_WHEELS[name] for name in files.keys() & REPLACED_IN_WHEELS}
        for name in files.keys() & APPENDED_IN_WHEELS:
            files[name] += APPENDED_IN_WHEELS[name]
    for name in [name for name in sources if name.startswith("numpy-")]:
        whole, sources[name] = sources[name], _without(sources[name], LATER_IN_NUMPY)
        sources[REST_OF_NUMPY] = {path: whole[path] for path in whole.keys() - sources[name].keys()}
    return _compiled(sources)


def interpreter() -> tuple[str, bytes]:
    """Its name and its gzipped WebAssembly, which no host would compress under a name in .bin."""
    name = f"pyodide-{pyodide_version()}.wasm"

    def fill(folder: Path) -> None:
        (folder / name).write_bytes(gzipped((pyodide_folder() / "pyodide.asm.wasm").read_bytes()))

    return name, (cached_folder("gzipped", toolchain().name, fill) / name).read_bytes()


def chinese_font() -> bytes:
    name = "linclass/figures/chinese_font/regular.ttf"
    return packed({name: (PACKAGE.parent / name).read_bytes()})


def own_wheel() -> Files:
    sources = {
        path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes()
        for path in PACKAGE.rglob("*")
        if path.is_file() and not _matches(path.relative_to(PACKAGE).as_posix(), UNUSED_IN_LINCLASS)
    }
    release = version("linclass")
    info = f"linclass-{release}.dist-info"
    sources[f"{info}/METADATA"] = (
        f"Metadata-Version: 2.1\nName: linclass\nVersion: {release}\n".encode()
    )
    return _compiled({f"linclass-{release}-cp314-none-any.whl": sources})


def _matches(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def _without(files: Files, patterns: Sequence[str]) -> Files:
    return {name: content for name, content in files.items() if not _matches(name, patterns)}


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
