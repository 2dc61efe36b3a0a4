"""A short notation for formulas, and the tree of MathML elements that the page draws from it.

    p = 1/{1 + e^{−z}} = $p

`/`, `^` and `_` join their two neighbours, braces group, and `$name` stands for a value.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from linclass.core.messages import Message

Tag = Literal["mi", "mn", "mo", "mtext", "mrow", "mfrac", "msup", "msub"]
_TOKEN = re.compile(r"\$[a-z]+|[A-Za-z]+|\d+|\S")
_JOINS: dict[str, Tag] = {"/": "mfrac", "^": "msup", "_": "msub"}
_BREAKS_BEFORE = ("=", "←", "⇔", "+", "−")


@dataclass(frozen=True)
class Math:
    """An element, with either text or parts."""

    tag: Tag
    text: Message | str = ""
    parts: Sequence["Math"] = ()
    is_live: bool = False
    """Whether it is a number from the run."""


Value = Math | Message | Sequence[Math]


def live(text: str) -> Math:
    return Math("mn", text.replace("-", "−"), is_live=True)


def name(text: Message | str) -> Math:
    """Words, or a user's text, which is never read as notation."""
    return Math("mtext", text)


def typeset(notation: str, /, **values: Value) -> list[Math]:
    return _sequence(_TOKEN.findall(notation)[::-1], values)


def joined(items: Sequence[Sequence[Math]], sign: str = "+") -> list[Math]:
    return [part for item in items for part in (Math("mo", sign), *item)][1:]


def pieces(line: Sequence[Math]) -> list[Math]:
    """MathML does not wrap, so a line is cut where it may."""
    cut: list[list[Math]] = [[]]
    for part in line:
        is_sign = bool(cut[-1]) and cut[-1][-1].tag == "mo" and cut[-1][-1].text != ")"
        if part.tag == "mo" and part.text in _BREAKS_BEFORE and not is_sign:
            cut.append([])
        cut[-1].append(part)
    return [Math("mrow", parts=piece) for piece in cut if piece]


def _sequence(tokens: list[str], values: Mapping[str, Value]) -> list[Math]:
    """The tokens are a stack, with the next one last."""
    parts: list[Math] = []
    while tokens and (token := tokens.pop()) != "}":
        if token in _JOINS:
            second = _atom(tokens.pop(), tokens, values)
            parts.append(Math(_JOINS[token], parts=(parts.pop(), *second)))
        else:
            parts += _atom(token, tokens, values)
    return parts


def _atom(token: str, tokens: list[str], values: Mapping[str, Value]) -> Sequence[Math]:
    if token == "{":
        return [Math("mrow", parts=_sequence(tokens, values))]
    if token.startswith("$"):
        value = values[token[1:]]
        if isinstance(value, Message):
            return [name(value)]
        return [value] if isinstance(value, Math) else value
    if token in ("log", "Σ"):
        return [Math("mo", token)]
    return [Math("mn" if token.isdigit() else "mi" if token.isalpha() else "mo", token)]
