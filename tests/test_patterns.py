"""Regular expressions mean the same on every Python that linclass supports."""

import re
from pathlib import Path

SOURCES = sorted((Path(__file__).parents[1] / "linclass").rglob("*.py"))
# An escape, a set of characters, the start of a group, or its end with any possessive repeat.
_PART = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]])*\]|(?P<start>\((?:\?>)?)|(?P<end>\)(?:[*+?]\+)?)")


def has_loose_possessive_group(line):
    starts = []
    for part in _PART.finditer(line):
        if part["start"]:
            starts.append(part["start"])
        elif part["end"] and (starts.pop() if starts else "") != "(?>" and part["end"] != ")":
            return True
    return False


def test_a_group_that_repeats_possessively_is_atomic():
    """Before 3.11.5, as on Debian 12, `(?:ab?c)*+` keeps what its last, failed try consumed."""
    assert has_loose_possessive_group(r"(?:[)]|(?>a)\))*+")
    assert not has_loose_possessive_group(r"(?>[(]|(?:a)\()*+(?:b)*")
    lines = (line for path in SOURCES for line in path.read_text("utf-8").splitlines())
    assert [line for line in lines if has_loose_possessive_group(line)] == []
