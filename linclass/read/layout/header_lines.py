"""Headers of several rows: questions over their items, and Orange's types and roles."""

import re
from itertools import groupby

from linclass.read.layout.header import FirstRows
from linclass.read.layout.value_names import is_value

# As Orange's format defines them. A type may also be a list of the column's levels.
_ORANGE_TYPE = re.compile(r"[cdst]?|continuous|discrete|string|text|time|(?P<levels>\S+(?: \S+)+)")
_ORANGE_ROLES = re.compile(r"(?>(?:[cmiw]|class|meta|ignore|weight|[^\s=]+=\S+)(?: +|$))*+")


def joined_names(upper: list[str], lower: list[str]) -> list[str]:
    """A name above several columns joins each of theirs. Above one, it needs no more."""
    names = []
    for question, columns in _spans(upper):
        items = [lower[at] for at in columns]
        if question and len(items) == 1:
            names.append(question)
        else:
            names += [" - ".join(filter(None, [question, item])) if item else "" for item in items]
    return names


def are_one_header(first: FirstRows, upper_row: int) -> bool:
    """Whether this row and the next tell all columns apart, which neither does alone."""
    upper, lower = first.rows.get(upper_row, []), first.rows.get(upper_row + 1, [])
    if not len(upper) == len(lower) == first.width or upper_row + 1 == max(first.rows):
        return False
    spans = [columns for question, columns in _spans(upper) if question and len(columns) > 1]
    items = [lower[at] for columns in spans for at in columns if first.is_used(at)]
    if not items or not all(items) or any(map(is_value, upper)):
        return False
    if first.is_partly_like_data(upper_row + 1) or first.is_partly_like_data(upper_row):
        return False
    names = list(filter(None, joined_names(upper, lower)))
    return len(names) == len(set(names)) > max(len(set(it) - {""}) for it in (upper, lower))


def _spans(upper: list[str]) -> list[tuple[str, list[int]]]:
    """Each name with its columns. It is written over the first of them, or over all."""
    spread = [""]
    for cell in upper:
        spread.append(cell or spread[-1])
    groups = groupby(range(len(upper)), lambda at: spread[at + 1])
    return [(name, list(columns)) for name, columns in groups]


def orange_lines(first: FirstRows, header_row: int) -> list[list[str]]:
    """The row of types under the header and, unless it is empty, the row of roles."""
    types, roles = first.rows.get(header_row + 1, []), first.rows.get(header_row + 2, [])
    matches = [_ORANGE_TYPE.fullmatch(cell) for cell in types]
    if not all(matches) or not all(map(_ORANGE_ROLES.fullmatch, roles)):
        return []
    named = [it for it in matches if it and it[0] and not it["levels"]]
    below = [cells for row, cells in first.rows.items() if row > header_row + 2]
    if not below or types in below or roles in below:
        return []
    if "class" in roles or (len(named) > 1 and not first.is_partly_like_data(header_row + 1)):
        return [types, roles] if roles else [types]
    return []
