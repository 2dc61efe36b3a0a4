import numpy as np
import pytest
from click.testing import CliRunner

import linclass
from linclass.cli import main
from linclass.export.report import report
from linclass.present.headline import headline
from tests.outside import outside_study, outside_table
from tests.tables import as_table


def table(rows, intercept=0.0, seed=0):
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, 2))
    return as_table(X, (X[:, 0] + intercept + random.logistic(size=rows) > 0).astype(int))


def test_a_small_table_leads_with_its_cross_validated_score_at_every_door():
    run = linclass.train(table(100))
    assert run.cv_accuracy == linclass.train(table(100), cv=5).cv_accuracy
    leading = f"Cross-validated accuracy: {run.cv_accuracy:.1%}"
    printed = CliRunner().invoke(main, ["train", "-"], input=table(100)).stdout
    assert printed.splitlines()[1].strip().startswith(leading)
    assert 0 < report(run, "Title").index(leading) < report(run, "Title").index("Hold-out")


def test_it_moves_far_less_with_the_seed_than_the_hold_out():
    runs = [linclass.train(table(150), seed=seed) for seed in range(12)]
    assert 2 * np.std([it.cv_accuracy for it in runs]) < np.std(
        [it.holdout_accuracy for it in runs]
    )


@pytest.mark.parametrize(
    ("rows", "settings", "name"),
    [
        (1200, {}, "Hold-out accuracy"),
        (100, {"cv": 0}, "Hold-out accuracy"),
        (100, {"holdout": 0}, "Training accuracy"),
    ],
)
def test_no_folds_are_fitted_where_none_are_wanted(rows, settings, name):
    run = linclass.train(table(rows), **settings)
    assert (run.cv_accuracy, str(headline(run).name)) == (None, name)


def test_with_a_rare_class_accuracy_does_not_lead():
    run = linclass.train(table(3000, intercept=-3.5))
    found, (_, (missed, hit)) = headline(run), run.holdout_scores.confusion
    assert run.holdout_accuracy > 0.9
    assert (str(found.name), found.baseline) == ("Hold-out balanced accuracy", "50.0%")
    assert found.value == f"{run.holdout_scores.balanced_accuracy:.1%}"
    assert f'"1" is rare: the model finds {hit} of {hit + missed}.' in str(found.caveat)


def test_class_weights_are_said_to_shift_the_probabilities():
    run = linclass.train(table(300, intercept=-2), class_weight="balanced")
    assert any("shift the probabilities" in note.message for note in run.notes)


def test_folds_that_cannot_be_made_do_not_fail_the_run():
    run = linclass.train("x,y\n1,a\n2,b\n")
    assert (run.cv_accuracy, str(headline(run).name)) == (None, "Training accuracy")


def test_real_tables():
    assert linclass.train(outside_table("ex2data1.txt")).cv_accuracy == pytest.approx(
        0.89, abs=0.03
    )
    assert "finds 21 of 67" in str(headline(linclass.train(outside_table("Default.xlsx"))).caveat)


@pytest.mark.parametrize("door", [linclass.train, linclass.stats])
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_leak_is_named_first_and_firth_is_not_advised(door):
    notes = door(outside_study("birthwt.csv"), label="low").notes
    assert (notes[0].kind, notes[0].column, notes[0].warning) == ("giveaway", "bwt", True)
    assert not any("firth" in fix for note in notes for fix in note.fixes.values())


def test_one_fold_is_refused():
    with pytest.raises(linclass.InputError, match="at least two folds"):
        linclass.train(example="moons", cv=1)
