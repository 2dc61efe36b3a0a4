"""The calculator link gives the model's numbers, and nothing of any row."""

import base64
import json
import re
import zlib

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from click.testing import CliRunner

import linclass
from linclass.cli.commands import main
from linclass.export.calculator import open_calculator
from tests.bridge.calls import call
from tests.bridge.clinic import FORMULA, TERMS, as_csv, clinic

FRAME = clinic()
pytestmark = pytest.mark.filterwarnings("ignore")


def link_of(frame=FRAME, **settings):
    found = linclass.stats(as_csv(frame), **{"label": "ill", "terms": TERMS} | settings)
    site, packed = linclass.calculator_link(found, "https://a.example/#x").split("#calculator=")
    assert site == "https://a.example/"
    return found, packed


def unpacked(packed):
    return zlib.decompress(base64.urlsafe_b64decode(packed + "==")).decode()


def packed_as_link(text):
    return base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()


def form(packed, **typed):
    return call("calculate", link=packed, typed=list(typed.items()))["value"]


def test_the_probability_and_its_interval_are_statsmodels():
    row = {"age": 61, "dose": 2.5, "ward": "west", "smoke": 1}
    oracle = smf.logit(f"ill ~ {FORMULA}", FRAME).fit(disp=0)
    expected = oracle.get_prediction(pd.DataFrame([row])).summary_frame().iloc[0]
    shown = form(link_of()[1], **{name: str(it) for name, it in row.items()})
    assert shown["chances"][0]["places"] == pytest.approx(
        [expected.ci_lower, expected.predicted, expected.ci_upper], abs=1e-7
    )
    assert [it["levels"] for it in shown["fields"]][2:] == [["east", "north", "west"], ["0", "1"]]


@pytest.mark.parametrize(
    "settings",
    [
        {"label": "grade", "terms": "log(age) + dose^2 + ward:smoke"},
        {"group": "family"},
        {"weight_column": "n", "firth": True},
        {"terms": "age + twice + ward"},
    ],
)
def test_it_predicts_as_the_model_does(settings):
    at = np.arange(len(FRAME))
    frame = FRAME.assign(n=1 + at % 3, family=at // 20, twice=2 * FRAME.age)
    found, packed = link_of(frame, **settings)
    theirs, ours = (
        it.predictions(as_csv(frame)) for it in (found.model, open_calculator(packed).model)
    )
    np.testing.assert_allclose(ours.probabilities, theirs.probabilities, atol=1e-12)
    np.testing.assert_allclose(ours.intervals, theirs.intervals, atol=1e-8)
    assert not any(it["doubt"] for it in form(packed)["fields"])


def test_no_cell_identifier_or_unused_column_is_in_it():
    frame = FRAME[:299].assign(family=np.arange(299) // 3 + 70_000)
    found, packed = link_of(frame, group="family", missing={"age": ["-12345"]})
    numbers = {*frame.age, *frame.dose, *frame.family}
    in_text = lambda text: {float(it) for it in re.findall(r"\d+\.?\d*", text)}  # noqa: E731
    assert len(numbers & in_text(found.model.to_text())) == 6  # Extremes and medians.
    text = unpacked(packed)
    assert not numbers & in_text(text)
    assert not re.search("MRN|patient|family|grade|12345", text)
    root = np.array(json.loads(text)["covariance"]["root"])
    assert root.shape == (8, 8)
    assert not np.triu(root, 1).any()


def test_a_rare_level_is_left_out():
    rare = "zz Dr Zorn"
    frame = FRAME.assign(ward=FRAME.ward.mask(FRAME.index < 4, rare))
    found, packed = link_of(frame, firth=True, terms="age*ward + smoke:ward")
    assert rare in found.model.to_text()
    assert "Dr" not in unpacked(packed)
    theirs, ours = (
        it.predictions(as_csv(frame[4:])) for it in (found.model, open_calculator(packed).model)
    )
    np.testing.assert_allclose(ours.intervals, theirs.intervals, atol=1e-8)


def test_one_persons_many_rows_do_not_make_a_level_common():
    frame = FRAME.assign(family=FRAME.index // 10, ward=FRAME.ward.mask(FRAME.index < 10, "Abel"))
    assert "Abel" not in unpacked(
        link_of(frame, group="family", terms="age + ward", reference={"ward": "east"})[1]
    )


def test_an_identifier_among_the_terms_is_refused():
    frame = FRAME[:40].assign(patient=FRAME.patient[:20].tolist() * 2)
    with pytest.raises(linclass.InputError, match='No level of "patient" has 5 cases'):
        link_of(frame, terms="age + patient", firth=True, group="", intervals="wald")


@pytest.mark.parametrize(
    ("typed", "doubt", "answers"),
    [
        ({"age": "96"}, "outside the range", True),
        ({"age": ""}, "Enter a number", False),
        ({"age": "old"}, "Enter a number", False),
        ({"dose": "0"}, 'log(dose) cannot take "0"', False),
    ],
)
def test_a_doubtful_value_is_flagged_and_never_filled_in(typed, doubt, answers):
    shown = form(link_of()[1], **typed)
    (flagged,) = (it for it in shown["fields"] if it["doubt"])
    assert flagged["name"] in typed
    assert doubt in flagged["doubt"]
    assert bool(shown["chances"]) == answers


def test_dates_percentages_and_decimal_commas_start_as_they_are_written():
    days = pd.Timestamp("2021-03-04") + pd.to_timedelta(FRAME.index * 7 % 500, "D")
    frame = FRAME.assign(
        day=days.strftime("%d.%m.%Y"), fat=(FRAME.index % 37 + 3).astype(str) + "%"
    )
    text = frame.to_csv(index=False, sep=";", decimal=",")
    found = linclass.stats(text, label="ill", terms="day + fat + dose")
    packed = linclass.calculator_link(found, "").split("=")[1]
    assert not any(it["doubt"] for it in form(packed)["fields"])
    row = {"day": "2021-09-01", "fat": "12%", "dose": "1,125"}
    assert form(packed, **row)["chances"][0]["places"][1] == pytest.approx(
        found.predict_proba(row | {"dose": 1.125})[0, 1]
    )


def test_a_damaged_link_gets_a_clear_error():
    packed = link_of()[1]
    saved = json.loads(unpacked(packed))
    edits = [{"calculator": None}, {"covariance": None}, {"coef": [[1]]}]
    texts = ["[" * 100_000, " " * 3_000_000, *(json.dumps(saved | it) for it in edits)]
    changed = packed[:200] + "AB"[packed[200] == "A"] + packed[201:]
    for link in ["", "é", packed[:-9], changed, packed * 40, *map(packed_as_link, texts)]:
        assert "damaged" in call("calculate", link=link, typed=[])["error"]["text"]


def test_the_terminal_prints_the_same_link_on_one_line():
    arguments = ["stats", "-", "--label", "ill", "--terms", TERMS, "--calculator", "https://a/"]
    printed = CliRunner().invoke(main, arguments, input=as_csv(FRAME)).stdout
    assert f"https://a/#calculator={link_of()[1]}" in printed.split()


@pytest.mark.parametrize(
    ("label", "terms"),
    [
        ("ill", "spline(pay, 4) + age"),
        ("ill", "spline(pay, 3)*smoke + log(age)"),
        ("grade", "spline(pay, 3) + spline(age, 3)"),
    ],
)
def test_no_knot_is_a_rows_value_and_the_predictions_stay(label, terms):
    pay = np.random.default_rng(1).lognormal(10, 0.7, len(FRAME)).round(2)
    frame = FRAME.assign(pay=pay)
    found, packed = link_of(frame, label=label, terms=terms)
    sent = open_calculator(packed).model
    knots = sent.spec.terms[0].factors[0].knots
    assert not set(knots) & set(pay)
    assert str(pay.max()) not in unpacked(packed)
    theirs, ours = (it.predictions(as_csv(frame)) for it in (found.model, sent))
    np.testing.assert_allclose(ours.probabilities, theirs.probabilities, atol=2e-4)
    np.testing.assert_allclose(ours.intervals, theirs.intervals, atol=5e-4)


def test_a_large_model_fits_with_fewer_digits_unless_they_would_move_an_interval():
    random = np.random.default_rng(0)
    numbers = pd.DataFrame(random.normal(size=(600, 99))).add_prefix("x")
    frame = numbers.assign(ill=random.integers(2, size=600)).round(3)
    found, packed = link_of(frame, terms=None)
    theirs, ours = (
        it.predictions(as_csv(frame[:50])) for it in (found.model, open_calculator(packed).model)
    )
    np.testing.assert_allclose(ours.intervals, theirs.intervals, atol=1e-5)
    # Far from 0, an error is a small difference of large numbers.
    with pytest.raises(linclass.InputError, match="too many estimates"):
        link_of(frame.assign(x0=frame.x0 + 1e6), terms=None)
