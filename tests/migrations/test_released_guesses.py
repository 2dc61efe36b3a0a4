"""Lessons of format 2 keep their release's guesses, the wrong ones too, and ask nothing."""

from pathlib import Path

import pytest

import linclass
from linclass.experiment.settings import Settings
from linclass.migrations.lessons import migrated

MEANING = Path(__file__).parents[1] / "fixtures" / "meaning"


@pytest.mark.parametrize(
    ("name", "key", "then"),
    [
        ("measured-count.csv", "total_weight", 1398),
        ("small-codes.csv", "rows_used", 200),
        ("trait-as-group.csv", "log_likelihood", -108.074299),
        ("size-as-group.csv", "log_likelihood", -129.174752),
        ("restarting-ids.csv", "group_count", 20),
        ("none-as-zero.csv", "rows_used", 113),
        ("class-as-feature.csv", "label", "class"),
        ("chinese-positive.csv", "modelled_classes", ["良性"]),
        ("form-status.csv", "label", "ward_form_complete"),
        ("real-negative-nines.csv", "rows_used", 28),
    ],
)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_lesson_shows_what_its_release_showed(name, key, then):
    source, settings = migrated((MEANING / name).read_text("utf-8"), Settings(), 2)
    assert linclass.stats(source, **settings.changes()).to_json()[key] == pytest.approx(then)
