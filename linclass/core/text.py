"""Users' text, made safe to show, and where a line of it may end."""

import re
import unicodedata

# Joiners shape Persian, Indic scripts and emoji. Other invisible characters can reorder a line.
_JOINERS = "\u200c\u200d"
_UNSHOWABLE = ("Cc", "Cf", "Cs", "Zl", "Zp", "Zs")
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
_OPENING, _CLOSING = "（【《「『“‘(", "，。、；：？！）】》」』”’…%％,.;:?!)"
# At a space, or beside a Chinese letter unless that would strand a bracket or a stop.
LINE_BREAK = re.compile(f"(?= )|(?<![{_OPENING} ])(?:(?<=[{_WIDE}])|(?=[{_WIDE}]))(?![{_CLOSING}])")


def printable(text: str) -> str:
    """One line, with a space for each character that a terminal obeys or XML forbids."""
    if text.isprintable():
        return text
    return "".join(" " if _is_unshowable(letter) else letter for letter in text)


def _is_unshowable(letter: str) -> bool:
    if letter in _JOINERS:
        return False
    return unicodedata.category(letter) in _UNSHOWABLE or letter in "\ufffe\uffff"
