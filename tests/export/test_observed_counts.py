"""With sampling weights, whatever is counted is counted as it was observed."""

from functools import partial

import numpy as np
import pandas as pd
import pytest

import linclass
from tests.bridge.clinic import as_csv, clinic

pytestmark = pytest.mark.filterwarnings("ignore")
FRAME = clinic().assign(wt=np.random.default_rng(1).uniform(0.5, 9, 300).round(2))
FRAME["smoke"] = FRAME.smoke.map({0: "never", 1: "daily"})
SURVEY = {"label": "ill", "terms": "age + smoke", "weight_column": "wt", "weights_are": "sampling"}
SEEN = pd.crosstab(FRAME.smoke, FRAME.ill)


def printed(found, table, tmp_path):
    linclass.save_table(found, tmp_path / "t.csv", table)
    return pd.read_csv(tmp_path / "t.csv", dtype=str).to_numpy().tolist()


def test_totals_and_events(tmp_path):
    found = linclass.stats(as_csv(FRAME), **SURVEY)
    event = SEEN[{str(it): it for it in SEEN}[found.modelled_classes[0]]]
    age, *levels = printed(found, "results", tmp_path)
    assert age[2:4] == ["300", str(event.sum())]
    assert {it[1]: it[2:4] for it in levels} == {
        level: [str(SEEN.loc[level].sum()), str(event[level])] for level in SEEN.index
    }


def test_the_sample_has_observed_counts_and_weighted_percentages(tmp_path):
    found = linclass.stats(as_csv(FRAME), **SURVEY)
    rows = printed(found, "sample", tmp_path)
    assert sorted(rows[0][3:]) == sorted(map(str, SEEN.sum()))
    shares = FRAME.groupby("smoke").wt.sum() / FRAME.wt.sum()
    assert {it[1]: it[2] for it in rows[3:]} == {
        level: f"{SEEN.loc[level].sum()} ({shares[level]:.1%})" for level in SEEN.index
    }
    assert "Counts are as observed." in linclass.report_text(found)


@pytest.mark.parametrize("fit", [linclass.stats, partial(linclass.train, holdout=0)])
def test_the_confusion_matrix_and_its_figure(fit, tmp_path):
    result = fit(as_csv(FRAME), **SURVEY)
    seen = pd.crosstab(FRAME.ill.to_numpy(), np.array(result.predict(as_csv(FRAME))))
    lines = ("\t".join(map(str, [name, *row])) for name, row in seen.iterrows())
    assert "\n".join(lines) + "\nRows are counted as observed" in linclass.report_text(result)
    linclass.save_figure(result, tmp_path / "f.svg", "confusion")
    svg = (tmp_path / "f.svg").read_text(encoding="utf-8")
    assert all(f">{it}</text>" in svg for it in seen.to_numpy().ravel())


def test_the_headline_counts_a_rare_classes_rows():
    rare = FRAME.assign(ill=(FRAME.index % 20 == 0).astype(int))
    run = linclass.train(as_csv(rare), **SURVEY, holdout=0)
    assert "the model finds 0 of 15." in linclass.report_text(run)


def test_weights_that_count_cases_still_count(tmp_path):
    found = linclass.stats(as_csv(FRAME.assign(wt=2)), **SURVEY | {"weights_are": "counts"})
    assert printed(found, "results", tmp_path)[0][2] == "600"
