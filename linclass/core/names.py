"""Long names cut to their room, so that each keeps the words that tell it from the others."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from linclass.core.text import printable

# A number, a word or a hump of camelCase, or any one other sign; each with the gap after it.
_WORD = re.compile(r"(?:\d+(?:[.,]\d+)*|[A-Z]?[a-zß-ÿа-яёά-ώ]{1,14}|.)[ _]*")
_MOST_WORDS = 200

Words = tuple[str, ...]


def breadth(text: str) -> int:
    """In Latin letters. A Chinese one takes the room of two."""
    if text.isascii():
        return len(text)
    return len(text) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)


def told_apart(
    names: Sequence[str], room: float, width: Callable[[str], float] = breadth
) -> list[str]:
    """A question that differs from its neighbours in one word may become "How…price of…"."""
    spelled = [printable(name) for name in names]
    if all(width(name) <= room for name in spelled):
        return spelled
    split = [tuple(_WORD.findall(name)) for name in spelled]
    followers: dict[Words, set[Words]] = defaultdict(set)
    for words in split:
        for at in range(min(len(words) + 1, _MOST_WORDS)):
            followers[words[:at]].add(words[at : at + 1])
    return [
        name if width(name) <= room else _cut(words, _forks(words, followers), room, width)
        for name, words in zip(spelled, split, strict=True)
    ]


def _forks(words: Words, followers: dict[Words, set[Words]]) -> list[int]:
    """The places where a name that began like this one goes another way."""
    return [at for at in range(min(len(words), _MOST_WORDS)) if len(followers[words[:at]]) > 1]


def _cut(words: Words, forks: list[int], room: float, width: Callable[[str], float]) -> str:
    kept: set[int] = set()
    for at in _by_worth(len(words), forks):
        joins_on = at in (*forks, 0, len(words) - 1) or {at - 1, at + 1} & kept
        if joins_on and width(_joined(words, kept | {at})) <= room:
            kept.add(at)
    if kept:
        return _joined(words, kept)
    word = words[forks[-1] if forks else 0]
    while len(word) > 1 and width(f"{word}…") > room:
        word = word[:-1]
    return f"{word}…"


def _by_worth(count: int, forks: list[int]) -> Iterator[int]:
    """The forks, the latest first; then the start; then the words that lead on from those."""
    anchors = [*reversed(forks), 0]
    yield from anchors
    if not any(forks):
        anchors.append(count - 1)
    for distance in range(min(count, _MOST_WORDS // 2)):
        for anchor in anchors:
            yield from (at for at in (anchor + distance, anchor - distance) if 0 <= at < count)


def _joined(words: Words, kept: set[int]) -> str:
    text, following = "", 0
    for at in sorted(kept):
        text = (text if at == following else f"{text.rstrip(' _')}…") + words[at]
        following = at + 1
    return text if following == len(words) else f"{text.rstrip(' _')}…"
