"""Made-up tables whose meaning was once guessed wrongly. The right numbers are statsmodels'."""

from pathlib import Path

import pytest

import linclass
from linclass.core.questions import with_answers
from tests.columns.tables import CASES
from tests.reading import dataset_of

MEANING = Path(__file__).parents[1] / "fixtures" / "meaning"
REDCAP = {"ignore": ("redcap_repeat_instrument", "redcap_repeat_instance")}

# The file, its settings, the right answer if it asks, the log-likelihood and one estimate.
RIGHT = [
    ("measured-count.csv", {}, None, -32.102785, "leaf_count", 0.125301),
    ("small-codes.csv", {}, "It means missing", -93.426588, "trust", 0.980117),
    ("trait-as-group.csv", {}, "Treat the rows as unrelated", -71.30112, "area_rent", 0.000175),
    ("size-as-group.csv", {}, None, -100.229634, "household", 0.951022),
    ("unlisted-id.csv", {}, 'Group the rows by "住院号"', -160.402262, "年龄", 0.020089),
    ("restarting-ids.csv", {}, "They start again", -156.0006, None, None),
    ("none-as-zero.csv", {}, "It means 0", -97.608341, "falls_last_year", 0.532148),
    ("real-nines.csv", {"label": "refunded"}, None, -81.044396, "price", 0.033027),
    ("class-as-feature.csv", {}, 'Predict "promoted"', -114.729077, None, None),
    ("baseline-rows.csv", REDCAP, None, -106.039125, "age", 0.09193),
    ("events-trials.csv", {}, 'Model the events in "dead"', -133.220847, "dose", 0.859147),
    ("multi-select.csv", {}, None, -142.017109, "常用的出行方式（多选）=地铁", 1.188162),
    ("worded-units.csv", {}, None, -83.85065, "年龄", 0.104858),
    ("repeating-names.csv", {}, None, -258.878676, None, None),
    ("mixed-dates.xlsx", {}, None, -88.617775, None, None),
    ("chinese-positive.csv", {}, None, -48.309413, "直径", 0.317643),
    ("band-order.csv", {}, None, -110.13356, "age_band=65+", 2.700583),
    ("form-status.csv", {}, None, -53.712295, None, None),
    ("contact-number.csv", {}, None, -43.763421, None, None),
]


def answered(name, settings, answer):
    questions = dataset_of(MEANING / name, **settings).questions
    assert len(questions) == (answer is not None), [it.message for it in questions]
    fixes = [fix for it in questions for fix in it.offers if str(fix.label) == answer]
    return with_answers(settings, fixes)


def terms_of(found):
    return {it["term"].strip("`"): it for it in found["estimates"]}


@pytest.mark.parametrize(("name", "settings", "answer", "ll", "term", "estimate"), RIGHT)
def test_a_case_comes_right_at_once_or_after_one_answer(name, settings, answer, ll, term, estimate):
    settings = answered(name, settings, answer)
    found = linclass.stats(MEANING / name, **settings).to_json()
    assert found["log_likelihood"] == pytest.approx(ll, abs=1e-4)
    assert term is None or terms_of(found)[term]["estimate"] == pytest.approx(estimate, abs=1e-6)

    codebook = dataset_of(MEANING / name, **settings).codebook.to_text()
    again = linclass.stats(MEANING / name, codebook=codebook).to_json()
    assert terms_of(again) == terms_of(found)
    model = linclass.train(MEANING / name, **settings).model
    loaded = linclass.Model.from_text(model.to_text())
    assert loaded.to_text() == model.to_text()
    assert (
        loaded.predictions(MEANING / name).outputs == model.predictions(MEANING / name).outputs
    ).all()


@pytest.mark.parametrize(
    ("name", "term", "error"),
    [
        ("unlisted-id.csv", "年龄", 0.015555),
        ("restarting-ids.csv", "arm=sham", 0.351077),
        ("events-trials.csv", "dose", 0.10296),
    ],
)
@pytest.mark.filterwarnings("ignore:.*Guessed")
def test_the_errors_are_those_of_the_right_groups_and_cases(name, term, error):
    found = terms_of(linclass.stats(MEANING / name, guess=True).to_json())
    assert found[term]["std_error"] == pytest.approx(error, abs=1e-6)


def test_a_true_minus_nine_is_asked_about():
    settings = answered("real-negative-nines.csv", {}, "It is a real value")
    assert (
        linclass.stats(MEANING / "real-negative-nines.csv", **settings).to_json()["rows_used"] == 30
    )


@pytest.mark.parametrize("path", sorted(MEANING.iterdir()), ids=lambda it: it.name)
def test_every_answer_closes_its_question_and_the_first_changes_nothing(path):
    dataset = dataset_of(path)
    for asked in dataset.questions:
        for fix in asked.offers:
            after = dataset_of(path, **fix.settings)
            assert asked.message not in [it.message for it in after.questions]
            is_same = after.codebook.to_text() == dataset.codebook.to_text()
            assert is_same == (fix is asked.offers[0])


@pytest.mark.parametrize(
    "path",
    [it for it in sorted(CASES.glob("*.csv")) if "-new" not in it.name],
    ids=lambda it: it.name,
)
def test_a_plain_table_gets_no_question_about_its_columns(path):
    assert [it.message for it in dataset_of(path).questions if it.column] == []
