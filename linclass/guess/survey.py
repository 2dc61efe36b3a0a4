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
    "weight_column": r"(?:final|samp\w*|survey|svy|person|design|p)[_. ]?(?:weight|wgt|wt)\d*"
    r"|wt(?:mec|int|fa|ss)\w*|(?:fnl)?wgt|(?:抽样)?权重",
    "group": r"(?:\w*_|sdmv|v)?psu(?:_?id)?\d*",
    "strata": r"\w*strat(?:a|um)(?:_?id)?\d*|sdmvstra|_?ststr",
}
_LOOSER_NAMES = {
    "weight_column": r"\w*(?:wgt|wt)\d*|weights?|pw",
    "group": r"\w*clust(?:er)?(?:_?id)?",
    "strata": r"\w*strat?",
}
"""These count only beside one of the others."""


def survey_note(free: Sequence[Column], choices: ColumnChoices) -> Note | None:
    """A question, or with chosen features an offer, since the model then has none of them."""

    def matching(patterns: dict[str, str]) -> dict[str, str]:
        return {
            setting: it.name
            for setting, pattern in patterns.items()
            if getattr(choices, setting) is None
            for it in reversed(free)
            if re.fullmatch(pattern, it.name, re.I)
            and (it.is_numeric or setting != "weight_column")
        }

    found = matching(_NAMES)
    if not found:
        return None
    found = matching(_LOOSER_NAMES) | found
    found = {it: found[it] for it in _NAMES if it in found}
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
