"""How a model does on labelled rows."""

from linclass.core.formats import UNDEFINED, fixed, interval, percent
from linclass.core.messages import Homonym, Message, Plural, quote, sentences
from linclass.core.sections import ResultTable, Section, SectionItem, Text
from linclass.experiment.confusion_table import confusion_items
from linclass.experiment.evaluation import ClassEvaluation, Evaluation
from linclass.inference.significance import TermEstimate
from linclass.scoring.discrimination import Area, Share


def evaluation_section(
    found: Evaluation, title: Message | None = None, with_confusion: bool = True
) -> Section:
    items: list[SectionItem] = [
        sentences(rows_scored(found), decision(found.classes, found.threshold)),
        scores_table(found),
    ]
    if len(found.classes) > 2 and found.against_rest:
        items += [Message("Each class is set against the rest."), classes_table(found)]
    if found.brier is not None:
        items.append(
            Message(
                "Probabilities that mean what they say have a calibration intercept of 0 and a "
                "slope of 1. A slope below 1 means that they are too bold."
            )
            if found.is_tested
            else Message(
                "On its own rows a model is calibrated almost by construction: look at the shape "
                "of the calibration plot, and test on other rows."
            )
        )
    if with_confusion:
        items += confusion_items(found.classes, found)
    return Section(title or Message("Scores"), items)


def rows_scored(found: Evaluation) -> Message:
    if found.are_counted and found.is_tested:
        return Plural("On {count:,} test case.", "On {count:,} test cases.", found.rows)
    if found.are_counted:
        return Message(
            "On the {count:,} cases that were fitted; new cases usually score lower.",
            count=found.rows,
        )
    if found.is_tested:
        return Plural("On {count:,} test row.", "On {count:,} test rows.", found.rows)
    return Plural(
        "On the {count:,} row that was fitted; new rows usually score lower.",
        "On the {count:,} rows that were fitted; new rows usually score lower.",
        found.rows,
    )


def decision(classes: tuple[str, ...], threshold: float | None) -> Message | None:
    if threshold is None:
        return None
    return Message(
        "{positive} is predicted above a probability of {threshold:g}.",
        positive=quote(classes[1]),
        threshold=threshold,
    )


def scores_table(found: Evaluation) -> ResultTable:
    ends = interval(percent(found.accuracy_low, 1), percent(found.accuracy_high, 1))
    rows: list[list[Text]] = [[Message("Accuracy"), percent(found.accuracy), ends]]
    if len(found.classes) == 2:
        rows += [[name, *cells] for name, cells in _measures(found.against_rest[0]).items()]
    if found.brier is not None:
        rows.append([Message("Brier score"), fixed(found.brier, 4), ""])
        rows.append([Message("Log loss"), fixed(found.log_loss, 4), ""])
    header = [Homonym("a metric", "Score"), Message("Value"), Message("95% interval")]
    return ResultTable(header, rows, name=Message("Scores"))


def classes_table(found: Evaluation) -> ResultTable:
    rows: list[list[Text]] = [
        [it.class_name, name, *cells]
        for it in found.against_rest
        for name, cells in _measures(it).items()
    ]
    header = [
        Message("Class"),
        Homonym("a metric", "Score"),
        Message("Value"),
        Message("95% interval"),
    ]
    return ResultTable(header, rows, words=(0, 1), name=Message("Scores by class"))


def _measures(found: ClassEvaluation) -> dict[Message, list[Text]]:
    measures = {
        Message("AUC"): _area(found.auc),
        Message("Sensitivity"): _share(found.sensitivity),
        Message("Specificity"): _share(found.specificity),
        Message("Positive predictive value"): _share(found.positive_predictive_value),
        Message("Negative predictive value"): _share(found.negative_predictive_value),
    }
    if found.calibration:
        measures[Message("Calibration intercept")] = _estimate(found.calibration.intercept)
        measures[Message("Calibration slope")] = _estimate(found.calibration.slope)
    return measures


def _area(it: Area | None) -> list[Text]:
    return _numbers(it.value, it.low, it.high, 4) if it else [UNDEFINED, ""]


def _estimate(it: TermEstimate) -> list[Text]:
    return _numbers(it.estimate, it.estimate_low, it.estimate_high, 3)


def _numbers(
    value: float | None, low: float | None, high: float | None, decimals: int
) -> list[Text]:
    middle, *ends = (fixed(it and round(it, decimals), decimals) for it in (value, low, high))
    return [middle, "" if low is None else interval(*ends)]


def _share(it: Share | None) -> list[Text]:
    if it is None:
        return [UNDEFINED, ""]
    return [percent(it.value), interval(percent(it.low, 1), percent(it.high, 1))]
