"""Reference levels: the level of a category that its others are compared with."""

from collections.abc import Mapping, Sequence

from linclass.codebook import ColumnSpec, Dataset
from linclass.codebook.levels import level_text, match_levels
from linclass.core.messages import Fix, InputError, Message, quote, quoted_list


def exact_references(dataset: Dataset, chosen: Mapping[str, str]) -> dict[str, str]:
    """The user's choices, under the columns' exact names."""
    references = {}
    for name, level in chosen.items():
        others = {other: chosen[other] for other in chosen if other != name}
        forget = Fix(Message("Forget this reference"), {"reference": others})
        try:
            column = dataset.columns[dataset.table.index(name)]
        except InputError as error:
            raise InputError(error.text, forget) from None
        if column.role == "feature" and column.is_numeric:
            choices = dataset.choices
            as_category = {
                "categorical": (*choices.categorical, column.name),
                "numeric": tuple(other for other in choices.numeric if other != column.name),
                "dates": tuple(other for other in choices.dates if other != column.name),
            }
            raise InputError(
                Message(
                    "Column {name} is read as numbers, and only categories have a reference.",
                    name=quote(name),
                ),
                Fix(Message("Take {name} as categories", name=quote(name)), as_category),
                forget,
            )
        references[column.name] = level
    return references


def find_level(wanted: str, levels: Sequence[str]) -> int | None:
    return next((at for at in match_levels([wanted, level_text(wanted)], levels) if at >= 0), None)


def reference_index(dataset: Dataset, spec: ColumnSpec, chosen: Mapping[str, str]) -> int:
    """The first level, unless another is chosen. A fold may lack that one, but not the table."""
    references = exact_references(dataset, chosen)
    if (wanted := references.get(spec.name)) is None:
        return 0
    found, first = find_level(wanted, spec.levels), spec.levels[0]
    if found is None and find_level(wanted, dataset.columns[spec.position].levels) is None:
        raise InputError(
            Message(
                "Column {name} has no level {level} to be the reference. Its levels are {levels}.",
                name=quote(spec.name),
                level=quote(wanted),
                levels=quoted_list(spec.levels),
            ),
            compare_with(first, spec.name, references),
        )
    return found or 0


def compare_with(level: str, column: str, references: Mapping[str, str]) -> Fix:
    label = Message("Compare with {level}", level=quote(level))
    return Fix(label, {"reference": {**references, column: level}})
