"""Parts the standard library into what the page starts with and what it fetches when asked."""

import sys
import tempfile
from pathlib import Path

from linclass.core.messages import Message
from linclass.site.archives import Files, packed, unpacked, write_tree, zipped
from linclass.site.cache import cached_folder, sha256
from linclass.site.packages import STANDARD_LIBRARY
from linclass.site.toolchain import WEB, run_tool, toolchain

REST_OF_STANDARD_LIBRARY = "python_stdlib_rest.zip"
# Python imports these in a way that the rehearsal does not, or that must never have to wait.
_ALWAYS_FIRST = ("_colorize", "memory_importer", "encodings.ascii", "encodings.latin_1")


def parted_standard_library(whole: bytes, first_wheels: Files, readers: bytes) -> Files:
    """Both parts, packed. The first lists the second, and the `readers` that come with it."""
    rehearsal = Path(__file__).with_name("rehearsal.py").read_bytes()

    def fill(folder: Path) -> None:
        print(Message("Rehearsing the page's start..."), file=sys.stderr)
        library = unpacked(whole)
        with tempfile.TemporaryDirectory() as scratch:
            stage = Path(scratch)
            (stage / STANDARD_LIBRARY).write_bytes(zipped(library))
            for files in (*map(unpacked, first_wheels.values()), {"rehearsal.py": rehearsal}):
                write_tree(stage / "packages", files)
            run_tool("rehearse.js", stage)
            loaded = {*(stage / "modules").read_text().split(), *_ALWAYS_FIRST}
        rest = {
            name: library.pop(name)
            for name in list(library)
            if name.endswith(".pyc") and _module_in(name) not in loaded
        }
        library["rest.txt"] = "\n".join([*rest, *unpacked(readers)]).encode()
        (folder / STANDARD_LIBRARY).write_bytes(packed(library))
        (folder / REST_OF_STANDARD_LIBRARY).write_bytes(packed(rest))

    recipe = [Path(__file__).read_bytes(), rehearsal, (WEB / "tools" / "rehearse.js").read_bytes()]
    sums = [sha256(content) for content in (*recipe, whole, *first_wheels.values(), readers)]
    folder = cached_folder("rehearsed", repr((toolchain().name, sums)), fill)
    parts = (STANDARD_LIBRARY, REST_OF_STANDARD_LIBRARY)
    return {name: (folder / name).read_bytes() for name in parts}


def _module_in(file_name: str) -> str:
    return file_name.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
