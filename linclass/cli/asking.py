"""Questions about a table, put to whoever sits at the terminal."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from unicodedata import normalize

import click

from linclass.cli import terminal
from linclass.cli.paths import STDIN
from linclass.core.messages import Fix, Message, Note


def can_ask(context: click.Context) -> bool:
    """An answer has the files read again, which a pipe does not allow."""
    files = filter(None, map(context.params.get, ("file", "test", "codebook")))
    has_user = all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))
    return has_user and all(it != STDIN and Path(it).is_file() for it in files)


def asked(questions: Sequence[Note]) -> Iterator[Fix]:
    """The user's answers, up to one that changes the table, and so perhaps the other questions."""
    for question in questions:
        terminal.put(question)
        yield (answer := _chosen(question.offers))
        if answer is not question.offers[0]:
            return


def _chosen(answers: Sequence[Fix]) -> Fix:
    """There is no default, so that Enter cannot decide. Raises EOFError if the input ends."""
    by_number = {str(number): it for number, it in enumerate(answers, 1)}
    prompt = Message("Your answer, from 1 to {count}:", count=len(answers))
    while True:
        click.echo(f"{prompt} ", nl=False, err=True)
        if not (line := sys.stdin.readline()):
            click.echo(err=True)
            raise EOFError
        # A Chinese keyboard may type full-width digits.
        if answer := by_number.get(normalize("NFKC", line).strip()):
            return answer
