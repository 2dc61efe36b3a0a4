"""Parquet files with plain columns, after the format's specification."""

from linclass.read.formats.parquet.columns import reading_parquet

__all__ = ["reading_parquet"]
