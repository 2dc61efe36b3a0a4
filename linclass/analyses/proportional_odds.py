"""Are the odds proportional? For each term, its shared slope against one for each cut point."""

import math

import numpy as np

from linclass.analyses.analysis import Analysis, Items, register
from linclass.analyses.term_tests import (
    MOST_WORK,
    TermTest,
    kind_of_tests,
    tests_table,
    work_of_refits,
)
from linclass.core.arrays import Floats
from linclass.core.jobs import Job, Progress, reported
from linclass.core.messages import InputError, Message, sentences
from linclass.experiment.estimation import Estimation
from linclass.inference.hypotheses import Evidence, joint_test, wald_test
from linclass.inference.infer import Inference

_CROSSED = 0.01
"""How far a class's probability may fall below 0, on any row, before a fit is no model at all."""


def testing_proportional_odds(fit: Estimation) -> Job[list[TermTest] | None]:
    """As `nominal_test` does in R's ordinal package. None unless slopes are shared."""
    whole, tests = fit.inference, []
    if whole.maximum.likelihood.is_distinct.all():
        return None
    if work_of_refits(fit) > MOST_WORK * fit.settings.limit_factor**2:
        raise InputError(Message("The model is too large to refit for a test of each term."))
    method = "likelihood-ratio" if fit.design.groups is None else "wald"
    for done, term in enumerate(fit.whole_terms):
        progress = Progress(Message("Testing proportional odds"), done / len(fit.whole_terms))
        places = [at for at in (fit.places([term]) + 1).tolist() if at not in whole.redundant]
        evidence = Evidence(math.nan, len(places) * (len(fit.prepared.classes) - 2))
        try:
            partial = yield from reported(fit.refitting(fit.cases.X, unshared=places), progress)
        except InputError:
            partial = None
        if partial and _keeps_order(fit, partial):
            evidence = Evidence(2 * (partial.log_likelihood - whole.log_likelihood), evidence.df)
            if method == "wald":
                differences = _differences(partial, places)
                testing = wald_test(partial, differences, differences[:0])
                evidence = yield from reported(testing, progress)
        tests.append(TermTest(term=term.title, **vars(joint_test(method, evidence))))
    return tests


def _keeps_order(fit: Estimation, partial: Inference) -> bool:
    """Lines that are not parallel cross, and past that point a class has a negative probability."""
    above = fit.family.outputs(partial.maximum.optimum.point.logits)
    return bool(np.diff(above, axis=0).max() < _CROSSED)


def _differences(partial: Inference, places: list[int]) -> Floats:
    """Contrasts of these terms' slopes, between each equation and the next."""
    kept, equations = partial.maximum.columns.kept, partial.maximum.likelihood.shape[0]
    terms = np.eye(len(kept))[[kept.index(at) for at in places]]
    return np.kron(np.diff(np.eye(equations), axis=0), terms).astype(float)


def _section(fit: Estimation, tests: list[TermTest] | None) -> Items:
    if tests is None:
        return []
    meaning = Message(
        "The model gives each term one odds ratio at every cut point. A small p is evidence that "
        "this term's differs between them."
    )
    untested = Message("There is no test where some class is too rare for a slope of its own.")
    lacks = any(it.p_value is None for it in tests)
    return [
        sentences(meaning, kind_of_tests(fit, tests), untested if lacks else None),
        tests_table(Message("Tests of proportional odds"), tests),
    ]


register(
    Analysis(
        name="proportional-odds",
        title=Message("Are the odds proportional?"),
        place=4.5,
        compute=testing_proportional_odds,
        describe=_section,
        panels=["tests"],
        key="proportional_odds",
        is_asked=lambda fit: fit.family.shares_slopes,
        may_fail=True,
    )
)
