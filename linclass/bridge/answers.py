"""The further questions under the Statistics tab. Each is a call of its own, made when opened."""

from collections.abc import Sequence
from typing import Literal

from linclass.bridge.session import Session
from linclass.bridge.summaries import short_names
from linclass.bridge.wire import reply
from linclass.columns import typing_columns
from linclass.experiment.evaluation import Evaluation
from linclass.experiment.settings import STAGE_OF
from linclass.experiment.sources import column_choices
from linclass.experiment.statistics import Statistics
from linclass.experiment.statistics_checks import diagnosing, scoring_held_out, scoring_own_rows
from linclass.experiment.statistics_curves import tracing_effect
from linclass.experiment.statistics_ratios import columns_with_steps
from linclass.export import tables
from linclass.jobs import Job
from linclass.messages import InputError, Message, Note
from linclass.present.sections import ResultTable, SectionItem, Text
from linclass.present.statistics_answers import answering
from linclass.present.statistics_plots import BandChart, calibration_chart, effect_chart
from linclass.terms.factors.factor import spelled_name
from linclass.terms.formula import spelled

_MOST_CELLS, _LONGEST_CELL = 40, 80


@reply
class Answer:
    """Sentences and tables. Its `footnotes` go with the first table when that is printed."""

    name: str
    title: Text
    items: Sequence[SectionItem]
    footnotes: list[Text]


@reply
class MatterPanel:
    """Does it matter?"""

    tests: Answer
    comparison: Answer
    formula: str


@reply
class Steps:
    """The results table, and the columns whose odds ratios can be given per a step."""

    results: Answer
    columns: list[str]


@reply
class EffectsPanel:
    """By how much?"""

    steps: Steps
    effects: Answer
    chart: BandChart | Note
    columns: list[str]
    short_names: dict[str, str]
    column: str
    by: str


@reply
class LinkedRow:
    """A row of the user's table."""

    index: int
    title: Message
    cells: list[tuple[str, str]]


@reply
class FitPanel:
    """Does it fit? `rows` are those of the last table of `checks`."""

    fit: Answer
    calibration: BandChart | None
    checks: Answer
    rows: list[LinkedRow]


@reply
class ElsewherePanel:
    """Does it hold elsewhere?"""

    scores: Answer
    calibration: BandChart | None


@reply
class PrintPanel:
    """What a paper has besides its figures."""

    sample: Answer
    steps: Steps
    methods: Answer


@reply
class CopiedTable:
    """A word processor takes the first, and a spreadsheet either."""

    html: str
    text: str


def matter(session: Session) -> Job[MatterPanel]:
    found = yield from session.estimating()
    tests = yield from _answer(found, "tests")
    formula = found.fitted.settings.terms or spelled(found.fitted.spec.terms)
    return MatterPanel(tests, (yield from _answer(found, "comparison")), formula)


def pinned_terms(session: Session, settings: dict[str, object]) -> Job[str]:
    """The formula of a pinned run that had none."""
    table = (yield from session.estimating()).fitted.dataset.table
    own = {name: it for name, it in settings.items() if STAGE_OF.get(name) == "columns"}
    pinned = session.settings.updated(own | {"terms": None})
    dataset = yield from typing_columns(table, column_choices(table, pinned))
    return " + ".join(spelled_name(it.name) for it in dataset.features)


def effects(session: Session) -> Job[EffectsPanel]:
    found = yield from session.estimating()
    settings, columns = found.fitted.settings, [it.name for it in found.fitted.spec.columns]
    chart: BandChart | Note
    try:
        curves = yield from tracing_effect(found.fitted, settings.effect, settings.by)
        chart, column, by = curves.why_empty or effect_chart(curves), curves.column, curves.by
    except InputError as error:
        chart, column, by = _as_note(error), settings.effect or columns[0], settings.by
    steps, marginal = (yield from _steps(found)), (yield from _answer(found, "effects"))
    return EffectsPanel(steps, marginal, chart, columns, short_names(columns), column, by or "")


def fit(session: Session) -> Job[FitPanel]:
    found = yield from session.estimating()
    scores, checks = (yield from _answer(found, "fit")), (yield from _answer(found, "checks"))
    calibration = _calibration((yield from found.fitted.once(scoring_own_rows)))
    influential = (yield from found.fitted.once(diagnosing)).influential
    return FitPanel(scores, calibration, checks, [_row(found, it.index) for it in influential])


def _row(found: Statistics, index: int) -> LinkedRow:
    """Of a wide table, the first column and those that the model uses."""
    dataset = found.fitted.dataset
    table = dataset.table
    unused = sorted(
        range(len(table.names)), key=lambda at: at and dataset.columns[at].role == "ignored"
    )
    rows = table.grid_rows[index : index + 1]
    cells = [
        (table.names[at], table.grid.texts(rows, table.grid_columns[at])[0][:_LONGEST_CELL])
        for at in sorted(unused[:_MOST_CELLS])
    ]
    return LinkedRow(index, Message("Row {row}", row=table.row_number(index)), cells)


def elsewhere(session: Session) -> Job[ElsewherePanel]:
    found = yield from session.estimating(with_test=True)
    scored = found.outside or (yield from found.fitted.once(scoring_held_out))
    return ElsewherePanel((yield from _answer(found, "elsewhere")), _calibration(scored))


def _calibration(scored: Evaluation | None) -> BandChart | None:
    return calibration_chart(scored) if scored and scored.against_rest else None


def to_print(session: Session) -> Job[PrintPanel]:
    found = yield from session.estimating()
    sample, steps = (yield from _answer(found, "sample")), (yield from _steps(found))
    return PrintPanel(sample, steps, (yield from _answer(found, "methods")))


def _steps(found: Statistics) -> Job[Steps]:
    flags = found.fitted.flags
    columns = [it for it in columns_with_steps(found.fitted.spec) if it not in flags]
    return Steps((yield from _answer(found, "results")), columns)


def _answer(found: Statistics, name: str) -> Job[Answer]:
    """A bad choice for one answer must not take the others, or its own controls, off the page."""
    try:
        section = yield from answering(found, name)
    except InputError as error:
        return Answer(name, "", [_as_note(error)], [])
    return Answer(name, section.title, section.items, tables.footnotes(name, section.items))


def _as_note(error: InputError) -> Note:
    return Note("refused", error.text, warning=True, offers=error.offers)


def table_file(
    session: Session, table: ResultTable, footnotes: list[str], format: Literal["csv", "tex"]
) -> str:
    """`table` is one that the page was sent."""
    return tables.WRITERS[format](_received(table), footnotes)


def copy_table(session: Session, table: ResultTable, footnotes: list[str]) -> CopiedTable:
    table = _received(table)
    return CopiedTable(tables.html_table(table, footnotes), tables.tabbed_table(table))


def _received(table: object) -> ResultTable:
    assert isinstance(table, dict)
    return ResultTable(**table)
