"""Node and the pinned npm packages that building the site needs."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from linclass.core.messages import InputError, Message
from linclass.site.cache import cached_folder

_PACKAGED = Path(__file__).with_name("web")
# A wheel carries the page's sources inside the package; a checkout has them beside it.
WEB = _PACKAGED if _PACKAGED.exists() else Path(__file__).resolve().parents[2] / "web"
OLDEST_NODE = 20


def toolchain() -> Path:
    """A cached folder with node_modules in it: an installed package may be read-only."""
    return cached_folder("node", (WEB / "package-lock.json").read_text("utf-8"), _install)


def pyodide_folder() -> Path:
    return toolchain() / "node_modules" / "pyodide"


def pyodide_version() -> str:
    return str(json.loads((pyodide_folder() / "package.json").read_bytes())["version"])


def run_tool(script: str, *arguments: str | Path) -> str:
    """Runs a script of web/tools and returns what it prints."""
    folder = toolchain()
    return _run("node", WEB / "tools" / script, *arguments, cwd=folder)


def _install(folder: Path) -> None:
    version = _run("node", "--version", cwd=folder).strip()
    if int(version.lstrip("v").split(".")[0]) < OLDEST_NODE:
        raise InputError(
            Message(
                "Building the site needs Node {oldest} or later, not {version}.",
                oldest=OLDEST_NODE,
                version=version,
            )
        )
    print(Message("Fetching the page's JavaScript packages with npm..."), file=sys.stderr)
    for name in ("package.json", "package-lock.json"):
        shutil.copyfile(WEB / name, folder / name)
    _run("npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder)


def _run(program: str, *arguments: str | Path, cwd: Path) -> str:
    path = shutil.which(program)
    if path is None:
        raise InputError(
            Message(
                "Building the site needs Node {oldest} or later with npm, but {program} was not"
                " found. Install it from nodejs.org.",
                oldest=OLDEST_NODE,
                program=program,
            )
        )
    result = subprocess.run(
        [path, *arguments], cwd=cwd, capture_output=True, encoding="utf-8", errors="replace"
    )
    if result.returncode:
        output = (result.stdout + result.stderr).strip()[-4000:]
        raise InputError(
            Message(
                "The site could not be built, because {program} failed:\n{output}",
                program=program,
                output=output,
            )
        )
    return result.stdout
