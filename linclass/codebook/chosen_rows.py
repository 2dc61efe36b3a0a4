"""Some rows of a dataset, such as those to train on."""

from typing import NamedTuple

from linclass.codebook.dataset import Dataset
from linclass.core.arrays import Indices


class ChosenRows(NamedTuple):
    dataset: Dataset
    rows: Indices
