import json
import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import linclass
from linclass import InputError, Model
from linclass.bridge.table_replies import typical_cell
from linclass.examples import TABLES

VERSION_1 = Path(__file__).parents[1] / "fixtures" / "model-v1.json"
BIRD = {
    "species": "Gentoo",
    "island": "Biscoe",
    "bill_length_mm": 47,
    "bill_depth_mm": 15,
    "flipper_length_mm": None,
    "body_mass_g": 5000,
    "year": 2008,
}


def test_a_version_1_file_means_what_the_manual_says():
    saved, model = json.loads(VERSION_1.read_text()), linclass.load(VERSION_1)
    fills = {source["name"]: source.get("fill") for source in saved["encoder"]["inputs"]}
    row = {name: fills[name] if value is None else value for name, value in BIRD.items()}
    terms = [
        row[term.split("=")[0]] == term.split("=")[1] if "=" in term else row[term]
        for term in saved["terms"]
    ]
    own = saved["in_data_units"]
    chance = 1 / (1 + np.exp(-own["intercept"][0] - np.dot(own["coef"][0], terms)))
    assert model.predict_proba(BIRD)[0, 1] == pytest.approx(chance)
    assert model.threshold == 0.2 < chance < 0.5
    assert model.predict(BIRD) == ["male"]


@pytest.mark.parametrize(
    "settings", [{}, {"model": "ovr", "degree": 2}, {"model": "least-squares"}]
)
def test_a_saved_model_predicts_exactly_as_the_run_did(tmp_path, settings):
    table = TABLES / "penguins.csv"
    run = linclass.train(table, **settings)
    run.save(tmp_path / "model.json")
    loaded = linclass.load(tmp_path / "model.json")
    assert loaded.predictions(table).to_csv() == run.model.predictions(table).to_csv()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:500], "cut short"),
        (lambda text: "[" * 10**6, "cut short"),
        (lambda text: "{}", "not a linclass model"),
        (lambda text: text.replace('"version": 1', '"version": 4'), "newer linclass"),
        (lambda text: text.replace('"threshold": 0.2', '"threshold": NaN'), '"threshold"'),
        (lambda text: text.replace('"male"', '"female"'), '"classes"'),
        (lambda text: text.replace('"logistic"', '"softmax"'), '"coef"'),
    ],
)
def test_damage_gets_a_clear_message(damage, message):
    with pytest.raises(InputError, match=message):
        Model.from_text(damage(VERSION_1.read_text()))


JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
)


@given(st.sampled_from(list(json.loads(VERSION_1.read_text()))), JSON)
def test_any_field_can_be_wrong_without_a_crash(key, value):
    try:
        model = Model.from_text(json.dumps(json.loads(VERSION_1.read_text()) | {key: value}))
    except InputError:
        return
    assert np.isfinite(model.predict_proba(BIRD)).all()


def test_a_failed_save_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "model.json"
    path.write_text("the old model")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InputError, match="No space left"):
        linclass.load(VERSION_1).save(path)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "the old model"


def test_predicting_from_earlier_predictions_repeats_no_name():
    model = linclass.train(example="iris").model
    names = model.predictions(model.predictions(TABLES / "iris.csv").to_csv()).names
    assert names[-4:-2] == ["predicted (new)", "p(setosa) (new)"]
    assert len(set(names)) == len(names)


def test_bare_predictions_warn_of_doubtful_cells():
    with pytest.warns(UserWarning, match='"Emperor" is a level that the model was not trained on'):
        linclass.load(VERSION_1).predict(BIRD | {"species": "Emperor"})


def test_a_point_stays_a_point_for_a_model_trained_on_decimal_commas():
    cells = ["0,5", "0,75", "1", "1,1", "1,15", "2,5", "3", "4,5"]
    table = "x;y\n" + "".join(f"{x};{y}\n" for x, y in zip(cells, "00101011", strict=True))
    run = linclass.train(table, holdout=0)
    expected = 1 / (1 + np.exp(-run.intercept[0] - 1.125 * run.coef[0, 0]))
    shown_as_typical = typical_cell(run.model.spec.columns[0])
    for rows in ({"x": 1.125}, {"x": shown_as_typical}, "id,x\na,1.125\n", "id;x\na;1,125\n"):
        assert run.predict_proba(rows)[0, 1] == pytest.approx(expected), rows


RECORDED = VERSION_1.with_name("version-1")


@pytest.mark.parametrize(
    ("name", "then"), json.loads((RECORDED / "predictions.json").read_text()).items()
)
def test_a_version_1_model_gives_what_it_gave_also_once_saved_again(name, then):
    opened = linclass.load(RECORDED / f"model-{name}.json")
    assert json.loads(opened.to_text())["version"] == 3
    for model in (opened, Model.from_text(opened.to_text())):
        found = model.predictions(RECORDED / "new-rows.csv")
        assert (list(model.terms), found.predicted) == (then["terms"], then["predicted"])
        np.testing.assert_allclose(model.coef, then["coef"], rtol=1e-12)
        np.testing.assert_allclose(model.intercept, then["intercept"], rtol=1e-12)
        np.testing.assert_allclose(found.outputs, then["outputs"], rtol=1e-10)


@pytest.mark.parametrize("row", [{"x": 2}, {"x": None}, {"x": None, "remark": ""}])
def test_one_row_comes_back_with_its_own_columns(row):
    model = linclass.train("x,y\n1,a\n2,b\n3,a\n4,b\n", holdout=0).model
    header, _ = model.predictions(row).to_csv().splitlines()
    assert header.startswith(",".join([*row, "predicted"]))
