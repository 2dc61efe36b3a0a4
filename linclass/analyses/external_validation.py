"""Does it hold elsewhere? External validation, on a second table or on rows held out."""

from linclass.analyses.analysis import Analysis, Items, register
from linclass.core.jobs import Job
from linclass.core.messages import Message
from linclass.experiment.chosen_test import parted_group_notes
from linclass.experiment.estimation import Estimation, modelling
from linclass.experiment.evaluation import Evaluation, scoring
from linclass.experiment.score_sections import evaluation_section
from linclass.terms.notes import imputation_notes


def scoring_test_rows(fit: Estimation) -> Job[Evaluation | None]:
    prepared, test = fit.prepared, fit.prepared.test
    if not prepared.is_test_chosen:
        return None
    model, notes = (yield from fit.once(modelling)), prepared.outside_notes
    if notes is None:
        notes = parted_group_notes(fit.dataset, prepared.targets)
        notes += imputation_notes(fit.spec, fit.dataset, test.rows)
    return (
        yield from scoring(
            test, model.logits(test.X), model.rule, model.label, model.classes, notes
        )
    )


def _section(fit: Estimation, scores: Evaluation | None) -> Items:
    return [*evaluation_section(scores).items, *scores.notes] if scores else []


register(
    Analysis(
        name="elsewhere",
        title=Message("Does it hold elsewhere?"),
        place=9,
        compute=scoring_test_rows,
        describe=_section,
        panels=["validation"],
        key="test_scores",
        plots=["calibration"],
        is_asked=lambda fit: fit.prepared.is_test_chosen,
        may_fail=True,
    )
)
