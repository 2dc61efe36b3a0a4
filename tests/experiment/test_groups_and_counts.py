"""Groups, counts and Firth's profile, from a table to the answers that R gives."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

import linclass
from tests.outside import TABLES, outside_table
from tests.reading import dataset_of


def study(name):
    return outside_table(f"../studies/{name}")


def terms_of(statistics):
    return {it.term: it for it in statistics.estimates}


def kinds(result):
    return {note.kind: note for note in result.notes}


def test_firth_profiles_as_logistf_does():
    found = linclass.stats(outside_table("Endometrial.dat"), label="HG", firth=True)
    nv = terms_of(found)["NV"]
    expected = (2.929273, 0.609724, 7.854632, 0.009124)
    assert (nv.estimate, nv.estimate_low, nv.estimate_high, nv.p_value) == pytest.approx(
        expected, abs=1e-5
    )
    assert found.to_json()["intervals"] == "profile"
    (fix,) = kinds(found)["intervals"].fixes.values()
    wald = terms_of(linclass.stats(TABLES / "Endometrial.dat", label="HG", firth=True, **fix))["NV"]
    assert wald.estimate_low == pytest.approx(2.929273 - 1.959964 * 1.55076, abs=1e-4)


def test_the_plain_profile_is_that_of_confint():
    found = linclass.stats(outside_table("binary.csv"), categorical="rank", intervals="profile")
    gpa = terms_of(found)["gpa"]
    assert (gpa.estimate_low, gpa.estimate_high) == pytest.approx((0.1603, 1.4641), abs=1e-3)


def test_respiratory_errors_are_clustered_by_default():
    settings = {"label": "status", "positive": "good", "terms": "centre + treatment + sex + age"}
    found = linclass.stats(study("respiratory.csv"), **settings)
    assert (found.to_json()["group"], found.group_count) == ("subject", 111)
    (fix,) = kinds(found)["cluster-robust"].fixes.values()
    independent = linclass.stats(study("respiratory.csv"), **settings, **fix)
    for result, errors in ((found, (0.297191, 0.012259)), (independent, (0.185332, 0.007139))):
        treatment, age = (terms_of(result)[it] for it in ("treatment=treatment", "age"))
        assert (treatment.estimate, age.estimate) == pytest.approx((0.774267, -0.018274), abs=1e-6)
        assert (treatment.std_error, age.std_error) == pytest.approx(errors, abs=1e-6)


@pytest.mark.filterwarnings("error")
def test_ucb_admissions_are_counted_by_default():
    table = study("ucb-admissions.csv")
    male = terms_of(linclass.stats(table, positive="Admitted"))["Gender=Male"]
    assert (male.estimate, male.std_error) == pytest.approx((-0.099870, 0.080846), abs=1e-6)
    whole = linclass.train(table, holdout=0).training_scores
    assert (whole.rows, whole.accuracy) == (4526, pytest.approx(0.7059, abs=5e-5))
    assert linclass.train(table).holdout_accuracy == pytest.approx(0.7059, abs=0.03)


@pytest.mark.parametrize("more", [{}, {"choose_C": True}, {"terms": "spline(dose, 2) * site"}])
def test_a_table_of_counts_scores_as_its_expansion(more):
    random = np.random.default_rng(0)
    table = pd.DataFrame(
        [(dose, site, y) for dose in (0.5, 1, 2, 4, 9) for site in "AB" for y in ("no", "yes")],
        columns=["dose", "site", "y"],
    ).assign(n=random.integers(1, 40, 20))
    long = table.loc[table.index.repeat(table.n)].drop(columns="n").reset_index(drop=True)
    counted = linclass.train(table, label="y", weight_column="n", cv=3, **more)
    expanded = linclass.train(long, label="y", cv=3, **more)
    assert counted.coef == pytest.approx(expanded.coef, abs=1e-6)
    for name in ("training_scores", "holdout_scores", "cv_scores"):
        ours, theirs = counted.to_json()[name], expanded.to_json()[name]
        assert ours == theirs | {"log_loss": pytest.approx(theirs["log_loss"])}
    assert counted.baseline_accuracy == pytest.approx(expanded.baseline_accuracy)

    (fix,) = kinds(counted)["counted-cases"].fixes.values()
    by_row = linclass.train(table, label="y", weight_column="n", **fix)
    unweighted = linclass.train(table, label="y", ignore="n", weight_column="")
    assert by_row.prepared.test.rows.tolist() == unweighted.prepared.test.rows.tolist()


def survey(scale):
    random = np.random.default_rng(0)
    x = random.normal(size=400).round(3)
    y = (x + random.logistic(size=400) > 0).astype(int)
    return pd.DataFrame({"x": x, "y": y, "wt": random.integers(200, 3000, 400) * scale})


@pytest.mark.filterwarnings("ignore:The weights in")
@pytest.mark.parametrize("scale", [1, 0.001])
def test_sampling_weights_get_a_surveys_errors_at_any_scale(scale):
    table = survey(scale)
    X = sm.add_constant(table.x)
    oracle = sm.GLM(table.y, X, sm.families.Binomial(), var_weights=table.wt).fit(cov_type="HC0")
    found = linclass.stats(table, weight_column="wt", guess=True)
    slope = terms_of(found)["x"]
    expected = oracle.params["x"], oracle.bse["x"] * (400 / 399) ** 0.5
    assert (slope.estimate, slope.std_error) == pytest.approx(expected, rel=1e-5)
    assert (found.group, found.group_count, found.total_weight) == (None, None, None)
    run = linclass.train(table, weight_column="wt", guess=True)
    assert not set(run.prepared.training.rows) & set(run.prepared.test.rows)

    counted = kinds(found)["sampling-weights"].offers[-1].settings
    as_counts = linclass.stats(table, weight_column="wt", **counted)
    assert as_counts.total_weight == pytest.approx(table.wt.sum())


@pytest.mark.filterwarnings("ignore:The weights in")
def test_weights_that_could_be_either_are_asked_about():
    table = survey(1).assign(wt=np.arange(400) % 4 + 1)
    (note,) = dataset_of(table, weight_column="wt").questions
    totals = [
        linclass.stats(table, weight_column="wt", **it.settings).total_weight for it in note.offers
    ]
    assert totals == [1000, None]


def test_noise_in_repeated_patients_scores_near_the_baseline():
    run = linclass.train(outside_table("../cases/repeated-patients.csv"), cv=5, choose_C=True)
    assert run.to_json()["group"] is not None
    assert not set(run.prepared.training.groups) & set(run.prepared.test.groups)
    for scores in (run.holdout_scores, run.validation.scores):
        assert scores.accuracy < run.baseline_accuracy + 0.1
        assert scores.accuracy_low < run.baseline_accuracy < scores.accuracy_high


def test_neither_folds_nor_the_choice_of_C_learn_a_patient_by_heart():
    random = np.random.default_rng(0)
    patients = pd.DataFrame(random.normal(size=(60, 40))).add_prefix("gene")
    table = patients.assign(patient=range(60), y=[0, 1] * 30).loc[np.arange(300) // 5]
    grouped, leaky = (
        linclass.train(table, label="y", cv=3, choose_C=True, **roles)
        for roles in ({"group": "patient"}, {"group": "", "ignore": "patient"})
    )
    assert grouped.cv_accuracy < 0.65 < 0.85 < leaky.cv_accuracy
    assert grouped.C < 0.1 < leaky.C
