"""One of one-vs-rest's binary problems: a class against all the others."""

from dataclasses import dataclass, replace

import numpy as np

from linclass.core.arrays import Floats, Indices
from linclass.core.messages import Message, quote, sentences
from linclass.experiment.run import Run
from linclass.present.palette import class_rgb
from linclass.present.regions import level_line, pixel_centres
from linclass.present.row_losses import Curve
from linclass.present.scene import Scene, make_scene
from linclass.present.views import View

_PIXELS = 20_000
_GREY = (128, 128, 128)
_CLAIMED, _UNCLAIMED, _HATCHED = 60, 70, 150


@dataclass(frozen=True)
class BinaryProblem:
    """The scene's labels are the targets: 1 for the class, and 0 for the rest."""

    caption: Message
    scene: Scene
    logits: Floats
    """Of each of the scene's points."""
    sigmoid: Curve


def has_binary_problems(run: Run) -> bool:
    return run.model.rule.family.has_own_sigmoids


def binary_problem(run: Run, view: View, index: int) -> BinaryProblem:
    scene, sample = make_scene(run, view, pixels=_PIXELS // 100), run.prepared.sample
    height = int((_PIXELS * 2 / 3) ** 0.5)
    width = height * 3 // 2
    logits = view.logits_on(*pixel_centres(scene.extent, width, height))
    claims = (logits > 0).sum(axis=0)
    image = np.zeros((height, width, 4), np.uint8)
    image[logits[index] > 0] = (*class_rgb(index), _CLAIMED)
    image[(claims == 0) & np.isfinite(logits[0])] = (*_GREY, _UNCLAIMED)
    stripes = np.add.outer(np.arange(height), np.arange(width)) % 4 == 0
    image[(claims > 1) & stripes] = (*_GREY, _HATCHED)

    of_rows = run.model.logits(sample.X)
    own, targets = of_rows[:, index], sample.y == index
    scene = replace(
        scene,
        width=width,
        height=height,
        image=image,
        boundary=level_line(logits[index], 0, scene.extent),
        curves=[],
        labels=targets.astype(np.intp),
        wrong=(own > 0) != targets,
    )
    sweep = np.linspace(min(own.min(), -4), max(own.max(), 4), 160)
    outputs = run.model.rule.family.outputs(sweep)
    caption = sentences(
        Message(
            "{name} has the target 1, and every other class 0.", name=quote(run.classes[index])
        ),
        _claims((of_rows > 0).sum(axis=1)),
        Message("On a decision plane the regions are approximate.") if view.plane else None,
    )
    return BinaryProblem(caption, scene, own, Curve("", sweep.tolist(), outputs.tolist()))


def _claims(claims: Indices) -> Message:
    return Message(
        "Of the rows drawn, no sigmoid claims {none:,} and several claim {several:,}. There the "
        "largest output wins.",
        none=int((claims == 0).sum()),
        several=int((claims > 1).sum()),
    )
