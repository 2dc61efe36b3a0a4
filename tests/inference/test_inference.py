import math

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import optimize, special, stats

from linclass.core.distributions import chi_squared_tail
from linclass.core.messages import InputError
from linclass.inference.limits import refuse_if_too_large
from linclass.inference.significance import TermEstimate, term_estimate
from tests.inference.cases import X_BASE, Y_BASE, infer, sample, table


@pytest.mark.parametrize("class_count", [2, 3, 6])
def test_everything_agrees_with_statsmodels(class_count):
    X, y = sample(1500, class_count)
    ours, theirs = infer(X, y), sm.MNLogit(y, sm.add_constant(X)).fit(disp=0, tol=1e-12)
    low, high = np.exp(theirs.conf_int()).transpose(2, 0, 1)
    expected = {
        "estimate": theirs.params.T,
        "std_error": theirs.bse.T,
        "z": theirs.tvalues.T,
        "p_value": theirs.pvalues.T,
        "odds_ratio": np.exp(theirs.params.T),
        "ci_low": low,
        "ci_high": high,
    }
    for field, values in expected.items():
        np.testing.assert_allclose(table(ours, field), values, rtol=1e-7, err_msg=field)
    test = ours.likelihood_ratio
    np.testing.assert_allclose(
        [ours.log_likelihood, ours.aic, ours.mcfadden_r2, test.statistic, test.df, test.p_value],
        [theirs.llf, theirs.aic, theirs.prsquared, theirs.llr, theirs.df_model, theirs.llr_pvalue],
        rtol=1e-5,
    )


@pytest.mark.parametrize(("class_count", "firth"), [(2, False), (2, True), (3, False)])
def test_a_weight_counts_as_repeated_rows(class_count, firth):
    X, y = sample(80, class_count)
    times = np.random.default_rng(0).integers(1, 5, 80)
    weighted = infer(X, y, times.astype(float), firth)
    repeated = infer(X.repeat(times, axis=0), y.repeat(times), None, firth)
    for field in ("estimate", "std_error"):
        np.testing.assert_allclose(table(weighted, field), table(repeated, field), rtol=1e-8)
    assert weighted.likelihood_ratio.p_value == pytest.approx(repeated.likelihood_ratio.p_value)


@pytest.mark.parametrize("firth", [False, True])
@pytest.mark.parametrize(("offset", "unit"), [(20240100, 1), (1.7e15, 1), (0, 1e-200), (5, 1e200)])
def test_units_and_offsets_change_only_the_units(offset, unit, firth):
    base, moved = (infer(X, Y_BASE, None, firth) for X in (X_BASE, (X_BASE + offset) * unit))
    assert moved.log_likelihood == pytest.approx(base.log_likelihood, abs=1e-10)
    assert moved.estimates[0][1].estimate * unit == pytest.approx(base.estimates[0][1].estimate)
    assert moved.estimates[0][1].z == pytest.approx(base.estimates[0][1].z)


@pytest.mark.parametrize("wild", [1e3, 999999999, 1e15, 1e30])
def test_a_wild_value_on_the_right_side_changes_nothing(wild):
    ours = infer(np.vstack([X_BASE, [wild]]), np.append(Y_BASE, 1))
    slope = ours.estimates[0][1]
    assert (slope.estimate, slope.std_error) == pytest.approx((0.594084, 0.432242), abs=1e-6)


@pytest.mark.parametrize("level", [0, 1])
def test_a_term_that_only_certain_rows_inform_gets_no_estimate(level):
    x = np.vstack([X_BASE, [-400], [900]])
    flag = np.append(np.full(8, 1 - level), [level, level])
    ours = infer(np.c_[x, flag], np.append(Y_BASE, [0, 1]))
    assert (ours.separation, ours.flat) == (None, [(1, 2)] if level else [(1, 0), (1, 2)])
    assert ours.estimates[0][2] == TermEstimate()
    slope = ours.estimates[0][1]
    assert (slope.estimate, slope.std_error) == pytest.approx((0.594084, 0.432242), abs=1e-6)


def test_a_value_too_wild_to_square_is_refused():
    with pytest.raises(InputError, match=r"1e\+200 is too far"):
        infer(np.vstack([X_BASE, [1e200]]), np.append(Y_BASE, 1))


def test_raw_powers_of_a_year_fit_as_well_as_centred_ones():
    random = np.random.default_rng(0)
    year, y = random.integers(1990, 2025, (300, 1)) * 1.0, random.integers(0, 2, 300)
    raw = infer(year ** [1, 2, 3], y)
    centred = sm.Logit(y, (year - 2007) ** [0, 1, 2, 3]).fit(disp=0)
    assert raw.redundant == {}
    assert raw.log_likelihood == pytest.approx(centred.llf, abs=1e-8)
    assert raw.estimates[0][3].z == pytest.approx(centred.tvalues[3], rel=1e-6)


@pytest.mark.parametrize("offset", [0, 20240100.1])
def test_redundant_terms_are_named_with_their_partners(offset):
    X, y = sample(200, 3)
    X += offset
    constant = np.where(y == 0, 0.1 + 0.2, 0.3)
    ours = infer(np.c_[X, 2.54 * X[:, 1], constant, X[:, 0] - X[:, 3] + 7], y)
    assert ours.redundant == {5: (2,), 6: (), 7: (1, 4)}
    assert ours.estimates[0][5:] == [TermEstimate()] * 3
    plain = infer(X, y)
    np.testing.assert_allclose(table(ours, "z")[:, :5].astype(float), table(plain, "z"))
    assert (ours.aic, ours.likelihood_ratio.df) == (pytest.approx(plain.aic), 8)


def test_a_rounded_copy_is_nearly_redundant():
    X, y = sample(200, 2)
    assert infer(X, y).nearly_redundant == []
    assert infer(np.c_[X, np.round(2.54 * X[:, 1])], y).nearly_redundant == [2, 5]


def test_more_terms_than_rows():
    ours = infer(np.random.default_rng(0).normal(size=(8, 20)), Y_BASE)
    assert list(ours.redundant) == list(range(8, 21))
    assert (ours.separation, ours.log_likelihood) == ("complete", 0)


def test_intercept_alone():
    ours = infer(np.ones((5, 1)), np.array([0, 0, 0, 1, 1]))
    assert ours.estimates[0][0].estimate == pytest.approx(math.log(2 / 3))
    assert ours.likelihood_ratio.p_value is None


def test_firth_adds_half_a_row_to_each_cell_of_a_two_by_two_table():
    ours = infer(np.array([[0.0], [0], [1]]), np.array([0, 1, 1]), np.array([3.0, 2, 3]), True)
    expected = [math.log(2.5 / 3.5), math.log(3.5 / 0.5 * 3.5 / 2.5)]
    assert table(ours, "estimate")[0] == pytest.approx(expected, abs=1e-9)
    assert (ours.separation, ours.unbounded) == ("quasi-complete", [])


@pytest.mark.parametrize("rows", [12, 60, 2000])
def test_firth_reaches_the_penalised_maximum_under_complete_separation(rows):
    X = np.random.default_rng(rows).normal(size=(rows, 2))
    y, full = (X.sum(axis=1) > 0.3).astype(int), sm.add_constant(X)

    def cost(coef):
        scores = full[:, : len(coef)] @ coef
        information = full.T * special.expit(scores) * special.expit(-scores) @ full
        return np.logaddexp(0, (1 - 2 * y) * scores).sum() - np.linalg.slogdet(information)[1] / 2

    options = {"xatol": 1e-7, "fatol": 1e-12, "maxfev": 5000, "maxiter": 5000}
    best, null = (
        optimize.minimize(cost, np.ones(size), method="Nelder-Mead", options=options)
        for size in (3, 1)
    )
    ours = infer(X, y, firth=True)
    assert table(ours, "estimate")[0] == pytest.approx(best.x, rel=1e-4)
    assert ours.likelihood_ratio.statistic == pytest.approx(2 * (null.fun - best.fun))


@pytest.mark.filterwarnings("error")
def test_firth_with_counts_in_the_millions():
    counts = np.array([3e8, 1, 2e5, 7])
    ours = infer(np.eye(4)[:, 1:], np.array([0, 1, 1, 0]), counts, firth=True)
    log_odds = np.log(2 * counts + 1) * [-1, 1, 1, -1]
    expected = [log_odds[0], *(log_odds[1:] - log_odds[0])]
    assert table(ours, "estimate")[0] == pytest.approx(expected, abs=1e-4)


def test_firth_is_refused_for_three_classes():
    with pytest.raises(InputError, match="two classes") as caught:
        infer(*sample(50, 3), firth=True)
    assert list(caught.value.fixes.values()) == [{"firth": False}]


@pytest.mark.parametrize("df", [1, 2, 3, 10, 55, 499])
@pytest.mark.parametrize("statistic", [0, 1e-9, 0.5, 12, 480, 1300])
def test_chi_squared_tail_keeps_its_digits(statistic, df):
    expected = stats.chi2.sf(statistic, df)
    assert chi_squared_tail(statistic, df) == pytest.approx(expected, rel=1e-10, abs=0)


def test_tiny_p_values_and_huge_ratios():
    assert term_estimate(-37.0, 1.0).p_value == pytest.approx(
        2 * stats.norm.sf(37), rel=1e-10, abs=0
    )
    huge = term_estimate(800.0, 400.0)
    assert (huge.odds_ratio, huge.ci_high, huge.z) == (None, None, 2)
    assert huge.ci_low == pytest.approx(math.exp(800 - 400 * stats.norm.ppf(0.975)))


def test_limits():
    refuse_if_too_large(120_000, 21, 10)
    refuse_if_too_large(5000, 401, 10, limit_factor=8)
    with pytest.raises(InputError, match=r"3,609 estimates.* is 500"):
        refuse_if_too_large(5000, 401, 10)
    with pytest.raises(InputError, match="1,000,000 rows"):
        refuse_if_too_large(1_000_000, 200, 2)


def test_the_covariance_is_in_the_datas_own_units():
    X, y = sample(300, 3)
    ours = infer(np.c_[X, 2 * X[:, 0]], y).coefficients
    theirs = sm.MNLogit(y, sm.add_constant(X)).fit(disp=0, tol=1e-12)
    kept = np.arange(12) % 6 < 5
    np.testing.assert_allclose(ours.coef, np.c_[theirs.params.T, [0, 0]], rtol=1e-7)
    np.testing.assert_allclose(ours.covariance[kept][:, kept], theirs.cov_params(), rtol=1e-6)
    assert not ours.covariance[~kept].any()
