"""Headers whose names are numbers or dates, and so look like a row of data."""

import re
from collections.abc import Iterable
from itertools import pairwise

from linclass.read.dates import is_date
from linclass.read.spelling import is_missing_number, spelled_number
from linclass.read.vocabulary import is_label_name

_PLAIN_NUMBER = re.compile(r"-?\d+(?:\.\d*)?")
_YEAR = re.compile(r"(?:19|20)\d\d")


def are_named_by_values(cells: list[str], rows: Iterable[list[str]], width: int) -> bool:
    """Headers such as "400, 450, 500, class": wavelengths, years or dates, and the label."""
    below = [row for row in rows if len(row) == width and row != cells]
    if len(cells) != width or len(below) < 2 or not all(cells[1:]):
        return False
    words = {at: cell for at, cell in enumerate(cells) if cell and not is_value(cell)}
    if not 0 < len(words) <= len(cells) - 2 or any(map(is_missing_number, words.values())):
        return False
    if any(row[at].casefold() == word.casefold() for at, word in words.items() for row in below):
        return False
    # One letter may be a class, as in a table of letters.
    if any(is_label_name(word) and len(word) > 1 for word in words.values()):
        return True
    values = {at: cell for at, cell in enumerate(cells) if cell and at not in words}
    return len(values) > 1 and all(
        _is_time(cell) and not any(_is_time(row[at]) for row in below)
        for at, cell in values.items()
    )


def count_up(cells: list[str], body: list[list[str]], width: int) -> bool:
    """Headers such as "0, 1, 2, label", as pandas writes them, or "2022, 2023, 2024"."""
    numbered = [column for column, cell in enumerate(cells) if _PLAIN_NUMBER.fullmatch(cell)]
    names = [cells[column] for column in numbered]
    if len(names) < 2 or not names[0].isdigit() or len(names[0]) > 4:
        return False
    first = int(names[0])
    if names != [str(first + step) for step in range(len(names))] or cells in body:
        return False
    below = [[row[column] for row in body] for column in numbered if column < width]
    if 1900 < first < 2100:
        return not any(_YEAR.fullmatch(cell) for part in below for cell in part)
    if first <= 1 and any(is_label_name(cell) and len(cell) > 1 for cell in cells):
        return True
    over_row_numbers = not cells[0] and all(row[0].isdigit() for row in body)
    # The last column may be a label, and so hold whole numbers.
    over_fractions = len(names) == len(cells) and not any(
        cell.lstrip("-").isdigit() for part in below[: max(2, len(below) - 1)] for cell in part
    )
    return first == 0 and (over_row_numbers or over_fractions or len(names) >= 8)


def count_columns(cells: list[str], below: list[list[str]]) -> bool:
    """Whether "0, 1, 2, 3" over whole numbers is pandas' header: as data it would not fit in."""
    # Joined to its features, a label is column 0 again.
    names = cells[:-1] if cells[-1] == "0" else cells
    counts = ([str(start + at) for at in range(len(names))] for start in (0, 1))
    if len(names) < 3 or names not in counts or cells in below:
        return False
    outside = []
    for at, name in enumerate(cells):
        numbers = [it.with_point for row in below if (it := spelled_number(row[at]))]
        # The first column may count the rows, and so begin below all the others.
        outside.append(not numbers or not min(numbers) - (at == 0) <= int(name) <= max(numbers))
    if names[0] == "1":
        return outside[-1] and sum(outside) >= 2
    return outside[-1] or sum(outside) >= (1 if len(names) > 3 else 2)


def are_a_scale(cells: list[str], below: list[list[str]]) -> bool:
    """Such as "450, 550, 650, 750, ripe": even steps and a word, none of which comes again."""
    numbers = [float(cell) for cell in cells if _PLAIN_NUMBER.fullmatch(cell)]
    words = [cell for cell in cells if not _PLAIN_NUMBER.fullmatch(cell)]
    steps = {round(b - a, 9) for a, b in pairwise(numbers)}
    if len(numbers) < 4 or len(steps) > 1 or not rise(cells) or len(words) != 1:
        return False
    is_name = len(words[0]) > 1 and not is_missing_number(words[0])
    return is_name and not any(row[at] == cell for row in below for at, cell in enumerate(cells))


def rise(cells: list[str]) -> bool:
    """Such as "450, 550, 650, ripe": most cells are numbers, and each is above the one before."""
    numbers = [float(cell) for cell in cells if _PLAIN_NUMBER.fullmatch(cell)]
    return len(numbers) >= max(2, len(cells) / 2) and all(a < b for a, b in pairwise(numbers))


def _is_time(cell: str) -> bool:
    return bool(_YEAR.fullmatch(cell)) or is_date(cell)


def is_value(cell: str) -> bool:
    return bool(_PLAIN_NUMBER.fullmatch(cell) or spelled_number(cell)) or is_date(cell)
