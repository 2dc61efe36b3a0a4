"""Which kind of text a table is, and what separates its cells."""

import re
from codecs import BOM_UTF8
from collections import Counter
from typing import NamedTuple

from linclass.core.jobs import Working
from linclass.core.messages import Fix, InputError, Message, Note
from linclass.read.delimited.full_width import COMMAS, with_narrow_marks, with_one_comma
from linclass.read.delimited.lists import is_list, list_as_csv
from linclass.read.delimited.text_grid import TextGrid, splitting
from linclass.read.limits import CELLS
from linclass.read.options import SEPARATORS, Declared, Expected, Form, ReadOptions
from linclass.read.source import other_format
from linclass.read.spelling import spelled_number

_NAMED = {"\\t": "\t", "space": " "} | {
    it.template.lower(): mark for mark, it in SEPARATORS.items()
}
# Commas and spaces also occur inside cells, so they must fit better than the others to win.
_HANDICAP = {
    "\t": 0.0,
    ";": 0.01,
    "|": 0.02,
    ",": 0.03,
    "，": 0.04,
    "；": 0.05,
    " ": 0.15,
    "  ": 0.16,
}
_SAMPLE_LINES, _LIST_OPENING = 40, 4000
_QUOTED = re.compile(r'(?<![^\s,;|])"(?>[^"]++|"")*+"(?![^\s,;|])')
_NUMBER_LIKE = re.compile(r"[-+−]?[\d.,\xa0]{0,40}\d\.?(?:[eE][-+]?\d+)?")
_GAP_IN_TIMESTAMP = re.compile(r"(?<=\d{4}-\d\d-\d\d) (?=\d\d:\d\d)")
# pandas leaves only one space before a minus sign or a date.
_TWO_VALUES = re.compile(r"-?[\d.]+ (?:-[\d.]|\d{4}-\d\d-\d\d)[-+\d.:e ]*")
_MARKDOWN_RULE = re.compile(r"^(?=.*\|)(?=.*-)[-:|+ ]+$", re.MULTILINE)
_FENCE = re.compile(r"^ {0,8}(?:```|~~~)[\w-]* *$", re.MULTILINE)
_ARFF = re.compile(r"(?i)(?>\s*+%.*+)*+\s*+@relation\s")
_LIBSVM = re.compile(
    r"(?>\s*+#.*)*+\s*+(?:[-+]?[\d.]+(?: qid:\d+)?(?> +\d+:[-+.\de]+)++ *(?:#.*)?(?:\n|$)){2}"
)
_TIME_OF_DAY = re.compile(r"\d\d?:[0-5]\d")


class SplitText(NamedTuple):
    grid: TextGrid
    form: Form
    notes: tuple[Note, ...] = ()
    declared: Declared | None = None


class SparseTextError(InputError):
    """The text is in LIBSVM's format. Its offer reads the text as words all the same."""


def splitting_text(
    text: str | bytes, options: ReadOptions, expected: Expected | None
) -> Working[SplitText]:
    """Bytes are UTF-8. A long table stays in that form, since each copy of it takes time."""
    factor = options.limit_factor
    data = yield from _tidying(text.encode(errors="replace") if isinstance(text, str) else text)
    separator = _NAMED.get(options.separator or "", options.separator)
    head = _head(data)
    if hint := re.match(r'"?sep=(.)"?[,;\t]*(?=\n)', head):  # Excel's own way to name it.
        data, separator = data.removeprefix(hint[0].encode()), separator or hint[1]
        head = _head(data)
    if separator and (
        {'"', "\n", "\r"} & set(separator) or not separator.strip("\t").isprintable()
    ):
        raise InputError(
            Message("A quote, a line end or a control character cannot be the separator.")
        )

    if len(data) > CELLS.allowed(factor):
        CELLS.check(data.count(b"\n"), factor)
    _refuse_other_formats(head)
    if is_list(with_narrow_marks(head[:_LIST_OPENING]) + head[_LIST_OPENING:]):
        rows = list_as_csv(with_narrow_marks(data.decode()), factor)
        grid = yield from splitting(rows.encode(errors="replace"), ",", False, factor)
        return SplitText(grid, Form("list"))
    if not separator:
        separator = "\t" if _opens_with_one_name(head, expected) else _likeliest_separator(head)
        as_text = Fix(Message("Read it as plain text"), {"separator": separator})
        if _ARFF.match(head):
            from linclass.read.formats.arff import arff_as_csv

            text, declared = arff_as_csv(data.decode())
            note = Note("arff", Message("The file is read as Weka's ARFF."), offers=[as_text])
            grid = yield from splitting(text.encode(errors="replace"), ",", False, factor)
            return SplitText(grid, Form("text", ","), (note,), declared)
        if _is_libsvm(head):
            command = "sklearn.datasets.load_svmlight_file, toarray, numpy.savetxt"
            raise SparseTextError(other_format("LIBSVM", command).text, as_text)
    if separator in COMMAS:
        data = with_one_comma(data, head, separator)
    if separator == " ":
        data = _joined_timestamps(data.decode()).encode()
    markdown = separator == "|" and bool(_MARKDOWN_RULE.search(head))
    form = Form("markdown" if markdown else "text", separator)
    return SplitText((yield from splitting(data, separator, markdown, factor)), form)


def _tidying(data: bytes) -> Working[bytes]:
    """Without the marks around a text, and with one kind of line end."""
    if marks := re.match(b"(?>%s)++" % BOM_UTF8, data):
        data = data[marks.end() :]
    if b"\x1a" in data[-3:]:
        data = data.rstrip(b"\x1a\r\n")
    if b"\r" in data:
        blocks, start = [], 0
        while start < len(data):
            end = data.find(b"\n", start + 2**20) + 1 or len(data)
            block = data[start:end].replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n")
            blocks.append(block.replace(b"\r", b"\n"))
            start = end
            yield
        data = b"".join(blocks)
    if re.search("```|~~~", _head(data, 2000)):
        data = _FENCE.sub("", data.decode()).encode()
    yield
    return data


def _head(data: bytes, letters: int = 2**17) -> str:
    return data[: 4 * letters].decode(errors="ignore")[:letters]


def _opens_with_one_name(head: str, expected: Expected | None) -> bool:
    """Then there is one column, whatever spaces or commas its name and its cells hold."""
    line = head.lstrip().partition("\n")[0].strip().strip('"').casefold()
    return expected is not None and line in map(str.casefold, expected.names)


def _is_libsvm(head: str) -> bool:
    found = _LIBSVM.match(head[:20_000])
    pairs = re.findall(r"\d+:\S+", found[0]) if found else []
    return not all(map(_TIME_OF_DAY.fullmatch, pairs))


def _refuse_other_formats(head: str) -> None:
    if re.match(r'\s*(?:\[\s*)?\{\s*["\']', head):
        raise other_format("JSON", 'pandas.read_json(FILE).to_csv("table.csv", index=False)')
    if re.match(r"(?i)\s*<(?:\?xml|!doctype|html|table|svg)", head):
        raise InputError(
            Message("This is HTML or XML, not rows and columns. Save the table as CSV.")
        )
    if head.startswith("%PDF-"):
        raise InputError(
            Message("This is a PDF document, not rows and columns. Save the table as CSV.")
        )


def _likeliest_separator(head: str) -> str:
    lines = head.lstrip("\n").split("\n", 4 * _SAMPLE_LINES)
    sample = _QUOTED.sub("0", "\n".join(lines[: 4 * _SAMPLE_LINES]))
    lines = [line for line in sample.split("\n") if line.strip()][:_SAMPLE_LINES]
    if not lines or _is_one_column_with_decimal_commas(lines):
        return "\t"
    scores = {
        separator: _fit(lines, separator) - handicap
        for separator, handicap in _HANDICAP.items()
        if separator in sample and not _lies_inside_cells(separator, lines)
    }
    best = max(scores, key=scores.__getitem__, default="\t")
    return best if scores.get(best, 0) > 0 else "\t"


def _joined_timestamps(text: str) -> str:
    return _GAP_IN_TIMESTAMP.sub("T", text) if ":" in text else text


def _lies_inside_cells(mark: str, lines: list[str]) -> bool:
    """True of a comma or space if a rarer mark splits the same lines evenly, and the header too."""
    marked = {at for at, line in enumerate(lines) if mark in line}
    if mark not in (",", " ") or len(marked) < 2:
        return False
    for separator in "\t;|":
        if usual := lines[-1].count(separator):
            even = {at for at, line in enumerate(lines) if line.count(separator) == usual}
            if even > marked:
                return True
    return mark == " " and any(_parts_names_and_cells_alike(it, lines) for it in ",;|，；")


def _parts_names_and_cells_alike(mark: str, lines: list[str]) -> bool:
    """Whether it stands equally often in a line of names and the rows, and not just in numbers."""
    counts = [line.strip().strip(mark).count(mark) for line in lines]
    even = [line for line, count in zip(lines, counts, strict=True) if count == counts[-1] > 0]
    if len(even) < 2 or 3 * len(even) < 2 * len(lines):
        return False
    gaps = {sum(len(cell.split()[1:]) for cell in line.split(mark)) for line in even}
    if len(gaps) == 1 and min(gaps) > counts[-1]:
        return False  # Spaces part them as evenly, and further.
    has_names = not any(map(_NUMBER_LIKE.fullmatch, even[0].replace(mark, " ").split()))
    return has_names and mark in re.sub(r"(?<=\d),(?=\d)", "", even[-1].strip().strip(mark))


def _is_one_column_with_decimal_commas(lines: list[str]) -> bool:
    is_name = not re.search(r"[,;|\t]|^[-\d]", lines[0]) and len(lines[0].split()) <= 2
    if not is_name or not all(re.fullmatch(r"-?\d+(?:,\d+)?", line) for line in lines[1:]):
        return False
    # Under a title, 1,0 and 2,1 are more likely a number and its class.
    endings = {line.partition(",")[2] for line in lines[1:]}
    return not ("0" in endings and endings <= {"0", "1", "2"})


def _fit(lines: list[str], separator: str) -> float:
    """A good separator is in most lines, equally often, and leaves numbers standing alone."""
    if separator.strip(" "):
        rows = [line.split(separator) for line in lines]
    elif separator == " ":
        rows = [re.split(r"[ \t]+", _joined_timestamps(line.strip())) for line in lines]
    else:
        rows = [re.split(r"[ \t]{2,}|\t", line.strip()) for line in lines]
        if any(_TWO_VALUES.fullmatch(cell) for row in rows[len(rows) // 3 :] for cell in row):
            return 0.0
    # The first lines may be a title.
    body = rows[len(rows) // 3 :]
    split = [row for row in body if len(row) > 1]
    if 2 * len(split) < len(body) or (len(split) == 1 and len(body) > 1 and len(rows[0]) == 1):
        return 0.0
    width = Counter(map(len, split)).most_common(1)[0][0]
    regular = sum(len(row) == width for row in rows) / len(rows)
    cells = [cell.strip() for row in split[:8] for cell in row[:20]]
    # Counted in characters, or cutting 1,200,500 in three would pass for finding numbers.
    in_numbers = sum(len(cell) for cell in cells if _is_amount(cell))
    numbers = in_numbers / max(sum(map(len, cells)), 1)
    return sum(len(row) > 1 for row in rows) / len(rows) + regular + numbers / 2


def _is_amount(cell: str) -> bool:
    """5 kg and 1 200 count too, or a space would gain by cutting them in two."""
    return bool(_NUMBER_LIKE.fullmatch(cell) or spelled_number(cell))
