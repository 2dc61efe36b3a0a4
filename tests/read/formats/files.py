"""Small files of each format, written by the programs that people use for them."""

import io
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
import scipy.io

from linclass.read import ReadOptions, read_table

STAGES = {1: "mild", 2: "moderate", 3: "grave"}
LABELS = {"stage": STAGES, "relapse": {0: "no", 1: "yes"}}


def trial(rows=80):
    """Codes, as SPSS and Stata hold them."""
    random = np.random.default_rng(3)
    age, stage = random.integers(30, 80, rows), random.integers(1, 4, rows)
    relapse = random.logistic(size=rows) < (age - 55) / 15 + stage - 2
    return pd.DataFrame({"age": age, "stage": stage, "relapse": relapse}).astype(float)


def worded(frame):
    """The same with categories in the place of the codes."""
    return frame.assign(
        **{
            name: pd.Categorical(frame[name].map(labels), list(labels.values()))
            for name, labels in LABELS.items()
        }
    )


def _by_readstat(write, frame, **options):
    with tempfile.TemporaryDirectory() as folder:
        write(frame, path := Path(folder, "file"), **options)
        return path.read_bytes()


def sav(frame, **options):
    return _by_readstat(pyreadstat.write_sav, frame, **options)


def dta(frame, **options):
    return _by_readstat(pyreadstat.write_dta, frame, **options)


def saved(save, *arguments, **options):
    save(file := io.BytesIO(), *arguments, **options)
    return file.getvalue()


def mat(compressed=True, **arrays):
    return saved(scipy.io.savemat, arrays, do_compression=compressed)


def npz(**arrays):
    return saved(np.savez_compressed, **arrays)


def every_format(frame):
    """By file name. Those that can hold labels have them."""
    X, y = frame[["age", "stage"]].to_numpy(), frame["relapse"].to_numpy()
    labelled = {"variable_value_labels": LABELS, "column_labels": {"age": "Age at entry"}}
    return {
        "plain.sav": sav(frame, **labelled),
        "bytecode.sav": sav(frame, row_compress=True, **labelled),
        "trial.zsav": sav(frame, compress=True, **labelled),
        "old.dta": dta(frame, version=10, **labelled),
        "trial.dta": dta(frame, **labelled),
        "snappy.parquet": worded(frame).to_parquet(),
        "zstd.parquet": worded(frame).to_parquet(compression="zstd"),
        "plain.parquet": worded(frame).to_parquet(compression=None),
        "v6.mat": mat(False, X=X, y=y),
        "v7.mat": mat(X=X, y=y),
        "trial.npy": saved(np.save, frame.to_numpy()),
        "trial.npz": npz(X=X, y=y),
    }


def table_of(source, **options):
    return read_table(source, ReadOptions(**options))


def cells(source, **options):
    """Each column's cells as text, by name."""
    table = table_of(source, **options)
    return dict(zip(table.names, map(list, zip(*table, strict=True)), strict=True))
