"""Cross-validation, which the page asks for once the picture is still, as it takes several fits."""

from linclass.bridge.session import Session
from linclass.bridge.wire import reply
from linclass.core.jobs import Job
from linclass.core.sections import Section
from linclass.present.headline import Headline, headline
from linclass.present.run_sections import cross_validation_section


@reply
class Validated:
    """The finished fit's headline, and the folds behind it if any could be made."""

    headline: Headline
    section: Section | None


def cross_validate(session: Session) -> Job[Validated]:
    validation = (yield from session.validation.finishing()) if session.validation else None
    section = None
    if validation:
        folds = cross_validation_section(validation)
        section = Section(folds.title, [*folds.items, *validation.notes])
    return Validated(headline(session.finished_run), section)
