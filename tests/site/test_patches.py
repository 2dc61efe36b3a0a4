"""A new release of a library must not quietly escape a patch, or bring back what is left out."""

import pytest

from linclass.core.messages import InputError
from linclass.site import packages, wheels
from linclass.site.archives import unzip


def build_numpy():
    packages.third_party("numpy", wheels.NUMPY)


def build_matplotlib():
    packages.third_party("matplotlib", wheels.MATPLOTLIB)


@pytest.mark.parametrize(
    ("build", "gone"),
    [
        (packages.standard_library, "pyodide/_package_loader.py"),
        (packages.standard_library, "pdb"),
        (build_numpy, "numpy/_core/_add_newdocs.py"),
        (build_numpy, "numpy/_core/_methods.py"),
        (build_numpy, "numpy/f2py/"),
        (build_numpy, "numpy/fft/"),
    ],
)
def test_the_build_fails_when_a_file_is_gone(build, gone, monkeypatch):
    def unzip_the_rest(path):
        return {name: it for name, it in unzip(path).items() if not name.startswith(gone)}

    monkeypatch.setattr(packages, "unzip", unzip_the_rest)
    with pytest.raises(InputError, match=f"no longer has .*: {gone}"):
        build()


@pytest.mark.parametrize(
    ("build", "old"), [(packages.standard_library, "DSO_DIR"), (build_matplotlib, "kwdoc")]
)
def test_the_build_fails_when_a_patched_name_is_gone(build, old, monkeypatch):
    def unzip_renamed(path):
        return {name: it.replace(old.encode(), b"renamed") for name, it in unzip(path).items()}

    monkeypatch.setattr(packages, "unzip", unzip_renamed)
    with pytest.raises(InputError, match=f"no longer has .*{old}"):
        build()


def test_the_build_fails_when_pyodide_loads_itself_another_way(tmp_path, monkeypatch):
    (tmp_path / "pyodide.mjs").write_text("WebAssembly.compileStreaming(fetch(url))")
    monkeypatch.setattr(packages, "pyodide_folder", lambda: tmp_path)
    with pytest.raises(InputError, match="instantiateStreaming"):
        packages.interpreter()
