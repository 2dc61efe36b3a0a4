"""Names are planted wherever a table can hold them, and sought in all that can be passed on."""

import base64
import re
import runpy

import numpy as np
import pytest

import linclass
from linclass.examples import examples
from linclass.export.script import script
from tests.bridge.calls import call, fit
from tests.bridge.test_scripts import exported

pytestmark = pytest.mark.filterwarnings("ignore")
PLANTED = re.compile(r"zq|7319\d\d", re.IGNORECASE)


def patients(seed=0, rows=120):
    """Every name has Zq in it, and every record's number starts with 7319."""
    rng = np.random.default_rng(seed)
    lines = ["Patients of Dr Zqtitle", "patient,record,kin,nurse,remark,age,smoke,ill"]
    for at in range(rows):
        who = at // 3
        patient = f"Zqé {chr(65 + who % 26)}{'ab'[who // 26]}"
        patient = {4: patient.upper(), 7: 'Zq"x', 9: ""}.get(at, patient)
        record = {5: "Zqstray", 6: "<731999"}.get(at, f"0{731900 + who}")
        remark = "Zqsaid" if at % 9 == 0 else ""
        age, smoke = rng.integers(30, 80), rng.choice(["yes", "no"])
        ill = "" if at == 11 else int(rng.random() < age / 110)
        cells = [patient, record, f"Zqkin {at}x", f"Zqnurse{'AB'[at % 2]}", remark, age, smoke, ill]
        lines.append(",".join(map(str, cells)))
    return "\n".join([*lines, "Source: Zqfooter,,,,,,,", ""])


def outputs(result, tmp_path):
    linclass.save_report(result, tmp_path / "report.html")
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    image = re.compile(r"base64,([^\"]*)")
    yield image.sub("", report)
    for drawing in image.findall(report):
        yield " ".join(re.findall(r">([^<]*)</text>", base64.b64decode(drawing).decode()))
    yield linclass.report_text(result)
    if not isinstance(result, linclass.Run):
        for table in ("results", "sample", "tests", "effects", "fit"):
            for ending in ("html", "csv", "tex"):
                linclass.save_table(result, path := tmp_path / f"{table}.{ending}", table)
                yield path.read_text(encoding="utf-8")


CHOICES = [
    {"label": "ill", "ignore": ["nurse", "record"]},
    {"label": "ill", "terms": "age + smoke", "group": "record", "missing": {"kin": ["Zqkin 1x"]}},
    {"label": "ill", "terms": "age", "group": "patient", "test": patients(1, 60)},
    {"label": "ill", "terms": "age", "test_where": 'patient in ("Zqé Ea", "Zqé Fa", "Zqé Ga")'},
]


@pytest.mark.parametrize("fitting", [linclass.train, linclass.stats])
@pytest.mark.parametrize("settings", CHOICES)
def test_no_report_table_or_figure_holds_a_name(fitting, settings, tmp_path):
    result = fitting(patients().encode("cp1252"), locale="en", **settings)
    assert PLANTED.search(" ".join(note.message for note in result.notes))  # The user still sees.
    found = [line for it in outputs(result, tmp_path) for line in it.splitlines()]
    assert [line for line in found if PLANTED.search(line)] == []


@pytest.mark.parametrize("fitting", [linclass.train, linclass.stats])
@pytest.mark.parametrize("settings", CHOICES)
def test_a_script_holds_no_name_and_gives_the_same_numbers(fitting, settings, tmp_path):
    result = fitting(patients(), **settings)
    text = script(result, text=patients(), test=settings.get("test"))
    assert not PLANTED.search(text)
    (tmp_path / "repeat.py").write_text(text, encoding="utf-8")
    made = runpy.run_path(str(tmp_path / "repeat.py"))
    if fitting is linclass.train:
        again = made["run"]
        assert again.holdout_scores == result.holdout_scores
        assert again.cv_accuracy == result.cv_accuracy
    else:
        again = made["found"]
        assert np.array_equal(again.covariance, result.covariance)
        assert again.diagnostics == result.diagnostics
        first, second = (it.test_scores and it.test_scores.auc_low for it in (again, result))
        assert first == second
    assert np.array_equal(again.coef, result.coef)


def test_the_page_says_why_a_test_table_is_not_used_without_its_first_row():
    call("open", patients().encode(), kind="text")
    call("open_test", "\n".join(patients().splitlines()[2:-1]).encode(), kind="text")
    assert PLANTED.search(str(fit(label="ill", terms="age")["prepared"]))
    report = exported("report")
    assert "The test table is not used." in report
    assert not PLANTED.search(re.sub(r"base64,[^\"]*", "", report))


def test_what_is_said_of_the_models_own_columns_stays():
    table = patients().replace(",yes,", ",YES,", 1)
    text = linclass.report_text(
        linclass.stats(table, label="ill", terms="smoke", test_where="age > 70")
    )
    assert 'one level: "yes" and "YES"' in text
    assert "held out where age > 70" in text
    assert 'Left out row 1 above the table: "…".' in text


@pytest.mark.parametrize("example", ["iris", "penguins", "xor"])
def test_nothing_is_withheld_from_notes_that_quote_no_cell(example):
    assert example in examples()
    for result in (linclass.train(example=example, max_iter=2), linclass.stats(example=example)):
        text = linclass.report_text(result)
        assert [it.message for it in result.notes if it.message not in text] == []
