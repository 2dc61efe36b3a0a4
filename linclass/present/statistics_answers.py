"""The further questions that a fit answers. Each answer is worked out only when it is asked for."""

from collections.abc import Callable
from typing import NamedTuple

from linclass.experiment.statistics import Statistics, comparing_against
from linclass.experiment.statistics_checks import diagnosing, scoring_held_out, scoring_own_rows
from linclass.experiment.statistics_effects import averaging_effects
from linclass.experiment.statistics_ratios import gathering_ratios
from linclass.experiment.statistics_sample import describing_sample
from linclass.experiment.statistics_tests import ModelComparison, testing_terms
from linclass.inference.hypotheses import JointTest
from linclass.jobs import Job
from linclass.messages import InputError, Message, quote, sentences, series
from linclass.present import journal_tables
from linclass.present.evaluation_sections import evaluation_section
from linclass.present.formats import UNDEFINED, count, fixed, number, p_value
from linclass.present.methods import has_few_groups, paper_methods
from linclass.present.sections import ResultTable, Section, SectionItem, Text

Items = list[SectionItem]


class Answer(NamedTuple):
    question: Message
    items: Callable[[Statistics], Job[Items]]


def answering(found: Statistics, name: str) -> Job[Section]:
    """It has no items if the settings do not raise the question."""
    return Section(ANSWERS[name].question, (yield from ANSWERS[name].items(found)))


def asked_by_settings(found: Statistics) -> list[str]:
    settings = found.fitted.settings
    wanted = {
        "results": settings.per or settings.crude,
        "comparison": settings.against,
        "elsewhere": settings.test_where or found.outside,
    }
    return [name for name in wanted if wanted[name]]


def _sample(found: Statistics) -> Job[Items]:
    sample = yield from found.fitted.once(describing_sample)
    weighed = Message(
        "Counts are as observed. Percentages, means and quartiles follow the sampling weights."
    )
    table = journal_tables.sample_table(found.label, sample)
    return [table, *[weighed] * found.fitted.dataset.is_sampled]


def _results(found: Statistics) -> Job[Items]:
    table = journal_tables.results_table(found, (yield from found.fitted.once(gathering_ratios)))
    return [table.name, table, journal_tables.results_footnote(found)]


def _tests(found: Statistics) -> Job[Items]:
    tests = yield from found.fitted.once(testing_terms)
    header: list[Text] = [Message("Term"), Message("Chi-squared"), Message("df"), "p"]
    rows = [[it.term, fixed(it.statistic, 4), str(it.df), p_value(it.p_value)] for it in tests]
    kind = Message("These are likelihood-ratio tests.")
    if found.group is not None:
        kind = Message("These are Wald's tests, which allow for the groups.")
    elif found.fitted.dataset.is_sampled:
        kind = Message("These are Wald's tests, which allow for the sampling weights.")
    elif tests and tests[0].method == "wald":
        kind = Message("These are Wald's tests, as the model is too large to refit for each term.")
    elif found.firth:
        kind = Message("These are tests of the ratio of penalised likelihoods.")
    few = Message("Where few groups bear on a term, p is from F rather than chi-squared.")
    scope = Message("Each term is tested beside all the others, but for products that contain it.")
    rough = Message("The classes are separated, so the p-values are only a rough guide.")
    is_rough = found.separation and not found.firth
    table = ResultTable(header, rows, name=Message("Tests of whole terms"))
    return [
        sentences(kind, few if has_few_groups(found) else None, scope, rough if is_rough else None),
        table,
    ]


def comparison_items(found: ModelComparison) -> Items:
    """`first` is the model on show."""
    header: list[Text] = [
        Message("Model"),
        Message("Estimates"),
        Message("Log-likelihood"),
        Message("AIC"),
        Message("BIC"),
        Message("Terms"),
    ]
    rows: list[list[Text]] = [
        [
            name,
            str(it.estimates),
            *(fixed(x, 4) for x in (it.log_likelihood, it.aic, it.bic)),
            series(it.terms),
        ]
        for name, it in ((Message("This one"), found.first), (Message("The other"), found.second))
    ]
    basis = Message(
        "Both are fitted to the same {count:,} rows. The lower AIC or BIC is the better.",
        count=found.rows_used,
    )
    verdict = Message("Neither model contains the other, so there is no test.")
    if found.nested:
        verdict = _tested(found.test) if found.test else Message("The two are the same model.")
    table = ResultTable(header, rows, (0, 5), Message("The two models"), spare=([2], [1]))
    return [basis, table, verdict]


def _tested(test: JointTest) -> Message:
    values = {"statistic": fixed(test.statistic, 4), "df": test.df, "p": p_value(test.p_value)}
    if test.method == "wald":
        return Message(
            "One contains the other. Wald's test: {statistic} on {df} df, p = {p}.", **values
        )
    return Message(
        "One contains the other. Likelihood ratio: {statistic} on {df} df, p = {p}.", **values
    )


def _comparison(found: Statistics) -> Job[Items]:
    compared = yield from found.fitted.once(comparing_against)
    if compared is None:
        return []
    caveat = Message("AIC and BIC take the rows as independent, though they come in groups.")
    return [*comparison_items(compared), *[caveat] * (found.group is not None)]


def _effects(found: Statistics) -> Job[Items]:
    effects, has_classes = (yield from found.fitted.once(averaging_effects)), len(found.classes) > 2
    header: list[Text] = [Message("Column"), *[Message("Class")] * has_classes, Message("Effect")]
    header += [Message("Std. error"), Message("95% low"), Message("95% high"), "p"]
    rows = [
        [
            it.term,
            *[it.class_name] * has_classes,
            *(number(value, 6) for value in (it.estimate, it.std_error)),
            *(number(value, 4) for value in (it.low, it.high)),
            p_value(it.p_value),
        ]
        for it in effects
    ]
    what = Message("Average marginal effects on the probability of each class.")
    if not has_classes:
        name = quote(found.modelled_classes[0])
        what = Message("Average marginal effects on the probability of {name}.", name=name)
    how = Message(
        "Each is the change per unit of a number, or from the reference level, through all the "
        "terms that use the column. An effect of 0.05 is five percentage points."
    )
    rough = Message("The classes are separated, so these errors may be far too small.")
    title, spare = Message("Average marginal effects"), ([2 + has_classes], [5 + has_classes])
    table = ResultTable(header, rows, range(1 + has_classes), title, spare=spare)
    return [sentences(what, how, rough if found.separation else None), table]


def _fit(found: Statistics) -> Job[Items]:
    return list(evaluation_section((yield from found.fitted.once(scoring_own_rows))).items)


def _checks(found: Statistics) -> Job[Items]:
    checks = yield from found.fitted.once(diagnosing)
    events = Message(
        "The rarest class, {name}, has {events} cases: {ratio} for each estimate other than an "
        "intercept. With fewer than about 10, estimates tend to be too large.",
        name=quote(checks.rarest_class),
        events=count(checks.events),
        ratio=fixed(checks.events_per_estimate, 1),
    )
    inflation = ResultTable(
        [Message("Term"), Message("df"), Message("Generalised"), Message("Per estimate")],
        [[it.term, str(it.df), number(it.gvif, 4), number(it.vif, 4)] for it in checks.inflation],
        name=Message("Variance inflation"),
    )
    header = [Message("Row"), Message("Class"), Message("Its probability"), Message("Leverage")]
    rows: list[list[Text]] = [
        [
            str(it.row),
            it.class_name,
            number(it.probability, 3),
            number(it.leverage, 3),
            UNDEFINED if it.cooks_distance is None else number(it.cooks_distance, 3),
        ]
        for it in checks.influential
    ]
    name = Message("The most influential rows")
    return [
        events,
        Message(
            "Variance inflation: above about 5 per estimate, other terms nearly repeat a term."
        ),
        inflation,
        Message("Leaving out one of these rows would move the estimates most."),
        ResultTable([*header, Message("Cook's distance")], rows, (0, 1), name, spare=([3],)),
    ]


def _elsewhere(found: Statistics) -> Job[Items]:
    try:
        scored = found.outside or (yield from found.fitted.once(scoring_held_out))
    except InputError as error:
        return [error.text]
    return [*evaluation_section(scored).items, *scored.notes] if scored else []


def _methods(found: Statistics) -> Job[Items]:
    tests = yield from found.fitted.once(testing_terms)
    try:
        tested = found.outside or (yield from found.fitted.once(scoring_held_out))
    except InputError:
        tested = None
    return [paper_methods(found, tests, tested)]


ANSWERS = {
    "sample": Answer(Message("Who is in the sample?"), _sample),
    "results": Answer(Message("Results, as a journal prints them"), _results),
    "tests": Answer(Message("Does it matter?"), _tests),
    "comparison": Answer(Message("Is the other model better?"), _comparison),
    "effects": Answer(Message("By how much?"), _effects),
    "fit": Answer(Message("Does it fit?"), _fit),
    "checks": Answer(Message("What does it rest on?"), _checks),
    "elsewhere": Answer(Message("Does it hold elsewhere?"), _elsewhere),
    "methods": Answer(Message("Methods"), _methods),
}
