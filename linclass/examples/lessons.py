"""The built-in lessons. Each is an example and a few steps, and has no code path of its own."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from linclass.core.messages import Message
from linclass.examples.catalogue import Example, find_example
from linclass.experiment.settings import Settings

LESSONS = Path(__file__).with_suffix(".toml")
WORDED = ("title", "text", "task")
"""The keys of lessons.toml, in a lesson or a step, whose values are templates to be translated."""


@dataclass(frozen=True, kw_only=True)
class LessonStep:
    text: Message
    task: Message
    """Something to try."""
    formula: str
    """Its name in `present/formulas`."""
    tab: str
    """The id of the panel to open."""
    settings: Settings
    iteration: int | None = None
    """None is the end of the run."""
    typed: Sequence[float] = ()
    """Weights in place of the first output's, from the intercept on."""
    pinned: Sequence[Mapping[str, object]] = ()
    """For each run to pin, the settings in which it differs."""
    row: int | None = None
    """The row that the formula is worked for, counted from 0."""
    one_class: int = 0
    """The class that the panel sets against the rest."""


@dataclass(frozen=True)
class Lesson:
    title: Message
    example: Example
    steps: list[LessonStep]


def lessons() -> dict[str, Lesson]:
    listed = tomllib.loads(LESSONS.read_text(encoding="utf-8"))
    return {name: _lesson(entry) for name, entry in listed.items()}


def _lesson(entry: dict[str, Any]) -> Lesson:
    example = find_example(entry["example"])
    shared = example.settings.updated(entry.get("settings", {}))
    steps = [
        LessonStep(settings=shared.updated(it.pop("settings", {})), **_worded(it))
        for it in entry["steps"]
    ]
    return Lesson(_worded(entry)["title"], example, steps)


def _worded(entry: dict[str, Any]) -> dict[str, Any]:
    return entry | {key: Message(entry[key]) for key in WORDED if key in entry}
