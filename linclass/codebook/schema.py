"""Read a codebook's file. It may have been edited by hand, or written by another tool."""

import json
from collections import Counter
from collections.abc import Callable, Collection
from difflib import get_close_matches
from pathlib import Path
from typing import Any, get_args

from linclass.codebook.choices import ROLE_SETTINGS
from linclass.codebook.codebook import VERSION, Codebook
from linclass.codebook.entry import Entry, Kind, Role
from linclass.codebook.left_out import REASONS
from linclass.codebook.saving import parsed_json
from linclass.core.messages import Fix, InputError, Message, cause_of, quote, sentences, series
from linclass.read.spelling import MISSING

FORGET = Fix(Message("Do without the codebook"), {"codebook": None})
_LARGEST = 2**25
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("number", "integer", "year"), "number"),
    **dict.fromkeys(("string", "boolean", "list", "any"), "category"),
    **dict.fromkeys(("date", "datetime"), "date"),
    **dict.fromkeys(("time", "yearmonth", "duration", "object", "array", "geopoint"), "text"),
}
_TOP_KEYS = ("linclass", "fields", "missingValues", "leftOutRows")
_FIELD_KEYS = (
    *("name", "title", "type", "role", "reason", "freeText", "categories", "categoriesOrdered"),
    *("positive", "weightsAre", "within", "perGroup", "delimiter", "options", "ignoredOptions"),
    *("literal", "decimalChar", "unit", "wordValues", "readsLimits", "format", "dateOrder"),
    *("firstYear", "missingValues", "undecided"),
)


def load_codebook(given: str) -> Codebook:
    """From its content, or else from the file of this name."""
    text: str | bytes = given.lstrip("\ufeff \t\r\n")
    try:
        if not text.startswith("{"):  # type: ignore[arg-type]
            with Path(given).open("rb") as file:
                text = file.read(_LARGEST)
        saved = parsed_json(text)
    except OSError as error:
        cause = Message(
            "The codebook {file} cannot be read: {cause}.", file=quote(given), cause=cause_of(error)
        )
        raise InputError(cause, FORGET) from None
    except json.JSONDecodeError as error:
        place = {"line": error.lineno, "column": error.colno}
        raise _damaged(
            Message("It is not JSON at line {line}, column {column}.", **place)
        ) from None
    except ValueError:
        raise _damaged(Message("It is not JSON in UTF-8.")) from None
    # A saved model holds its codebook.
    return codebook_from_json(saved.get("codebook", saved) if isinstance(saved, dict) else saved)


def codebook_from_json(saved: object) -> Codebook:
    top = _Object(saved, Message("the codebook"))
    if top.whole("linclass", VERSION) > VERSION:
        raise InputError(Message("This codebook was saved by a newer linclass."), FORGET)
    top.check_keys(_TOP_KEYS)
    fields = [_field(it, at) for at, it in enumerate(top.listed("fields"), start=1)]
    if not fields:
        raise top.wrong("fields", Message("a list of columns"))
    entries = tuple(_entry(it, top.texts("missingValues")) for it in fields)
    _check_once(entries)
    by_role = {entry.role: it for entry, it in zip(entries, fields, strict=True)}
    label, weight, group = (by_role.get(it, _NOTHING) for it in ("label", "weight", "group"))
    classes = next((it.levels for it in entries if it.role == "label"), ())
    rows = [_Object(it, quote("leftOutRows")) for it in top.listed("leftOutRows")]
    return Codebook(
        entries,
        label.one_of("positive", classes) if classes else label.text("positive") or None,
        weight.one_of("weightsAre", ("counts", "sampling")) == "sampling",
        group.one_of("within", [it.name for it in entries if it.role != "group"]),
        {it.whole("row", 0): it.text("digest", is_needed=True) for it in rows},
        has_roles=any(it.text("role") for it in fields),
    )


def _damaged(why: Message) -> InputError:
    return InputError(sentences(Message("The codebook is damaged."), why), FORGET)


class _Object:
    """A JSON object, each of whose values is checked as it is taken."""

    def __init__(self, saved: object, place: Message) -> None:
        if not isinstance(saved, dict):
            raise _damaged(Message("Braces must enclose {place}.", place=place))
        self.saved, self.place = saved, place

    def check_keys(self, known: Collection[str]) -> None:
        """Other tools add keys of their own, so only one that is nearly ours is a slip."""
        folded = {it.casefold(): it for it in known}
        for key in (it for it in self.saved if it not in known):
            if close := get_close_matches(key.casefold(), folded, n=1, cutoff=0.8):
                values = {"place": self.place, "key": quote(key), "right": quote(folded[close[0]])}
                raise _damaged(Message("In {place}, {key} should be spelled {right}.", **values))

    def wrong(self, key: str, expected: Message) -> InputError:
        values = {"place": self.place, "key": key, "expected": expected}
        return _damaged(Message('In {place}, "{key}" must be {expected}.', **values))

    def get(self, key: str, default: Any, fits: Callable[[Any], bool], expected: Message) -> Any:
        if (value := self.saved.get(key)) is not None and not fits(value):
            raise self.wrong(key, expected)
        return default if value is None else value

    def text(self, key: str, is_needed: bool = False) -> str:
        text: str = self.get(key, "", lambda it: isinstance(it, str), Message("text"))
        if is_needed and not text:
            raise self.wrong(key, Message("text"))
        return text

    def flag(self, key: str) -> bool:
        return bool(self.get(key, False, lambda it: type(it) is bool, Message("true or false")))

    def whole(self, key: str, default: int, most: int = 10**9) -> int:
        expected = Message("a whole number from {low:,.0f} to {high:,.0f}", low=0, high=most)
        return int(self.get(key, default, lambda it: type(it) is int and 0 <= it <= most, expected))

    def listed(self, key: str) -> list[Any]:
        return list(self.get(key, [], lambda it: isinstance(it, list), Message("a list")))

    def texts(self, key: str) -> tuple[str, ...]:
        """The standard also allows numbers, and objects that give a value its label."""
        values = [it.get("value") if isinstance(it, dict) else it for it in self.listed(key)]
        texts = tuple(str(it) for it in values if type(it) in (str, int, float))
        if len(set(texts)) < len(values):
            raise self.wrong(key, Message("a list of different texts"))
        return texts

    def one_of(self, key: str, choices: Collection[str]) -> Any:
        expected = Message("one of {choices}", choices=series(map(quote, list(choices)[:20])))
        return self.get(key, None, lambda it: isinstance(it, str) and it in choices, expected)


_NOTHING = _Object({}, Message("the codebook"))


def _field(saved: object, number: int) -> _Object:
    name = _Object(saved, Message("field {field}", field=number)).text("name", is_needed=True)
    return _Object(saved, Message("field {field}", field=quote(name)))


def _entry(field: _Object, usual_codes: tuple[str, ...]) -> Entry:
    field.check_keys(_FIELD_KEYS)
    kind, levels = _KINDS[field.one_of("type", _KINDS) or "any"], field.texts("categories")
    kind = "category" if levels else "text" if field.flag("freeText") else kind
    role: Role = field.one_of("role", [it for it in get_args(Role) if it != "ticks"]) or "feature"
    if role in ("weight", "trials", "failures") and kind != "number":
        raise field.wrong("type", quote("number"))
    codes = field.texts("missingValues") if "missingValues" in field.saved else usual_codes
    literal = field.flag("literal") or not MISSING.isdisjoint(levels)
    usual = {""} if literal and kind in ("category", "text") else MISSING
    order, pattern = field.one_of("dateOrder", ("day", "month")), field.text("format")
    if not order and "%d" in pattern and "%m" in pattern and not pattern.startswith("%Y"):
        order = "day" if pattern.index("%d") < pattern.index("%m") else "month"
    delimiter = field.text("delimiter") or "," * (field.text("type") == "list")
    return Entry(
        field.text("name"),
        kind,
        role,
        title=field.text("title"),
        reason=field.one_of("reason", REASONS),
        levels=levels,
        is_ordered=field.flag("categoriesOrdered") and bool(levels),
        literal=literal,
        missing_codes=tuple(it for it in codes if it not in usual),
        worded=field.get("wordValues", {}, _are_numbers, Message("a number for each word")),
        reads_limits=field.flag("readsLimits"),
        decimal=None if kind == "date" else field.one_of("decimalChar", (".", ",")) or ".",
        unit=field.text("unit"),
        day_first=order and order == "day",
        first_year=field.whole("firstYear", 0, most=9900) or None,
        delimiter=delimiter if kind == "category" else "",
        options=field.texts("options"),
        ignored_options=field.texts("ignoredOptions"),
        is_undecided=field.flag("undecided"),
        per_group=field.flag("perGroup"),
    )


def _are_numbers(values: object) -> bool:
    return isinstance(values, dict) and all(
        type(it) in (int, float) and abs(it) < 1e300 for it in values.values()
    )


def _check_once(entries: tuple[Entry, ...]) -> None:
    once = [("name", it.name) for it in entries]
    once += [("role", it.role) for it in entries if it.role in ROLE_SETTINGS]
    for (key, value), times in Counter(once).items():
        if times > 1:
            text = Message('Several fields have the "{key}" {value}.', key=key, value=quote(value))
            raise _damaged(text)
