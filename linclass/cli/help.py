"""Flags and commands whose help is a message, worded when it is shown."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import click

from linclass.cli import language
from linclass.cli.usage import Misuse, reworded
from linclass.cli.wrapping import wrapped
from linclass.core.messages import Message
from linclass.locale import languages

_OPTIONS = Message("Options")
_INDENT, _WIDEST_NAME = "  ", 24


class CommandFlag(click.Option):
    def __init__(
        self, names: Sequence[str], about: Message, heading: Message = _OPTIONS, **more: Any
    ) -> None:
        super().__init__(names, **more)
        self.about, self.heading = about, heading

    def get_help_record(self, context: click.Context) -> tuple[str, str] | None:
        record = super().get_help_record(context)
        about = Message("{about}  [required]", about=self.about) if self.required else self.about
        return record and (record[0], str(about))


def with_default(about: Message, default: object) -> Message:
    if default is True:
        return Message("{about}  [default: on]", about=about)
    if default is False or not isinstance(default, int | float | str) or default == "":
        return about
    shown = f"{default:g}" if isinstance(default, float) else default
    return Message("{about}  [default: {default}]", about=about, default=shown)


class Described(click.Command):
    """`about` holds the paragraphs of its help. The first is its line in a list of commands."""

    def __init__(self, *arguments: Any, about: Sequence[Message], **more: Any) -> None:
        super().__init__(*arguments, **more)
        self.about = about
        self.params.append(
            CommandFlag(
                [language.FLAG],
                Message("The language to speak; by default the locale's."),
                type=click.Choice(languages()),
                expose_value=False,
            )
        )

    def parse_args(self, context: click.Context, arguments: list[str]) -> list[str]:
        try:
            return super().parse_args(context, arguments)
        except click.UsageError as error:
            if text := reworded(error, context):
                raise Misuse(text, context) from None
            raise

    def get_short_help_str(self, limit: int = 45) -> str:
        return str(self.about[0])

    def get_help_option(self, context: click.Context) -> click.Option | None:
        if flag := super().get_help_option(context):
            flag.help = str(Message("Show this message and exit."))
        return flag

    def format_usage(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        pieces = " ".join(self.collect_usage_pieces(context))
        formatter.write_usage(context.command_path, pieces, f"{Message('Usage:')} ")

    def format_help_text(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        for paragraph in self.about:
            formatter.write_paragraph()
            for line in wrapped(str(paragraph), formatter.width - len(_INDENT)):
                formatter.write(f"{_INDENT}{line}\n")

    def format_options(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, records in self.help_records(context).items():
            formatter.write_paragraph()
            formatter.write(f"{Message('{heading}:', heading=heading)}\n")
            for line in _described(records, formatter.width - len(_INDENT)):
                formatter.write(f"{_INDENT}{line}".rstrip() + "\n")

    def help_records(self, context: click.Context) -> dict[Message, list[tuple[str, str]]]:
        groups: dict[Message, list[tuple[str, str]]] = defaultdict(list, {_OPTIONS: []})
        for flag in self.get_params(context):
            if isinstance(flag, click.Option) and (record := flag.get_help_record(context)):
                groups[flag.heading if isinstance(flag, CommandFlag) else _OPTIONS].append(record)
        return groups


def _described(records: list[tuple[str, str]], width: int) -> Iterator[str]:
    """Two columns. click's own would count a wide character as one cell."""
    left = min(max(len(name) for name, _ in records), _WIDEST_NAME) + len(_INDENT)
    for name, about in records:
        lines = wrapped(about, max(width - left, 20))
        yield name if len(name + _INDENT) > left else name.ljust(left) + lines.pop(0)
        yield from (" " * left + line for line in lines)
