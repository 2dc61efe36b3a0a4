"""From bytes to text. The user's languages say which legacy encodings a file may be in."""

import codecs
import locale
import os
import re
import sys
from contextlib import suppress
from typing import NamedTuple

from linclass.core.arrays import IN_BROWSER
from linclass.core.jobs import Working
from linclass.core.messages import Fix, InputError, Message, Note, question, quote


class Encoding(NamedTuple):
    name: Message
    languages: str = ""
    """Those in which Windows saves text this way."""


ENCODINGS = {
    "utf-8": Encoding(Message("UTF-8")),
    "utf-16": Encoding(Message("UTF-16")),
    "cp1252": Encoding(
        Message("Western (Windows-1252)"), "af ca da de es eu fi fr gl is it nb nl nn no pt sv"
    ),
    "gb18030": Encoding(Message("Chinese (GBK)"), "zh"),
    "big5hkscs": Encoding(Message("Traditional Chinese (Big5)"), "zh-tw zh-hk zh-mo zh-hant"),
    "cp932": Encoding(Message("Japanese (Shift JIS)"), "ja"),
    "cp949": Encoding(Message("Korean (Windows-949)"), "ko"),
    "cp1251": Encoding(Message("Cyrillic (Windows-1251)"), "be bg kk mk ru sr uk"),
    "cp1250": Encoding(Message("Central European (Windows-1250)"), "bs cs hr hu pl ro sk sl sq"),
    "cp1253": Encoding(Message("Greek (Windows-1253)"), "el"),
    "cp1254": Encoding(Message("Turkish (Windows-1254)"), "az tr"),
    "cp1255": Encoding(Message("Hebrew (Windows-1255)"), "he"),
    "cp1256": Encoding(Message("Arabic (Windows-1256)"), "ar fa ur"),
    "cp1257": Encoding(Message("Baltic (Windows-1257)"), "et lt lv"),
    "cp874": Encoding(Message("Thai (Windows-874)"), "th"),
    "mac-roman": Encoding(Message("Western (Mac Roman)")),
}
_OF_LANGUAGE = {tag: codec for codec, it in ENCODINGS.items() for tag in it.languages.split()}
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
_MOST_OFFERED = 7
_BLOCK, _CONFIDENT = 2**14, 0.1


def decoding(
    data: bytes, chosen: str | None, languages: str | None
) -> Working[tuple[bytes, str, list[Note]]]:
    """The text as UTF-8, the encoding's name, and a note or a question if that is a guess."""
    legacy = legacy_encodings(languages)
    # Encodings agree on ASCII, so the evidence begins where that ends.
    blocks = range(0, len(data), _BLOCK)
    start = next((at for at in blocks if not data[at : at + _BLOCK].isascii()), None)
    evidence = data[:512] if start is None else data[start : start + 3 * _BLOCK]
    encoding, confidence = (chosen, 1.0) if chosen else _detect(evidence, legacy)
    yield
    try:
        "".encode(encoding)  # Some codecs, such as hex, are not for text.
        encoding = codecs.lookup(encoding).name
        if encoding == "utf-8" and start is None:
            return data, encoding, []
        text = data.decode(encoding)
    except UnicodeError as error:
        message = Message(
            "The file is not text in the encoding {name}. Choose another.", name=quote(encoding)
        )
        raise InputError(message, *_other_encodings(encoding)) from error
    except (LookupError, ValueError) as error:
        message = Message("There is no text encoding called {name}.", name=quote(encoding))
        raise InputError(message, *_other_encodings(encoding)) from error
    yield
    notes = []
    if not (chosen or encoding.startswith("utf") or text.isascii()):
        notes = [_remark(data, evidence, encoding, legacy if confidence < _CONFIDENT else [])]
    return data if encoding == "utf-8" else text.encode(errors="replace"), encoding, notes


def _detect(evidence: bytes, legacy: list[str]) -> tuple[str, float]:
    import chardet

    found = chardet.detect(
        evidence.replace(b"\x1a", b" "),  # Ctrl-Z, with which DOS ends a text.
        max_bytes=2 * _BLOCK,
        include_encodings=UNICODE + legacy,
        no_match_encoding=legacy[0],
        compat_names=False,
    )
    if found["encoding"] is None:
        raise InputError(
            Message(
                "This file is not a table: it may be a picture or a program. "
                "Tables can be text (such as CSV) or workbooks (xlsx, xls, ods)."
            )
        )
    return found["encoding"], found["confidence"]


def _remark(data: bytes, evidence: bytes, encoding: str, rivals: list[str]) -> Note:
    """A question if a rival reads the text too. Accents that stand alone are plainly Western."""
    words = {encoding: _telling_word(evidence, encoding)}
    if encoding != "cp1252" or re.search(rb"[\x80-\xff]{2}", evidence):
        for rival in rivals:
            with suppress(UnicodeError):
                if (word := _telling_word(evidence, rival)) not in words.values():
                    data.decode(rival)
                    words[rival] = word
    first, *others = map(quote, words.values())
    if not others:
        message = Message(
            "The file does not name its encoding. It was read as {name}, which gives {word}. "
            "If that looks wrong, choose another encoding.",
            name=encoding_name(encoding),
            word=first,
        )
        return Note("encoding", message, warning=True, offers=_other_encodings(encoding))
    message = Message(
        "The file does not name its encoding. Does it say {word} or {other}? "
        "If neither, choose another encoding.",
        word=first,
        other=others[0],
    )
    answers = [
        Fix(Message("{word}, in {name}", word=quote(it), name=encoding_name(at)), {"encoding": at})
        for at, it in words.items()
    ]
    return question("encoding", message, answers)


def encoding_name(codec: str) -> Message | str:
    return ENCODINGS[codec].name if codec in ENCODINGS else codec


def _system_languages() -> str:
    if IN_BROWSER:
        return ""  # The page names them, so that a lesson reads the same in every browser.
    if sys.platform == "win32":
        from ctypes import windll

        return locale.windows_locale.get(windll.kernel32.GetUserDefaultLCID(), "")
    names = ("LC_ALL", "LC_CTYPE", "LANG")
    return next(filter(None, map(os.environ.get, names)), "")


def legacy_encodings(languages: str | None) -> list[str]:
    """Few, since a table has few letters to judge by: given all, chardet misreads € and £."""
    languages = _system_languages() if languages is None else languages
    tags = re.findall(r"(?:^|[,:\s])([a-z]+)(?:[-_]([a-z]+))?", languages.lower())
    own = [_OF_LANGUAGE.get(f"{tag}-{region}", _OF_LANGUAGE.get(tag)) for tag, region in tags]
    # English says little about a user's files, and many who read Chinese work in it.
    if not any(own):
        return ["cp1252", "gb18030"]
    return list(dict.fromkeys(filter(None, [own[0] or "cp1252", *own])))


def _other_encodings(used: str) -> list[Fix]:
    return [
        Fix(Message("Read as {name}", name=it.name), {"encoding": codec})
        for codec, it in ENCODINGS.items()
        if codec not in (used, "utf-16")
    ][:_MOST_OFFERED]


def _telling_word(evidence: bytes, encoding: str) -> str:
    """The first that is more than ASCII."""
    words = re.findall(r'[^\t\r\n ,;|"]{1,40}', evidence.decode(encoding, "replace"))
    return next((word for word in words if not word.isascii()), "")
