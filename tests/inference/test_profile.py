"""Profile intervals against SciPy's optimiser and root finder, on the likelihood written out."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import optimize, special, stats

from linclass.core.messages import InputError
from linclass.inference.limits import refuse_if_too_large
from tests.inference.cases import X_BASE, Y_BASE, infer, table

ENDS = ("estimate_low", "estimate_high", "p_value")


def oracle_deviance(X, y, firth, best, at, value):
    full = sm.add_constant(X)

    def cost(flat):
        logits = np.c_[np.zeros(len(y)), full @ flat.reshape(-1, full.shape[1]).T]
        logs = special.log_softmax(logits, axis=1)
        information = full.T * np.exp(logs[:, 0] + logs[:, 1]) @ full
        return -logs[np.arange(len(y)), y].sum() - firth * np.linalg.slogdet(information)[1] / 2

    held = optimize.minimize(lambda rest: cost(np.insert(rest, at, value)), np.delete(best, at))
    return 2 * (held.fun - cost(best))


@pytest.mark.parametrize(("class_count", "firth"), [(2, False), (2, True), (3, False)])
def test_the_deviance_is_critical_at_the_ends_and_gives_p_at_zero(class_count, firth):
    random = np.random.default_rng(class_count)
    X = np.c_[random.normal(2, 1, 40), np.arange(40) < 9]
    y = (X[:, :1] * np.arange(class_count) / 2 + random.gumbel(size=(40, class_count))).argmax(1)
    y[:9] = 1 if firth else np.arange(9) % class_count
    fit = infer(X, y, firth=firth, profile=True)
    assert fit.separation == ("quasi-complete" if firth else None)
    best = fit.coefficients.coef.ravel()
    for at, (low, high, p) in enumerate(zip(*(table(fit, it).ravel() for it in ENDS), strict=True)):
        *ends, zero = (oracle_deviance(X, y, firth, best, at, it) for it in (low, high, 0))
        assert low < best[at] < high
        assert ends == pytest.approx([stats.chi2.isf(0.05, 1)] * 2, abs=1e-5)
        assert p == pytest.approx(stats.chi2.sf(zero, 1), rel=1e-4)


@pytest.mark.parametrize("firth", [False, True])
@pytest.mark.parametrize(("offset", "unit"), [(20240100, 1), (0, 1e-200), (5, 1e200)])
def test_units_and_offsets_change_only_the_units(offset, unit, firth):
    base, moved = (
        infer(X, Y_BASE, None, firth, profile=True).estimates[0][1]
        for X in (X_BASE, (X_BASE + offset) * unit)
    )
    found = moved.estimate_low * unit, moved.estimate_high * unit, moved.p_value
    assert found == pytest.approx((base.estimate_low, base.estimate_high, base.p_value))


def test_terms_that_separation_leaves_finite_are_profiled_on_the_other_rows():
    X, y = np.c_[np.append(X_BASE, [2, 5]), np.arange(10) > 7], np.append(Y_BASE, [1, 1])
    with_flag, without = infer(X, y, profile=True), infer(X_BASE, Y_BASE, profile=True)
    for field in ENDS:
        assert table(with_flag, field)[0].tolist() == pytest.approx(
            [*table(without, field)[0], None]
        )


@pytest.mark.parametrize("wild", [1e6, 999999999, 1e15])
def test_a_wild_value_is_a_wall_at_zero(wild):
    slope = infer(np.vstack([X_BASE, [wild]]), np.append(Y_BASE, 1), profile=True).estimates[0][1]
    usual = infer(X_BASE, Y_BASE, profile=True).estimates[0][1]
    assert usual.estimate_low < -0.1
    assert (slope.estimate_low, slope.estimate_high) == pytest.approx(
        (0, usual.estimate_high), abs=1e-5
    )


def test_a_profile_that_would_take_hours_is_refused_with_a_way_out():
    refuse_if_too_large(100_000, 200, 2)
    with pytest.raises(InputError, match="limit with 100,000 rows is 46") as caught:
        refuse_if_too_large(100_000, 200, 2, profile=True)
    assert list(caught.value.fixes.values()) == [{"intervals": "wald"}]


def test_the_interval_holds_zero_just_when_the_test_does_not_reject():
    for seed in range(30):
        random = np.random.default_rng(seed)
        X = random.standard_cauchy((25, 2))
        X[0, 0] *= 10.0 ** (seed % 3 * 6)
        y = (2 * np.tanh(X).sum(axis=1) + random.logistic(size=25) > 0) * 1
        for term in infer(X, y, firth=seed % 2 == 0, profile=True).estimates[0]:
            if term.estimate is not None:
                assert (term.estimate_low <= 0 <= term.estimate_high) == (term.p_value > 0.05), seed
