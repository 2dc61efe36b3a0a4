"""Standard output and error, written whole or failing aloud."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from typing import TextIO

from linclass.core.messages import InputError, Message

_LINE_BUFFERED = 1


@contextmanager
def whole_output() -> Iterator[None]:
    """Inside, whatever cannot be written raises OSError, at the latest on leaving.

    A full disk may take only the start of a write. An unbuffered stream (PYTHONUNBUFFERED) drops
    the rest in silence, where a buffered one tries again and so meets the error.
    """
    output, errors = sys.stdout, sys.stderr
    if output is None:
        raise InputError(Message("Nothing can be printed: standard output is closed."))
    with ExitStack() as stack:
        for stream, redirect in ((output, redirect_stdout), (errors, redirect_stderr)):
            # A stream that a calling program has put in place is left alone.
            if stream in (sys.__stdout__, sys.__stderr__) and stream is not None:
                stack.enter_context(redirect(stack.enter_context(_buffered(stream))))
        yield


def _buffered(stream: TextIO) -> TextIO:
    stream.flush()
    # A name that the terminal's encoding lacks must not end the program.
    return open(
        stream.fileno(), "w", _LINE_BUFFERED, stream.encoding, "backslashreplace", closefd=False
    )
