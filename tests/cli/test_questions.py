"""What an open question means in Python and in a terminal."""

import os
import pickle
import select
import subprocess
import sys
import traceback
from pathlib import Path

import pytest

import linclass
from tests import doubts
from tests.doubts import TABLE

BOTH = ("--missing", "trust=7", "--missing", "hope=7")


@pytest.fixture(autouse=True)
def survey(cli, monkeypatch):
    doubts.install(monkeypatch.setattr)
    Path("t.csv").write_text(TABLE)
    Path("odd.csv").write_text(TABLE.replace("age", "AGE"))


@pytest.mark.parametrize("function", [linclass.train, linclass.stats, linclass.compare])
def test_python_lists_every_question_and_offers_the_answers(function):
    with pytest.raises(linclass.InputError) as caught:
        function(TABLE, missing={"age": "20"})
    error = caught.value
    assert '(1) Is 7 missing in "trust"? (2) Is 7 missing in "hope"?' in str(error)
    assert list(error.fixes) == ["(1) Keep it", "(1) Missing", "(2) Keep it", "(2) Missing"]
    assert error.fixes["(2) Missing"] == {"missing": {"age": ("20",), "hope": ("7",)}}
    assert "guess=True" in "".join(traceback.format_exception(error))
    assert pickle.loads(pickle.dumps(error)).fixes == error.fixes


def test_guess_takes_the_first_answers_and_warns():
    with pytest.warns(UserWarning, match="Guessed: Keep it") as caught:
        guessed = linclass.stats(TABLE, guess=True)
    assert len(caught) == 2
    answered = linclass.stats(TABLE, literal=["trust", "hope"])
    assert guessed.model.coef.tolist() == answered.model.coef.tolist()


@pytest.mark.parametrize("command", ["train", "stats"])
def test_without_a_terminal_nothing_is_saved_and_the_flags_are_listed(cli, command):
    said = cli.error(command, "t.csv", "--save", "m.json")
    assert all(it in said for it in ("--literal trust", "--missing hope=7", "--guess"))
    assert not Path("m.json").exists()
    assert "Guessed: Keep it" in cli(command, "t.csv", "--guess").stderr
    assert "Is 7" not in cli(command, "t.csv", *BOTH).output


def test_inspect_lists_the_questions_and_goes_on(cli):
    first, second = cli.json("inspect", "t.csv")["questions"]
    assert (first["column"], second["message"]) == ("trust", 'Is 7 missing in "hope"?')
    assert first["fixes"]["Missing"] == {"missing": {"trust": ["7"]}}
    assert 'Question: Is 7 missing in "trust"?' in cli("inspect", "t.csv").stdout
    assert cli.json("inspect", "t.csv", *BOTH)["questions"] == []


@pytest.mark.parametrize(
    "command",
    [
        ("predict", "m.json"),
        ("evaluate", "m.json"),
        ("train", "t.csv", *BOTH, "--test"),
        ("stats", "t.csv", *BOTH, "--test"),
    ],
)
def test_rows_for_a_model_raise_only_the_questions_of_the_reader(cli, command):
    cli("train", "t.csv", *BOTH, "--save", "m.json")
    cli(*command, "t.csv")
    said = cli.error(*command, "odd.csv")
    assert "--encoding utf-8" in said
    assert "Is 7" not in said
    assert ("the test table" in said) == ("--test" in command)
    cli(*command, "odd.csv", "--encoding", "utf-8")
    assert "Guessed: Unicode" in cli(*command, "odd.csv", "--guess").output


def test_predicting_in_python_asks_too():
    model = linclass.train(TABLE, literal=["trust", "hope"]).model
    with pytest.raises(linclass.InputError, match="Which encoding"):
        model.predict(Path("odd.csv"))
    with pytest.warns(UserWarning, match="Guessed"):
        assert model.predict(Path("odd.csv"), guess=True) == model.predict(TABLE)


def test_a_question_of_the_reader_comes_before_an_error_that_it_may_explain(cli):
    assert "Which encoding" in cli.error("train", "odd.csv", "--label", "absent")


def at_a_terminal(arguments, keys):
    """The exit status and the screen, with each of `keys` typed at a prompt."""
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    program = "from tests import doubts; doubts.install(setattr)"
    program += "; from linclass.cli import main; main()"
    root = str(Path(linclass.__file__).parents[1])
    process = subprocess.Popen(
        [sys.executable, "-c", program, *arguments],
        env=os.environ | {"PYTHONPATH": root, "LANG": "C.UTF-8", "COLUMNS": "200"},
        **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
    )
    screen, typed = b"", 0
    while select.select([ours], [], [], 0.1)[0] or process.poll() is None:
        if select.select([ours], [], [], 0)[0]:
            screen += os.read(ours, 4096)
        if screen.count(b"Your answer") > typed:
            os.write(ours, keys[typed].encode() if typed < len(keys) else b"\x04")
            typed += 1
    os.close(ours), os.close(theirs)
    return process.returncode, screen.decode()


def test_a_terminal_asks_until_it_has_a_number_and_tells_the_flags(cli):
    keys = ["\n", "9\n", "1\n", "2\n", "2\n"]
    status, screen = at_a_terminal(["stats", "odd.csv", "--save", "asked.json"], keys)
    assert status == 0
    assert screen.count("Your answer") == len(keys)
    flags = screen.rpartition("next time, add: ")[2].split()
    assert flags == ["--encoding", "utf-8", *BOTH]
    cli("stats", "odd.csv", *flags, "--save", "told.json")
    assert Path("asked.json").read_text() == Path("told.json").read_text()


def test_the_end_of_input_is_no_answer():
    status, screen = at_a_terminal(["train", "t.csv", "--save", "m.json"], [])
    assert status == 2
    assert "--missing hope=7" in screen
    assert not Path("m.json").exists()
