"""Formulas for how a model decides, and how its decisions are counted."""

import numpy as np

from linclass.core.formats import count, number, percent
from linclass.core.messages import Message, quote
from linclass.experiment.run import Run
from linclass.present.formulas.worked import WorkedFormula, value, worked
from linclass.present.typeset import Math, live, typeset
from linclass.scoring.metrics import Scores


def _share(title: Message, part: float, whole: float) -> list[Math]:
    return typeset(
        "$title = $part/$whole = $share",
        title=title,
        part=live(count(part)),
        whole=live(count(whole)),
        share=live(percent(part / whole, 1)) if whole else Message("undefined"),
    )


def _right(title: Message, scores: Scores) -> list[Math]:
    return _share(title, np.trace(scores.confusion), np.sum(scores.confusion))


def accuracy(run: Run, _row: int | None) -> WorkedFormula:
    lines = [_right(Message("training"), run.training_scores)]
    if run.holdout_scores:
        lines.append(_right(Message("held out"), run.holdout_scores))
    return worked(Message("Accuracy is the share of rows that are right."), *lines)


def baseline(run: Run, _row: int | None) -> WorkedFormula:
    scores, commonest = run.holdout_scores or run.training_scores, run.baseline_class
    always = Message("always {name}", name=quote(commonest))
    right = scores.by_class[run.classes.index(commonest)].support
    caption = Message("Accuracy on the training rows.")
    if run.holdout_scores:
        caption = Message("Accuracy on the held-out rows.")
    return worked(
        caption,
        _right(Message("the model"), scores),
        _share(always, right, np.sum(scores.confusion)),
    )


def recall(run: Run, _row: int | None) -> WorkedFormula:
    confusion = np.array((run.holdout_scores or run.training_scores).confusion)
    name, found = quote(run.classes[-1]), confusion[-1, -1]
    caption = Message("Of {name}, on the training rows.", name=name)
    if run.holdout_scores:
        caption = Message("Of {name}, on the held-out rows.", name=name)
    return worked(
        caption,
        _share(Message("recall"), found, confusion[-1].sum()),
        _share(Message("precision"), found, confusion[:, -1].sum()),
    )


def threshold(run: Run, _row: int | None) -> WorkedFormula:
    rule = run.model.rule
    if not rule.has_threshold or len(run.step.coef) > 1 or rule.boundary is None:
        return worked(Message("This formula needs the logistic model."))
    link = rule.family.inverse_link
    inverse = "log $t/{1 − $t}" if link == "σ" else link + "^{−1}($t)"
    line = typeset(
        f"p > $t ⇔ z > {inverse} = $cut", t=live(number(rule.threshold)), cut=value(rule.boundary)
    )
    return worked(Message("When the model says {name}.", name=quote(run.classes[1])), line)
