import math
import shlex
from pathlib import Path

import pytest

import linclass
from linclass.cli import main
from linclass.cli.flags import as_flags, flag_of, given_settings
from linclass.examples import examples
from linclass.experiment.settings import OPTIONS, Settings
from linclass.figures import PLOTS

DOCS = Path(__file__).resolve().parents[2] / "docs"


def parsed(line):
    with main.commands["train"].make_context("train", shlex.split(line)):
        return given_settings()


@pytest.mark.parametrize(
    ("line", "settings"),
    [
        ("", {}),
        ("--C inf --l1-ratio .5 --choose-C", {"C": math.inf, "l1_ratio": 0.5, "choose_C": True}),
        ("--no-standardize --header", {"standardize": False, "header": True}),
        ("--positive -1 --seed 0", {"positive": "-1", "seed": 0}),
        ("--features 'A, B' --features C", {"features": ("A", "B", "C")}),
        ("""--ignore '"height, cm",age'""", {"ignore": ("height, cm", "age")}),
        (
            "--reference a=1 --reference 'pay=>=50,000'",
            {"reference": {"a": "1", "pay": ">=50,000"}},
        ),
        ("""--reference '"a=b"=c'""", {"reference": {"a=b": "c"}}),
        ("--class-weight balanced", {"class_weight": "balanced"}),
        (
            "--class-weight A=2,B=.5 --class-weight C=3",
            {"class_weight": {"A": 2, "B": 0.5, "C": 3}},
        ),
        ("--class-weight '<=50K=2'", {"class_weight": {"<=50K": 2}}),
        ("--class-weight 'ill, badly=2'", {"class_weight": {"ill, badly": 2}}),
        ("""--class-weight '"<=50,000"=2'""", {"class_weight": {"<=50,000": 2}}),
    ],
)
def test_spellings(line, settings):
    assert parsed(line) == settings


def test_flags_that_are_shown_can_be_typed_back():
    awkward = Settings(
        include=("a,b", 'say "x"', "it's"),
        reference={"a=b": "c d", "e": "f=g"},
        class_weight={"x,y": 2.5},
        label_sheet="",
        separator=";",
    )
    for settings in (awkward, *(example.settings for example in examples().values())):
        assert Settings(**parsed(as_flags(settings.changes()))) == settings


def test_flags_override_only_their_own_part_of_an_example(cli):
    result = cli.json("train", "--example", "softmax-batch", "--max-iter", 7, "--standardize")
    run = linclass.train(example="softmax-batch", max_iter=7, standardize=True)
    assert (result["solver"], result["iterations"], result["C"]) == ("gd", 7, None)
    assert result["coef"] == run.coef.tolist()


def test_the_help_and_the_manual_name_every_setting_and_plot(cli):
    help_text = "".join(cli("train", "--help").stdout.split())
    manual = (DOCS / "cli.md").read_text(encoding="utf-8")
    for name in (*map(flag_of, OPTIONS.keys() - {"older_rules"}), *PLOTS):
        assert name in help_text
        assert f"`{name}" in manual


def test_examples_are_listed(cli):
    assert [it["id"] for it in cli.json("examples")] == list(examples())
    assert "boundary-line" in cli("examples").stdout
    assert "--learning-rate 0.2" in cli("examples", "softmax-batch").stdout
