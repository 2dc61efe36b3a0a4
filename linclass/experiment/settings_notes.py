"""Notes on what a run's settings mean for its table, whatever the weights turn out to be."""

from collections.abc import Iterator

from linclass.core.messages import Fix, Message, Note
from linclass.experiment.class_order import ordinal_offers
from linclass.experiment.prepared import Prepared, lone_classes
from linclass.experiment.settings import Settings
from linclass.fit import DecisionRule


def settings_notes(prepared: Prepared, settings: Settings, rule: DecisionRule) -> list[Note]:
    notes = ordinal_offers(prepared.dataset, prepared.targets, settings)
    if not prepared.is_test_chosen:
        notes += lone_classes(prepared.classes, prepared.cases) if settings.holdout else []
        notes += _split_notes(prepared, settings)
    if settings.threshold != 0.5 and not rule.has_threshold:
        message = Message("The threshold is not used: it needs two classes, and probabilities.")
        notes.append(Note("no-threshold", message))
    if settings.class_weight and rule.has_probabilities:
        text = Message(
            "Class weights shift the probabilities towards the classes that weigh more, so "
            "they are no longer chances. To find more of a rare class and keep true "
            "probabilities, move the threshold instead."
        )
        alike = Fix(Message("Weigh all rows alike"), {"class_weight": None})
        notes.append(Note("class-weights", text, offers=[alike]))
    return notes


def _split_notes(prepared: Prepared, settings: Settings) -> Iterator[Note]:
    cases = prepared.cases
    if settings.holdout and not len(prepared.test.y):
        few_rows = Message("The classes have too few rows to hold any out.")
        few_groups = Message("There are too few groups to hold any out.")
        yield Note("no-holdout", few_rows if cases.groups is None else few_groups)
    is_split = (settings.holdout or settings.cv) and cases.groups is None
    has_weights = prepared.dataset.codebook.entry("weight")  # Trials are surely counts.
    if is_split and has_weights and cases.size > len(cases.y):
        message = Message(
            "The weights are taken to count cases, {count:,} in all. Those are split and "
            "scored one by one, as if each had a row of its own.",
            count=cases.size,
        )
        whole = Fix(Message("They are no counts: keep rows whole"), {"weights_are": "sampling"})
        yield Note("counted-cases", message, offers=[whole])
