import numpy as np

from linclass.core.jobs import complete
from linclass.fit.parameters import choose_family
from linclass.inference.infer import inferring

X_BASE = np.arange(1.0, 9)[:, None]
Y_BASE = np.array([0, 0, 1, 0, 1, 0, 1, 1])


def infer(X, y, *arrays, model="auto", **options):
    return complete(inferring(choose_family(model, y.max() + 1), X, y, *arrays, **options))


def sample(rows, class_count, seed=0):
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, 4)) @ random.normal(size=(4, 4))
    scores = X @ random.normal(0, 0.4, (4, class_count))
    y = (scores + random.gumbel(size=scores.shape)).argmax(axis=1)
    return X * [1, 100, 0.01, 1] + [0, 500, 0, -3], y


def table(fit, field):
    return np.array([[getattr(term, field) for term in terms] for terms in fit.estimates])
