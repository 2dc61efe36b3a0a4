"""The notes that say why columns are left out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from linclass.codebook.column import Column
from linclass.core.messages import Fix, Message, Note, quote, quoted_list

REASONS = (
    *("empty", "mostly-blank", "constant", "id", "id-number", "repeated-id", "form-status"),
    *("personal", "outcome", "codebook", "new", "date", "text"),
)


def left_out_text(reason: str, names: Sequence[str]) -> Message:
    columns = quoted_list(names)
    ids = Message("Left out {columns}: row numbers or IDs.", columns=columns)
    return {
        "empty": Message("Left out {columns}: no values.", columns=columns),
        "mostly-blank": Message("Left out {columns}: more than half blank.", columns=columns),
        "constant": Message("Left out {columns}: the same value in every row.", columns=columns),
        "id": ids,
        "id-number": ids,
        "repeated-id": Message("Left out {columns}: further IDs that repeat.", columns=columns),
        "personal": Message("Left out {columns}: people's names or addresses.", columns=columns),
        "form-status": Message("Left out {columns}: the status of a form.", columns=columns),
        "outcome": Message("Left out {columns}: the counted cases again.", columns=columns),
        "codebook": Message("Left out {columns}: the codebook says so.", columns=columns),
        "new": Message("Left out {columns}: not in the codebook.", columns=columns),
        "date": Message(
            "Left out {columns}: dates, which can be used as a count of days.", columns=columns
        ),
        "text": Message("Left out {columns}: text with nearly a level per row.", columns=columns),
    }[reason]


def use_columns(names: Sequence[str]) -> Fix:
    one = Message("Use {column}", column=quote(names[0]))
    return Fix(one if len(names) == 1 else Message("Use them"), {"include": tuple(names)})


def left_out_notes(columns: Iterable[Column]) -> list[Note]:
    by_reason = defaultdict(list)
    for column in columns:
        if column.role == "ignored" and column.reason:
            by_reason[column.reason].append(column.name)
    notes = []
    for reason, alike in by_reason.items():
        # The blank border of a picture should not take a note per pixel.
        for names in [alike] if len(alike) > 3 else [[name] for name in alike]:
            offers = [] if reason == "empty" else [use_columns(names)]
            only = names[0] if len(names) == 1 else None
            notes.append(
                Note(reason, left_out_text(reason, names), only, (), reason == "new", offers)
            )
    return notes
