"""What linclass says. A message is a whole sentence's template and its values.

It stays that way until a door shows it: `str(message)` words it in the language being spoken.
Templates are literals, so that a tool can extract them, and users' text is only ever a value.
"""

import errno
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Protocol

ENGLISH = "en"
IN_CONTEXT = "\x04"
"""What gettext puts between a context and a template, to make a key."""
SHOWN = 5
"""How many rows or names a sentence lists before it says "and 3 more"."""


class Catalogue(Protocol):
    """The templates of one language, as gettext's translations offer them."""

    code: str

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...


_catalogue: Catalogue | None = None


def speak(catalogue: Catalogue | None) -> None:
    """From now on messages are worded from this catalogue. None is English."""
    global _catalogue
    _catalogue = catalogue


@contextmanager
def speaking(catalogue: Catalogue | None) -> Iterator[None]:
    before = _catalogue
    speak(catalogue)
    try:
        yield
    finally:
        speak(before)


def spoken_language() -> str:
    return _catalogue.code if _catalogue else ENGLISH


class Message:
    """`Message("Row {row:,} has no label.", row=12)`. A value may be another message."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template, self.values = template, values

    def _wording(self, catalogue: Catalogue | None) -> str:
        return catalogue.gettext(self.template) if catalogue else self.template

    def __str__(self) -> str:
        return self._wording(_catalogue).format_map(self.values)

    def parts(self) -> Iterator["Message"]:
        """Itself, and the messages in it however deep."""
        yield self
        for value in self._held():
            yield from value.parts() if isinstance(value, Message) else ()

    def _held(self) -> Iterable[object]:
        return self.values.values()

    def with_texts(self, change: Callable[[str], str]) -> "Message":
        """The same words around other texts."""
        changed = object.__new__(type(self))
        vars(changed).update(vars(self))
        changed.values = {name: _changed(it, change) for name, it in self.values.items()}
        return changed

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.template)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {str(self)!r}>"


def _changed(value: object, change: Callable[[str], str]) -> object:
    if isinstance(value, Message):
        return value.with_texts(change)
    return change(value) if isinstance(value, str) else value


class Plural(Message):
    """`Plural("{count:,} row is blank.", "{count:,} rows are blank.", 3)`."""

    def __init__(self, singular: str, plural: str, count: int, /, **values: object) -> None:
        super().__init__(singular, count=count, **values)
        self.plural, self.count = plural, int(count)

    def _wording(self, catalogue: Catalogue | None) -> str:
        if catalogue:
            return catalogue.ngettext(self.template, self.plural, self.count)
        return self.template if self.count == 1 else self.plural


class Homonym(Message):
    """`Homonym("logits", "Scores")`: words that mean something else in another place."""

    def __init__(self, sense: str, template: str, /) -> None:
        super().__init__(template)
        self.sense = sense

    def _wording(self, catalogue: Catalogue | None) -> str:
        key = self.sense + IN_CONTEXT + self.template
        return (catalogue.gettext(key) if catalogue else key).rpartition(IN_CONTEXT)[2]


class _Series(Message):
    """Items in a row. The template says what stands between two of them."""

    def __init__(self, pair: Message, items: Iterable[object]) -> None:
        super().__init__(pair.template)
        self.items = tuple(items)

    def __str__(self) -> str:
        between = self._wording(_catalogue).format(first="", second="")
        return between.join(map(str, self.items))

    def _held(self) -> Iterable[object]:
        return self.items

    def with_texts(self, change: Callable[[str], str]) -> Message:
        return _Series(self, (_changed(it, change) for it in self.items))


def sentences(*messages: Message | None) -> Message:
    """Whole sentences, one after the other. None is skipped."""
    return _Series(Message("{first} {second}"), filter(None, messages))


def series(items: Iterable[object]) -> Message:
    """All the items, with commas between them."""
    return _Series(Message("{first}, {second}"), items)


def listed(items: Sequence[object], total: int | None = None) -> Message:
    """The first few, as "a, b and c". `total` is their number, when only some are passed."""
    shown = list(items[:SHOWN])
    if (rest := (len(items) if total is None else total) - len(shown)) > 0:
        return Message("{items} and {count:,} more", items=series(shown), count=rest)
    if len(shown) < 2:
        return series(shown)
    return Message("{items} and {last}", items=series(shown[:-1]), last=shown[-1])


def quote(text: str) -> Message:
    return quote_as_is(excerpt(text))


def quote_as_is(text: str) -> Message:
    return Message('"{text}"', text=text)


def excerpt(text: str) -> str:
    """A user's text, cut short and without the control characters that a terminal obeys."""
    short = text if len(text) <= 60 else text[:57] + "..."
    return (
        short if short.isprintable() else "".join(it if it.isprintable() else " " for it in short)
    )


def quoted_list(names: Sequence[str]) -> Message:
    return listed([quote(name) for name in names[:SHOWN]], len(names))


def row_list(numbers: Sequence[int], total: int | None = None) -> Message:
    return Plural("row {rows}", "rows {rows}", total or len(numbers), rows=listed(numbers, total))


def cause_of(error: OSError) -> Message | str:
    """The system says it in English, whatever the locale, so the usual causes are worded here."""
    usual: dict[int | None, Message] = {
        errno.ENOENT: Message("No such file or directory"),
        errno.EACCES: Message("Permission denied"),
        errno.EISDIR: Message("Is a directory"),
        errno.ENOTDIR: Message("Not a directory"),
        errno.ENOSPC: Message("No space left on device"),
        errno.EROFS: Message("Read-only file system"),
        errno.ENAMETOOLONG: Message("File name too long"),
    }
    return usual.get(error.errno) or error.strerror or str(error)


class Fix(NamedTuple):
    """A way out: a short label, and the settings that take it."""

    label: Message
    settings: Mapping[str, object]


def worded_fixes(offers: Iterable[Fix]) -> dict[str, dict[str, object]]:
    return {str(fix.label): dict(fix.settings) for fix in offers}


@dataclass(frozen=True)
class Note:
    """A remark on a table or a result, kept as data so that every door shows the same ones."""

    kind: str
    text: Message
    column: str | None = None
    rows: tuple[int, ...] = ()
    """The first few rows concerned, numbered as the text numbers them."""
    warning: bool = False
    """True when the result may be wrong unless the user looks."""
    offers: Sequence[Fix] = ()
    asks: bool = False
    """Whether it is an open question. See `question`."""
    rank: int = field(init=False)
    """Lowest first: a leak, then warnings, then remarks; of those, first what offers a choice."""

    def __post_init__(self) -> None:
        is_leak = self.warning and self.kind == "giveaway"
        rank = 0 if is_leak else (1 if self.warning else 3) + (not self.offers)
        object.__setattr__(self, "rank", rank)

    @property
    def message(self) -> str:
        return str(self.text)

    @property
    def fixes(self) -> dict[str, dict[str, object]]:
        """Each offer's settings, by its label."""
        return worded_fixes(self.offers)

    def offering(self, offers: Iterable[Fix]) -> "Note":
        return replace(self, offers=tuple(offers))

    def to_json(self) -> dict[str, object]:
        keys = ("kind", "message", "column", "rows", "warning")
        with speaking(None):  # The labels are keys here, and programs go by keys.
            fixes = self.fixes
        return {key: getattr(self, key) for key in keys} | {"fixes": fixes}


def question(
    kind: str,
    text: Message,
    answers: Sequence[Fix],
    column: str | None = None,
    rows: tuple[int, ...] = (),
) -> Note:
    """A note that asks which of several sane readings is right, in words that show the evidence.

    The first answer is the likeliest, and is how the table stands for now. The settings of any
    answer close the question.
    """
    return Note(kind, text, column, rows, warning=True, offers=tuple(answers), asks=True)


class InputError(ValueError):
    """Something the user can mend. The text names the cause."""

    def __init__(self, text: Message, *offers: Fix) -> None:
        super().__init__(text, *offers)
        self.text, self.offers = text, offers

    def __str__(self) -> str:
        return str(self.text)

    @property
    def fixes(self) -> dict[str, dict[str, object]]:
        """Each offer's settings, by its label."""
        return worded_fixes(self.offers)
