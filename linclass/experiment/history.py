"""The steps of a run that can be revisited, within a fixed budget of memory."""

from bisect import bisect_left, bisect_right
from operator import attrgetter

from linclass.fit import Step

MOST_STEPS = 32_000
MOST_WEIGHTS = 8_000_000  # 64 MB
_ITERATION = attrgetter("iteration")


class History:
    """Keeps every step until it is full. Then it thins the middle, where least happens."""

    def __init__(self, most_steps: int = MOST_STEPS) -> None:
        self._most_steps = most_steps
        self._stride = 1
        self.steps: list[Step] = []

    def add(self, step: Step) -> None:
        self.steps.append(step)
        room = max(8, min(self._most_steps, MOST_WEIGHTS // step.coef.size))
        if len(self.steps) <= room:
            return
        ends = room // 4
        middle = self.steps[ends:-ends]
        while len(kept := [s for s in middle if s.iteration % self._stride == 0]) > ends:
            self._stride *= 2
        self.steps[ends:-ends] = kept

    def at(self, iteration: int, later: bool = False) -> Step:
        """That step if it was kept, or else the nearest one before it, or after it if `later`."""
        if later:
            index = bisect_left(self.steps, iteration, key=_ITERATION)
        else:
            index = bisect_right(self.steps, iteration, key=_ITERATION) - 1
        return self.steps[min(max(index, 0), len(self.steps) - 1)]
