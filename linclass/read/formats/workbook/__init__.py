"""Workbooks: xlsx, xls and ods."""

from linclass.read.formats.workbook.choice import reading_workbook

__all__ = ["reading_workbook"]
