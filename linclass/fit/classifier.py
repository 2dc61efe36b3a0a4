"""LinearClassifier: arrays in, weights and predictions out, in scikit-learn's manner."""

import warnings
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from linclass.core.matrix import Matrix
from linclass.core.messages import InputError, Message
from linclass.fit import inputs, parameters
from linclass.fit.estimator import (
    ConvergenceWarning,
    hidden_when,
    with_sklearn_namesake,
)
from linclass.fit.families import FAMILIES
from linclass.fit.inputs import Labels
from linclass.fit.options import FitOptions
from linclass.fit.parameters import make_problem, weightless_class_error
from linclass.fit.predictor import Predictor
from linclass.fit.problem import Problem
from linclass.fit.solver import Shown, Solver, SolverOptions
from linclass.fit.steps import Step
from linclass.fit.worked import WorkedStep, work_through


def _cannot_stream(classifier: "LinearClassifier") -> Message | None:
    if (family := FAMILIES.get(str(classifier.model))) and family.has_closed_form:
        return Message("This model has a closed form.")
    if parameters.streaming_solver(str(classifier.solver)) is None or classifier.l1_ratio != 0:
        return Message("partial_fit needs a solver with batches, such as sgd, and no L1 penalty.")
    return None


class LinearClassifier(Predictor):
    """A linear classifier that minimises the same objective as scikit-learn's LogisticRegression.

    model: the name of a family. docs/methods.md lists them, and "auto" suits the classes.
        "ordinal" takes numbers or an ordered Categorical as y, and has one row in coef_.
    solver: those that use curvature reach the optimum in any units, and "auto" prefers them.
        The update rules of descent are the textbook methods, run on X as it is.
    C: the inverse of the penalty's strength; infinity is no penalty.
    l1_ratio: the share of the penalty that is L1.
    class_weight: None, "balanced", or a dict from class to weight.
    fit_intercept: without one, intercept_ is 0.
    tol: how near the optimum counts as converged. With 0, descent runs every pass.
    max_iter: the most iterations, or passes over the rows. None suits either to the problem.

    For descent only:
    learning_rate, schedule, rate_floor: a "constant" rate, or one that will "decay" as
        learning_rate / (1 + pass + update in the pass) + rate_floor.
    gradient: the "mean" or the "sum" over the rows of an update.
    start: the first value of every weight and intercept.
    batch_size, shuffle, random_state: how stochastic descent draws the rows of each update.
    """

    n_iter_: int
    converged_: bool
    message_: str
    method_: Solver
    """The solver in use, once a fit has begun."""

    def __init__(
        self,
        model: str = FitOptions.model,
        solver: str = FitOptions.solver,
        C: float = FitOptions.C,
        l1_ratio: float = FitOptions.l1_ratio,
        class_weight: str | Mapping[Any, float] | None = FitOptions.class_weight,
        *,
        fit_intercept: bool = True,
        tol: float | None = FitOptions.tol,
        max_iter: int | None = FitOptions.max_iter,
        learning_rate: float = FitOptions.learning_rate,
        schedule: str = FitOptions.schedule,
        rate_floor: float = FitOptions.rate_floor,
        batch_size: int | None = FitOptions.batch_size,
        shuffle: bool = FitOptions.shuffle,
        gradient: str = FitOptions.gradient,
        start: float = FitOptions.start,
        random_state: "int | np.random.RandomState | np.random.Generator | None" = 0,
    ) -> None:
        self.model = model
        self.solver = solver
        self.C = C
        self.l1_ratio = l1_ratio
        self.class_weight = class_weight
        self.fit_intercept = fit_intercept
        self.tol = tol
        self.max_iter = max_iter
        self.learning_rate = learning_rate
        self.schedule = schedule
        self.rate_floor = rate_floor
        self.batch_size = batch_size
        self.shuffle = shuffle
        self.gradient = gradient
        self.start = start
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Run `steps` to its end. Warns if that is short of the optimum; raises if it diverges.

        Unlike `steps` it takes a class without weight, as a bootstrap sample may have.
        """
        last = _last(self._fitting(X, *make_problem(vars(self), X, y, sample_weight)))
        if last.ending == "diverged":
            self._forget_weights()
            raise InputError(last.text)
        if last.ending == "limit":
            warnings.warn(last.message, with_sklearn_namesake(ConvergenceWarning), stacklevel=2)
        return self

    def steps(
        self,
        X: ArrayLike | Matrix,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        unit: str = "pass",
        near: Step | None = None,
        shown: Shown | None = None,
        resume: Step | None = None,
    ) -> Iterator[Step | None]:
        """The fit, one Step at a time. None is a chance to pause in the middle of a long step.

        The first Step is the start; the last has an ending, and sets the fitted attributes.
        With unit="update", stochastic descent yields after each batch.
        `near` is the end of a fit to almost the same rows, from which a second-order solver starts.
        `shown` gives the weights that a reader will see, which must then be the optimum's.
        `resume` takes the place of the start: its weights, at its iteration.
        """
        if unit not in ("pass", "update"):
            raise InputError(Message("unit must be 'pass' or 'update', not {given!r}.", given=unit))
        problem, classes = make_problem(vars(self), X, y, sample_weight)
        if problem.weightless_classes.size:
            raise weightless_class_error(classes, problem.weightless_classes[0])
        return self._fitting(X, problem, classes, unit, near, shown, resume)

    def _fitting(
        self,
        X: object,
        problem: Problem,
        classes: Labels,
        unit: str = "pass",
        near: Step | None = None,
        shown: Shown | None = None,
        resume: Step | None = None,
    ) -> Iterator[Step | None]:
        method = parameters.choose_solver(self.solver, problem, self.batch_size)
        if resume:
            parameters.check_start(problem.family, resume.intercept)
        self._begin(X, problem, classes, method)
        options = replace(
            self._solver_options(method),
            each_update=unit == "update",
            near=near,
            shown=shown,
            resume=resume,
        )
        steps_per_pass = method.updates_per_pass(len(problem.X)) if options.each_update else 1
        return self._record(method.solve(problem, options), problem, steps_per_pass)

    @hidden_when(_cannot_stream)
    def partial_fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        classes: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
    ) -> Self:
        """One pass over these rows, from the weights so far. The first call needs `classes`.

        Each call counts as a pass in the schedule. The penalty is that of all the rows seen so far.
        """
        if self.class_weight == "balanced":
            raise InputError(
                Message("partial_fit cannot balance classes that it has yet to count.")
            )
        fitted = self.__sklearn_is_fitted__()
        known = inputs.stream_classes(classes, self.classes_ if fitted else None)
        problem, _ = make_problem(vars(self), X, y, sample_weight, known)
        solver = parameters.streaming_solver(self.solver) or self.solver
        method = parameters.choose_solver(solver, problem, self.batch_size)
        options = replace(self._solver_options(method), tol=0, max_iter=1)
        if fitted:
            self._check_columns(X, problem.X)
            problem = replace(problem, earlier_weight=self._weight_seen)
            memory = self._memory if solver == self.solver_ else ()
            so_far = Step(self.n_iter_, self._coef_by_output, self.intercept_, None, memory=memory)
            options = replace(options, resume=so_far)
        last = _last(method.solve(problem, options))
        if last.ending == "diverged":
            raise InputError(last.text)
        if not fitted:
            self._begin(X, problem, known, method)
        self.method_ = method
        ended = replace(last, text=Message("A stream has no optimum to reach."))
        self._keep(ended, problem, last.iteration)
        return self

    def worked_step(
        self,
        X: ArrayLike | Matrix,
        y: ArrayLike,
        step: Step,
        sample_weight: ArrayLike | None = None,
    ) -> WorkedStep:
        """The arithmetic of the update that follows `step`, given the arrays that `steps` had."""
        problem, _ = make_problem(vars(self), X, y, sample_weight)
        method = parameters.choose_solver(self.solver, problem, self.batch_size)
        return work_through(problem, method, self._solver_options(method), step)

    @property
    def penalty(self) -> str | None:
        """scikit-learn's name for it, by which SelectFromModel knows to keep what is not 0."""
        return None if np.inf == self.C else {0.0: "l2", 1.0: "l1"}.get(self.l1_ratio, "elasticnet")

    @property
    def solver_(self) -> str:
        return self.method_.name

    def _solver_options(self, method: Solver) -> SolverOptions:
        return SolverOptions(
            tol=self.tol,
            max_iter=int(self.max_iter or method.iteration_limit),
            start=self.start,
            learning_rate=self.learning_rate,
            decays=self.schedule == "decay",
            rate_floor=self.rate_floor,
            shuffle=self.shuffle,
            seed=parameters.seed_of(self.random_state) if method.is_stochastic else None,
            summed=self.gradient == "sum" and method.is_descent,
        )

    def _begin(self, X: object, problem: Problem, classes: Labels, method: Solver) -> None:
        self._forget_weights()
        self.classes_, self.model_, self.method_ = classes, problem.family.name, method
        self.max_iter_ = int(self.max_iter or method.iteration_limit)
        self.n_features_in_ = problem.X.shape[1]
        vars(self).pop("feature_names_in_", None)
        if (names := inputs.column_names(X)) is not None:
            self.feature_names_in_ = names

    def _record(
        self, run: Iterator[Step | None], problem: Problem, steps_per_pass: int
    ) -> Iterator[Step | None]:
        for step in run:
            if step is not None and step.ending is not None:
                self._keep(step, problem, -(-step.iteration // steps_per_pass))
            yield step

    def _keep(self, step: Step, problem: Problem, iterations: int) -> None:
        self.coef_, self.intercept_ = problem.family.slopes(step.coef).copy(), step.intercept.copy()
        # scikit-learn expects at least 1, even of a closed form.
        self.n_iter_, self.converged_ = max(iterations, 1), step.ending == "converged"
        self.message_, self._memory = step.message, step.memory
        self._weight_seen = problem.earlier_weight + problem.total_weight

    def _forget_weights(self) -> None:
        for name in ("coef_", "intercept_", "n_iter_", "converged_", "message_"):
            vars(self).pop(name, None)


def _last(run: Iterator[Step | None]) -> Step:
    return deque(filter(None, run), maxlen=1)[0]
