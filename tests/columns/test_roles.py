from itertools import product

import numpy as np
import pytest
from sklearn import datasets as sklearn_tables
from statsmodels import datasets as statsmodels_tables

from linclass.guess import typing_columns
from linclass.guess.conventions import GUESS_KINDS
from linclass.guess.leakage import leak_notes
from linclass.read import read_table
from tests.columns.tables import CASES, beside_a_label, noise, picks, table_of
from tests.outside import outside_table
from tests.reading import dataset_of, feature_names, note_of, warnings_of

VISITS = [at // 4 + 1 for at in range(120)]


def study(name):
    return outside_table(f"../studies/{name}")


def birth_weights():
    return pytest.importorskip("pandas").read_csv(study("birthwt.csv"))


@pytest.mark.parametrize(
    ("name", "cells", "is_group"),
    [
        ("subject", VISITS, True),
        ("Patient No.", picks(range(1000, 1040), 120), True),
        ("customerID", picks([f"C-{at}" for at in range(90)], 120), True),
        ("患者编号", VISITS, True),
        ("store_id", picks(range(15), 120), True),
        ("tag", [f"R{at:03}" for at in VISITS], True),
        ("id", range(120), False),
        ("region", picks(["north", "south", "east", "west", "centre"], 120), False),
        ("product", [f"SKU{at}" for at in VISITS], False),
        ("product_id", VISITS, False),
        ("subject", picks(["art", "maths", "music", "law", "Latin", "physics"], 120), False),
        ("child", picks([0, 0, 0, 0, 0, 1, 1, 2, 3, 4], 120), False),
        ("period", [f"{2000 + at // 4}Q{at % 4 + 1}" for at in VISITS], False),
        ("voltage", VISITS, False),
        ("shop", picks([f"S{at}" for at in range(30)], 120), False),
    ],
)
def test_an_id_that_repeats_groups_the_rows(name, cells, is_group):
    dataset = dataset_of(beside_a_label(name, cells))
    assert (dataset.group is not None) == is_group
    assert not (is_group and name in feature_names(dataset))


def test_an_unnamed_id_shows_in_the_traits_that_it_carries():
    ages = picks(range(20, 70), 31)
    text = table_of(k=VISITS, a=[ages[at] for at in VISITS], x=noise(120), y=picks("pq", 120))
    assert dataset_of(text).group.name == "k"


def test_the_group_can_be_chosen_or_turned_off():
    source = CASES / "repeated-patients.csv"
    dataset = dataset_of(source)
    assert (dataset.group.name, feature_names(dataset)) == ("patient_id", ["visit", "marker"])
    assert dataset_of(source, ignore=("patient_id",)).group.name == "patient_id"
    assert dataset_of(source, group="VISIT").group.name == "visit"
    for settings in (
        note_of(dataset, "group-guess").offers[0].settings,
        {"include": ("patient_id",)},
    ):
        unrelated = dataset_of(source, **settings)
        assert (unrelated.targets().groups, feature_names(unrelated)[0]) == (None, "patient_id")


def test_a_blank_id_is_a_group_of_its_own_and_any_other_counts():
    ids = [7, 7, "", "", 999, 999, "A1", "A1", 3, 3, 4, 4, 5, 5, 6, 6]
    groups = dataset_of(beside_a_label("g", ids), group="g").targets().groups.tolist()
    assert [groups.count(group) for group in groups] == [2, 2, 1, 1] + [2] * 12


def crossed(name, counts, rows=slice(None)):
    sick, sex, town = zip(*list(product(["no", "yes"], "FM", "ABC"))[rows], strict=True)
    return table_of(died=sick, sex=sex, town=town, **{name: counts[rows]})


COUNTS = [12, 40, 7, 0, 99, 23, 5, 18, 31, 2, 9, 14]


@pytest.mark.parametrize("name", ["Freq", "n", "人数", "Number of cases"])
@pytest.mark.parametrize("rows", [slice(None), slice(1, -1)])
def test_a_table_of_counts_is_weighted(name, rows):
    dataset = dataset_of(crossed(name, COUNTS, rows))
    assert (dataset.weight.values.tolist(), dataset.label.name) == (COUNTS[rows], "died")
    turned_off = note_of(dataset, "counts").offers[0].settings
    assert name in feature_names(dataset_of(crossed(name, COUNTS, rows), **turned_off))


def test_counts_are_told_from_measurements():
    assert note_of(dataset_of(crossed("Pupils", COUNTS)), "counts").warning
    assert dataset_of(crossed("age", COUNTS)).weight is None
    assert dataset_of(beside_a_label("count", COUNTS)).weight is None


def test_counts_under_any_name_are_found_in_any_place_beside_codes_and_gaps():
    died, deck, sex = zip(*list(product((0, 1), (1, 2, 3), "FM"))[1:], strict=True)
    dataset = dataset_of(table_of(People=COUNTS[1:], deck=deck, sex=sex, died=died))
    assert (dataset.weight.name, dataset.label.name) == ("People", "died")
    assert note_of(dataset, "counts").warning


@pytest.mark.parametrize(
    ("name", "cells", "is_id"),
    [
        ("ref", np.random.default_rng(0).permutation(600)[:200], True),
        ("pid", range(5, 605, 3), True),
        ("ref", picks(range(600), 200), False),
        ("volts", range(5, 605, 3), False),
        ("income", np.random.default_rng(0).permutation(90_000)[:200], False),
    ],
)
def test_close_numbers_that_never_repeat_are_ids(name, cells, is_id):
    assert (name not in feature_names(dataset_of(beside_a_label(name, cells)))) == is_id


def test_the_published_studies_get_their_roles():
    admissions, trial = (
        dataset_of(study("ucb-admissions.csv")),
        dataset_of(study("respiratory.csv")),
    )
    assert (admissions.label.name, admissions.targets().weights.sum()) == ("Admit", 4526)
    assert (trial.label.name, trial.targets().groups.max() + 1) == ("status", 111)
    births = dataset_of(birth_weights().drop(columns="bwt"))
    assert births.label.name == "low"
    assert {"categorical": ("race",)} in note_of(births, "few-numbers").fixes.values()
    assert not trial.table.notes
    assert (warnings_of(admissions), warnings_of(trial)) == ([], ["label-guess", "modelled-class"])
    assert {"label": "smoke"} in note_of(births, "label-guess").fixes.values()


def test_a_column_named_after_one_of_its_levels_casts_no_doubt_on_the_header():
    text = table_of(treatment=picks(["placebo", "treatment"], 30), a=noise(30), y=picks("01", 30))
    assert not read_table(text).notes


def test_a_first_label_beats_a_last_column_of_many_levels():
    assert dataset_of(CASES / "label-first.csv").label.name == "edibility"


def test_a_joined_negation_is_not_the_positive_class():
    assert dataset_of(CASES / "joined-negation.csv").targets().classes == ("notafib", "afib")


def test_two_plausible_labels_are_both_offered():
    text = table_of(x=noise(40), died=picks("01", 40), relapse=picks("01", 40, 1), z=noise(40, 1))
    note = note_of(dataset_of(text), "label-guess")
    assert note.warning
    assert sorted(fix["label"] for fix in note.fixes.values()) == ["died", "relapse"]
    assert not warnings_of(dataset_of(text, label="died"))


def guess_in(**columns):
    note = note_of(dataset_of(table_of(**columns)), "label-guess")
    return note.column, note.warning, {fix["label"] for fix in note.fixes.values()}


def test_the_label_is_plain_only_by_its_name_or_its_place():
    x, one, other = noise(200), picks("01", 200), picks("01", 200, 1)
    assert guess_in(survived=one, x=x, passengerClass=picks("abc", 200))[:2] == ("survived", False)
    assert guess_in(x=x, q=one) == guess_in(sex=other, x=x, q=one) == ("q", False, set())
    assert guess_in(p=other, x=x, died=one) == ("died", False, set())
    assert guess_in(x=x, p=other, q=one) == ("q", False, set())


def test_a_label_with_a_rival_is_asked_about():
    x, one, other = noise(200), picks("01", 200), picks("01", 200, 1)
    assert guess_in(p=other, x=x, q=one) == ("q", True, {"p", "q"})
    assert guess_in(x=x, p=other, q=one, z=noise(200, 2)) == ("q", True, {"p", "q"})
    assert guess_in(x=x, p=other, r=picks("01", 200, 2), q=one) == ("q", True, {"p", "q", "r"})
    assert guess_in(x=x, p=one, q=picks(range(6), 200)) == ("q", True, {"p", "q"})
    # A count named y, and a common word amid the table.
    assert guess_in(p=one, x=x, y=picks(range(30), 200))[1]
    assert guess_in(p=one, x=x, status=picks("abc", 200, 1), z=noise(200, 1))[1]


def test_a_weak_name_or_place_does_not_settle_the_label():
    x, one, other = noise(200), picks("01", 200), picks("01", 200, 1)
    assert guess_in(status=other, x=x, q=one) == ("status", True, {"status", "q"})
    assert guess_in(p=other, x=x, sex=one)[:2] == ("p", True)
    assert guess_in(x=x, **{"class": picks("abc", 200)}, promoted=one)[:2] == ("promoted", True)
    assert guess_in(alter=picks(range(20, 50), 200), q=one, x=x)[0] == "q"
    assert guess_in(smoker=other, x=x, dept=picks("abc", 200), q=one) == ("q", False, set())


def test_an_outcome_at_the_last_visit_only_is_the_label():
    event = [it if at % 3 == 2 else "" for at, it in enumerate(picks("01", 90))]
    assert guess_in(visit=[1, 2, 3] * 30, x=noise(90), event=event)[0] == "event"


def leaks_in(frame, label):
    dataset = dataset_of(frame, label=label)
    return [note.column for note in leak_notes(dataset, dataset.targets(), dataset.features)]


@pytest.mark.parametrize("rows", [20, 30, 189])
def test_a_leak_is_found_in_a_small_table(rows):
    samples = (birth_weights().sample(rows, random_state=seed) for seed in range(20))
    # With fewer than four low weights, luck could do as well.
    samples = [sample for sample in samples if sample["low"].sum() > 3]
    # Now and then another column comes as close by chance, and the leak does not stand out.
    assert sum(leaks_in(sample, "low") != ["bwt"] for sample in samples) <= 1 < len(samples)
    assert not any(leaks_in(sample.drop(columns="bwt"), "low") for sample in samples)


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer"])
@pytest.mark.parametrize("rows", [20, 30])
def test_good_measurements_in_a_small_table_are_seldom_called_leaks(name, rows):
    frame = getattr(sklearn_tables, f"load_{name}")(as_frame=True).frame
    alarms = [leaks_in(frame.sample(rows, random_state=seed), "target") for seed in range(20)]
    assert sum(map(bool, alarms)) <= 2


def real_tables():
    for name in ("iris", "wine", "breast_cancer", "digits", "diabetes", "linnerud"):
        yield name, lambda name=name: getattr(sklearn_tables, f"load_{name}")(as_frame=True).frame
    for name, module in vars(statsmodels_tables).items():
        if hasattr(module, "load_pandas"):
            yield name, lambda module=module: module.load_pandas().data


REAL_TABLES = dict(real_tables())
# Made for regression, they have no label, but several columns that could pass for one.
WITHOUT_A_LABEL = ("committee", "cpunish", "fair", "grunfeld", "randhie", "stackloss")


@pytest.mark.parametrize("name", REAL_TABLES)
def test_a_clean_table_gets_no_warning_and_no_cell_reinterpreted(name):
    assert len(REAL_TABLES) >= 30
    dataset = dataset_of(REAL_TABLES[name]().to_csv(index=False))
    assert warnings_of(dataset) == ["label-guess"] * (name in WITHOUT_A_LABEL)
    assert not {note.kind for note in dataset.notes} & {*GUESS_KINDS, "id-number"}


def test_typing_reports_its_progress():
    steps = typing_columns(read_table(beside_a_label("v", range(8))))
    assert [step.fraction for step in steps] == [0, 1 / 3, 2 / 3]


def test_a_yield_for_every_combination_is_no_count():
    yields = [111, 130, 157, 174, 117, 114, 161, 141, 105, 140, 118, 61]
    assert dataset_of(crossed("Y", yields)).weight is None


@pytest.mark.parametrize("settings", [{}, {"group": "clinic_id"}])
def test_no_further_id_is_a_feature(settings):
    names = [f"Dr {'abcdef'[at % 6]}{'uvwxyz'[at // 6]}" for at in VISITS]
    text = table_of(
        patient=VISITS,
        clinic_id=[at // 3 for at in VISITS],
        called=names,
        sex=["FM"[at % 2] for at in VISITS],
        x=noise(120),
        y=picks("pq", 120),
    )
    dataset = dataset_of(text, **settings)
    assert dataset.group.name == settings.get("group", "patient")
    assert feature_names(dataset) == ["sex", "x"]
    assert len(feature_names(dataset_of(text, group=""))) == 5


def test_households_are_kept_whole_with_their_members():
    people = [at // 2 for at in range(120)]
    text = table_of(patient=people, household_id=VISITS, x=noise(120), y=picks("pq", 120))
    dataset = dataset_of(text)
    assert (dataset.group.name, feature_names(dataset)) == ("household_id", ["x"])
