"""Rows that are not data, and what is said of them: in training, and among rows to predict."""

from typing import NamedTuple

from linclass.core.arrays import Indices
from linclass.core.messages import SHOWN, Fix, Message, Note, Plural, listed, question, quote
from linclass.read.grid import Grid

KEEP_SUMMARIES = Fix(Message("Read it as data"), {"find_summaries": False})
ONE_HEADER_ROW = Fix(Message("Take one row as the header"), {"header_rows": 1})


class LeftOut(NamedTuple):
    """Rows of the grid that are no data, all for one reason."""

    kind: str
    rows: Indices

    def note(self, grid: Grid) -> Note:
        numbers = tuple(int(row) + 1 for row in self.rows[:SHOWN])
        count, text = len(self.rows), " ".join(filter(None, grid.row(int(self.rows[0]))))
        message = _left_out(self.kind, count, rows=listed(numbers, count), text=quote(text))
        offers = {"summary": [KEEP_SUMMARIES], "column-types": [ONE_HEADER_ROW]}
        offers["wide-comment"] = offers["summary"]
        return Note(self.kind, message, rows=numbers, offers=offers.get(self.kind, ()))

    def question(self, grid: Grid, usual_row: int) -> Note:
        """Whether these are data. They likely are, unless they have gaps."""
        numbers, cells = tuple(int(row) + 1 for row in self.rows), grid.row(int(self.rows[-1]))
        text = Plural(
            "Row {rows} is unlike the others: {text}. Is it data, or a summary?",
            "Rows {rows} are unlike the others: {text}. Are they data, or summaries?",
            len(numbers),
            rows=listed(numbers, len(numbers)),
            text=quote(" ".join(filter(None, cells))),
        )
        answers = [
            Fix(Message("Read it as data"), {"odd_rows": True}),
            Fix(Message("Leave it out"), {"odd_rows": False}),
        ]
        has_gaps = cells.count("") > grid.row(usual_row).count("")
        return question("odd-rows", text, answers[::-1] if has_gaps else answers, rows=numbers)

    @property
    def doubt(self) -> Message:
        """What is said beside such a row when it is predicted all the same."""
        match self.kind:
            case "empty-row":
                return Message("This row is empty.")
            case "units" | "column-types":
                return Message("This row looks like more of the header.")
            case "hidden":
                return Message("This row is hidden.")
            case "repeated-header":
                return Message("This row repeats the header.")
            case "total" | "summary":
                return Message("This row's numbers are sums or means of other rows.")
        return Message("This row looks like a total or a remark.")


def _left_out(kind: str, count: int, rows: Message, text: Message) -> Message:
    match kind:
        case "title":
            return Plural(
                "Left out row {rows} above the table: {text}.",
                "Left out rows {rows} above the table: {text}.",
                count, rows=rows, text=text,
            )  # fmt: skip
        case "units" | "column-types":
            return Plural(
                "Left out row {rows} as more of the header: {text}.",
                "Left out rows {rows} as more of the header: {text}.",
                count, rows=rows, text=text,
            )  # fmt: skip
        case "hidden":
            return Plural(
                "Left out row {rows}, which is hidden.",
                "Left out rows {rows}, which are hidden.",
                count, rows=rows,
            )  # fmt: skip
        case "repeated-header":
            return Plural(
                "Left out row {rows} as the header again: {text}.",
                "Left out rows {rows} as the header again: {text}.",
                count, rows=rows, text=text,
            )  # fmt: skip
        case "total" | "summary":
            return Plural(
                "Left out row {rows} as a sum or mean of other rows: {text}.",
                "Left out rows {rows} as sums or means of other rows: {text}.",
                count, rows=rows, text=text,
            )  # fmt: skip
    return Plural(
        "Left out row {rows} as a total or remark: {text}.",
        "Left out rows {rows} as totals or remarks: {text}.",
        count, rows=rows, text=text,
    )  # fmt: skip
