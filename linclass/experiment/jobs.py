"""Long work is a generator of the share done, so that the page can run it in slices."""

from collections.abc import Callable, Generator
from typing import TypeVar

Result = TypeVar("Result")
Yielded = TypeVar("Yielded")
Job = Generator[float, None, Result]


def watched(
    job: Job[Result], on_progress: Callable[[float], Yielded]
) -> Generator[Yielded, None, Result]:
    """The same work and result, with each share done passed through `on_progress`."""
    try:
        while True:
            yield on_progress(next(job))
    except StopIteration as finish:
        result: Result = finish.value
        return result


def complete(job: Generator[object, None, Result]) -> Result:
    try:
        while True:
            next(job)
    except StopIteration as finish:
        result: Result = finish.value
        return result
