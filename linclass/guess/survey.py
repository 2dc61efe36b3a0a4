"""Recognise a survey's design by the names of its columns."""

import re
from collections.abc import Sequence

from linclass.codebook import Column, ColumnChoices
from linclass.core.messages import (
    Fix,
    Message,
    Note,
    listed,
    question,
    quote,
    quoted_list,
    sentences,
)

_NAMES = {
    "weight_column": re.compile(
        r"(?i)(?:final|samp\w*|survey|svy|person|design|p)[_. ]?(?:weight|wgt|wt)\d*"
        r"|wt(?:mec|int|fa|ss)\w*|\w*wgt\d*|(?:抽样)?权重"
    ),
    "group": re.compile(r"(?i)(?:\w*_|sdmv|v)?psu(?:_?id)?\d*"),
    "strata": re.compile(r"(?i)\w*strat(?:a|um)(?:_?id)?\d*|sdmvstra|ststr"),
}
_BARE_WEIGHT = re.compile(r"(?i)weights?|wt|pw")


def survey_note(free: Sequence[Column], choices: ColumnChoices) -> Note | None:
    """A question, or with chosen features an offer, since the model then has none of them."""
    found: dict[str, str] = {}
    for setting in (it for it in _NAMES if getattr(choices, it) is None):
        fits = (it for it in free if it.is_numeric or setting != "weight_column")
        if name := next((it.name for it in fits if _NAMES[setting].fullmatch(it.name)), None):
            found[setting] = name
    if "group" in found and "weight_column" not in found and choices.weight_column is None:
        bare = [it.name for it in free if it.is_numeric and _BARE_WEIGHT.fullmatch(it.name)]
        found |= {"weight_column": bare[0]} if bare else {}
    if not found:
        return None
    named = {
        "weight_column": Message(
            "{column} as sampling weights", column=quote(found.get("weight_column", ""))
        ),
        "group": Message("{column} as groups", column=quote(found.get("group", ""))),
        "strata": Message("{column} as strata", column=quote(found.get("strata", ""))),
    }
    settings = found | ({"weights_are": "sampling"} if "weight_column" in found else {})
    design = Fix(Message("Take {roles}", roles=listed([named[it] for it in found])), settings)
    columns = list(found.values())
    text = Message("The names {columns} suggest a survey's design.", columns=quoted_list(columns))
    if len(columns) == 1:
        text = Message("The name {column} suggests a survey's design.", column=quote(columns[0]))
    if choices.features is not None:
        return Note("survey-design", text, columns[0], offers=[design])
    ordinary = Fix(Message("Use them as ordinary columns"), {"include": tuple(columns)})
    asked = sentences(text, Message("Were the rows sampled by it?"))
    return question("survey-design", asked, [design, ordinary], columns[0])
