"""A compiled catalogue, which the page can use without Babel."""

from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent
PLURAL_CYCLE = 100
"""Past the first hundred, every language's plural forms repeat by the hundred."""


@dataclass
class Translation:
    """A catalogue, compiled to what both Python and the page can use as it is."""

    code: str
    templates: dict[str, list[str]]
    """By the English singular, each plural form."""
    forms: list[int]
    """Which form goes with each count below two cycles."""

    def gettext(self, message: str) -> str:
        return self.templates.get(message, [message])[0]

    def ngettext(self, singular: str, plural: str, count: int) -> str:
        if singular not in self.templates:
            return singular if count == 1 else plural
        form = self.forms[min(count, PLURAL_CYCLE + count % PLURAL_CYCLE)]
        return self.templates[singular][form]
