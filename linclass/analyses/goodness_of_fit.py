"""Does it fit? Discrimination and calibration on the rows that were fitted: the apparent scores."""

from linclass.analyses.analysis import Analysis, register
from linclass.core.jobs import Job
from linclass.core.messages import Message
from linclass.experiment.estimation import Estimation
from linclass.experiment.evaluation import Evaluation, scoring
from linclass.experiment.score_sections import evaluation_section


def scoring_own_rows(fit: Estimation) -> Job[Evaluation]:
    logits = fit.inference.maximum.optimum.point.logits.T
    return scoring(fit.cases, logits, fit.rule, fit.label, fit.prepared.classes, is_tested=False)


register(
    Analysis(
        name="fit",
        title=Message("Does it fit?"),
        place=7,
        compute=scoring_own_rows,
        describe=lambda fit, scores: list(evaluation_section(scores).items),
        panels=["fit"],
        key="scores",
        plots=["calibration", "roc", "confusion"],
    )
)
