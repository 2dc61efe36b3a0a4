"""What an open question means in Python and in a terminal."""

import os
import pickle
import re
import select
import subprocess
import sys
import traceback
from pathlib import Path

import pytest

import linclass
from linclass.examples import examples
from linclass.experiment.sources import read_dataset
from tests.doubts import IN_GBK, MISSING, TABLE

BOTH = ("--missing", "trust=-8", "--missing", "hope=-8")


@pytest.fixture(autouse=True)
def survey(cli):
    Path("t.csv").write_text(TABLE)
    Path("odd.csv").write_bytes(IN_GBK)


@pytest.mark.parametrize("function", [linclass.train, linclass.stats, linclass.compare])
def test_python_lists_every_question_and_offers_the_answers(function):
    with pytest.raises(linclass.InputError) as caught:
        function(TABLE, missing={"age": "20"})
    error = caught.value
    assert re.search(r'\(1\) .*"trust" has -8.*\(2\) .*"hope" has -8', str(error))
    assert list(error.fixes.values()) == [
        {"missing": {"age": ("20",), "trust": ("-8",)}},
        {"literal": ("trust",)},
        {"missing": {"age": ("20",), "hope": ("-8",)}},
        {"literal": ("hope",)},
    ]
    assert "guess=True" in "".join(traceback.format_exception(error))
    assert pickle.loads(pickle.dumps(error)).fixes == error.fixes


def test_guess_takes_the_first_answers_and_warns():
    with pytest.warns(UserWarning, match="Guessed: It means missing") as caught:
        guessed = linclass.stats(TABLE, guess=True)
    assert len(caught) == 2
    answered = linclass.stats(TABLE, **MISSING)
    assert guessed.model.coef.tolist() == answered.model.coef.tolist()


@pytest.mark.parametrize("command", ["train", "stats"])
def test_without_a_terminal_nothing_is_saved_and_the_flags_are_listed(cli, command):
    said = cli.error(command, "t.csv", "--save", "m.json")
    assert all(it in said for it in ("--literal trust", "--missing hope=-8", "--guess"))
    assert not Path("m.json").exists()
    assert "Guessed: It means missing" in cli(command, "t.csv", "--guess").stderr
    assert "Question" not in cli(command, "t.csv", *BOTH).output


def test_inspect_lists_the_questions_and_goes_on(cli):
    first, second = cli.json("inspect", "t.csv")["questions"]
    assert (first["column"], second["column"]) == ("trust", "hope")
    assert next(iter(first["fixes"].values())) == {"missing": {"trust": ["-8"]}}
    assert f"Question: {second['message']}" in cli("inspect", "t.csv").stdout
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
    assert "--encoding gb18030" in said
    assert "has -8" not in said
    assert ("the test table" in said) == ("--test" in command)
    cli(*command, "odd.csv", "--encoding", "gb18030")
    assert re.search("its encoding.*Guessed", cli(*command, "odd.csv", "--guess").output)


def test_predicting_in_python_asks_too():
    model = linclass.train(TABLE, **MISSING).model
    with pytest.raises(linclass.InputError, match="its encoding"):
        model.predict(Path("odd.csv"))
    with pytest.warns(UserWarning, match="Guessed"):
        assert model.predict(Path("odd.csv"), guess=True) == model.predict(TABLE)


def test_a_question_of_the_reader_comes_before_an_error_that_it_may_explain(cli):
    assert "its encoding" in cli.error("train", "odd.csv", "--label", "absent")


def test_no_example_asks():
    for example in examples().values():
        assert not read_dataset(example.source(example.settings), example.settings).questions


@pytest.mark.parametrize("command", ["inspect", "train", "stats", "compare"])
def test_a_saved_codebook_holds_the_answers(cli, command):
    command = [command, *["--weights", "1 2 3 4"] * (command == "compare"), "t.csv"]
    assert "has -8" in cli.error(*command, "--save-codebook", "book.json")
    assert not Path("book.json").exists()
    cli(*command, *BOTH, "--save-codebook", "book.json")
    obeyed, told = (cli.json("stats", "t.csv", *it) for it in (["--codebook", "book.json"], BOTH))
    assert obeyed["log_likelihood"] == told["log_likelihood"]
    cli(*command, "--codebook", "book.json")


def test_python_saves_the_same_codebook(cli):
    cli("inspect", "t.csv", *BOTH, "--save-codebook", "book.json")
    found = linclass.stats(TABLE, **MISSING)
    linclass.save_codebook(found, "own.json")
    assert Path("own.json").read_text() == Path("book.json").read_text()
    again = linclass.stats(TABLE, codebook=Path("own.json"))
    assert again.model.coef.tolist() == found.model.coef.tolist()
    with pytest.raises(linclass.InputError, match="the codebook being read"):
        again.save("own.json")


@pytest.mark.parametrize(
    ("outputs", "refusal"),
    [
        (["--save-codebook", "t.csv"], "the table being read"),
        (["--save-codebook", "book.json"], "the codebook being read"),
        (["--save", "./book.json"], "the codebook being read"),
        (["--save", "m.json", "--save-codebook", "m.json"], "two outputs"),
    ],
)
def test_no_output_takes_the_place_of_an_input(cli, outputs, refusal):
    cli("inspect", "t.csv", "--guess", "--save-codebook", "book.json")
    before = {it: it.read_bytes() for it in Path().iterdir()}
    assert refusal in cli.error("train", "t.csv", "--codebook", "book.json", *outputs)
    assert {it: it.read_bytes() for it in Path().iterdir()} == before


def at_a_terminal(arguments, keys):
    """The exit status and the screen, with each of `keys` typed at a prompt."""
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    program = "from linclass.cli import main; main()"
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
    keys = ["\n", "9\n", "2\n", "1\n", "1\n"]
    status, screen = at_a_terminal(["stats", "odd.csv", "--save", "asked.json"], keys)
    assert status == 0
    assert screen.count("Your answer") == len(keys)
    flags = screen.rpartition("next time, add: ")[2].split()
    assert flags == ["--encoding", "gb18030", *BOTH]
    cli("stats", "odd.csv", *flags, "--save", "told.json")
    assert Path("asked.json").read_text() == Path("told.json").read_text()


def test_the_end_of_input_is_no_answer():
    status, screen = at_a_terminal(["train", "t.csv", "--save", "m.json"], [])
    assert status == 2
    assert "--missing hope=-8" in screen
    assert not Path("m.json").exists()
