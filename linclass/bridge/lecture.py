"""The calls of the panels that explain a fit: its rows' costs, its classes, its penalty."""

from linclass.bridge.session import Session
from linclass.bridge.wire import reply
from linclass.core.jobs import Job
from linclass.core.messages import Message
from linclass.present import describe
from linclass.present.one_class import BinaryProblem, binary_problem, has_binary_problems
from linclass.present.penalty_range import PenaltyRange, penalty_range
from linclass.present.row_losses import Curve, RowLosses, row_cost, row_losses, usual_losses


@reply
class LossPanel:
    """The loss of the weights on show, row by row."""

    objective: Message
    rows: RowLosses
    usual: list[Curve]


def loss_by_row(session: Session) -> LossPanel:
    run = session.run
    return LossPanel(describe.objective(run), row_losses(run), usual_losses())


def cost_of_row(session: Session, row: int | None) -> Message | None:
    return None if row is None else row_cost(session.run, row)


def one_class(session: Session, index: int) -> BinaryProblem | None:
    """None unless each class has a sigmoid of its own."""
    run = session.run
    if session.shown is None or not has_binary_problems(run):
        return None
    return binary_problem(run, session.shown[1], min(index, len(run.classes) - 1))


def penalties(session: Session) -> Job[PenaltyRange]:
    return (yield from penalty_range(session.run))
