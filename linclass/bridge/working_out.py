"""What the Arithmetic tab shows: the next update, and the explorer."""

from collections.abc import Sequence

import numpy as np

from linclass.bridge.session import Session
from linclass.bridge.table_replies import StyledClass, styled_classes
from linclass.bridge.typed_weights import about_to_go_on
from linclass.bridge.wire import reply
from linclass.core.formats import aligned, fixed
from linclass.core.messages import Message
from linclass.core.sections import ResultTable, Text
from linclass.present.arithmetic import arithmetic
from linclass.present.explorer import CLASSES, Exploration, explore


@reply
class WorkedQuantity:
    """One quantity on the way to the update. The table has its name."""

    formula: Text
    table: ResultTable


@reply
class ArithmeticPanel:
    """The update that follows the step on show."""

    summary: Message
    quantities: list[WorkedQuantity]


@reply
class ExplorerPanel:
    """Three made-up classes, and their outputs."""

    classes: list[StyledClass]
    exploration: Exploration


def worked_arithmetic(session: Session, decimals: int = 4) -> ArithmeticPanel:
    worked, quantities = arithmetic(about_to_go_on(session.run)), []
    for it in worked.blocks:
        columns = [_column(values, decimals) for values in zip(*it.values, strict=True)]
        rows = list(zip(it.rows, *columns, strict=True))
        table = ResultTable(["", *it.columns], rows, name=it.title)
        quantities.append(WorkedQuantity(it.formula, table))
    return ArithmeticPanel(worked.summary, quantities)


def _column(values: Sequence[float], decimals: int) -> list[str]:
    """A column of whole numbers, such as X's ones, needs no decimals."""
    is_whole = all(float(value).is_integer() for value in values)
    return [fixed(value, 0) if is_whole else aligned(value, decimals) for value in values]


def explorer(
    session: Session, logits: list[float], scale: float, decimals: int = 4
) -> ExplorerPanel:
    exploration = explore(np.array(logits, dtype=float), scale, decimals)
    return ExplorerPanel(styled_classes(CLASSES), exploration)
