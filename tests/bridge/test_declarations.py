from dataclasses import dataclass
from pathlib import Path

import pytest

from linclass.bridge.declarations import COMMAND, Declarations, declarations
from linclass.core.arrays import Floats, Indices, Mask
from linclass.core.jobs import Job
from linclass.core.messages import Message

COMMITTED = Path(__file__).parents[2] / "web" / "src" / "bridge.d.ts"


def test_the_pages_declarations_are_up_to_date():
    is_current = COMMITTED.read_text(encoding="utf-8") == declarations()
    assert is_current, f"A reply or a setting has changed. Run: {COMMAND}"


@pytest.mark.parametrize(
    ("hint", "expected"),
    [
        (list[Message | str | None], "(string | null)[]"),
        (tuple[int, str], "[number, string]"),
        (tuple[Floats, Indices, Mask], "[Float64Array, Uint32Array, Uint8Array]"),
        (Job[dict[str, tuple[bool, ...]]], "Record<string, boolean[]>"),
    ],
)
def test_types_are_named_as_they_arrive(hint, expected):
    assert Declarations().type_of(hint) == expected


def test_what_cannot_be_declared_truly_is_refused():
    def another():
        @dataclass
        class Twin:
            size: int

        return Twin

    for hint in (set[int], complex, tuple[another(), another()]):
        with pytest.raises(TypeError):
            Declarations().type_of(hint)
