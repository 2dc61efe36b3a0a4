"""The order of a category's levels."""

import json
import shlex

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from click.testing import CliRunner

import linclass
from linclass.cli import main
from linclass.cli.flags import as_flags
from linclass.core.messages import InputError
from linclass.experiment.settings import Settings
from linclass.export.script_tables import Tables, to_write
from tests.reading import column_of, contents, dataset_of, feature_names, note_of

SCALE = ("Low", "Medium", "High")


def survey():
    random = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "age": random.normal(40, 9, 120).round(1),
            "Infl": random.choice(SCALE, 120),
            "moved": random.choice(["no", "yes"], 120),
            "Sat": random.choice(SCALE, 120),
        }
    )


SURVEY = survey().to_csv(index=False)


def test_the_classes_take_the_declared_order_and_each_row_keeps_its_own():
    plain = dataset_of(SURVEY, label="Sat")
    ordered = dataset_of(SURVEY, label="Sat", levels={"sat": SCALE})
    assert (plain.targets().classes, plain.targets().is_ordered) == (tuple(sorted(SCALE)), False)
    assert (ordered.targets().classes, ordered.targets().is_ordered) == (SCALE, True)
    assert contents(ordered) == contents(plain)


@pytest.mark.parametrize("order", [("yes", "no"), ("afib", "notafib")])
def test_of_two_classes_the_second_is_positive_unless_another_is_named(order):
    settings = {"label": "v", "levels": {"v": order}}
    assert column_of(order * 5, **settings).targets().classes == order
    assert column_of(order * 5, **settings, positive=order[0]).targets().classes == order[::-1]


def test_the_first_level_is_the_reference():
    frame = survey()
    found = linclass.stats(SURVEY, label="moved", features=["Infl"], levels={"Infl": SCALE})
    X = sm.add_constant(pd.get_dummies(frame["Infl"], dtype=float)[["Medium", "High"]])
    expected = sm.Logit(frame["moved"] == "yes", X).fit(disp=False).params
    estimates = [it["estimate"] for it in found.to_json()["estimates"]]
    np.testing.assert_allclose(estimates, expected, atol=1e-6)


@pytest.mark.parametrize(
    ("cells", "listed", "levels"),
    [
        (["1", "2", "3", ""], ["3.0", "02", "1"], ("3", "2", "1")),
        (["0,5", "1,5", "2"], ["2.0", "1,5", "0.5"], ("2", "1.5", "0.5")),
        (
            ["Very  good", "bad", "bad", "BAD", "NA"],
            ["Bad.", "very good"],
            ("bad", "Very good"),
        ),
        (["TRUE", "FALSE"], ["1", "0"], ("TRUE", "FALSE")),
        (["AA", "Aa", "aa"], ["aa", "Aa", "AA"], ("aa", "Aa", "AA")),
    ],
)
def test_levels_match_as_cells_do(cells, listed, levels):
    dataset = column_of(cells * 4, levels={"v": listed})
    column = dataset.columns[0]
    assert (column.kind, column.levels, column.is_ordered) == ("category", levels, True)
    assert contents(dataset) == contents(column_of(cells * 4, categorical=("v",)))


@pytest.mark.parametrize(
    ("cells", "is_ordered"),
    [
        (["1", "2", "10"], True),
        (["5 mg", "10 mg", "20 mg"], True),
        (["5 mg", "1 g", "20 mg"], False),
        (["1", "2", "other"], False),
        (["a", "b", "c"], False),
    ],
)
def test_numbers_are_in_order_as_they_are(cells, is_ordered):
    dataset = column_of(cells * 4, label="v", categorical=("v",))
    assert dataset.targets().is_ordered is is_ordered


@pytest.mark.parametrize(
    ("listed", "cause"),
    [
        (["Low", "High"], "lacks .Medium"),
        (["Low", "Medium", "low", "High"], "repeats .Low"),
        (["1", "2"], "None of the levels"),
        ([], "None of the levels"),
    ],
)
def test_a_wrong_list_is_refused_and_every_offer_mends_it(listed, cause):
    with pytest.raises(InputError, match=f"{cause}.*High.*Low.*Medium") as caught:
        dataset_of(SURVEY, levels={"Sat": listed})
    for offer in caught.value.offers:
        dataset_of(SURVEY, **{"levels": {"Sat": listed}, **offer.settings}).targets()


@pytest.mark.parametrize("listed", ["Low,Medium,High", set(SCALE), 3, [["Low"]]])
def test_what_is_no_list_of_levels_is_refused(listed):
    with pytest.raises(InputError, match="a list of levels"):
        Settings(levels={"Sat": listed})


def test_a_level_that_never_occurs_is_skipped_with_a_note():
    dataset = dataset_of(SURVEY, label="Sat", levels={"Sat": ("Awful", *SCALE)})
    assert dataset.targets().classes == SCALE
    assert "Awful" in str(note_of(dataset, "absent-level").text)


def test_an_ordered_categorical_is_obeyed_unless_the_user_says_otherwise():
    frame = survey().astype({"Infl": "category", "Sat": pd.CategoricalDtype(SCALE, ordered=True)})
    frame["band"] = pd.cut(frame["age"], [0, 35, 45, 100])
    frame["rank"] = pd.Categorical([1, 2, 3] * 40, [3, 2, 1], ordered=True)
    frame["rare"] = pd.Categorical(["b", "a"] * 5 + [None] * 110, ["b", "a"], ordered=True)
    dataset = dataset_of(frame, label="Sat")
    assert {it.name: it.levels for it in dataset.columns if it.is_ordered} == {
        "Sat": SCALE,
        "band": ("(0, 35]", "(35, 45]", "(45, 100]"),
        "rank": ("3", "2", "1"),
        "rare": ("b", "a"),
    }
    assert "rare" not in feature_names(dataset)
    dataset = dataset_of(frame, label="Sat", levels={"Sat": SCALE[::-1]}, numeric=("rank",))
    assert (dataset.targets().classes, dataset.columns[5].kind) == (SCALE[::-1], "number")


def test_a_condition_compares_ordered_words():
    dataset = dataset_of(SURVEY, levels={"Infl": SCALE}, test_where="Infl >= Medium")
    assert dataset.test_rows.tolist() == (survey()["Infl"] != "Low").tolist()


def test_a_saved_model_keeps_the_order_and_is_tested_by_name(tmp_path):
    run = linclass.train(SURVEY, label="Sat", levels={"Sat": SCALE, "Infl": SCALE}, holdout=0)
    run.model.save(tmp_path / "model.json")
    model = linclass.load(tmp_path / "model.json")
    assert tuple(model.classes) == SCALE
    right = np.mean(np.array(model.predict(SURVEY)) == survey()["Sat"])
    assert linclass.evaluate(model, SURVEY).to_json()["accuracy"] == pytest.approx(right)


def test_a_script_keeps_only_the_orders_of_the_columns_that_it_uses():
    chosen = {"label": "Sat", "ignore": ("Infl",), "levels": {"Sat": SCALE, "Infl": SCALE}}
    given = Tables(SURVEY, None, Settings(**chosen))
    assert to_write(given, dataset_of(SURVEY, **chosen), None).settings.levels == {"Sat": SCALE}


def test_the_flag_takes_quoted_levels_and_is_written_as_it_is_read():
    levels = {"a=b": ("1,000 or more", 'say "no"', "<=5"), "y": ("yes", "no")}
    table = pd.DataFrame({"a=b": levels["a=b"] * 4, "y": levels["y"] * 6}).to_csv(index=False)
    flags = shlex.split(as_flags({"levels": levels}))
    printed = CliRunner().invoke(main, ["inspect", "-", "--json", *flags], input=table).stdout
    columns = json.loads(printed)["columns"]
    assert {it["name"]: tuple(it["levels"]) for it in columns if it["ordered"]} == levels
