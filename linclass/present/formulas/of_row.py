"""Formulas that follow one row from its columns to its cost."""

from dataclasses import dataclass

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.formats import number
from linclass.core.matrix import Matrix, logits_of
from linclass.core.messages import Message, excerpt, quote, sentences
from linclass.experiment.run import Run
from linclass.present.formulas.worked import WorkedFormula, bracketed, value, weight, worked
from linclass.present.typeset import Math, joined, live, name, typeset

_MOST_WRITTEN_OUT = 3


@dataclass(frozen=True)
class Row:
    index: int
    X: Matrix
    own_class: int
    logits: Floats
    output: int
    """That of its own class, or else the first."""
    title: Message


def drawn_row(run: Run, wanted: int | None) -> Row:
    """The first row that the plot draws stands in for one that it does not."""
    sample = run.prepared.sample
    at = int(np.argmax(sample.rows == wanted))
    index, own, X = int(sample.rows[at]), int(sample.y[at]), sample.X.take(np.array([at], np.intp))
    logits = run.model.logits(X)[0]
    title = Message(
        "Row {row}, truly {name}.",
        row=run.prepared.dataset.table.row_number(index),
        name=quote(run.classes[own]),
    )
    return Row(index, X, own, logits, max(own + len(logits) - len(run.classes), 0), title)


def score(run: Run, wanted: int | None) -> WorkedFormula:
    row = drawn_row(run, wanted)
    whose = Message("z is the score for {name}.", name=quote(run.model.output_names[row.output]))
    return worked(sentences(row.title, whose), *_score_lines(run, row), row=row.index)


def _score_lines(run: Run, row: Row) -> list[list[Math]]:
    weights, b = run.model.weights[row.output, 1:], weight(run.model.intercept[row.output])
    z = value(row.logits[row.output])
    if len(weights) > _MOST_WRITTEN_OUT:
        up, down = _weighed(run, row, np.array([weights.clip(min=0), weights.clip(max=0)]))
        return [
            typeset("z = b + Σ_{w > 0} w x + Σ_{w < 0} w x"),
            typeset(
                "z = $b + $up + $down = $z", b=b, up=value(up), down=bracketed(value(down)), z=z
            ),
        ]
    cells = _weighed(run, row, np.eye(len(weights)))
    symbols = [typeset("w x")] if len(weights) == 1 else []
    symbols = symbols or [typeset(f"w_{at} x_{at}") for at in range(1, len(weights) + 1)]
    products = [
        typeset("$w × $x", w=bracketed(weight(w)), x=bracketed(live(number(round(x, 9), 4))))
        for w, x in zip(weights, cells, strict=True)
    ]
    general = typeset("z = $sum", sum=joined([typeset("b"), *symbols]))
    filled = typeset("= $sum = $z", sum=joined([[b], *products]), z=z)
    return [general + filled] if len(weights) < 2 else [general, typeset("z") + filled]


def _weighed(run: Run, row: Row, weights: Floats) -> Floats:
    """Σ w x in the data's own units, for each row of weights."""
    encoded = run.model.spec.scaling.from_own_units(weights, np.zeros(len(weights)))
    sums: Floats = logits_of(row.X, *encoded)[0]
    return sums


def probability(run: Run, wanted: int | None) -> WorkedFormula:
    row, rule = drawn_row(run, wanted), run.model.rule
    if not rule.has_probabilities:
        return worked(Message("This model has scores, but no probabilities."))
    of_class = row.own_class if len(row.logits) > 1 else 1
    p = value(rule.probabilities(row.logits[None])[0, of_class])
    whose = Message("p is the probability of {name}.", name=quote(run.classes[of_class]))
    caption = sentences(row.title, whose)
    if (link := rule.family.inverse_link) != "σ":
        line = typeset(f"p = {link}(z) = {link}($z) = $p", z=value(row.logits[0]), p=p)
        return worked(caption, line, row=row.index)
    if run.model.has_ties:
        ends = [1.0, *rule.outputs(row.logits[None])[0], 0.0][of_class : of_class + 2]
        line = typeset("p = a − b = $a − $b = $p", a=value(ends[0]), b=value(ends[1]), p=p)
        sides = Message("a is that of this class or a higher one, and b that of a higher one.")
        return worked(sentences(caption, sides), line, row=row.index)
    if len(row.logits) == 1:
        line = typeset(
            "p = 1/{1 + e^{−z}} = 1/{1 + e^$power} = $p", power=value(-row.logits[0]), p=p
        )
        return worked(caption, line, row=row.index)
    if rule.family.has_own_sigmoids:
        sigmoids = rule.outputs(row.logits[None])[0]
        each, total = _leading(row, [[value(it)] for it in sigmoids]), value(sigmoids.sum())
        return worked(
            caption,
            typeset("Σ σ(z_k) = $each = $total", each=each, total=total),
            typeset("p = $own/$total = $p", own=value(sigmoids[row.output]), total=total, p=p),
            row=row.index,
        )
    powers = [typeset("e^$z", z=value(z, 2)) for z in row.logits]
    line = typeset(
        "p = {e^z}/{Σ e^{z_k}} = $own/{$all} = $p",
        own=powers[row.output],
        all=_leading(row, powers),
        p=p,
    )
    return worked(caption, line, row=row.index)


def _leading(row: Row, terms: list[list[Math]]) -> list[Math]:
    """The sum over the classes. Of many, only those with the highest scores are written."""
    if len(terms) <= _MOST_WRITTEN_OUT:
        return joined(terms)
    highest = np.argsort(-row.logits, kind="stable")[:_MOST_WRITTEN_OUT]
    return joined([*(terms[at] for at in highest), [name("…")]])


def odds(run: Run, wanted: int | None) -> WorkedFormula:
    row, rule = drawn_row(run, wanted), run.model.rule
    has_log_odds = rule.has_probabilities and rule.family.inverse_link == "σ"
    if len(row.logits) > 1 or not has_log_odds or not run.terms:
        return worked(Message("This formula needs the logistic model."))
    z, w = row.logits[0], run.model.coef[0, 0]
    with np.errstate(over="ignore"):
        chance, factor = (live(number(np.exp(it), 4)) for it in (z, w))
    return worked(
        sentences(row.title, Message("w is the weight of {term}.", term=excerpt(run.terms[0]))),
        typeset("p/{1 − p} = e^z = e^$z = $odds", z=value(z), odds=chance),
        typeset("e^w = e^$w = $factor", w=weight(w), factor=factor),
        row=row.index,
    )


def cost(run: Run, wanted: int | None) -> WorkedFormula:
    row, rule = drawn_row(run, wanted), run.model.rule
    if not rule.has_probabilities:
        return worked(Message("This model has scores, but no probabilities."))
    loss = rule.row_losses(row.logits[None], np.array([row.own_class], np.intp))[0]
    meaning = Message("p is the probability given to its own class.")
    if rule.family.has_own_sigmoids:
        meaning = Message("p is the product of what each sigmoid gives its own 0 or 1.")
    line = typeset(
        "$cost = {−log p} = {−log $p} = $loss",
        cost=Message("cost"),
        p=live(number(np.exp(-loss), 3)),
        loss=value(loss),
    )
    return worked(sentences(row.title, meaning), line, row=row.index)
