"""Each translation as the page loads it: a script with all its words, and its own Help."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from babel import Locale

from linclass.bridge.catalogue import PageCatalogue
from linclass.bridge.wire import pack
from linclass.core.messages import ENGLISH, speaking
from linclass.locale import languages
from linclass.locale.catalogues import compiled, help_paragraphs, read_catalogue
from linclass.locale.compiled import Translation
from linclass.site.manual import manual_page


class LanguageFiles(NamedTuple):
    code: str
    own_name: str
    script: bytes
    help: bytes


def language_files(first_screen: PageCatalogue) -> Iterator[LanguageFiles]:
    for code in languages():
        if code != ENGLISH:
            catalogue = read_catalogue(code)
            words = compiled(code, catalogue)
            with speaking(words):
                manual = manual_page(help_paragraphs(catalogue))
            name = Locale.parse(code).display_name or code
            yield LanguageFiles(code, name, language_script(words, first_screen), manual)


def language_script(words: Translation, first_screen: PageCatalogue) -> bytes:
    """A script, since nothing else can be loaded by a page that was opened as a file."""
    with speaking(words):
        answer, _ = pack("value", first_screen)
    content = {"words": vars(words), "firstScreen": json.loads(answer)["value"]}
    literal = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    script = f"(self.linclassLanguages = self.linclassLanguages || {{}}).{words.code} = {literal};"
    # The mark overrules whatever encoding the host claims.
    return script.encode("utf-8-sig")
