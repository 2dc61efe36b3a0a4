"""Which language the terminal speaks: that of --language, or else the locale's."""

import locale
import os
import re
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import pairwise, takewhile

from linclass.core.messages import speaking
from linclass.locale import languages, translation

FLAG = "--language"
_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
"""In gettext's order."""


def speaking_for(arguments: Sequence[str]) -> AbstractContextManager[None]:
    """The flag is found before click parses anything, so that help and mistakes obey it too."""
    before_operands = takewhile(lambda it: it != "--", arguments)
    words = [word for argument in before_operands for word in argument.split("=", 1)]
    asked = [value for flag, value in pairwise(words) if flag == FLAG][-1:]
    known = languages()
    code = next((it for it in (*asked, *_of_locale()) if it in known), None)
    return speaking(translation(code)) if code else nullcontext()


def _of_locale() -> list[str]:
    names = next(filter(None, map(os.environ.get, _VARIABLES)), "")
    if sys.platform == "win32" and not names:
        import ctypes

        names = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return re.findall("(?:^|:)([a-z]+)", names)
