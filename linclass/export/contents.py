"""What a report holds, in order. The HTML file and the script's plain text both come from it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from linclass.analyses import ANALYSES, in_order
from linclass.analyses.effect_curves import tracing_effect
from linclass.analyses.estimates import estimates_section
from linclass.analyses.methods import estimates_methods, on_reading, texts_of
from linclass.codebook import Dataset
from linclass.core.jobs import Job, complete
from linclass.core.messages import InputError, Message, Note, quote, sentences, series
from linclass.core.sections import ResultTable, Section, SectionItem, Text
from linclass.core.text import printable
from linclass.experiment.estimation import Estimation, estimating
from linclass.experiment.evaluation import evaluating_rows
from linclass.experiment.run import Run
from linclass.experiment.score_sections import evaluation_section
from linclass.experiment.settings import OPTIONS, Settings
from linclass.experiment.validation import MOST_CURVES
from linclass.experiment.withholding import WITHHELD, Withholding
from linclass.present import run_sections
from linclass.present.band_charts import why_no_forest
from linclass.present.table_sections import columns_section, notes_section

_MOST_TERMS = 500


class Picture(NamedTuple):
    """It is drawn if it applies."""

    of: Run | Estimation
    plot: str


Contents = list[Section | Picture]


def gathering(result: Run | Estimation) -> Job[Contents]:
    if isinstance(result, Estimation):
        dataset, settings = result.dataset, result.settings
        contents = _withheld((yield from _of_statistics(result)), dataset, result.terms)
    elif isinstance(result.fit, Estimation) and not result.typed:
        dataset, settings = result.prepared.dataset, result.settings
        contents = _withheld((yield from _of_reported(result, result.fit)), dataset, result.terms)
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


def _of_reported(run: Run, fit: Estimation) -> Job[Contents]:
    """The statistics' own report, after the scores that only a run has."""
    found = replace(fit, settings=run.settings)
    scores = [run_sections.headline_section(run), run_sections.scores_section(run)]
    if run.validation:
        folds = run_sections.cross_validation_section(run.validation)
        scores.append(Section(folds.title, [*folds.items, *run.validation.notes]))
    return [*scores, *(yield from _of_statistics(found))]


def _of_run(run: Run) -> Job[Contents]:
    def pictures(*plots: str) -> list[Picture]:
        return [Picture(run, plot) for plot in plots]

    fit = evaluation_section(
        (yield from evaluating_rows(run.model, run.prepared)),
        Message("Does it fit?"),
        with_confusion=False,
    )
    return [
        run_sections.headline_section(run),
        Section(Message("Method"), [_run_methods(run)]),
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


def _run_methods(run: Run) -> Message:
    """The method, with the rows left out and the cells filled."""
    told = (it for it in run_sections.method_section(run).items if isinstance(it, Message))
    changed = texts_of(run.prepared.notes, ("no-label", "no-weight", "filled"))
    return sentences(*told, *on_reading(run.prepared.dataset), *changed)


def _beside_run(run: Run) -> Job[Contents]:
    try:
        found = yield from estimating(run.prepared.dataset, run.settings)
        results = yield from ANALYSES["results"].answering(found)
        comparison = yield from ANALYSES["comparison"].answering(found)
    except InputError as error:
        failure = Message("They could not be computed.")
        cause = Note("refused", error.text)
        return _withheld([Section(Message("Statistics"), [failure, cause])], run.prepared.dataset)
    section = estimates_section(found)
    apart = Message(
        "This is a fit of its own, which asks what each column does. The scores and weights "
        "above are not those of this fit."
    )
    already_shown = run.notes
    notes = [note for note in found.notes if note not in already_shown]
    items = [apart, estimates_methods(found), *notes, *section.items]
    contents: Contents = [Section(section.title, items), results]
    contents += [*(yield from _picture(found, "forest")), comparison]
    return _withheld(contents, run.prepared.dataset, found.terms)


def _of_statistics(found: Estimation) -> Job[Contents]:
    same = Message(
        "Every number and figure here comes from this one fit, unless it says otherwise."
    )
    estimates, contents = estimates_section(found), Contents()
    after = {
        "methods": notes_section(found.notes),
        "results": Section(estimates.title, [same, *estimates.items]),
    }
    # A plot follows the last analysis that has it: the calibration is that of any test rows.
    sections = []
    for analysis in in_order():
        sections.append((analysis, (yield from analysis.answering(found))))
    last = {plot: it for it, section in sections if section.items for plot in it.plots}
    for analysis, section in sections:
        contents.append(section)
        for plot in (it for it in analysis.plots if last.get(it) is analysis):
            contents += yield from _picture(found, plot)
        contents += [after[analysis.name]] if analysis.name in after else []
    return contents


def _picture(found: Estimation, plot: str) -> Job[Contents]:
    """The plot, unless it would be empty. The tables before it then say why."""
    if plot == "effect":
        curves = yield from tracing_effect(found, found.settings.effect, found.settings.by)
        if curves.why_empty:
            return [Section(Message("Effect"), [curves.why_empty.text])]
    needs_model = plot in ("roc", "confusion") or (
        plot == "calibration" and found.prepared.is_test_chosen
    )
    is_empty = (
        (plot == "forest" and why_no_forest(found))
        or (plot in ("roc", "calibration") and len(found.prepared.classes) > MOST_CURVES)
        or (needs_model and not found.known.all())
    )
    return [] if is_empty else [Picture(found, plot)]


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


def plain_report(result: Run | Estimation) -> str:
    """All but the figures. Tabs stand between a table's cells, so it pastes into a spreadsheet."""
    sections = (it for it in complete(gathering(result)) if isinstance(it, Section) and it.items)
    return "\n\n".join("\n".join(map(_plain, [it.title, *it.items])) for it in sections)


def _plain(item: SectionItem) -> str:
    if isinstance(item, ResultTable):
        return "\n".join("\t".join(map(_plain, row)) for row in [item.header, *item.rows])
    return printable(str(item.text if isinstance(item, Note) else item))
