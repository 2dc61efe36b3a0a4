"""What an analysis is. Once registered it is in the terminal, Python, the report and the page."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from linclass.core.jobs import Job
from linclass.core.messages import InputError, Message
from linclass.core.sections import Section, SectionItem
from linclass.experiment.estimation import Estimation

T = TypeVar("T")
Items = list[SectionItem]
Panel = Literal["tests", "effects", "fit", "validation", "print"]


@dataclass(frozen=True, kw_only=True)
class Analysis(Generic[T]):
    name: str
    """What `--show` and `save_table` call it."""
    title: Message
    place: float
    """Its position among the sections."""
    compute: Callable[[Estimation], Job[T]]
    describe: Callable[[Estimation, T], Items]
    """Its sentences and tables. There are none if the question does not arise."""
    panels: Sequence[Panel]
    """Where the page shows it."""
    key: str | None = None
    """The attribute of the statistics that holds its result, and its key in their JSON."""
    public: Callable[[Estimation, T], object] = lambda fit, result: result
    """What that attribute is."""
    in_json: bool = True
    is_asked: Callable[[Estimation], object] = lambda fit: False
    """Whether the settings themselves raise the question, so that it needs no `--show`."""
    is_printed: bool = True
    """Whether its first table stands for it in a paper, with its sentences as the footnotes."""
    plots: Sequence[str] = ()
    """Those that follow it in the report."""
    may_fail: bool = False
    """Whether its refusal is an answer, which stands in its section and is null in JSON."""

    def answering(self, fit: Estimation) -> Job[Section]:
        try:
            return Section(self.title, self.describe(fit, (yield from fit.once(self.compute))))
        except InputError as error:
            if not self.may_fail:
                raise
            return Section(self.title, [error.text])


ANALYSES: dict[str, Analysis[Any]] = {}


def register(analysis: Analysis[Any]) -> None:
    ANALYSES[analysis.name] = analysis


def in_order() -> list[Analysis[Any]]:
    return sorted(ANALYSES.values(), key=lambda it: it.place)
