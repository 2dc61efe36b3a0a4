"""A model's logits at every crossing of two columns' values, with the other columns held.

Each term is a function of x, times a function of y, times a constant. There are few distinct such
functions, so the lattice costs the same for 400 columns as for two, and is exact for any term.
"""

from collections.abc import Sequence

import numpy as np

from linclass.core.arrays import Floats, Indices
from linclass.terms.model_spec import ModelSpec
from linclass.terms.products import ONES, multiplied


def lattice_logits(
    spec: ModelSpec,
    coef: Floats,
    intercept: Floats,
    held: Floats,
    axes: Sequence[int],
    xs: Floats,
    ys: Floats,
) -> Floats:
    """(outputs x ys x xs), and NaN where a term cannot be made. With one axis, y plays no part."""
    places, scaling = spec.dense_places, spec.scaling
    unscaled = coef[:, places] / scaling.scales[places]
    constant = intercept - unscaled @ scaling.centers[places]
    for block in spec.category_blocks(held[None]):
        constant = constant + block.times(coef[:, block.columns])[:, 0]
    others = {at: held[at : at + 1] for at in range(len(held)) if at not in axes}
    with np.errstate(all="ignore"):
        unscaled *= spec.products.columns(others, 1).T
        across, x_function = _functions(spec, axes[:1], xs)
        upwards, y_function = _functions(spec, axes[1:], ys)
        weights = np.zeros((len(upwards), len(across), len(coef)))
        np.add.at(weights, (y_function, x_function), unscaled.T)
        weights[0, 0] += constant
        logits: Floats = upwards.T @ weights.transpose(2, 0, 1) @ across
    return logits


def _functions(spec: ModelSpec, axis: Sequence[int], values: Floats) -> tuple[Floats, Indices]:
    """The distinct functions of this axis, starting with 1, and which each dense column has."""
    products = spec.products
    own = np.where(products.sources[products.recipes] == (*axis, -2)[0], products.recipes, ONES)
    index = {(ONES,) * own.shape[1]: 0}
    chosen = [index.setdefault(tuple(it), len(index)) for it in np.sort(own, axis=1).tolist()]
    stack = products.stack(dict.fromkeys(axis, values), len(values))
    return multiplied(stack, np.array(list(index), np.intp)), np.array(chosen, np.intp)
