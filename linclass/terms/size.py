"""Refuses a matrix that would be too large, before it is made."""

import math
from collections.abc import Sequence

from linclass.core.arrays import IN_BROWSER
from linclass.core.matrix import FEW_LEVELS
from linclass.core.messages import Fix, InputError, Message, quote, sentences
from linclass.read import Table
from linclass.read.limits import FEATURES
from linclass.terms.factors import Category
from linclass.terms.formula import Formula, spelled
from linclass.terms.term import Term

# A model trained under raised limits must still load, but not an absurd one.
MOST_SAVED_COLUMNS = FEATURES.allowed(200)
# A browser has 4 GB in all. Python itself, and the gaps between arrays, take the rest.
MOST_GIGABYTES = 3 if IN_BROWSER else 8
# A cell's text, where that lies, and its value.
BYTES_PER_CELL = 28


def check_polynomial_size(
    numbers: int, categories: Sequence[Category], products: int, table: Table
) -> None:
    plain = numbers + sum(len(category.levels) for category in categories)
    widest = max(categories, key=lambda category: len(category.levels), default=None)
    if products > plain:
        advice = Message("Lower the degree, or use fewer columns.")
    elif widest and len(widest.levels) > 1:
        advice = Message(
            "Column {name} alone has {count:,} levels.",
            name=quote(widest.column),
            count=len(widest.levels),
        )
    else:
        advice = Message("Use fewer columns.")
    stored = numbers + products + sum(_stored(len(it.levels)) for it in categories)
    _check(plain + products, stored, table, advice)


def check_formula_size(
    formula: Formula, written: Sequence[Term], learned: Sequence[Term], table: Table
) -> None:
    widths = [term.width for term in learned]
    widest = written[widths.index(max(widths))]
    advice = Message(
        "There are too many terms: {term} alone makes {count:,}.",
        term=quote(widest.spelled()),
        count=max(widths),
    )
    try:
        _check(sum(widths), stored_width(learned), table, advice)
    except InputError as error:
        rest = spelled(term for term in formula.terms if term != widest)
        label = Message("Leave out {name}", name=quote(widest.spelled()))
        fixes = [Fix(label, {"terms": rest})] if rest else []
        raise formula.mistake(widest.factors[-1], error.text, *fixes, *error.offers) from None


def check_memory(needed: int, table: Table, advice: Message, *fixes: Fix) -> None:
    gigabytes, most = needed / 1e9, MOST_GIGABYTES * table.limit_factor
    if gigabytes <= most:
        return
    refusal = Message(
        "This would need about {needed:,.3g} GB of memory, which is over the limit of "
        "{most:,.3g} GB.",
        needed=gigabytes,
        most=most,
    )
    factor = float(math.ceil(gigabytes / MOST_GIGABYTES))
    raised = Fix(Message("Raise the limits"), {"limit_factor": factor})
    raise InputError(sentences(refusal, advice), *fixes, raised)


def stored_width(terms: Sequence[Term]) -> int:
    """The numbers that a fit keeps for each row. A category that stands alone is one code."""
    return sum(
        _stored(term.width) if len(term.factors) == 1 and term.is_indicators else term.width
        for term in terms
    )


def table_bytes(table: Table) -> int:
    return BYTES_PER_CELL * table.row_count * len(table.names)


def _stored(indicators: int) -> int:
    return indicators if indicators <= FEW_LEVELS else 1


def _check(width: int, stored: int, table: Table, advice: Message) -> None:
    FEATURES.check(width, table.limit_factor, advice)
    values = stored * table.row_count
    # A fit holds the matrix and a copy of most rows. experiment/memory.py counts the rest later.
    check_memory(table_bytes(table) + 14 * values, table, advice)
