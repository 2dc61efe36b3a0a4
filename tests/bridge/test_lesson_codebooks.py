"""A lesson holds what was decided about its table."""

import json

from tests.bridge.calls import call
from tests.columns.tables import noise, picks, table_of

TRUST = [*picks(range(1, 6), 55), *[-8] * 5]
TABLE = table_of(
    name=[f"Person {chr(65 + at % 26)}{chr(97 + at // 26)}" for at in range(60)],
    trust=TRUST,
    x=noise(60),
    outcome=picks(["no", "yes"], 60),
)
ANSWERED = {"missing": {"trust": ["-8"]}}


def codebooks(*settings):
    return call("lesson_codebooks", TABLE.encode(), settings=settings, is_text=True)


def roles_with(**settings):
    call("open", TABLE.encode(), kind="text")
    table = call("configure", settings=settings)["value"]["table"]
    assert not [it for it in table["notes"] if it["asks"]]
    return [(it["role"], it["missing"]) for it in table["columns"]]


def test_the_answers_are_in_it_and_an_open_question_leaves_it_out():
    decided, undecided = codebooks(ANSWERED, {})["value"]
    assert undecided is None
    assert "Person" not in decided
    assert roles_with(codebook=decided) == roles_with(**ANSWERED)


def test_what_a_setting_leaves_out_comes_back_with_the_setting_undone():
    (decided,) = codebooks(ANSWERED | {"terms": "trust"})["value"]
    assert roles_with(codebook=decided, terms="trust")[2] == ("ignored", 0)
    assert roles_with(codebook=decided)[2] == ("feature", 0)


def test_another_tables_levels_are_not_passed_on():
    (decided,) = codebooks(ANSWERED)["value"]
    other = json.loads(decided)
    other["fields"].append({"name": "doctor", "categories": ["Dr Secret"], "role": "feature"})
    assert codebooks({"codebook": json.dumps(other)})["value"] == [decided]
