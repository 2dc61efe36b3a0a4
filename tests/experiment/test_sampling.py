"""A model is scored as it was fitted, and groups' tests do not depend on the coding."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from sklearn.metrics import roc_auc_score

import linclass

pytestmark = pytest.mark.filterwarnings("ignore")


def survey(seed=1, size=200):
    random = np.random.default_rng(seed)
    x, home = random.normal(size=size).round(2), random.integers(40, size=size)
    return pd.DataFrame(
        {
            "x": x,
            "site": np.array(["north", "south", "west"])[home % 3],
            "home": home,
            "k": random.integers(1, 9, size),
            "y": (x / 2 + random.logistic(size=size) > 0) * 1,
        }
    )


SAMPLED = {"label": "y", "terms": "x", "weight_column": "k", "weights_are": "sampling"}


@pytest.mark.parametrize("fit", [linclass.stats, linclass.train])
def test_a_saved_model_keeps_its_weights_and_groups(fit, tmp_path):
    frame, path = survey(), tmp_path / "model.json"
    fit(frame, **SAMPLED, group="home").save(path)
    found = linclass.evaluate(path, frame)
    assert found.auc == pytest.approx(roc_auc_score(frame.y, frame.x, sample_weight=frame.k))
    assert found.rows == len(frame)
    own = linclass.stats(frame, **SAMPLED, group="home").scores
    assert (found.auc_low, found.auc_high) == pytest.approx((own.auc_low, own.auc_high))
    plain = linclass.evaluate(path, frame, weight_column="")
    assert plain.auc == pytest.approx(roc_auc_score(frame.y, frame.x))


def test_rows_without_the_weights_count_once_with_a_warning():
    frame = survey()
    model = linclass.stats(frame, **SAMPLED).model
    with pytest.warns(UserWarning, match='no column "k". Each counts once'):
        found = linclass.evaluate(model, frame[["x", "y"]])
    assert found.auc == pytest.approx(roc_auc_score(frame.y, frame.x))


def test_events_are_observed_ones():
    frame = survey()
    assert linclass.stats(frame, **SAMPLED).diagnostics.events == frame.y.value_counts().min()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("label", ["y", "grade"])
def test_no_test_of_a_term_depends_on_a_reference(seed, label):
    frame = survey(seed).assign(grade=lambda it: it.y + (it.k > 4))
    first, *others = (
        linclass.stats(
            frame,
            label=label,
            terms="x*site",
            group="home",
            against="x",
            reference={"site": site, label: at % 2},
        )
        for at, site in enumerate(["north", "south", "west"])
    )
    for other in others:
        assert [it.p_value for it in other.tests] == pytest.approx(
            [it.p_value for it in first.tests]
        )
        assert other.comparison.test.p_value == pytest.approx(first.comparison.test.p_value)


def test_the_statistic_is_statsmodels_and_one_estimate_keeps_its_p_value():
    frame = survey()
    found = linclass.stats(frame, label="y", terms="x + site", group="home")
    oracle = smf.logit("y ~ site + x", frame).fit(
        disp=0, cov_type="cluster", cov_kwds={"groups": frame.home, "use_correction": False}
    )
    wald = oracle.wald_test(np.eye(4)[1:3], scalar=True).statistic
    count = frame.home.nunique()
    assert found.tests[1].statistic == pytest.approx(wald * (count - 1) / count)
    assert found.tests[0].p_value == pytest.approx(found.estimates[1].p_value)


def test_cooks_distances_of_many_classes_take_little_memory():
    frame = pd.DataFrame({"x": np.random.default_rng(0).normal(size=1200)})
    found = linclass.stats(frame.assign(y=[f"k{at % 60}" for at in frame.index]), label="y")
    tracemalloc.start()
    try:
        assert len(found.diagnostics.influential) == 5
        assert tracemalloc.get_traced_memory()[1] < 40e6
    finally:
        tracemalloc.stop()
