"""The page hands its catalogue over, so that Python words its replies in the same language."""

from linclass.bridge.session import Session
from linclass.core import messages
from linclass.locale.compiled import Translation


def speak(session: Session, code: str, templates: dict[str, list[str]], forms: list[int]) -> None:
    messages.speak(Translation(code, templates, forms))
