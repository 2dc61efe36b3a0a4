"""A formula, such as `age + log(lwt) + race*smoke`: its terms, and where each was written."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from linclass.core.messages import Fix, InputError, Message, sentences
from linclass.core.text import printable
from linclass.terms.factors import Factor
from linclass.terms.term import Term

Span = tuple[int, int]
Mend = tuple[Span, str]
"""Text to put in the place of a stretch of the formula."""
_AROUND = 30


class FormulaError(InputError):
    """A mistake in the terms. `span` is where it stands."""

    span: Span = (0, 0)


def mistake(text: str, span: Span, cause: Message, *offers: Fix) -> FormulaError:
    start, end = span
    place = Message(
        "See the terms at character {number:,}: {before}»{marked}«{after}",
        number=start + 1,
        before=printable("…" * (start > _AROUND) + text[max(start - _AROUND, 0) : start]),
        marked=printable(text[start:end][: 2 * _AROUND]),
        after=printable(text[end : end + _AROUND] + "…" * (len(text) > end + _AROUND)),
    )
    error = FormulaError(sentences(cause, place), *offers)
    error.span = span
    return error


def rewritten(text: str, *mends: Mend) -> dict[str, object]:
    """The setting, with these changes made to its text."""
    for (start, end), new in sorted(mends, reverse=True):
        text = text[:start] + new + text[end:]
    return {"terms": text.strip() or None}


def write_instead(text: str, spans: Iterable[Span], new: str) -> Fix:
    label = Message("Write {text}", text=printable(new))
    return Fix(label, rewritten(text, *((span, new) for span in spans)))


def spelled(terms: Iterable[Term]) -> str:
    return " + ".join(dict.fromkeys(term.spelled() for term in terms))


@dataclass(frozen=True)
class Formula:
    """A bare name is a Number here, until its column turns out to be a category."""

    text: str
    terms: tuple[Term, ...]
    """Single factors first, then products of two, and so on."""
    spans: Mapping[Factor, list[Span]]

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(factor.column for factor in self.spans))

    def mistake(self, factor: Factor, cause: Message, *offers: Fix) -> FormulaError:
        return mistake(self.text, self.spans[factor][0], cause, *offers)

    def replacing(self, factor: Factor, other: Factor) -> Fix:
        return write_instead(self.text, self.spans[factor], other.spelled())
