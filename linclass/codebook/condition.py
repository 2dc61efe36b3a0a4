"""A condition on rows, such as `Year >= 2005 and site != B`. It is parsed, never evaluated."""

import operator
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from linclass.codebook.choices import AT_RANDOM
from linclass.codebook.column import Column
from linclass.codebook.levels import are_amounts, level_text, match_levels
from linclass.core.arrays import Floats, Mask
from linclass.core.messages import InputError, Message, quote, quoted_list, sentences
from linclass.read.table import Table

_LONGEST = 2000
_ORDERS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_SYNONYMS = {"=": "==", "<>": "!=", "≠": "!=", "≥": ">=", "≤": "<=", "&": "and", "|": "or"}
# As a Chinese input method types them. Its brackets and commas stay, since names hold those.
_FULL_WIDTH = str.maketrans("＜＞＝！", "<>=!")
_TOKEN = re.compile(
    r"""(?P<quoted>`(?:[^`]|``)*`|"(?:[^"]|"")*"|'[^']*')"""
    r"|(?P<sign>[<>=!]=|<>|[<>=≠≥≤(),]|&&?|\|\|?)"
    r"""|(?P<word>[^\s<>=!≠≥≤(),&|`"'][^\s<>=!≠≥≤(),&|]*)|(?P<stray>\S)"""
)
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?", re.ASCII)
_DATE = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)


class Comparison(NamedTuple):
    column: str
    sign: str
    values: tuple[str, ...]
    """Several for `in`, whose sign is `==`."""


class RowCondition(NamedTuple):
    alternatives: list[list[Comparison]]
    """It holds where all the comparisons of any one list do."""

    @property
    def columns(self) -> set[str]:
        return {it.column for each in self.alternatives for it in each}

    def rows(self, columns: Mapping[str, Column]) -> Mask:
        """A blank cell meets no comparison."""
        met = [[_met(it, columns[it.column]) for it in each] for each in self.alternatives]
        return np.asarray(np.any([np.all(each, axis=0) for each in met], axis=0))


def parse_condition(text: str, table: Table) -> RowCondition:
    tokens = _tokens(text) if len(text) <= _LONGEST else []
    condition: list[list[Comparison]] = [[]]
    while True:
        match tokens:
            case [("text", name), ("in", _), ("(", _), *rest] if (")", "") in rest:
                inside, tokens = rest[: rest.index((")", ""))], rest[rest.index((")", "")) + 1 :]
                if [kind for kind, _ in inside] != ["text", ","] * (len(inside) // 2) + ["text"]:
                    raise _unreadable(text)
                sign, values = "==", [value for _, value in inside[::2]]
            case [("text", name), (sign, _), ("text", value), *rest] if sign in {
                "==",
                "!=",
                *_ORDERS,
            }:
                values, tokens = [value], rest
            case _:
                raise _unreadable(text)
        try:
            condition[-1].append(Comparison(table.names[table.index(name)], sign, tuple(values)))
        except InputError as error:
            raise InputError(error.text, AT_RANDOM) from None
        if not tokens:
            return RowCondition(condition)
        (joint, _), *tokens = tokens
        if joint not in ("and", "or"):
            raise _unreadable(text)
        if joint == "or":
            condition.append([])


def _tokens(text: str) -> list[tuple[str, str]]:
    """Each is its kind and its text. Bare words in a row are one text, as in New York."""
    tokens, follows_word = list[tuple[str, str]](), False
    for found in _TOKEN.finditer(text.translate(_FULL_WIDTH)):
        piece, kind = found[0], found.lastgroup
        is_word = kind == "word" and piece not in ("and", "or", "in", "AND", "OR", "IN")
        if is_word and follows_word:
            tokens[-1] = ("text", f"{tokens[-1][1]} {piece}")
        elif is_word:
            tokens.append(("text", piece))
        elif kind == "quoted":
            as_typed = text[found.start() + 1 : found.end() - 1]
            tokens.append(("text", as_typed.replace(2 * piece[0], piece[0])))
        else:
            piece = piece[0] if piece in ("&&", "||") else piece.lower()
            tokens.append((_SYNONYMS.get(piece, piece), ""))
        follows_word = is_word
    return tokens


def _unreadable(text: str) -> InputError:
    cause = Message("The condition {text} cannot be read.", text=quote(text))
    advice = Message(
        "Write a column, a sign and a value, as in Year >= 2005 or site in (A, B), "
        "and join several with and or or. Quotes go around an awkward name or value."
    )
    return InputError(sentences(cause, advice), AT_RANDOM)


def _met(comparison: Comparison, column: Column) -> Mask:
    _, sign, texts = comparison
    if column.is_numeric:
        values, wanted = column.values, [_amount(text, column) for text in texts]
        values = np.floor(values) if column.kind == "date" else values
    elif sign in _ORDERS and (are_amounts(column.levels) or not column.is_ordered):
        values, wanted = _levels_as_numbers(column)[column.values], [_amount(texts[0], column)]
    else:
        values, wanted = column.values, list(_level_indices(texts, column))
    if sign in _ORDERS:
        met = _ORDERS[sign](values, wanted[0])
    else:
        met = np.any([values == it for it in wanted], axis=0) == (sign == "==")
    return np.asarray(met & ~column.blank)


def _amount(text: str, column: Column) -> float:
    values = {"column": quote(column.name), "value": quote(text)}
    if column.kind != "date":
        if _NUMBER.fullmatch(text):
            return float(text)
        cause = Message("Column {column} must be compared with a number, not {value}.", **values)
        raise InputError(cause, AT_RANDOM)
    try:
        return float(np.datetime64(text if _DATE.fullmatch(text) else "?", "D").astype(np.int64))
    except ValueError:
        cause = Message(
            "Column {column} must be compared with a date such as 2024-12-31, not {value}.",
            **values,
        )
        raise InputError(cause, AT_RANDOM) from None


def _levels_as_numbers(column: Column) -> Floats:
    if not all(map(_NUMBER.fullmatch, column.levels)):
        cause = Message(
            "The levels of {column} have no order. Compare it with ==, != or in.",
            column=quote(column.name),
        )
        raise InputError(cause, AT_RANDOM)
    return np.array([*map(float, column.levels), np.nan])


def _level_indices(texts: Sequence[str], column: Column) -> list[int]:
    indices = []
    for text in texts:
        found = [at for at in match_levels([text, level_text(text)], column.levels) if at >= 0]
        if not found:
            cause = Message(
                "Column {column} has no level {level}. Its levels are {levels}.",
                column=quote(column.name),
                level=quote(text),
                levels=quoted_list(column.levels),
            )
            raise InputError(cause, AT_RANDOM)
        indices.append(found[0])
    return indices
