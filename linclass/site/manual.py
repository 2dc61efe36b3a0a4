"""Help: the pages of docs/ and the glossary as one HTML file, with formulas as MathML."""

import base64
import re
from collections.abc import Callable, Iterator, Mapping
from html import escape
from itertools import pairwise
from string import Template
from typing import NamedTuple

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from linclass.core.messages import Message, spoken_language
from linclass.present.glossary import glossary
from linclass.site.toolchain import WEB

DOCS = WEB.with_name("docs")
WORKED_EXAMPLES = ("student", "teacher", "analyst")
PAGES = (
    *WORKED_EXAMPLES,
    "playground",
    "lecture",
    "data",
    "terms",
    "statistics",
    "paper",
    "methods",
    "cli",
    "python",
    "formats",
    "hosting",
    "performance",
)
"""In the order of reading. Those for developers are left out."""
_LINK_TO_PAGE = re.compile(r"(?:([\w-]+)\.md)?(?:#(.+))?")
_MEDIA_TYPES = {".png": "image/png", ".csv": "text/csv"}
_COMMENT = re.compile(r"(?<=# ).*[A-Za-z]{2}.*")
_MEASURE = re.compile(r"([\d.,]+)(?: to ([\d.,]+))?((?: (?:m?s|[kM]B))?(?: \([a-z-]+\))?)")
"""Such as "1.5 to 1.6" or "98 ms (lbfgs)". A new run of a benchmark needs no translator."""

Wording = Callable[[str], str]


class Chapter(NamedTuple):
    anchor: str
    title: str
    html: str


def manual_page(translated: Mapping[str, str]) -> bytes:
    """`translated` holds the paragraphs in the language being spoken, by their English."""
    chapters = [chapter(name, _markdown(name), lambda it: translated.get(it, it)) for name in PAGES]
    chapters.insert(PAGES.index("playground") + 1, _glossary())
    page = Template((WEB / "help.html").read_text("utf-8")).substitute(
        language=spoken_language(),
        title=Message("linclass help"),
        contents_name=Message("Contents"),
        contents="\n".join(f'<a href="#{it.anchor}">{escape(it.title)}</a>' for it in chapters),
        chapters="\n".join(f"<section>\n{it.html}</section>" for it in chapters),
    )
    return page.encode()


def paragraphs(name: str) -> list[str]:
    """All that there is to translate on a page: paragraphs, headings, cells and comments."""
    found: list[str] = []

    def noted(paragraph: str) -> str:
        found.append(paragraph)
        return paragraph

    chapter(name, _markdown(name), noted)
    return found


def chapter(name: str, markdown: str, worded: Wording = str) -> Chapter:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    # As on GitHub, "$5 or $6" is no formula.
    parser.use(dollarmath_plugin, allow_space=False, allow_labels=False, renderer=_mathml)
    tokens = parser.parse(markdown)
    # Before the words change, so that a link leads to the same place in every language.
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", name if token.tag == "h1" else _anchor(name, following.content))
    for token in tokens:
        if token.type == "fence":
            token.content = _COMMENT.sub(lambda comment: worded(comment[0]), token.content)
        elif token.type == "inline" and _has_words(token):
            token.content = _in_own_words(" ".join(token.content.split()), worded)
            token.children = parser.parseInline(token.content)[0].children
    for token in _all_of(tokens):
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{int(token.tag[1]) + 1}"
        elif token.type in ("table_open", "fence"):
            token.attrSet("tabindex", "0")  # They scroll sideways, by keyboard too.
        elif token.type == "image":
            token.attrSet("src", _embedded(str(token.attrGet("src"))))
        elif token.type == "link_open":
            _redirect(token, name)
    return Chapter(name, tokens[1].content, parser.renderer.render(tokens, parser.options, {}))


def _in_own_words(text: str, worded: Wording) -> str:
    if not (measure := _MEASURE.fullmatch(text)):
        return worded(text)
    low, high, unit = measure.groups()
    return f"{Message('{low} to {high}', low=low, high=high)}{unit}" if high else text


def _markdown(name: str) -> str:
    return (DOCS / f"{name}.md").read_text("utf-8")


def _has_words(inline: Token) -> bool:
    """A picture's words are its alt text."""
    texts = (it.content for it in _all_of(inline.children or []) if it.type == "text")
    return any(re.search("[A-Za-z]{2}", text) for text in texts)


def _all_of(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        yield from _all_of(token.children or [])


def _anchor(page: str, heading: str) -> str:
    """GitHub's name for the heading, after its page's."""
    return f"{page}/" + re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _redirect(link: Token, page: str) -> None:
    """Turns a link to another file of docs/ into one that works within Help."""
    target = str(link.attrGet("href"))
    if found := _LINK_TO_PAGE.fullmatch(target):
        other, heading = found[1] or page, found[2]
        link.attrSet("href", f"#{_anchor(other, heading) if heading else other}")
    elif target.startswith("examples/"):
        link.attrSet("href", _embedded(target))
        link.attrSet("download", target.removeprefix("examples/"))


def _embedded(path: str) -> str:
    """A file of docs/ as a data URL, so that Help stays one file, which works offline."""
    file = DOCS / path
    return f"data:{_MEDIA_TYPES[file.suffix]};base64,{base64.b64encode(file.read_bytes()).decode()}"


def _mathml(tex: str, options: dict[str, bool]) -> str:
    return convert(tex, display="block" if options["display_mode"] else "inline")


def _glossary() -> Chapter:
    """In the order of the English names, which a translation gives beside its own."""
    lines = []
    for entry in sorted(glossary(), key=lambda it: it.names[0].template.casefold()):
        own, english = entry.names[0], entry.names[0].template
        both = Message("{own} ({english})", own=own, english=english)
        name = own if str(own) == english else both
        lines.append(f"<dt>{escape(str(name))}</dt><dd>{escape(str(entry.meaning))}</dd>\n")
    title = str(Message("Glossary"))
    return Chapter("glossary", title, f'<h2 id="glossary">{title}</h2>\n<dl>{"".join(lines)}</dl>')
