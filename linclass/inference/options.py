"""What the user may say about the statistics."""

from collections.abc import Mapping
from dataclasses import dataclass

from linclass.core.messages import Homonym, Message
from linclass.core.options import option


@dataclass(frozen=True, kw_only=True)
class StatisticsOptions:
    """How estimates and their errors are made."""

    firth: bool = option(
        False,
        "flag",
        Message("Firth's correction"),
        Message("Finite, less biased estimates for two classes, even under separation."),
    )
    intervals: str = option(
        "auto",
        "choice",
        Message("Intervals"),
        Message("How intervals and p-values are made. Automatic is Wald, but profile with Firth."),
        choices={
            "auto": Message("Automatic"),
            "wald": Message("Wald"),
            "profile": Message("Profile likelihood"),
        },
    )
    per: Mapping[str, str] = option(
        {},
        "levels",
        Homonym("of an odds ratio", "Steps"),
        Message("Give a column's odds ratio per this step, such as age=10, or age=sd."),
    )
    crude: bool = option(
        False,
        "flag",
        Message("Crude estimates"),
        Message("Set the results from each column alone beside the adjusted ones."),
    )
    against: str | None = option(
        None,
        "text",
        Message("Other model"),
        Message("The terms of another model, to compare with on the same rows."),
    )
    effect: str | None = option(
        None,
        "text",
        Message("Effect of"),
        Message("The column along which the effect plot runs."),
    )
    by: str | None = option(
        None,
        "text",
        Message("Effect by"),
        Message(
            "The effect plot has a line for each level of this column. An empty name means none."
        ),
    )

    @property
    def profiles(self) -> bool:
        """Whether intervals and p-values come from the profile likelihood."""
        return self.intervals == "profile" or (self.intervals == "auto" and self.firth)
