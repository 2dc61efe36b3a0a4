"""What is known about one setting: its type, range and words, and how a given value is checked."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar, cast

from linclass.errors import InputError

Kind = Literal["flag", "integer", "number", "choice", "text", "names", "levels", "class weights"]
Group = Literal["reading", "columns", "example", "model", "scores", "statistics", "view"]
T = TypeVar("T")


@dataclass(frozen=True)
class Option:
    """A setting's type, range and words."""

    kind: Kind
    group: Group
    label: str
    help: str
    choices: Mapping[str, str] = field(default_factory=dict)
    """Each allowed value, with the words that the page shows for it."""
    low: float = -1e100
    high: float = 1e100
    when: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The setting has an effect only while these other settings have one of these values."""

    @property
    def public(self) -> bool:
        """Whether its plain values can never name anything from a user's table."""
        return self.kind not in ("text", "names", "levels")

    def check(self, value: object) -> object:
        """The value in its stored form. It may come from a link, so nothing is assumed."""
        try:
            return self._convert(value)
        except (TypeError, ValueError, OverflowError):
            raise InputError(
                f"{self.label} must be {self.expected}, not {str(value)[:40]!r}."
            ) from None

    def _convert(self, value: Any) -> object:
        match self.kind:
            case "flag" if isinstance(value, bool):
                return value
            case "integer" if float(value).is_integer():
                return int(_within(value, self.low, self.high))
            case "number":
                return _within(value, self.low, self.high)
            case "choice" if value in self.choices:
                return value
            case "text":
                return _text(value)
            case "names":
                return (value,) if isinstance(value, str) else tuple(map(_text, value))
            case "levels":
                return {_text(name): _text(level) for name, level in dict(value).items()}
            case "class weights" if value == "balanced":
                return value
            case "class weights":
                return {_text(name): _within(w, 0, 1e100) for name, w in dict(value).items()}
        raise ValueError

    @property
    def expected(self) -> str:
        """What a value must be, in words."""
        span = f" from {self.low:g}" if self.low > -1e100 else ""
        span += f" to {self.high:g}" if self.high < 1e100 else " up" if span else ""
        return {
            "flag": "true or false",
            "integer": f"a whole number{span}",
            "number": f"a number{span}",
            "choice": "one of " + ", ".join(map(repr, self.choices)),
            "text": "text",
            "names": "a list of column names",
            "levels": "a level for each named column",
            "class weights": "'balanced' or a weight of 0 or more for each named class",
        }[self.kind]


def setting(default: T, kind: Kind, group: Group, label: str, help: str, **more: Any) -> T:
    """A dataclass field that carries its Option."""
    metadata = {"option": Option(kind, group, label, help, **more)}
    if isinstance(default, dict):
        return cast(T, field(default_factory=dict, metadata=metadata))
    return field(default=default, metadata=metadata)


def _within(value: Any, low: float, high: float) -> float:
    number = float(value)
    if isinstance(value, bool) or math.isnan(number) or not low <= number <= high:
        raise ValueError
    return number


def _text(value: object) -> str:
    if value is None or isinstance(value, Mapping | list | tuple):
        raise TypeError
    return str(value)
