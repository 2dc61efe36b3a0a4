import numpy as np
import pytest
import statsmodels.formula.api as smf

import linclass
from tests.bridge.clinic import clinic

FRAME = clinic()


@pytest.mark.parametrize(
    "written", ["poly(dose, 3)", "poly(dose,degree=3, raw=TRUE)", "poly（dose，3）"]
)
def test_it_is_the_raw_powers(written):
    found = linclass.stats(FRAME, label="ill", terms=written)
    oracle = smf.logit("ill ~ dose + I(dose**2) + I(dose**3)", FRAME).fit(disp=0)
    assert found.terms == ["intercept", "dose", "dose^2", "dose^3"]
    np.testing.assert_allclose(found.coef[0], oracle.params, rtol=1e-6)


def test_it_multiplies_as_a_bracket_does():
    terms = [
        linclass.train(FRAME, label="ill", terms=it).terms
        for it in ("poly(age, 2)*ward", "(age + age^2)*ward")
    ]
    assert terms[0] == terms[1]


@pytest.mark.parametrize(
    "written", ["poly(dose)", "poly(dose, 0)", "poly(dose, 99)", "poly(dose, age)"]
)
def test_a_bad_degree_offers_the_square(written):
    with pytest.raises(linclass.InputError, match="a column and a degree") as refused:
        linclass.stats(FRAME, label="ill", terms=written)
    assert list(refused.value.fixes.values()) == [{"terms": "poly(dose, 2)"}]


def test_a_category_has_no_powers():
    with pytest.raises(linclass.InputError, match="ward"):
        linclass.stats(FRAME, label="ill", terms="poly(ward, 2)")
