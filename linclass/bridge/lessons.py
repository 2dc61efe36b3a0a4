"""Lessons: those that are built in, a step's live formula, and one of an older format."""

from collections.abc import Mapping

from linclass.bridge.renaming import without_lost_columns
from linclass.bridge.session import Session
from linclass.bridge.typed_weights import TypedWeight, about_to_go_on
from linclass.bridge.wire import reply
from linclass.codebook import ColumnChoices
from linclass.core.jobs import Job, complete
from linclass.core.messages import InputError, Message
from linclass.examples import Example
from linclass.examples.lessons import LessonStep, lessons
from linclass.experiment.settings import Settings
from linclass.experiment.sources import column_choices, settled_dataset
from linclass.guess import typing_columns
from linclass.migrations.lessons import migrated
from linclass.present import describe
from linclass.present.formulas import FORMULAS, WorkedFormula
from linclass.read import reading_table


@reply
class ListedPin:
    """A run's loss curve, and the settings in which it differs from its step."""

    label: Message
    settings: Mapping[str, object]
    iterations: list[int]
    loss: list[float]


@reply
class ListedStep:
    """As a lesson file has it. Its settings are those that differ from the example's."""

    text: Message
    task: Message
    formula: str
    tab: str
    settings: dict[str, object]
    iteration: int | None
    typed: list[TypedWeight]
    pins: list[ListedPin]
    row: int | None
    one_class: int


@reply
class ListedLesson:
    """An entry of the list of lessons."""

    id: str
    title: Message
    example: str
    steps: list[ListedStep]


def listed_lessons() -> list[ListedLesson]:
    return [
        ListedLesson(
            name, it.title, it.example.id, [_listed(step, it.example) for step in it.steps]
        )
        for name, it in lessons().items()
    ]


def _listed(step: LessonStep, example: Example) -> ListedStep:
    return ListedStep(
        text=step.text,
        task=step.task,
        formula=step.formula,
        tab=step.tab,
        settings=step.settings.changes(example.settings),
        iteration=step.iteration,
        typed=[TypedWeight(output=0, term=at, value=it) for at, it in enumerate(step.typed)],
        pins=[_pinned(example, step.settings, changes) for changes in step.pinned],
        row=step.row,
        one_class=step.one_class,
    )


def _pinned(example: Example, settings: Settings, changes: Mapping[str, object]) -> ListedPin:
    session = Session()
    session.open("example", example.id)
    complete(session.configure(settings.updated(changes).to_json()))
    complete(session.advance())
    run = session.whole_run
    losses = [float(f"{loss:.3g}") for loss in run.curve.training]
    return ListedPin(describe.short_label(run), changes, run.curve.iterations, losses)


def formula(session: Session, name: str, row: int | None = None) -> WorkedFormula:
    """With the numbers of the run in the picture."""
    return FORMULAS[name].work_out(about_to_go_on(session.held or session.run), row)


@reply
class MigratedLesson:
    """What must change for an older lesson to show what it showed."""

    changes: dict[str, object]
    text: str | None
    """The table, if it must be another."""


def migrate_lesson(session: Session, settings: dict[str, object], version: int) -> MigratedLesson:
    """For the open table. Faulty settings are left for `configure` to explain."""
    try:
        stored = Settings().updated(settings | {"limit_factor": 1})
    except InputError:
        return MigratedLesson({}, None)
    source = session.source_for(stored)
    table, current = migrated(source, stored, version, session.test is not None)
    return MigratedLesson(current.changes(stored), None if table is source else str(table))


def lesson_codebooks(
    session: Session, settings: list[dict[str, object]], data: bytes = b"", is_text: bool = False
) -> Job[list[str | None]]:
    """What is decided about a table under each of these settings, which all read it alike.

    `data` is the table, unless it is the open example. With a fault or an open question nothing
    is decided yet, and whoever opens the lesson meets the same.
    """
    table, made, codebooks = None, list[tuple[ColumnChoices, str]](), list[str | None]()
    for own in settings:
        try:
            chosen = Settings().updated(own | {"limit_factor": 1})
            source = data.decode() if is_text else data or session.source_for(chosen)
            table = table or (yield from reading_table(source, chosen.read_options()))
            choices = column_choices(table, without_lost_columns(chosen, table))
            if not (text := next((it for other, it in made if other == choices), None)):
                dataset = settled_dataset((yield from typing_columns(table, choices)), chosen)
                text = dataset.codebook.beside_settings().to_text()
                made.append((choices, text))
            codebooks.append(text)
        except InputError:
            # One that was made for another table may quote that table's cells.
            if own.get("codebook"):
                raise
            codebooks.append(None)
    return codebooks
