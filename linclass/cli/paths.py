"""The file that is read, and the files that will be written."""

import os
import sys
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from linclass.core.files import check_output, over_table, protect
from linclass.core.messages import InputError, Message, cause_of
from linclass.read.limits import BYTES

STDIN = "-"


def source_of(file: str, limit_factor: float) -> Path | bytes:
    if file != STDIN:
        return Path(file)
    if sys.stdin is None:
        raise InputError(Message("There is no data: standard input is closed."))
    content = bytearray()
    while block := sys.stdin.buffer.read(2**20):
        content += block
        BYTES.check(len(content), limit_factor)
    return bytes(content)


def check_outputs(outputs: Iterable[str], tables: Sequence[str | None]) -> None:
    """Refuses, before any slow work, a path that would lose data or cannot be written."""
    for table in tables:
        if table and table != STDIN:
            protect(Path(table))
    taken = set()
    for output in outputs:
        if output == STDIN:
            raise InputError(Message("An output needs a file's name, not {path!r}.", path=output))
        try:
            check_output(output)
            target = Path(output).resolve()
            if STDIN in tables and _is_standard_input(target):
                raise over_table(output)
            if target in taken:
                raise InputError(
                    Message("{path} is named for two outputs. Give each its own name.", path=output)
                )
            if target.is_file() or not target.exists():
                tempfile.TemporaryFile(dir=target.parent).close()
        except OSError as error:
            raise InputError(
                Message("{path} cannot be saved: {reason}.", path=output, reason=cause_of(error))
            ) from error
        taken.add(target)


def _is_standard_input(target: Path) -> bool:
    with suppress(OSError):
        return target.is_file() and os.path.samestat(os.fstat(0), target.stat())
    return False
