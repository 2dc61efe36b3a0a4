"""The statistics of proportional odds, against statsmodels, SciPy and R."""

import json

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from scipy import optimize, special, stats
from statsmodels.miscmodels.ordinal_model import OrderedModel
from statsmodels.tools.numdiff import approx_fprime, approx_hess

import linclass
from linclass.cli import main
from linclass.export.calculator import open_calculator
from tests.outside import outside_study

pytestmark = pytest.mark.filterwarnings("ignore")
GRADES = ["poor", "fair", "good", "best"]


def pupils(size=400, seed=0):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "hours": random.gamma(4, 2, size).round(1),
            "sleep": random.normal(7, 1, size).round(1),
            "track": random.choice(["arts", "maths", "trade"], size),
            "room": random.integers(60, size=size),
        }
    )
    ability = 0.2 * frame.hours + 0.3 * frame.sleep + (frame.track == "maths") + frame.room % 2
    codes = np.digitize(ability + random.logistic(size=size), [3.2, 4.4, 6])
    return frame.assign(grade=np.array(GRADES)[codes])


FRAME = pupils()
Y = FRAME.grade.map(GRADES.index).to_numpy()


def design(frame):
    columns = [frame.hours, frame.sleep, frame.track == "maths", frame.track == "trade"]
    return np.column_stack(columns).astype(float)


X = design(FRAME)


def fit(frame=FRAME, **settings):
    usual = {"terms": "hours + sleep + track", "group": "", "levels": {"grade": GRADES}}
    return linclass.stats(frame, label="grade", model="ordinal", **usual | settings)


def probabilities(parameters, X):
    """Of the slopes and then the cut points, by the textbook's differences."""
    below = special.expit(parameters[-3:] - (X @ parameters[:-3])[:, None])
    return np.diff(below, prepend=0, append=1, axis=1)


def row_logs(parameters):
    return np.log(probabilities(parameters, X)[np.arange(len(Y)), Y])


def oracle(X):
    model = OrderedModel(Y, X, distr="logit")
    found = model.fit(method="newton", disp=0)
    cuts = model.transform_threshold_params(found.params)[1:-1]
    return found, np.append(found.params[:-3], cuts)


ORACLE, BEST = oracle(X)
COVARIANCE = np.linalg.inv(-approx_hess(BEST, lambda it: row_logs(it).sum()))


def numbers(found, field):
    return [getattr(it, field) for it in (*found.estimates, *found.cut_point_estimates)]


def test_estimates_errors_and_criteria():
    found = fit()
    assert [it.term for it in found.estimates] == ["hours", "sleep", "track=maths", "track=trade"]
    assert numbers(found, "estimate") == pytest.approx(BEST, abs=1e-6)
    assert found.cut_points == pytest.approx(BEST[-3:], abs=1e-6)
    assert numbers(found, "std_error") == pytest.approx(np.sqrt(COVARIANCE.diagonal()), rel=1e-4)
    assert [it.adjusted.odds_ratio for it in found.odds_ratios if it.status == "estimated"] == (
        pytest.approx(np.exp(BEST[:4]), rel=1e-5)
    )
    assert [found.log_likelihood, found.aic, found.bic, found.likelihood_ratio.df] == (
        pytest.approx([ORACLE.llf, ORACLE.aic, ORACLE.bic, 4])
    )


def test_terms_are_tested_by_refitting_and_so_is_another_model():
    found = fit(against="hours + sleep", crude=True)
    ratios = [2 * (ORACLE.llf - oracle(np.delete(X, it, axis=1))[0].llf) for it in (0, 1, [2, 3])]
    assert [it.statistic for it in found.tests] == pytest.approx(ratios, abs=1e-5)
    assert [it.df for it in found.tests] == [1, 1, 2]
    assert (found.comparison.test.statistic, found.comparison.test.df) == (
        pytest.approx(ratios[2], abs=1e-5),
        2,
    )
    assert found.odds_ratios[0].crude.estimate == pytest.approx(oracle(X[:, :1])[1][0], abs=1e-6)


def test_proportional_odds_are_tested_against_a_slope_for_each_cut_point():
    def cost(parameters):
        shifts = X[:, 2:] @ np.column_stack([np.zeros(2), parameters[7:].reshape(2, 2)])
        below = special.expit(parameters[4:7] - (X @ parameters[:4])[:, None] - shifts)
        own = np.diff(below, prepend=0, append=1, axis=1)[np.arange(len(Y)), Y]
        return -np.log(own.clip(1e-300)).sum()

    freed = optimize.minimize(cost, np.append(BEST, np.zeros(4)))
    test = fit().proportional_odds[2]
    assert (test.term, test.df, test.method) == ("track", 4, "likelihood-ratio")
    assert test.statistic == pytest.approx(2 * (-freed.fun - ORACLE.llf), abs=1e-4)


def test_a_term_that_breaks_proportional_odds_is_found_with_and_without_groups():
    frame = pupils(3000)
    frame.loc[
        (frame.track == "trade") & (frame.grade == "best") & (frame.room % 4 > 0), "grade"
    ] = "good"
    for group, method in (("", "likelihood-ratio"), ("room", "wald")):
        hours, _, track = fit(frame, group=group).proportional_odds
        assert track.p_value < 1e-4 < hours.p_value
        assert track.method == method


def test_a_level_without_a_middle_class_has_no_test_of_proportional_odds():
    frame = FRAME[(FRAME.track != "trade") | FRAME.grade.isin(["poor", "best"])]
    found = fit(frame)
    assert [it.p_value is None for it in found.proportional_odds] == [False, False, True]
    assert found.separation is None


def test_too_large_a_model_has_no_such_test_and_says_so(monkeypatch):
    monkeypatch.setattr("linclass.analyses.proportional_odds.MOST_WORK", 1000)
    assert fit().to_json()["proportional_odds"] is None
    assert "too large to refit" in linclass.report_text(fit())


def test_effects_have_the_delta_methods_errors():
    def effects(parameters):
        along = [probabilities(parameters, X + np.array([h, 0, 0, 0])) for h in (1e-4, -1e-4)]
        levels = [
            probabilities(parameters, design(FRAME.assign(track=it))) for it in ("maths", "arts")
        ]
        return np.append(
            (along[0] - along[1]).mean(axis=0) / 2e-4, (levels[0] - levels[1]).mean(axis=0)
        )

    ours = [it for term in ("hours", "track=maths") for it in fit().effects if it.term == term]
    gradients = approx_fprime(BEST, effects, 1e-4, centered=True)
    assert [it.estimate for it in ours] == pytest.approx(effects(BEST), abs=1e-6)
    errors = np.sqrt((gradients @ COVARIANCE * gradients).sum(axis=1))
    assert [it.std_error for it in ours] == pytest.approx(errors, rel=1e-3)


def test_groups_get_the_sandwich_and_counts_are_repeated_rows():
    scores = pd.DataFrame(approx_fprime(BEST, row_logs, centered=True)).groupby(FRAME.room).sum()
    sandwich = (
        COVARIANCE @ (scores.T @ scores).to_numpy() @ COVARIANCE * len(scores) / (len(scores) - 1)
    )
    grouped = fit(group="room")
    assert numbers(grouped, "std_error") == pytest.approx(np.sqrt(sandwich.diagonal()), rel=1e-4)
    wald = BEST[2:4] @ np.linalg.solve(sandwich[2:4, 2:4], BEST[2:4])
    assert (grouped.tests[2].statistic, grouped.tests[2].df) == (pytest.approx(wald, rel=1e-4), 2)

    times = 1 + FRAME.room % 3
    counted = fit(FRAME.assign(n=times), weight_column="n", weights_are="counts")
    repeated = fit(FRAME.loc[FRAME.index.repeat(times)])
    assert numbers(counted, "std_error") == pytest.approx(numbers(repeated, "std_error"))
    assert [it.statistic for it in counted.proportional_odds] == pytest.approx(
        [it.statistic for it in repeated.proportional_odds]
    )


def test_the_profile_interval_is_where_the_deviance_reaches_its_critical_value():
    found = fit(intervals="profile")
    for at in (2, 5):
        for end in (numbers(found, "estimate_low")[at], numbers(found, "estimate_high")[at]):
            held = optimize.minimize(
                lambda rest: -row_logs(np.insert(rest, at, end)).sum(),  # noqa: B023
                np.delete(BEST + COVARIANCE[at] / COVARIANCE[at, at] * (end - BEST[at]), at),
            )
            assert 2 * (ORACLE.llf + held.fun) == pytest.approx(stats.chi2.ppf(0.95, 1), abs=2e-3)


def test_a_level_with_only_the_highest_class_is_unbounded_and_the_rest_are_limits():
    is_trade = FRAME.track == "trade"
    found = fit(FRAME.assign(grade=FRAME.grade.mask(is_trade, "best")))
    assert (found.separation, found.unbounded) == ("quasi-complete", ["track=trade"])
    without = fit(FRAME[~is_trade])
    assert np.delete(numbers(found, "std_error"), 3).tolist() == pytest.approx(
        numbers(without, "std_error")
    )
    assert json.dumps(found.to_json(), allow_nan=False)
    ranked = FRAME.assign(hours=Y + FRAME.hours / 100)
    assert fit(ranked).separation == "complete"
    assert "separates the classes completely" in linclass.report_text(fit(ranked))


def test_the_saved_model_and_the_calculator_predict_with_intervals(tmp_path):
    found = fit()
    found.save(tmp_path / "model.json")
    link = linclass.calculator_link(found, "").partition("=")[2]

    def log_odds(parameters):
        return special.logit(probabilities(parameters, X[:1])[0])

    gradients = approx_fprime(BEST, log_odds, centered=True)
    reach = 1.959964 * np.sqrt((gradients @ COVARIANCE * gradients).sum(axis=1))
    for model in (linclass.load(tmp_path / "model.json"), open_calculator(link).model):
        predicted = model.predictions(FRAME)
        np.testing.assert_allclose(predicted.probabilities, ORACLE.predict(), atol=1e-6)
        assert predicted.predicted == [GRADES[it] for it in ORACLE.predict().argmax(axis=1)]
        ends = special.expit(log_odds(BEST) + np.array([-reach, reach]))
        np.testing.assert_allclose(predicted.intervals[:, 0], ends, atol=1e-5)


def test_the_order_is_asked_for_and_the_model_is_offered_once_it_is_known():
    with pytest.raises(linclass.InputError, match='levels of "grade" in order'):
        fit(levels={})
    with pytest.raises(linclass.InputError, match="no reference class"):
        fit(reference={"grade": "good"})
    with pytest.raises(linclass.InputError, match="Firth"):
        fit(firth=True)

    def offers(**settings):
        notes = linclass.stats(FRAME, label="grade", terms="hours", **settings).notes
        return [it.settings for note in notes for it in note.offers]

    assert {"model": "ordinal"} in offers(levels={"grade": GRADES})
    assert {"model": "ordinal"} not in offers()


def test_rs_answers_on_housing():
    flags = "--label Sat --model ordinal --levels Sat=Low,Medium,High --weight-column Freq --json"
    references = "--reference Infl=Low --reference Type=Apartment --reference Cont=High"
    arguments = ["stats", str(outside_study("housing.csv")), *flags.split(), *references.split()]
    found = json.loads(CliRunner().invoke(main, arguments).stdout)
    high = next(it for it in found["estimates"] if it["term"] == "Infl=High")
    assert (high["estimate"], high["std_error"]) == pytest.approx((1.288819, 0.127156), abs=1e-6)
    assert found["cut_points"] == pytest.approx([-0.284069, 0.902774], abs=1e-6)
    assert found["log_likelihood"] == pytest.approx(-1739.575, abs=1e-3)
    for key, statistic in (("tests", 55.910), ("proportional_odds", 5.7337)):
        (test,) = (it for it in found[key] if it["term"] == "Type")
        assert (test["statistic"], test["df"]) == (pytest.approx(statistic, abs=5e-4), 3)


def test_levels_may_be_listed_with_chinese_commas(tmp_path):
    words = dict(zip(GRADES, ["差", "中", "良", "优"], strict=True))
    frame = pupils()[["hours", "grade"]]
    frame.assign(grade=frame.grade.astype(str).map(words)).to_csv(tmp_path / "a.csv", index=False)
    flags = ["--label", "grade", "--model", "ordinal", "--levels", "grade=差，中，良，优", "--json"]
    found = json.loads(CliRunner().invoke(main, ["stats", str(tmp_path / "a.csv"), *flags]).stdout)
    assert found["classes"] == list(words.values())
