"""What the Weights tab shows."""

import math

from linclass.bridge.session import Session
from linclass.bridge.wire import reply
from linclass.core.formats import aligned
from linclass.core.messages import Message
from linclass.core.sections import ResultTable
from linclass.present.pictures import Pictures, make_pictures
from linclass.present.run_sections import weights_caption, weights_table

_CELLS_PER_PAGE = 400


@reply
class WeightsPanel:
    """The first terms' weights, in the model's own order."""

    caption: Message
    table: ResultTable
    intercept_rows: int
    total_rows: int
    pictures: Pictures | None


def weights(session: Session, decimals: int = 4, pages: int = 1) -> WeightsPanel:
    run = session.run
    rows = pages * math.ceil(_CELLS_PER_PAGE / len(run.model.coef_names))
    terms = range(min(rows - 1, len(run.terms)))
    # A bare 0 lets the weights that an L1 penalty has removed stand apart.
    table = weights_table(run, terms, lambda weight: aligned(weight, decimals) if weight else "0")
    caption = weights_caption(run, lambda cut: aligned(cut, decimals).strip())
    intercepts = len(table.rows) - len(terms)
    return WeightsPanel(caption, table, intercepts, intercepts + len(run.terms), make_pictures(run))
