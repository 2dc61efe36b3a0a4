"""How a setting is declared: its type, range and words, and when it applies.

Each stage of the work declares its own settings as the fields of a dataclass, and
`experiment/settings.py` gathers those. Flags, controls, links and checks all come from them.
"""

import math
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeVar, cast

from linclass.core.messages import InputError, Message, series

ValueType = Literal[
    "flag",
    "integer",
    "number",
    "choice",
    "text",
    "names",
    "levels",
    "values",
    "orders",
    "class weights",
]
Names = tuple[str, ...]
T = TypeVar("T")

UNBOUNDED = 1e100


@dataclass(frozen=True)
class Condition:
    """A setting has an effect only while the setting `other` has one of these values."""

    other: str
    values: Sequence[object]
    otherwise: Message
    """A sentence that says when it does have an effect."""


WITHOUT_TERMS = Condition("terms", (None, ""), Message("The terms say what the model holds."))


@dataclass(frozen=True)
class Option:
    """A setting's type, range and words."""

    type: ValueType
    label: Message
    help: Message
    choices: Mapping[str, Message] = field(default_factory=dict)
    """Each allowed value, with the words that the page shows for it."""
    suggestions: Mapping[str, Message] = field(default_factory=dict)
    """Values that the page offers for a setting that takes any text."""
    low: float = -UNBOUNDED
    high: float = UNBOUNDED
    excludes_low: bool = False
    when: Sequence[Condition] = ()

    @property
    def public(self) -> bool:
        """Whether its plain values can never name anything from a user's table."""
        return self.type not in ("text", "names", "levels", "values", "orders")

    def check(self, value: object) -> object:
        """The value in its stored form. It may come from a link, so nothing is assumed."""
        try:
            return self._convert(value)
        except (TypeError, ValueError, OverflowError):
            raise InputError(
                Message(
                    "{setting} must be {expected}, not {given!r}.",
                    setting=self.label,
                    expected=self.expected,
                    given=str(value)[:40],
                )
            ) from None

    def _convert(self, value: Any) -> object:
        match self.type:
            case "flag" if isinstance(value, bool):
                return value
            case "integer" if float(value).is_integer():
                return int(_within(value, self.low, self.high))
            case "number" if not (self.excludes_low and float(value) == self.low):
                return _within(value, self.low, self.high)
            case "choice" if value in self.choices:
                return value
            case "text":
                return _text(value)
            case "names":
                return (value,) if isinstance(value, str) else tuple(map(_text, value))
            case "levels":
                return {_text(name): _text(level) for name, level in dict(value).items()}
            case "values":
                return {_text(name): _texts(values) for name, values in dict(value).items()}
            case "orders":
                return {_text(name): _in_order(levels) for name, levels in dict(value).items()}
            case "class weights" if value == "balanced":
                return value
            case "class weights":
                return {_text(name): _within(w, 0, UNBOUNDED) for name, w in dict(value).items()}
        raise ValueError

    @property
    def expected(self) -> Message:
        """What a value must be."""
        if self.excludes_low:
            return Message("a number above {low:g}", low=self.low)
        has_end = self.high < UNBOUNDED
        return {
            "flag": Message("true or false"),
            "integer": Message(
                "a whole number from {low:,.0f} to {high:,.0f}", low=self.low, high=self.high
            )
            if has_end
            else Message("a whole number from {low:,.0f} up", low=self.low),
            "number": Message("a number from {low:g} to {high:g}", low=self.low, high=self.high)
            if has_end
            else Message("a number from {low:g} up", low=self.low),
            "choice": Message("one of {choices}", choices=series(map(repr, self.choices))),
            "text": Message("text"),
            "names": Message("a list of column names"),
            "levels": Message("a value for each named column"),
            "values": Message("a value, or a list of values, for each named column"),
            "orders": Message("a list of levels for each named column"),
            "class weights": Message("'balanced' or a weight of 0 or more for each named class"),
        }[self.type]


def option(default: T, type: ValueType, label: Message, help: Message, **more: Any) -> T:
    """A dataclass field that carries its Option."""
    metadata = {"option": Option(type, label, help, **more)}
    if isinstance(default, dict):
        return cast(T, field(default_factory=dict, metadata=metadata))
    return field(default=default, metadata=metadata)


def options_of(declaration: type[Any]) -> dict[str, Option]:
    return {item.name: item.metadata["option"] for item in fields(declaration)}


def _within(value: Any, low: float, high: float) -> float:
    number = float(value)
    if isinstance(value, bool) or math.isnan(number) or not low <= number <= high:
        raise ValueError
    return number


def _texts(values: object) -> Names:
    return tuple(map(_text, values)) if isinstance(values, list | tuple) else (_text(values),)


def _in_order(levels: Any) -> Names:
    if isinstance(levels, str | bytes | Set | Mapping):
        raise TypeError
    return tuple(map(_text, levels))


def _text(value: object) -> str:
    if value is None or isinstance(value, Mapping | list | tuple):
        raise TypeError
    return str(value)
