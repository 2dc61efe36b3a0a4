"""The forest plot: each term's odds ratio, with its 95% interval."""

import math
from itertools import pairwise

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from linclass.analyses.estimates import WHY_NO_ESTIMATE, equations, intervals, usual_classes
from linclass.analyses.odds_ratios import REFERENCE, OddsRatio, gathering_ratios
from linclass.core.formats import number
from linclass.core.jobs import complete
from linclass.core.messages import Message, Plural, quote, sentences
from linclass.experiment.estimation import Estimation
from linclass.figures.empty import draw_reason
from linclass.figures.lettering import width_of
from linclass.figures.sheet import GREY, Sheet, class_marker
from linclass.present.band_charts import why_no_forest
from linclass.present.forest import on_axis

_TICK_SERIES = (
    *([1 + step * k for k in range(-9, 10)] for step in (1e-5, 1e-4, 1e-3, 0.005, 0.02, 0.1)),
    [0.25, 0.33, 0.5, 0.67, 1, 1.5, 2, 3, 4],
    [digit * 10.0**power for power in range(-3, 4) for digit in (1, 2, 5)],
    [digit * 10.0**power for power in range(-3, 4) for digit in (1, 3)],
    *([10.0**power for power in range(-6, 7, step)] for step in (1, 2, 3, 6)),
)


def draw_forest(sheet: Sheet, fit: Estimation) -> None:
    if reason := why_no_forest(fit):
        draw_reason(sheet, reason)
        return
    ratios, usual = complete(fit.once(gathering_ratios)), usual_classes(fit)
    by_class = len(ratios) // len(equations(fit))
    # A term's classes stand together, and share one line for a reference level.
    estimates = [
        it
        for at in range(by_class)
        for it in (
            ratios[at : at + 1] if ratios[at].status == "reference" else ratios[at::by_class]
        )
    ]
    room = max(3, int((sheet.plot_height - 3) / 1.25))
    cut = Message(
        "The first {shown:,} of {total:,} are shown; a taller figure holds more.",
        shown=room,
        total=len(estimates),
    )
    sheet.caption(
        sentences(
            _comparison(fit),
            _method(fit),
            intervals(fit),
            cut if len(estimates) > room else None,
        )
    )
    estimates = estimates[:room]

    axes = sheet.axes(Message("Odds ratio (log scale)"))
    axes.axvline(0, color=GREY, ls=":", lw=sheet.em / 10)
    ends = [0.0]
    for place, row in enumerate(estimates):
        it = row.adjusted
        if row.status == "reference":
            axes.plot([0], [place], "o", color=GREY, markerfacecolor="white")
        elif it.estimate is not None:
            marker = class_marker(usual.index(row.class_name))
            interval = [it.estimate]
            if it.estimate_low is not None and it.estimate_high is not None:
                interval = [it.estimate_low, it.estimate_high]
                axes.add_line(Line2D(interval, [place, place], color=marker["color"]))
            axes.plot([it.estimate], [place], **marker)
            ends += map(on_axis, interval)
    margin = 0.06 * (max(ends) - min(ends)) or 1
    _ratio_axis(sheet, axes, min(ends) - margin, max(ends) + margin)

    terms = [
        it.term
        if it.step == 1
        else str(Message("{term}, per {step}", term=it.term, step=number(it.step, 4)))
        for it in estimates
    ]
    names = sheet.names(terms, 0.34)
    if len(equations(fit)) > 1:
        classes = sheet.names([it.class_name for it in estimates], 0.12)
        names = [
            term if it.status == "reference" else f"{term}: {name}"
            for it, term, name in zip(estimates, sheet.names(terms, 0.24), classes, strict=True)
        ]

    places = range(len(estimates))
    axes.set_yticks(places, names)
    axes.set_ylim(len(estimates) - 0.4, -0.6)
    numbers = axes.secondary_yaxis("right")
    numbers.set_ticks(places, [str(_interval(it)) for it in estimates], size=0.9 * sheet.em)
    for side in (axes, numbers):
        side.tick_params(axis="y", length=0)
        side.spines[["left", "right"]].set_visible(False)


def _comparison(fit: Estimation) -> Message:
    label, reference = quote(fit.label), quote(fit.prepared.classes[0])
    if fit.family.shares_slopes:
        return Message(
            "Odds of a higher class of {label}, per unit or against the reference level, with 95% "
            "intervals.",
            label=label,
        )
    if len(equations(fit)) > 1:
        return Message(
            "Odds of {label} being each class against {reference}, per unit or against the "
            "reference level, with 95% intervals.",
            label=label,
            reference=reference,
        )
    return Message(
        "Odds of {label} being {modelled} against {reference}, per unit or against the "
        "reference level, with 95% intervals.",
        label=label,
        modelled=quote(fit.prepared.classes[1]),
        reference=reference,
    )


def _method(fit: Estimation) -> Message:
    if fit.settings.firth:
        return Plural(
            "By Firth's correction, on {count:,} complete row.",
            "By Firth's correction, on {count:,} complete rows.",
            fit.row_count,
        )
    return Plural(
        "By maximum likelihood, on {count:,} complete row.",
        "By maximum likelihood, on {count:,} complete rows.",
        fit.row_count,
    )


def _interval(row: OddsRatio) -> Message:
    if row.status != "estimated":
        return REFERENCE if row.status == "reference" else WHY_NO_ESTIMATE[row.status]
    it = row.adjusted
    if it.estimate_low is None or it.estimate_high is None:
        return Message("no interval")
    if it.odds_ratio is None or it.ci_low is None or it.ci_high is None:
        return Message("too extreme to show")
    # Near 1, three digits would print the ratio and both its ends alike.
    digits = 3 - min(0, math.floor(math.log10(2 * (it.std_error or 1))) + 1)
    ratio, low, high = (
        f"{x:#.{min(digits, 7)}g}".rstrip(".") for x in (it.odds_ratio, it.ci_low, it.ci_high)
    )
    return Message("{ratio} ({low} to {high})", ratio=ratio, low=low, high=high)


def _ratio_axis(sheet: Sheet, axes: Axes, low: float, high: float) -> None:
    """The axis runs in log-odds. Its ticks are the finest round ratios that have room."""
    room = (high - low) / (0.4 * sheet.width)
    best = [1.0]
    for series in _TICK_SERIES:
        inside = [ratio for ratio in series if low <= math.log(ratio) <= high]
        gap = room * (0.8 + max((width_of(f"{ratio:g}") for ratio in inside), default=0))
        spaced = all(math.log(b / a) >= gap for a, b in pairwise(inside))
        if spaced and len(inside) > len(best):
            best = inside
    axes.set_xticks([math.log(ratio) for ratio in best], [f"{ratio:g}" for ratio in best])
    axes.set_xlim(low, high)
