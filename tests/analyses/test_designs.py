"""Surveys, trials and titles, from a table to what is printed."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from click.testing import CliRunner

import linclass
from linclass.cli import main
from tests.outside import outside_study


def printed(*arguments):
    result = CliRunner().invoke(main, ["stats", *map(str, arguments)])
    assert result.exit_code == 0, result.output
    return " ".join(result.output.split())


def by_term(found):
    return {it.term: (it.estimate, it.std_error) for it in found.estimates}


def test_a_stratified_survey_matches_svyglm():
    design = {"weight_column": "WTMEC2YR", "group": "SDMVPSU", "strata": "SDMVSTRA"}
    found = linclass.stats(
        outside_study("nhanes.csv"),
        label="HI_CHOL",
        categorical=["race"],
        weights_are="sampling",
        **design,
    )
    assert by_term(found)["race=3"] == pytest.approx((-0.433219, 0.151193), abs=1e-6)
    assert by_term(found)["RIAGENDR"] == pytest.approx((0.212761, 0.084613), abs=1e-6)


def test_trials_are_fitted_as_cases_and_reported_as_the_files_rows(tmp_path):
    frame = pd.DataFrame({"dose": [1, 2, 3, None, 5, 6], "dead": [1, 3, 4, 6, 8, 10], "n": 10})
    frame.to_csv(path := tmp_path / "doses.csv", index=False)
    whole = frame.dropna()
    counts = np.column_stack([whole.dead, whole.n - whole.dead])
    oracle = sm.GLM(counts, sm.add_constant(whole.dose), sm.families.Binomial()).fit(tol=1e-12)
    found = by_term(linclass.stats(path, label="dead", trials="n"))
    assert found["dose"] == pytest.approx((oracle.params["dose"], oracle.bse["dose"]), rel=1e-5)
    assert linclass.train(path, label="dead", trials="n").rows_used == 6
    text = printed(path, "--label", "dead", "--trials", "n", "--show", "methods")
    assert "Of 6 rows, 5 were used and 1 left out" in text
    assert "leave out 1 of 6 rows (row 5)" in text
    assert "events out of trials, 50 in all" in text


def test_tables_to_print_call_a_column_by_its_title(tmp_path):
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"age": random.normal(50, 9, 80), "ill": random.choice(["no", "yes"], 80)})
    titles = {"age": "Age at entry, years", "ill": "Fell ill"}
    frame.to_stata(path := tmp_path / "study.dta", write_index=False, variable_labels=titles)
    text = printed(path, "--show", "results", "--show", "sample")
    assert "Odds ratios for Fell ill" in text
    assert "Age at entry, years Mean (SD)" in text
    assert "Age at entry, years 80" in text


def test_the_fitted_sheet_is_never_taken_for_the_test_table_unasked(tmp_path):
    random = np.random.default_rng(0)
    with pd.ExcelWriter(path := tmp_path / "years.xlsx") as book:
        for year, rows in (("2025", 60), ("2026", 45)):
            frame = pd.DataFrame(
                {"x": random.normal(size=rows), "y": random.integers(2, size=rows)}
            )
            frame.to_excel(book, sheet_name=year, index=False)
    with pytest.raises(linclass.InputError, match="holds the rows that were fitted") as asked:
        linclass.train(path, sheet="2025", test=path)
    for answer in (next(iter(asked.value.fixes.values())), {"guess": True}):
        assert len(linclass.train(path, sheet="2025", test=path, **answer).prepared.test.y) == 45
    assert "45" in printed(path, "--sheet", 2025, "--test", path, "--test-sheet", 2026)


def test_trials_are_never_offered_as_sampling_weights():
    table = "dose,dead,n\n1,1,20\n2,5,20\n3,9,20\n4,17,20"
    notes = linclass.train(table, label="dead", trials="n").notes
    assert not any("weights_are" in fix.settings for it in notes for fix in it.offers)
