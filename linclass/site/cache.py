"""The user's cache folder, which keeps downloads and compiled packages between builds."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder(name: str) -> Path:
    folder = Path(os.environ.get("LINCLASS_CACHE") or user_cache_path("linclass")).resolve() / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def write_atomically(path: Path, content: bytes) -> None:
    """Another build, or a server, never sees half a file."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    draft.write_bytes(content)
    draft.replace(path)


def cached_folder(kind: str, key: str, fill: Callable[[Path], None]) -> Path:
    """The folder that `fill` makes, made once per key. It appears whole or not at all."""
    folder = cache_folder(kind) / sha256(key.encode())[:16]
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, "draft")
            draft.mkdir()
            fill(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():  # Otherwise another build has just made the same.
                    raise
    return folder
