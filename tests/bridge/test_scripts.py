"""The page's script runs and gives the page's numbers, however the tables came."""

import json
import runpy

import pytest

import linclass
from linclass import bridge
from linclass.examples import find_example
from tests.bridge.calls import call, fit
from tests.bridge.clinic import as_csv, clinic

pytestmark = pytest.mark.filterwarnings("ignore")
FRAME = clinic()
TABLE, TEST = as_csv(FRAME[:200]), as_csv(FRAME[200:])
ILL = {"label": "ill", "terms": "age + smoke"}


def exported(what, **asked):
    call("frame")
    text, content = bridge.call("export", json.dumps({"what": what, **asked}))
    while working := json.loads(text).get("working"):
        text, content = bridge.call("export", json.dumps({"job": working["job"]}))
    assert "value" in json.loads(text), text
    return content.decode()


@pytest.fixture
def repeat(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def repeating(**asked):
        (tmp_path / "repeat.py").write_text(exported("script", **asked), encoding="utf-8")
        made = runpy.run_path("repeat.py")
        return made.get("run") or made["found"]

    return repeating


def arrive(method, text, name, folder):
    if name and not (folder / name).exists():
        (folder / name).write_text(text, encoding="utf-8")
    call(method, text.encode(), kind="file" if name else "text", name=name)


@pytest.mark.parametrize("door", ["trained", "reported", "statistics"])
@pytest.mark.parametrize("test_name", [None, "data.csv", "[[other]].csv"])
@pytest.mark.parametrize("name", [None, "data.csv"])
def test_pasted_tables_and_files(name, test_name, door, repeat, tmp_path):
    arrive("open", TABLE, name, tmp_path)
    arrive("open_test", TEST, test_name, tmp_path)
    fit(**ILL, reported=door == "reported")
    again = repeat(of_statistics=door == "statistics")
    if door == "trained":
        assert again.holdout_scores == linclass.train(TABLE, test=TEST, **ILL).holdout_scores
    else:
        expected = linclass.stats(TABLE, test=TEST, **ILL).test_scores
        assert (again.test_scores.rows, again.test_scores.auc) == (100, expected.auc)


def test_an_example_with_a_pasted_test_table(repeat):
    call("open", kind="example", example="iris")
    lines = fit()["example_text"].splitlines()
    call("open_test", "\n".join(lines[::10]).encode(), kind="text")
    fit()
    assert repeat().holdout_scores.rows == 15


@pytest.mark.parametrize("reported", [False, True])
@pytest.mark.parametrize("example", ["moons", "xor"])
def test_an_examples_choices_for_training_stay_out_of_the_statistics(example, reported, repeat):
    call("open", kind="example", example=example)
    fit(**find_example(example).settings.changes() | {"degree": 4, "reported": reported})
    assert repeat(of_statistics=True).coef == pytest.approx(linclass.stats(example=example).coef)


@pytest.mark.parametrize("of_statistics", [False, True])
def test_a_test_table_that_the_page_does_not_use_stays_out(of_statistics, repeat):
    call("open", TABLE.encode(), kind="text")
    call("open_test", b"a,b\n1,2\n3,4\n", kind="text")
    fit(**ILL)
    expected = (
        linclass.stats(TABLE, **ILL) if of_statistics else linclass.train(TABLE, **ILL, holdout=0)
    )
    assert repeat(of_statistics=of_statistics).coef == pytest.approx(expected.coef)


@pytest.mark.parametrize("of_statistics", [False, True])
def test_the_reported_model_keeps_its_cross_validation(of_statistics, repeat, capsys):
    call("open", TABLE.encode(), kind="text")
    fit(**ILL, reported=True, cv=4, effect="dose")
    call("frame")
    shown = call("cross_validate")["value"]["section"]["items"][0]
    assert shown.startswith("Cross-validated accuracy")
    report = exported("report", of_statistics=of_statistics)
    assert shown in report
    assert "Who is in the sample?" in report
    repeat(of_statistics=of_statistics)
    assert shown in capsys.readouterr().out
