"""Tables as banks, survey tools, spreadsheets and pandas write them."""

import pandas as pd
import pytest

import linclass
from tests.read.test_workbooks import xlsx
from tests.reading import contents, dataset_of, feature_names, note_of, warnings_of

ANSWERS = "30,M,Yes\n41,F,No\n25,F,Yes\n58,M,No\n33,F,No\n47,M,Yes\n"
CELLS = [("F", "yes", 90), ("F", "no", 10), ("M", "yes", 10), ("M", "no", 90)]
IMPORT_IDS = ",".join(f'"{{""ImportId"":""QID{number}""}}"' for number in (1, 2, 3))


@pytest.mark.parametrize(
    "lines",
    [
        f"Age?,Gender?,Buy?\n{IMPORT_IDS}\n",
        f"Your age,Your gender,Would buy\n{IMPORT_IDS}\n",
        "Age?,Gender?,Buy?\n",
        "Open-Ended Response,Response,Response\n",
        ",Response,Response\n",
    ],
)
def test_the_further_header_lines_of_a_survey(lines):
    dataset = dataset_of(f"Q1,Q2,Q3\n{lines}{ANSWERS}")
    assert contents(dataset) == contents(dataset_of(f"Q1,Q2,Q3\n{ANSWERS}"))
    assert note_of(dataset, "units").rows[0] == 2


def test_response_may_be_a_class():
    assert dataset_of("dose,y\n1,Response\n2,None\n3,Response\n4,None\n").table.row_count == 4


def test_tick_boxes_repeat_their_names():
    table = dataset_of("age,Car,Bus,buy\n30,Car,,yes\n40,,Bus,no\n35,Car,Bus,yes\n50,Car,Bus,no")
    assert (list(contents(table)), table.table.row_count) == (["age", "Car", "Bus", "buy"], 4)


def test_wavelengths_between_two_names():
    text = "sample,400,450,type\ns1,0.1,0.5,a\ns2,0.3,0.2,b\ns3,0.2,0.6,a\ns4,0.4,0.1,b"
    assert dataset_of(text).table.names == ("sample", "400", "450", "type")


def test_a_first_row_that_may_be_the_header_is_pointed_out():
    text = "5,7,kind\n1,5,a\n3,2,b\n2,6,a\n4,9,b"
    fix = note_of(dataset_of(text), "doubtful-data").fixes["Read it as the header"]
    assert dataset_of(text, **fix).table.names == ("5", "7", "kind")
    assert not warnings_of(dataset_of(text.replace("kind", "b")))


@pytest.mark.parametrize("gap", [",,\n", ""])
def test_the_facts_above_a_bank_statement(gap):
    rows = "Date,Amount,Kind\n" + "".join(f"2024-01-0{n},{n}0,{'ab'[n % 2]}\n" for n in range(1, 7))
    dataset = dataset_of(f"Account,12345,\nOpening balance,1234.50,\n{gap}{rows}")
    assert contents(dataset) == contents(dataset_of(rows))
    assert note_of(dataset, "title").rows == (1, 2)


@pytest.mark.parametrize("unit", ["SEK", "kWh", "pcs"])
def test_the_separator_that_splits_the_header_wins(unit):
    dataset = dataset_of("belopp;typ\n" + f"1200,50 {unit};ja\n4800,00 {unit};nej\n" * 10)
    assert (dataset.table.names, dataset.label.levels) == (("belopp", "typ"), ("nej", "ja"))


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("v;y\n300,-;a\n45,50;b\n1.200,--;a\n80,– €;b", [300, 45.5, 1200, 80]),
        ("v;y\nFr. 300.-;a\nFr. 45.50;b\nFr. 1'200.-;a", [300, 45.5, 1200]),
        ('v,y\n" 1,200.00 ",a\n -   ,b\n 300.00 ,a\n-,b', [1200, 0, 300, None]),
        ("v\ty\n $1,200.00 \ta\n $-   \tb\n $(3.00)\ta", [1200, 0, -3]),
        ("v;y\n 12,50 € ;a\n -   € ;b\n 3,00 € ;a", [12.5, 0, 3]),
    ],
)
def test_amounts_as_accountants_write_them(text, amounts):
    dataset = dataset_of(text)
    assert (contents(dataset)["v"], warnings_of(dataset)) == (amounts, [])


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        ('sales,ticked,y\n"1,200","1,2",a\n"2,300","2,3",b\n950,1,a\n"12,500","1,3",b', "."),
        ("sales;month;y\n1.200;01.2024;a\n2.300;02.2024;b\n950;03.2024;a\n12.500;04.2024;b", ","),
    ],
)
def test_a_column_of_codes_does_not_settle_the_decimal_mark(text, mark):
    assert note_of(dataset_of(text), "ambiguous-number").column == "sales"
    assert contents(dataset_of(text, decimal=mark))["sales"] == [1200, 2300, 950, 12500]


@pytest.mark.parametrize(
    "middle",
    [
        pd.date_range("2024-01-01", periods=4, freq="5h"),
        pd.date_range("2024-01-01", periods=4),
        [-1.5, -2.5, -0.5, -3.0],
        [-1.5, 2.5, -0.5, 3.0],
    ],
)
def test_a_printed_frame_whose_columns_are_one_space_apart(middle):
    frame = pd.DataFrame({"a": [1, 5, 3, 2], "t": middle, "y": [0, 1, 0, 1]})
    printed = contents(dataset_of(repr(frame)))
    assert printed == {"col1": [0, 1, 2, 3], **contents(dataset_of(frame))}


def test_the_index_of_stacked_frames_is_no_feature():
    frame = pd.DataFrame({"age": [30, 40, 35], "y": ["no", "yes", "no"]})
    assert feature_names(dataset_of(pd.concat([frame] * 4).to_csv())) == ["age"]


def test_percentages_predict_alike_from_a_workbook_and_from_its_csv():
    rates = dict(zip([5, 8, 10, 20, 22, 25], "nnnyyy", strict=True))
    text = "rate,y\n" + "".join(f"{rate}%,{y}\n" for rate, y in rates.items())
    book = xlsx(Data=[["rate", "y"], *([rate / 100, y] for rate, y in rates.items())])
    from_text, from_book = (linclass.train(table, holdout=0) for table in (text, book))
    expected = pytest.approx(from_text.predict_proba("rate\n24%\n"))
    assert from_text.predict_proba("rate\n24\n") == expected
    with pytest.warns(UserWarning, match=r"0\.12 is read as 12%"):
        assert from_text.predict_proba(xlsx(Data=[["rate"], [0.24]])) == expected
    with pytest.warns(UserWarning, match=r"12% is read as 0\.12"):
        assert from_book.predict_proba("rate\n24%\n") == expected


@pytest.mark.parametrize("first", ["P1,old,heavy", "Ann,unknown,refused"])
def test_a_first_row_to_predict_is_kept_though_it_has_no_number(first):
    run = linclass.train("age,bmi,y\n30,22,a\n40,25,b\n35,21,a\n50,30,b\n", holdout=0)
    found = run.model.predictions(f"id,age,bmi\n{first}\nP2,30,22\nP3,40,25\n")
    assert (len(found.predicted), list(found.flags.by_row)) == (3, [0])


def test_bare_predictions_warn_of_a_row_that_is_no_data():
    run = linclass.train("age,bmi,y\n30,22,a\n40,25,b\n35,21,a\n50,30,b\n", holdout=0)
    with pytest.warns(UserWarning, match=r"more of the header. See row 2|cannot be read"):
        assert run.predict("age,bmi\nyears,kg/m2\n30,22\n50,30\n")[1:] == ["a", "b"]


def test_a_frequency_table_is_scored_by_its_cases():
    rows = "".join(f"{site},{sex},{y},{n}\n" for site in "AB" for sex, y, n in CELLS)
    run = linclass.train(f"site,sex,y,n\n{rows}", label="y", weight_column="n")
    assert (run.holdout_accuracy, warnings_of(run)) == (pytest.approx(0.9, abs=0.05), [])
    settled = linclass.train(f"site,sex,y,n\n{rows}", label="y", weight_column="n", holdout=0)
    assert (settled.train_accuracy, warnings_of(settled)) == (pytest.approx(0.9), [])
