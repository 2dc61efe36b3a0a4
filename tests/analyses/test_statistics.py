"""Statistics of small typed tables, from text to JSON."""

import json
import math

import numpy as np
import pytest

from linclass.analyses.statistics import Statistics
from linclass.core.jobs import complete
from linclass.core.messages import InputError
from linclass.experiment.estimation import estimating
from linclass.experiment.settings import Settings
from linclass.guess import type_columns
from linclass.read import read_table

X = np.arange(1, 9)
Y = np.array([0, 0, 1, 0, 1, 0, 1, 1])
NUMBERS = ("estimate", "std_error", "z", "p_value", "odds_ratio", "ci_low", "ci_high")


def csv(**columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    return "\n".join(",".join(map(str, row)) for row in rows)


def stats_json(source, **changes):
    settings = Settings(**changes)
    dataset = type_columns(read_table(source, settings.read_options()), settings.column_choices())
    return json.loads(
        json.dumps(
            Statistics.of(complete(estimating(dataset, settings))).to_json(), allow_nan=False
        )
    )


def term(result, name):
    (found,) = (each for each in result["estimates"] if each["term"] == name)
    return found


def pair(result, name):
    return term(result, name)["estimate"], term(result, name)["std_error"]


def note(result, kind):
    (found,) = (each for each in result["notes"] if each["kind"] == kind)
    return found


def counted_table(counts):
    """From {(group, label): rows}."""
    rows = [",".join(cell) for cell, times in counts.items() for _ in range(times)]
    return "\n".join(["group,y", *rows])


def test_base_table():
    result = stats_json(csv(x=X, y=Y))
    assert pair(result, "intercept") == pytest.approx((-2.673380, 2.120728), abs=1e-6)
    assert pair(result, "x") == pytest.approx((0.594084, 0.432242), abs=1e-6)
    assert result["log_likelihood"] == pytest.approx(-4.224791, abs=1e-6)
    assert (result["rows_used"], result["unbounded"], result["separation"]) == (8, [], None)
    assert not any(each["warning"] for each in result["notes"])


@pytest.mark.parametrize(("offset", "unit"), [(20240100, 1), (0, 1e-6), (0, 1e9)])
def test_other_units(offset, unit):
    result = stats_json(csv(x=X * unit + offset, y=Y))
    assert result["log_likelihood"] == pytest.approx(-4.224791, abs=1e-6)
    assert np.multiply(pair(result, "x"), unit) == pytest.approx([0.594084, 0.432242], abs=1e-6)
    assert (term(result, "x")["odds_ratio"] is None) == (unit == 1e-6)
    assert not any(each["warning"] for each in result["notes"])


@pytest.mark.parametrize("names", ["False True", "no yes", "1 2", "-1 1", "否 是"])
def test_the_positive_class_is_modelled_and_named(names):
    negative, positive = names.split()
    result = stats_json(csv(x=X, y=np.where(Y, positive, negative)))
    assert term(result, "x")["estimate"] == pytest.approx(0.594084, abs=1e-6)
    assert (term(result, "x")["class"], result["reference_class"]) == (positive, negative)
    assert f'"{positive}" rather than "{negative}"' in note(result, "modelled-class")["message"]


@pytest.mark.parametrize(
    "changes",
    [
        {"positive": "0"},
        {"reference": {"y": "1"}},
        {"reference": {"Y": "1.0"}},
        {"positive": "1", "reference": {"y": "1"}},
    ],
)
def test_the_modelled_class_can_be_chosen(changes):
    slope = term(stats_json(csv(x=X, y=Y), **changes), "x")
    assert (slope["class"], slope["estimate"]) == ("0", pytest.approx(-0.594084, abs=1e-6))


def test_redundant_pair_is_named_and_its_effect_is_not_split():
    result = stats_json(csv(inches=X, cm=(2.54 * X).round(2), y=Y))
    assert pair(result, "inches") == pytest.approx((0.594084, 0.432242), abs=1e-6)
    assert pair(result, "intercept") == pytest.approx((-2.673380, 2.120728), abs=1e-6)
    assert (result["redundant"], term(result, "cm")["status"]) == (["cm"], "redundant")
    message = note(result, "redundant")["message"]
    assert message.startswith('"cm" is redundant: it can be worked out from "inches".')


def test_complete_separation_gives_no_numbers_and_offers_firth():
    table = csv(x=[1, 2, 3, 7, 8, 9], y=[0, 0, 0, 1, 1, 1])
    result = stats_json(table)
    assert (result["separation"], result["unbounded"]) == ("complete", ["intercept", "x"])
    assert {each[field] for each in result["estimates"] for field in NUMBERS} == {None}
    assert note(result, "separation")["message"].startswith('"x" separates the classes')
    (fix,) = note(result, "separation")["fixes"].values()
    mended = stats_json(table, **fix)
    assert (mended["firth"], mended["unbounded"]) == (True, [])
    assert term(mended, "x")["estimate"] > 0


def test_quasi_complete_separation_keeps_the_finite_terms():
    result = stats_json(csv(flag=[0, 0, 0, 0, 0, 1, 1, 1], y=[0, 0, 0, 1, 1, 1, 1, 1]))
    assert (result["unbounded"], term(result, "flag")["status"]) == (["flag"], "unbounded")
    assert {term(result, "flag")[field] for field in NUMBERS} == {None}
    assert pair(result, "intercept") == pytest.approx((-0.405465, 0.912871), abs=1e-6)
    assert "3 of 8 rows" in note(result, "separation")["message"]


def test_a_separated_reference_level_can_be_swapped():
    counts = {("a", "0"): 3, ("b", "0"): 4, ("b", "1"): 2, ("c", "0"): 1, ("c", "1"): 3}
    result = stats_json(counted_table(counts))
    assert result["unbounded"] == ["intercept", "group=b", "group=c"]
    fix = note(result, "separation")["fixes"]['Make "b" the reference of "group"']
    mended = stats_json(counted_table(counts), **fix)
    assert mended["references"] == [{"column": "group", "level": "b", "levels": ["a", "b", "c"]}]
    assert mended["unbounded"] == ["group=a"]
    error = math.sqrt(1 / 4 + 1 / 2 + 1 + 1 / 3)
    assert pair(mended, "group=c") == pytest.approx((math.log(6), error))


def test_an_empty_cell_unbounds_one_term_of_one_class():
    counts = {("a", "p"): 2, ("a", "q"): 3, ("a", "r"): 4, ("b", "p"): 5, ("b", "q"): 1}
    result = stats_json(counted_table(counts))
    found = {(each["class"], each["term"]): each["odds_ratio"] for each in result["estimates"]}
    assert found == {
        ("q", "intercept"): pytest.approx(3 / 2),
        ("q", "group=b"): pytest.approx(2 / 15),
        ("r", "intercept"): pytest.approx(2),
        ("r", "group=b"): None,
    }
    assert note(result, "separation")["message"].endswith('"group=b" in class "r".')
    assert note(result, "separation")["fixes"] == {}


def test_incomplete_rows_are_counted_with_the_levels_and_classes_only_they_have():
    table = csv(x=[*X, "", "", 4], g=[*"bbccccbb", "a", "", "b"], y=[*Y, 2, 1, ""])
    result = stats_json(table, label="y")
    assert (result["rows_used"], result["rows_left_out"], result["classes"]) == (8, 3, ["0", "1"])
    assert [(each["column"], each["count"]) for each in result["left_out"]] == [("y", 1), ("x", 2)]
    assert result["terms"] == ["intercept", "x", "g=c"]
    assert note(result, "rows-left-out")["rows"] == [10, 11, 12]
    assert '"2"' in note(result, "class-left-out")["message"]
    (fix,) = note(result, "rows-left-out")["fixes"].values()
    assert stats_json(table, label="y", **fix)["rows_used"] == 9


def test_a_column_constant_on_the_complete_rows_is_named():
    table = csv(x=[*X, ""], g=[*"aaaaaaaab"], n=[5] * 8 + [6], y=[*Y, 1])
    result = stats_json(table)
    assert '"g" and "n"' in note(result, "constant")["message"]
    assert pair(result, "x") == pytest.approx((0.594084, 0.432242), abs=1e-6)


def test_too_few_complete_rows():
    with pytest.raises(InputError, match=r'two classes.*4 with no value for "x"'):
        stats_json(csv(x=np.where(Y, "", X), z=X % 3, y=Y))


def test_weights_are_frequencies():
    times = np.array([2, 1, 3, 0, 1, 4, 1, 2])
    weighted = stats_json(csv(x=X, n=times, y=Y), weight_column="n")
    repeated = stats_json(csv(x=X.repeat(times), y=Y.repeat(times)))
    assert pair(weighted, "x") == pytest.approx(pair(repeated, "x"))
    assert weighted["aic"] == pytest.approx(repeated["aic"])
    assert (weighted["rows_used"], weighted["total_weight"]) == (7, 14)
    assert weighted["left_out"] == [{"reason": "no weight", "column": "n", "count": 1}]


@pytest.mark.parametrize(
    ("reference", "message"),
    [({"z": "1"}, 'no column "z"'), ({"x": "1"}, "read as numbers"), ({"y": "7"}, '"0" and "1"')],
)
def test_a_bad_reference_is_explained_and_every_fix_works(reference, message):
    with pytest.raises(InputError, match=message) as caught:
        stats_json(csv(x=X, y=Y), reference=reference)
    assert caught.value.fixes
    for fix in caught.value.fixes.values():
        assert stats_json(csv(x=X, y=Y), **{"reference": reference, **fix})["rows_used"] == 8


def test_too_many_estimates_are_refused():
    pixels = np.random.default_rng(0).random((400, 50)).round(2)
    table = csv(**{f"p{at}": values for at, values in enumerate(pixels)}, y=np.arange(50) % 10)
    with pytest.raises(InputError, match="3,609 estimates"):
        stats_json(table)


def test_leaving_a_column_out_is_offered_only_if_it_brings_rows_back():
    def offers(**columns):
        notes = stats_json(csv(**columns, y=[*Y, "", 1]), label="y")["notes"]
        return next(list(note["fixes"]) for note in notes if note["kind"] == "rows-left-out")

    assert offers(a=[*X, "", 3], b=[*X[::-1] ** 2, 5, 6]) == []
    assert offers(a=[*X, "", 3], b=[*X[::-1] ** 2, 5, ""]) == ['Leave out "b"']


def test_a_ratio_too_large_for_a_float_keeps_its_logarithm():
    found = term(stats_json(csv(x=X * 1e-6, y=Y)), "x")
    assert (found["odds_ratio"], found["ci_low"], found["ci_high"]) == (None, None, None)
    ends = [1e6 * (0.594084 + side * 1.959964 * 0.432242) for side in (-1, 1)]
    assert [found["estimate_low"], found["estimate_high"]] == pytest.approx(ends, rel=1e-5)
