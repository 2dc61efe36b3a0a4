"""Brings the catalogues in linclass/locale/ up to date with the source and the manual.

python3 build.py translate        all of them
python3 build.py translate CODE   this one, which is begun if it is new
"""

import ast
import re
import sys
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Message as Entry
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from linclass.core.messages import ENGLISH, IN_CONTEXT, Message
from linclass.examples import examples
from linclass.examples.lessons import lessons
from linclass.locale import languages
from linclass.locale.catalogues import HELP, as_forms, read_catalogue
from linclass.locale.compiled import FOLDER
from linclass.site.manual import PAGES, paragraphs

ROOT = Path(__file__).resolve().parents[1]
_LITERAL = r"""("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
_SAID = re.compile(
    rf"(?<!`)\b(?:say(?:Around)?\(\s*{_LITERAL}|plural\(\s*{_LITERAL},\s*{_LITERAL})"
)
_PLACEHOLDER = re.compile(r"\{(?:[^{}]|\{\w+\})*\}|[{}]")
_FLAG = re.compile(r"(?<![A-Za-z-])--[A-Za-z][A-Za-z0-9-]*")
_CODE_FORMULA_OR_LINK = re.compile(r"``.+?``|`[^`]+`|\$\S(?:[^$`]*[^\s$`])?\$|\]\([^)]+\)")


def template() -> Catalog:
    """Every text that a user reads, with the files that it stands in."""
    found = Catalog(project="linclass")

    def add(text: str | tuple[str, ...], place: str, context: str | None = None) -> None:
        found.add(text, locations=[(place, 0)], context=context)

    for pattern, find in (("linclass/**/*.py", in_python), ("web/src/**/*.js*", in_javascript)):
        for path in sorted(ROOT.glob(pattern)):
            for key, *plural in find(path.read_text("utf-8")):
                sense, _, text = key.rpartition(IN_CONTEXT)
                place = path.relative_to(ROOT).as_posix()
                add((text, *plural) if plural else text, place, sense or None)
    for file, listed in (("catalogue.toml", examples()), ("lessons.toml", lessons())):
        for message in _messages_in(list(listed.values())):
            add(message.template, f"linclass/examples/{file}")
    for name in PAGES:
        for paragraph in paragraphs(name):
            add(paragraph, f"docs/{name}.md", HELP)
    return found


def in_python(source: str) -> Iterator[tuple[str, ...]]:
    """Babel's own scanners miss calls inside an f-string, and those beside a JavaScript one."""
    calls = [it for it in ast.walk(ast.parse(source)) if isinstance(it, ast.Call)]
    for call in sorted(calls, key=lambda it: it.lineno):
        match call.func, call.args:
            case ast.Name("Message"), [ast.Constant(str(text))]:
                yield (text,)
            case ast.Name("Plural"), [ast.Constant(str(one)), ast.Constant(str(many)), _]:
                yield one, many
            case ast.Name("Homonym"), [ast.Constant(str(sense)), ast.Constant(str(text))]:
                yield (sense + IN_CONTEXT + text,)


def in_javascript(source: str) -> Iterator[tuple[str, ...]]:
    for literals in _SAID.findall(source):
        yield tuple(map(ast.literal_eval, filter(None, literals)))


def _messages_in(data: object) -> Iterator[Message]:
    if isinstance(data, Message):
        yield data
    elif isinstance(data, list | tuple):
        for item in data:
            yield from _messages_in(item)
    elif is_dataclass(data):
        yield from _messages_in([getattr(data, it.name) for it in fields(data)])


def faults(catalogue: Catalog, wanted: Catalog) -> Iterator[str]:
    for entry in filter(lambda it: it.id, wanted):
        own = catalogue.get(entry.id, entry.context)
        if own is None or own.id != entry.id or own.fuzzy or not all(as_forms(own.string)):
            yield f"Not translated: {entry.id!r}"
        elif differences := _differences(own):
            yield f"{differences} must be in both or neither: {entry.id!r}"
    for entry in filter(lambda it: it.id, catalogue):
        if wanted.get(entry.id, entry.context) is None:
            yield f"No longer used: {entry.id!r}"


def _differences(entry: Entry) -> list[str]:
    """Among what must stay as it is. Of a plural, any one English form may be the pattern."""
    kept = _CODE_FORMULA_OR_LINK if entry.context == HELP else _PLACEHOLDER

    def parts(text: str) -> set[str]:
        return {*kept.findall(text), *_FLAG.findall(text)}

    *singular, plural = map(parts, as_forms(entry.id))
    *others, last = map(parts, as_forms(entry.string))
    odd = [last ^ plural, *(it ^ plural for it in others if it not in singular)]
    return sorted(set().union(*odd))


def save(code: str, catalogue: Catalog) -> None:
    catalogue.version = ""  # It goes with the source beside it.
    for entry in catalogue:
        entry.flags &= {"fuzzy"}  # Babel takes "5% of" for a format, and tools would check it.
    with (FOLDER / f"{code}.po").open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


def _new_catalogue(code: str) -> Catalog:
    return Catalog(
        code,
        header_comment="# docs/languages.md says how to keep this file.",
        project="linclass",
        msgid_bugs_address=" ",
        revision_date=datetime.now(UTC),
        last_translator="the linclass authors",
        language_team="the linclass authors",
        fuzzy=False,
    )


def main(codes: list[str]) -> None:
    wanted = template()
    for code in codes or [it for it in languages() if it != ENGLISH]:
        catalogue = read_catalogue(code) if code in languages() else _new_catalogue(code)
        catalogue.update(wanted, update_creation_date=False)
        save(code, catalogue)
        found = list(faults(catalogue, wanted))
        print(*found[:20], f"{code}.po: {len(found):,} of {len(wanted):,} to do", sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
