"""The marks that a Chinese input method types in place of a table's own."""

import re
from collections import Counter

COMMAS = (",", "，")
_NARROW = str.maketrans("［］【】（），；＝＃‘’“”", "[][](),;=#''\"\"")
_STRING_OR_MARK = re.compile(r"""'.*?(?<!\\)'|".*?(?<!\\)"|‘.*?’|“.*?”|[^\0-\x7f]""")


def with_narrow_marks(code: str) -> str:
    """A Python list as Python would have it. What stands between quotation marks stays."""

    def narrowed(found: re.Match[str]) -> str:
        first, rest = found[0][0], found[0][1:]
        return first.translate(_NARROW) + rest[:-1] + rest[-1:].translate(_NARROW)

    return code if code.isascii() else _STRING_OR_MARK.sub(narrowed, code)


def with_one_comma(data: bytes, head: str, separator: str) -> bytes:
    """Lines that have the usual number of cells only if both commas count get the separator's."""
    (other,) = set(COMMAS) - {separator}
    lines = [it for it in head.split("\n", 200)[:200] if '"' not in it]
    if not any(other in line for line in lines):
        return data
    own = [line.count(separator) for line in lines]
    both = [count + line.count(other) for count, line in zip(own, lines, strict=True)]
    # Of two counts that suit as many lines, the one that needs no mending comes first.
    usual = max(
        (Counter(counts).most_common(1)[0][0] for counts in (own, both)),
        key=lambda count: sum(count in pair for pair in zip(own, both, strict=True)),
    )
    if any(alone == usual != total for alone, total in zip(own, both, strict=True)):
        return data  # Some cells hold the other comma, so a short line may be just that.
    mark, stray = separator.encode(), other.encode()
    return b"\n".join(
        line.replace(stray, mark)
        if b'"' not in line and line.count(mark) + line.count(stray) == usual
        else line
        for line in data.split(b"\n")
    )
