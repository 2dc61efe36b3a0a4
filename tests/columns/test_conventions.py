import json

import numpy as np
import pytest

import linclass
from linclass import Model
from linclass.cli.flags import as_flags
from tests.columns.tables import CASES, beside_a_label, noise, picks, table_of
from tests.reading import contents, dataset_of, feature_names, note_of, warnings_of

AGES = picks(range(18, 80), 60)


@pytest.mark.parametrize(
    ("name", "rows", "log_likelihood"),
    [
        ("missing-code.csv", 43, -23.38727),
        ("marker-as-class.csv", 48, -25.193213),
        ("stata-missing.csv", 37, -22.013503),
        ("detection-limit.csv", 56, -26.731922),
        ("tick-boxes.csv", 56, -35.574246),
        ("padded-codes.csv", 56, -33.584351),
        ("unnamed-id.data", 50, -27.727955),
        ("joined-negation.csv", 48, -23.849484),
    ],
)
@pytest.mark.filterwarnings("ignore:.*count as missing")
def test_a_case_gives_the_statistics_of_its_clean_table(name, rows, log_likelihood):
    found = linclass.stats(CASES / name).to_json()
    assert (found["rows_used"], found["log_likelihood"]) == (rows, pytest.approx(log_likelihood))


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        (AGES, [999]),
        (AGES, [-99, -99]),
        (AGES, [-1, -1]),
        (AGES, [-9, -9, 998, 999, 999]),
        (AGES, [9999]),
        (noise(60), [-99]),
        (noise(60), [99.9, 99.9]),
        (picks(range(1, 6), 60), [9, 9, 9]),
        (picks(range(1, 6), 60), [77, 88, 99]),
        (picks(range(90, 200), 60), [999, 999]),
    ],
)
def test_a_code_far_from_the_other_values_is_missing(values, codes):
    text = beside_a_label("v", values + codes)
    dataset = dataset_of(text)
    assert contents(dataset)["v"] == values + [None] * len(codes)
    note = note_of(dataset, "missing-code")
    assert note.rows == tuple(range(62, 62 + len(codes)))
    assert contents(dataset_of(text, **note.offers[-1].settings))["v"] == values + codes


@pytest.mark.parametrize(
    "values",
    [
        [*picks(range(100, 1500), 60), 999, 999],
        [*picks(range(300, 900), 60), 999, 999],
        [*picks([149, 199, 249, 299], 60), 999, 999],
        [*picks([3, 5, 8, 12, 20, 25, 40, 90, 350], 60), 999, 999],
        [*AGES, 99, 99],
        [*picks(range(-30, 30), 60), -9, -9],
        [*picks(range(15), 60), -1, -1],
        [*picks([0, 0, 0, 0, 1, 1, 2], 60), 3, 4, 9, 9],
        picks(range(1, 10), 60),
        picks([-1, 0, 1], 60),
    ],
)
def test_a_value_that_only_looks_like_a_code_stays(values):
    assert contents(dataset_of(beside_a_label("v", values)))["v"] == values


@pytest.mark.parametrize("code", [-99, 999, ".", ".a", "#DIV/0!"])
def test_a_code_in_the_label_is_no_class(code):
    targets = dataset_of(table_of(x=noise(43), y=[0, 1] * 20 + [code] * 3)).targets()
    assert (targets.classes, len(targets.rows)) == (("0", "1"), 40)


def test_file_types_are_no_markers():
    cells = picks([".c", ".h", ".py", "other"], 20)
    assert contents(dataset_of(beside_a_label("v", cells)))["v"] == cells


def test_chosen_codes_are_missing_and_a_model_remembers_them():
    missing = {"v": ("0", "refused"), "ward": ("unknown",)}
    text = table_of(
        v=[*AGES, 0, "refused"], ward=picks(["a", "b", "unknown"], 62), y=picks("pq", 62, seed=1)
    )
    dataset = dataset_of(text, missing=missing)
    assert (contents(dataset)["v"][-2:], warnings_of(dataset)) == ([None, None], [])
    model = Model.from_text(linclass.train(text, missing=missing).model.to_text())
    found = model.predictions("v,ward\n0.0,unknown\nrefused,\n,NA\n")
    assert (found.probabilities == found.probabilities[2]).all()
    assert [flag.kind for flag in found.flags.found] == ["filled"]
    assert as_flags({"missing": {"v": ("0", "9")}}) == "--missing v=0 --missing v=9"


def test_a_model_remembers_guessed_codes_limits_ticks_and_padding():
    def same(name, *rows):
        model = Model.from_text(linclass.train(CASES / name).model.to_text())
        found = model.predictions("\n".join(rows))
        assert not warnings_of(found.flags)
        return (found.probabilities[0] == found.probabilities[1]).all()

    assert same("missing-code.csv", "age,bmi", "999,25", ",25")
    assert same("detection-limit.csv", "lead,depth", "<1.5,8", "1.5,8")
    assert same("padded-codes.csv", "staff,sector_code", "40,07", "40,7")
    assert not same("tick-boxes.csv", "nights,pool,gym", "3,Pool,", "3,,")


@pytest.mark.filterwarnings("ignore:.*count as missing")
def test_a_model_that_read_no_limits_goes_on_so():
    saved = json.loads(
        linclass.train(CASES / "detection-limit.csv", literal=["lead"]).model.to_text()
    )
    found = Model.from_text(json.dumps(saved)).predictions("lead,depth\n<1.5,8\n2.5,8\n")
    assert warnings_of(found.flags) == ["stray-word"]


@pytest.mark.parametrize(
    ("name", "cells", "is_tick_box"),
    [
        ("gym", picks(["Gym", *[""] * 9], 60), True),
        ("option 3", picks(["x", "", ""], 60), True),
        ("q1", picks([1, ""], 60), True),
        ("notes", picks(["call back", "", "", ""], 60), False),
        ("dose", picks([5, ""], 60), False),
        ("q2", picks(["Yes", "NA"], 60), False),
    ],
)
def test_a_column_of_one_word_or_blank_is_a_tick_box(name, cells, is_tick_box):
    column = dataset_of(beside_a_label(name, cells)).columns[0]
    assert (column.role == "feature" and column.missing == 0) == is_tick_box


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("branch", picks(["007", "120", "035"], 60), "category"),
        ("post", [f"{at * 997:05}" for at in range(1, 61)], "text"),
        ("age", picks(["07", "23", "45"], 60), "number"),
        ("pulse", [f"{at:03}" for at in picks(range(50, 130), 60)], "number"),
    ],
)
def test_padded_numbers_are_codes_unless_they_measure(name, cells, kind):
    assert dataset_of(beside_a_label(name, cells)).columns[0].kind == kind


@pytest.mark.parametrize("name", ["Account number", "Order #", "客户编号", "MRN", "invoice_no"])
def test_numbers_that_were_handed_out_are_left_out(name):
    numbers = picks(range(100_000, 999_999), 40)
    assert feature_names(dataset_of(beside_a_label(name, numbers))) == ["z"]
    assert feature_names(dataset_of(beside_a_label("income", numbers))) == ["income", "z"]


def test_ids_without_a_header_need_not_be_in_order():
    lines = (CASES / "unnamed-id.data").read_text().splitlines()
    shuffled = "\n".join(np.random.default_rng(0).permutation(lines))
    assert feature_names(dataset_of(shuffled)) == ["col2", "col3"]
    assert "Account number" not in feature_names(dataset_of(CASES / "account-number.xlsx"))


@pytest.mark.parametrize(
    ("cells", "classes"),
    [
        (["TRUE", "FALSE", "1", "FALSE"], ("FALSE", "TRUE")),
        (["1", "0", "0", "true"], ("0", "true")),
    ],
)
def test_a_label_may_mix_its_spellings_of_yes_and_no(cells, classes):
    targets = dataset_of(table_of(x=noise(12), y=cells * 3), odd_rows=True).targets()
    assert targets.classes == classes
    assert targets.y.tolist() == [int(cell not in ("0", "FALSE")) for cell in cells * 3]


def test_new_rows_may_spell_a_flag_the_other_way():
    model = linclass.train(CASES / "flag-spelling.csv", holdout=0).model
    expected = pytest.approx([0.370896, 0.752695], abs=1e-6)
    assert model.predict_proba(CASES / "flag-spelling-new.csv")[:, 1] == expected
    worded = (
        (CASES / "flag-spelling.csv").read_text().replace(",1,", ",TRUE,").replace(",0,", ",FALSE,")
    )
    model = linclass.train(worded, holdout=0).model
    as_words = model.predict_proba(CASES / "flag-spelling-new.csv")
    assert (model.predict_proba("age,member\n45,0\n45,1\n") == as_words).all()


def test_a_percent_cell_is_flagged_where_the_model_knows_plain_numbers():
    model = linclass.train(beside_a_label("rate", AGES)).model
    found = model.predictions("rate,z\n30,0\n30%,0\n")
    assert (warnings_of(found.flags), list(found.flags.by_row)) == (["percent"], [1])


def test_a_model_of_fractions_reads_percent_cells_as_fractions():
    model = linclass.train(beside_a_label("rate", [age / 100 for age in AGES])).model
    found = model.predictions("rate,z\n0.3,0\n30%,0\n")
    assert found.probabilities[0] == pytest.approx(found.probabilities[1])
    assert warnings_of(found.flags) == ["rescaled"]


@pytest.mark.parametrize(("rules", "words"), [(None, "average"), ("unseen", "none of")])
def test_a_flag_says_what_stood_in_for_an_unseen_level(rules, words):
    model = linclass.train(beside_a_label("ward", picks(["a", "b"], 30)), older_rules=rules).model
    flags = model.predictions("ward,z\nc,0\n,0\n").flags
    assert all(words in str(flags.by_row[row][0]) for row in (0, 1))
