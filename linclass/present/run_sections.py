"""A run's method, scores and weights."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.formats import count, fixed, interval, number, percent
from linclass.core.messages import Homonym, Message, Plural, quote, sentences, series
from linclass.core.sections import ResultTable, Section, SectionItem, Text
from linclass.experiment.confusion_table import confusion_items
from linclass.experiment.run import Run
from linclass.experiment.validation import Choice, Validation
from linclass.present import describe
from linclass.present.headline import headline
from linclass.scoring.metrics import Scores
from linclass.terms.naming import INTERCEPT


def method_section(run: Run) -> Section:
    dataset, settings = run.prepared.dataset, run.settings
    task = Plural(
        "Predicting {label} ({classes:,} classes) from {count:,} column.",
        "Predicting {label} ({classes:,} classes) from {count:,} columns.",
        len(run.model.spec.columns),
        label=quote(run.model.label),
        classes=len(run.classes),
    )
    terms = None
    if settings.terms:
        terms = Message("The terms are {formula}.", formula=settings.terms)
    elif settings.degree > 1:
        terms = Message("Terms go up to degree {degree}.", degree=settings.degree)
    items: list[SectionItem] = [
        sentences(task, terms),
        sentences(describe.method(run), Message("{status}.", status=describe.status(run))),
        describe.objective(run),
        _rows_trained_on(run),
    ]
    if dataset.group:
        items.append(
            Message("Rows with the same {column} stay together.", column=quote(dataset.group.name))
        )
    if dataset.weight:
        items.append(Message("Rows are weighted by {column}.", column=quote(dataset.weight.name)))
    if run.model.rule.has_threshold:
        items.append(
            Message(
                "{positive} is predicted above a probability of {threshold:g}.",
                positive=quote(run.classes[1]),
                threshold=settings.threshold,
            )
        )
    return Section(Message("Method"), items)


def _rows_trained_on(run: Run) -> Message:
    trained, held = run.prepared.training.size, run.prepared.test.size
    if not held:
        return Message("Trained on {trained:,} rows; none held out.", trained=trained)
    if run.prepared.is_test_chosen:
        if condition := run.settings.test_where:
            return Message(
                "Trained on {trained:,} rows; tested on the {held:,} where {condition}.",
                trained=trained,
                held=held,
                condition=condition,
            )
        return Message(
            "Trained on {trained:,} rows; tested on {held:,} from another table.",
            trained=trained,
            held=held,
        )
    return Message(
        "Trained on {trained:,} rows; {held:,} held out (stratified, seed {seed}).",
        trained=trained,
        held=held,
        seed=run.settings.seed,
    )


def headline_section(run: Run) -> Section:
    found = headline(run)
    baseline = Message("Always saying the commonest class scores {score}.", score=found.baseline)
    return Section(Message("Result"), [found.sentence, baseline])


def scores_section(run: Run) -> Section:
    title, rows = Message("Scores"), []
    if run.validation:
        rows.append(_score_row(Message("Cross-validation"), run.validation.scores))
    if run.holdout_scores:
        rows.append(_score_row(Message("Hold-out"), run.holdout_scores))
    # An interval would suggest that the training score estimates something.
    rows.append(_score_row(Homonym("rows", "Training"), run.training_scores, with_interval=False))
    rows.append(
        [Message("Baseline"), count(run.judged.size), percent(run.baseline_accuracy), "", "", ""]
    )
    header: list[Text] = [
        "",
        Homonym("how many", "Rows"),
        Message("Accuracy"),
        Message("95% interval"),
        Homonym("balanced accuracy", "Balanced"),
        Message("Log loss"),
    ]
    items: list[SectionItem] = [
        ResultTable(header, rows, name=title),
        Message(
            "The baseline always says {name}, the commonest training class.",
            name=quote(run.baseline_class),
        ),
    ]
    if not run.holdout_scores and not run.validation:
        items.append(
            Message("No rows were held out, so nothing here says how well new rows are predicted.")
        )
    return Section(title, items)


def _score_row(name: Message, scores: Scores, with_interval: bool = True) -> list[Text]:
    ends = percent(scores.accuracy_low), percent(scores.accuracy_high)
    return [
        name,
        count(scores.rows),
        percent(scores.accuracy),
        interval(*ends) if with_interval else "",
        percent(scores.balanced_accuracy),
        fixed(scores.log_loss, 4),
    ]


def class_sections(run: Run) -> list[Section]:
    return [by_class_section(run), confusion_section(run)]


def by_class_section(run: Run) -> Section:
    scores = run.holdout_scores or run.training_scores
    total = Message("Weight") if run.prepared.dataset.weight else Homonym("how many", "Rows")
    header = [Message("Class"), total, Message("Precision"), Message("Recall"), Message("F1")]
    rows = [
        [name, count(it.support), *(fixed(share, 3) for share in (it.precision, it.recall, it.f1))]
        for name, it in zip(run.classes, scores.by_class, strict=True)
    ]
    if run.curves:
        header.append(Message("AUC"))
        for index, row in enumerate(rows):
            row.append(fixed(run.curves[index].auc, 3) if index in run.curves else "")
    title = (
        Message("Classes, on the held-out rows")
        if run.holdout_scores
        else Message("Classes, on the training rows")
    )
    table = ResultTable(header, rows, name=Message("Scores by class"), row_classes=range(len(rows)))
    return Section(title, [table])


def confusion_section(run: Run) -> Section:
    title = (
        Message("Confusion matrix, on the held-out rows")
        if run.holdout_scores
        else Message("Confusion matrix, on the training rows")
    )
    return Section(title, confusion_items(run.classes, run.holdout_scores or run.training_scores))


def validation_sections(run: Run) -> list[Section]:
    sections = [cross_validation_section(run.validation)] if run.validation else []
    return sections + ([_choice_section(run.choice)] if run.choice else [])


def cross_validation_section(validation: Validation) -> Section:
    accuracy = Message(
        "Cross-validated accuracy {accuracy}. In each of {count} stratified folds: {folds}.",
        accuracy=percent(validation.scores.accuracy),
        count=len(validation.fold_accuracies),
        folds=series(map(percent, validation.fold_accuracies)),
    )
    method = Message("Filling, scaling and levels were learned inside each fold.")
    return Section(Message("Cross-validation"), [accuracy, method])


def _choice_section(choice: Choice) -> Section:
    title = Message("Choice of C")
    rows: list[list[Text]] = [
        [number(C), fixed(loss, 4), Message("chosen") if C == choice.C else ""]
        for C, loss in zip(choice.candidates, choice.losses, strict=True)
    ]
    table = ResultTable(
        ["C", Message("Loss on the rows left out"), ""], rows, words=(2,), name=title
    )
    return Section(title, [table])


def weights_section(run: Run, most_terms: int | None, decimals: int | None = None) -> Section:
    """Without `decimals`, weights have six significant digits."""
    model = run.model
    # Sizes are compared before the change of units, where they are on one scale.
    largest = np.argsort(-np.abs(model.encoded_coef).max(axis=0), kind="stable")
    shown = sorted(largest[:most_terms].tolist())
    write = number if decimals is None else partial(fixed, decimals=decimals)
    items: list[SectionItem] = [weights_caption(run, write), weights_table(run, shown, write)]
    if len(shown) < len(model.terms):
        items.append(
            Message(
                "Only the {shown:,} largest of {total:,} terms are shown.",
                shown=len(shown),
                total=len(model.terms),
            )
        )
    if equation := describe.equation(run):
        items.append(equation)
    return Section(Message("Weights"), items)


def weights_caption(run: Run, write: Callable[[float], str] = number) -> Message:
    """Weights mean little without the penalty that shrank them."""
    return sentences(describe.method(run), describe.units(run), describe.cut_points(run, write))


def weights_table(run: Run, terms: Iterable[int], write: Callable[[float], str]) -> ResultTable:
    """The intercept and the terms at these indices, with a column for each output.

    Shared slopes are one column, which begins with all the intercepts.
    """
    model = run.model
    names, coef = model.terms, model.coef
    named: list[tuple[Text, Floats]] = [(INTERCEPT, model.intercept)]
    if model.has_ties:
        named = [
            (Message("{term}, for {name}", term=INTERCEPT, name=name), intercept)
            for name, intercept in zip(model.output_names, model.intercept[:, None], strict=True)
        ]
    named += [(names[at], coef[:, at]) for at in terms]
    return ResultTable(
        [Message("Term \\ class"), *model.coef_names],
        [[name, *map(write, weights.tolist())] for name, weights in named],
        name=Message("Weights"),
    )
