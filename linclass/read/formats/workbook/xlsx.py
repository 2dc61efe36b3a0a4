"""The size and the marks of the sheets of an xlsx file."""

import posixpath
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.parsers import expat

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.messages import InputError, Message
from linclass.read.formats.workbook.marks import Marks, Place, has_percent
from linclass.read.formats.workbook.size import Extent
from linclass.read.limits import CELLS, UNPACKED_BYTES

_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}
_TRUE = ("1", "true")
_SHARED_TEXT_USE = re.compile(rb"""t=["']s["'][^>]{0,200}+>\s*+<(?:\w+:)?v>(\d{1,12})""")
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si[ >/]")
# Parsing a sheet takes as long as calamine does, so one with none of these is spared it.
_HIDDEN = re.compile(rb"""hidden=["'][1t]""")
_FORMULA_WITHOUT_RESULT = re.compile(rb"f>(?<=[/:]f>)(?!<(?:\w+:)?v>(?!0?<))")


class Xlsx:
    def __init__(self, archive: zipfile.ZipFile, factor: float) -> None:
        self._archive, self._factor = archive, factor
        self._parts = {_key(name): name for name in archive.namelist()}
        if "xl/workbook.bin" in self._parts:
            raise InputError(
                Message("Binary workbooks (xlsb) cannot be read. Save it as xlsx or CSV.")
            )
        text_sizes = [
            len(entry)
            for key, name in self._parts.items()
            if key.endswith("sharedstrings.xml")
            for entry in _SHARED_TEXT.split(archive.read(name))[1:]
        ]
        self._marked: set[str] = set()
        self._merged: set[str] = set()
        extents = {key: self._measure(key, text_sizes) for key in self._parts}
        book = self._tree("xl/workbook.xml")
        targets = {
            it.get("Id"): it.get("Target") for it in self._tree("xl/_rels/workbook.xml.rels")
        }
        links = (_without_prefixes(it.attrib)["id"] for it in book.iterfind("{*}sheets/*"))
        self._paths = [_key(posixpath.join("/xl", targets.get(it) or "")) for it in links]
        self.extents = [extents.get(path, Extent()) for path in self._paths]
        # Scripts ask for this, since they cannot calculate. Some store 0 as every result.
        self._is_scripted = any(
            it.get("fullCalcOnLoad") in _TRUE for it in book.iterfind("{*}calcPr")
        )

    def has_merged_cells(self, sheet: int) -> bool:
        return self._paths[sheet] in self._merged

    def marks(self, sheet: int) -> Marks:
        path, formats = self._paths[sheet], self._percent_formats()
        if not formats and path not in self._marked:
            return Marks()
        found = _SheetParser(formats)
        with self._archive.open(self._parts[path]) as part:
            found.parser.ParseFile(part)
        results = found.results
        only_zeros = self._is_scripted and set(results.values()) <= {"", "0"}
        found.marks.uncalculated = [at for at, it in results.items() if only_zeros or not it]
        return found.marks

    def _tree(self, key: str) -> ElementTree.Element:
        xml = self._archive.read(self._parts[key]) if key in self._parts else b"<none/>"
        return ElementTree.fromstring(xml)

    def _percent_formats(self) -> dict[str, str]:
        """By the number of the style."""
        styles = self._tree("xl/styles.xml")
        listed = styles.iterfind("{*}numFmts/*")
        own = {it.get("numFmtId", ""): it.get("formatCode", "") for it in listed}
        codes = _BUILT_IN_FORMATS | own
        used = (codes.get(it.get("numFmtId", ""), "") for it in styles.iterfind("{*}cellXfs/*"))
        return {str(style): code for style, code in enumerate(used) if has_percent(code)}

    def _measure(self, key: str, text_sizes: list[int]) -> Extent:
        extent, text_size = Extent(), 0
        # Short texts cannot add up to much more than the tags that refer to them.
        has_long_texts = max(text_sizes, default=0) > 100
        for block in self._blocks(key):
            rows, columns = _filled_cells(block)
            if rows.size:
                extent.filled += len(rows)
                for last in (len(rows) - 1 - it[::-1].argmax() for it in (rows, columns)):
                    extent.add(int(rows[last]), int(columns[last]), count=0)
                CELLS.check(extent.area, self._factor, extent.advice())
            if has_long_texts:
                uses = Counter(map(int, _SHARED_TEXT_USE.findall(block)))
                text_size += sum(text_sizes[at] * uses[at] for at in uses if at < len(text_sizes))
                UNPACKED_BYTES.check(text_size, self._factor)
            if _HIDDEN.search(block) or _FORMULA_WITHOUT_RESULT.search(block):
                self._marked.add(key)
            if b"mergeCell" in block:
                self._merged.add(key)
        return extent

    def _blocks(self, key: str) -> Iterator[bytes]:
        """A part in pieces, each cut just before a cell."""
        rest = b""
        with self._archive.open(self._parts[key]) as part:
            while block := part.read(2**20):
                block = rest + block
                cut = max(block.rfind(b"<c "), len(block) - 2**16, 0)
                yield block[:cut]
                rest = block[cut:]
        yield rest


class _SheetParser:
    """A row or a cell that does not state its place follows the one before it."""

    def __init__(self, percent_formats: dict[str, str]) -> None:
        self._percent_formats = percent_formats
        self._formats: list[tuple[Place, str]] = []
        self.marks = Marks(self._formats)
        self.results: dict[Place, str] = {}
        """The stored result of each formula, unless that is a text, which may be empty."""
        self._row, self._name, self._steps, self._type = -1, "", 0, ""
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self._start

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "c":
            name, self._type = attributes.get("r"), attributes.get("t", "")
            self._name, self._steps = (name, 0) if name else (self._name, self._steps + 1)
            if code := self._percent_formats.get(attributes.get("s", "0")):
                self._formats.append((self._place(), code))
        elif tag == "v":
            if self.results and self._place() in self.results:
                self.parser.CharacterDataHandler = self._result
        elif tag == "f" and self._type != "str":
            self.results[self._place()] = ""
        elif tag == "row":
            self._row = int(attributes.get("r", self._row + 2)) - 1
            self._name, self._steps = "", 0
            if attributes.get("hidden") in _TRUE:
                self.marks.hidden_rows.append(range(self._row, self._row + 1))
        elif tag == "col" and attributes.get("hidden") in _TRUE:
            first, last = int(attributes["min"]), int(attributes["max"])
            self.marks.hidden_columns.append(range(first - 1, last))
        elif tag == "extLst":  # Its formulas belong to no cell.
            self._type = "str"

    def _result(self, text: str) -> None:
        if self._place() in self.results:  # After an empty result, the text is a later cell's.
            self.results[self._place()] = text.strip()
        self.parser.CharacterDataHandler = None

    def _place(self) -> Place:
        column = 0
        for letter in self._name.rstrip("0123456789").upper():
            column = 26 * column + ord(letter) - ord("A") + 1
        return self._row, column + self._steps - 1


def _key(name: str) -> str:
    """Programs spell a part's name in either case, and with either slash."""
    return posixpath.normpath(name.replace("\\", "/").lower()).lstrip("/")


def _without_prefixes(attributes: dict[str, str]) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in attributes.items()}


def _filled_cells(xml: bytes) -> tuple[Floats, Floats]:
    """The rows and columns of cells such as <c r="B7">. An empty <c r="B7"/> is free."""
    text = np.frombuffer(xml + b"   >", dtype=np.uint8)
    equals = np.flatnonzero(text == ord("="))
    at = equals[(text[equals - 1] == ord("r")) & (text[equals - 2] <= ord(" "))] + 2
    tag_ends = np.flatnonzero(text == ord(">"))
    at = at[text[tag_ends[np.searchsorted(tag_ends, at)] - 1] != ord("/")]
    row, column = np.zeros((2, len(at)))
    for _ in range(20):
        digit, letter = text[at] - ord("0"), (text[at] | 32) - ord("a")
        is_digit, is_letter = digit < 10, letter < 26
        if not (is_digit | is_letter).any():
            break
        row = np.where(is_digit, 10 * row + digit, row)
        column = np.where(is_letter, 26 * column + letter + 1, column)
        at += is_digit | is_letter
    is_cell = (row > 0) & (column > 0)
    return row[is_cell], column[is_cell]
