"""A result table as LaTeX that needs no package, in as many parts as keep it on the paper."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from linclass.core.messages import Message
from linclass.core.names import breadth
from linclass.core.sections import ResultTable, Text
from linclass.core.text import printable

# In letters and lines, for a page of the class "article" at up to 12 points.
_PAGE_WIDTH, _PAGE_HEIGHT, _CELL_WIDTH, _NOTE_WIDTH = 115, 30, 24, 70

_GREEK = """alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi o pi rho
    varsigma sigma tau upsilon varphi chi psi omega"""
_CAPITALS = "A B Gamma Delta E Z H Theta I K Lambda M N Xi O Pi P Sigma T Upsilon Phi X Psi Omega"
_SYMBOLS = """≥geq ⩾geq ≧geq ≤leq ⩽leq ≦leq ≠neq ≈approx ∼sim ≡equiv ≪ll ≫gg ±pm ∓mp ×times ÷div
    ·cdot ⋅cdot ∞infty √surd ✓surd ∑Sigma ∆Delta ∂partial ∈in →rightarrow ←leftarrow ↑uparrow
    ↓downarrow ↔leftrightarrow ⇒Rightarrow ϕphi ϵepsilon"""
_IN_MATHS = {
    **dict(zip("αβγδεζηθικλμνξοπρςστυφχψω", _GREEK.split(), strict=True)),
    **dict(zip("ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ", _CAPITALS.split(), strict=True)),
    **{it[0]: it[1:] for it in _SYMBOLS.split()},
}
_COMMANDS = {
    **{it: rf"$\{name}$" if name[1:] else name for it, name in _IN_MATHS.items()},
    **{it: "\\" + it for it in "&%$#_{}"},
    **{it: "{" + it + "}" for it in "[]*"},  # After \\ they would be its options.
    **{it: rf"{{\fontencoding{{T1}}\selectfont {it}}}" for it in "ðÐþÞđĐŋŊ«»‹›„‚"},
    **{it: it for it in "ßæÆœŒøØłŁıȷ¡¿–—‘’“”…§¶†‡•©®£€¥¢‰"},  # LaTeX knows them as they are.
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\`{}",
    "°": r"$^\circ$",
    "′": "$'$",
    "−": "$-$",
    "‐": "-",
    "⁄": "/",
    "∕": "/",
}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0326\u0327\u0328",
        "`'^~=u.\"rHvdcck",
        strict=True,
    )
)

Row = list[list[str]]
"""The lines of each cell."""


def latex_table(table: ResultTable, notes: Sequence[Text] = ()) -> str:
    """A wide table is set smaller, and reaches into both margins before it is parted."""
    rows = [
        [_wrapped(it, _CELL_WIDTH if at in table.words else 40) for at, it in enumerate(row)]
        for row in table.rows
    ]
    header, widths = [], []
    for at, heading in enumerate(table.header):
        widest = max((breadth(line) for row in rows for line in row[at]), default=0)
        words = str(heading)
        pieces = re.split(r" (?=\()", words, maxsplit=1) if len(words) > widest else [words]
        header.append([line for it in pieces for line in _wrapped(it, _CELL_WIDTH)])
        widths.append(2 + max(widest, *map(breadth, header[-1])))
    around = max(map(len, header)) + sum(1 + breadth(str(it)) // _NOTE_WIDTH for it in notes)
    parts = [
        _tabular(header, some_rows, columns, table.words, sum(widths[at] for at in columns))
        for columns in _columns_by_page(widths, table.words)
        for some_rows in _rows_by_page(rows, max(_PAGE_HEIGHT - around, 5))
    ]
    lines = []
    for at, part in enumerate(parts):
        title = Message("{title} (continued)", title=table.name) if at else table.name
        lines += [
            r"\begin{table}" + "[p]" * (len(parts) > 1),
            part[0],
            r"\renewcommand{\arraystretch}{1.2}",
            rf"{_escaped(title)}\par\smallskip" if at else rf"\caption{{{_escaped(title)}}}",
            *part[1:],
            *(rf"\par\smallskip{{{_escaped(it)}}}" for it in notes if at == len(parts) - 1),
            r"\end{table}",
            *[r"\clearpage"] * (at % 10 == 9),  # LaTeX can hold back only so many tables.
        ]
    if any(_letter(it) is None for line in lines for it in line):
        advice = Message(
            "pdfLaTeX lacks some of these letters. Use XeLaTeX with a font that has them: for "
            "Chinese, the package ctex."
        )
        lines.insert(0, f"% {advice}")
    return "\n".join([*lines, ""])


def _wrapped(text: Text, room: int) -> list[str]:
    line = printable(str(text))
    return textwrap.wrap(line, room * len(line) // (breadth(line) or 1) or 1) or [""]


def _columns_by_page(widths: Sequence[int], words: Sequence[int]) -> Iterator[list[int]]:
    """Every part starts with the columns that say what a row is."""
    heads = [at for at in range(len(widths)) if all(it in words for it in range(at + 1))]
    columns = heads.copy()
    for at in range(len(heads), len(widths)):
        if columns != heads and sum(widths[it] for it in (*columns, at)) > _PAGE_WIDTH:
            yield columns
            columns = heads.copy()
        columns.append(at)
    yield columns


def _rows_by_page(rows: Sequence[Row], room: int) -> Iterator[list[Row]]:
    """A name that stands only on its first row is repeated at the top of a page."""
    page: list[Row] = []
    named: Row = []
    for row in rows:
        blanks = next((at for at, it in enumerate(row) if any(it)), 0)
        named = named[:blanks] + row[blanks:] if named else row
        if page and sum(max(map(len, it)) for it in (*page, row)) > room:
            yield page
            page = []
        page.append(row if page else named)
    yield page


def _tabular(
    header: Row, rows: Sequence[Row], columns: Sequence[int], words: Sequence[int], width: int
) -> list[str]:
    """The first line sets its size."""

    def cell(at: int, text: str) -> str:
        return _escaped(text) if at in words else re.sub(r"(?<!e)-(?=\d)", "$-$", _escaped(text))

    sides, headings = {at: "l" if at in words else "r" for at in columns}, []
    for at, side in sides.items():
        stacked = r"\\".join(map(_escaped, header[at]))
        headings.append(rf"\shortstack[{side}]{{{stacked}}}" if header[at][1:] else stacked)
    lines = (it for row in rows for it in zip_longest(*(row[at] for at in columns), fillvalue=""))
    size = "small" if width <= 80 else "footnotesize" if width <= 90 else "scriptsize"
    return [
        rf"\centering\{size}\setlength{{\tabcolsep}}{{4pt}}",
        rf"\makebox[0pt]{{\begin{{tabular}}{{{''.join(sides.values())}}}",
        r"\hline",
        " & ".join(headings) + r" \\",
        r"\hline",
        *(" & ".join(map(cell, columns, line)) + r" \\" for line in lines),
        r"\hline",
        r"\end{tabular}}",
    ]


def _escaped(text: Text) -> str:
    letters = unicodedata.normalize("NFC", printable(str(text)))
    written = "".join(_letter(it) or it for it in letters)
    return re.sub(r'(?<!\\)"(.*?)(?<!\\)"', r"``\1''", re.sub("-(?=-)", "-{}", written))


def _letter(letter: str) -> str | None:
    """As pdfLaTeX can set it, if it can. Unicode says what µ, ², é and ℃ are made of."""
    if letter in _COMMANDS or letter.isascii():
        return _COMMANDS.get(letter, letter)
    codes = unicodedata.decomposition(letter).split()
    form = codes.pop(0) if codes and codes[0].startswith("<") else ""
    made_of = [chr(int(it, 16)) for it in codes]
    if not made_of or form == "<wide>":  # Chinese keeps its own brackets and commas.
        return None
    if (accent := _ACCENTS.get(made_of[-1])) and (base := _letter(made_of[0])):
        marked = rf"\{accent}{{{base}}}"
        return rf"{{\fontencoding{{T1}}\selectfont{marked}}}" if accent == "k" else marked
    pieces = [_letter(it) for it in made_of]
    if None in pieces:
        return None
    place = {"<super>": r"\textsuperscript{%s}", "<sub>": r"\textsubscript{%s}"}.get(form, "%s")
    return place % "".join(filter(None, pieces))
