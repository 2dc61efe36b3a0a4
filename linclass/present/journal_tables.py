"""The two tables of a paper: the sample by outcome, and the results."""

import math
from collections.abc import Sequence

import numpy as np

from linclass.experiment.statistics import Statistics
from linclass.experiment.statistics_ratios import OddsRatio
from linclass.experiment.statistics_sample import Sample, Spread
from linclass.inference.significance import TermEstimate
from linclass.messages import Message, sentences
from linclass.present.formats import UNDEFINED, count, fixed, number, odds_ratio, percent
from linclass.present.sections import ResultTable, Text
from linclass.present.statistics_sections import WHY_NO_ESTIMATE, intervals

REFERENCE = Message("1 (reference)")


def journal_p(p: float | None) -> str:
    """Two decimals, but three for a small p, so that 0.046 is not shown as 0.05."""
    if p is None:
        return UNDEFINED
    if p < 0.001 or p > 0.99:
        return "<0.001" if p < 0.001 else ">0.99"
    return f"{p:.3f}" if p < 0.095 else f"{p:.2f}"


def ratio_with_interval(it: TermEstimate) -> Text:
    """Two decimals, or as many as it takes to tell the ends apart and from zero."""
    if it.estimate is None:
        return UNDEFINED
    width = it.ci_high - it.ci_low if it.ci_high and it.ci_low else 1.0
    decimals = min(max(2, math.ceil(-math.log10(width / 3 or 1))), 12)

    def written(ratio: float | None, log: float | None) -> str:
        if ratio is None or not 0.095 <= ratio < 1e4:
            return odds_ratio(ratio, log) if ratio is None else f"{ratio:#.2g}"
        return fixed(ratio, decimals)

    ratio = written(it.odds_ratio, it.estimate)
    if it.estimate_low is None and it.estimate_high is None:
        return ratio
    low, high = written(it.ci_low, it.estimate_low), written(it.ci_high, it.estimate_high)
    return Message("{ratio} ({low} to {high})", ratio=ratio, low=low, high=high)


def results_table(found: Statistics, ratios: Sequence[OddsRatio]) -> ResultTable:
    """A term's name stands on its first row, and with more than two classes so does the class's."""
    has_crude, has_classes = any(it.crude for it in ratios), len(found.classes) > 2
    header: list[Text] = [
        Message("Term"),
        Message("Level or step"),
        Message("Total"),
        Message("Events"),
    ]
    if has_crude:
        header += [
            Message("Crude odds ratio (95% CI)"),
            "p",
            Message("Adjusted odds ratio (95% CI)"),
        ]
    else:
        header.append(Message("Odds ratio (95% CI)"))
    rows = []
    for before, it in zip([None, *ratios], ratios, strict=False):
        is_new_class = before is None or before.class_name != it.class_name
        is_first = before is None or is_new_class or before.whole_term != it.whole_term
        row: list[Text] = [it.whole_term * is_first, _level(it), count(it.size), count(it.events)]
        if has_crude:
            row += [REFERENCE, ""] if it.status == "reference" else _cells(it.crude)
        if it.status == "estimated":
            row += _cells(it.adjusted)
        else:
            row += [REFERENCE if it.status == "reference" else WHY_NO_ESTIMATE[it.status], ""]
        rows.append([it.class_name * is_new_class] * has_classes + row)
    header = [Message("Class")] * has_classes + header + ["p"]
    words = range(2 + has_classes)
    counts, crude = [len(words), len(words) + 1], [len(words) + 2, len(words) + 3]
    spare = [counts, *[crude] * has_crude]
    return ResultTable(header, rows, words, results_title(found), spare=spare)


def results_title(found: Statistics) -> Message:
    if len(found.classes) > 2:
        return Message(
            "Odds ratios for {label}: each class against {reference}",
            label=found.label,
            reference=found.reference_class,
        )
    return Message(
        "Odds ratios for {label}: {modelled} against {reference}",
        label=found.label,
        modelled=found.modelled_classes[0],
        reference=found.reference_class,
    )


def results_footnote(found: Statistics) -> Message:
    terms = found.fitted.spec.terms
    has_products = any(len(term.columns) > 1 for term in terms)
    has_splines = any(it.kind == "spline" for term in terms for it in term.factors)
    return sentences(
        Message("CI is the confidence interval. Events are the cases that have the class."),
        Message("Totals and events are as observed; the odds ratios follow the sampling weights.")
        if found.fitted.dataset.is_sampled
        else None,
        Message("Each odds ratio is adjusted for all the other terms, but a crude one for none.")
        if found.fitted.settings.crude
        else Message("Each odds ratio is adjusted for all the other terms."),
        Message(
            "The odds ratio of a column that is also in a product holds where the rest of that "
            "product is 0 or at its reference level."
        )
        if has_products
        else None,
        Message(
            "A spline is 0 at its column's lowest value. Its odds ratios mean little one by one: "
            "read it from the effect plot and the test of the whole term."
        )
        if has_splines
        else None,
        Message("The estimates have Firth's correction.") if found.firth else None,
        intervals(found),
    )


def _level(it: OddsRatio) -> Text:
    if it.level is not None:
        return it.level
    name = "" if it.term == it.whole_term else it.term
    if it.step == 1:
        return name
    if name:
        return Message("{term}, per {step}", term=name, step=number(it.step, 4))
    return Message("per {step}", step=number(it.step, 4))


def _cells(it: TermEstimate | None) -> list[Text]:
    return ["", ""] if it is None else [ratio_with_interval(it), journal_p(it.p_value)]


def sample_table(label: str, sample: Sample) -> ResultTable:
    rows: list[list[Text]] = [[Message("Total"), "", *map(count, sample.sizes)]]
    for column in sample.columns:
        lines: list[list[Text]] = [
            [
                level,
                *(
                    f"{count(it)} ({percent(share, 1)})"
                    for it, share in zip(counts, column.shares[level], strict=True)
                ),
            ]
            for level, counts in column.counts.items()
        ]
        if spreads := column.spreads:
            decimals = max(1, 1 - math.floor(math.log10(spreads[0].sd or 1)))
            cells = [_spread(it, decimals, column.is_date) for it in spreads]
            lines = [[Message("Mean (SD)"), *(it[0] for it in cells)]] * (not column.is_date)
            lines.append([Message("Median (quartiles)"), *(it[1] for it in cells)])
        rows += [[column.column * (at == 0), *line] for at, line in enumerate(lines)]
    header: list[Text] = [
        Message("Column"),
        "",
        Message("All"),
        *(f"{label}={it}" for it in sample.classes),
    ]
    name = Message("The sample, by {label}", label=label)
    return ResultTable(header, rows, (0, 1), name, spare=([2],))


def _spread(it: Spread, decimals: int, is_date: bool) -> tuple[Text, Text]:
    low, middle, high = (
        str(np.datetime64(int(value // 1), "D")) if is_date else fixed(value, decimals)
        for value in it.quartiles
    )
    quartiles = Message("{median} ({low} to {high})", median=middle, low=low, high=high)
    return f"{fixed(it.mean, decimals)} ({fixed(it.sd, decimals)})", quartiles
