"""Runs Python inside real Pyodide, in a Chromium worker, with the checkout's current source.

    with pyodide(files={"X.npy": content}, scikit_learn=True) as python:
        python.run("import numpy; numpy.load('X.npy').shape")      # [5000, 400]
        python.call("tests.benchmarks.digits", "measure", 3)        # measure(3)
        outcome = python.pytest("tests/fit/test_losses.py")
        assert outcome["exit_code"] == 0, outcome["output"]

The working directory holds linclass/ (example tables too), tests/ and `files` (name -> bytes, text
or Path), and is on sys.path. NumPy, pytest and the readers' libraries are always there.
Results come back through JSON; a Python exception raises PyodideError with its traceback.
"""

import base64
import io
import json
import shutil
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from linclass.site import wheels
from linclass.site.downloads import fetch_wheels
from linclass.site.toolchain import pyodide_folder
from tests.browsers import launch_chromium, serving

ROOT = Path(__file__).resolve().parents[1]
PAGE = Path(__file__).with_name("pyodide_page")
PACKAGING = tuple(wheel for wheel in wheels.MATPLOTLIB if wheel.name == "packaging")
DATEUTIL = tuple(wheel for wheel in wheels.MATPLOTLIB if wheel.name in ("python_dateutil", "six"))
ALWAYS = wheels.NUMPY + wheels.CHARDET + wheels.CALAMINE + wheels.CRAMJAM + wheels.PYTEST


class PyodideError(Exception):
    pass


class Python:
    def __init__(self, ask):
        self._ask = ask

    def run(self, code):
        """Runs code and returns the value of its last expression. Globals last between runs."""
        return self.call("inside", "run", code)

    def call(self, module, function, *arguments):
        """Imports a module and returns function(*arguments). What it prints is printed here."""
        reply = json.loads(self._ask({"call": json.dumps([module, function, arguments])}))
        print(reply["printed"], end="")
        if "traceback" in reply:
            raise PyodideError(reply["traceback"])
        return reply["value"]

    def write(self, name, content):
        """Adds a file of these bytes to the working directory."""
        self.call("inside", "write", name, base64.b64encode(content).decode())

    def pytest(self, *arguments):
        """Runs pytest on paths relative to the checkout: {"exit_code", "passed", "output"}."""
        return self.call("inside", "run_pytest", *map(str, arguments))


@contextmanager
def pyodide(files=None, scikit_learn=False, matplotlib=False, pandas=False):
    pinned = ALWAYS + (wheels.MATPLOTLIB if matplotlib else PACKAGING)
    pinned += wheels.SCIKIT_LEARN if scikit_learn else ()
    pinned += wheels.PANDAS + (() if matplotlib else DATEUTIL) if pandas else ()
    # Playwright allows one instance per thread, and a test session may hold the main thread's.
    with stock_pyodide_site(pinned) as folder, ThreadPoolExecutor(1) as thread:
        (folder / "project.zip").write_bytes(_project_archive(files or {}))
        stack = ExitStack()
        try:
            page = thread.submit(_open_page, stack, folder).result()

            def ask(request):
                return thread.submit(page.evaluate, "request => ask(request)", request).result()

            ask({"wheels": [wheel.file_name for wheel in pinned], "project": "project.zip"})
            yield Python(ask)
        finally:
            thread.submit(stack.close).result()


@contextmanager
def stock_pyodide_site(pinned):
    """A folder with Pyodide as npm ships it, the given wheels, and a page that defines ask()."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(pyodide_folder(), Path(scratch, "site"))
        shutil.copytree(PAGE, folder, dirs_exist_ok=True)
        for path in fetch_wheels(pinned):
            shutil.copy(path, folder)
        yield folder


def _open_page(stack, folder):
    browser = launch_chromium(stack.enter_context(sync_playwright()))
    address = stack.enter_context(serving(folder))
    stack.callback(browser.close)
    page = browser.new_page()
    page.goto(address)
    return page


def _project_archive(files):
    sources = {
        path.relative_to(ROOT).as_posix(): path
        for top in ("linclass", "tests")
        for path in (ROOT / top).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    sources.pop("tests/conftest.py", None)  # It sets up tools that only exist natively.
    sources |= {"pyproject.toml": ROOT / "pyproject.toml", "inside.py": PAGE / "inside.py"}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in (sources | files).items():
            archive.writestr(name, content.read_bytes() if isinstance(content, Path) else content)
    return buffer.getvalue()
