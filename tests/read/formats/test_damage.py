"""Files that are cut short, damaged, or far larger than they look."""

import io
import struct
import tracemalloc
import zipfile
import zlib

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import scipy.sparse

from linclass import InputError
from tests.read.formats.files import dta, every_format, mat, sav, saved, table_of, trial
from tests.read.formats.test_labelled import mixed

FILES = every_format(trial(12)) | {
    "mixed.sav": sav(mixed(4).assign(text="x" * 300), row_compress=True),
    "mixed.dta": dta(mixed(4).assign(text="x" * 3000)),
    "mixed.parquet": mixed(4).to_parquet(compression=None),
    "mixed.mat": mat(False, X=scipy.sparse.eye_array(3), y=np.array([*"abc"], dtype=object)),
    "mixed.npy": saved(np.save, np.array([(1, "ab")] * 3, dtype=[("n", "i4"), ("s", "U2")])),
}


def outcome(data):
    """The cells, or None for a refusal. Anything else that is raised fails the test."""
    try:
        return list(table_of(data))
    except InputError:
        return None


@pytest.mark.parametrize("name", FILES)
def test_a_file_that_is_cut_short_loses_no_row_silently(name):
    data = FILES[name]
    whole = outcome(data)
    for size in np.random.default_rng(1).integers(20, len(data), 100):
        found = outcome(data[:size])
        assert found is None or len(found) == len(whole), size
    with pytest.raises(InputError, match="file is damaged or cut short"):
        table_of(data[: len(data) * 2 // 3])


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", FILES)
def test_flipped_bytes_give_a_table_or_a_refusal(name):
    random, refusals = np.random.default_rng(2), 0
    for _ in range(200):
        data = np.frombuffer(FILES[name], np.uint8).copy()
        data[random.integers(0, len(data), 2)] ^= random.integers(1, 256, 2, dtype=np.uint8)
        refusals += outcome(data.tobytes()) is None
    assert refusals


def with_count(data, at, layout="<i"):
    return data[:at] + struct.pack(layout, 2**31 - 1) + data[at + struct.calcsize(layout) :]


def npy_header(shape):
    header = {"descr": "<f8", "fortran_order": False, "shape": shape}
    return saved(np.lib.format.write_array_header_1_0, header)


def zipped_npy(shape):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("X.npy", npy_header(shape))
    return file.getvalue()


def huge_matlab():
    packed = zlib.compress(struct.pack("<II", 14, 2**31))
    return mat(X=np.eye(2))[:128] + struct.pack("<II", 15, len(packed)) + packed


def huge_zsav():
    data = FILES["trial.zsav"]
    return with_count(data, len(data) - 8)


CLAIMS = {
    "sav": lambda: with_count(FILES["bytecode.sav"], 80),
    "zsav": huge_zsav,
    "dta": lambda: with_count(FILES["trial.dta"], FILES["trial.dta"].index(b"<N>") + 3),
    "old dta": lambda: with_count(FILES["old.dta"], 6),
    "npy": lambda: npy_header((10**9, 100)),
    "npy within the cells": lambda: npy_header((10**6, 40)),
    "npz": lambda: zipped_npy((10**6, 40)),
    "mat": huge_matlab,
    "sparse mat": lambda: mat(X=scipy.sparse.csc_array((10**6, 1000))),
    "parquet": lambda: saved(
        lambda file: pq.write_table(pa.table({"x": pa.nulls(51 * 10**6, pa.int8())}), file)
    ),
}


@pytest.mark.parametrize("name", CLAIMS)
def test_a_small_file_that_claims_to_be_huge_takes_no_memory(name):
    data = CLAIMS[name]()
    outcome(data)  # The reader is loaded.
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=r"over the limit|damaged"):
            table_of(data)
        assert tracemalloc.get_traced_memory()[1] < 2**21
    finally:
        tracemalloc.stop()


def test_a_page_of_parquet_is_measured_before_it_is_unpacked():
    data = pd.DataFrame({"s": [f"{at}" + "x" * 2**20 for at in range(3)]}).to_parquet()
    with pytest.raises(InputError, match="unpacked file is over the limit"):
        table_of(data, limit_factor=0.01)


@pytest.mark.parametrize("write", [sav, dta, pd.DataFrame.to_parquet])
def test_a_file_without_rows_is_empty(write):
    with pytest.raises(InputError, match="There is no data"):
        table_of(write(trial()[:0]))


def test_stata_loses_neither_rows_to_a_wrong_count_nor_the_end_of_a_label():
    data = FILES["trial.dta"]
    for damaged in data.replace(b"<N>\x0c", b"<N>\x0b"), data[:-27], FILES["old.dta"][:-2]:
        with pytest.raises(InputError, match="Stata file is damaged"):
            table_of(damaged)
