"""Loss against the iteration, and against C."""

import numpy as np
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

from linclass.core.messages import Message, sentences
from linclass.experiment.run import Run
from linclass.figures.sheet import ACCENT, GREY, INK, Key, Sheet, plain_numbers
from linclass.present import describe

# A diverging run's last losses would overflow the axis's own arithmetic.
_LARGEST_LOSS = 1e100


def draw_loss(sheet: Sheet, run: Run) -> None:
    curve = run.curve
    weighed = Message("The loss is a weighted mean.") if run.is_weighted else None
    sheet.caption(sentences(describe.method(run), weighed), describe.status(run))
    is_penalised = any(curve.penalty)
    upwards = Message("Loss and penalty") if is_penalised else run.model.rule.family.loss_axis
    axes = sheet.axes(Message("Iteration"), upwards)
    marker = "o" if len(curve.iterations) <= 30 else ""
    keys: list[Key] = []
    for name, losses, colour, dashes in (
        (Message("Training rows"), curve.training, ACCENT, "-"),
        (Message("Held-out rows"), curve.holdout, INK, "--"),
        (Message("Penalty"), curve.penalty * is_penalised, GREY, "-."),
        (Message("Objective"), curve.objective * is_penalised, INK, "-"),
    ):
        if losses:
            shown = np.minimum(losses, _LARGEST_LOSS)
            (line,) = axes.plot(
                curve.iterations, shown, dashes, color=colour, marker=marker, ms=sheet.em / 3
            )
            keys.append((line, name))
    if run.step.ending is None and not run.typed:
        line = axes.axvline(run.step.iteration, color=GREY, ls=":")
        keys.append((line, Message("The model shown")))

    losses = curve.training + curve.holdout
    if 0 < 100 * min(losses) < max(losses):
        axes.set_yscale("log")
        axes.yaxis.set(major_formatter=plain_numbers(), minor_locator=NullLocator())
    else:
        axes.set_ylim(bottom=0)
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5], min_n_ticks=1))
    axes.grid(axis="y")
    sheet.legend(axes, keys)


def draw_choice(sheet: Sheet, run: Run) -> None:
    choice = run.choice
    assert choice is not None
    sheet.caption(
        Message("Cross-validated on the training rows. A smaller C is a stronger penalty.")
    )
    axes = sheet.axes("C", Message("Loss on the rows left out"))
    losses = np.minimum(choice.losses, _LARGEST_LOSS)
    axes.plot(choice.candidates, losses, "o-", color=ACCENT, ms=sheet.em / 2.5)
    chosen = axes.axvline(choice.C, color=INK, ls=":")
    axes.set_xscale("log")
    axes.xaxis.set(
        major_locator=LogLocator(numticks=int(sheet.width / 6)),
        major_formatter=plain_numbers(),
        minor_locator=NullLocator(),
    )
    axes.grid(axis="y")
    sheet.legend(axes, [(chosen, Message("Chosen: C = {C:g}", C=choice.C))])
