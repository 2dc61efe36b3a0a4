"""Terms as sentences and tables name them. Only the intercept's name is not the user's."""

from collections.abc import Sequence

from linclass.core.messages import SHOWN, Message, listed, quote

INTERCEPT = Message("intercept")


def quoted_terms(terms: Sequence[str], places: Sequence[int]) -> Message:
    """Those at these places, of terms that begin with the intercept."""
    intercept = Message('"{text}"', text=INTERCEPT)
    return listed([quote(terms[at]) if at else intercept for at in places[:SHOWN]], len(places))
