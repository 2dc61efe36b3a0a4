import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from linclass.core.distributions import critical_value, f_tail
from linclass.core.messages import InputError
from tests.inference.cases import infer, sample, table


def visits(seed, group_count, class_count=2, size=6):
    """Groups differ, but neither the groups' treatment nor the rows' dose does anything."""
    random = np.random.default_rng(seed)
    groups = np.repeat(np.arange(group_count), size)
    leanings = random.normal(size=(group_count, class_count))[groups]
    y = (leanings + random.gumbel(size=leanings.shape)).argmax(axis=1)
    return np.c_[groups % 2, random.normal(300, 50, len(y))], y, groups


@pytest.mark.parametrize("class_count", [2, 4])
@pytest.mark.parametrize("group_count", [12, 150])
def test_the_covariance_is_statsmodels_sandwich(group_count, class_count):
    X, y, groups = visits(0, group_count, class_count)
    options = {"cov_type": "cluster", "cov_kwds": {"groups": groups, "use_correction": False}}
    theirs = sm.MNLogit(y, sm.add_constant(X)).fit(disp=0, tol=1e-12, **options)
    ours = infer(X, y, groups=7 * groups)
    expected = theirs.cov_params() * group_count / (group_count - 1)
    np.testing.assert_allclose(ours.coefficients.covariance, expected, rtol=1e-6)
    assert ours.group_count == group_count
    normal = 2 * stats.norm.sf(abs(table(ours, "z")))
    assert np.allclose(table(ours, "p_value"), normal) == (group_count == 150)


@pytest.mark.parametrize(("class_count", "firth"), [(2, False), (2, True), (3, False)])
def test_a_weight_counts_as_repeated_rows_of_the_group(class_count, firth):
    X, y, groups = visits(1, 20, class_count)
    times = np.random.default_rng(0).integers(1, 5, len(y))
    rows = np.repeat(np.arange(len(y)), times)
    weighted = infer(X, y, times * 1.0, firth, groups=groups, profile=firth)
    repeated = infer(X[rows], y[rows], None, firth, groups=groups[rows], profile=firth)
    for field in ("std_error", "p_value", "estimate_low"):
        np.testing.assert_allclose(table(weighted, field), table(repeated, field), rtol=1e-6)
    assert weighted.likelihood_ratio.p_value == pytest.approx(repeated.likelihood_ratio.p_value)


@pytest.mark.parametrize("profile", [False, True])
def test_copies_of_each_row_add_no_evidence(profile):
    X, y, _ = visits(2, 50)
    rows = np.arange(len(y))
    once, often = (infer(X[it], y[it], groups=it, profile=profile) for it in (rows, rows.repeat(5)))
    for field in ("std_error", "p_value", "estimate_high"):
        np.testing.assert_allclose(table(often, field), table(once, field), rtol=1e-6)
    assert often.likelihood_ratio.p_value == pytest.approx(once.likelihood_ratio.p_value)
    assert often.likelihood_ratio.p_value == pytest.approx(
        infer(X, y).likelihood_ratio.p_value, 0.1
    )


@pytest.mark.parametrize("group_count", [6, 40])
def test_no_effect_is_found_about_one_time_in_twenty(group_count):
    def false_alarms(with_groups):
        tables = (visits(seed, group_count, size=20) for seed in range(200))
        fits = [infer(X, y, groups=groups if with_groups else None) for X, y, groups in tables]
        p_values = [(it.estimates[0][1].p_value, it.likelihood_ratio.p_value) for it in fits]
        return (np.array(p_values, float) < 0.05).mean(axis=0)

    assert false_alarms(with_groups=False).min() > 0.25
    assert false_alarms(with_groups=True) == pytest.approx(0.05, abs=0.045)


@pytest.mark.parametrize("group_count", [2, 100])
def test_a_term_that_rests_on_one_group_has_an_estimate_but_no_error(group_count):
    X, y, groups = visits(0, group_count, size=30)
    X[:, 0] = groups == 1
    fit = infer(X, y, groups=groups)
    term = fit.estimates[0][1]
    assert (1, 1) in fit.untestable
    assert term.estimate == pytest.approx(infer(X, y).estimates[0][1].estimate)
    assert (term.std_error, term.p_value, term.ci_low, fit.likelihood_ratio.p_value) == (None,) * 4


def test_under_firth_a_separated_term_is_not_made_certain_by_its_rows_agreeing():
    X, y, groups = visits(0, 60)
    X[:, 0] = groups < 4
    y[groups < 4] = 1
    alone, together = (
        infer(X, y, firth=True, groups=it, profile=True).estimates[0][1] for it in (None, groups)
    )
    assert together.std_error == pytest.approx(alone.std_error * 6**0.5, rel=0.1)
    assert alone.p_value < 0.001 < 0.05 < together.p_value


def test_one_group_is_refused():
    X, y, groups = visits(0, 10)
    with pytest.raises(InputError, match="in one group") as caught:
        infer(X, y, groups=0 * groups)
    assert list(caught.value.fixes.values()) == [{"group": ""}]


@pytest.mark.parametrize("df", [1, 1.7, 12.5, 480])
@pytest.mark.parametrize("denominator_df", [1, 4.2, 29, 500_000])
def test_the_f_tail_keeps_its_digits(df, denominator_df):
    for statistic in (0, 1e-9, 0.5, 1, 1.01, 3, 40):
        expected = stats.f.sf(statistic, df, denominator_df)
        assert f_tail(statistic, df, denominator_df) == pytest.approx(
            expected, rel=1e-7, abs=1e-300
        )
    assert critical_value(df) == pytest.approx(stats.t.isf(0.025, df))


def test_strata_centre_their_groups_scores_as_in_a_survey():
    X, y = sample(600, 2)
    groups = np.arange(600) % 24
    strata = groups % 7
    oracle = sm.Logit(y, sm.add_constant(X)).fit(disp=0, tol=1e-12)
    scores, meat = oracle.model.score_obs(oracle.params), np.zeros((5, 5))
    for stratum in range(7):
        sums = np.array([scores[groups == it].sum(axis=0) for it in range(stratum, 24, 7)])
        meat += len(sums) * np.cov(sums.T)
    fit = infer(X, y, groups=groups, strata=strata)
    expected = oracle.cov_params() @ meat @ oracle.cov_params()
    np.testing.assert_allclose(fit.coefficients.covariance, expected, rtol=1e-6)
    assert fit.coefficients.df.max() <= 24 - 7
    with pytest.raises(InputError, match="1 stratum has only one group"):
        infer(X, y, groups=groups, strata=np.where(groups == 3, 7, strata))
