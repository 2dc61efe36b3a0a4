"""ARFF files are read as their @attribute lines declare."""

import pytest

from tests.read.formats.files import cells, table_of


def arff(kind, *values):
    rows = "".join(f"{at},{value}\n" for at, value in enumerate(values))
    return f"@relation r\n@attribute x numeric\n@attribute v {kind}\n@data\n{rows}"


def test_levels_keep_their_order_and_only_a_bare_question_mark_is_missing():
    text = arff("{low, NA,'a, b', '?'} % levels", "NA", "?", "'a, b'", "'?'")
    assert table_of(text).declared.levels == {1: ("low", "NA", "a, b", "?")}
    assert cells(text)["v"] == ["NA", "", "a, b", "?"]


def test_a_comment_may_touch_a_value():
    assert cells(arff("{no,'5%'}", "no%note", "'5%' % it's"))["v"] == ["no", "5%"]


@pytest.mark.parametrize(
    ("pattern", "written", "read"),
    [
        ('"MM/dd/yyyy"', "02/03/2020", "2020-02-03"),
        ("dd/MM/yyyy", "02/03/2020", "2020-03-02"),
        ("yyyyMMdd", "20200203", "2020-02-03"),
        ("\"d MMM yy 'at' h:mm a\"", "'3 Feb 20 at 1:05 PM'", "2020-02-03 13:05:00"),
        ("dd/MM/yyyy", "soon", "soon"),
    ],
)
def test_dates_follow_their_format(pattern, written, read):
    assert cells(arff(f"date {pattern}", written, "?"))["v"] == [read, ""]
