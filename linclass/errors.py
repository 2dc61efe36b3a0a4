"""The one error that bad input raises."""

from collections.abc import Mapping


class InputError(ValueError):
    """Something the user can mend. The message is whole sentences that name the cause.

    `fixes` maps a short label ("Read 1,500 as 1.5") to the settings that would mend it.
    """

    def __init__(
        self, message: str, fixes: Mapping[str, Mapping[str, object]] | None = None
    ) -> None:
        super().__init__(message)
        self.fixes = dict(fixes or {})
