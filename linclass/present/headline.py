"""The one score that a run is known by, the same in the page, the terminal and the report."""

from dataclasses import dataclass

from linclass.core.formats import count, percent
from linclass.core.messages import Message, Plural, quote, sentences
from linclass.experiment.headline import rare_class
from linclass.experiment.run import Run
from linclass.scoring.metrics import Scores


@dataclass(frozen=True)
class Headline:
    """A score, and how far it can be trusted."""

    name: Message
    value: str
    caveat: Message
    baseline: str
    """The same score for always saying the commonest class."""

    @property
    def sentence(self) -> Message:
        return sentences(Message("{name}: {value}.", name=self.name, value=self.value), self.caveat)


def headline(run: Run) -> Headline:
    plain, balanced, scores = _source(run)
    is_tested = scores is not run.training_scores
    flattery = None if is_tested else Message("No rows are held out, so expect less on new ones.")
    rare = rare_class(run.prepared.targets, run.settings)
    if rare is None:
        cases = [sum(row) for row in scores.confusion]
        baseline = cases[run.classes.index(run.baseline_class)] / sum(cases)
        return Headline(
            plain, percent(scores.accuracy, 1), flattery or _interval(scores), percent(baseline, 1)
        )
    found = Message(
        "{name} is rare: the model finds {found} of {all}.",
        name=quote(run.classes[rare]),
        found=count(scores.observed[rare][rare]),
        all=count(sum(scores.observed[rare])),
    )
    if not scores.by_class[rare].support:
        found = Message(
            "{name} is too rare to be among the rows tested.", name=quote(run.classes[rare])
        )
    tested = sum(it.recall is not None for it in scores.by_class)
    return Headline(
        balanced,
        percent(scores.balanced_accuracy, 1),
        sentences(found, flattery),
        percent(1 / tested, 1),
    )


def _source(run: Run) -> tuple[Message, Message, Scores]:
    """The best evidence there is, with the names of its accuracy and its balanced accuracy."""
    if run.validation and run.settings.folds_lead(run.prepared.is_test_chosen):
        names = Message("Cross-validated accuracy"), Message("Cross-validated balanced accuracy")
        return *names, run.validation.scores
    if run.holdout_scores:
        return (
            Message("Hold-out accuracy"),
            Message("Hold-out balanced accuracy"),
            run.holdout_scores,
        )
    return Message("Training accuracy"), Message("Training balanced accuracy"), run.training_scores


def _interval(scores: Scores) -> Message:
    return Plural(
        "95% interval {low}–{high}, {count:,} row.",
        "95% interval {low}–{high}, {count:,} rows.",
        scores.rows,
        low=percent(scores.accuracy_low, 0),
        high=percent(scores.accuracy_high, 0),
    )
