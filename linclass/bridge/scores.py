"""What the Scores tab shows."""

from linclass.bridge.session import Session
from linclass.bridge.wire import reply
from linclass.core.formats import fixed, number
from linclass.core.messages import Message
from linclass.core.sections import Section
from linclass.experiment.run import Run
from linclass.experiment.validation import Choice
from linclass.present.run_sections import by_class_section, confusion_section, scores_section


@reply
class ClassCurve:
    """One class against the rest."""

    class_index: int
    name: Message
    x: list[float]
    y: list[float]


@reply
class CurveChart:
    """Curves in the unit square."""

    title: Message
    x_label: Message
    y_label: Message
    curves: list[ClassCurve]


@reply
class ScoresPanel:
    """How well the run on show predicts."""

    summary: Section
    confusion: Section
    by_class: Section
    charts: list[CurveChart]
    choice: Choice | None
    C: str


def scores(session: Session) -> ScoresPanel:
    run = session.run
    return ScoresPanel(
        summary=scores_section(run),
        confusion=confusion_section(run),
        by_class=by_class_section(run),
        charts=[_roc(run), _precision_recall(run)] if run.curves else [],
        choice=run.choice,
        C=number(run.C),
    )


def _roc(run: Run) -> CurveChart:
    title = (
        Message("ROC curve, held-out rows")
        if run.holdout_scores
        else Message("ROC curve, training rows")
    )
    curves = []
    for index, it in run.curves.items():
        name = Message("{name}: area {area}", name=run.classes[index], area=fixed(it.auc, 3))
        curves.append(ClassCurve(index, name, it.false_positive_rate, it.true_positive_rate))
    return CurveChart(title, Message("False positive rate"), Message("True positive rate"), curves)


def _precision_recall(run: Run) -> CurveChart:
    title = (
        Message("Precision and recall, held-out rows")
        if run.holdout_scores
        else Message("Precision and recall, training rows")
    )
    curves = []
    for index, it in run.curves.items():
        average = fixed(it.average_precision, 3)
        name = Message("{name}: average {average}", name=run.classes[index], average=average)
        curves.append(ClassCurve(index, name, it.recall, it.precision))
    return CurveChart(title, Message("Recall"), Message("Precision"), curves)
