"""The calculator link: making it, and the form that it opens."""

from collections.abc import Sequence
from functools import lru_cache
from typing import cast

import numpy as np

from linclass.bridge.session import Session
from linclass.bridge.table_replies import StyledClass, short_names, styled_classes, typical_cell
from linclass.bridge.wire import reply
from linclass.codebook import ColumnSpec
from linclass.codebook.flags import Flag
from linclass.core.formats import count, interval, percent
from linclass.core.jobs import Job
from linclass.core.messages import Message, Note, quote
from linclass.export.calculator import Calculator, CalculatorLink, linking, open_calculator
from linclass.fit.families import LikelihoodFamily
from linclass.model.fitted_model import FittedModel
from linclass.model.predictions import Predictions

_opened = lru_cache(maxsize=1)(open_calculator)
_NO_VALUE = ("filled", "stray-word", "outside-term")
"""The flags with which a table's row would get the median. A form asks again instead."""


@reply
class FormField:
    """One column. It is a list if it has levels."""

    name: str
    value: str
    levels: Sequence[str]
    short_levels: dict[str, str]
    range: Message | None
    doubt: Message | None


@reply
class Chance:
    """One class's probability and its 95% interval, in words and from 0 to 1."""

    style: StyledClass
    title: Message
    value: str
    interval: Message
    places: list[float]
    """The low end, the probability and the high end. Empty if there is no interval."""


@reply
class CalculatorForm:
    """It has no chances while a field lacks a value."""

    title: Message
    fields: list[FormField]
    chances: list[Chance]
    notes: list[Note]
    basis: Message


def calculator_link(session: Session) -> Job[CalculatorLink]:
    return (yield from linking((yield from session.estimating())))


def calculate(session: Session, link: str, typed: list[tuple[str, str]]) -> CalculatorForm:
    calculator, given = _opened(link), dict(typed)
    model = calculator.model
    row = {it.name: given.get(it.name, typical_cell(it)) for it in model.spec.columns}
    found = model.predictions(row)
    values = model.spec.read(found.table)[0][0]
    flags = [it for it in found.flags.found if isinstance(it, Flag)]
    lacking = {it.column: it for it in flags if it.kind in _NO_VALUE}
    fields = [
        _field(calculator, it, row[it.name], value, lacking.get(it.name))
        for it, value in zip(model.spec.columns, values.tolist(), strict=True)
    ]
    said = (*_NO_VALUE, "out-of-range")
    notes = [Note(it.kind, it.messages(found.table)[0]) for it in flags if it.kind not in said]
    notes += [it.offering(()) for it in found.flags.notes if not it.rows]
    return CalculatorForm(
        title=Message("Calculator for {label}", label=model.label),
        fields=fields,
        chances=[] if lacking else _chances(model, found),
        notes=notes,
        basis=Message(
            "By {regression} on {cases} cases. The interval shows how well those fix "
            "the probability, and not whether the model holds for other cases.",
            regression=cast(LikelihoodFamily, model.rule.family).regression,
            cases=count(calculator.cases),
        ),
    )


def _field(
    calculator: Calculator, spec: ColumnSpec, text: str, value: float, lack: Flag | None
) -> FormField:
    levels = ("0", "1") if spec.name in calculator.flags else spec.levels
    if levels:
        return FormField(spec.name, text, levels, short_names(levels), None, None)
    low, high = (typical_cell(spec, it) for it in (spec.low, spec.high))
    doubt = None
    if lack and lack.kind == "outside-term":
        doubt = Message("{term} cannot take {cell}.", term=lack.term, cell=quote(text))
    elif lack and spec.kind == "date":
        doubt = Message("Enter a date, such as {example}.", example=typical_cell(spec))
    elif lack:
        doubt = Message("Enter a number, such as {example}.", example=typical_cell(spec))
    elif not spec.low <= value <= spec.high:
        doubt = Message("This is outside the range that the model was fitted to.")
    return FormField(spec.name, text, (), {}, interval(low, high), doubt)


def _chances(model: FittedModel, found: Predictions) -> list[Chance]:
    chances = []
    assert found.intervals is not None
    for at, style in list(enumerate(styled_classes(model.classes)))[len(model.classes) == 2 :]:
        p, (low, high) = float(found.probabilities[0, at]), found.intervals[:, 0, at].tolist()
        ends = Message("95% interval {low} to {high}", low=_share(low), high=_share(high))
        is_known = not np.isnan(low + high)
        chances.append(
            Chance(
                style,
                Message("Probability of {label} being {name}", label=model.label, name=style.name),
                _share(p),
                ends if is_known else Message("There is no interval."),
                [low, p, high] * is_known,
            )
        )
    return chances


def _share(p: float) -> str:
    """No model is certain, so nothing rounds to 0 or 100."""
    return "<0.1%" if p < 0.0005 else ">99.9%" if p > 0.9995 else percent(p, 1)
