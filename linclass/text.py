"""Users' text, made safe to show."""

import unicodedata

# Joiners shape Persian, Indic scripts and emoji. Other invisible characters can reorder a line.
_JOINERS = "\u200c\u200d"
_UNSHOWABLE = ("Cc", "Cf", "Cs", "Zl", "Zp", "Zs")


def printable(text: str) -> str:
    """One line, with a space for each character that a terminal obeys or XML forbids."""
    if text.isprintable():
        return text
    return "".join(" " if _is_unshowable(letter) else letter for letter in text)


def _is_unshowable(letter: str) -> bool:
    if letter in _JOINERS:
        return False
    return unicodedata.category(letter) in _UNSHOWABLE or letter in "\ufffe\uffff"
