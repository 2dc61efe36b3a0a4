"""What Python makes of a paste, a file that is tried, and a renamed column."""

import pytest

from linclass import Settings
from linclass.bridge import session
from tests.bridge.calls import call, fit

TABLE = "id,dose,site,cured\n" + "".join(
    f"{n},{n * 7 % 11}.5,{n % 3},{'yes' if n % 5 < 2 else 'no'}\n" for n in range(1, 31)
)
WORDS = "colour,size,sold\n" + "red,big,yes\nblue,small,no\nred,small,no\n" * 3
UNNAMED = TABLE.partition("\n")[2]


def judged(pasted, present=TABLE, **more):
    return call("judge_paste", pasted.encode(), present=present, settings={}, **more)["value"]


@pytest.mark.parametrize(
    ("pasted", "kind", "text"),
    [
        ("31,2.5,1,no", "rows", "31,2.5,1,no\n"),
        ("31\t2,5\t1\tno\n32\t\t0\tmaybe\n", "rows", '31,"2,5",1,no\n32,,0,maybe\n'),
        ("a,b,c,d\n1,2,3,yes\n4,5,6,no\n", "table", ""),
        ("1,2,3,cat\n4,5,6,dog\n7,8,9,cat\n", "table", ""),
        ("1,2,yes\n4,5,no\n7,8,no\n", "table", ""),
        ("[[1, 2, 0], [3, 4, 1], [5, 6, 1]]", "table", ""),
        (TABLE[: TABLE.index("\n20,")], "version", ""),
        ("7.25\n", "piece", "7.25"),
        ("1,5", "piece", "1,5"),
    ],
)
def test_a_paste_is_told_by_its_shape(pasted, kind, text):
    verdict = judged(pasted)
    assert (verdict["kind"], verdict["text"]) == (kind, text)


def test_a_header_is_found_over_words_too():
    assert judged("green,big,yes\nred,big,no\n", WORDS)["kind"] == "rows"
    assert judged("town,pet,owns\nRome,cat,yes\nOslo,dog,no\n", WORDS)["kind"] == "table"


def test_many_rows_replace_an_example_and_join_the_users_table():
    others = UNNAMED.replace(".5", ".25")
    assert judged(others)["kind"] == "rows"
    assert judged(others, is_example=True) == {"kind": "table", "text": "", "rows": 30}


def test_a_tried_file_leaves_the_open_table_and_is_read_once(monkeypatch):
    call("open", WORDS.encode(), kind="text")
    fit()
    refused = call("try_file", b"\x89PNG\r\n\x1a\n" + bytes(99), settings={})["value"]
    assert "picture" in refused["failure"]["text"]
    assert not refused["can_be_mended"]
    assert call("try_file", TABLE.encode(), settings={})["value"]["rows"] == 30
    assert call("frame")["value"]["label"] == "sold"

    monkeypatch.setattr(session, "reading_table", None)
    call("open", TABLE.encode(), kind="file")
    assert fit()["table"]["rows"] == 30


def test_a_tried_file_opens_by_its_ticket_only_while_it_is_held():
    call("open", WORDS.encode(), kind="text")
    call("try_file", TABLE.encode(), settings={}, ticket=7)
    assert call("open_tried", ticket=8)["value"] is False
    assert call("open_tried", ticket=7)["value"] is True
    assert fit()["table"]["rows"] == 30

    call("try_file", TABLE.encode(), settings={}, ticket=7)
    call("judge_paste", WORDS.encode(), present="", settings={}, replaces=True)
    assert call("open_tried", ticket=7)["value"] is False


def retyped(headers, **changes):
    """The settings and roles once the header has been each of these in turn."""
    settings, known = Settings().to_json() | changes, []
    for header in ["id,dose,site,cured", *headers]:
        call("open", f"{header}\n{UNNAMED}".encode(), kind="text")
        setup = call("configure", settings=settings, known=known)["value"]
        settings, known = settings | (setup["renamed"] or {}), setup["known"] or known
    return settings, [column["role"] for column in setup["table"]["columns"]]


def test_every_choice_follows_its_column_through_blank_and_doubled_names():
    settings, roles = retyped(
        ["id,dose,,cured", "id,dose,dose,cured", "id,dose,dose site,cured", "k,d,ward,z"],
        label="site",
        ignore=["dose"],
        categorical=["cured"],
        reference={"cured": "yes"},
        missing={"dose": ["0.5"]},
        levels={"cured": ["yes", "no"]},
    )
    assert roles == ["ignored", "ignored", "label", "feature"]
    assert (settings["categorical"], settings["levels"]) == (["z"], {"z": ["yes", "no"]})
    assert (settings["reference"], settings["missing"]) == ({"z": "yes"}, {"d": ["0.5"]})


def test_a_formula_keeps_its_spelling_but_for_the_name():
    settings, _ = retyped(["id,log,site,cured", "id,mg/kg,site,cured"], terms="log( Dose )*site")
    assert settings["terms"] == "log( `mg/kg` )*site"
