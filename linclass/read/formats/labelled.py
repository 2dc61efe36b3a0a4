"""What SPSS and Stata have in common: codes with value labels, and text in one encoding."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass.core.jobs import Job, Progress, reported
from linclass.core.messages import Fix, Message, Note, quote, quoted_list
from linclass.read.encodings import decoding
from linclass.read.formats.variables import TypedColumn, tabulating
from linclass.read.grid import value_text
from linclass.read.options import Expected, Form, ReadOptions
from linclass.read.table import Table, name_key, tidy

READING = Progress(Message("Reading the table"))
Decode = Callable[[bytes], str]


@dataclass
class Stored:
    """A variable whose texts are still bytes."""

    name: bytes
    title: bytes
    values: NDArray[Any]
    """Floats with NaN for missing, or dates. Of a string variable, indices into `strings`."""
    strings: list[bytes] | None = None
    labels: dict[Any, bytes] = field(default_factory=dict)
    """By code, which is a number or bytes."""
    is_ordered: bool = False
    is_weight: bool = False

    def texts(self) -> Iterator[bytes]:
        yield from (self.name, self.title, *self.labels.values(), *(self.strings or ()))


def distinct_strings(fields: NDArray[np.bytes_]) -> tuple[NDArray[np.intp], list[bytes]]:
    """Each row's index, and the different strings. What follows a zero byte is padding."""
    distinct, places = np.unique(fields, return_inverse=True)
    return places, [it.partition(b"\0")[0].rstrip(b" ") for it in distinct.tolist()]


def labelling(
    stored: Sequence[Stored],
    format: str,
    encoding: str | None,
    options: ReadOptions,
    expected: Expected | None,
) -> Job[Table]:
    """`encoding` is the one that the file names, if it does."""
    notes = list[Note]()
    if options.encoding or not encoding:
        texts = {text: None for it in stored for text in it.texts() if not text.isascii()}
        sample = b"" if options.encoding else b"\n".join(texts)
        work = decoding(sample + b"\n\n", options.encoding, options.locale)
        _, encoding, notes = yield from reported(work, READING)

    def decode(text: bytes) -> str:
        # Both programs cut a text to the width of its field, even within a character.
        return text.decode(encoding, "replace").rstrip("\ufffd").strip()

    variables, partly_labelled = [], {}
    for it in stored:
        yield READING
        variable, unused_label = _variable(it, decode, options, expected)
        variables.append(variable._replace(role="weight" if it.is_weight else None))
        if unused_label:
            partly_labelled[variable.name] = unused_label
        if it.is_weight and not expected:
            notes.append(_weight_note(variable.name))
    if partly_labelled and not expected:
        notes.append(_partly_labelled_note(partly_labelled))
    form = Form(format, encoding=encoding)
    table = yield from tabulating(variables, form, options, expected, notes)
    if not expected:
        for name in options.codes:
            table.index(name)
    return table


def _variable(
    stored: Stored, decode: Decode, options: ReadOptions, expected: Expected | None
) -> tuple[TypedColumn, tuple[str, str] | None]:
    """Also a code and its label, if the variable has too few labels to be a category."""
    name, title = decode(stored.name), tidy(decode(stored.title))
    cells, title = stored.values, "" if title == name else title
    if stored.strings is not None:
        cells = np.array([decode(it) for it in stored.strings], dtype=object)[cells]
    labels = _distinct_labels(stored.labels, decode)
    plain = TypedColumn(name, cells, title, value_labels=labels)
    if not stored.labels or name_key(name) in map(name_key, options.codes):
        return plain, None
    distinct, places = np.unique(cells, return_inverse=True)
    codes = [value_text(it) for it in distinct.tolist()]
    known = [it for it in codes if it]
    labelled = [it for it in known if it in labels]
    if expected and name in expected.levels:
        # A few new rows must be read as the many were, on which the model was fitted.
        is_category = not set(labels.values()).isdisjoint(expected.levels[name])
    else:
        is_category = 2 * len(labelled) > len(known)
    if not is_category:
        return plain, (labelled[-1], labels[labelled[-1]]) if labelled else None
    cells = np.array([labels.get(it, it) for it in codes], dtype=object)[places]
    levels = tuple(dict.fromkeys(labels.get(it, it) for it in known))
    return TypedColumn(name, cells, title, levels, stored.is_ordered, value_labels=labels), None


def _distinct_labels(stored: dict[Any, bytes], decode: Decode) -> dict[str, str]:
    """By the text of each code. Codes that share a label stay apart."""
    labels = {
        decode(code) if isinstance(code, bytes) else value_text(code): tidy(decode(label))
        for code, label in stored.items()
    }
    uses = Counter(labels.values())
    return {
        code: label if uses[label] == 1 else f"{label} ({code})"
        for code, label in labels.items()
        if code and label
    }


def _partly_labelled_note(examples: dict[str, tuple[str, str]]) -> Note:
    name, (code, label) = next(iter(examples.items()))
    message = Message(
        "Only some values of {names} have labels, so the codes themselves are read. "
        "In {name}, for example, {code} stands for {label}.",
        names=quoted_list(list(examples)),
        name=quote(name),
        code=code,
        label=quote(label),
    )
    return Note("partly-labelled", message, warning=True)


def _weight_note(name: str) -> Note:
    message = Message("The file was saved with its cases weighted by {name}.", name=quote(name))
    unweighted = Fix(Message("Do without weights"), {"weight_column": ""})
    return Note("file-weights", message, name, offers=[unweighted])
