"""From a file to the bytes of a table: opened, unpacked, or refused by the name of its format."""

import gzip
import io
import re
import zlib
from pathlib import Path

from linclass.core.messages import InputError, Message, cause_of, quote, quoted_list
from linclass.read.limits import BYTES, UNPACKED_BYTES

ZIP, COMPOUND_DOCUMENT = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
NPZ = rb"PK\x03\x04(?s:.{26})[^\0/]{1,255}?\.npy"
"""A zip file whose first member is an array."""
_TO_CSV = '.to_csv("table.csv", index=False)'
# How each format's files begin, its name, and a command that exports a table from it.
_OTHER_FORMATS = (
    (rb"[\x69\x6c][\x01\x02]\x01\x00", "Stata 5 or 6", "export delimited table.csv"),
    (rb"<stata_dta><header><release>12", "Stata alias", "export delimited table.csv"),
    (
        rb"(?s:.{40})ASCII SPSS PORT FILE",
        "SPSS portable",
        "SAVE TRANSLATE /OUTFILE='table.csv' /TYPE=CSV /FIELDNAMES.",
    ),
    (rb"MATLAB 7\.3 MAT-file", "MATLAB 7.3", "writematrix([X y], 'table.csv')"),
    (rb"# Created by Octave.*\n# name:", "Octave", "csvwrite('table.csv', [X y])"),
    (
        rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}",
        "SAS",
        "proc export data=NAME outfile='table.csv' dbms=csv; run;",
    ),
    (rb"RD[XA][23]\n|X\n\0\0\0[\2\3]", "R", 'write.csv(data, "table.csv", row.names = FALSE)'),
    (rb"ARROW1\0|FEA1\0", "Feather", "pandas.read_feather(FILE)" + _TO_CSV),
    (rb"\x89HDF", "HDF5", "pandas.read_hdf(FILE)" + _TO_CSV),
    (rb"\x80[\2-\5]", "pickle", "pandas.read_pickle(FILE)" + _TO_CSV),
    (rb"SQLite format 3\0", "SQLite", 'sqlite3 -csv -header FILE "select * from NAME"'),
)
_OTHER_ARCHIVES = (
    rb"BZh\d1AY&SY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|(?s:.{257})ustar[\0 ]"
)


def file_bytes(path: Path, factor: float) -> bytes:
    try:
        size = path.stat().st_size
        BYTES.check(size, factor)
        with path.open("rb") as file:
            blocks = [file.read(size)]
            # A pipe does not know its size.
            while block := file.read(2**20):
                blocks.append(block)
                BYTES.check(size := size + len(block), factor)
        return b"".join(blocks)
    except OSError as error:
        message = Message("Cannot open {name}: {why}.", name=quote(path.name), why=cause_of(error))
        raise InputError(message) from error


def unpacked(data: bytes, factor: float) -> bytes:
    BYTES.check(len(data), factor)
    if data.startswith(b"\x1f\x8b"):
        data = _from_gzip(data, factor)
    if data.startswith(ZIP) and not re.match(NPZ, data):
        data = _from_zip(data, factor)
    for opening, name, command in _OTHER_FORMATS:
        if re.match(opening, data[:200]):
            raise other_format(name, command)
    if re.match(_OTHER_ARCHIVES, data):
        raise InputError(Message("Of archives, only zip and gzip are read. Unpack this one first."))
    return data


def other_format(name: str, command: str) -> InputError:
    return InputError(
        Message(
            "This file is in the {name} format, which cannot be read. "
            "Export the table as CSV, for example with: {command}",
            name=name,
            command=command,
        )
    )


def _from_gzip(data: bytes, factor: float) -> bytes:
    try:
        # A first pass keeps nothing, so that a small file cannot claim the memory it unpacks to.
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            while file.read(2**20):
                UNPACKED_BYTES.check(file.tell(), factor)
        return gzip.decompress(data)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(Message("This gzip file is damaged or cut short.")) from error


def _from_zip(data: bytes, factor: float) -> bytes:
    """The archive's one file. A workbook is an archive too, and stays as it is."""
    import zipfile

    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return data
    # Folders, and the hidden files that macOS adds, do not count.
    names = [it for it in archive.namelist() if not re.search(r"(?:^|/)(?:\.[^/]*)?$", it)]
    if not names or {"[Content_Types].xml", "xl/workbook.xml", "content.xml"} & set(names):
        return data
    if len(names) > 1:
        raise InputError(
            Message(
                "This zip file holds {names}. Unpack it, and open the one with the table.",
                names=quoted_list(names),
            )
        )
    size = archive.getinfo(names[0]).file_size
    UNPACKED_BYTES.check(size, factor)
    try:
        with archive.open(names[0]) as member:
            return member.read(size)
    except (zipfile.BadZipFile, RuntimeError, OSError, EOFError, ValueError, zlib.error) as error:
        message = Message("This zip file is damaged, or protected by a password.")
        raise InputError(message) from error
