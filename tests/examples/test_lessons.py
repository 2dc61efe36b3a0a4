"""What the built-in lessons say is true of the runs that they show, and of what they say to try."""

import tomllib
import warnings
from functools import cache

import numpy as np
import pytest

import linclass
from linclass.core.jobs import complete
from linclass.examples.lessons import LESSONS, WORDED, lessons
from linclass.present.formulas import FORMULAS
from linclass.present.penalty_range import penalty_range

ALL = lessons()


@cache
def run_of(name, number, **tried):
    """At its end, or with the step's typed weights."""
    example, step = ALL[name].example, ALL[name].steps[number - 1]
    settings = step.settings.updated(tried)
    with warnings.catch_warnings(action="ignore"):
        run = linclass.train(example.source(settings), **settings.changes())
    return run.with_weights([(0, *it) for it in enumerate(step.typed)]) if step.typed else run


def logits(run):
    return run.model.logits(run.prepared.training.X)


def costs(run):
    return run.model.rule.row_losses(logits(run), run.prepared.training.y)


def test_every_step_has_words_to_translate_and_a_formula():
    listed = tomllib.loads(LESSONS.read_text(encoding="utf-8"))
    assert len(listed) == 7
    for name, lesson in ALL.items():
        entries = [listed[name], *listed[name]["steps"]]
        for made, entry in zip([lesson, *lesson.steps], entries, strict=True):
            for key in entry.keys() & WORDED:
                assert str(getattr(made, key)) == getattr(made, key).template == entry[key]
        assert {step.formula for step in lesson.steps} <= FORMULAS.keys()


def test_from_a_line_to_a_probability():
    guess, fitted = run_of("probability", 2), run_of("probability", 3)
    steeper = guess.with_weights([(0, 0, -12), (0, 1, 3)])
    for run in (guess, steeper):
        assert run.predict_proba({"hours of study": 4})[0, 1] == pytest.approx(0.5)
    six, seven = (fitted.predict_proba({"hours of study": it})[0] for it in (6, 7))
    assert (seven[1] / seven[0]) / (six[1] / six[0]) == pytest.approx(2, abs=0.1)
    assert len(run_of("probability", 4).terms) == 2


def test_cross_entropy():
    fitted, tripled = run_of("cross-entropy", 2), run_of("cross-entropy", 4)
    table = ALL["cross-entropy"].example.source(fitted.settings)
    worst = costs(fitted).argmax()
    assert worst == ALL["cross-entropy"].steps[1].row
    assert table.splitlines()[worst + 1] == "7.5,6,fail"
    dragged = linclass.train(table.replace("7.5,6,fail", "9,9,fail"), **fitted.settings.changes())
    assert costs(dragged)[worst] > costs(fitted)[worst]
    assert np.mean(costs(fitted) < np.log(2)) > 0.8

    assert fitted.training.curve.training[0] == pytest.approx(0.693, abs=5e-4)
    assert fitted.loss == pytest.approx(0.693 / 2, abs=0.01)
    assert tripled.coef == pytest.approx(3 * fitted.coef, abs=1e-3)
    assert tripled.intercept == pytest.approx(3 * fitted.intercept, abs=1e-3)
    assert tripled.training_scores.confusion == fitted.training_scores.confusion
    assert tripled.loss > 1.5 * fitted.loss


def test_gradient_descent_and_its_rate():
    least = run_of("probability", 3).loss
    assert run_of("descent", 1).training.given_start.coef[0, 0] < 0
    slow, right = (run_of("descent", 4, **it) for it in ALL["descent"].steps[3].pinned)
    assert slow.loss > least + 0.2
    assert right.loss == pytest.approx(least, abs=1e-4)
    for passes in (40, 400):
        assert min(run_of("descent", 4, max_iter=passes).training.curve.training[-8:]) > least + 0.1
    assert run_of("descent", 5).loss > least + 0.2
    assert run_of("descent", 5, solver="momentum").loss < least + 0.03


def test_softmax_against_one_vs_rest():
    ovr, softmax = run_of("softmax", 2), run_of("softmax", 4)
    sigmoids, y = ovr.model.rule.outputs(logits(ovr)), ovr.prepared.training.y
    says_yes = sigmoids > 0.5
    setosa, versicolor, virginica = (np.mean(says_yes[:, k] == (y == k)) for k in range(3))
    assert min(setosa, virginica) > 0.9 > 0.8 > versicolor
    assert {0, 1, 2} <= set(says_yes.sum(axis=1))
    assert sigmoids.sum(axis=1).min() < 0.6 < 1.3 < sigmoids.sum(axis=1).max()
    assert softmax.coef.shape == ovr.coef.shape
    assert softmax.train_accuracy > ovr.train_accuracy + 0.05


def test_curves_and_overfitting():
    line, cubic, twisted, calm = (run_of("overfitting", number) for number in (1, 2, 3, 4))
    assert cubic.train_accuracy > line.train_accuracy
    assert cubic.holdout_accuracy > line.holdout_accuracy
    assert (len(cubic.terms), len(twisted.terms), twisted.training_scores.rows) == (9, 27, 60)
    assert twisted.train_accuracy == 1
    assert twisted.holdout_accuracy < line.holdout_accuracy
    assert twisted.training.curve.holdout[-1] > 3 * twisted.training.curve.holdout[0]
    assert 0.9 < calm.train_accuracy < 1
    assert calm.holdout_accuracy > twisted.holdout_accuracy + 0.1
    assert run_of("overfitting", 4, C=0.01).holdout_accuracy < calm.holdout_accuracy - 0.1

    training, validation = complete(penalty_range(run_of("overfitting", 5))).paths[0].losses
    assert (np.diff(training.y) * np.diff(training.x) > 0).all()
    assert 2 * min(validation.y) < min(validation.y[0], validation.y[-1])


def test_thresholds_and_rare_classes():
    plain, low, weighted = (run_of("thresholds", number) for number in (1, 3, 4))
    before = plain.holdout_scores.by_class[1]
    after = run_of("thresholds", 2, threshold=0.2).holdout_scores.by_class[1]
    assert plain.holdout_accuracy > plain.baseline_accuracy == 0.9
    assert before.support == 30
    assert before.recall < 0.5 < 0.8 < before.precision
    assert after.recall > before.recall
    assert after.precision < before.precision
    assert low.holdout_scores.log_loss == plain.holdout_scores.log_loss
    assert low.curves[1].auc == plain.curves[1].auc
    said = [run.model.rule.predict(logits(run)) for run in (low, weighted)]
    assert np.mean(said[0] == said[1]) > 0.95
    assert weighted.holdout_scores.log_loss / low.holdout_scores.log_loss == pytest.approx(2, 0.15)


def test_reading_digits():
    early, best = run_of("digits", 3), run_of("digits", 4)
    zero, one = early.coef[:2].reshape(2, 20, 20)
    assert zero[9:12, 9:12].max() < 0 < min(zero[10, 4], zero[10, 17], one[7:13, 10].min())
    assert 1 / (1 - early.holdout_accuracy) == pytest.approx(7, abs=0.5)
    assert early.holdout_scores.confusion[4][9] >= 5
    assert best.converged
    assert best.holdout_accuracy == pytest.approx(0.9, abs=0.01)
    assert best.coef.size == best.training_scores.rows
    weak = run_of("digits", 4, C=1)
    assert weak.train_accuracy > 0.98
    assert weak.holdout_accuracy < best.holdout_accuracy
