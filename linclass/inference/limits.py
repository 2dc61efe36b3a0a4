"""How large a model statistics will take on."""

import math

from linclass.core.messages import Fix, InputError, Message

MOST_PARAMETERS = 500
MOST_WORK = 1e10
"""Rows times parameters squared: the multiplications in one information matrix."""


def refuse_if_too_large(
    rows: int, terms: int, class_count: int, limit_factor: float = 1, profile: bool = False
) -> None:
    """`terms` counts the intercept. Call this before building X."""
    parameters = terms * (class_count - 1)
    # Every pair of classes adds a block of rows to the information's root.
    work_per_parameter = rows + terms * math.comb(class_count, 2)
    usual = int(min(MOST_PARAMETERS, math.sqrt(MOST_WORK / work_per_parameter)))
    sizes = {"terms": terms, "classes": class_count, "estimates": parameters, "rows": rows}
    if parameters > (most := int(limit_factor * usual)):
        message = Message(
            "Statistics for {terms:,} terms and {classes:,} classes need {estimates:,} "
            "estimates, and the limit with {rows:,} rows is {most:,}. Choose fewer columns. "
            "Training is not affected.",
            **sizes,
            most=most,
        )
        raise InputError(message, *_offer_doubling(parameters, usual))
    # A profile fits the model anew, several times, for each parameter.
    usual = int(math.cbrt(MOST_WORK / work_per_parameter))
    if profile and parameters > (most := int(limit_factor * usual)):
        message = Message(
            "The profile likelihood refits the model for each of {estimates:,} estimates, and the "
            "limit with {rows:,} rows is {most:,}. Wald's intervals are quick, but they are "
            "unreliable for a term that separates the classes.",
            estimates=parameters,
            rows=rows,
            most=most,
        )
        wald = Fix(Message("Use Wald's intervals"), {"intervals": "wald"})
        raise InputError(message, wald, *_offer_doubling(parameters, usual))


def _offer_doubling(parameters: int, usual: int) -> list[Fix]:
    """Time grows with the square or the cube of the size, so no more than that is offered."""
    is_enough = parameters <= 2 * usual
    return [Fix(Message("Raise the limits"), {"limit_factor": 2.0})] if is_enough else []
