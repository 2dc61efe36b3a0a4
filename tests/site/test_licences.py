import html
import json
import re
import tomllib
from pathlib import Path

import pytest

from linclass.core.messages import InputError
from linclass.examples import examples
from linclass.site.archives import packed, zipped
from linclass.site.licences import NOTICES, licences_page

ROOT = Path(__file__).resolve().parents[2]
WHEEL = "plots-1.0-py3-none-any.whl"
METADATA = {"plots-1.0.dist-info/METADATA": b"Name: plots\nVersion: 1.0\n"}
LICENSED = METADATA | {"plots-1.0.dist-info/licenses/LICENSE": b"Use <freely>."}


@pytest.fixture
def page_with(tmp_path):
    def page_with(files):
        (tmp_path / WHEEL).write_bytes(zipped(files))
        return licences_page({f"{WHEEL}.bin": packed(files)}, [tmp_path / WHEEL], []).decode()

    return page_with


def with_crate(licence):
    crate = {"name": "tiny", "version": "2.0", "licenses": [{"expression": licence}]}
    bill = json.dumps({"components": [crate]}).encode()
    return LICENSED | {"plots-1.0.dist-info/sboms/plots.cyclonedx.json": bill}


def test_the_site_has_the_full_notices(site):
    (path,) = site.glob("assets/licences.*")
    page = html.unescape(path.read_text("utf-8"))
    headings = " ".join(re.findall("<h2>(.*?)</h2>", page)).lower().replace("-", "_").split()
    wheels = {path.name.split("-")[0] for path in site.glob("assets/*.whl.*")}
    assert {*wheels, "pyodide", "preact", "comlink", "d3_scale"} <= set(headings)
    for kept in NOTICES.rglob("*.txt"):
        assert kept.read_text("utf-8") in page, kept.name
    for words in (
        "Bitstream Vera",
        "Reserved Font Name",
        "Palmer Station",
        "calamine 0.",
        "snap 1.",
    ):
        assert words in page


def test_a_packages_own_notice_is_gathered(page_with):
    assert "<pre>Use &lt;freely&gt;.</pre>" in page_with(LICENSED)
    assert "tiny 2.0: MIT OR Apache-2.0" in page_with(with_crate("MIT OR Apache-2.0"))


@pytest.mark.parametrize(
    ("files", "named"),
    [
        (METADATA, "plots 1.0"),
        (LICENSED | {"plots/_fast.so": b""}, "plots/_fast.so"),
        (LICENSED | {"plots/Fancy.ttf": b""}, "plots/Fancy.ttf"),
        (with_crate("MIT"), "crates/tiny"),
        (with_crate("(MIT OR Apache-2.0) AND Zlib"), "crates/tiny"),
    ],
)
def test_a_package_without_every_notice_stops_the_build(page_with, files, named):
    with pytest.raises(InputError, match=f"no licence notice for .*{named}"):
        page_with(files)


@pytest.mark.parametrize("name", ["stranger.js", "pyodide-315.0.0.wasm.bin"])
def test_so_does_any_other_file(name):
    with pytest.raises(InputError, match=f"no licence notice for {name[:8]}"):
        licences_page({name: b""}, [], [])


def test_the_projects_own_terms_are_whole():
    assert (NOTICES / "linclass.txt").read_bytes() == (ROOT / "LICENSE").read_bytes()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    terms = "".join((ROOT / name).read_text("utf-8") for name in project["license-files"])
    for example in examples().values():
        assert (example.table or "") in terms
