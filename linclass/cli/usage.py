"""Mistakes in a command line, in our own words, since click's cannot be translated."""

from typing import IO, Any

import click

from linclass.core.messages import Message, listed, sentences, series
from linclass.core.text import printable


class Misuse(click.UsageError):
    def __init__(self, text: Message, context: click.Context) -> None:
        super().__init__(printable(str(text)), context)
        self.context = context

    def show(self, file: IO[Any] | None = None) -> None:
        advice = Message("Try '{command} --help' for help.", command=self.context.command_path)
        error = Message("Error: {text}", text=self.message)
        click.echo(f"{self.context.get_usage()}\n{advice}\n\n{error}", file, err=True)


def reworded(error: click.UsageError, context: click.Context) -> Message | None:
    match error:
        case click.NoSuchOption():
            unknown = Message("No such option: {flag}.", flag=error.option_name)
            return sentences(unknown, suggestion(list(error.possibilities or ())))
        case click.BadOptionUsage(option_name=flag):
            params = context.command.get_params(context)
            named = [it for it in params if flag in (*it.opts, *it.secondary_opts)]
            if any(isinstance(it, click.Option) and it.is_flag for it in named):
                return Message("{flag} takes no value.", flag=flag)
            return Message("{flag} needs a value.", flag=flag)
        case click.MissingParameter(param=click.Parameter() as param):
            is_flag = isinstance(param, click.Option)
            name = param.opts[0] if is_flag else param.human_readable_name
            return Message("{name} is missing.", name=name)
        case click.BadParameter(param=click.Option(type=click.Choice() as kind, opts=[flag])):
            choices = series(kind.choices)
            return Message("{flag} takes one of: {choices}.", flag=flag, choices=choices)
        case click.BadParameter(param=click.Option(type=click.IntRange() as kind, opts=[flag])):
            return Message(
                "{flag} takes a whole number from {low} to {high}.",
                flag=flag,
                low=kind.min,
                high=kind.max,
            )
    return None


def suggestion(names: list[str]) -> Message | None:
    return Message("The nearest: {names}.", names=listed(names)) if names else None
