"""The built-in examples. Each is a table plus Settings, and has no code path of its own."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from linclass.core.messages import InputError, Message, series
from linclass.examples.generated import generate
from linclass.experiment.settings import Settings

TABLES = Path(__file__).with_name("tables")
WORDED = ("title", "group", "about", "credit")
"""The keys of catalogue.toml whose values are templates, to be translated like any others."""


@dataclass(frozen=True)
class Example:
    """It has either a `table` file or a generated `shape`."""

    id: str
    title: Message
    group: Message
    about: Message
    settings: Settings
    credit: Message | None = None
    table: str | None = None
    shape: str | None = None
    eight_decimals: bool = False
    """Whether the page shows weights to as many decimals as the tutorial prints."""

    @property
    def served_file(self) -> str | None:
        """A large table is not in the page's wheel; the page fetches it under this name."""
        return self.table if self.table and self.table.endswith(".gz") else None

    def to_json(self) -> dict[str, object]:
        words = {key: str(getattr(self, key) or "") for key in WORDED}
        return {"id": self.id, **words, "settings": self.settings.changes()}

    def source(self, settings: Settings) -> str | bytes:
        if self.shape:
            return generate(self.shape, settings.size, settings.noise, settings.seed)
        path = TABLES / str(self.table)
        return path.read_bytes() if self.served_file else path.read_text(encoding="utf-8")


@cache
def _listed() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def examples() -> dict[str, Example]:
    return {name: find_example(name) for name in _listed()}


def find_example(name: str) -> Example:
    if name not in _listed():
        raise InputError(
            Message(
                "There is no example called {name!r}. The examples are: {examples}.",
                name=name[:40],
                examples=series(_listed()),
            )
        )
    entry = _listed()[name]
    words = {key: Message(entry[key]) for key in WORDED if key in entry}
    return Example(id=name, **(entry | words | {"settings": Settings(**entry.get("settings", {}))}))
