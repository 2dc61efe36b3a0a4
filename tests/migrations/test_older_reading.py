"""What is now a question, or is read otherwise, stays as a stored lesson had it."""

import pytest

from linclass import Settings
from linclass.migrations.lessons import migrated
from linclass.read import read_table
from tests.read.test_cases import CASES

BODY = "".join(f"0.{at},{at % 7 + 3},{9 - at % 5},{'ab'[at % 2]}\n" for at in range(20))


@pytest.mark.parametrize(
    ("table", "locale", "rows", "first_name"),
    [
        ("summary-sheet-first.xlsx", None, 3, "Plan"),
        ("hidden.xlsx", None, 40, "x"),
        ("formula_xw.xlsx", None, 40, "x"),
        ("rounded-summary.xlsx", None, 31, "ID"),
        ("western-or-chinese.csv", "en", 60, "Gr鲞e"),
        ("température élevée,b,c,y\n".encode("cp1252") + BODY.encode(), "zh", 20, "température"),
        ("450,550,650,ripe\n" + BODY, None, 20, "450"),
        ("1.5,2,3,ripe\n" + BODY, None, 21, "col1"),
    ],
    ids=range(8),
)
def test_a_lesson_of_version_2_is_read_as_it_was(table, locale, rows, first_name):
    is_file = isinstance(table, str) and "\n" not in table
    source = (CASES / table).read_bytes() if is_file else table
    source, settings = migrated(source, Settings(locale=locale), 2)
    found = read_table(source, settings.read_options())
    assert (found.row_count, found.names[0].split()[0]) == (rows, first_name)
    assert not any(note.asks for note in found.notes)
