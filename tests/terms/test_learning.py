"""What terms learn from the training rows, and what a saved model does with it."""

import copy
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import linclass
from linclass import InputError, Model
from linclass.core.descriptive import center_and_scale, median, quantiles
from linclass.core.messages import Message
from linclass.present.scene import make_scene, view_of
from linclass.terms.factors import FACTORS, Function, register
from linclass.terms.saving import spec_from_json, spec_json
from tests.terms.test_model_spec import places

TRIAL = pd.read_csv(Path(__file__).parents[1] / "fixtures" / "terms" / "trial.csv")
RICH = "spline(age, 4)*sex + log(dose)*site + visits*smoke + visits^2"


def trained(formula, table=TRIAL, **settings):
    return linclass.train(table, label="ill", terms=formula, **settings)


def test_a_saved_model_predicts_its_training_rows_as_the_fit_did(tmp_path):
    run = trained(RICH)
    run.save(tmp_path / "model.json")
    part = run.prepared.training
    found = linclass.load(tmp_path / "model.json").predictions(TRIAL.iloc[part.rows])
    assert_allclose(found.logits, run.model.logits(part.X), rtol=1e-12)
    assert -np.log(found.probabilities[np.arange(len(part.y)), part.y]).mean() == pytest.approx(
        run.step.loss
    )


def test_knots_come_from_the_training_rows_alone():
    run = trained("spline(dose, 4)", holdout=0.5)
    doses = TRIAL.dose[run.prepared.training.rows]
    assert_allclose(run.model.spec.terms[0].factors[0].knots, doses.quantile(np.linspace(0, 1, 5)))
    assert doses.median() != TRIAL.dose.median()


def test_the_penalised_fit_is_the_same_wherever_zero_lies():
    formula = "age*sex + age^2 + age^3 + age:dose + dose"
    moved = TRIAL.assign(age=TRIAL.age + 1950)
    here, there = trained(formula), trained(formula, moved)
    assert_allclose(here.predict_proba(TRIAL), there.predict_proba(moved), atol=1e-8)
    assert here.coef[0, here.terms.index("age^2")] > 0


def test_a_typed_weight_changes_only_its_own_term():
    run = trained("age*dose + age^2")
    typed = run.with_weights([(0, 4, 0.01)])
    assert_allclose(typed.coef[0], [*run.coef[0, :3], 0.01], atol=1e-12)
    age, dose = TRIAL.age, TRIAL.dose
    by_hand = typed.intercept + np.column_stack([age, dose, age**2, age * dose]) @ typed.coef[0]
    assert_allclose(typed.model.predictions(TRIAL).logits[:, 0], by_hand)


def test_a_row_that_a_term_cannot_take_is_flagged_in_its_place():
    model = trained("log(dose) + age^2").model
    found = model.predictions("dose,age\n2,50\n0,50\n,50\n2,1e200\n3,50\n")
    assert list(found.flags.by_row) == [1, 2, 3]
    assert 'log(dose) cannot take "0"' in str(found.flags.by_row[1][0])
    assert "age^2 cannot take" in " ".join(map(str, found.flags.by_row[3]))
    assert found.logits[1] == found.logits[2]
    assert np.isfinite(found.logits).all()


@pytest.mark.parametrize("formula", [None, "site*age + site:sex"])
def test_an_unseen_or_blank_level_gets_the_average_of_the_levels(formula):
    model = trained(formula, holdout=0).model
    rows = TRIAL.iloc[[0] * 5].assign(site=["east", "north", "west", "south", None])
    logits = model.predictions(rows).logits[:, 0]
    assert_allclose(logits[3:], logits[:3] @ TRIAL.site.value_counts(normalize=True).sort_index())


@pytest.mark.parametrize(
    ("formula", "settings"),
    [
        ("spline(age, 4)*log(dose) + age^2:dose", {}),
        (RICH, {"view": "slice", "axes": ["dose", "age"], "at": {"site": "west", "visits": 3}}),
        (None, {"view": "slice", "degree": 3, "at": {"site": "west", "visits": 3}}),
    ],
)
def test_the_plot_has_the_models_own_logits(formula, settings):
    run = trained(formula, model="ovr", **settings)
    view, specs = view_of(run), run.model.spec.columns
    xs, ys = np.linspace(1, 90, 7), np.linspace(2, 70, 5)
    held = {it.name: it.levels[int(it.typical)] if it.levels else it.typical for it in specs}
    rows = [
        held | settings.get("at", {}) | dict(zip(view.axes, (x, y), strict=True))
        for y in ys
        for x in xs
    ]
    expected = run.model.predictions(pd.DataFrame(rows)).logits
    assert_allclose(view.logits_on(xs, ys).reshape(2, -1).T, expected, rtol=1e-9, atol=1e-9)


def test_the_plot_is_clear_where_a_log_has_no_value():
    scene = make_scene(trained("log(dose) + age"))
    heights = np.linspace(scene.extent[3], scene.extent[2], 2 * scene.height + 1)[1::2]
    assert (heights <= 0).any()
    assert (scene.image[:, 0, 3] > 0).tolist() == (heights > 0).tolist()
    assert scene.boundary[:, 1::2].min() > 0


def test_counted_rows_are_summarised_as_if_repeated():
    random = np.random.default_rng(1)
    values, counts = random.normal(size=30).round(1), random.integers(1, 9, 30)
    repeated, shares = values.repeat(counts), np.linspace(0, 1, 12)
    assert_allclose(quantiles(values, shares, counts), np.quantile(repeated, shares), atol=1e-15)
    assert_allclose(center_and_scale(values, counts), [repeated.mean(), repeated.std()])


@pytest.mark.parametrize("junk", [[[]], {"a": 1}, float("nan"), "?"])
def test_damage_to_any_saved_term_is_refused(junk):
    saved = json.loads(json.dumps(spec_json(trained(RICH).model.spec)))
    for *parents, key in places(saved["terms"], ("terms",)):
        holder = damaged = copy.deepcopy(saved)
        for parent in parents:
            holder = holder[parent]
        holder[key] = junk
        with pytest.raises(InputError, match="damaged"):
            spec_from_json(damaged)


def test_a_new_function_is_one_class(monkeypatch):
    monkeypatch.setitem(FACTORS, "sqrt", None)

    @register
    @dataclass(frozen=True)
    class Root(Function):
        kind, title = "sqrt", Message("square root")

        @classmethod
        def called(cls, column, arguments):
            return cls(column)

        def encode(self, values, spec):
            return np.sqrt(values[None])

        def names(self):
            return [f"sqrt({self.column})"]

    model = Model.from_text(trained("sqrt(dose)*sex").model.to_text())
    rooted = TRIAL.assign(dose=TRIAL.dose**0.5)
    assert_allclose(model.predict_proba(TRIAL), trained("dose*sex", rooted).predict_proba(rooted))


@pytest.mark.parametrize("rows", [20_000, 20_001])
def test_the_median_of_a_long_column_does_not_depend_on_its_order(rows):
    values = np.random.default_rng(0).normal(size=rows)
    in_step = np.where(np.arange(rows) % 20, values, 100.0)  # It fools an evenly spaced sample.
    for column in (values, np.sort(values), values.round(), in_step):
        assert median(column) == pytest.approx(np.median(column), abs=1e-15)
