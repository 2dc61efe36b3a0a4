"""What a report holds, in order. The HTML file and the script's plain text both come from it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from linclass.columns import Dataset
from linclass.experiment.evaluation import evaluating_run
from linclass.experiment.run import Run
from linclass.experiment.settings import OPTIONS, Settings
from linclass.experiment.statistics import Statistics, estimating
from linclass.experiment.statistics_curves import tracing_effect
from linclass.experiment.validation import MOST_CURVES
from linclass.jobs import Job, complete
from linclass.messages import InputError, Message, Note, quote, series
from linclass.present import run_sections
from linclass.present.evaluation_sections import evaluation_section
from linclass.present.methods import run_methods, statistics_methods
from linclass.present.sections import ResultTable, Section, SectionItem, Text
from linclass.present.statistics_answers import answering, asked_by_settings
from linclass.present.statistics_plots import why_no_forest
from linclass.present.statistics_sections import statistics_section
from linclass.present.table_sections import columns_section, notes_section
from linclass.present.withheld import WITHHELD, Withholding
from linclass.text import printable

_MOST_TERMS = 500


class Picture(NamedTuple):
    """It is drawn if it applies."""

    of: Run | Statistics
    plot: str


Contents = list[Section | Picture]


def gathering(result: Run | Statistics) -> Job[Contents]:
    if isinstance(result, Statistics):
        dataset, settings = result.fitted.dataset, result.fitted.settings
        contents = _withheld((yield from _of_statistics(result)), dataset, result.terms)
    elif result.model.uncertainty:
        dataset, settings = result.prepared.dataset, result.settings
        contents = _withheld((yield from _of_reported(result)), dataset, result.terms)
    else:
        dataset, settings = result.prepared.dataset, result.settings
        contents = _withheld((yield from _of_run(result)), dataset, result.terms)
        contents += yield from _beside_run(result)
    columns = columns_section(dataset, show_unused=False)
    rule = Message(
        "Cells are quoted only from the columns that the model uses. {mark} stands for any other.",
        mark=quote(WITHHELD),
    )
    columns = Section(columns.title, [*columns.items, rule])
    return [*contents, columns, _settings_section(settings, Withholding(dataset))]


def _withheld(contents: Contents, dataset: Dataset, terms: Iterable[str] = ()) -> Contents:
    withholding = Withholding(dataset, terms)
    return [withholding.section(it) if isinstance(it, Section) else it for it in contents]


def _of_reported(run: Run) -> Job[Contents]:
    """The statistics' own report, after the scores that only a run has."""
    prepared = run.prepared
    found = yield from estimating(prepared.dataset, run.settings)
    if prepared.outside_notes is not None:
        tested = yield from evaluating_run(run)
        found = replace(found, outside=replace(tested, notes=prepared.outside_notes))
    scores = [run_sections.headline_section(run), run_sections.scores_section(run)]
    if run.validation:
        folds = run_sections.cross_validation_section(run.validation)
        scores.append(Section(folds.title, [*folds.items, *run.validation.notes]))
    return [*scores, *(yield from _of_statistics(found))]


def _of_run(run: Run) -> Job[Contents]:
    def pictures(*plots: str) -> list[Picture]:
        return [Picture(run, plot) for plot in plots]

    fit = evaluation_section(
        (yield from evaluating_run(run)), Message("Does it fit?"), with_confusion=False
    )
    return [
        run_sections.headline_section(run),
        Section(Message("Method"), [run_methods(run)]),
        run_sections.scores_section(run),
        notes_section(run.notes),
        *pictures("regions"),
        *run_sections.class_sections(run),
        *pictures("confusion", "roc", "precision-recall", "misread"),
        fit,
        *pictures("calibration"),
        *run_sections.validation_sections(run),
        *pictures("choice-of-C"),
        run_sections.weights_section(run, _MOST_TERMS),
        *pictures("weights", "weight-pictures", "loss"),
    ]


def _beside_run(run: Run) -> Job[Contents]:
    try:
        found = yield from estimating(run.prepared.dataset, run.settings)
        results = yield from answering(found, "results")
        comparison = yield from answering(found, "comparison")
    except InputError as error:
        failure = Message("They could not be computed.")
        cause = Note("refused", error.text)
        return _withheld([Section(Message("Statistics"), [failure, cause])], run.prepared.dataset)
    section = statistics_section(found)
    apart = Message(
        "This is a fit of its own, which asks what each column does. The scores and weights "
        "above are not those of this fit."
    )
    already_shown = run.notes
    notes = [note for note in found.notes if note not in already_shown]
    items = [apart, statistics_methods(found), *notes, *section.items]
    contents: Contents = [Section(section.title, items), results, *_forest(found), comparison]
    return _withheld(contents, run.prepared.dataset, found.terms)


def _of_statistics(found: Statistics) -> Job[Contents]:
    same = Message(
        "Every number and figure here comes from this one fit, unless it says otherwise."
    )
    estimates = statistics_section(found)
    can_predict = found.fitted.known.all()
    has_curves = len(found.classes) <= MOST_CURVES
    plots = ["roc"] * has_curves + ["confusion"]
    on_own_rows = [Picture(found, plot) for plot in plots if can_predict]
    is_tested = "elsewhere" in asked_by_settings(found)
    calibration = [Picture(found, "calibration")] * has_curves
    after: dict[str, list[Section | Picture]] = {
        "methods": [notes_section(found.notes)],
        "sample": [],
        "results": [*_forest(found), Section(estimates.title, [same, *estimates.items])],
        "tests": [],
        "comparison": [],
        "effects": [(yield from _effect(found))],
        "fit": [*calibration * (not is_tested), *on_own_rows],
        "checks": [],
        "elsewhere": [*calibration * bool(is_tested and can_predict)],
    }
    contents: Contents = []
    for name, following in after.items():
        contents += [(yield from answering(found, name)), *following]
    return contents


def _forest(found: Statistics) -> list[Picture]:
    """The results table, just above, says why a term has no odds ratio."""
    return [] if why_no_forest(found) else [Picture(found, "forest")]


def _effect(found: Statistics) -> Job[Section | Picture]:
    settings = found.fitted.settings
    curves = yield from tracing_effect(found.fitted, settings.effect, settings.by)
    if curves.why_empty:
        return Section(Message("Effect"), [curves.why_empty.text])
    return Picture(found, "effect")


def _settings_section(settings: Settings, withholding: Withholding) -> Section:
    title = Message("Settings")
    rows = [
        [OPTIONS[name].label, _setting(withholding.setting(name, it))]
        for name, it in settings.changes().items()
    ]
    if not rows:
        return Section(title, [Message("Every setting has its default.")])
    table = ResultTable([Message("Setting"), Message("Value")], rows, words=(0, 1))
    return Section(title, [table, Message("The others have their defaults.")])


def _setting(value: object) -> Text:
    """As it would be typed."""
    if isinstance(value, dict):
        return series(f"{name}={it}" for name, it in value.items())
    if isinstance(value, bool):
        return Message("yes") if value else Message("no")
    return series(value) if isinstance(value, tuple) else str(value)


def plain_report(result: Run | Statistics) -> str:
    """All but the figures. Tabs stand between a table's cells, so it pastes into a spreadsheet."""
    sections = (it for it in complete(gathering(result)) if isinstance(it, Section) and it.items)
    return "\n\n".join("\n".join(map(_plain, [it.title, *it.items])) for it in sections)


def _plain(item: SectionItem) -> str:
    if isinstance(item, ResultTable):
        return "\n".join("\t".join(map(_plain, row)) for row in [item.header, *item.rows])
    return printable(str(item.text if isinstance(item, Note) else item))
