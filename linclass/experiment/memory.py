"""How much memory training or predicting will need, reckoned before any of it is taken.

tests/experiment/test_memory.py holds the estimate to measured peaks.
"""

from linclass.codebook import Targets
from linclass.core.messages import Fix, Message
from linclass.experiment.history import MOST_WEIGHTS
from linclass.experiment.settings import Settings
from linclass.fit.solvers.lbfgs import MEMORY
from linclass.fit.solvers.preconditioner import MAIN_AXES
from linclass.read import Table
from linclass.terms import ModelSpec
from linclass.terms.size import check_memory, stored_width, table_bytes

# A line search holds the targets, the step, and the logits and errors at both its ends.
PER_LOGIT = 6
# Row numbers, labels, weights and their shares, and what the preconditioner knows of each row.
PER_ROW = 12
# L-BFGS's pairs, a copy of them under L1, and the vectors of one iteration.
PER_WEIGHT = 4 * MEMORY + 20


def needed_bytes(table: Table, spec: ModelSpec, targets: Targets, settings: Settings) -> int:
    """At the peak, for the dearest model and solver, which can be chosen once rows are ready."""
    rows, outputs = len(targets.rows), len(targets.classes)
    width, terms = stored_width(spec.terms), 1 + len(spec.names)
    # The whole table is encoded once, and again for each depth of folds.
    depth = bool(settings.cv) + settings.choose_C
    folds = (settings.cv or 0) + 5 * settings.choose_C
    encoded = rows * (width * (1 + depth) + 2 * folds + 4)

    trained = rows if settings.cv else int(rows * (1 - settings.holdout))
    axes = min(1 + len(spec.dense_places), 2 * MAIN_AXES)
    coordinates = 1 + MAIN_AXES if axes == 2 * MAIN_AXES else 0
    solver = trained * (width + coordinates + PER_LOGIT * outputs + PER_ROW)
    # Two preconditioners, since one is replaced by the next.
    solver += outputs * (PER_WEIGHT * terms + 2 * axes * (axes + terms - len(spec.dense_places)))
    history = min(MOST_WEIGHTS, 100 * outputs * terms)
    return table_bytes(table) + 8 * (encoded + solver + history)


def refuse_if_too_large(
    table: Table, spec: ModelSpec, targets: Targets, settings: Settings
) -> None:
    rows, class_count = len(targets.rows), len(targets.classes)
    advice = Message("Use fewer rows, fewer columns or a lower degree.")
    if PER_LOGIT * class_count > 2 * stored_width(spec.terms) and class_count > 2:
        advice = Message(
            "Most of that is for {rows:,} rows times {count} classes: use fewer of either.",
            rows=rows,
            count=class_count,
        )
    fixes = []
    if settings.cv or settings.choose_C:
        fixes = [Fix(Message("Do without cross-validation"), {"cv": None, "choose_C": False})]
    check_memory(needed_bytes(table, spec, targets, settings), table, advice, *fixes)
