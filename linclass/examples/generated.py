"""Two-column tables with a known shape, for lessons."""

from collections.abc import Callable

import numpy as np

from linclass.core.arrays import Floats, Indices

Points = tuple[Floats, Indices]
Shape = Callable[[int, float, "np.random.Generator"], Points]


def generate(shape: str, size: int, noise: float, seed: int) -> str:
    """The table as CSV text, rounded so that it can be read and checked by hand."""
    points, labels = SHAPES[shape](size, noise, np.random.default_rng(seed))
    rows = zip(points.tolist(), labels.tolist(), strict=True)
    return "x1,x2,class\n" + "".join(f"{x:.3f},{y:.3f},{'ABC'[k]}\n" for (x, y), k in rows)


def _clouds(
    centres: list[tuple[float, float]], labels: Indices, noise: float, random: "np.random.Generator"
) -> Floats:
    scatter = random.normal(scale=0.2 + 3 * noise, size=(len(labels), 2))
    points: Floats = np.array(centres)[labels] + scatter
    return points


def _in_turn(size: int, classes: int) -> Indices:
    return np.arange(size, dtype=np.intp) % classes


def _blobs(size: int, noise: float, random: "np.random.Generator") -> Points:
    labels = _in_turn(size, 3)
    return _clouds([(-1.8, -1.0), (1.8, -0.8), (0.0, 1.8)], labels, noise, random), labels


def _moons(size: int, noise: float, random: "np.random.Generator") -> Points:
    labels = _in_turn(size, 2)
    angle = random.uniform(0, np.pi, size)
    arc = np.column_stack([np.cos(angle) - 0.5, np.sin(angle) - 0.25])
    return arc * (1 - 2 * labels)[:, None] + random.normal(scale=noise, size=(size, 2)), labels


def _circles(size: int, noise: float, random: "np.random.Generator") -> Points:
    labels = _in_turn(size, 2)
    angle = random.uniform(0, 2 * np.pi, size)
    ring = np.column_stack([np.cos(angle), np.sin(angle)]) * (2.0 - labels)[:, None]
    return ring + random.normal(scale=noise, size=(size, 2)), labels


def _xor(size: int, noise: float, random: "np.random.Generator") -> Points:
    corner = _in_turn(size, 4)
    return _clouds([(-1, -1), (-1, 1), (1, 1), (1, -1)], corner, noise / 2, random), corner % 2


def _imbalanced(size: int, noise: float, random: "np.random.Generator") -> Points:
    labels = (_in_turn(size, 10) == 9).astype(np.intp)
    return _clouds([(-0.5, -0.3), (0.6, 0.5)], labels, noise, random), labels


def _outliers(size: int, noise: float, random: "np.random.Generator") -> Points:
    """A third cloud belongs to class B and lies far out on B's own side of the boundary."""
    cloud = np.where(_in_turn(size, 10) == 9, 2, _in_turn(size, 2))
    points = _clouds([(-1.0, 1.0), (1.0, -1.0), (9.0, -9.0)], cloud, noise / 1.5, random)
    return points, np.minimum(cloud, 1)


def _grades(size: int, noise: float, random: "np.random.Generator") -> Points:
    """One hidden score, cut into three ordered classes."""
    points = random.uniform(-2, 2, (size, 2))
    score = points @ [1.0, 0.7] + random.logistic(scale=1.5 * noise, size=size)
    return points, np.argsort(np.argsort(score)) * 3 // size


SHAPES: dict[str, Shape] = {
    "blobs": _blobs,
    "moons": _moons,
    "circles": _circles,
    "xor": _xor,
    "imbalanced": _imbalanced,
    "outliers": _outliers,
    "grades": _grades,
}
