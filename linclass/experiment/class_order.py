"""Ordered classes: an ordinal model needs their order, and is offered where it is known."""

from linclass.codebook import Dataset, Targets
from linclass.core.messages import Fix, InputError, Message, Note, excerpt, quote
from linclass.experiment.settings import Settings
from linclass.fit import FAMILIES
from linclass.terms.references import exact_references

_MOST_OFFERED = 9
"""More classes than this are seldom a scale: ten are usually digits."""


def check_order(dataset: Dataset, targets: Targets, settings: Settings) -> None:
    """An alphabetical order would give a wrong model that looks right."""
    family = FAMILIES.get(settings.model)
    if not (dataset.label and family and family.shares_slopes and len(targets.classes) > 2):
        return
    name = dataset.label.name
    if not targets.is_ordered:
        text = Message(
            "An ordinal model needs the order of the classes. Put the levels of {label} in order, "
            "from lowest to highest.",
            label=quote(name),
        )
        levels = {**settings.levels, name: targets.classes}
        as_listed = Message("Keep the alphabet's order, {order}", order=_rising(targets))
        unordered = Fix(Message("Use softmax"), {"model": "auto"})
        raise InputError(text, unordered, Fix(as_listed, {"levels": levels}))
    if name in (references := exact_references(dataset, settings.reference)):
        others = {column: it for column, it in references.items() if column != name}
        text = Message("An ordinal model has no reference class.")
        raise InputError(text, Fix(Message("Forget this reference"), {"reference": others}))


def ordinal_offers(dataset: Dataset, targets: Targets, settings: Settings) -> list[Note]:
    is_scale = targets.is_ordered and 2 < len(targets.classes) <= _MOST_OFFERED
    if not (dataset.label and is_scale and settings.model == "auto"):
        return []
    text = Message(
        "If {order} is a scale, an ordinal model uses that order, with one weight for each term.",
        order=_rising(targets),
    )
    offer = Fix(Message("Use the ordinal model"), {"model": "ordinal"})
    return [Note("ordered-classes", text, dataset.label.name, offers=[offer])]


def _rising(targets: Targets) -> str:
    return " < ".join(map(excerpt, targets.classes[:12])) + " < …" * (len(targets.classes) > 12)
