"""Tables for the fitting tests, and the objective written out again from its definition."""

from pathlib import Path

import numpy as np

import linclass
from linclass.core.matrix import Codes, Matrix, Numbers

EXAMPLES = Path(linclass.__file__).parent / "examples" / "tables"
MODELS = ["logistic", "ovr", "softmax", "least-squares"]
PROBABILITY_MODELS = MODELS[:3]
BASE_X = np.arange(1.0, 9.0)[:, None]
BASE_Y = np.array([0, 0, 1, 0, 1, 0, 1, 1])


def example(name):
    """X and class indices of an example table whose label comes last."""
    labels = {}

    def index_of(label):
        return int(label) if label.isdigit() else labels.setdefault(label, len(labels))

    table = np.loadtxt(EXAMPLES / name, delimiter=",", skiprows=1, converters={-1: index_of})
    return table[:, :-1].copy(), np.unique(table[:, -1], return_inverse=True)[1]


def overlapping(rows, columns, classes, seed=0):
    """Correlated columns of about unit size, with labels drawn from a softmax model."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, columns)) + random.normal(size=(rows, 1))
    scores = X @ random.normal(size=(columns, classes)) * 1.5 / np.sqrt(columns)
    y = (scores + random.gumbel(size=scores.shape)).argmax(axis=1)
    y[:classes] = range(classes)
    return X, y


def table_for(model, rows=150, columns=4, seed=0):
    return overlapping(rows, columns, 2 if model == "logistic" else 3, seed)


def mixed_scales(rows, columns, classes):
    """Correlated, uncentred columns on scales from 0.1 to 100."""
    X, y = overlapping(rows, columns, classes)
    return (X + 1) * np.logspace(-1, 2, columns), y


def powers(points, degree):
    x1, x2 = points.T
    exponents = [(a, total - a) for total in range(1, degree + 1) for a in range(total + 1)]
    return np.column_stack([x1**a * x2**b for a, b in exponents])


def one_hot(model, y, outputs):
    return y[:, None] == (1 if model == "logistic" else np.arange(outputs))


def objective(model, coef, intercept, X, y, C=1.0, l1_ratio=0.0, weights=None):
    scores, targets = X @ coef.T + intercept, one_hot(model, y, len(coef))
    if model == "softmax":
        losses = np.logaddexp.reduce(scores, axis=1) - scores[targets]
    elif model == "least-squares":
        losses = ((scores - targets) ** 2).sum(axis=1) / 2
    else:
        losses = np.logaddexp(0, np.where(targets, -scores, scores)).sum(axis=1)
    weights = np.ones(len(y)) if weights is None else weights
    penalty = l1_ratio * np.abs(coef).sum() + (1 - l1_ratio) / 2 * (coef**2).sum()
    return float((weights @ losses + penalty / C) / weights.sum())


def objective_of(fitted, X, y):
    weights = fitted.coef_, fitted.intercept_
    return objective(fitted.model_, *weights, X, y, fitted.C, fitted.l1_ratio)


def optimality_violation(fitted, X, y):
    """The largest breach of the first-order conditions, on standardised columns."""
    error = fitted.predict_outputs(X) - one_hot(fitted.model_, y, len(fitted.coef_))
    l1, l2 = np.array([fitted.l1_ratio, 1 - fitted.l1_ratio]) / fitted.C / len(y)
    smooth = error.T @ (X - X.mean(axis=0)) / len(y) + l2 * fitted.coef_
    breach = np.where(
        fitted.coef_ == 0,
        np.maximum(np.abs(smooth) - l1, 0),
        np.abs(smooth + l1 * np.sign(fitted.coef_)),
    )
    spread = np.sqrt(X.var(axis=0) + l2 + 1e-300)
    return max((breach / spread).max(), np.abs(error.mean(axis=0)).max())


def run(classifier, *arrays, **options):
    """Every Step of a fit, without the heartbeats."""
    return [step for step in classifier.steps(*arrays, **options) if step is not None]


def with_categories(rows, levels, classes=2, numbers=3, rarity=0.0, nested=False, seed=0):
    """Numbers and categories as blocks. Some levels are far commoner than others.

    `rarity` is how far the first class leads, and `nested` puts each level inside one of the next.
    """
    random = np.random.default_rng(seed)
    values = random.normal(size=(rows, numbers)) + random.normal(size=(rows, 1))
    logits = values @ random.normal(size=(numbers, classes)) / np.sqrt(4 * numbers)
    blocks, start = [Numbers(np.arange(numbers), values)], numbers
    for count in levels:
        codes = (random.random(rows) ** 2 * count).astype(np.intp)
        if nested and len(blocks) > 1:
            codes = blocks[-1].codes % count
        blocks.append(Codes(np.arange(start, start + count), codes, np.zeros(count)))
        logits += random.normal(size=(count, classes))[codes] / np.sqrt(2 * len(levels))
        start += count
    logits[:, 0] += rarity
    return Matrix(blocks), (logits + random.gumbel(size=logits.shape)).argmax(axis=1)


def documents(rows, words, classes=2, length=120, seed=0):
    """The row and the word of each token, and the labels.

    Words follow Zipf's law, and come in topics of which each class favours some.
    """
    random = np.random.default_rng(seed)
    y, topics = random.integers(classes, size=rows), 60
    row_of = np.repeat(np.arange(rows), 1 + random.lognormal(np.log(length), 0.6, rows).astype(int))
    word_of = (words ** random.random(len(row_of))).astype(int) - 1
    tastes = random.normal(size=(classes, topics))[y, None]
    own_topics = (tastes + random.gumbel(size=(rows, 3, topics))).argmax(axis=2)
    topic_of = own_topics[row_of, random.integers(3, size=len(row_of))]
    on_topic = (random.random(len(row_of)) < 0.3) & (word_of >= topics)
    word_of[on_topic] += topic_of[on_topic] - word_of[on_topic] % topics
    return row_of, word_of % words, y
