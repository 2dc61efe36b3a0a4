"""Linear discriminant analysis (LDA): each class is a normal cloud, and all have one covariance.

From n rows in K classes, of which class k has n_k, and with x measured from the mean of all rows:

    prior               π_k = n_k / n
    pooled covariance   Σ = sum over rows of (x - μ_k)(x - μ_k)' / (n - K)
    discriminant        z_k = x . Σ⁻¹ μ_k  -  μ_k . Σ⁻¹ μ_k / 2  +  log π_k

By Bayes' rule the probabilities are the softmax of z. So it predicts as softmax regression does,
but minimises no loss. A row's weight counts as so many rows. These are the estimates of R's lda.
"""

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.messages import Fix, InputError, Message
from linclass.core.products import inner, matmul
from linclass.fit.families.family import register
from linclass.fit.families.softmax import Softmax

_NO_VARIANCE = 1e-11
"""As a share of a column's mean square. Less than this is rounding error."""
_APART = 1e-4
_ANOTHER_MODEL = Fix(Message("Use logistic regression"), {"model": "auto"})


@register
class LinearDiscriminant(Softmax):
    name, place = "lda", 9
    choice, title = Message("Linear discriminant (LDA)"), Message("Linear discriminant analysis")
    offer = None
    loss_axis = Message("Mean log loss")
    has_closed_form = has_normal_classes = True
    is_automatic = has_likelihood = can_separate = False

    def closed_form(self, counts: Floats, means: Floats, scatter: Floats) -> Floats:
        n, K = counts.sum(), len(counts)
        if n <= K:
            text = Message(
                "Discriminant analysis needs more rows than classes. A weight counts as so many "
                "rows, which makes {rows:g} here.",
                rows=n,
            )
            raise InputError(text, _ANOTHER_MODEL)
        priors = counts / n
        centre = priors @ means
        sizes = np.sqrt(scatter.diagonal() / n + priors @ means**2)
        slopes = _solve_pooled(means - centre, scatter / (n - K), np.where(sizes > 0, sizes, 1))
        intercepts = np.log(priors) - (slopes * (means - centre)).sum(axis=1) / 2
        return np.column_stack([intercepts - slopes @ centre, slopes])


def _solve_pooled(means: Floats, covariance: Floats, sizes: Floats) -> Floats:
    """Σ⁻¹ μ for each class, by the pseudo-inverse, since columns may be collinear or constant."""
    variances, axes = np.linalg.eigh(covariance / sizes / sizes[:, None])
    along, varies = matmul(means / sizes, axes), variances > _NO_VARIANCE
    if np.abs(along[:, ~varies]).max(initial=0) > _APART:
        text = Message(
            "Discriminant analysis has no answer here: some column, or mixture of columns, differs "
            "between the classes and never within one. Too few rows for the terms always do that."
        )
        raise InputError(text, _ANOTHER_MODEL)
    return inner(along / np.where(varies, variances, np.inf), axes) / sizes
