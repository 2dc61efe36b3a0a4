import json
import socket
from types import SimpleNamespace

import pytest

from linclass.core.messages import InputError
from linclass.site import build_site, serve, server
from linclass.site.publish import LISTING, publish


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != LISTING)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_a_rebuild_removes_its_own_old_files_and_no_others(tmp_path):
    publish({"assets/app.1.js": b"old", "index.html": b"old"}, tmp_path)
    (tmp_path / "CNAME").write_bytes(b"mine")
    (tmp_path / "assets" / "logo.png").write_bytes(b"mine")
    publish({"assets/app.2.js": b"new", "index.html": b"new"}, tmp_path)
    assert contents(tmp_path) == {
        "CNAME": b"mine",
        "assets/logo.png": b"mine",
        "assets/app.2.js": b"new",
        "index.html": b"new",
    }


@pytest.mark.parametrize("target", [".", "index.html"])
def test_somebody_elses_folder_or_file_is_left_alone(tmp_path, target):
    (tmp_path / "index.html").write_bytes(b"my home page")
    with pytest.raises(InputError, match="not a linclass site"):
        build_site(tmp_path / target)
    assert contents(tmp_path) == {"index.html": b"my home page"}


def test_a_listing_cannot_name_files_outside_the_site(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "thesis.txt").write_bytes(b"mine")
    (tmp_path / "site" / LISTING).write_text(json.dumps({"files": ["../thesis.txt"]}))
    publish({"index.html": b"new"}, tmp_path / "site")
    assert (tmp_path / "thesis.txt").exists()


def test_a_busy_port_gets_a_sentence():
    with socket.create_server(("127.0.0.1", 0)) as busy, pytest.raises(InputError, match="another"):
        serve(busy.getsockname()[1])


@pytest.mark.parametrize(("platform", "reuses"), [("win32", False), ("linux", True)])
def test_on_windows_the_server_does_not_share_a_port(tmp_path, monkeypatch, platform, reuses):
    monkeypatch.setattr(server, "sys", SimpleNamespace(platform=platform))
    with server.site_server(tmp_path) as bound:
        assert bool(bound.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)) == reuses
