"""What is built on a fit, against statsmodels and R's frozen answers on seeded tables."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import special, stats

import linclass
from linclass import InputError
from tests.experiment.made_up import trial, with_visits

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
TERMS = "age*sex + log(dose) + site"
THEIRS = "age*sex + np.log(dose) + site"


def ours(frame, terms=TERMS, **settings):
    return linclass.stats(frame, label="y", terms=terms, **{"group": "", **settings})


def theirs(frame, terms=THEIRS):
    return smf.mnlogit(f"y ~ {terms}", frame).fit(disp=0, tol=1e-12)


def test_tests_inflation_influence_and_auc_agree_with_r():
    """car's Anova and vif, cooks.distance, BIC and pROC's ci.auc; sandwich's vcovCL for groups."""
    found = ours(trial())
    assert [it.term for it in found.tests] == ["age", "sex", "log(dose)", "site", "age:sex"]
    expected = [1.1166337299, 0.0499394228, 0.3097549050, 2.6966067475, 0.9554060252]
    assert [it.statistic for it in found.tests] == pytest.approx(expected, abs=1e-6)
    checks = found.diagnostics
    expected = [2.280247487, 26.418916399, 1.017852225, 1.023926525, 28.481659940]
    assert [it.gvif for it in checks.inflation] == pytest.approx(expected)
    assert [it.row for it in checks.influential] == [239, 304, 139, 220, 362]
    assert checks.influential[0].cooks_distance == pytest.approx(0.020152874268)
    assert checks.events_per_estimate == trial().y.value_counts().min() / 6
    scores = found.scores
    expected = [0.5095878156, 0.5657065707, 0.6218253257]
    assert [scores.auc_low, scores.auc, scores.auc_high] == pytest.approx(expected)
    assert found.bic == pytest.approx(590.7802713)
    clustered = ours(with_visits(trial()), group="patient").tests
    assert {it.method for it in clustered} == {"wald"}
    expected = [1.06085, 0.11952, 0.32644, 2.37585, 0.78400]
    assert [it.statistic for it in clustered] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(("classes", "sites"), [(2, 14), (3, 3), (3, 12)])
def test_whole_terms_respect_marginality(classes, sites):
    frame = trial(900, classes, sites)
    pairs = {
        "age": ("age + sex + np.log(dose) + site", "sex + np.log(dose) + site"),
        "site": (THEIRS, "age*sex + np.log(dose)"),
        "age:sex": (THEIRS, "age + sex + np.log(dose) + site"),
    }
    tests = {it.term: it for it in ours(frame).tests}
    for term, formulas in pairs.items():
        large, small = (theirs(frame, it) for it in formulas)
        statistic, df = 2 * (large.llf - small.llf), large.df_model - small.df_model
        expected = statistic, df, stats.chi2.sf(statistic, df)
        found = tests[term].statistic, tests[term].df, tests[term].p_value
        assert found == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("classes", [2, 3])
def test_plain_effects_agree_with_statsmodels(classes):
    frame = trial(classes=classes).assign(noise=np.sin(np.arange(400)))
    margins = theirs(frame, "age + dose + noise").get_margeff()
    effects = ours(frame, "age + dose + noise").effects
    shown = slice(1, None) if classes == 2 else slice(None)
    assert [it.estimate for it in effects] == pytest.approx(margins.margeff.T[shown].ravel())
    assert [it.std_error for it in effects] == pytest.approx(margins.margeff_se.T[shown].ravel())


def by_delta_method(fit, function):
    flat = fit.params.to_numpy().ravel("F")
    steps = np.diag(1e-4 * fit.bse.to_numpy().ravel("F"))
    slopes = np.array([(function(flat + it) - function(flat - it)) / 2 / it.sum() for it in steps])
    return function(flat), np.sqrt(np.diag(slopes.T @ fit.cov_params().to_numpy() @ slopes))


def design(frame, new):
    import patsy

    return np.asarray(patsy.dmatrix(patsy.dmatrix(THEIRS, frame).design_info, new))


def probabilities(X, flat):
    return special.softmax(np.c_[np.zeros(len(X)), X @ flat.reshape(-1, X.shape[1]).T], axis=1)


@pytest.mark.parametrize(("classes", "sites"), [(2, 3), (3, 11)])
def test_effects_go_through_every_term_of_a_column(classes, sites):
    frame = trial(700, classes, sites)
    fit, effects, h = theirs(frame), ours(frame).effects, 1e-4
    changes = {
        "age": ({"age": frame.age + h / 2}, {"age": frame.age - h / 2}, h),
        "dose": ({"dose": frame.dose + h / 2}, {"dose": frame.dose - h / 2}, h),
        "sex=male": ({"sex": "male"}, {"sex": "female"}, 1),
        "site=s02": ({"site": "s02"}, {"site": "s00"}, 1),
    }
    for term, (*sides, size) in changes.items():
        high, low = (design(frame, frame.assign(**it)) for it in sides)

        def effect(flat, high=high, low=low, size=size):
            change = (probabilities(high, flat) - probabilities(low, flat)).mean(axis=0) / size
            return change[1:] if classes == 2 else change

        found = [(it.estimate, it.std_error) for it in effects if it.term == term]
        np.testing.assert_allclose(np.transpose(found), by_delta_method(fit, effect), rtol=1e-4)


@pytest.mark.parametrize("classes", [2, 3])
def test_a_saved_model_and_the_effect_plot_have_the_delta_methods_intervals(classes, tmp_path):
    frame = trial(classes=classes)
    found = ours(frame, at={"dose": 2, "site": "s01"})
    found.save(tmp_path / "model.json")
    drawn = found.effect_curves("age", "sex")
    new = pd.DataFrame({"age": drawn.x, "dose": 2.0, "site": "s01", "sex": "male"})
    X = design(frame, new)
    middle, error = by_delta_method(
        theirs(frame), lambda it: special.logit(probabilities(X, it)).ravel()
    )
    expected = special.expit([middle - 1.959964 * error, middle + 1.959964 * error])
    predicted = linclass.load(tmp_path / "model.json").predictions(new)
    np.testing.assert_allclose(predicted.intervals.reshape(2, -1), expected, rtol=1e-5)
    assert predicted.names[-2:] == [f"low({classes - 1})", f"high({classes - 1})"]
    last = drawn.curves[-1]
    assert (last.level, drawn.held) == ("male", {"dose": "2", "site": "s01"})
    np.testing.assert_allclose([last.low, last.high], predicted.intervals[:, :, -1], rtol=1e-9)


def flat_numbers(value):
    if isinstance(value, dict):
        return [number for it in value.values() for number in flat_numbers(it)]
    if isinstance(value, list | tuple):
        return [number for it in value for number in flat_numbers(it)]
    return [value] if isinstance(value, int | float) else []


@pytest.mark.parametrize("classes", [2, 3])
def test_counts_give_what_repeated_rows_give(classes):
    frame = trial(150, classes).assign(n=np.arange(150) % 3 + 1)
    settings = {"crude": True, "per": {"age": "sd"}, "against": "age + sex"}
    counted = ours(frame, weight_column="n", **settings)
    repeated = ours(frame.loc[frame.index.repeat(frame.n)], weight_column="", **settings)
    first, second = counted.to_json(), repeated.to_json()
    for key in ("tests", "effects", "odds_ratios", "scores", "bic"):
        assert flat_numbers(first[key]) == pytest.approx(flat_numbers(second[key]), 1e-7, 1e-6), key
    assert counted.comparison.second.bic == pytest.approx(repeated.comparison.second.bic)
    assert (
        counted.sample.columns[0].spreads[1].quartiles
        == repeated.sample.columns[0].spreads[1].quartiles
    )
    worst = (it.diagnostics.influential[0].cooks_distance for it in (counted, repeated))
    assert next(worst) == pytest.approx(next(worst))


def test_steps_crude_ratios_and_reference_rows():
    frame = trial()
    frame.loc[:9, "dose"] = np.nan
    found, used = ours(frame, "age + dose + site", per={"age": 10}, crude=True), frame.dropna()
    rows = {it.term: it for it in found.odds_ratios}
    for ratio, terms in ((rows["age"].adjusted, "age + dose + site"), (rows["age"].crude, "age")):
        fit = smf.logit(f"y ~ {terms}", used).fit(disp=0)
        expected = np.exp(10 * np.array([fit.params["age"], *fit.conf_int().loc["age"]]))
        assert [ratio.odds_ratio, ratio.ci_low, ratio.ci_high] == pytest.approx(expected)
    for site, outcomes in used.groupby("site").y:
        row = rows[f"site={site}"]
        assert (row.size, row.events) == (len(outcomes), outcomes.sum())
        assert (row.status == "reference") == (site == "s00")
    for per in ({"site": 2}, {"age": 0}, {"age": "nan"}, {"nothing": 1}):
        with pytest.raises(InputError, match="step"):
            ours(frame, per=per)


def test_models_are_compared_on_the_rows_that_both_have():
    frame = trial(classes=3)
    frame.loc[:19, "dose"] = np.nan
    found = ours(frame, "age + sex").compare_with(ours(frame, "age*sex + dose"))
    small, large = (theirs(frame.dropna(), it) for it in ("age + sex", "age*sex + dose"))
    assert (found.rows_used, found.nested, found.test.df) == (380, True, 4)
    assert found.test.statistic == pytest.approx(2 * (large.llf - small.llf))
    assert (found.first.aic, found.second.bic) == pytest.approx((small.aic, large.bic))
    assert ours(frame, "spline(age, 3)", against="age").comparison.test.df == 4
    apart = ours(frame, "log(dose) + age", against="dose").comparison
    assert (apart.nested, apart.test) == (False, None)
    with pytest.raises(InputError, match="same table"):
        ours(frame).compare_with(ours(trial(classes=3, seed=1)))


@pytest.mark.parametrize("settings", [{"group": "patient"}, {"firth": True}])
def test_dropping_one_term_is_that_terms_test(settings):
    found = ours(with_visits(trial()), "age + site", against="age", **settings)
    assert found.comparison.test.statistic == pytest.approx(found.tests[1].statistic, abs=1e-6)
    if found.firth:
        assert found.tests[0].p_value == pytest.approx(found.estimates[1].p_value, abs=1e-5)


@pytest.mark.parametrize("sites", [3, 12])
def test_a_separated_level_spoils_only_its_own_answers(sites):
    frame = trial(600, sites=sites)
    frame.loc[frame.site == "s02", "y"] = 0
    found, rest = ours(frame, "age + site"), frame[frame.site != "s02"]
    fit = theirs(rest, "age + site")
    assert found.unbounded == ["site=s02"]
    assert found.tests[1].statistic == pytest.approx(2 * (fit.llf - theirs(frame, "age").llf))
    effects, margins = {it.term: it for it in found.effects}, fit.get_margeff()
    expected = np.array([margins.margeff[-1, 1], margins.margeff_se[-1, 1]]) * len(rest) / 600
    assert [effects["age"].estimate, effects["age"].std_error] == pytest.approx(expected)
    assert [term for term, it in effects.items() if it.estimate is None] == ["site=s02"]
    assert found.effect_curves("site").curves[0].probability.count(None) == 1
    with pytest.raises(InputError, match="cannot predict") as caught:
        found.predict(frame)
    assert list(caught.value.fixes.values()) == [{"firth": True}]


def test_a_copy_adds_nothing_to_test():
    frame = trial().assign(months=lambda it: 12 * it.age)
    found = ours(frame, "age + months + sex")
    assert [(it.df, it.p_value is None) for it in found.tests] == [(0, True), (0, True), (1, False)]
    assert [it.term for it in found.effects if it.estimate is None] == ["months"]


def test_calibration_and_shares_on_other_rows():
    frame = trial(1200, seed=3)
    found, new = ours(frame[:200]), frame[200:]
    scored, p = linclass.evaluate(found, new, threshold=0.4), found.predict_proba(new)[:, 1]
    line = sm.Logit(new.y, sm.add_constant(special.logit(p))).fit(disp=0)
    shift = sm.GLM(new.y, np.ones(len(p)), sm.families.Binomial(), offset=special.logit(p)).fit()
    (positive,) = scored.against_rest
    calibration = positive.calibration
    assert [scored.calibration_slope, calibration.slope.std_error, calibration.line_intercept] == (
        pytest.approx([line.params.iloc[1], line.bse.iloc[1], line.params.iloc[0]])
    )
    assert [scored.calibration_intercept, calibration.intercept.std_error] == pytest.approx(
        [shift.params.iloc[0], shift.bse.iloc[0]], rel=1e-4
    )
    assert scored.brier == pytest.approx(np.mean((p - new.y) ** 2))
    assert [it.size for it in calibration.bins] == [100] * 10
    hits = int(((p > 0.4) & (new.y == 1)).sum())
    for share, among in (
        (positive.sensitivity, new.y),
        (positive.positive_predictive_value, p > 0.4),
    ):
        expected = sm.stats.proportion_confint(hits, among.sum(), method="wilson")
        assert (share.low, share.high) == pytest.approx(expected)


def test_copies_within_a_group_do_not_narrow_the_aucs_interval():
    frame = trial(200).assign(patient=np.arange(200))
    model = ours(frame).model
    once = linclass.evaluate(model, frame, group="")
    thrice = linclass.evaluate(model, pd.concat([frame] * 3), group="patient")
    assert (thrice.auc_low, thrice.auc_high) == pytest.approx((once.auc_low, once.auc_high))
