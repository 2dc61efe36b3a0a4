"""The page is sent the very cells that the terminal prints."""

from typing import get_args

from click.testing import CliRunner

from linclass.bridge.catalogue import catalogue
from linclass.cli.commands import main
from linclass.codebook.entry import Kind, Role
from tests.bridge.calls import call, fit


def test_scores_and_statistics_are_the_terminals():
    call("open", kind="example", example="penguins")
    fit(label="sex", cv=3)
    call("frame")
    sentences = call("cross_validate")["value"]["section"]["items"]
    scores, statistics = call("scores")["value"], call("statistics")["value"]
    tables = [scores[name]["items"][0] for name in ("summary", "confusion", "by_class")]
    tables += [statistics["comparisons"][0]["table"], statistics["fit"]]

    flags = ["--example", "penguins", "--label", "sex"]
    commands = (["train", *flags, "--cv", "3"], ["stats", *flags])
    printed = "".join(CliRunner().invoke(main, command).stdout for command in commands)
    lines = [line.split() for line in printed.splitlines()]
    for row in [sentences[:1], *(row for it in tables for row in [it["header"], *it["rows"]])]:
        assert " ".join(row).split() in lines


def test_the_page_is_told_what_each_setting_disturbs():
    found = catalogue()
    assert (set(found.kinds), set(found.roles)) == (set(get_args(Kind)), set(get_args(Role)))

    def effects(name):
        it = found.controls[name]
        return it.needs_refit, it.moves_axes, it.outlasts_table

    assert effects("ignore") == effects("decimal") == (True, True, False)
    assert effects("C") == effects("holdout") == (True, False, True)
    assert effects("threshold") == (False, False, False)
    assert effects("axes") == (False, True, False)
