"""From a table and the user's choices to a codebook, and the questions that remain."""

from linclass.guess.typed import type_columns, typing_columns

__all__ = ["type_columns", "typing_columns"]
