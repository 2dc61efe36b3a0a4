"""From bytes to text. The user's languages say which legacy encodings a file may be in."""

import codecs
import locale
import os
import re
import sys
from typing import NamedTuple

from linclass.core.arrays import IN_BROWSER
from linclass.core.jobs import Working
from linclass.core.messages import Fix, InputError, Message, Note, quote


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
_EVERYWHERE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
_MOST_OFFERED = 7
_GLANCE, _HEAD, _LONG_TEXT, _BLOCK = 2**9, 2**12, 2**15, 2**20
_LINE_END = re.compile(rb"[\r\n]")


def decoding(
    data: bytes, chosen: str | None, languages: str | None
) -> Working[tuple[bytes, str, list[Note]]]:
    """The text as UTF-8, the encoding's name, and a note when that encoding is a guess."""
    languages = _system_languages() if languages is None else languages
    is_ascii = data.isascii()
    yield
    encoding = chosen or _detect(
        data[:_GLANCE] if is_ascii else (yield from _sampling(data)), languages
    )
    yield
    if is_ascii and not chosen and not encoding.startswith("utf-16"):
        return data, "utf-8", []  # Nothing was guessed, since the others agree on ASCII.
    try:
        "".encode(encoding)  # Some codecs, such as hex, are not for text.
        encoding = codecs.lookup(encoding).name
        data, first_word = yield from _recoding(data, encoding)
    except UnicodeError as error:
        message = Message(
            "The file is not text in the encoding {name}. Choose another.", name=quote(encoding)
        )
        raise InputError(message, *_other_encodings(encoding)) from error
    except (LookupError, ValueError) as error:
        message = Message("There is no text encoding called {name}.", name=quote(encoding))
        raise InputError(message, *_other_encodings(encoding)) from error
    if chosen or encoding.startswith("utf"):
        return data, encoding, []
    message = Message(
        "The file does not name its encoding. It was read as {name}, which gives {word}. "
        "If that looks wrong, choose another encoding.",
        name=encoding_name(encoding),
        word=quote(first_word),
    )
    offers = _other_encodings(encoding)
    return data, encoding, [Note("encoding", message, warning=True, offers=offers)]


def _sampling(data: bytes) -> Working[bytes]:
    """Of a long text: its start, and lines from anywhere that are more than ASCII."""
    if len(data) <= _LONG_TEXT or b"\0" in data[:_HEAD]:  # UTF-16 cannot be cut into lines so.
        return data[:_LONG_TEXT]
    start = _next_line(data, _HEAD)
    lines, room, is_utf8 = [data[:start]], _LONG_TEXT, _is_utf8(data[:start])
    while start < len(data) and (room > 0 or is_utf8):
        block = data[start : _next_line(data, start + _LONG_TEXT)]
        start += len(block)
        if not block.isascii():
            spoils = is_utf8 and not _is_utf8(block)  # The only proof may come last.
            if room > 0 or spoils:
                lines.append(b"".join(it for it in block.splitlines(True) if not it.isascii()))
                room, is_utf8 = room - len(lines[-1]), is_utf8 and not spoils
        yield
    return b"".join(lines)


def _next_line(data: bytes, start: int) -> int:
    end = _LINE_END.search(data, start)
    return end.end() if end else len(data)


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeError:
        return False
    return True


def _recoding(data: bytes, encoding: str) -> Working[tuple[bytes, str]]:
    """The text as UTF-8, and its first word that another encoding would spell differently."""
    if encoding == "utf-16" and not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16-le"
    blocks, word = [], ""
    pieces = (data[at : at + _BLOCK] for at in range(0, len(data), _BLOCK))
    for text in codecs.iterdecode(pieces, encoding):
        if encoding != "utf-8":
            blocks.append(text.encode(errors="replace"))
            word = word or ("" if text.isascii() else _telling_word(text))
        yield
    return data if encoding == "utf-8" else b"".join(blocks), word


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


def _candidates(languages: str) -> list[str]:
    """Few, since a table has few letters to judge by: given all, chardet misreads € and £."""
    tags = re.findall(r"(?:^|[,:\s])([a-z]+)(?:[-_]([a-z]+))?", languages.lower())
    own = (_OF_LANGUAGE.get(f"{tag}-{region}", _OF_LANGUAGE.get(tag)) for tag, region in tags)
    # English says little about a user's files, and many who read Chinese work in it.
    return _EVERYWHERE + (list(filter(None, own)) or ["gb18030"])


def _detect(data: bytes, languages: str) -> str:
    import chardet

    found = chardet.detect(
        data.replace(b"\x1a", b" "),  # Ctrl-Z, with which DOS ends a text.
        max_bytes=len(data),
        include_encodings=_candidates(languages),
        compat_names=False,
    )["encoding"]
    if found is None:
        raise InputError(
            Message(
                "This file is not a table: it may be a picture or a program. "
                "Tables can be text (such as CSV) or workbooks (xlsx, xls, ods)."
            )
        )
    return found


def _other_encodings(used: str) -> list[Fix]:
    return [
        Fix(Message("Read as {name}", name=it.name), {"encoding": codec})
        for codec, it in ENCODINGS.items()
        if codec not in (used, "utf-16")
    ][:_MOST_OFFERED]


def _telling_word(text: str) -> str:
    first = next(re.finditer(r"[^\x00-\x7f]", text)).start()
    words = re.findall(r'[^\t\r\n ,;|"]+', text[max(first - 20, 0) : first + 20])
    return str(next(word for word in words if not word.isascii()))
