import ast
import re

from linclass.site.archives import unpacked, unzip
from linclass.site.cache import sha256
from linclass.site.packages import PACKAGE, STANDARD_LIBRARY
from linclass.site.toolchain import pyodide_folder


def archive(site, name):
    parts = [unpacked(path.read_bytes()) for path in site.glob(f"assets/{name}*")]
    assert parts
    return {name: content for part in parts for name, content in part.items()}


def test_the_site_has_matplotlib(site):
    assert list(site.glob("assets/matplotlib-*.whl.*")), "No source gave Matplotlib to the build."


def test_assets_are_named_by_their_content_in_a_way_that_any_host_accepts(site):
    assets = list(site.glob("assets/*"))
    assert len(assets) > 10
    for path in assets:
        assert re.fullmatch(rf"[a-z][\w.-]*\.{sha256(path.read_bytes())[:12]}\.\w+", path.name)
        assert path.suffix in (".html", ".js", ".bin")
        assert ".gz" not in path.suffixes  # Apache would say that it is to be unpacked.


def test_python_is_shipped_as_bytecode_without_what_the_page_never_loads(site):
    parts = ("python_stdlib", "numpy-2", "numpy-rest", "linclass")
    names = [name for part in parts for name in archive(site, part)]
    assert {"json/__init__.pyc", "numpy/linalg/__init__.pyc", "linclass/core/messages.pyc"} <= set(
        names
    )
    unwanted = r"\.pyi?$|/tests/|^linclass/(cli|site)/|\.(gz|ttf)$"
    assert not [name for name in names if re.search(unwanted, name)]


def test_nothing_left_out_is_a_codec_or_imported_by_the_page(site):
    kept = archive(site, "python_stdlib")
    stock = unzip(pyodide_folder() / STANDARD_LIBRARY)
    left_out = {
        name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        for name in stock
        if name.endswith(".py") and f"{name}c" not in kept
    }
    imported = set()
    for name in archive(site, "linclass"):
        if name.endswith(".pyc"):
            for node in ast.walk(ast.parse((PACKAGE.parent / name[:-1]).read_bytes())):
                if isinstance(node, ast.Import):
                    imported |= {alias.name for alias in node.names}
                elif isinstance(node, ast.ImportFrom):
                    imported.add(node.module)
    assert "pdb" in left_out
    assert "json" in imported
    assert left_out & imported <= {"ctypes"}  # Only on Windows, to ask for its language.
    assert not [name for name in left_out if name.startswith("encodings")]


def test_the_page_starts_with_the_part_of_the_standard_library_that_linclass_imports(site):
    first, rest = archive(site, "python_stdlib.zip"), archive(site, "python_stdlib_rest")
    assert {"dataclasses.pyc", "html/__init__.pyc", "traceback.pyc"} <= first.keys()
    assert {"email/__init__.pyc", "encodings/cp1252.pyc"} <= rest.keys()
    awaited = (rest.keys() - first.keys()) | archive(site, "readers").keys()
    assert set(first["rest.txt"].decode().split()) == awaited
