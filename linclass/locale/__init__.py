"""The languages besides English. Each is one gettext catalogue in this folder, such as zh.po."""

from linclass.core.messages import ENGLISH, InputError, Message, series, speak
from linclass.locale.compiled import FOLDER, Translation


def languages() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po"))]


def translation(code: str) -> Translation | None:
    """None for English."""
    if code not in languages():
        raise InputError(
            Message(
                "There is no language called {name!r}. The languages are: {languages}.",
                name=code[:40],
                languages=series(languages()),
            )
        )
    if code == ENGLISH:
        return None
    from linclass.locale.catalogues import compiled, read_catalogue

    return compiled(code, read_catalogue(code))


def use_language(code: str) -> None:
    """From now on notes, errors, figures and reports are in this language, such as "zh"."""
    speak(translation(code))
