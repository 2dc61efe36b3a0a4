"""The call behind "Why do my numbers differ?"."""

from linclass.bridge.session import Session
from linclass.core.jobs import Job
from linclass.experiment.comparing import Explanation, comparing


def compare(session: Session, weights: str) -> Job[Explanation]:
    return (yield from comparing(session.run.prepared.dataset, session.settings, weights))
