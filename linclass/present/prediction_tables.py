"""A model's answers for new rows, as tables to read. The CSV has every row and 13 digits."""

from linclass.core.formats import aligned, number
from linclass.core.messages import Message
from linclass.core.sections import ResultTable
from linclass.model.predictions import Predictions


def one_row_table(found: Predictions, decimals: int) -> ResultTable:
    """What the first row gets for each class."""
    rule = found.rule
    title = Message("Probability") if rule.has_probabilities else Message("Output")
    columns = {title: rule.amounts(found.logits)[0].tolist()}
    if rule.family.has_own_sigmoids:
        columns[Message("Own sigmoid")] = found.outputs[0].tolist()
    if found.intervals is not None:
        ends = Message("95% low"), Message("95% high")
        columns |= dict(zip(ends, found.intervals[:, 0].tolist(), strict=True))
    return ResultTable(
        [Message("Class"), *columns],
        [
            [name, *(aligned(values[index], decimals) for values in columns.values())]
            for index, name in enumerate(found.classes)
        ],
        name=Message("Prediction for the row"),
        row_classes=range(len(found.classes)),
    )


def predictions_table(found: Predictions, rows: int, input_columns: int) -> ResultTable:
    """The first rows, with the first of their own columns and all those that were added.

    The answers follow the column that heads each row, so that a narrow panel shows them.
    """
    names, width = found.names, len(found.table.names)
    flags = [len(names) - 1] if found.flags.found else []
    answers = range(width, len(names) - len(flags))
    shown = [0, *answers, *range(1, min(width, input_columns)), *flags]
    return ResultTable(
        [names[at] for at in shown],
        [[_cell(row[at]) for at in shown] for row in found.rows(rows)],
        words=[0, 1, len(shown) - 1] if flags else [0, 1],
        name=Message("Predictions"),
    )


def _cell(value: object) -> str:
    return number(value, 4) if isinstance(value, float) else str(value)
