"""Settings as flags, and back again. Each flag is made from the setting's own description."""

import csv
import re
import shlex
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import click

from linclass.cli.help import CommandFlag, with_default
from linclass.core.messages import Homonym, InputError, Message
from linclass.core.options import Option
from linclass.core.questions import with_answers
from linclass.experiment.settings import OPTIONS, STAGE_OF, TEXTBOOK_SWITCH, Settings
from linclass.read.writing import quoted_cell

ANSWERS = "linclass.answers"
"""Where a command's context keeps the answers that were typed at its prompts."""
_HEADINGS = {
    "reading": Homonym("a heading", "Reading the table"),
    "columns": Message("Columns (a name that holds a comma goes in double quotes: '\"a,b\",c')"),
    "example": Message("Generated examples"),
    "split": Message("Hold-out"),
    "matrix": Message("Terms"),
    "fit": Message("Model"),
    "scores": Message("Scores"),
    "statistics": Message("Statistics"),
    "view": Message("The regions plot"),
}
_METAVARS = {
    "integer": "N",
    "number": "X",
    "text": "TEXT",
    "names": "A,B",
    "levels": "COL=LEVEL",
    "values": "COL=VALUE",
    "orders": "COL=A,B,C",
    "class weights": "balanced|CLASS=W",
}
_REPEATABLE = ("names", "levels", "values", "orders", "class weights")
_QUOTED_NAME = re.compile(r'"((?:[^"]|"")*)"=(.*)', re.DOTALL)


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


class SettingFlag(CommandFlag):
    def __init__(self, setting: str, option: Option, stage: str) -> None:
        self.setting, self.option = setting, option
        kind, flag, choices = self.option.type, flag_of(setting), self.option.choices
        metavar = "FILE" if setting == "codebook" else _METAVARS.get(kind)
        super().__init__(
            [f"{flag}/--no-{flag[2:]}" if kind == "flag" else flag],
            with_default(self.option.help, getattr(Settings(), setting, None)),
            _HEADINGS[stage],
            default=None,
            multiple=kind in _REPEATABLE,
            metavar=f"[{'|'.join(choices)}]" if choices else metavar,
        )

    def parsed(self, given: Any) -> object:
        parse: Callable[[Any], object] = _PARSERS.get(self.option.type, lambda text: text)
        try:
            return self.option.check(parse(given))
        except InputError as error:
            raise InputError(
                Message("{flag}: {mistake}", flag=flag_of(self.setting), mistake=error.text)
            ) from None


def setting_flags(*wanted: str) -> list[click.Parameter]:
    """Each of `wanted` is a stage, or one setting."""
    declared = [(name, option, STAGE_OF[name]) for name, option in OPTIONS.items()]
    declared = [it for it in declared if it[0] != "older_rules"]  # Only a migration sets it.
    declared.append(("textbook", TEXTBOOK_SWITCH, "fit"))
    return [
        SettingFlag(name, it, stage) for name, it, stage in declared if {name, stage} & {*wanted}
    ]


def given_settings() -> dict[str, object]:
    """Only those on the command line or answered, so that the rest can come from an example."""
    context = click.get_current_context()
    given = {
        flag.setting: flag.parsed(value)
        for flag in context.command.params
        if isinstance(flag, SettingFlag)
        and (value := context.params[str(flag.name)]) not in (None, ())
    }
    return with_answers(given, context.meta.get(ANSWERS, ()))


def as_flags(patch: Mapping[str, object]) -> str:
    """What to type, quoted for a shell, to give settings these values."""
    return " ".join(_as_flag(name, value) for name, value in patch.items())


def _as_flag(name: str, value: object) -> str:
    flag = flag_of(name)
    if isinstance(value, bool):
        return flag if value else f"--no-{flag[2:]}"
    if value is None or value == {}:
        return str(Message("(leave out {flag})", flag=flag))
    if isinstance(value, Mapping) and name in OPTIONS and OPTIONS[name].type == "orders":
        texts = [f"{quoted_cell(key, '=')}={_line_of(levels)}" for key, levels in value.items()]
    elif isinstance(value, Mapping):
        lists = {key: it if isinstance(it, list | tuple) else [it] for key, it in value.items()}
        texts = [f"{quoted_cell(key, '=')}={it}" for key in lists for it in lists[key]]
    elif isinstance(value, list | tuple):
        texts = [_line_of(value)]
    else:
        texts = [f"{value:.12g}" if isinstance(value, float) else str(value)]
    return " ".join(f"{flag} {shlex.quote(text)}" for text in texts)


def _line_of(names: Sequence[str]) -> str:
    return ",".join(quoted_cell(it, ",") for it in names)


def _names(texts: Sequence[str]) -> list[str]:
    """Each is a line of CSV, so a name that holds a comma goes in double quotes."""
    try:
        cells = [cell for text in texts for cell in next(csv.reader([text], skipinitialspace=True))]
    except csv.Error:
        raise InputError(
            Message("Put commas between the names, and double quotes around any that need them.")
        ) from None
    return [cell.strip() for cell in cells if cell.strip()]


def _pair(text: str, split: Callable[[str, str], tuple[str, str, str]]) -> tuple[str, str]:
    if quoted := _QUOTED_NAME.fullmatch(text):
        return quoted[1].replace('""', '"'), quoted[2]
    name, equals, value = split(text, "=")
    if not equals:
        raise InputError(
            Message("Write a name, an equals sign and a value, not {text!r}.", text=text[:40])
        )
    return name.strip(), value.strip()


def _levels(texts: Sequence[str]) -> dict[str, str]:
    return dict(_pair(text, str.partition) for text in texts)


def _values(texts: Sequence[str]) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for name, value in (_pair(text, str.partition) for text in texts):
        values.setdefault(name, []).append(value)
    return values


def _orders(texts: Sequence[str]) -> dict[str, list[str]]:
    return {name: _names(lines) for name, lines in _values(texts).items()}


def _class_weights(texts: Sequence[str]) -> object:
    if len(texts) == 1 and "=" not in texts[0]:
        return texts[0]
    pairs = []
    for text in texts:
        pieces = text.split(",")
        is_list = '"' not in text and all("=" in piece for piece in pieces)
        pairs += pieces if is_list else [text]
    return dict(_pair(pair, str.rpartition) for pair in pairs)


_PARSERS: dict[str, Callable[[Any], object]] = {
    "names": _names,
    "levels": _levels,
    "values": _values,
    "orders": _orders,
    "class weights": _class_weights,
}
