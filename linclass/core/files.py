"""Saving a file whole or not at all, and never over a table or a codebook that was read."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from linclass.core.messages import InputError, Message, cause_of

_inputs: dict[Path, Callable[[str], InputError]] = {}


def over_table(path: str) -> InputError:
    return InputError(Message("{path} is the table being read. Choose another name.", path=path))


def over_codebook(path: str) -> InputError:
    return InputError(Message("{path} is the codebook being read. Choose another name.", path=path))


def protect(file: Path, refusal: Callable[[str], InputError] = over_table) -> None:
    """From now on nothing is saved over this file."""
    _inputs[file.absolute()] = refusal


def protect_codebook(given: object) -> None:
    """The setting holds a codebook's text or its file's name."""
    if isinstance(given, str | os.PathLike) and not str(given).lstrip().startswith("{"):
        protect(Path(given), over_codebook)


def check_output(path: str) -> None:
    """Refuses a path that would lose data. Raises OSError if the system cannot tell."""
    target = Path(path)
    if not path:
        raise InputError(Message("An output needs a file's name, not {path!r}.", path=path))
    if target.is_dir() or path.endswith(("/", os.sep)):
        raise InputError(Message("{path} is a folder. Name a file in it.", path=path))
    if not target.exists():
        _inputs.pop(target.absolute(), None)
    elif target.is_file() and (read := [it for it in list(_inputs) if _is_same(target, it)]):
        raise _inputs[read[0]](path)
    elif not os.access(target, os.W_OK):
        raise InputError(Message("{path} cannot be saved: it is read-only.", path=path))


def _is_same(target: Path, table: Path) -> bool:
    """Under any name, a link included."""
    with suppress(OSError, ValueError):
        return target.samefile(table)
    return False


def write_whole(path: str | os.PathLike[str], content: bytes) -> None:
    """Writes beside the file and then renames, so that a failure leaves the old one as it was."""
    try:
        check_output(os.fspath(path))
        target = Path(path).resolve()
        if target.exists() and not target.is_file():
            # A pipe or a device must be written to, not replaced.
            target.write_bytes(content)
            return
        draft = target.with_name(f".{target.name}.{os.getpid()}.part")
        try:
            draft.touch(target.stat().st_mode & 0o777 if target.exists() else 0o666)
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        text = Message(
            "{path} could not be saved: {reason}.", path=os.fspath(path), reason=cause_of(error)
        )
        raise InputError(text) from error
