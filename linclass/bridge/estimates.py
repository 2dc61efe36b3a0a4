"""The statistics' fit, kept while the user changes what it does not rest on."""

from dataclasses import replace
from functools import partial

from linclass.bridge.slices import SharedJob
from linclass.codebook import Dataset
from linclass.core.jobs import Job
from linclass.experiment.estimation import Estimation, estimating, testing_on
from linclass.experiment.settings import Settings
from linclass.experiment.steps_of_ratios import columns_with_steps
from linclass.read import Source

_STAGES = ("example", "reading", "columns", "statistics", "view")
_OTHERS = ("terms", "degree", "reference", "seed", "test_sheet", "older_rules", "threshold")


class KeptEstimates:
    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self.fit: SharedJob[Estimation] | None = None
        self._key: object = None
        self._asked: Estimation | None = None
        self._tested: tuple[Source, Estimation] | None = None

    def finishing(self, chosen: Settings) -> Job[Estimation]:
        """The answers that have been given stay too, until a setting of the statistics changes."""
        settings = _for_statistics(chosen)
        key = (
            settings.of_stage("matrix"),
            settings.model,
            settings.older_rules,
            settings.firth,
            settings.profiles,
        )
        if self.fit is None or key != self._key:
            self._key, self._asked, self._tested = key, None, None
            self.fit = SharedJob(partial(estimating, self.dataset, replace(settings, per={})))
        found = yield from self.fit.finishing()
        settings = _within_reach(settings, found)
        if self._asked is None or self._asked.settings != settings:
            self._asked, self._tested = replace(found, settings=settings), None
        return self._asked

    def testing(self, chosen: Settings, test: Source | None) -> Job[Estimation]:
        """With their scores on the test table, if there is one."""
        found = yield from self.finishing(chosen)
        if test is None:
            return found
        if self._tested is None or self._tested[0] is not test:
            self._tested = test, (yield from testing_on(found, test))
        return self._tested[1]


def _for_statistics(chosen: Settings) -> Settings:
    """Without the choices for training, which a report of the statistics must not list."""
    kept = {name: it for stage in _STAGES for name, it in chosen.of_stage(stage).items()}
    others = {name: getattr(chosen, name) for name in _OTHERS}
    return type(chosen)(**kept, **others, model=chosen.for_statistics().model)


def _within_reach(settings: Settings, fit: Estimation) -> Settings:
    """A choice for a column that has left the model, or changed its shape, waits for its return."""
    names, stepped = {it.name for it in fit.spec.columns}, columns_with_steps(fit.spec)
    return replace(
        settings,
        per={name: step for name, step in settings.per.items() if name in stepped},
        at={name: value for name, value in settings.at.items() if name in names},
        effect=settings.effect if settings.effect in names else None,
        by=settings.by if settings.by in {"", *names} - {settings.effect} else None,
    )
