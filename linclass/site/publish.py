"""Writes a site into a folder without touching anything that a build did not put there."""

import json
from collections.abc import Mapping
from pathlib import Path

from linclass.core.messages import InputError, Message
from linclass.site.cache import write_atomically

LISTING = "linclass-site.json"


def published_before(out: Path) -> set[str]:
    """The files of the site now in `out`. Refuses a folder that holds anything else."""
    if not out.exists() or (out.is_dir() and not any(out.iterdir())):
        return set()
    try:
        return set(json.loads((out / LISTING).read_bytes())["files"])
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError(
            Message(
                "{folder} already exists and is not a linclass site, so it was left alone."
                " Name a new or empty folder.",
                folder=out,
            )
        ) from None


def publish(files: Mapping[str, bytes], out: Path) -> None:
    before = published_before(out)
    out.mkdir(parents=True, exist_ok=True)
    # Listed first, so that an interrupted build leaves a folder that the next one recognises.
    _write_listing(out, before | set(files))
    for name, content in files.items():
        (out / name).parent.mkdir(exist_ok=True)
        write_atomically(out / name, content)
    stale = before - set(files)
    for path in list(out.glob("*/*")):
        if path.relative_to(out).as_posix() in stale:
            path.unlink()
    _write_listing(out, set(files))


def _write_listing(out: Path, names: set[str]) -> None:
    write_atomically(out / LISTING, json.dumps({"files": sorted(names)}, indent=1).encode())
