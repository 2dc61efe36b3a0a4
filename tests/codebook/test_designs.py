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


SHARE = DOSES.dead / DOSES.n


@pytest.mark.parametrize(
    "again",
    [BESIDE.alive, SHARE, SHARE.round(1), (100 * SHARE).round(), (100 - 100 * SHARE).round(1)],
)
def test_the_outcome_in_another_form_is_left_out(again):
    beside = {"label": "dead", "failures": "alive"}
    for table, settings in ((DOSES, TRIALS), (BESIDE, beside)):
        table = table.assign(v=again, flag=[0, 1] * 4)
        dataset = dataset_of(table, **settings)
        assert feature_names(dataset) == ["dose", "flag"]
        assert [it.column for it in dataset.notes if it.kind == "outcome"] == ["v"]
        assert "v" in feature_names(dataset_of(table, include=("v",), **settings))


def test_events_of_any_name_are_suspected_beside_a_total():
    table = DOSES.rename(columns={"dead": "grown"}).assign(stage=list("ab") * 4)
    assert dataset_of(table).questions[0].offers[0].settings == {"label": "grown", "trials": "n"}
    with pytest.raises(InputError, match="continuous") as refusal:
        dataset_of(table.rename(columns={"n": "seeds"}), label="grown").targets()
    assert refusal.value.offers[0].settings == {"label": "grown", "trials": "seeds"}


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


@pytest.mark.parametrize("names", [("strata", "cluster", "weight"), ("_STSTR", "_PSU", "_LLCPWT")])
def test_looser_names_join_a_design_but_suggest_none(names):
    def asked(*header):
        return dataset_of(survey().replace("stratum,psu,finalwgt", ",".join(header))).questions

    design = asked(*names)[0].offers[0].settings
    assert (design["strata"], design["group"], design["weight_column"]) == names
    assert "survey-design" not in [it.kind for it in asked("a", "b", "birth_wgt")]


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
    last = [at if at % 6 == 2 else "" for at in range(30)]
    text = table_of(patient=ids, sex=["", *sex[1:]], stay=last, x=noise(30), y=picks("ab", 30))
    dataset = dataset_of(text)
    assert feature_names(dataset) == ["sex", "x"]
    assert contents(dataset)["sex"][:9] == [None] * 3 + ["M"] * 3 + ["F"] * 3
    assert contents(dataset_of(text, per_group=("stay",)))["stay"][:6] == [
        2,
        2,
        2,
        None,
        None,
        None,
    ]
    with pytest.raises(InputError, match="no group is chosen"):
        dataset_of(text, per_group=("stay",), group="")


def visits():
    """Written once, and written out. One patient's sex is not known."""
    ids = np.arange(120) // 3
    full = pd.DataFrame(
        {
            "patient": ids,
            "age": np.array(picks(range(30, 80), 40), float)[ids],
            "sex": np.array([None, *picks("FM", 39, 1)])[ids],
            "x": noise(120),
            "event": picks([0, 1], 120, 2),
        }
    )
    once = full.copy()
    once.loc[once.index % 3 > 0, ["age", "sex"]] = None
    return once, full


def test_a_value_written_once_is_found_in_any_row_and_may_be_repeated():
    once, full = visits()
    once.loc[4, "age"] = full.age[4]
    for table in (once, once[::-1], once.sample(frac=1, random_state=0)):
        np.testing.assert_allclose(
            estimates(linclass.stats(table)), estimates(linclass.stats(full))
        )
    gappy = full.assign(x=full.x.mask(np.random.default_rng(0).random(120) < 0.45))
    assert not any(it.per_group for it in dataset_of(gappy).columns)


def test_scored_tables_are_filled_in_and_rows_to_predict_are_flagged():
    once, full = visits()
    model = linclass.Model.from_text(linclass.train(once, textbook=True).model.to_text())
    for settings in ({}, {"leave_out_rows": "5-7"}):
        scores = [
            linclass.evaluate(model, it.to_csv(index=False), **settings).to_json()["log_loss"]
            for it in (once, full)
        ]
        assert scores[0] == pytest.approx(scores[1])
    tested = [
        linclass.train(once, test=it).to_json()["holdout_scores"]["log_loss"] for it in (once, full)
    ]
    assert tested[0] == pytest.approx(tested[1])
    flagged = {it.column: it.rows.tolist() for it in model.predictions(once).flags.found}
    assert flagged == {it: np.flatnonzero(once[it].isna()).tolist() for it in ("age", "sex")}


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
