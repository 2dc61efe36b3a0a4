"""The project as a user gets it: installed in a new environment, far from the checkout."""

import os
import re
import shutil
import subprocess
import sys
import urllib.request
import venv
import zipfile
from pathlib import Path

from linclass.site.cache import cache_folder

ROOT = Path(__file__).resolve().parents[2]
NOT_COMMITTED = shutil.ignore_patterns(".*", "node_modules", "dist", "__pycache__")


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): hash(path.read_bytes()) for path in paths}


def use(linclass, folder):
    """Runs the three commands in an empty folder, and returns the site that one of them built."""
    folder.mkdir()
    iris = (ROOT / "linclass" / "examples" / "tables" / "iris.csv").read_text("utf-8")
    (folder / "iris.csv").write_text(iris.replace("setosa", "山鸢尾"), "utf-8")
    run(linclass, "train", "iris.csv", "--figure", "out.png", cwd=folder)
    assert (folder / "out.png").read_bytes().startswith(b"\x89PNG")

    run(linclass, "site", "out", cwd=folder)
    command = [linclass, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            with urllib.request.urlopen(address) as response:
                assert response.read() == (folder / "out" / "index.html").read_bytes()
        finally:
            server.terminate()
    return folder / "out"


def test_a_wheel_and_a_git_url_both_work_and_build_the_same_site(site, tmp_path, monkeypatch):
    # Others' packages are shared, but linclass is compiled afresh and must come out the same.
    (tmp_path / "cache" / "bytecode").mkdir(parents=True)
    for kind in ("wheels", "node", "gzipped"):
        (tmp_path / "cache" / kind).symlink_to(cache_folder(kind))
    for archive in cache_folder("bytecode").glob("*/*"):
        link = tmp_path / "cache" / "bytecode" / archive.parent.name
        if not archive.name.startswith("linclass-") and not link.exists():
            link.symlink_to(archive.parent)
    monkeypatch.setenv("LINCLASS_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv.create(tmp_path / "env")
    programs = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    pip = [sys.executable, "-m", "pip"]
    install = [*pip, "--python", tmp_path / "env", "install", "--no-compile"]

    run(*pip, "wheel", "--no-deps", ROOT, cwd=tmp_path)
    (wheel,) = tmp_path.glob("linclass-*-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert not [name for name in archive.namelist() if "node_modules" in name]
        assert [name for name in archive.namelist() if name.endswith(".dist-info/licenses/LICENSE")]
    run(*install, wheel, cwd=tmp_path)
    from_wheel = use(programs / "linclass", tmp_path / "from-wheel")

    repository = shutil.copytree(ROOT, tmp_path / "repository", ignore=NOT_COMMITTED)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Everything"]):
        run(*git, *step, cwd=repository)
    run(*install, "--force-reinstall", "--no-deps", f"git+{repository.as_uri()}", cwd=tmp_path)
    from_git = use(programs / "linclass", tmp_path / "from-git")

    assert contents(from_git) == contents(from_wheel)
    assert contents(from_wheel / "assets") == contents(site / "assets")
