"""The statistics of probit regression, against statsmodels' GLM and R."""

import numpy as np
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import special

import linclass
from linclass.fit.families.probit import log_cdf_and_mills
from tests.bridge.clinic import FORMULA, TERMS, clinic
from tests.outside import outside_table

pytestmark = pytest.mark.filterwarnings("ignore")
FRAME = clinic().assign(family=lambda it: it.index // 4)
PROBIT = sm.families.Binomial(sm.families.links.Probit())


def glm(formula=FORMULA, **options):
    return smf.glm(f"ill ~ {formula}", FRAME, family=PROBIT).fit(tol=1e-13, **options)


def fit(frame=FRAME, **settings):
    usual = {"label": "ill", "terms": TERMS, "group": ""}
    return linclass.stats(frame, model="probit", **usual | settings)


def test_the_normal_tails_keep_their_digits():
    z = np.array([-1e6, -200, -30.001, -29.999, -8, -1, 0, 1, 8, 37])
    log_cdf, mills = log_cdf_and_mills(z)
    np.testing.assert_allclose(log_cdf, special.log_ndtr(z), rtol=1e-12)
    np.testing.assert_allclose(mills, np.sqrt(2 / np.pi) / special.erfcx(-z / 2**0.5), rtol=1e-10)


def test_estimates_tests_and_predictions():
    found, oracle = fit(), glm()
    for field, theirs in (("estimate", oracle.params), ("std_error", oracle.bse)):
        ours = sorted(getattr(it, field) for it in found.estimates)
        assert ours == pytest.approx(sorted(theirs), rel=1e-6)
    smaller = glm("age + np.log(dose) + C(ward) + smoke")
    assert found.tests[-1].statistic == pytest.approx(2 * (oracle.llf - smaller.llf), abs=1e-6)
    expected, predicted = oracle.get_prediction().summary_frame(), found.model.predictions(FRAME)
    np.testing.assert_allclose(predicted.probabilities[:, 1], expected["mean"], atol=1e-7)
    ends = expected[["mean_ci_lower", "mean_ci_upper"]].T
    np.testing.assert_allclose(predicted.intervals[:, :, 1], ends, atol=1e-7)


def test_effects_and_leverages():
    found, oracle = fit(terms="age + dose + smoke"), glm("age + dose + smoke")
    margins = oracle.get_margeff()
    assert [it.estimate for it in found.effects] == pytest.approx(margins.margeff, rel=1e-6)
    assert [it.std_error for it in found.effects] == pytest.approx(margins.margeff_se, rel=1e-5)
    leverages = oracle.get_hat_matrix_diag(observed=False)
    for row in found.diagnostics.influential:
        assert row.leverage == pytest.approx(leverages[row.index], rel=1e-5)


def test_groups_get_the_sandwich_with_the_expected_information_as_in_r():
    oracle = glm("age + dose")
    scores = oracle.model.score_obs(oracle.params).reshape(-1, 4, 3).sum(axis=1)
    bread = oracle.cov_params().to_numpy()
    sandwich = bread @ scores.T @ scores @ bread * len(scores) / (len(scores) - 1)
    np.testing.assert_allclose(fit(terms="age + dose", group="family").covariance, sandwich, 1e-5)


def test_nothing_speaks_of_odds(tmp_path):
    found = fit(crude=True, per={"age": 10})
    assert found.odds_ratios == []
    assert {it.odds_ratio for it in found.estimates} == {None}
    text = linclass.report_text(found)
    assert "odds" not in text.lower()
    linclass.save_table(found, tmp_path / "results.csv")
    assert "Adjusted estimate" in (tmp_path / "results.csv").read_text()


def test_separation_is_found_and_firth_is_neither_offered_nor_taken():
    for frame, kind in (
        (FRAME.assign(smoke=FRAME.smoke * FRAME.ill), "quasi-complete"),
        (FRAME.assign(age=FRAME.age / 100 + FRAME.ill), "complete"),
    ):
        found = fit(frame, terms="age + smoke")
        assert found.separation == kind
        assert not any("firth" in it.settings for note in found.notes for it in note.offers)
    with pytest.raises(linclass.InputError, match="for logistic regression"):
        fit(firth=True)
    with pytest.raises(linclass.InputError, match="two classes"):
        fit(label="grade")


def test_rs_answers_on_admissions():
    found = linclass.stats(outside_table("binary.csv"), categorical="rank", model="probit")
    gpa = found.estimates[2]
    assert found.log_likelihood == pytest.approx(-229.2066, abs=1e-4)
    assert (gpa.estimate, gpa.std_error) == pytest.approx((0.477730, 0.197197), abs=1e-6)
