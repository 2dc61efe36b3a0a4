"""Lessons of formats 1 and 2 were read without questions. These settings read them as then."""

import re
from dataclasses import replace

import numpy as np

from linclass.core.messages import InputError
from linclass.experiment.settings import Settings
from linclass.read import Source, Table, read_table
from linclass.read.encodings import UNICODE, legacy_encodings
from linclass.read.layout.value_names import rise
from linclass.read.source import COMPOUND_DOCUMENT, ZIP, unpacked

_NUMBER = re.compile(r"-?\d+(?:\.\d*)?")
_ANSWERS: dict[str, dict[str, object]] = {
    "hidden-rows": {"hidden_rows": True},
    "hidden-columns": {"hidden_columns": True},
    "odd-rows": {"odd_rows": True},
    "doubtful-header": {"header": True},
}


def as_it_was_read(source: Source, settings: Settings, version: int) -> Settings:
    """A table that cannot be read is left for its opening to explain."""
    try:
        if isinstance(source, bytes):
            settings = _with_file_settings(unpacked(source, settings.limit_factor), settings)
        while True:
            table, before = read_table(source, settings.read_options()), settings
            for note in (it for it in table.notes if it.asks):
                if note.kind == "doubtful-data":
                    is_header = _are_far_above(table, note.rows[0] - 1, version)
                    settings = replace(settings, header=is_header)
                else:
                    settings = settings.updated(_ANSWERS.get(note.kind, note.offers[0].settings))
            if settings == before:
                return settings
    except InputError as refusal:
        if {"uncalculated": True} in refusal.fixes.values():
            return as_it_was_read(source, replace(settings, uncalculated=True), version)
        return settings


def _with_file_settings(data: bytes, settings: Settings) -> Settings:
    if data.startswith((ZIP, COMPOUND_DOCUMENT)):
        sheet = settings.sheet or _first_sheet_with_a_table(data, settings)
        return replace(settings, sheet=sheet)
    if settings.encoding or data.isascii():
        return settings
    import chardet

    # Windows-1252 was a candidate in every language, and a long text showed its accented lines.
    lines = [line for line in data.splitlines(keepends=True) if not line.isascii()]
    evidence = data if len(data) <= 2**15 or b"\0" in data[:4096] else b"".join(lines)
    found = chardet.detect(
        evidence.replace(b"\x1a", b" "),
        max_bytes=len(evidence),
        include_encodings=[*UNICODE, "cp1252", *legacy_encodings(settings.locale)],
        compat_names=False,
    )["encoding"]
    return settings if not found or found.startswith("utf") else replace(settings, encoding=found)


def _first_sheet_with_a_table(data: bytes, settings: Settings) -> str | None:
    from linclass.read.formats.workbook.sheets import Sheets

    sheets = Sheets(data, settings.limit_factor)
    names = [name for name in sheets.visible if name != settings.label_sheet]
    for name in names if len(names) > 1 and "x" not in map(str.casefold, names) else ():
        grid = sheets[name].grid
        rows = np.flatnonzero(~grid.empty_rows())[:60].tolist()
        if sum(len(list(filter(None, grid.row(row)))) > 1 for row in rows) > 2:
            return name
    return None


def _are_far_above(table: Table, row: int, version: int) -> bool:
    """Rising numbers beside a word or two were names, if ten times all those below."""
    cells = table.grid.row(row)
    below = [table.grid.row(at) for at in table.grid_rows[table.grid_rows > row][:39].tolist()]
    numbers = {at: float(cell) for at, cell in enumerate(cells) if _NUMBER.fullmatch(cell)}
    words = [cell for at, cell in enumerate(cells) if at not in numbers]
    is_enough = version > 1 and len(words[0]) > 1 and len(numbers) > 2 and len(below) > 5
    if not rise(cells) or not (len(words) > 1 or is_enough):
        return False
    return all(
        _NUMBER.fullmatch(it[at]) and number > 10 * abs(float(it[at]))
        for at, number in numbers.items()
        for it in below
    )
