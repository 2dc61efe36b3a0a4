"""What the commands share: one way of ending on bad input or on output that fails."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

import click

from linclass.cli.asking import asked, can_ask
from linclass.cli.flags import ANSWERS
from linclass.cli.help import Described
from linclass.cli.language import speaking_for
from linclass.cli.streams import whole_output
from linclass.cli.terminal import complain, remind
from linclass.cli.usage import Misuse, suggestion
from linclass.core.messages import InputError, Message, cause_of, quote, quoted_list, sentences
from linclass.core.questions import OpenQuestions, with_answers

CLOSED_PIPE, INTERRUPTED, BAD_INPUT = 1, 1, 2


class Command(Described):
    allow_extra_args = True  # So that the refusal is in our words.

    def invoke(self, context: click.Context) -> Any:
        """An error's fixes are shown here, where the command's flags are known."""
        if context.args:
            extra = Message("Too many arguments: {extra}.", extra=quoted_list(context.args))
            raise Misuse(extra, context)
        try:
            return self._invoke_asking(context)
        except KeyboardInterrupt:
            click.echo(f"\n{Message('Aborted!')}", err=True)
            raise click.exceptions.Exit(INTERRUPTED) from None
        except InputError as error:
            complain(error)
        raise click.exceptions.Exit(BAD_INPUT)

    def _invoke_asking(self, context: click.Context) -> Any:
        """Starts again after each round of answers, which may raise further questions."""
        answers = context.meta[ANSWERS] = []
        try:
            while True:
                try:
                    return super().invoke(context)
                except OpenQuestions as error:
                    if not can_ask(context):
                        raise
                    try:
                        answers.extend(asked(error.questions))
                    except EOFError:
                        raise error from None
        finally:
            if answers:
                remind(with_answers({}, answers))


class Program(Described, click.Group):
    command_class = Command

    def main(self, args: Sequence[str] | None = None, *others: Any, **more: Any) -> Any:
        with speaking_for(sys.argv[1:] if args is None else args):
            return self._run(args, *others, **more)

    def resolve_command(self, context: click.Context, arguments: list[str]) -> Any:
        if (name := arguments[0]) not in self.commands and not context.resilient_parsing:
            unknown = Message("No such command: {name}.", name=quote(name))
            nearest = get_close_matches(name, list(self.commands))
            raise Misuse(sentences(unknown, suggestion(nearest)), context)
        return super().resolve_command(context, arguments)

    def _run(self, *arguments: Any, **more: Any) -> Any:
        try:
            with whole_output():
                # On Windows click would take the * of a formula for a pattern of file names.
                return super().main(*arguments, windows_expand_args=False, **more)
        except BrokenPipeError:
            sys.exit(CLOSED_PIPE)  # Quietly: the reader, such as `head`, wants no more.
        except OSError as error:
            reason = cause_of(error)
            failure = InputError(Message("Reading or writing failed: {reason}.", reason=reason))
        except MemoryError:
            failure = InputError(Message("There is not enough memory. Use fewer rows or columns."))
        except InputError as error:
            failure = error
        with suppress(OSError):
            complain(failure)
        sys.exit(BAD_INPUT)

    def help_records(self, context: click.Context) -> dict[Message, list[tuple[str, str]]]:
        lines = [(name, it.get_short_help_str()) for name, it in sorted(self.commands.items())]
        return super().help_records(context) | {Message("Commands"): lines}
