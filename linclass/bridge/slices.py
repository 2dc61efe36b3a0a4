"""Jobs run a slice of time at once, so that the page can show progress and change its mind."""

import time
from collections.abc import Callable
from itertools import count
from typing import Generic, cast

from linclass.bridge.wire import reply
from linclass.core.jobs import Job, Result
from linclass.core.messages import Message

SLICE_SECONDS = 0.03


@reply
class Working:
    """A job that has had a slice and needs more."""

    job: int
    stage: Message
    fraction: float | None
    iteration: int | None = None
    """The latest that training has reached, which is where Pause stops."""


class RunningJobs:
    """At most one for each method. The page abandons a job by not resuming it."""

    def __init__(self) -> None:
        self._waiting: dict[str, tuple[int, Job[object]]] = {}
        self._numbers = count(1)

    def start(self, method: str, job: Job[object]) -> object:
        self._waiting[method] = next(self._numbers), job
        return self.resume(method)

    def is_waiting(self, method: str, number: int) -> bool:
        return method in self._waiting and self._waiting[method][0] == number

    def resume(self, method: str) -> object:
        """The job's result, or `Working`."""
        number, job = self._waiting.pop(method)
        deadline = time.perf_counter() + SLICE_SECONDS
        try:
            progress = next(job)
            while time.perf_counter() < deadline:
                progress = next(job)
        except StopIteration as finish:
            return finish.value
        self._waiting[method] = number, job
        return Working(number, progress.stage, progress.fraction)

    def drop_all(self) -> None:
        self._waiting.clear()


class SharedJob(Generic[Result]):
    """Work that outlives those who wait for it. Each goes on from where the last left off."""

    def __init__(self, start: Callable[[], Job[Result]]) -> None:
        self._start = start
        self._job: Job[Result] | None = None
        self._is_done = False
        self.result: Result | None = None

    def finishing(self) -> Job[Result]:
        while not self._is_done:
            # A generator that has raised cannot go on, so it is kept only after a good step.
            job, self._job = self._job or self._start(), None
            try:
                progress = next(job)
            except StopIteration as finish:
                self.result, self._is_done = finish.value, True
            else:
                self._job = job
                yield progress
        return cast(Result, self.result)
