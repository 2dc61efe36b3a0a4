"""The flags, calls and JSON keys that the manual of 0.1.0 shows. Users' programs rely on them.

They are spelled out here, and not taken from the code, so that a renaming fails.
"""

import json
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from PIL import Image

import linclass
from linclass.cli import main

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, random = tmp_path_factory.mktemp("tables"), np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "id": range(1, 61),
            "age": random.integers(20, 80, 60),
            "dose": random.random(60).round(3),
            "rank": random.integers(1, 4, 60),
            "site": random.choice(["north", "south", "NA"], 60),
            "seen": [f"{k % 12 + 1:02}/{k % 7 + 1:02}/2024" for k in range(60)],
            "day": [f"202403{k % 23 + 1:02}" for k in range(60)],
            "size": ["1", "2", "tiny", "small", "big"] * 12,
        }
    )
    table["outcome"] = np.where(table.age / 20 + random.logistic(size=60) > 3, "sick", "well")
    table.to_csv(folder / "t.csv", index=False)
    (folder / "bars.txt").write_text(
        "a,b!y\n" + "".join(f"{k},{k % 7}!{k % 2}\n" for k in range(20))
    )
    (folder / "marks.csv").write_text("x;y\n" + "".join(f"{k},500;{k % 2}\n" for k in range(1, 21)))
    table.rename(columns={"age": "âge"}).to_csv(folder / "dos.csv", index=False, encoding="cp850")
    (folder / "many.csv").write_text(
        "x,y\n" + "".join(f"{k % 11},c{k % 201}\n" for k in range(1005))
    )
    with pd.ExcelWriter(folder / "t.xlsx") as book:
        table[["dose", "outcome"]].to_excel(book, sheet_name="first", index=False)
        table[["age", "outcome"]].to_excel(book, sheet_name="second", index=False)
        table[["age", "dose"]].to_excel(book, sheet_name="X", index=False)
        table[["outcome"]].to_excel(book, sheet_name="y", index=False)
        table[["rank"]].to_excel(book, sheet_name="ranks", index=False)
    return folder


@pytest.fixture(autouse=True)
def in_folder(folder, monkeypatch):
    monkeypatch.chdir(folder)


def printed(line):
    result = CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def as_json(line):
    return json.loads(printed(f"{line} --json"))


def outcome(result):
    keys = ("classes", "terms", "coef", "holdout_scores", "cv_accuracy")
    return json.loads(json.dumps([result[key] for key in keys]))


DESCENT = "t.csv --solver sgd --max-iter 3 --tol 0"
DECAY = f"{DESCENT} --schedule decay"
AS_SETTINGS = {
    DESCENT: {"solver": "sgd", "max_iter": 3, "tol": 0},
    DECAY: {"solver": "sgd", "max_iter": 3, "tol": 0, "schedule": "decay"},
    "t.csv --dates seen": {"dates": ["seen"]},
    "--example moons": {"example": "moons"},
}


@pytest.mark.parametrize(
    ("start", "flags", "settings"),
    [
        ("bars.txt", "--separator !", {"separator": "!"}),
        ("marks.csv", "--decimal .", {"decimal": "."}),
        ("t.csv --dates seen", "--date-order month", {"date_order": "month"}),
        ("t.csv", "--no-header", {"header": False}),
        ("dos.csv", "--encoding cp850", {"encoding": "cp850"}),
        ("t.xlsx", "--sheet second", {"sheet": "second"}),
        ("t.xlsx", "--sheet X --label-sheet ranks", {"sheet": "X", "label_sheet": "ranks"}),
        ("t.csv", "--label rank", {"label": "rank"}),
        ("t.csv", "--positive well", {"positive": "well"}),
        ("t.csv", "--weight-column rank", {"weight_column": "rank"}),
        ("t.csv", "--features age,dose", {"features": ["age", "dose"]}),
        ("t.csv", "--include id", {"include": ["id"]}),
        ("t.csv", "--ignore age", {"ignore": ["age"]}),
        ("t.csv", "--categorical rank", {"categorical": ["rank"]}),
        ("t.csv", "--numeric size", {"numeric": ["size"]}),
        ("t.csv", "--dates day", {"dates": ["day"]}),
        ("t.csv", "--literal site", {"literal": ["site"]}),
        ("t.csv", "--model softmax", {"model": "softmax"}),
        ("t.csv", "--degree 2", {"degree": 2}),
        ("t.csv", "--no-standardize", {"standardize": False}),
        ("t.csv", "--class-weight sick=5,well=1", {"class_weight": {"sick": 5}}),
        ("t.csv", "--C inf", {"C": float("inf")}),
        ("t.csv", "--choose-C", {"choose_C": True}),
        ("t.csv", "--l1-ratio 1", {"l1_ratio": 1}),
        ("t.csv", "--solver gd", {"solver": "gd"}),
        ("t.csv", "--max-iter 1", {"max_iter": 1}),
        ("t.csv", "--tol 0.1", {"tol": 0.1}),
        (DESCENT, "--learning-rate 0.03", {"learning_rate": 0.03}),
        (DESCENT, "--schedule decay", {"schedule": "decay"}),
        (DECAY, "--rate-floor 0.2", {"rate_floor": 0.2}),
        (DESCENT, "--gradient sum --batch-size 4", {"gradient": "sum", "batch_size": 4}),
        (DESCENT, "--start 1", {"start": 1}),
        (DESCENT, "--batch-size 4", {"batch_size": 4}),
        (DESCENT, "--no-shuffle", {"shuffle": False}),
        ("t.csv", "--holdout 0.4", {"holdout": 0.4}),
        ("t.csv", "--cv 3", {"cv": 3}),
        ("t.csv", "--seed 5", {"seed": 5}),
        ("t.csv", "--threshold 0.01", {"threshold": 0.01}),
        ("--example moons", "--size 50", {"size": 50}),
        ("--example moons", "--noise 0.05", {"noise": 0.05}),
    ],
)
@pytest.mark.filterwarnings("ignore:.*Guessed")
def test_a_flag_changes_the_fit_as_its_python_setting_does(start, flags, settings):
    table, usual = None if start.startswith("-") else start.split()[0], AS_SETTINGS.get(start, {})
    usual = usual | {"guess": True}
    result = outcome(as_json(f"train {start} {flags} --guess"))
    assert result == outcome(linclass.train(table, **usual | settings).to_json())
    assert result != outcome(linclass.train(table, **usual).to_json())


def test_flags_for_steps_limits_and_statistics():
    by_pass, by_row = (
        as_json(f"train {DESCENT} --step-unit {unit}") for unit in ("pass", "update")
    )
    assert np.allclose(by_pass["coef"], by_row["coef"])
    assert len(as_json("train many.csv --label y --limit-factor 2 --max-iter 1")["classes"]) == 201

    line = "stats t.csv --features age,rank --categorical rank --reference rank=3"
    plain, firth = as_json(line)["estimates"], as_json(f"{line} --firth")["estimates"]
    assert [it["term"] for it in plain] == ["intercept", "age", "rank=1", "rank=2"]
    assert abs(firth[1]["estimate"]) < abs(plain[1]["estimate"])
    found = linclass.stats(
        "t.csv", features=["age", "rank"], categorical=["rank"], reference={"rank": 3}
    )
    for it, shown in zip(found.estimates, plain, strict=True):
        assert {
            "class": it.class_name,
            **{key: getattr(it, key) for key in ESTIMATE},
        }.items() <= shown.items()


def test_flags_for_what_is_printed_and_drawn():
    terms = linclass.train("t.csv", categorical=["dose"], include=["dose"]).terms
    line = "train t.csv --categorical dose --include dose"
    assert not set(terms) <= set(printed(line).split())
    assert set(terms) <= set(printed(f"{line} --all-weights").split())
    assert f"{linclass.train('t.csv').intercept[0]:.9f}" in printed("train t.csv --decimals 9")

    printed("train t.csv --view slice --axes dose,age --at rank=3 --figure a.svg --width 12")
    assert "rank = 3" in Path("a.svg").read_text(encoding="utf-8")
    assert ">dose<" in Path("a.svg").read_text(encoding="utf-8")
    printed("train t.csv --figure a.png --plot loss --width 4 --height 3 --dpi 60")
    linclass.save_figure(linclass.train("t.csv"), "b.png", plot="loss")
    with Image.open("a.png") as chosen, Image.open("b.png") as usual:
        assert (chosen.size, usual.size) == ((240, 180), (1400, 1000))


ESTIMATE = [
    "term",
    "estimate",
    "std_error",
    "z",
    "p_value",
    "odds_ratio",
    "ci_low",
    "ci_high",
    "estimate_low",
    "estimate_high",
    "status",
]
STATISTICS = [
    "rows_used",
    "log_likelihood",
    "aic",
    "unbounded",
    "redundant",
    "notes",
    "estimates",
    "left_out",
    "likelihood_ratio",
    "deviance",
    "mcfadden_r2",
]
RUN = [
    "classes",
    "terms",
    "intercept",
    "coef",
    "C",
    "converged",
    "rows_used",
    "train_accuracy",
    "holdout_accuracy",
    "baseline_accuracy",
    "cv_accuracy",
    "training_scores",
    "holdout_scores",
    "notes",
]


def test_json_keys_and_the_attributes_of_the_same_names():
    table = as_json("inspect t.csv")
    assert {"rows", "label", "form", "notes", "columns"} <= table.keys()
    columns = {it["name"]: it for it in table["columns"]}
    assert {"kind", "role", "missing", "min", "max"} <= columns["age"].keys()
    assert {"kind", "role", "missing", "levels"} <= columns["site"].keys()

    run, shown = linclass.train("t.csv", cv=3), as_json("train t.csv --cv 3")
    assert shown == json.loads(json.dumps(run.to_json()))
    assert [key for key in (*RUN, "cv_scores", "auc") if shown[key] is None] == []
    assert [key for key in RUN if getattr(run, key) is None] == []
    assert run.settings.cv == 3
    assert as_json("train t.csv --C inf")["C"] is None
    for note, as_data in zip(run.notes, shown["notes"], strict=True):
        assert (note.kind, note.warning) == (as_data["kind"], as_data["warning"])
        assert (note.message, list(note.fixes)) == (as_data["message"], list(as_data["fixes"]))

    found, shown = linclass.stats("t.csv"), as_json("stats t.csv")
    assert [key for key in STATISTICS if shown[key] is None] == []
    assert [key for key in shown if not hasattr(found, key)] == []


def test_predictions_of_a_run_a_model_and_the_terminal():
    run = linclass.train("t.csv", features=["age", "site"])
    run.model.save("model.json")
    model, row = linclass.load("model.json"), {"age": 900, "site": "east"}
    assert model.predict(row) == run.predict(row)
    found = model.predictions(row)
    assert found.flags
    assert np.allclose(found.outputs[:, -1], model.predict_proba(row)[:, 1])
    header = model.predictions("age,site\n900,east").to_csv().splitlines()[0]
    assert header == "age,site,predicted,p(well),p(sick),flags"
    assert printed("predict model.json t.csv") == model.predictions("t.csv").to_csv()

    printed("train t.csv --model least-squares --save squares.json")
    assert "output(sick)" in printed("predict squares.json t.csv").splitlines()[0]


def test_an_errors_fixes_are_settings_that_mend_it():
    with pytest.raises(ValueError, match="limit") as caught:
        linclass.train("many.csv", label="y")
    assert isinstance(caught.value, linclass.InputError)
    ((label, settings),) = caught.value.fixes.items()
    assert isinstance(label, str)
    assert linclass.train("many.csv", label="y", max_iter=1, **settings).rows_used == 1005


def test_a_classifiers_attributes():
    X, y = [[1], [2], [3], [4], [5], [6]], list("aababb")
    classifier = linclass.LinearClassifier().fit(X, y, sample_weight=[1] * 6)
    assert list(classifier.classes_) == ["a", "b"]
    assert classifier.converged_
    assert np.all(classifier.n_iter_ > 0)
    assert isinstance(classifier.message_, str)
    logits = np.ravel(X @ classifier.coef_.T + classifier.intercept_)
    assert np.allclose(classifier.decision_function(X), logits)
    assert np.allclose(np.ravel(classifier.predict_outputs(X)), 1 / (1 + np.exp(-logits)))
    assert classifier.score(X, y) == pytest.approx(4 / 6)
