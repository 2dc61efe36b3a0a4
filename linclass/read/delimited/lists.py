"""Python lists and printed NumPy arrays, rewritten as CSV. Nothing is evaluated."""

import re
from dataclasses import dataclass, field

from linclass.core.messages import InputError, Message, quote
from linclass.read.limits import CELLS
from linclass.read.writing import quoted_cell

_LIST_OF_ROWS = re.compile(
    r"(?>\s*+(?:#|import |from ).*\n)*+\s*+(?:>>> |Out\[\d+\]: *)?(?:[\w.]+ *= *)?(?>[\w.]+\(\s*)*+"
    r"[\[(]\s*+(?>#.*\s++)*+(?:[\w.]*array)?[\[(]"
)
_ROW_PER_LINE = re.compile(r"\s*+(?:[\[(][^\[\]()\n]+[\])] *(?:,\s*|\n\s*|$)){2}")
_ONE_ROW = re.compile(r"\s*+\[[^\[\]()\n]+\]\s*$")
_TOKEN = re.compile(
    r"""(?P<skip>\#.*|\\\n|Out\[\d+\]:|\b(?:shape|dtype)=(?:\([^()]*\)|[^\s,()]+))
    |(?P<string>'(?>[^'\\\n]|\\.)*+'|"(?>[^"\\\n]|\\.)*+")
    |(?P<call>[A-Za-z_][\w.]*+\()|(?P<open>[\[(])|(?P<close>[\])])|(?P<word>[^\s,;\[\]()]+)""",
    re.VERBOSE,
)


@dataclass
class _List:
    """An outermost pair of brackets: either cells, or rows of cells joined by commas."""

    cells: list[str] = field(default_factory=list)
    rows: list[str] = field(default_factory=list)


def is_list(head: str) -> bool:
    if _ROW_PER_LINE.match(head):
        # A header such as "[mg],[kg]" has one name in each pair of brackets.
        return bool(re.match(r"\s*[\[(][^\])]*[, ]", head)) and "\n" not in re.sub(
            r"[\[(][^\[\]()]*[\])][, ]*\s*", "", head[: head.rfind("\n") + 1]
        )
    return bool(_LIST_OF_ROWS.match(head) or _ONE_ROW.match(head))


def list_as_csv(text: str, factor: float) -> str:
    CELLS.check(text.count(","), factor)
    lists = _outermost_lists(text)
    if not any(found.rows for found in lists):
        return "\n".join(",".join(found.cells) for found in lists)
    # Tutorials often give the labels as a second list: X = [[...], ...] and y = [...].
    parts = [found.rows or found.cells for found in lists]
    for found, part in zip(lists, parts, strict=True):
        if found.rows and found.cells:
            raise InputError(
                Message(
                    "The list holds {text} outside any row's brackets.", text=quote(found.cells[0])
                )
            )
        if len(part) != len(parts[0]):
            raise InputError(
                Message(
                    "The first list has {first:,} rows, but a later one has {later:,}. "
                    "Give one list of rows, or that and a list with a label for each.",
                    first=len(parts[0]),
                    later=len(part),
                )
            )
    return "\n".join(map(",".join, zip(*parts, strict=True)))


def _outermost_lists(text: str) -> list[_List]:
    lists: list[_List] = []
    row: list[str] = []
    # The brackets of a call, as in array(...) or np.float64(...), add no depth.
    open_brackets: list[bool] = []
    depth = 0
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup
        if kind in ("open", "call"):
            open_brackets.append(kind == "open")
            depth += kind == "open"
            if kind == "open" and depth == 1:
                lists.append(_List())
        elif kind == "close":
            if not open_brackets:
                raise InputError(Message("The list closes a bracket that it never opened."))
            if open_brackets.pop():
                depth -= 1
                if depth == 1:
                    lists[-1].rows.append(",".join(row))
                    row = []
        elif kind != "skip" and depth:
            (row if depth > 1 else lists[-1].cells).append(_cell(token[0], kind == "string"))
    if depth:
        raise InputError(
            Message("The list opens a bracket that it never closes. Is its end missing?")
        )
    return lists


def _cell(token: str, is_string: bool) -> str:
    if is_string:
        return quoted_cell(re.sub(r"""\\(['"\\])""", r"\1", token[1:-1]), ",")
    if token == "...":
        raise InputError(
            Message(
                'The array was printed with "..." in place of some of its values. '
                "Print it whole, for example with print(array.tolist())."
            )
        )
    if token in ("None", "null", "np.nan"):
        return ""
    return quoted_cell(
        token.removeprefix("np.").removesuffix("_") if "np." in token else token, ","
    )
