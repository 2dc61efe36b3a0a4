"""One fit in progress: it advances in small pieces, and remembers where it has been."""

from bisect import bisect_left
from dataclasses import dataclass, field, replace
from itertools import compress, pairwise

from linclass.core.jobs import Job, Progress, Working, complete, reported
from linclass.core.messages import Message
from linclass.experiment.class_order import check_order
from linclass.experiment.history import MOST_STEPS, History
from linclass.experiment.objective import TrainingObjective
from linclass.experiment.prepared import Prepared
from linclass.experiment.settings import Settings
from linclass.experiment.starting import starting_step
from linclass.experiment.validation import Choice, choose_C
from linclass.fit import LinearClassifier, Step

_CURVE_POINTS = 600
_ALWAYS_ON_CURVE = 100
_MOST_PUT_OFF = 24


@dataclass
class LossCurve:
    """At a bounded number of iterations. The objective is the training loss plus the penalty."""

    iterations: list[int] = field(default_factory=list)
    training: list[float] = field(default_factory=list)
    holdout: list[float] = field(default_factory=list)
    penalty: list[float] = field(default_factory=list)
    objective: list[float] = field(default_factory=list)


class Training:
    def __init__(
        self, prepared: Prepared, settings: Settings, most_steps: int = MOST_STEPS
    ) -> None:
        check_order(prepared.dataset, prepared.targets, settings)
        self.prepared = prepared
        self.history = History(most_steps)
        self.choice: Choice | None = None
        self.progress = Progress(Message("Training"))
        self.objective = TrainingObjective(prepared, settings)
        self.typed_start: Step | None = None
        """The weights that it goes on from, if the user typed them."""
        self.typed_at: list[int] = []
        """Each iteration at which it, or its past, went on from typed weights."""
        self.given_start = starting_step(prepared, settings)
        self._settings = settings
        self._stride = 1
        self._curve = LossCurve()
        # Where no history is kept nobody watches, and the curve is seldom asked for.
        self._most_put_off = 0 if most_steps else _MOST_PUT_OFF
        self._put_off: list[Step] = []

    @property
    def classifier(self) -> LinearClassifier:
        return self.objective.classifier

    @property
    def curve(self) -> LossCurve:
        complete(self._adding_holdout_losses())
        return self._curve

    @property
    def last(self) -> Step | None:
        return self.history.steps[-1] if self.history.steps else None

    @property
    def finished(self) -> bool:
        return self.last is not None and self.last.ending is not None

    @property
    def overshoots(self) -> bool:
        """Whether descent's objective ended above its start, or was still going up and down.

        Typing may raise the objective, and a penalty the loss. Neither is the rate's fault.
        """
        if self.classifier.rule_.family.counts_only_mistakes:
            return False  # Its rate only scales its weights.
        start = bisect_left(self._curve.iterations, max(self.typed_at, default=0))
        values = self._curve.objective[start:]
        rises = any(later > 1.001 * earlier for earlier, later in pairwise(values[-10:]))
        return self.classifier.method_.is_descent and (rises or values[-1] > values[0])

    def is_near_typing(self, iteration: int, among: int) -> bool:
        """Whether it is one of about `among` iterations that show what typing weights did."""
        return any(-1 <= iteration - it <= among // len(self.typed_at) for it in self.typed_at)

    def going_on_from(self, step: Step) -> "Training":
        """Another training, with this one's past and its C, whose next weights are the step's."""
        settings = replace(self._settings, C=self.classifier.C, choose_C=False)
        onward = Training(self.prepared, settings)
        onward.choice, onward._stride = self.choice, self._stride
        onward.typed_start = replace(
            step, loss=complete(self.objective.loss(self.prepared.training, step))
        )
        onward.typed_at = [*(it for it in self.typed_at if it < step.iteration), step.iteration]
        onward.history.steps = [it for it in self.history.steps if it.iteration < step.iteration]
        past = bisect_left(self.curve.iterations, step.iteration)
        onward._curve = LossCurve(*(values[:past] for values in vars(self.curve).values()))
        if onward.last and onward.last.iteration not in onward._curve.iterations:
            # Without the step before, the leap to typed weights would look like a slow rise.
            complete(onward._extending_curve(onward.last))
        return onward

    def work(self) -> Job[None]:
        """Each `next` does a small piece of the fit. Call it once.

        The caller keeps the iterator. Kept here it would make a cycle, and an outdated fit's
        arrays would then wait for Python's collector, which counts objects and not bytes.
        """
        settings = self._settings
        if settings.choose_C and not settings.why_idle("choose_C"):
            self.choice = yield from choose_C(self.prepared, settings)
            chosen = replace(settings, C=self.choice.C)
            self.objective = TrainingObjective(self.prepared, chosen)
        part, classifier = self.prepared.training, self.classifier
        shown = self.prepared.spec.scaling.to_own_units
        start = self.typed_start or self.given_start
        if start and start.loss is None:
            start = replace(
                start, loss=(yield from reported(self.objective.loss(part, start), self.progress))
            )
        steps = classifier.steps(
            part.X,
            part.y,
            part.weights_for(settings),
            settings.step_unit,
            shown=shown,
            resume=start,
        )
        method = classifier.method_
        by_pass = method.is_descent and (settings.step_unit == "pass" or not method.is_stochastic)
        for step in steps:
            if step is not None:
                yield from reported(self._extending_curve(step), self.progress)
                self.history.add(step)
                self.progress = Progress(
                    Message("Training, iteration {iteration:,}", iteration=step.iteration),
                    step.iteration / classifier.max_iter_ % 1 if by_pass else None,
                )
            yield self.progress

    def _extending_curve(self, step: Step) -> Working[None]:
        curve = self._curve
        if step.loss is None or not (step.ending or self._is_due(step.iteration)):
            return
        if len(self.prepared.test.y):
            self._put_off.append(step)
        if len(curve.iterations) >= self._most_put_off:
            yield from self._adding_holdout_losses()
        curve.iterations.append(step.iteration)
        curve.training.append(step.loss)
        curve.penalty.append(self.objective.penalty(step))
        curve.objective.append(step.loss + curve.penalty[-1])
        if len(curve.iterations) > _CURVE_POINTS and not step.ending:
            self._thin_curve()

    def _thin_curve(self) -> None:
        drawn = self._curve.iterations
        # An odd stride keeps a loss that alternates between two values from looking level.
        self._stride = 3 * max(self._stride, drawn[-1] - drawn[-2])
        kept = {*drawn[:_ALWAYS_ON_CURVE], *drawn[_ALWAYS_ON_CURVE::3]}
        stays = [it in kept or self.is_near_typing(it, _ALWAYS_ON_CURVE) for it in drawn]
        for values in vars(self._curve).values():
            values[:] = compress(values, stays)

    def _adding_holdout_losses(self) -> Working[None]:
        steps, self._put_off = self._put_off, []
        for step in steps:
            self._curve.holdout.append((yield from self.objective.loss(self.prepared.test, step)))

    def _is_due(self, iteration: int) -> bool:
        drawn = self._curve.iterations
        is_next = not drawn or iteration >= drawn[-1] + self._stride
        return is_next or self.is_near_typing(iteration, _ALWAYS_ON_CURVE)
