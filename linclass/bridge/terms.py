"""The Terms box: a formula is tried before it becomes a setting, so a slip loses no result."""

from dataclasses import replace

from linclass.bridge.session import Session
from linclass.bridge.table_replies import Failure
from linclass.bridge.wire import reply
from linclass.codebook import Dataset
from linclass.core.messages import InputError
from linclass.experiment.sources import column_choices
from linclass.guess import type_columns
from linclass.terms import learn_spec, writing
from linclass.terms.factors import Number
from linclass.terms.formula import FormulaError
from linclass.terms.parsing import parse_formula
from linclass.terms.term import Term


@reply
class TriedTerms:
    """The settings to change, unless the formula has a mistake."""

    changes: dict[str, object]
    mistake: Failure | None


def try_terms(
    session: Session,
    changes: dict[str, object],
    column: str | None = None,
    shape: str | None = None,
    partner: str | None = None,
) -> TriedTerms:
    """With a `column`, the formula is written here: that column takes a shape or a partner."""
    dataset = session.dataset
    if dataset is None:
        return TriedTerms(changes, None)
    if dataset.label:
        # Or else naming the label in the formula would quietly move the guess.
        changes = {"label": dataset.label.name} | changes
    try:
        if column is not None:
            terms = _present_terms(session.settings.terms, dataset)
            changes["terms"] = _written(terms, column, shape, partner)
        settings = session.settings.updated(changes)
        if settings.terms:
            tried = type_columns(dataset.table, column_choices(dataset.table, settings))
            learn_spec(tried, tried.targets().rows, replace(settings, standardize=False))
    except FormulaError as mistake:
        return TriedTerms(changes, Failure.of(mistake))
    except InputError:
        pass  # It is not the formula's, so the page will show it as it shows any other.
    return TriedTerms(changes, None)


def _present_terms(formula: str | None, dataset: Dataset) -> list[Term]:
    if formula:
        return list(parse_formula(formula, dataset.table).terms)
    return [Term((Number(column.name),)) for column in dataset.features]


def _written(terms: list[Term], column: str, shape: str | None, partner: str | None) -> str:
    if partner is not None:
        return writing.with_product(terms, column, partner)
    return writing.reshaped(terms, column, shape) if shape else writing.with_column(terms, column)
