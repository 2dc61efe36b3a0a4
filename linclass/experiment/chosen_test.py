"""Held-out rows that the user chose by a condition."""

from dataclasses import replace

import numpy as np

from linclass.codebook import Dataset, Targets
from linclass.codebook.choices import AT_RANDOM
from linclass.core.arrays import Mask
from linclass.core.messages import InputError, Message, Note, Plural, quote, quoted_list


def tested_rows(dataset: Dataset, targets: Targets) -> Mask:
    """Which of the targets' rows meet the condition."""
    assert dataset.test_rows is not None
    tested, condition = dataset.test_rows[targets.rows], quote(dataset.choices.test_where or "")
    if not tested.any():
        cause = Message("No labelled row meets {condition}.", condition=condition)
        raise InputError(cause, AT_RANDOM)
    sizes = np.bincount(targets.y[~tested], minlength=len(targets.classes))
    if lacking := [name for name, size in zip(targets.classes, sizes, strict=True) if not size]:
        cause = Message(
            "Every row of {classes} meets {condition}, so none is left to learn from.",
            classes=quoted_list(lacking),
            condition=condition,
        )
        raise InputError(cause, AT_RANDOM)
    return tested


def untested(dataset: Dataset, targets: Targets) -> Targets:
    kept = ~tested_rows(dataset, targets)
    weights = None if targets.weights is None else targets.weights[kept]
    groups = None if targets.groups is None else targets.groups[kept]
    return replace(
        targets, rows=targets.rows[kept], y=targets.y[kept], weights=weights, groups=groups
    )


def parted_group_notes(dataset: Dataset, targets: Targets) -> list[Note]:
    if dataset.test_rows is None or dataset.group is None or targets.groups is None:
        return []
    tested = dataset.test_rows[targets.rows]
    sides = [np.bincount(targets.groups, side) > 0 for side in (tested, ~tested)]
    text = Plural(
        "{count:,} group of {group} has rows on both sides of the condition, so the scores are "
        "not those of new groups.",
        "{count:,} groups of {group} have rows on both sides of the condition, so the scores are "
        "not those of new groups.",
        parted := int(np.count_nonzero(sides[0] & sides[1])),
        group=quote(dataset.group.name),
    )
    return [Note("parted-groups", text, dataset.group.name, warning=True)] if parted else []
