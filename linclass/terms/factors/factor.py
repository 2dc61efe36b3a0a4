"""What a factor is: a function of one column, which gives one or more columns of the matrix."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from linclass.codebook import Column, ColumnSpec
from linclass.codebook.saving import damaged, field_of
from linclass.core.arrays import Floats, Indices
from linclass.core.messages import Message
from linclass.read import Table

BARE_NAME = re.compile(r"(?:[^\W\d]|\.)[\w.]*")


def spelled_name(name: str) -> str:
    """A column's name as a formula takes it: in backticks, if it is awkward."""
    return name if BARE_NAME.fullmatch(name) else "`" + name.replace("`", "``") + "`"


class Objection(NamedTuple):
    """Why a factor cannot be made from a column."""

    text: Message
    instead: Sequence["Factor"]
    """Factors that can."""


@dataclass(frozen=True)
class Factor(ABC):
    """Its fields are all that it has learned, and are saved with the model."""

    column: str

    kind: ClassVar[str]
    """Its name in a saved model."""
    is_single: ClassVar[bool] = True
    """Whether it is always one number a row, and so can be raised to a power."""

    @abstractmethod
    def encode(self, values: Floats, spec: ColumnSpec) -> Floats:
        """(width x rows), from values without blanks. NaN where a value cannot be taken."""

    @abstractmethod
    def names(self) -> list[str]:
        """One for each of its columns in the matrix."""

    def spelled(self) -> str:
        """As it is written in a formula."""
        return spelled_name(self.column)

    def objection(self, column: Column, rows: Indices, table: Table) -> Objection | None:
        """Asked once, of all the rows that will be trained on or tested."""
        return None

    def learn(self, values: Floats, counts: Floats | None) -> Self:
        """The factor with what it takes from the training rows' known values."""
        return self

    def to_json(self) -> dict[str, object]:
        return {"kind": self.kind, **vars(self)}

    @classmethod
    def from_json(cls, saved: Mapping[str, Any], spec: ColumnSpec) -> Self:
        return cls(spec.name)


class Function(Factor):
    """A factor that a formula calls by its `kind`, on a number column: `log(x)`."""

    title: ClassVar[Message]
    """In the page's list of a column's shapes."""
    aliases: ClassVar[Sequence[str]] = ()
    """What other programs call it, so that a message can suggest this name."""

    @classmethod
    def usual(cls, column: str) -> Self:
        """The call to suggest."""
        return cls(column)

    @classmethod
    @abstractmethod
    def called(cls, column: str, arguments: str) -> Self | Message:
        """`arguments` is all that stands between the column and the closing bracket.

        A Message says what is wrong with them.
        """


FACTORS: dict[str, type[Factor]] = {}
Registered = TypeVar("Registered", bound=type[Factor])


def register(factor: Registered) -> Registered:
    FACTORS[factor.kind] = factor
    return factor


def functions() -> list[type[Function]]:
    return [factor for factor in FACTORS.values() if issubclass(factor, Function)]


def factor_from_json(saved: Any, specs: Mapping[str, ColumnSpec]) -> Factor:
    factor = FACTORS.get(field_of(saved, "kind", str))
    spec = specs.get(field_of(saved, "column", str))
    if factor is None or spec is None or (factor.kind == "category") != (spec.kind == "category"):
        raise damaged("factors")
    return factor.from_json(saved, spec)
