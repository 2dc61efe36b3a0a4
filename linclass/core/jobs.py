"""Long work is a generator of steps, so that a door can show its progress and stop it."""

from collections.abc import Callable, Generator
from typing import NamedTuple, TypeVar

from linclass.core.messages import Message

Result = TypeVar("Result")
Step = TypeVar("Step")
Other = TypeVar("Other")


class Progress(NamedTuple):
    stage: Message
    fraction: float | None = None
    """The share of this stage that is done, where that can be known."""


Job = Generator[Progress, None, Result]
Working = Generator[None, None, Result]
"""Arithmetic that has nothing to report. Each None is a chance to pause."""


def watched(
    work: Generator[Step, None, Result], on_step: Callable[[Step], Other]
) -> Generator[Other, None, Result]:
    """The same work and result, with each step passed through `on_step`."""
    while True:
        try:
            step = next(work)
        except StopIteration as finish:
            result: Result = finish.value
            return result
        yield on_step(step)


def reported(work: Generator[Step, None, Result], progress: Progress) -> Job[Result]:
    """The same work, as one stretch of a larger job."""
    return watched(work, lambda _: progress)


def complete(
    work: Generator[Step, None, Result], on_step: Callable[[Step], object] = lambda step: None
) -> Result:
    while True:
        try:
            step = next(work)
        except StopIteration as finish:
            result: Result = finish.value
            return result
        on_step(step)
