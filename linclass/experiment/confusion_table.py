"""The confusion matrix, as a table to show."""

from linclass.core.formats import count
from linclass.core.messages import Message
from linclass.core.sections import ResultTable, SectionItem
from linclass.scoring.metrics import Scores

_MOST_CLASSES_IN_MATRIX = 30


def confusion_items(classes: tuple[str, ...], scores: Scores) -> list[SectionItem]:
    return [_confusion_table(classes, scores.observed), *filter(None, [as_observed(scores)])]


def as_observed(scores: Scores) -> Message | None:
    if scores.observed == scores.confusion:
        return None
    return Message("Rows are counted as observed, though the scores follow their weights.")


def _confusion_table(classes: tuple[str, ...], confusion: list[list[float]]) -> SectionItem:
    if len(classes) > _MOST_CLASSES_IN_MATRIX:
        return Message(
            "With {count} classes the confusion matrix is too large to show.", count=len(classes)
        )
    return ResultTable(
        [Message("True \\ predicted"), *classes],
        [[name, *map(count, row)] for name, row in zip(classes, confusion, strict=True)],
        name=Message("Confusion matrix"),
        row_classes=range(len(classes)),
        shades=[[cell / (sum(row) or 1) for cell in row] for row in confusion],
    )
