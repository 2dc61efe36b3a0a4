"""Runs a few tests on the lowest versions that pyproject.toml allows, and the oldest scikit-learn.

`python -m tests.lowest FOLDER` keeps those versions in FOLDER, which hides the installed ones.
Further arguments take the place of the chosen tests.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
# Of scikit-learn 1.4, SciPy and pandas, the first releases that run on NumPy 2.
OLDEST_PARTNERS = ["scikit-learn==1.4.2", "scipy==1.13.0", "pandas==2.2.2"]
# Between them they use every dependency.
TESTS = [
    "tests/cli/test_commands.py::test_every_output_at_once",
    "tests/cli/test_commands.py::test_the_summary_has_the_scores_side_by_side",
    "tests/cli/test_commands.py::test_a_saved_model_predicts_what_the_run_does",
    "tests/cli/test_flags.py",
    "tests/cli/test_language.py::test_tables_line_up_with_wide_characters",
    "tests/fit/oracle/test_estimator_protocol.py::test_check_estimator[default]",
    "tests/fit/oracle/test_meta_estimators.py",
    "tests/fit/oracle/test_sparse.py::test_every_format_fits_and_predicts",
    "tests/fit/oracle/test_sparse.py::test_read_only_unsorted_and_repeated_cells",
    "tests/read/formats/test_arrays.py",
    "tests/read/formats/test_frames.py",
    "tests/read/test_cases.py",
    "tests/read/test_workbooks.py",
    "tests/site/test_downloads.py::test_pip_serves_when_the_cdn_gives_other_bytes",
    "tests/site/test_manual.py",
    "tests/test_api.py::test_stats",
    "tests/test_translations.py::test_plural_forms_are_those_that_gettext_chooses",
]


def floors():
    """Each dependency, pinned to the version after its `>=`."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for requirement in map(Requirement, project["dependencies"]):
        (floor,) = [it.version for it in requirement.specifier if it.operator in (">=", "==")]
        yield f"{requirement.name}=={floor}"


def install(folder, pins):
    stamp, wanted = folder / "installed", " ".join([sys.version, *pins])
    if stamp.exists() and stamp.read_text() == wanted:
        return
    if stamp.exists():
        shutil.rmtree(folder)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    quickly = ["--no-compile", "--only-binary=:all:", "--no-warn-conflicts"]
    subprocess.run([*pip, *quickly, "--upgrade", "--target", folder, *pins], check=True)
    stamp.write_text(wanted)


def main(folder, *tests):
    if sys.version_info >= (3, 13):
        print("Skipped: the lowest versions have wheels only for Python 3.11 and 3.12.")
        return 0
    folder, pins = Path(folder).resolve(), [*floors(), *OLDEST_PARTNERS]
    print(*pins, flush=True)
    install(folder, pins)
    # A newer package may announce a plugin that its old version lacks.
    settings = {"PYTHONPATH": str(folder), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    pytest = [sys.executable, "-m", "pytest", "-q", "--disable-warnings", *(tests or TESTS)]
    return subprocess.run(pytest, cwd=ROOT, env=os.environ | settings).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
