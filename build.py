#!/usr/bin/env python3
"""Sets up what is missing, then builds, serves, tests or benchmarks linclass.

python3 build.py                   write the static site to dist/
python3 build.py serve [--port N]  build it and serve it on 127.0.0.1
python3 build.py test [ARG...]     lint, types, unit and browser tests; ARGs go to pytest
python3 build.py quick             lint, types and the core's tests, in under a minute
python3 build.py bench [NAME...]   run the benchmarks of tests/benchmarks/
python3 build.py translate [CODE]  bring the translations' catalogues up to date, or begin one
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
WEB = ROOT / "web"
CORES = min(os.cpu_count() or 1, 4)

Steps = dict[str, "tuple[str | Path, ...]"]

DEBIAN_BROWSERS: Steps = {"Debian's browsers": (sys.executable, "-m", "tests.debian_browsers")}
BROWSERS: Steps = {"browsers": (PYTHON, "-m", "tests.browsers")}
LOWEST: Steps = {"lowest versions": (PYTHON, "-m", "tests.lowest", VENV / "lowest")}
LINTERS: Steps = {
    "mypy": (BIN / "mypy",),
    "tsc": ("npm", "--prefix", WEB, "run", "--silent", "types"),
    "biome": ("npm", "--prefix", WEB, "run", "--silent", "lint"),
    "import-linter": (BIN / "lint-imports", "--no-logo"),
    "ruff check": (BIN / "ruff", "check"),
    "ruff format": (BIN / "ruff", "format", "--check"),
}
QUICK_TESTS = """
    read columns terms fit scoring experiment/test_run.py inference/test_inference.py
    present/test_scene.py bridge/test_session.py cli/test_commands.py test_api.py
"""


class Outcome(NamedTuple):
    name: str
    passed: bool
    printed: bytes
    seconds: float


def located(name: "str | Path", *arguments: "str | Path") -> "list[str | Path]":
    program = shutil.which(str(name))
    if program is None:
        sys.exit(f"{name} was not found. linclass needs Python 3.11+ and Node 20+ with npm.")
    return [program, *arguments]


def succeeds(*command: "str | Path", cwd: Path = ROOT) -> bool:
    return subprocess.run(located(*command), cwd=cwd).returncode == 0


def require(*command: "str | Path", cwd: Path = ROOT) -> None:
    if not succeeds(*command, cwd=cwd):
        sys.exit(f"Stopped, because this failed: {' '.join(map(str, command))}")


def announce(step: str) -> None:
    print(f"== {step}\n", end="", file=sys.stderr, flush=True)  # In one piece, as threads share it.


def install_when_changed(recipe: Path, stamp: Path, *command: "str | Path") -> None:
    """Runs an installer unless it last succeeded on this same recipe, in this same place."""
    wanted = bytes(recipe) + recipe.read_bytes()
    if not stamp.exists() or stamp.read_bytes() != wanted:
        announce(f"Installing what {recipe.name} asks for")
        require(*command, cwd=recipe.parent)
        stamp.write_bytes(wanted)


def set_up_python(for_development: bool = False) -> None:
    if not shutil.which("pip", path=BIN):
        announce("Making .venv")
        require(sys.executable, "-m", "venv", VENV)
    target, stamp = (".[dev]", "installed-dev") if for_development else (".", "installed")
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    # Most modules are never imported, and Python compiles the others when they are.
    wanted = ("--no-compile", "--editable", target)
    install_when_changed(ROOT / "pyproject.toml", VENV / stamp, *pip, *wanted)
    if for_development:
        shutil.copy(VENV / stamp, VENV / "installed")  # It includes all that serving needs.


def set_up_development() -> None:
    npm = ("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
    stamp = WEB / "node_modules" / ".installed"
    with ThreadPoolExecutor() as pool:
        node = pool.submit(install_when_changed, WEB / "package-lock.json", stamp, *npm)
        set_up_python(for_development=True)
        node.result()
    os.environ.setdefault("LINCLASS_WHEELS", "pip")
    # Tests run side by side, and benchmarks compare single threads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OMP_NUM_THREADS", "1")


def linclass(*arguments: str) -> bool:
    set_up_python()
    if os.name == "posix":  # Become the server, so that whatever stops this process stops it.
        os.chdir(ROOT)
        os.execv(BIN / "linclass", ["linclass", *arguments])
    return succeeds(BIN / "linclass", *arguments)


def test(pytest_arguments: "list[str]") -> bool:
    with ThreadPoolExecutor() as pool, tempfile.TemporaryDirectory() as site:
        debian = pool.submit(in_turn, DEBIAN_BROWSERS)
        set_up_development()
        os.environ["LINCLASS_TEST_SITE"] = site  # Built once, for all of pytest's processes.
        # Nothing waits for these, so they take the time in which browser tests leave a core idle.
        others = pool.submit(side_by_side, yielding(LINTERS | LOWEST))
        first: Steps = {
            "site": (BIN / "linclass", "site", site),
            # Or each of pytest's processes would compile all that the tests import.
            "bytecode": (BIN / "pytest", "--collect-only", "-p", "no:terminal"),
        }
        failed = failures(side_by_side(first)) + debian.result() + in_turn(BROWSERS)
        failed += in_turn(pytest(CORES, "--durations", "10", *pytest_arguments))
        return verdict(failed + failures(others.result()))


def quick() -> bool:
    set_up_development()
    failed = failures(side_by_side(LINTERS))
    paths = (f"tests/{name}" for name in QUICK_TESTS.split())
    failed += in_turn(pytest(CORES, "--ignore=tests/fit/oracle", *paths))
    return verdict(failed)


def pytest(processes: int, *arguments: str) -> Steps:
    sharing = ("-n", str(processes), "--dist", "worksteal")
    return {"pytest": (BIN / "pytest", "-q", *sharing, *arguments)}


def yielding(steps: Steps) -> Steps:
    """At the lowest priority, where the system has a command for that."""
    nice = ("nice", "-n", "19") if os.name == "posix" else ()
    return {name: (*nice, *command) for name, command in steps.items()}


def bench(names: "list[str]") -> bool:
    modules = sorted((ROOT / "tests" / "benchmarks").glob("*.py"))
    known = [path.stem for path in modules if "\ndef main(" in path.read_text("utf-8")]
    if not set(names) <= set(known):
        sys.exit(f"The benchmarks are: {', '.join(known)}.")
    set_up_development()
    require(*BROWSERS["browsers"])
    script = "import sys, tests.benchmarks.{} as benchmark; sys.exit(benchmark.main())"
    return verdict(in_turn({name: (PYTHON, "-c", script.format(name)) for name in names or known}))


def in_turn(steps: Steps) -> "list[str]":
    """The names of those that failed. All are run, so that one run shows all that is wrong."""
    failed = []
    for name, command in steps.items():
        announce(name)
        if not succeeds(*command):
            failed.append(name)
    return failed


def side_by_side(steps: Steps) -> "list[Outcome]":
    """What the steps print is held back for `failures`."""

    def run(name: str) -> Outcome:
        began = time.monotonic()
        done = subprocess.run(
            located(*steps[name]), cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        return Outcome(name, done.returncode == 0, done.stdout, time.monotonic() - began)

    with ThreadPoolExecutor(CORES + 1) as pool:
        return list(pool.map(run, steps))


def failures(outcomes: "list[Outcome]") -> "list[str]":
    for it in outcomes:
        sys.stdout.buffer.write(f"== {it.name} ({it.seconds:.0f} s)\n".encode() + it.printed)
    sys.stdout.buffer.flush()
    return [it.name for it in outcomes if not it.passed]


def verdict(failed: "list[str]") -> bool:
    announce(f"Failed: {', '.join(failed)}" if failed else "All passed")
    return not failed


def main(arguments: "list[str]") -> bool:
    if sys.version_info < (3, 11):  # noqa: UP036 (An older Python must get this far.)
        sys.exit("linclass needs Python 3.11 or later.")
    # Some containers set this, and every process would then compile all that it imports.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if not arguments:
        return linclass("site", "dist")
    if arguments[0] == "serve":
        return linclass(*arguments)
    if arguments[0] == "test":
        return test(arguments[1:])
    if arguments == ["quick"]:
        return quick()
    if arguments[0] == "bench":
        return bench(arguments[1:])
    if arguments[0] == "translate":
        set_up_python()
        return succeeds(PYTHON, "scripts/translations.py", *arguments[1:])
    print(__doc__)
    return arguments[0] in ("-h", "--help")


if __name__ == "__main__":
    try:
        sys.exit(0 if main(sys.argv[1:]) else 1)
    except KeyboardInterrupt:
        sys.exit(130)
