"""Reads and compiles the catalogues with Babel. The page gets the result, and never loads this."""

import gettext

from babel.messages import Message as Entry
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po

from linclass.core.messages import IN_CONTEXT
from linclass.locale.compiled import FOLDER, PLURAL_CYCLE, Translation

HELP = "help"
"""The context of the manual's paragraphs, which are Markdown and not templates."""


def read_catalogue(code: str) -> Catalog:
    with (FOLDER / f"{code}.po").open("rb") as file:
        return read_po(file, locale=code, ignore_obsolete=True, abort_invalid=True)


def compiled(code: str, catalogue: Catalog) -> Translation:
    form_of = gettext.c2py(catalogue.plural_expr)
    forms = [form_of(count) for count in range(2 * PLURAL_CYCLE)]
    templates = {key_of(it): as_forms(it.string) for it in _done(catalogue) if it.context != HELP}
    return Translation(code, templates, forms)


def help_paragraphs(catalogue: Catalog) -> dict[str, str]:
    return {str(it.id): str(it.string) for it in _done(catalogue) if it.context == HELP}


def key_of(entry: Entry) -> str:
    return IN_CONTEXT.join(filter(None, [entry.context, as_forms(entry.id)[0]]))


def as_forms(text: str | list[str] | tuple[str, ...] | None) -> list[str]:
    return list(text) if isinstance(text, list | tuple) else [text or ""]


def _done(catalogue: Catalog) -> list[Entry]:
    return [it for it in catalogue if it.id and all(as_forms(it.string)) and not it.fuzzy]
