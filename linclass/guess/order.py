"""The order of a category's levels, where their words show it, and the class to model."""

import re
from collections.abc import Sequence
from dataclasses import replace

from linclass.codebook import BLANK, Column
from linclass.codebook.reading import (
    with_levels,
)
from linclass.core.messages import (
    Fix,
    Message,
    Note,
    question,
    quote,
)
from linclass.read.spelling import spelled_number

_NEGATIVE = frozenset(
    "no n false f neg negative - 0 off absent none fail failed failure bad benign control healthy "  # noqa: SIM905
    "normal ham low lose loss lost reject rejected denied declined alive stayed retained legit "
    "legitimate genuine nein falsch non faux falso não nee nej нет 否 无 坏 阴性 いいえ 良性 正常 "
    "留存 对照 健康 存活 生存 失败 拒绝 低".split()
)
_POSITIVE = frozenset(
    "yes y true t pos positive + 1 on ok present pass passed success good malignant case sick spam "  # noqa: SIM905
    "high win won admit admitted accept accepted approved fraud churn churned default ja oui sí "
    "sim да 是 有 好 阳性 はい 恶性 异常 流失 病例 患病 死亡 成功 通过 违约 欺诈 高".split()
)
_GOOD = frozenset({"good", "好", "良好", "gut"})
_NEGATION = re.compile(r"(?:no|not|non|did not)[-_ ]|不|未|非")
_PREFIXES = (
    "no",
    "not",
    "non",
    "never",
    "dis",
    "un",
    "in",
    "without",
    "nicht",
    "kein",
    "无",
    "没有",
)
_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_RANGE = re.compile(r"\d ?[^\d\s]{0,3} ?(?:[-–~～至到]|to) ?\D?\d")
_BELOW = re.compile(r"(?i)^[<≤＜]|under|below|less|up to|以下|以内|不足|不满|[小低少]于")
_ABOVE = re.compile(r"(?i)^[>≥＞]|\+|over|above|more|older|以上|超过|[大高多]于")


def means_yes(word: str) -> bool:
    return word in _POSITIVE


def in_plain_order(column: Column) -> Column:
    """Bands by their size, and of two levels the yes second."""
    levels = column.levels
    if column.kind != "category" or BLANK in levels:
        return column
    if 1 < len(levels) <= 50 and (bands := _bands_in_order(levels)):
        return replace(with_levels(column, bands), is_ordered=True)
    return with_yes_second(column)


def with_yes_second(column: Column) -> Column:
    if len(column.levels) != 2 or all(map(spelled_number, column.levels)):
        return column
    first, second = (it.casefold() for it in column.levels)
    is_reversed = _yes_ness(first, second) > _yes_ness(second, first)
    return with_levels(column, column.levels[::-1]) if is_reversed else column


def _yes_ness(word: str, other: str) -> int:
    joined, stem = (re.sub(r"[\W_]", "", it) for it in (word, other))
    if _NEGATION.match(word) or (stem and any(joined == it + stem for it in _PREFIXES)):
        return -2
    return (word in _POSITIVE) - (word in _NEGATIVE)


def _bands_in_order(levels: Sequence[str]) -> list[str]:
    """Levels such as <25, 25-44 and 65+. Nothing, unless all are such and one is open-ended."""
    starts = {}
    for level in levels:
        side = bool(_ABOVE.search(level)) - bool(_BELOW.search(level))
        number = _NUMBER.search(level)
        if not number or not (side or _RANGE.search(level) or spelled_number(level)):
            return []
        size = float(number[0].replace(",", "")) * (
            10_000 if level[number.end() :][:1] == "万" else 1
        )
        starts[level] = (side >= 0, size, side)
    is_open = any(side for *_, side in starts.values())
    return sorted(levels, key=starts.__getitem__) if is_open else []


def class_question(label: Column) -> Note | None:
    """A lender models the bad loans, and a grower the good melons."""
    if len(label.levels) != 2 or label.levels[1].casefold() not in _GOOD:
        return None
    text = Message(
        "The label {column} is {first} or {second}. Which one's probability is to be modelled?",
        column=quote(label.name),
        first=quote(label.levels[1]),
        second=quote(label.levels[0]),
    )
    answers = [
        Fix(Message("Make {name} positive", name=quote(it)), {"positive": it})
        for it in label.levels[::-1]
    ]
    return question("modelled-class", text, answers, label.name)
