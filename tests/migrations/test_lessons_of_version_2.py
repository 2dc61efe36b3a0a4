"""A retired setting leaves a trace only where it made a difference."""

import pytest

import linclass
from linclass import Settings
from linclass.migrations.lessons import migrated

ALL = "choose_by headline raw_cells split_counts unseen"


def table(rows=40, ward=lambda n: "ab"[n % 2], is_ill=lambda n: n % 3 == 0):
    lines = (f"{n * 7 % 11},{ward(n)},{1 + n % 4},{int(is_ill(n))}\n" for n in range(rows))
    return "x,ward,k,ill\n" + "".join(lines)


@pytest.mark.parametrize(
    ("text", "chosen", "changes"),
    [
        (table(1200), {}, {}),
        (table(), {"holdout": 0}, {}),
        (table(), {}, {"cv": 0}),
        (table(), {"cv": 3}, {"older_rules": "headline"}),
        (table(1200, is_ill=lambda n: n % 10 == 0), {}, {"older_rules": "headline"}),
        (table(1200), {"choose_C": True, "ignore": ("ward",)}, {"older_rules": "choose_by"}),
        (
            table(1200),
            {"weight_column": "k", "weights_are": "counts"},
            {"older_rules": "split_counts"},
        ),
        (table(1200), {"weight_column": "k", "weights_are": "sampling"}, {}),
        (
            table(ward=lambda n: "ab"[n % 2] if n else "c"),
            {"cv": 3},
            {"older_rules": "headline unseen"},
        ),
    ],
    ids=range(9),
)
def test_only_what_mattered_is_kept(text, chosen, changes):
    plain = Settings(label="ill", **chosen)
    source, settings = migrated(text, plain.updated({"older_rules": ALL}), 2)
    assert source is text
    assert settings.changes(plain) == changes


def test_the_mean_loss_chooses_the_C_that_it_did():
    assert (
        linclass.train(example="moons", degree=6, choose_C=True, older_rules="choose_by").C == 0.001
    )


def test_a_lesson_of_version_1_keeps_its_row_split_and_walds_intervals():
    _, settings = migrated(table(), Settings(label="ill", weight_column="k", firth=True), 1)
    assert "split_counts" in settings.older_rules
    assert (settings.weights_are, settings.intervals) == ("counts", "wald")


def test_durations_that_were_free_text_stay_out():
    text = "wait,x,ill\n" + "".join(
        f"{n // 60}:{n % 60:02}:00,{n % 7},{n % 2}\n" for n in range(300)
    )
    _, settings = migrated(text, Settings(older_rules="raw_cells"), 2)
    assert settings.changes() == {"ignore": ("wait",)}
