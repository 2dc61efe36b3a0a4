"""Trials, strata, several ticks in a cell, and values that are written once."""

import json

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from click.testing import CliRunner

import linclass
from linclass.cli import main
from linclass.core.messages import InputError
from tests.columns.tables import noise, picks, table_of
from tests.reading import contents, dataset_of, feature_names, warnings_of

DOSES = pd.DataFrame(
    {"dose": range(8), "n": [20, 25, 18, 30, 22, 19, 24, 21], "dead": [0, 3, 4, 12, 11, 15, 20, 21]}
)
BESIDE = DOSES.assign(alive=DOSES.n - DOSES.dead).drop(columns="n")
TRIALS = {"label": "dead", "trials": "n"}


def estimates(found):
    return [[it["estimate"], it["std_error"]] for it in found.to_json()["estimates"]]


@pytest.mark.parametrize(
    ("table", "settings"), [(DOSES, TRIALS), (BESIDE, {"label": "dead", "failures": "alive"})]
)
def test_events_out_of_trials_are_a_binomial_regression(table, settings):
    X = sm.add_constant(DOSES.dose)
    oracle = sm.GLM(BESIDE[["dead", "alive"]], X, sm.families.Binomial()).fit()
    assert dataset_of(table).questions[0].offers[0].settings == settings
    found = linclass.stats(table, **settings)
    np.testing.assert_allclose(estimates(found), np.c_[oracle.params, oracle.bse], rtol=1e-5)
    model = linclass.train(table, textbook=True, **settings).model
    model = linclass.Model.from_text(model.to_text())
    np.testing.assert_allclose(model.predict_proba(table)[:, 1], oracle.fittedvalues, rtol=1e-4)
    right = np.where(oracle.fittedvalues > 0.5, BESIDE.dead, BESIDE.alive).sum() / DOSES.n.sum()
    assert linclass.evaluate(model, table).to_json()["accuracy"] == pytest.approx(right)


def test_with_trials_rows_keep_their_numbers_in_the_file():
    with pytest.raises(InputError, match="do not count cases in row 5"):
        dataset_of(DOSES.assign(n=[20, 25, 18, 3, 22, 19, 24, 21]).to_csv(index=False), **TRIALS)
    text = DOSES.to_csv(index=False).replace("30,12", "30,")
    dataset = dataset_of(text, **TRIALS)
    assert (dataset.to_json()["rows"], dataset.targets().notes[0].rows) == (8, (5,))
    assert dataset.targets().weights.sum() == DOSES.n.sum() - 30


def survey(**changes):
    columns = {
        "stratum": [at // 20 for at in range(120)],
        "psu": [at // 10 % 2 + 1 for at in range(120)],
        "finalwgt": picks([110.5, 230.25, 480.75], 120),
        "x": noise(120),
        "y": picks("01", 120),
    }
    return table_of(**columns | changes)


def test_a_surveys_design_is_asked_about_and_groups_are_numbered_within_strata():
    (asked,) = dataset_of(survey()).questions
    design, plain = (dataset_of(survey(), **it.settings) for it in asked.offers)
    targets = design.targets()
    assert (targets.groups == np.arange(120) // 10).all()
    assert (targets.strata == np.arange(120) // 20).all()
    assert (feature_names(design), targets.is_sampled, design.questions) == (["x"], True, [])
    assert (len(plain.features), plain.questions) == (4, [])
    assert not dataset_of(survey(), features=("x",)).questions
    assert not dataset_of(survey(), ignore=("stratum", "psu", "finalwgt")).questions


def test_a_row_without_a_stratum_is_refused():
    with pytest.raises(InputError, match='"stratum" is blank in row 2'):
        dataset_of(survey(stratum=["", *[1] * 119]), strata="stratum").targets()


def journeys(delimiter=";"):
    ticked = np.random.default_rng(0).random((200, 4)) < 0.45
    ticked[~ticked.any(axis=1), 0] = True
    options = np.array(["bike", "bus", "on foot", "tram"])
    table = pd.DataFrame({"x": noise(200), "label": picks([0, 1], 200, 3)})
    wide = table.assign(**dict(zip(options, ticked.T.astype(int), strict=True)))
    return table.assign(travel=[delimiter.join(options[it]) for it in ticked]), wide


@pytest.mark.parametrize("delimiter", [";", ", ", "|", "、"])
def test_each_option_is_an_indicator_also_in_new_rows(delimiter):
    table, wide = journeys(delimiter)
    found, oracle = linclass.stats(table), linclass.stats(wide)
    np.testing.assert_allclose(estimates(found), estimates(oracle))
    model = linclass.Model.from_text(found.model.to_text())
    np.testing.assert_allclose(model.predict_proba(table), oracle.model.predict_proba(wide))
    form = {"x": 0, "travel=bike": 0, "travel=bus": 1, "travel=on foot": 0, "travel=tram": 1}
    cells = [f"tram{delimiter}bus", f"Bus{delimiter}tram{delimiter}boat", ""]
    new = model.predictions(pd.DataFrame({"x": [0, 0, 0], "travel": cells}))
    assert (new.probabilities[0] == new.probabilities[1]).all()
    assert new.probabilities[0] == pytest.approx(model.predict_proba(form)[0])
    assert (warnings_of(new.flags), list(new.flags.by_row)) == (["unseen-option"], [1, 2])


def test_options_can_be_multiplied_and_left_out():
    table, wide = journeys()
    found = linclass.stats(table, terms="x * travel", ignore=["travel=tram"])
    oracle = linclass.stats(wide, terms="x * (bike + bus + `on foot`)")
    np.testing.assert_allclose(estimates(found), estimates(oracle))


def test_a_few_combinations_are_asked_about_and_places_are_not():
    def read(cells, **settings):
        return dataset_of(table_of(v=picks(cells, 60), y=picks("ab", 60, 1)), **settings)

    cells = ["red", "blue", "tan", "red|blue", "tan|red"]
    (asked,) = read(cells).questions
    assert [len(read(cells, **it.settings).features) for it in asked.offers] == [3, 1]
    places = read(["Lyon|France", "Nice|France", "Bonn|Germany", "Ulm|Germany", "Monaco"])
    assert (feature_names(places), places.questions) == (["v"], [])


def test_a_value_written_once_stays_within_its_group():
    ids = [at // 3 for at in range(30)]
    sex = ["FM"[at // 3 % 2] if at % 3 == 0 else "" for at in range(30)]
    last = [at if at % 3 == 2 else "" for at in range(30)]
    text = table_of(patient=ids, sex=["", *sex[1:]], stay=last, x=noise(30), y=picks("ab", 30))
    dataset = dataset_of(text)
    assert feature_names(dataset) == ["sex", "x"]
    assert contents(dataset)["sex"][:9] == [None] * 3 + ["M"] * 3 + ["F"] * 3
    assert contents(dataset_of(text, per_group=("stay",)))["stay"][:6] == [2, 2, 2, 5, 5, 5]
    with pytest.raises(InputError, match="no group is chosen"):
        dataset_of(text, per_group=("stay",), group="")


@pytest.mark.parametrize(
    ("table", "settings"),
    [
        (DOSES.assign(note=list("abcdefgh")).to_csv(index=False), TRIALS),
        (journeys()[0].assign(id=range(200)).to_csv(index=False), {"leave_out_rows": "3"}),
        (survey(), {"strata": "stratum", "group": "psu", "weight_column": "finalwgt"}),
    ],
    ids=["trials", "ticks", "survey"],
)
@pytest.mark.parametrize("command", ["train", "stats"])
def test_every_output_can_be_made(table, settings, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flags = [
        it for name, value in settings.items() for it in (f"--{name.replace('_', '-')}", value)
    ]
    flags += ["--show", "all"] if command == "stats" else ["--cv", "3"]
    flags += ["--report", "report.html", "--script", "script.py", "--save", "model.json"]
    result = CliRunner().invoke(main, [command, "-", *flags], table, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    assert json.loads((tmp_path / "model.json").read_text())["codebook"]["fields"]
