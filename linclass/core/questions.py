"""What an open question means: nothing goes on until it is answered, or `guess` is set."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from linclass.core.messages import Fix, InputError, Message, Note, Plural, sentences

GUESS = Fix(Message("Take the first answer to each question"), {"guess": True})


class OpenQuestions(InputError):
    """A table has several sane readings. The fixes are the answers, the likeliest first."""

    def __init__(self, questions: Sequence[Note]) -> None:
        self.questions = tuple(questions)
        texts, answers = [it.text for it in questions], list(questions[0].offers)
        if len(questions) > 1:  # Numbered, since two questions may have answers that read alike.
            texts = [_numbered(number, it) for number, it in enumerate(texts, 1)]
            answers = [
                Fix(_numbered(number, answer.label), answer.settings)
                for number, it in enumerate(questions, 1)
                for answer in it.offers
            ]
        super().__init__(sentences(self.count, *texts), *answers)
        for answer in (*answers, GUESS):  # A traceback shows these under the text.
            self.add_note(str(as_arguments(answer)))

    @property
    def count(self) -> Message:
        return Plural(
            "{count:,} question about the table needs an answer.",
            "{count:,} questions about the table need an answer.",
            len(self.questions),
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.questions,)


def _numbered(number: int, text: Message) -> Message:
    return Message("({number}) {text}", number=number, text=text)


def settled(notes: Sequence[Note], settings: Mapping[str, Any]) -> tuple[Note, ...]:
    """The notes, with each question given its first answer. Without `guess`, a question raises."""
    if not settings["guess"] and (questions := open_questions(notes, settings)):
        raise OpenQuestions(questions)
    return tuple(_guessed(it) if it.asks else it for it in notes)


def _guessed(question: Note) -> Note:
    taken = Message("Guessed: {answer}.", answer=question.offers[0].label)
    return replace(question, text=sentences(question.text, taken), asks=False)


def with_answers(settings: Mapping[str, Any], answers: Iterable[Fix]) -> dict[str, Any]:
    """The settings with those of the answers added. Lists and mappings add up."""
    whole = dict(settings)
    for answer in answers:
        whole = _added(whole, answer.settings)
    return whole


def open_questions(notes: Iterable[Note], settings: Mapping[str, Any]) -> list[Note]:
    """Those among the notes. A fix replaces a setting, so each answer repeats what that holds."""

    def whole(answer: Fix) -> Fix:
        added = answer.settings.items()
        return Fix(answer.label, {name: _added(settings.get(name), it) for name, it in added})

    return [it.offering(map(whole, it.offers)) for it in notes if it.asks]


def _added(before: Any, added: Any) -> Any:
    if isinstance(before, Mapping) and isinstance(added, Mapping):
        return {**before, **{key: _added(before.get(key), it) for key, it in added.items()}}
    if isinstance(before, list | tuple) and isinstance(added, list | tuple):
        return tuple(dict.fromkeys((*before, *added)))
    return added


def as_arguments(fix: Fix) -> Message:
    """A fix as it is written in Python."""
    arguments = ", ".join(f"{name}={value!r}" for name, value in fix.settings.items())
    return Message("{fix}: {arguments}.", fix=fix.label, arguments=arguments)
