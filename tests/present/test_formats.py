import math

import pytest

from linclass.core.formats import aligned, number, odds_ratio, p_value, percent


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (percent(0.9999, 1), "99.9%"),
        (percent(0.996, 0), "99%"),
        (percent(1, 0), "100%"),
        (number(12345.6, 4), "12346"),
        (number(2.5e12, 4), "2.5e+12"),
        (number(-0.0), "0"),
        (number(math.nan), "-"),
        (aligned(0.0123, 4), "0.0123"),
        (aligned(0.000123, 4), "1.23e-04"),
        (aligned(0.000123, 8), "0.00012300"),
        (aligned(math.nan, 4), "-"),
        (p_value(0.0), "<1e-300"),
        (p_value(0.012345), "0.0123"),
        (odds_ratio(2.234545, 0.804), "2.235"),
        (odds_ratio(1.002267, 0.002264), "1.00227"),
        (odds_ratio(1.0, 0.0), "1"),
        (odds_ratio(None, 812.34), "exp(812.3)"),
    ],
)
def test_a_number_keeps_what_matters(written, expected):
    assert written == expected
