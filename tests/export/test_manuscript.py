"""What a referee reads: the methods are true of the run, and the tables stay on the paper."""

import numpy as np
import pytest

import linclass
from linclass.core.sections import ResultTable
from linclass.export.latex import latex_table
from tests.bridge.clinic import as_csv, clinic

FRAME = clinic().assign(family=np.arange(300) // 25, n=2)
SEPARATED = "x,ill\n" + "".join(f"{x},{int(x > 5)}\n" for x in range(12))
pytestmark = pytest.mark.filterwarnings("ignore")


def report(table=None, **settings):
    usual = {"label": "ill", "terms": "age", "group": "", "weight_column": ""}
    found = linclass.stats(table or as_csv(FRAME), **usual | settings)
    return linclass.report_text(found)


@pytest.mark.parametrize(
    ("settings", "said", "unsaid"),
    [
        ({}, ["DeLong", "no correction for optimism"], ["Rao-Scott", "penalised"]),
        ({"group": "family"}, ["Obuchowski", "Rao-Scott", "from F rather"], ["DeLong"]),
        ({"firth": True}, ["type II penalised", "Penalised likelihood-ratio"], ["separated"]),
        ({"test_where": "dose > 3"}, ["on those held out"], ["optimism"]),
        ({"against": "dose"}, ['compared with "dose"'], []),
        ({"weight_column": "n"}, ["600 cases that were fitted"], ["600 rows"]),
    ],
)
def test_the_report_names_the_methods_of_its_own_run(settings, said, unsaid):
    text = report(**settings)
    assert [it for it in said + unsaid if it in text] == said


def test_blanks_that_were_filled_in_test_rows_are_owned_up_to():
    blanks = as_csv(FRAME.assign(age=FRAME.age.mask(FRAME.index % 9 == 0)))
    said = "Test rows with blanks were kept"
    assert said in report(test=blanks)
    assert said in report(blanks, test_where="dose > 3")
    assert said not in report(blanks, test=as_csv(FRAME))


def test_a_splines_knots_and_its_zero_are_given():
    text = report(terms="spline(age, 2) * smoke")
    knots = ", ".join(f"{it:.6g}" for it in FRAME.age.quantile([0, 0.5, 1]))
    assert f"quantiles: {knots}." in text
    assert "A spline is 0 at its column's lowest value." in text


def test_separated_rows_claim_no_certainty():
    scores = linclass.stats(SEPARATED, label="ill", firth=True).scores
    assert (scores.auc, scores.auc_low, scores.auc_high) == (pytest.approx(1), None, None)
    text = report(SEPARATED, terms="x", firth=True)
    assert "The classes were separated." in text
    assert "errors may be far too small" in text


def test_latex_sets_a_wide_table_smaller_with_true_minus_signs_and_quotes():
    header, row = ["Term", "Odds ratio (95% CI)", "p"], ["a-1", "-0.5", "1e-09"]
    narrow = latex_table(ResultTable(header, [row]), ['Of "a".'])
    assert r"a-1 & $-$0.5 & 1e-09 \\" in narrow
    assert r"\shortstack[r]{Odds ratio\\(95\% CI)}" in narrow
    assert "``a''" in narrow
    assert r"\small" in narrow.splitlines()[1]
    assert r"\scriptsize" in latex_table(ResultTable(header * 4, [row * 4]))
