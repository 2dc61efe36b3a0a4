"""The codebook as a file: that of the open table, and one that the user opens for it."""

from linclass.bridge.exports import Download
from linclass.bridge.session import Session
from linclass.codebook.schema import load_codebook
from linclass.core.messages import InputError, Message
from linclass.experiment.settings import Settings


def codebook_file(session: Session) -> Download:
    session.require_answers()
    if session.dataset is None:
        raise InputError(Message("There is no codebook until the table can be read."))
    text = session.dataset.codebook_text(session.settings.reference)
    return Download("codebook.json", text.encode())


def open_codebook(session: Session, data: bytes = b"") -> dict[str, object]:
    """The settings that make a table obey it. Earlier choices for the columns would overrule it."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(Message("It is not JSON in UTF-8.")) from None
    if not text.lstrip().startswith("{"):  # Any other text would be taken for a file's name.
        raise InputError(Message("It is not a codebook."))
    try:
        codebook = load_codebook(text)
    except InputError as error:
        raise InputError(error.text) from None  # Its offers are for a codebook that is in use.
    settings = Settings(codebook=codebook.to_text()).of_stage("columns")
    del settings["test_where"]
    return settings
