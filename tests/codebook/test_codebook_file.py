"""Saving a codebook, editing it, and using it on another file."""

import json

import numpy as np
import pytest

import linclass
from linclass.core.messages import InputError
from tests.columns.tables import CASES, noise, picks, table_of
from tests.reading import contents, dataset_of, feature_names, note_of, warnings_of

ROWS = 60


def month(seed=0, **changes):
    columns = {
        "patient_id": [f"P{seed}{at // 3:03}" for at in range(ROWS)],
        "name": [f"Person {chr(65 + at % 26)}{chr(97 + at // 26)}" for at in range(ROWS)],
        "age": [*picks(range(20, 80), ROWS - 2, seed), 999, 999],
        "ward": picks(["east", "north", "west"], ROWS, seed + 1),
        "outcome": picks(["ill", "well"], ROWS, seed + 2),
    }
    return table_of(**{name: it for name, it in (columns | changes).items() if it is not None})


def codebook_of(text, **settings):
    return dataset_of(text, **settings).codebook.to_text()


def edited(text, name, **keys):
    saved = json.loads(text)
    next(it for it in saved["fields"] if it["name"] == name).update(keys)
    return json.dumps(saved)


SAVED = codebook_of(month(), positive="ill")


@pytest.mark.parametrize("path", sorted(CASES.glob("*.csv")), ids=lambda it: it.name)
def test_a_codebook_gives_its_own_table_back_with_no_question(path):
    first = dataset_of(path)
    again = dataset_of(path, codebook=first.codebook.to_text())
    assert again.codebook.to_text() == first.codebook.to_text()
    used = [it.name for it in first.columns if it.is_used]
    assert [contents(again)[it] for it in used] == [contents(first)[it] for it in used]
    assert not [it for it in again.questions if it.column]


def test_it_has_the_standard_keys_and_no_identifier():
    fields = {it["name"]: it for it in json.loads(SAVED)["fields"]}
    assert (fields["age"]["type"], fields["age"]["missingValues"][0]) == ("number", "999")
    assert fields["ward"]["categories"] == ["east", "north", "west"]
    model = linclass.train(month(), leave_out_rows="5").model.to_text()
    for text in (SAVED, model):
        assert "P0" not in text
        assert "Person" not in text
    assert "digest" not in model


def test_it_may_be_a_path_its_content_an_object_or_a_saved_model(tmp_path):
    (tmp_path / "codebook.json").write_text(SAVED, encoding="utf-8-sig")
    model = linclass.train(month(), positive="ill").model
    model.save(tmp_path / "model.json")
    for given in (tmp_path / "codebook.json", SAVED, model.codebook, tmp_path / "model.json"):
        run = linclass.train(month(1, name=None), codebook=given)
        assert run.model.classes == ("well", "ill")


def test_a_saved_model_keeps_the_order_of_its_levels():
    model = linclass.train(month(), levels={"ward": ["west", "east", "north"]}).model
    found = linclass.stats(month(1, name=None), codebook=model.to_text())
    assert [it.level for it in found.references if it.column == "ward"] == ["west"]


def test_nothing_is_guessed_in_a_column_that_it_describes():
    ages = [*picks(range(20, 80), ROWS - 3), 999, -99, -99]
    dataset = dataset_of(month(1, age=ages), codebook=SAVED)
    assert contents(dataset)["age"][-3:] == [None, -99, -99]


def test_a_new_level_comes_last_and_leaves_the_reference():
    dataset = dataset_of(month(1, ward=picks(["annex", "WEST", "east"], ROWS)), codebook=SAVED)
    assert dataset.columns[3].levels == ("east", "west", "annex")
    assert (warnings_of(dataset), dataset.questions) == (["new-level"], [])


def test_a_new_class_is_asked_about():
    text = month(1, outcome=picks(["ill", "well", "unknown"], ROWS))
    (asked,) = dataset_of(text, codebook=SAVED).questions
    after = [dataset_of(text, codebook=SAVED, **it.settings) for it in asked.offers]
    assert [it.targets().classes for it in after] == [("ill", "well", "unknown"), ("well", "ill")]
    assert not any(it.questions for it in after)


def test_new_and_lacking_columns_are_named():
    text = month(1, ward=None, bmi=noise(ROWS))
    dataset = dataset_of(text, codebook=SAVED)
    assert (feature_names(dataset), warnings_of(dataset)) == (["age"], ["new", "lacking-column"])
    use = note_of(dataset, "new").offers[0].settings
    assert feature_names(dataset_of(text, codebook=SAVED, **use)) == ["age", "bmi"]
    for name in ("outcome", "patient_id"):
        with pytest.raises(InputError, match=f'lacks the column "{name}"'):
            dataset_of(month(1, **{name: None}), codebook=SAVED)


def test_a_left_out_row_is_found_by_its_cells_and_no_other_is_struck():
    header, *rows = month().splitlines()
    saved = codebook_of(month(), leave_out_rows="4,7-8")

    def kept(lines):
        dataset = dataset_of("\n".join([header, *lines]), codebook=saved)
        return [",".join(it) for it in dataset.table.rows()], warnings_of(dataset)

    rest = [it for at, it in enumerate(rows, start=2) if at not in (4, 7, 8)]
    assert kept(rows) == (rest, [])
    assert kept(rows[::-1]) == (rest[::-1], [])
    others = month(1).splitlines()[1:]
    assert kept(others) == (others, ["rows-not-found"])


@pytest.mark.parametrize("rows", ["1", "99", "7-5", "x", "2-61"])
def test_rows_that_cannot_be_left_out_are_refused(rows):
    with pytest.raises(InputError, match=r"names no row|Every row"):
        dataset_of(month(), leave_out_rows=rows)


def test_a_setting_overrules_it():
    settings = {"label": "ward", "group": "", "ignore": ("patient_id",), "literal": ("age",)}
    dataset = dataset_of(month(), codebook=SAVED, **settings)
    assert (dataset.label.name, dataset.group) == ("ward", None)
    assert (feature_names(dataset), contents(dataset)["age"][-1]) == (["age", "outcome"], 999)
    assert dataset_of(month(), codebook=SAVED, positive="well").targets().classes[1] == "well"


def test_it_overrules_the_file():
    arff = "@relation r\n@attribute a {1,2}\n@attribute b {p,q}\n@data\n1,p\n2,q\n1,q\n2,p\n"
    assert dataset_of(arff).columns[0].kind == "category"
    saved = edited(codebook_of(arff), "a", type="number", categories=None)
    assert dataset_of(arff, codebook=saved).columns[0].kind == "number"


def test_edits_are_obeyed():
    saved = edited(SAVED, "ward", categories=["west", "north", "east"], categoriesOrdered=True)
    saved = edited(saved, "age", title="Age, years", role="ignored")
    _, _, age, ward, _ = dataset_of(month(), codebook=saved).columns
    assert (age.title, age.role) == ("Age, years", "ignored")
    assert (ward.levels, ward.is_ordered) == (("west", "north", "east"), True)


def test_its_number_and_date_conventions_hold_where_the_next_file_shows_none():
    saved = codebook_of("x;day;y\n1,5;01/31/2024;a\n2,25;02/01/2024;b\n", include=("day",))
    dataset = dataset_of("x\tday\ty\n1.500\t03/04/2024\ta\n2.000\t04/03/2024\tb\n", codebook=saved)
    assert (contents(dataset)["x"], dataset.questions) == ([1500, 2000], [])
    assert contents(dataset)["day"][0] == np.datetime64("2024-03-04").astype(int)


def test_another_tools_schema_gives_the_kinds_and_leaves_the_roles_to_be_guessed():
    fields = [{"name": "Age", "type": "integer", "missingValues": [{"value": "999"}, "20"]}]
    dataset = dataset_of(month(age=[20, 999, 30, 40] * 15), codebook=json.dumps({"fields": fields}))
    assert (dataset.label.name, dataset.group.name) == ("outcome", "patient_id")
    assert contents(dataset)["age"][:3] == [None, None, 30]


@pytest.mark.parametrize(
    ("damaged", "words"),
    [
        (SAVED.replace('"ward",', '"ward"'), "not JSON at line 9"),
        (edited(SAVED, "age", type="numbr"), 'field "age", "type" must be one of'),
        (edited(SAVED, "age", role="label"), 'Several fields have the "role" "label"'),
        (edited(SAVED, "age", **{"title": 3}), 'field "age", "title" must be text'),
        (edited(SAVED, "ward", categories=["a", "a"]), 'field "ward", "categories"'),
        (edited(SAVED, "ward", role="weight"), 'field "ward", "type" must be "number"'),
        (edited(SAVED, "outcome", positive="il"), '"positive" must be one of "ill", "well"'),
        (SAVED.replace('"name": "age", ', ""), 'field 3, "name"'),
        (SAVED.replace('"linclass": 1', '"linclass": 2'), "newer linclass"),
        ("{}", '"fields" must be a list of columns'),
        ('{"a":' * 100, "not JSON"),
        ("no-such-codebook.json", "cannot be read: No such file"),
    ],
    ids=range(12),
)
def test_damage_is_named_with_its_place(damaged, words):
    with pytest.raises(InputError, match=words):
        dataset_of(month(), codebook=damaged)


def test_no_wrong_value_gets_anything_but_a_result_or_an_input_error():
    keys = "type role reason freeText categories positive within perGroup delimiter options literal"
    keys += " decimalChar unit wordValues readsLimits dateOrder firstYear missingValues weightsAre"
    values = [True, 0, 1.5, "", "e", [], ["e"], [[]], {"e": 1}, "date", "number", "trials", "group"]
    refused = 0
    for name in ("age", "ward", "outcome"):
        for key in keys.split():
            for value in values:
                try:
                    dataset_of(month(), codebook=edited(SAVED, name, **{key: value})).targets()
                except InputError:
                    refused += 1
    assert refused > 400


def test_a_doubt_in_an_unused_column_is_asked_when_the_column_comes_to_be_used():
    text = month(trust=[*picks(range(1, 6), ROWS - 4), *[-8] * 4])
    saved = codebook_of(text, ignore=("trust",))
    assert not dataset_of(text, codebook=saved).questions
    (asked,) = dataset_of(text, codebook=saved, include=("trust",)).questions
    assert asked.column == "trust"
