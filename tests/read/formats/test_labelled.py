"""SPSS and Stata files, against pyreadstat and pandas."""

import io
import struct
from datetime import date, datetime
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
import pytest

import linclass
from linclass import InputError
from linclass.read.grid import value_text
from tests.read.formats.files import LABELS, cells, dta, sav, saved, table_of, trial, worded
from tests.reading import dataset_of, note_of

WRITERS = {
    "sav": sav,
    "bytecode": lambda frame, **options: sav(frame, row_compress=True, **options),
    "zsav": lambda frame, **options: sav(frame, compress=True, **options),
    "dta": dta,
    "dta 114": lambda frame, **options: dta(frame, version=10, **options),
}
each_writer = pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)


def as_texts(frame):
    return {name: ["" if pd.isna(it) else value_text(it) for it in frame[name]] for name in frame}


def mixed(rows=40):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "more_than_eight_letters": random.normal(size=rows),
            "small": random.integers(-120, 170, rows).astype(float),
            "brief": random.choice(["", "a", "two words"], rows),
            "lengthy": ["ab" * count for count in random.integers(0, 100, rows)],
            "day": [date(1950 + at, 1 + at % 12, 9) for at in range(rows)],
            "moment": [datetime(2001, 2, 3, at % 24, 5, 6) for at in range(rows)],
        }
    )
    frame.iloc[::7, [0, 1, 4]] = None
    return frame


@pytest.mark.parametrize("kind", ["sav", "bytecode", "zsav"])
@pytest.mark.parametrize("longest", [8, 255, 256, 505, 1300])
def test_spss_cells_are_those_that_pyreadstat_reads(kind, longest):
    text = "".join(map(str, range(longest)))[:longest]
    frame = mixed().assign(text=[text, "é字"] * 20, 年龄=1.5)
    data = WRITERS[kind](frame)
    assert cells(data) == as_texts(pyreadstat.read_sav(io.BytesIO(data))[0]) == as_texts(frame)


def test_a_file_of_spss_that_does_not_count_its_cases():
    data = sav(trial(), row_compress=True)
    assert cells(data[:80] + struct.pack("<i", -1) + data[84:]) == as_texts(trial())


def test_a_big_endian_file_of_spss():
    header = struct.pack(">4s60s5id84x", b"$FL2", b"@(#) SPSS", 2, 1, 1, 0, 3, 100)
    variable = struct.pack(">6i8sd", 2, 0, 0, 1, 0x50802, 0x50802, b"X       ", 9)
    body = struct.pack(">2i8Bd", 999, 0, 103, 253, 109, *[0] * 5, 0.25)
    data = header + variable + body
    assert cells(data) == as_texts(pyreadstat.read_sav(io.BytesIO(data))[0])
    assert cells(data) == {"X": ["3", "0.25", ""]}


@pytest.mark.parametrize("version", [8, 10, 12, 13, 14, 15])
def test_stata_cells_are_those_that_pyreadstat_reads(version):
    data = dta(mixed(), version=version)
    assert cells(data) == as_texts(pyreadstat.read_dta(io.BytesIO(data))[0]) == as_texts(mixed())


@pytest.mark.parametrize("order", ["little", "big"])
@pytest.mark.parametrize("version", [114, 117, 118, 119])
def test_every_type_of_stata_as_pandas_writes_it(version, order):
    numbers = {it: np.array([-100, 0, 100], dtype=it) for it in ("i1", "i2", "i4", "f4", "f8")}
    frame = pd.DataFrame(numbers).assign(gap=[1.5, None, 2], text=["a", "", "bc"], ill=[0, 1, 1])
    options = {"convert_strl": ["text"]} if version > 114 else {}
    options |= {"version": version, "byteorder": order, "value_labels": {"ill": {0: "n", 1: "y"}}}
    data = saved(frame.to_stata, write_index=False, **options)
    assert cells(data) == as_texts(frame.assign(ill=["n", "y", "y"]))


@pytest.mark.parametrize("unit", ["tc", "td", "tw", "tm", "tq", "th"])
def test_the_dates_of_stata_are_those_of_pandas(unit):
    frame = pd.DataFrame({"at": pd.to_datetime(["1955-11-20", None, "2021-08-05"]), "x": 1})
    data = saved(frame.to_stata, convert_dates={"at": unit}, write_index=False)
    assert cells(data) == as_texts(pd.read_stata(io.BytesIO(data)))


def test_a_year_of_stata_stays_a_number():
    frame = pd.DataFrame({"at": pd.to_datetime(["1955-01-01", "2021-01-01"]), "x": 1})
    data = saved(frame.to_stata, convert_dates={"at": "ty"}, write_index=False)
    assert cells(data)["at"] == ["1955", "2021"]


def test_format_110_which_r_writes():
    header = struct.pack("<4BHI99x", 110, 2, 1, 0, 2, 3) + bytes([ord("b"), 127 + 2])
    described = struct.pack("<33s33s6x12s12s66x162x5x", b"n", b"s", b"%8.0g", b"%2s")
    data = header + described + b"\x01ab" + b"\x78c\0" + b"\x7f\0\0"
    assert cells(data) == as_texts(pd.read_stata(io.BytesIO(data)))
    assert cells(data)["n"] == ["1", "120", ""]


@each_writer
def test_labels_are_levels_in_the_order_of_their_codes_and_titles(write):
    data = write(trial(), variable_value_labels=LABELS, column_labels={"age": "Age, years"})
    declared = table_of(data).declared
    assert declared.levels == {1: ("mild", "moderate", "grave"), 2: ("no", "yes")}
    assert declared.titles == {0: "Age, years"}
    assert cells(data)["stage"] == trial()["stage"].map(LABELS["stage"]).tolist()
    assert cells(data, codes=("stage",))["stage"] == as_texts(trial())["stage"]
    with pytest.raises(InputError, match='no column "stages"'):
        table_of(data, codes=("stages",))


def test_user_missing_codes_of_spss_are_blank():
    frame = pd.DataFrame(
        {"n": [1, -9, -7, 97, 2], "s": [*"abxab"], "lengthy": ["a" * 12, "none", "b", "b", "b"]}
    )
    missing = {"n": [{"lo": -9, "hi": -1}, 97], "s": ["x"], "lengthy": ["none"]}
    labels = {"n": {97: "refused"}, "s": {"a": "Z", "b": "Y"}, "lengthy": {"a" * 12: "A", "b": "B"}}
    measures = {"s": "ordinal"}
    data = sav(
        frame, missing_ranges=missing, variable_value_labels=labels, variable_measure=measures
    )
    assert cells(data) == {
        "n": ["1", "", "", "", "2"],
        "s": ["Z", "Y", "", "Z", "Y"],
        "lengthy": ["A", "", "B", "B", "B"],
    }
    assert (table_of(data).declared.orders, table_of(data).notes) == ({1: ("Z", "Y")}, ())


def test_the_missing_letters_of_stata_are_blank():
    frame = pd.DataFrame({"n": [1.5, "a", "z", None, 2.5], "x": 1})
    labels = {"n": {"a": "refused"}}
    data = dta(frame, missing_user_values={"n": ["a", "z"]}, variable_value_labels=labels)
    assert cells(data)["n"] == ["1.5", "", "", "", "2.5"]


@each_writer
def test_a_stray_code_is_a_level_and_a_shared_label_joins_no_codes(write):
    labels = {"n": {1: "low", 2: "other", 10: "other"}}
    table = table_of(write(pd.DataFrame({"n": [10.0, 1, 2, 7]}), variable_value_labels=labels))
    assert table.declared.levels == {0: ("low", "other (2)", "7", "other (10)")}


@each_writer
def test_a_scale_with_labels_at_its_ends_is_numbers_even_in_one_new_row(write):
    frame = trial().assign(pain=np.arange(80.0) % 7)
    labels = LABELS | {"pain": {0: "none", 6: "worst"}}
    data = write(frame, variable_value_labels=labels)
    assert '6 stands for "worst"' in str(note_of(table_of(data), "partly-labelled").text)
    with pytest.warns(match="Only some values"):
        model = linclass.train(data, label="relapse").model
    alone = model.predict_proba(write(frame[:1], variable_value_labels=labels))
    np.testing.assert_allclose(alone, model.predict_proba(data)[:1])
    ends = frame[frame["pain"] % 6 == 0]
    tested = linclass.evaluate(model, write(ends, variable_value_labels=labels))
    assert tested.log_loss == linclass.evaluate(model, worded(ends)).log_loss


def test_the_weights_of_spss_are_obeyed():
    data = sav(trial())
    data = data[:76] + struct.pack("<i", 2) + data[80:]
    dataset = dataset_of(data, label="relapse")
    assert dataset.weight.name == "stage"
    (unweighted,) = note_of(dataset, "file-weights").offers
    assert dataset_of(data, label="relapse", **unweighted.settings).weight is None


def test_the_encoding_that_spss_names_is_obeyed():
    data = sav(pd.DataFrame({"x": ["abcd", "e"]})).replace(b"abcd", "阳性".encode("gbk"))
    data = data.replace(b"\5\0\0\0UTF-8", b"\3\0\0\0GBK")
    data = data.replace(struct.pack("<i", 65001), struct.pack("<i", 936))
    assert cells(data, locale="en") == {"x": ["阳性", "e"]}
    assert cells(data, encoding="cp1251")["x"][0] == "阳性".encode("gbk").decode("cp1251")


@pytest.mark.parametrize(
    ("words", "encoding", "locale"),
    [("检查结果为阳性", "gbk", "zh"), ("Größe für Männer", "cp1252", "de")],
)
def test_an_old_file_of_stata_is_in_the_users_encoding(words, encoding, locale):
    stored = words.encode(encoding)
    data = dta(pd.DataFrame({"x": ["q" * len(stored), "e"]}), version=13)
    assert cells(data.replace(b"q" * len(stored), stored), locale=locale) == {"x": [words, "e"]}


def test_a_file_by_spss_itself():
    path = Path(__file__).parents[2] / "fixtures" / "cases" / "stats-package.sav"
    assert cells(path) == as_texts(pyreadstat.read_sav(path, apply_value_formats=True)[0])
