"""No covariance that is passed on can give a row back."""

import json

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import linclass
from linclass.cli import main

pytestmark = pytest.mark.filterwarnings("ignore")
AT = np.arange(500)


def people(**more):
    random = np.random.default_rng(5)
    frame = pd.DataFrame(
        {
            "age": random.integers(20, 90, 500),
            "bmi": random.normal(27, 4, 500).round(1),
            "sex": random.choice(["f", "m"], 500),
        }
    )
    ill = random.logistic(size=500) + frame.age / 30 > 2
    return frame.assign(**more, y=ill.astype(int))


def fit(frame, terms="age + bmi + z", **settings):
    return linclass.stats(frame, **{"label": "y", "terms": terms, "firth": True} | settings)


def saved(found):
    return json.loads(found.model.to_text())


def test_the_covariance_of_a_lone_case_is_that_persons_row():
    """What the rule is there to prevent."""
    frame = people(z=(AT == 7) * 1)
    row = np.linalg.inv(fit(frame).covariance)[-1]
    assert row[1:3] / row[0] == pytest.approx([frame.age[7], frame.bmi[7]])


@pytest.mark.parametrize(
    "z",
    [
        pytest.param((AT == 7) * 1, id="one 1"),
        pytest.param((AT != 7) * 1, id="one 0"),
        pytest.param((AT < 4) * 1, id="four cases"),
        pytest.param(np.where(AT == 7, 12.5, 3.25), id="any two numbers"),
        pytest.param(np.where(AT == 7, 1e5, AT % 17), id="an outlier"),
        pytest.param(np.where(AT == 7, "a", np.where(AT % 2, "b", "c")), id="a rare reference"),
        pytest.param(np.where(AT == 7, "a", "l" + (AT % 12).astype(str)), id="among many levels"),
    ],
)
def test_a_term_that_few_rows_decide_gets_no_link_and_no_saved_covariance(z, tmp_path):
    found = fit(people(z=z), intervals="wald")
    with pytest.raises(linclass.InputError, match='decide an estimate for "z"'):
        linclass.calculator_link(found, "")
    with pytest.warns(UserWarning, match='"z".*saved without it'):
        found.save(tmp_path / "model.json")
    assert "covariance" not in (tmp_path / "model.json").read_text()
    row = {"age": 50, "bmi": 25, "z": z[0]}
    assert linclass.load(tmp_path / "model.json").predict_proba(row) == pytest.approx(
        found.predict_proba(row)
    )
    assert found.model.predictions(row).intervals is not None


def test_a_rare_cell_of_a_product_is_named():
    frame = people()
    lone = frame.index[frame.sex == "f"][0]
    frame["z"] = (((frame.sex == "m") & (AT % 2 == 0)) | (lone == AT)) * 1
    with pytest.raises(linclass.InputError, match='for "sex:z"'):
        linclass.calculator_link(fit(frame, "age + sex*z"), "")


def test_two_columns_that_differ_in_one_row():
    frame = people(z=AT % 9, copy=AT % 9 + (AT == 7))
    assert "covariance" not in saved(fit(frame, "age + z + copy"))


@pytest.mark.parametrize("classes", [2, 3])
def test_it_needs_no_firth(classes):
    frame = people(z=(classes > AT) * 1).assign(y=AT % classes)
    assert "covariance" not in saved(fit(frame, firth=False))


def test_one_persons_visits_are_one_case_and_a_count_is_many():
    visits = people(z=(AT < 10) * 1, person=AT // 10)
    assert "covariance" in saved(fit(visits, group=""))
    assert "covariance" not in saved(fit(visits, group="person"))
    counted = people(z=(AT == 7) * 1, n=1 + 20 * (AT == 7))
    assert "covariance" in saved(fit(counted, weight_column="n", weights_are="counts"))
    assert "covariance" not in saved(fit(counted, weight_column="n", weights_are="sampling"))


def test_a_rare_reference_has_a_way_out():
    frame = people(z=np.where(AT == 7, "a", np.where(AT % 2, "b", "c")))
    with pytest.raises(linclass.InputError) as refused:
        linclass.calculator_link(fit(frame), "")
    (settings,) = refused.value.fixes.values()
    assert "#calculator=" in linclass.calculator_link(fit(frame, **settings), "")


def test_a_term_with_enough_cases_is_published():
    found = fit(people(z=(AT < 6) * 1))
    assert "covariance" in saved(found)
    assert "#calculator=" in linclass.calculator_link(found, "")


@pytest.mark.parametrize("command", [["stats"], ["train", "--reported"]])
def test_the_terminal_says_so(command, tmp_path):
    arguments = [*command, "-", "--label", "y", "--firth", "--save", str(tmp_path / "m.json")]
    table = people(z=(AT == 7) * 1).to_csv(index=False)
    assert "saved without it" in CliRunner().invoke(main, arguments, input=table).stderr
    assert "covariance" not in (tmp_path / "m.json").read_text()


@pytest.mark.parametrize("classes", [2, 3])
def test_a_class_of_one_is_neither_described_nor_in_a_covariance(classes):
    frame = people(z=AT % 9).assign(
        y=np.where(AT == 7, "rare", np.where(AT % (classes - 1), "a", "b"))
    )
    frame.loc[7, ["age", "bmi", "z"]] = 53, 27.7, 4
    found = fit(frame, firth=False)
    with pytest.raises(linclass.InputError, match='have the class "rare"'):
        linclass.calculator_link(found, "")
    assert "covariance" not in saved(found)
    assert "27.7" not in linclass.report_text(found)


@pytest.mark.parametrize("header", ["Name", "Full name", "姓名", "E-mail", "Pupil", "patient"])
@pytest.mark.parametrize("count", [4, 25])
def test_peoples_names_are_no_feature_under_any_such_header(header, count):
    names = [f"Quirin {chr(65 + at)}ler" for at in AT % count]
    run = linclass.train(people(**{header: names}), label="y")
    assert "Quirin" not in run.model.to_text() + linclass.report_text(run)


def test_but_a_yes_or_no_under_such_a_header_is_one():
    run = linclass.train(people(student=np.where(AT % 3, "no", "yes")), label="y")
    assert "student=yes" in run.terms


def test_a_remark_in_a_number_column_stays_out_of_the_report():
    frame = people().astype({"bmi": object})
    frame.loc[7, "bmi"] = "ask Zelda"
    run = linclass.train(frame, label="y")
    assert any("Zelda" in it.message for it in run.notes)
    assert "Zelda" not in linclass.report_text(run)


@pytest.mark.filterwarnings("error:Fewer than")
@pytest.mark.parametrize(
    ("z", "settings"),
    [
        ((AT == 7) * 1, {"degree": 2}),
        (np.where(AT == 7, "c", np.where(AT % 2, "a", "b")), {"terms": "z*age"}),
    ],
)
def test_saving_a_trained_model_names_a_product_that_tells_a_row(z, settings, tmp_path):
    with pytest.warns(UserWarning, match="Fewer than 5 cases carry a part of .*z"):
        linclass.train(people(z=z), label="y", holdout=0, **settings).save(tmp_path / "m.json")
    linclass.train(people(z=z), label="y", holdout=0).save(tmp_path / "m.json")
    linclass.train(people(z=AT % 3), label="y", **settings).save(tmp_path / "m.json")
