"""The table that the page's user gives to test on."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from linclass.core.jobs import Job
from linclass.core.messages import InputError, Message, Note, sentences
from linclass.core.questions import OpenQuestions
from linclass.experiment.prepared import Prepared
from linclass.experiment.settings import Settings


class TestTable(NamedTuple):
    """A second table, whose rows only score the model."""

    name: str | None
    source: str | bytes


def preparing_with_test(
    prepare: Callable[[], Job[Prepared]], test: TestTable | None, settings: Settings
) -> Job[Prepared]:
    """A test table that cannot be used must not take the model off the page."""
    prepared = yield from prepare()
    if test is None:
        return prepared
    from linclass.experiment.labelled import with_test_table

    try:
        return (yield from with_test_table(prepared, test.source, settings))
    except InputError as error:
        text = sentences(Message("The test table is not used."), error.text)
        answers = error.offers if isinstance(error, OpenQuestions) else ()
        unused = Note("unused-test-table", text, warning=True, offers=answers)
        notes = (*prepared.targets.notes, unused)
        return replace(prepared, targets=replace(prepared.targets, notes=notes))
