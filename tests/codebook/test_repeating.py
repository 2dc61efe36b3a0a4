"""A saved codebook repeats its run, and what was declared is never passed over in silence."""

import json

import numpy as np
import pytest

import linclass
from linclass.core.messages import InputError
from tests.codebook.test_codebook_file import SAVED, edited, month
from tests.codebook.test_designs import journeys
from tests.columns.tables import picks
from tests.read.formats.files import LABELS, STAGES, dta, sav, trial
from tests.reading import contents, dataset_of, feature_names, note_of, warnings_of

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
TRIAL = sav(trial(), variable_value_labels=LABELS)
TRIPS = journeys()[0].assign(town=picks("abc", 200, 5), mood=picks("pqr", 200, 6))


def weights(found):
    saved = json.loads(found.model.to_text())
    return list(found.terms), saved["classes"], saved["in_data_units"]


@pytest.mark.parametrize(
    ("table", "settings"),
    [
        (TRIAL, {"codes": ["stage"], "leave_out_rows": "3"}),
        (TRIAL, {"codes": ["stage", "relapse"], "categorical": ["stage"]}),
        (TRIAL, {"numeric": ["stage"]}),
        (TRIPS, {"label": "label", "ignore": ["travel=bus"]}),
        (TRIPS, {"label": "label", "features": ["x", "travel=bus"]}),
        (TRIPS, {"label": "label", "reference": {"Town": "c", "label": "1"}}),
        (TRIPS, {"label": "mood", "reference": {"mood": "r"}}),
    ],
    ids=range(7),
)
def test_a_saved_codebook_repeats_the_run(table, settings, tmp_path):
    first = linclass.stats(table, **settings)
    linclass.save_codebook(first, path := tmp_path / "codebook.json")
    assert weights(linclass.stats(table, codebook=path)) == weights(first)


def test_a_setting_brings_back_an_option_that_the_codebook_ignores():
    text = TRIPS.to_csv(index=False)
    saved = dataset_of(text, label="label", ignore=("travel=bus",)).codebook_text({})
    assert "travel=bus" in feature_names(dataset_of(text, codebook=saved, include=("travel=bus",)))


def test_a_labelled_variable_that_is_declared_a_number_holds_its_codes():
    assert contents(dataset_of(TRIAL, numeric=("stage",)))["stage"] == trial()["stage"].tolist()


@pytest.mark.parametrize("code", ["3", "grave"])
@pytest.mark.parametrize("numeric", [(), ("stage",)])
def test_a_missing_value_is_named_by_its_code_or_its_label(code, numeric):
    dataset = dataset_of(TRIAL, missing={"stage": (code,)}, numeric=numeric)
    assert (dataset.columns[1].blank == (trial()["stage"] == 3)).all()
    assert not warnings_of(dataset)


def test_a_missing_code_that_matches_nothing_is_warned_of():
    for name, code, held in [("ward", "nroth", '"north"'), ("age", "-9", " to ")]:
        note = note_of(dataset_of(month(), missing={name: (code,)}), "unmatched-code")
        assert note.warning
        assert code in str(note.text)
        assert held in str(note.text)
    assert not warnings_of(dataset_of(month(), missing={"age": ("999.0",), "ward": ("east",)}))


def with_labels(values, labels):
    frame = trial().assign(n=np.resize(np.array(values, float), 80))
    return dta(frame, variable_value_labels={"stage": STAGES, "n": labels})


@pytest.mark.parametrize(
    ("values", "labels", "kept"),
    [
        ([*range(60, 79), 98], {98: "Unsure"}, (60, 78)),
        ([-9, -8, -1, 0, 1, 2], {-9: "Unsure", -8: "Refused", -1: "Not asked"}, (0, 2)),
        ([1, 2, 3, 4, 5, 2, 3, 7], {1: "Low", 5: "High", 7: "Unsure"}, (1, 5)),
    ],
)
def test_labelled_values_beyond_the_amounts_are_asked_about(values, labels, kept):
    def ends(**settings):
        dataset = dataset_of(data, label="relapse", **settings)
        return dataset.columns[3].known.min(), dataset.columns[3].known.max(), dataset.questions

    data = with_labels(values, labels)
    low, high, (asked,) = ends()
    assert '("Unsure")' in str(asked.text)
    assert (low, high) == kept
    answered = [ends(**it.settings) for it in asked.offers]
    assert answered == [(*kept, []), (min(values), max(values), [])]


@pytest.mark.parametrize("values", [range(1, 8), range(2, 8)])
def test_the_labelled_ends_of_a_scale_are_not(values):
    assert not dataset_of(with_labels(values, {1: "Low", 7: "High"}), label="relapse").questions


def test_a_mistyped_key_is_refused_and_another_tools_key_is_not():
    with pytest.raises(InputError, match='"missingvalues" should be spelled "missingValues"'):
        dataset_of(month(), codebook=edited(SAVED, "age", missingvalues=["999"]))
    with pytest.raises(InputError, match='"leftOutRows"'):
        dataset_of(month(), codebook=json.dumps(json.loads(SAVED) | {"leftOutRow": []}))
    theirs = ("description", "constraints", "trueValues", "falseValues", "groupChar", "rdfType")
    other = edited(SAVED, "age", **dict.fromkeys(theirs, ""))
    assert feature_names(dataset_of(month(), codebook=other)) == ["age", "ward"]


@pytest.mark.parametrize("count", [6, 50])
def test_an_answer_that_was_written_in_is_not_saved(count):
    plain = journeys()[0]
    table = plain.copy()
    table.loc[: count - 1, "travel"] += [f";Other: ask Secret{at}" for at in range(count)]
    found = linclass.stats(table)
    assert weights(found) == weights(linclass.stats(plain))
    saved = found.prepared.dataset.codebook_text({})
    again = linclass.stats(table, codebook=saved)
    for text in (saved, found.model.to_text(), *map(linclass.report_text, (found, again))):
        assert "Secret" not in text
    assert f"{count} in all" in str(note_of(found.prepared.dataset, "rare-options").text)


def test_a_column_that_no_row_has_a_value_in_tells_of_its_stray_cells():
    def ages(unit):
        return month(age=[f"{at} {unit}" for at in picks(range(20, 80), 60)])

    with pytest.raises(InputError, match=r'no value for "age".*months" in row 2.*not numbers'):
        linclass.stats(ages("months"), codebook=dataset_of(ages("years")).codebook)
