"""Finds fonts for a figure's letters: Matplotlib's own, then our Chinese one, then the system's."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure
from matplotlib.font_manager import findSystemFonts, fontManager, get_font
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from linclass.core.messages import InputError, Message, quote

FONT = "DejaVu Sans"
CHINESE = "linclass Chinese"
CHINESE_FILE = Path(__file__).with_name("chinese_font") / "regular.ttf"
"""scripts/make_chinese_font.py makes it."""
CHINESE_LETTER = re.compile(
    "[\u2460-\u24ff\u2e80-\u312f\u3220-\u325f\u3280-\u9fff\uf900-\ufaff\ufe30-\ufe6f\uff00-\uffef]"
)
"""The font has none but these, so the page need not fetch it to learn that it lacks a letter."""
_CHINESE_OF_SYSTEMS = ("Noto Sans SC", "Noto Sans CJK SC", "PingFang SC", "Microsoft YaHei")
_SHAPES_TEXT = matplotlib.__version_info__ >= (3, 11)


class NoFontError(InputError):
    letters: Message
    """Some of those that cannot be drawn, quoted."""


@cache
def usual_font() -> FT2Font:
    font = FT2Font(str(Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")))
    font.set_size(100, 72)
    return font


def find_fonts(figure: Figure, format: str) -> list[str]:
    """Sets the figure's text in fonts that have all its letters, and names any added."""
    letters = _letters_in(figure)
    # Older Matplotlib sets letters one by one from the left, which garbles many scripts.
    garbled = set() if _SHAPES_TEXT else set(filter(_needs_shaping, letters))
    missing = _lacking(usual_font(), letters)
    added = []
    for name, font in _further_fonts(missing) if missing else ():
        if (left := _lacking(font, missing)) != missing:
            added.append(name)
            missing = left
        if not missing:
            break
    if missing | garbled:
        raise _refusal(format, missing | garbled)
    for text in figure.findobj(Text) if added else ():
        text.set_fontfamily([FONT, *added])
    return added


def _refusal(format: str, failing: set[str]) -> NoFontError:
    letters = quote("".join(sorted(failing)[:8]))
    error = NoFontError(
        Message(
            "A {format} figure cannot show {letters}, since no font here can draw that. "
            "Choose SVG, whose text is drawn by the program that opens it.",
            format=format.upper(),
            letters=letters,
        )
    )
    error.letters = letters
    return error


def viewers_fonts(figure: Figure) -> tuple[str, ...]:
    """For an SVG. Left to itself, a viewer may mix Japanese forms and serifs into Chinese text."""
    return _CHINESE_OF_SYSTEMS if any(map(CHINESE_LETTER.match, _letters_in(figure))) else ()


def _letters_in(figure: Figure) -> set[str]:
    return {letter for text in figure.findobj(Text) for letter in text.get_text()} - {"\n"}


def _lacking(font: FT2Font, letters: set[str]) -> set[str]:
    return {letter for letter in letters if not font.get_char_index(ord(letter))}


def _needs_shaping(letter: str) -> bool:
    is_indic = "\u0900" <= letter <= "\u0dff"
    return is_indic or unicodedata.bidirectional(letter) in ("R", "AL")


def _further_fonts(missing: set[str]) -> Iterator[tuple[str, FT2Font]]:
    if any(map(CHINESE_LETTER.match, missing)):
        yield CHINESE, _chinese_font()
    yield from _installed_fonts()


def _chinese_font() -> FT2Font:
    if not CHINESE_FILE.exists():
        # The page fetches it as it does a package, and then asks again.
        raise ModuleNotFoundError(str(CHINESE_FILE), name="chinese_font")
    if all(entry.name != CHINESE for entry in fontManager.ttflist):
        fontManager.addfont(CHINESE_FILE)
    return get_font(CHINESE_FILE)


def _installed_fonts() -> Iterator[tuple[str, FT2Font]]:
    """Upright fonts of normal weight, sans-serif first. Matplotlib's own are for mathematics,
    or draw a box for every letter."""
    # Matplotlib lists the system's fonts once, and so misses any that were installed since.
    for path in set(findSystemFonts()) - {entry.fname for entry in fontManager.ttflist}:
        with suppress(OSError, RuntimeError, ValueError):
            fontManager.addfont(path)
    own = matplotlib.get_data_path()
    entries = [
        entry
        for entry in fontManager.ttflist
        if (entry.style, entry.weight) == ("normal", 400)
        and not entry.fname.startswith(own)
        and "lastresort" not in entry.name.replace(" ", "").lower()
    ]
    for entry in sorted(entries, key=lambda it: ("Sans" not in it.name, it.name)):
        try:
            yield entry.name, get_font(entry.fname)
        except (OSError, RuntimeError):
            continue  # Matplotlib's list of fonts outlives the fonts.
