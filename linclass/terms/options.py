"""What the user may say about the terms."""

from collections.abc import Mapping
from dataclasses import dataclass

from linclass.core.arrays import Floats
from linclass.core.messages import Message
from linclass.core.options import WITHOUT_TERMS, option

HIGHEST_DEGREE = 6


@dataclass(frozen=True, kw_only=True)
class TermOptions:
    """How columns become the model's terms."""

    terms: str | None = option(
        None,
        "text",
        Message("Terms"),
        Message(
            "The model as a formula, such as age + log(dose) + sex*smoke + spline(bmi, 3). "
            "Also a:b and x^2. Backticks go around an awkward name."
        ),
    )
    degree: int = option(
        1,
        "integer",
        Message("Degree"),
        Message("Add powers and products of the number columns up to this degree."),
        low=1,
        high=HIGHEST_DEGREE,
        when=[WITHOUT_TERMS],
    )
    standardize: bool = option(
        True,
        "flag",
        Message("Standardise numbers"),
        Message("Centre and scale number columns, so that the penalty treats them alike."),
    )
    reference: Mapping[str, str] = option(
        {},
        "levels",
        Message("Reference levels"),
        Message("The level that the others are compared with. The label column takes one too."),
    )

    def stand_in(self, cases: Floats) -> Floats:
        """The indicators of an unseen level, given each level's training cases: their average."""
        return cases / float(cases.sum())
