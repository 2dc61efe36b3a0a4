"""Whether a formula's terms can be made from this table's columns."""

from itertools import product

from linclass.codebook import Column, Dataset
from linclass.core.arrays import Indices
from linclass.core.messages import Fix, Message, quote
from linclass.terms.factors import Factor, Number
from linclass.terms.formula import Formula, spelled
from linclass.terms.term import Term


def usable_terms(formula: Formula, dataset: Dataset, rows: Indices) -> list[Term]:
    """Ignoring a column takes its terms away. Any other obstacle is a mistake."""
    columns = {column.name: column for column in dataset.columns}
    for factor in formula.spans:
        column = columns[factor.column]
        if column.role in ("feature", "ticks"):
            _check_factor(formula, factor, column, dataset, rows)
        elif column.role != "ignored":
            rest = spelled(term for term in formula.terms if column.name not in term.columns)
            raise formula.mistake(
                factor,
                _other_use(column),
                Fix(Message("Leave out {name}", name=quote(column.name)), {"terms": rest or None}),
            )
    features = {column.name for column in dataset.features}

    def spread(factor: Factor) -> list[Factor]:
        """A multiple-choice column stands for the indicators of its options."""
        ticks = (it for it in dataset.columns if it.tick and it.tick.column == factor.column)
        return [Number(it.name) for it in ticks] or [factor]

    terms = (Term(it) for term in formula.terms for it in product(*map(spread, term.factors)))
    return [term for term in terms if term.columns <= features]


def _other_use(column: Column) -> Message:
    name = quote(column.name)
    if column.role == "label":
        return Message("Column {name} is the label, and cannot predict itself.", name=name)
    if column.role in ("weight", "trials", "failures"):
        return Message("Column {name} weighs the rows, and so cannot be a term.", name=name)
    return Message("Column {name} groups the rows, and so cannot be a term.", name=name)


def _check_factor(
    formula: Formula, factor: Factor, column: Column, dataset: Dataset, rows: Indices
) -> None:
    if not column.is_numeric and not isinstance(factor, Number):
        cause = Message(
            "Column {name} is a category, and {term} needs numbers.",
            name=quote(column.name),
            term=quote(factor.spelled()),
        )
        raise formula.mistake(factor, cause, formula.replacing(factor, Number(column.name)))
    if objection := factor.objection(column, rows, dataset.table):
        fixes = (formula.replacing(factor, other) for other in objection.instead)
        raise formula.mistake(factor, objection.text, *fixes)
