"""Which cells of an Excel sheet are shown as percentages. Only the workbook's styles tell."""

import math
import re
import struct
import zipfile
from collections.abc import Iterator, Mapping
from html import unescape

from linclass.read.formats.workbook.size import member_blocks

_BUILT_IN = {9: "0%", 10: "0.00%"}
# In a format, a sign in quotes or after one of \ _ * is only printed, and does not scale.
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')

_FORMAT, _STYLE, _SHEET, _END = 0x041E, 0x00E0, 0x0085, 0x000A
_ONE_NUMBER, _SEVERAL_NUMBERS = (0x0203, 0x027E, 0x0006), 0x00BD
_ONE_WORD, _DIMENSIONS = (0x00FD, 0x0204, 0x0205), 0x0200
_LAST_SECTOR = 0xFFFFFFFA


def _percent_styles(format_of_style: list[int], formats: Mapping[int, str]) -> set[int]:
    codes = {**_BUILT_IN, **formats}
    scaling = {number for number, code in codes.items() if "%" in _LITERAL.sub("", code)}
    return {style for style, number in enumerate(format_of_style) if number in scaling}


def _part(archive: zipfile.ZipFile, name: str) -> str:
    return archive.read(name).decode(errors="replace") if name in archive.namelist() else ""


def xlsx_sheet_path(archive: zipfile.ZipFile, sheet: int) -> str:
    link = _tags("sheet", _part(archive, "xl/workbook.xml"))[sheet]["id"]
    links = _tags("Relationship", _part(archive, "xl/_rels/workbook.xml.rels"))
    target = next(it["Target"] for it in links if it["Id"] == link)
    return target[1:] if target.startswith("/") else f"xl/{target}"


def xlsx_percent_cells(archive: zipfile.ZipFile, sheet: int) -> Iterator[tuple[int, int]]:
    xml = _part(archive, "xl/styles.xml")
    # Formats of the same numbers may follow under dxfs, for conditional formatting.
    listed = reversed(_tags("numFmt", xml.partition("cellXfs")[0]))
    formats = {int(it["numFmtId"]): it.get("formatCode", "") for it in listed}
    cell_styles = _tags("xf", xml.partition("cellXfs")[2].partition("cellXfs")[0])
    styles = _percent_styles([int(it.get("numFmtId", 0)) for it in cell_styles], formats)
    if not styles:
        return
    numbers = "|".join(map(str, styles)).encode()
    styled = re.compile(
        rb"""<(?:\w+:)?c(?=\s)(?=[^<>]*?\ss=["'](?:%s)["'])[^<>]*?\sr=["']([A-Z]{1,3})(\d{1,9})"""
        % numbers
    )
    for block in member_blocks(archive, xlsx_sheet_path(archive, sheet), b"<"):
        for letters, row in styled.findall(block):
            column = sum((letter - 64) * 26**at for at, letter in enumerate(letters[::-1]))
            yield int(row) - 1, column - 1


def _tags(name: str, xml: str) -> list[dict[str, str]]:
    """The attributes of each such tag, without their prefixes."""
    tags = re.findall(rf"""<(?:\w+:)?{name}(?=[\s/>])((?>[^<>"']|"[^"<]*+"|'[^'<]*+')*+)>""", xml)
    pairs = re.compile(r"""\b(\w++)\s*=\s*(["'])(.*?)\2""")
    return [{key: unescape(value) for key, _, value in pairs.findall(tag)} for tag in tags]


def xls_percent_cells(data: bytes, sheet: int) -> Iterator[tuple[int, int]]:
    stream = _workbook_stream(data)
    formats, format_of_style, starts = {}, [], []
    for kind, body in _records(stream, 0):
        if kind == _FORMAT:
            # Its text has one or two bytes a letter, and only ASCII matters here.
            is_97 = stream[4:6] == b"\0\6"
            code = body[5 if is_97 else 3 :].replace(b"\0", b"").decode("latin-1")
            formats[struct.unpack_from("<H", body)[0]] = code
        elif kind == _STYLE:
            format_of_style.append(struct.unpack_from("<H", body, 2)[0])
        elif kind == _SHEET:
            starts.append(struct.unpack_from("<I", body)[0])
    styles = _percent_styles(format_of_style, formats)
    for kind, body in _records(stream, starts[sheet]) if styles else ():
        if kind in _ONE_NUMBER or kind == _SEVERAL_NUMBERS:
            row, column = struct.unpack_from("<HH", body)
            for at in range((len(body) - 6) // 6 if kind == _SEVERAL_NUMBERS else 1):
                if struct.unpack_from("<H", body, 4 + 6 * at)[0] in styles:
                    yield row, column + at


def xls_vast_sheets(data: bytes, least: int) -> Iterator[tuple[int, list[tuple[int, int]]]]:
    """Each sheet that claims more cells than `least`, and its filled ones, counted from 1."""
    stream = _workbook_stream(data)
    starts = (body for kind, body in _records(stream, 0) if kind == _SHEET)
    for sheet, start in enumerate(starts):
        records = _records(stream, struct.unpack_from("<I", start)[0])
        size = next((body for kind, body in records if kind == _DIMENSIONS), b"")
        if len(size) < 12 or math.prod(struct.unpack_from("<4xI2xH", size)) <= least:
            continue
        cells = []
        for kind, body in records:
            if kind in (*_ONE_NUMBER, *_ONE_WORD, _SEVERAL_NUMBERS):
                row, column = struct.unpack_from("<HH", body)
                count = (len(body) - 6) // 6 if kind == _SEVERAL_NUMBERS else 1
                cells += [(row + 1, column + 1 + at) for at in range(count)]
        yield sheet, cells


def _records(stream: bytes, at: int) -> Iterator[tuple[int, bytes]]:
    while at + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, at)
        if kind == _END:
            return
        yield kind, stream[at + 4 : at + 4 + size]
        at += 4 + size


def _workbook_stream(data: bytes) -> bytes:
    """An xls file is a small file system, whose table gives each sector's successor."""

    def numbers(block: bytes) -> list[int]:
        return list(struct.unpack_from(f"<{len(block) // 4}I", block))

    def chain(space: bytes, size: int, successors: list[int], at: int) -> bytes:
        parts: list[bytes] = []
        while at < len(successors) and len(parts) * size < len(space):  # A loop must end too.
            parts.append(space[at * size : (at + 1) * size])
            at = successors[at]
        return b"".join(parts)

    size, header = 1 << min(data[30], 12), numbers(data[:512])
    body, places, more = data[size:], header[19:], header[17]
    while more < _LAST_SECTOR and len(places) * size < len(body):
        *further, more = numbers(body[more * size : (more + 1) * size])
        places += further
    table = numbers(b"".join(body[at * size : (at + 1) * size] for at in places))
    directory = chain(body, size, table, header[12])
    for at in range(0, len(directory), 128):
        if directory[at : at + 18].decode("utf-16-le", "replace").split("\0")[0].lower() in (
            "workbook",
            "book",
        ):
            start, length = struct.unpack_from("<II", directory, at + 116)
            if length >= header[14]:
                return chain(body, size, table, start)
            # Short streams lie together in the first entry's, in sectors of 64 bytes.
            short = chain(body, size, table, struct.unpack_from("<I", directory, 116)[0])
            return chain(short, 64, numbers(chain(body, size, table, header[15])), start)
    return b""
