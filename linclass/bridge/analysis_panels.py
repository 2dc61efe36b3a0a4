"""The further questions under the Statistics tab. Each is a call of its own, made when opened."""

from collections.abc import Sequence
from typing import Literal

from linclass.analyses import in_order
from linclass.analyses.analysis import Panel
from linclass.analyses.diagnostics import diagnosing
from linclass.analyses.effect_curves import tracing_effect
from linclass.analyses.external_validation import scoring_test_rows
from linclass.analyses.goodness_of_fit import scoring_own_rows
from linclass.bridge.session import Session
from linclass.bridge.table_replies import short_names
from linclass.bridge.wire import reply
from linclass.core.jobs import Job
from linclass.core.messages import InputError, Message, Note
from linclass.core.sections import ResultTable, SectionItem, Text
from linclass.experiment.estimation import Estimation
from linclass.experiment.evaluation import Evaluation
from linclass.experiment.settings import STAGE_OF
from linclass.experiment.sources import column_choices
from linclass.experiment.steps_of_ratios import columns_with_steps
from linclass.export import tables
from linclass.guess import typing_columns
from linclass.present.band_charts import BandChart, calibration_chart, effect_chart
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
class TermTestsPanel:
    """Does it matter?"""

    answers: dict[str, Answer]
    formula: str


@reply
class EffectsPanel:
    """By how much?"""

    answers: dict[str, Answer]
    stepped: list[str]
    """The columns whose odds ratios can be given per a step."""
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

    answers: dict[str, Answer]
    calibration: BandChart | None
    rows: list[LinkedRow]


@reply
class ValidationPanel:
    """Does it hold elsewhere?"""

    answers: dict[str, Answer]
    calibration: BandChart | None


@reply
class PrintPanel:
    """What a paper has besides its figures."""

    answers: dict[str, Answer]
    stepped: list[str]


@reply
class CopiedTable:
    """A word processor takes the first, and a spreadsheet either."""

    html: str
    text: str


def term_tests(session: Session) -> Job[TermTestsPanel]:
    found = yield from session.estimating()
    formula = found.settings.terms or spelled(found.spec.terms)
    return TermTestsPanel((yield from _answers(found, "tests")), formula)


def pinned_terms(session: Session, settings: dict[str, object]) -> Job[str]:
    """The formula of a pinned run that had none."""
    table = (yield from session.estimating()).dataset.table
    own = {name: it for name, it in settings.items() if STAGE_OF.get(name) == "columns"}
    pinned = session.settings.updated(own | {"terms": None})
    dataset = yield from typing_columns(table, column_choices(table, pinned))
    return " + ".join(spelled_name(it.name) for it in dataset.features)


def effects(session: Session) -> Job[EffectsPanel]:
    found = yield from session.estimating()
    settings, columns = found.settings, [it.name for it in found.spec.columns]
    chart: BandChart | Note
    try:
        curves = yield from tracing_effect(found, settings.effect, settings.by)
        chart, column, by = curves.why_empty or effect_chart(curves), curves.column, curves.by
    except InputError as error:
        chart, column, by = _as_note(error), settings.effect or columns[0], settings.by
    answers = yield from _answers(found, "effects")
    return EffectsPanel(
        answers, _stepped(found), chart, columns, short_names(columns), column, by or ""
    )


def fit(session: Session) -> Job[FitPanel]:
    found = yield from session.estimating()
    answers = yield from _answers(found, "fit")
    calibration = _calibration((yield from found.once(scoring_own_rows)))
    influential = (yield from found.once(diagnosing)).influential
    return FitPanel(answers, calibration, [_row(found, it.index) for it in influential])


def _row(found: Estimation, index: int) -> LinkedRow:
    """Of a wide table, the first column and those that the model uses."""
    dataset = found.dataset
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


def external_validation(session: Session) -> Job[ValidationPanel]:
    found = yield from session.estimating(with_test=True)
    scored = yield from found.once(scoring_test_rows)
    return ValidationPanel((yield from _answers(found, "validation")), _calibration(scored))


def _calibration(scored: Evaluation | None) -> BandChart | None:
    return calibration_chart(scored) if scored and scored.against_rest else None


def to_print(session: Session) -> Job[PrintPanel]:
    found = yield from session.estimating()
    return PrintPanel((yield from _answers(found, "print")), _stepped(found))


def _stepped(found: Estimation) -> list[str]:
    return [it for it in columns_with_steps(found.spec) if it not in found.flags]


def _answers(found: Estimation, panel: Panel) -> Job[dict[str, Answer]]:
    """Every analysis of this panel, by its name."""
    answers = {}
    for analysis in (it for it in in_order() if panel in it.panels):
        try:
            items = (yield from analysis.answering(found)).items
        except InputError as error:
            # A bad choice for one must not take the others, or its own controls, off the page.
            items = [_as_note(error)]
        footnotes = tables.footnotes(items) if analysis.is_printed else []
        answers[analysis.name] = Answer(analysis.name, analysis.title, items, footnotes)
    return answers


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
