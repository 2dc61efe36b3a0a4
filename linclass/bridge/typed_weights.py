"""Training that goes on from weights which the user typed, as often as they were typed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypedDict

from linclass.core.jobs import Job, complete
from linclass.experiment.run import Run
from linclass.experiment.settings import Settings
from linclass.experiment.training import Training


class TypedWeight(TypedDict):
    """A weight that the user has typed over. Term 0 is the intercept."""

    output: int
    term: int
    value: float


class Restart(TypedDict):
    """At this iteration these weights were typed, and training went on from them."""

    iteration: int
    typed: list[TypedWeight]


class Segment(NamedTuple):
    """A training and its work, after these detours."""

    training: Training
    work: Job[None]
    detours: Sequence[Restart] = ()

    def reaching(self, iteration: int | None) -> Job[None]:
        """Trains as far as this iteration, or to the end, and at least to its own start."""
        if iteration is not None and self.training.typed_start:
            iteration = max(iteration, self.training.typed_start.iteration)
        while not self.training.finished:
            last = self.training.last
            if last is not None and iteration is not None and last.iteration >= iteration:
                return
            yield next(self.work)


def with_typed(run: Run, typed: Sequence[TypedWeight]) -> Run:
    return run.with_weights([(it["output"], it["term"], it["value"]) for it in typed])


def about_to_go_on(run: Run) -> Run:
    """Even after the end, the update to show for typed weights is the one that would follow."""
    if not (run.typed and run.training and run.solver.is_descent):
        return run
    onward = run.training.going_on_from(run.step)
    complete(Segment(onward, onward.work()).reaching(run.step.iteration))
    return replace(run, step=onward.history.steps[-1])


def following(
    segments: list[Segment], detours: Sequence[Restart], settings: Settings
) -> Job[Segment]:
    """The segment after all the restarts. `segments` starts with the ordinary fit."""
    segments[:] = [
        segment
        for segment in segments
        if list(segment.detours) == list(detours[: len(segment.detours)])
    ]
    for detour in detours[len(segments) - 1 :]:
        before = segments[-1]
        yield from before.reaching(detour["iteration"])
        run = Run(settings, before.training, before.training.history.at(detour["iteration"]))
        training = before.training.going_on_from(with_typed(run, detour["typed"]).step)
        segments.append(Segment(training, training.work(), [*before.detours, detour]))
    return segments[-1]
