"""What `linclass compare` prints."""

from linclass.cli.flags import as_flags
from linclass.core.messages import Message
from linclass.core.sections import Section
from linclass.experiment.comparing import Explanation


def comparison_sections(found: Explanation) -> list[Section]:
    sections = [Section(Message("Result"), [found.text])]
    for place, match in enumerate(found.matches, 1):
        flags = Message("Train with: {flags}", flags=as_flags(match.settings))
        sections.append(Section(Message("Match {number}", number=place), [match.text, flags]))
    return sections
