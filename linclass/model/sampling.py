"""What a model remembers of how its rows were sampled, so that other rows are scored alike."""

from typing import NamedTuple

from linclass.codebook import Dataset


class Sampling(NamedTuple):
    """The settings of these names. None leaves a column to be guessed, and "" means none."""

    weight_column: str | None = None
    weights_are: str = "auto"
    group: str | None = None

    @classmethod
    def of(cls, dataset: Dataset) -> "Sampling":
        weight, group, choices = dataset.weight, dataset.group, dataset.choices
        if not dataset.codebook.entry("weight"):  # Trials are weights only once they are counted.
            weight = None
        return cls(
            weight.name if weight else choices.weight_column,
            "auto" if weight is None else "sampling" if dataset.is_sampled else "counts",
            group.name if group else choices.group,
        )
