"""Notes on the statistics' fit: separation, collinear terms, groups and weights."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from linclass.codebook import Column
from linclass.core.arrays import Mask, distinct
from linclass.core.messages import Fix, Message, Note, Plural, quote, quoted_list, sentences
from linclass.experiment.prepared import Prepared
from linclass.experiment.settings import Settings
from linclass.experiment.variables import Variable
from linclass.inference.infer import Inference
from linclass.terms.naming import quoted_terms
from linclass.terms.references import exact_references


def fit_notes(
    settings: Settings, prepared: Prepared, features: list[Variable], fit: Inference
) -> Iterator[Note]:
    dataset, terms = prepared.dataset, ["intercept", *prepared.spec.names]
    assert dataset.label is not None
    label = Variable(dataset.label.name, prepared.training.y, prepared.classes)
    yield Note("modelled-class", _what_is_modelled(label, fit), label.name)
    if settings.firth:
        finite = Message("It keeps them finite though the classes are separated.")
        corrected = Message("The estimates have Firth's correction.")
        yield Note("firth", sentences(corrected, finite if fit.separation else None))
    elif fit.separation:
        references = exact_references(dataset, settings.reference)
        yield _separation_note(label, features, terms, fit, references)
    if settings.profiles or settings.firth:
        yield _intervals_note(fit, settings)
    if dataset.group:
        yield _group_note(fit, dataset.group.name)
    if fit.untestable:
        yield _untestable_note(terms, fit, dataset.group)
    if fit.flat:
        message = sentences(
            Message(
                "The likelihood is too flat to fix some estimates: the rows that bear on them are "
                "already predicted with near certainty, or other columns all but repeat them."
            ),
            *_without_estimates(fit.flat, terms, label, fit),
        )
        yield Note("flat", message, warning=True, offers=firth_offers(fit))
    yield from _collinearity_notes(features, terms, fit)
    if dataset.is_sampled:
        message = Message(
            "The sampling weights are scaled to a mean of 1, and the errors are robust. "
            "They allow for clusters and strata only where those columns are chosen."
        )
        yield Note("robust-errors", message, settings.weight_column)
    elif prepared.training.weights is not None and dataset.codebook.entry("weight"):
        message = Message(
            "Each row counts as many times as its weight says, {total:,.10g} in all.",
            total=float(prepared.training.weights.sum()),
        )
        yield Note("frequency-weights", message, settings.weight_column)
    if settings.degree > 1 and not settings.terms:
        message = Message("Statistics take no degree. To estimate powers, write them as terms.")
        yield Note("no-powers", message)


def _what_is_modelled(label: Variable, fit: Inference) -> Message:
    family, name = fit.maximum.likelihood.family, quote(label.name)
    if family.shares_slopes:
        return Message(
            "The estimates are log-odds of a higher class of {label}, from {lowest} to {highest}.",
            label=name,
            lowest=quote(label.levels[0]),
            highest=quote(label.levels[-1]),
        )
    values = {"classes": quoted_list(label.levels[1:]), "reference": quote(label.levels[0])}
    if not family.has_odds_ratios:
        return Message(
            "The estimates are for {label} being {classes} rather than {reference}.",
            label=name,
            **values,
        )
    return Plural(
        "The estimates are log-odds of {label} being {classes} rather than {reference}.",
        "The estimates are log-odds of {label} being each of {classes} rather than {reference}.",
        len(label.levels) - 1,
        label=name,
        **values,
    )


def _intervals_note(fit: Inference, settings: Settings) -> Note:
    if not settings.profiles:
        message = Message(
            "Intervals and p-values are Wald's. They are unreliable for a term that separates the "
            "classes, or nearly does."
        )
        better = Fix(Message("Use the profile likelihood"), {"intervals": "profile"})
        return Note("intervals", message, offers=[better])
    message = Message(
        "Intervals and p-values come from the profile likelihood, so they need not agree with the "
        "standard error and z."
    )
    is_whole = all(None not in interval for interval in fit.profiles.values())
    gaps = None if is_whole else Message("Some are missing, as rounding hides the profile there.")
    wald = Fix(Message("Use Wald's intervals"), {"intervals": "wald"})
    return Note("intervals", sentences(message, gaps), warning=not is_whole, offers=[wald])


def _group_note(fit: Inference, group: str) -> Note:
    robust = Message(
        "Rows with the same {group} belong together, in {count:,} groups. The errors are "
        "cluster-robust, and the intervals and tests allow for the groups too.",
        group=quote(group),
        count=fit.group_count,
    )
    few = Message("Where few groups bear on a term, Student's t widens its interval.")
    message = sentences(robust, few if np.isfinite(fit.coefficients.df).any() else None)
    independent = Fix(Message("Take the rows as independent"), {"group": ""})
    return Note("cluster-robust", message, group, offers=[independent])


def _untestable_note(terms: list[str], fit: Inference, group: Column | None) -> Note:
    names = quoted_terms(terms, sorted({at for _, at in fit.untestable}))
    if group is None:
        message = Message("Too few rows bear on {terms} to give a robust error.", terms=names)
        return Note("few-groups", message, warning=True)
    message = Message(
        "Too few groups bear on {terms} to tell how much groups differ there, "
        "so no error, interval or p-value is given.",
        terms=names,
    )
    return Note("few-groups", message, group.name, warning=True)


def _collinearity_notes(
    features: list[Variable], terms: list[str], fit: Inference
) -> Iterator[Note]:
    columns = {term: each.name for each in reversed(features) for term in each.terms}
    constant = [each.name for each in features if not each.terms]
    constant += [terms[term] for term, partners in fit.redundant.items() if not partners]
    if constant:
        message = Message(
            "No estimate is given for {terms}: every row used has the same value.",
            terms=quoted_list(constant),
        )
        yield Note("constant", message, constant[0] if len(constant) == 1 else None)
    for term, partners in fit.redundant.items():
        if partners:
            message = Message(
                "{term} is redundant: it can be worked out from {others}. "
                "It is left out, and its effect is counted under {others}.",
                term=quote(terms[term]),
                others=quoted_terms(terms, partners),
            )
            yield Note("redundant", message, columns[terms[term]], warning=True)
    if fit.nearly_redundant:
        message = Message(
            "Other terms almost determine {terms}, "
            "so these effects are hard to tell apart and their errors are wide.",
            terms=quoted_terms(terms, fit.nearly_redundant),
        )
        yield Note("nearly-redundant", message)


def _separation_note(
    label: Variable,
    features: list[Variable],
    terms: list[str],
    fit: Inference,
    references: dict[str, str],
) -> Note:
    cause, column = _cause_of_separation(label, features, terms, fit)
    fixes = firth_offers(fit)
    for name, level in _better_references(label, features, fit):
        action = Message(
            "Make {level} the reference of {column}", level=quote(level), column=quote(name)
        )
        fixes.append(Fix(action, {"reference": {**references, name: level}}))
    message = sentences(cause, *_without_estimates(fit.unbounded, terms, label, fit))
    return Note("separation", message, column, warning=True, offers=fixes)


def _cause_of_separation(
    label: Variable, features: list[Variable], terms: list[str], fit: Inference
) -> tuple[Message, str | None]:
    """A sentence, and the column to blame if one alone is."""
    if fit.separation == "complete":
        alone = next((each.name for each in features if _separates(each, label)), None)
        if alone is None:
            return Message("Together, the columns separate the classes completely."), None
        return Message("{column} separates the classes completely.", column=quote(alone)), alone
    if apart := [label.levels[at] for at in np.flatnonzero(_classes_apart(label, fit))]:
        return Message(
            "The columns separate {classes} from the other classes.", classes=quoted_list(apart)
        ), None
    moved = {terms[term] for _, term in fit.unbounded}
    involved = [each.name for each in features if moved.intersection(each.terms)]
    counts = {"count": np.count_nonzero(fit.ruled_out.any(axis=0)), "rows": len(label.values)}
    if len(involved) != 1:
        return Message(
            "The columns separate the classes in part, ruling a class out for {count:,} of "
            "{rows:,} rows (quasi-complete separation).",
            **counts,
        ), None
    return Message(
        "{column} separates the classes in part, ruling a class out for {count:,} of "
        "{rows:,} rows (quasi-complete separation).",
        column=quote(involved[0]),
        **counts,
    ), involved[0]


def firth_offers(fit: Inference) -> list[Fix]:
    is_offered = fit.maximum.likelihood.family.takes_firth and not fit.maximum.is_firth
    return [Fix(Message("Use Firth's correction"), {"firth": True})] * is_offered


def _without_estimates(
    pairs: list[tuple[int, int]], terms: list[str], label: Variable, fit: Inference
) -> Iterator[Message]:
    """A sentence for each set of terms, with its classes where there are several to choose from."""
    is_single = len(label.levels) == 2 or fit.maximum.likelihood.family.shares_slopes
    if is_single:
        pairs = sorted({(1, term) for _, term in pairs})
    by_class: dict[int, list[int]] = {}
    for class_index, term in pairs:
        by_class.setdefault(class_index, []).append(term)
    classes_by_terms: dict[tuple[int, ...], list[str]] = {}
    for class_index, places in by_class.items():
        classes_by_terms.setdefault(tuple(places), []).append(label.levels[class_index])
    for lacking, classes in classes_by_terms.items():
        if is_single:
            yield Message(
                "There is no estimate, standard error or p-value for {terms}.",
                terms=quoted_terms(terms, lacking),
            )
        elif len(lacking) == len(terms):
            yield Plural(
                "There is no estimate, standard error or p-value in class {classes}.",
                "There is no estimate, standard error or p-value in classes {classes}.",
                len(classes),
                classes=quoted_list(classes),
            )
        else:
            yield Plural(
                "There is no estimate, standard error or p-value for {terms} in class {classes}.",
                "There is no estimate, standard error or p-value for {terms} in classes {classes}.",
                len(classes),
                terms=quoted_terms(terms, lacking),
                classes=quoted_list(classes),
            )


def _separates(feature: Variable, label: Variable) -> bool:
    by_class = [feature.values[label.values == at] for at in range(len(label.levels))]
    if feature.levels:
        return sum(len(distinct(values)) for values in by_class) == len(feature.levels)
    ranges = sorted((values.min(), values.max()) for values in by_class)
    return all(lower[1] < upper[0] for lower, upper in pairwise(ranges))


def _classes_apart(label: Variable, fit: Inference) -> Mask:
    """The classes that are certain for their own rows and ruled out for all others."""
    own = label.values == np.arange(len(label.levels))[:, None]
    certain = fit.ruled_out.sum(axis=0) == len(label.levels) - 1
    return np.asarray(np.where(own, certain, fit.ruled_out).all(axis=1))


def _better_references(
    label: Variable, features: list[Variable], fit: Inference
) -> Iterator[tuple[str, str]]:
    """A separated reference makes every comparison with it unbounded; another may not."""
    apart = _classes_apart(label, fit)
    if apart[0] and not apart.all() and not fit.maximum.likelihood.family.shares_slopes:
        sizes = np.bincount(label.values.astype(np.intp))
        yield label.name, label.levels[int((sizes * ~apart).argmax())]
    untouched = ~fit.ruled_out.any(axis=0)
    for feature in features:
        if len(feature.levels) > 2 and feature.has_reference and untouched.any():
            sizes = np.bincount(feature.values[untouched].astype(np.intp))
            if sizes[0] == 0 and np.count_nonzero(sizes) > 1:
                yield feature.name, feature.levels[int(sizes.argmax())]
