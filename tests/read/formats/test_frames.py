"""DataFrames of pandas, polars and Arrow, and the Parquet files that they write."""

from datetime import date, datetime, time
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from linclass import InputError
from linclass.read.grid import value_text
from tests.read.formats.files import cells, saved, table_of
from tests.reading import dataset_of, note_of

COLUMNS = {
    "x": [1.5, None, float("nan")],
    "id": [2**60 + 1, None, 3],
    "word": ["é", None, "b"],
    "flag": [True, None, False],
    "day": [date(2020, 1, 2), None, date(1950, 3, 4)],
    "at": [datetime(2020, 1, 2, 3, 4, 5), None, datetime(2020, 1, 2)],
    "price": [Decimal("1.25"), None, Decimal("3.75")],
}
TEXTS = {
    "x": ["1.5", "", ""],
    "id": [str(2**60 + 1), "", "3"],
    "word": ["é", "", "b"],
    "flag": ["True", "", "False"],
    "day": ["2020-01-02", "", "1950-03-04"],
    "at": ["2020-01-02 03:04:05", "", "2020-01-02"],
    "price": ["1.25", "", "3.75"],
}
ARROW = pa.table(COLUMNS)
SOURCES = {
    "pandas": pd.DataFrame(COLUMNS | {"id": pd.array(COLUMNS["id"], "Int64")}),
    "pandas on Arrow": ARROW.to_pandas(types_mapper=pd.ArrowDtype),
    "polars": pl.DataFrame(COLUMNS),
    "Arrow": ARROW,
    "Parquet of polars": saved(pl.DataFrame(COLUMNS).write_parquet),
} | {
    f"Parquet, {it}": saved(lambda file, it=it: pq.write_table(ARROW, file, 2, compression=it))
    for it in ("none", "snappy", "gzip", "brotli", "zstd", "lz4")
}


@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_every_type_gives_the_same_cells(source):
    assert cells(source) == TEXTS


CATEGORIES = pd.DataFrame(
    {
        "site": pd.Categorical(["a", "z", None, "m"] * 5, ["z", "a", "m"]),
        "grade": pd.Categorical(["mid", "high", "low", "low"] * 5, ["low", "mid", "high"], True),
        "ward": pd.Categorical([30, 10, 20, 20] * 5),
        "y": [0, 1, 1, 0, 1] * 4,
    }
)


@pytest.mark.parametrize(
    "source",
    [CATEGORIES, pa.table(CATEGORIES), CATEGORIES.to_parquet(row_group_size=3)],
    ids=["pandas", "Arrow", "Parquet"],
)
def test_categories_keep_their_levels(source):
    declared = table_of(source).declared
    assert declared.levels == {0: ("z", "a", "m"), 2: ("10", "20", "30")}
    assert declared.orders == {1: ("low", "mid", "high")}
    assert [it.kind for it in dataset_of(source, label="y").features] == ["category"] * 3


def test_the_first_level_of_pandas_comes_first_among_numbers_too():
    frame = pd.DataFrame({"ward": pd.Categorical([1, 2, None], [2, 1]), "x": 1})
    assert table_of(frame).declared.levels == {0: ("2", "1")}
    assert cells(frame)["ward"] == ["1", "2", ""]


def test_the_categories_of_polars():
    frame = pl.DataFrame(
        {"grade": ["mid", "low", None], "ward": ["3", "1", "2"]},
        {"grade": pl.Enum(["low", "mid", "hé;gh"]), "ward": pl.Categorical},
    )
    for source in frame, saved(frame.write_parquet):
        declared = table_of(source).declared
        assert declared.orders == {0: ("low", "mid", "hé;gh")}
        assert declared.levels == {1: ("1", "2", "3")}


def test_what_only_pandas_allows():
    frame = pd.DataFrame(
        {
            0: pd.cut([1, 9], [0, 5, 10]),
            1: pd.arrays.SparseArray([0, 2.5]),
            2: [1, "a"],
            3: pd.array([None, 1], "Float64"),
        }
    ).set_axis([0, "x", "x", ("a", 1)], axis=1)
    assert list(table_of(frame)) == [["(0, 5]", "0", "1", ""], ["(5, 10]", "2.5", "a", "1"]]
    assert table_of(frame).names[:3] == ("0", "x", "x_2")


def test_parquet_leaves_out_row_numbers_and_lists():
    records = [{"a": 1, "b": [2]}] * 3
    frame = pd.DataFrame({"tags": [[1], [], [2]], "more": records, "x": [1, 2, 3]}, index=[4, 7, 9])
    assert cells(frame.to_parquet()) == cells(frame[["x"]])
    assert '"tags"' in str(note_of(table_of(frame.to_parquet()), "nested").text)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"use_dictionary": False, "store_schema": False},
        {"data_page_version": "2.0", "data_page_size": 500, "write_page_checksum": True},
        {"dictionary_pagesize_limit": 100, "row_group_size": 1700},
        {"use_deprecated_int96_timestamps": True, "store_decimal_as_integer": True},
        None,
    ],
    ids=["usual", "plain", "version 2", "full dictionary", "as Spark", "by polars"],
)
def test_parquet_s_pages_hold_what_pyarrow_reads(options):
    random, rows = np.random.default_rng(0), 3000
    whole = random.integers(0, 120, rows)
    columns = {it: whole.astype(it) for it in ("i1", "u1", "i2", "i4", "f4")} | {
        "u4": (whole + 2**32 - 200).astype("u4"),
        "f8": random.normal(size=rows),
        "runs": np.sort(whole) // 30,
        "same": np.ones(rows),
        "flag": whole > 100,
        "word": whole.astype(str).astype(object) + "字",
        "moment": (whole * 10**7 - 5 * 10**8).astype("M8[s]").astype("M8[us]"),
        "price": [Decimal(it - 60) / 100 for it in whole.tolist()],
    }
    gaps = {
        f"{name}?": pa.array(it, mask=random.random(rows) < 0.3) for name, it in columns.items()
    }
    table = pa.table(columns | gaps | {"none": pa.nulls(rows)})
    table = table.cast(table.schema.set(0, table.field(0).with_nullable(False)))
    if options is None:
        data = saved(pl.DataFrame(table).write_parquet)
    else:
        data = saved(lambda file: pq.write_table(table, file, **options))
    read = pq.read_table(pa.BufferReader(data)).to_pydict()
    assert cells(data) == {
        name: [value_text(float(it) if isinstance(it, Decimal) else it) for it in values]
        for name, values in read.items()
    }


def test_parquet_s_times_are_seconds_and_its_moments_utc():
    at = pd.Timestamp("2020-01-02 11:00", tz="Asia/Shanghai")
    frame = pd.DataFrame({"at": [at], "stay": pd.Timedelta("90s"), "time": time(1, 0, 5)})
    assert list(table_of(frame.to_parquet())) == [["2020-01-02 03:00:00", "90", "3605"]]


def test_a_rare_encoding_of_parquet_is_refused_with_the_way_out():
    data = CATEGORIES[["y"]].to_parquet(use_dictionary=False, column_encoding="DELTA_BINARY_PACKED")
    with pytest.raises(InputError, match=r"rare way.*to_parquet"):
        table_of(data)


@pytest.mark.parametrize("source", [pl.LazyFrame({"x": [1]}), np.eye(2), pd.Series([1]), None])
def test_anything_else_is_refused(source):
    with pytest.raises(InputError, match=f"not {type(source).__name__}"):
        table_of(source)
