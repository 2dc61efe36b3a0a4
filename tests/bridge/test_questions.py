"""While a question is open the page gets a picture, and nothing to take away."""

import json

import pytest

import linclass
from linclass import bridge
from tests.bridge.calls import call, fit
from tests.doubts import IN_GBK, MISSING, TABLE

WAITING = [
    *((it, {}) for it in ("statistics", "term_tests", "effects", "fit", "to_print")),
    ("calculator_link", {}),
    ("codebook_file", {}),
    ("figure_file", {"plot": "regions", "format": "svg", "size": {}}),
    ("export", {"what": "model"}),
    ("export", {"what": "script"}),
    ("export", {"what": "report"}),
]


@pytest.fixture(autouse=True)
def survey():
    call("open", TABLE.encode(), kind="text")


def draw(**changes):
    setup = fit(**changes)
    assert call("frame")["value"]["scene"]
    return setup


@pytest.mark.parametrize("reported", [False, True])
def test_statistics_and_files_wait_for_the_answers(reported):
    setup = draw(reported=reported, literal=["hope"])
    (question,) = setup["questions"]
    assert question["offers"][1]["settings"] == {"literal": ["hope", "trust"]}
    assert question["text"] not in str(setup["table"]["notes"])
    for method, arguments in WAITING:
        refusal = call(method, **arguments)["error"]
        assert question["text"] in refusal["text"]
        assert refusal["offers"] == question["offers"]

    assert not draw(reported=reported, **question["offers"][1]["settings"])["questions"]
    for method, arguments in WAITING[:-1]:
        assert "value" in call(method, **arguments)


def file_from(method, data=b"", **arguments):
    answer, content = bridge.call(method, json.dumps(arguments), data)
    while working := json.loads(answer).get("working"):
        answer, content = bridge.call(method, json.dumps({"job": working["job"]}))
    assert "value" in json.loads(answer), answer
    return content


def test_predictions_are_shown_but_not_given_as_a_file():
    def predicted():
        return file_from("predict_table", TABLE.encode(), kind="text", settings={})

    draw()
    assert not predicted()
    draw(**MISSING)
    assert predicted().startswith(b"age,trust")


def test_guess_closes_the_questions_and_says_so():
    setup = draw(guess=True)
    assert not setup["questions"]
    assert "Guessed: It means missing" in str(setup["table"]["notes"])
    assert "value" in call("statistics")


def test_a_test_table_offers_its_answers():
    call("open_test", IN_GBK, kind="file")
    (unused,) = (it for it in draw(**MISSING)["prepared"]["notes"] if "encoding" in it["text"])
    assert not draw(**MISSING, **unused["offers"][0]["settings"])["questions"]
    assert call("frame")["value"]["accuracy"]["holdout_rows"] == 60


def test_a_script_asks_nothing_and_keeps_unused_values_out_of_its_codebook():
    header, *rows = TABLE.splitlines()
    named = [f"{row},{('Ada', 'Bo', 'Cy')[at % 3]}" for at, row in enumerate(rows)]
    call("open", "\n".join([f"{header},nurse", *named]).encode(), kind="text")
    draw(**MISSING, label="outcome")
    codebook = file_from("codebook_file")
    assert b"Ada" in codebook
    draw(**call("open_codebook", codebook)["value"] | {"ignore": ["nurse"]})
    script, made = file_from("export", what="script").decode(), {}
    assert "Ada" not in script
    exec(script, made)
    assert made["run"].coef.tolist() == linclass.train(TABLE, **MISSING).coef.tolist()


@pytest.mark.parametrize("content", [b"", b"t.csv", b"{", b'{"fields": []}', b'{"\xff": 1}'])
def test_a_file_that_is_no_codebook_is_refused_without_offers(content):
    assert call("open_codebook", content)["error"]["offers"] == []


def test_an_ignored_option_follows_its_column_to_a_new_name():
    cells = ("bus;tram", "bus", "tram;bike", "bike", "bus;bike")
    rows = "".join(f"{cells[at % 5]},{at % 3 == 0}\n" for at in range(40))
    settings = {"ticks": ["travel"], "ignore": ["travel=bus"]}
    call("open", f"travel,outcome\n{rows}".encode(), kind="text")
    known = fit(**settings)["known"]
    call("open", f"way,outcome\n{rows}".encode(), kind="text")
    renamed = call("configure", settings=settings, known=known)["value"]["renamed"]
    assert renamed == {"ticks": ["way"], "ignore": ["way=bus"]}
