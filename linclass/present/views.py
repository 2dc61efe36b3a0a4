"""The ways to lay a model and its rows on two axes: where rows go, and what the logits are."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from linclass.codebook import ColumnSpec
from linclass.core.arrays import Floats, tallied
from linclass.core.messages import Fix, InputError, Message, listed, quote
from linclass.core.names import told_apart
from linclass.experiment.prepared import Part
from linclass.experiment.run import Run
from linclass.experiment.settings import Settings
from linclass.model.fitted_model import FittedModel
from linclass.present.plane import Plane, decision_plane
from linclass.terms import ModelSpec
from linclass.terms.lattice import lattice_logits

_LETTERS_OF_A_CLASS, _LETTERS_IN_A_CAPTION = 18, 24


@dataclass(frozen=True)
class View:
    """Two axes, and the model's logits across them."""

    kind: str
    """curves, features, slice or plane."""
    x_label: Message | str
    y_label: Message | str
    caption: Message
    logits_on: Callable[[Floats, Floats], Floats]
    """From xs and ys to (outputs x ys x xs). NaN where a term cannot be made, as of a log."""
    place: Callable[[Part], Floats]
    """Rows by 2: where the rows lie."""
    axes: tuple[str, ...] = ()
    """The columns on the axes, if the axes are columns."""
    plane: Plane | None = None


def number_columns(specs: tuple[ColumnSpec, ...]) -> list[int]:
    return [at for at, spec in enumerate(specs) if spec.kind != "category"]


def can_slice(specs: tuple[ColumnSpec, ...]) -> bool:
    return len(specs) > 2 and len(number_columns(specs)) >= 2


def choose_view(run: Run, sample: Part) -> View:
    specs = run.model.spec.columns
    if len(number_columns(specs)) == len(specs) == 1:
        return _curves(run)
    if len(number_columns(specs)) == len(specs) == 2:
        return _columns(run, [0, 1], "features", Message("The two features, in their own units."))
    if run.settings.view == "slice" and can_slice(specs):
        return _slice(run, sample)
    return _plane(run.model, sample)


def _axis_name(spec: ColumnSpec) -> Message | str:
    return Message("{name} (days since 1970)", name=spec.name) if spec.kind == "date" else spec.name


def _values(run: Run, part: Part, axes: list[int]) -> Floats:
    """These number columns as the model sees them: with their blanks filled."""
    columns = run.prepared.dataset.features
    values = np.column_stack([columns[at].values[part.rows] for at in axes])
    return np.where(np.isnan(values), [run.model.spec.columns[at].typical for at in axes], values)


def _lattice(run: Run, axes: list[int]) -> Callable[[Floats, Floats], Floats]:
    model = run.model
    held = np.array([_held_value(spec, run) for spec in model.spec.columns])
    return partial(
        lattice_logits, model.spec, model.encoded_coef, model.encoded_intercept, held, axes
    )


def _curves(run: Run) -> View:
    model = run.model
    if model.rule.has_probabilities:
        upwards = Message("Probability")
        caption = Message(
            "One feature: each curve is a class's probability. Rows sit at their class's height."
        )
    else:
        upwards = Message("Output")
        caption = Message(
            "One feature: each curve is a class's output. Rows sit at their class's height."
        )
    last = len(model.classes) - 1
    return View(
        "curves",
        _axis_name(model.spec.columns[0]),
        upwards,
        caption,
        _lattice(run, [0]),
        lambda part: np.column_stack([_values(run, part, [0]), part.y / last]),
    )


def _columns(run: Run, axes: list[int], kind: str, caption: Message) -> View:
    across, upwards = (run.model.spec.columns[at] for at in axes)
    return View(
        kind,
        _axis_name(across),
        _axis_name(upwards),
        caption,
        _lattice(run, axes),
        lambda part: _values(run, part, axes),
        (across.name, upwards.name),
    )


def _slice(run: Run, sample: Part) -> View:
    specs = run.model.spec.columns
    numbers = {specs[at].name: at for at in number_columns(specs)}
    for name in run.settings.axes:
        if name not in numbers:
            raise InputError(
                Message(
                    "A slice's axes are number features, and {name} is not one.", name=quote(name)
                ),
                Fix(Message("Choose the axes for me"), {"axes": ()}),
            )
    chosen = [numbers[name] for name in run.settings.axes]
    axes = list(dict.fromkeys([*chosen, *_usual_axes(run, sample, list(numbers.values()))]))[:2]
    names = told_apart([spec.name for spec in specs], _LETTERS_IN_A_CAPTION)
    held = [
        f"{names[at]} = {held_text(spec, _held_value(spec, run), 4)}"
        for at, spec in enumerate(specs)
        if at not in axes
    ]
    caption = Message(
        "Slice at {values}. Rows differ in those columns, so a point may seem to lie in the "
        "wrong region.",
        values=listed(held),
    )
    return _columns(run, axes, "slice", caption)


def _usual_axes(run: Run, sample: Part, numbers: list[int]) -> list[int]:
    """The first two columns, unless one is mostly a single value, as a corner pixel is.

    Then it is the two whose classes lie furthest apart. Weights have no say, so that the axes
    stay still while they are learned.
    """
    first = _values(run, sample, numbers[:2])
    if all(2 * tallied(it)[1].max() <= len(it) for it in first.T):
        return numbers[:2]
    offsets = (values := _values(run, sample, numbers)) - values.mean(axis=0)
    classes = [offsets[sample.y == k] for k in set(sample.y.tolist())]
    between = sum(len(it) * it.mean(axis=0) ** 2 for it in classes)
    share = between / np.maximum((offsets**2).sum(axis=0), 1e-300)
    best = int(np.argmax(share))
    # A neighbour that says the same again would leave the rows along a line.
    lengths = np.maximum(np.sqrt((offsets**2).sum(axis=0)), 1e-150)
    likeness = (offsets * offsets[:, [best]]).sum(axis=0) / lengths / lengths[best]
    news = np.where(np.arange(len(numbers)) == best, -1, share * (1 - likeness**2))
    return [numbers[best], numbers[int(np.argmax(news))]]


def within_reach(settings: Settings, spec: ModelSpec) -> Settings:
    """Without the slice's choices that this model cannot follow, as when an axis is ignored."""
    numbers = {spec.columns[at].name for at in number_columns(spec.columns)}
    at = {
        column.name: text
        for column in spec.columns
        if (text := settings.at.get(column.name)) is not None
        and _position(spec, column, text) is not None
    }
    return replace(settings, axes=tuple(it for it in settings.axes if it in numbers), at=at)


def _position(spec: ModelSpec, column: ColumnSpec, text: str) -> float | None:
    """None if the column cannot be held there."""
    try:
        value = column.levels.index(text) if column.levels else float(text)
    except ValueError:
        return None
    is_refused = not np.isfinite(value) or any(spec.refusals(column, np.array([value], float)))
    return None if is_refused else value


def held_text(spec: ColumnSpec, value: float, digits: int = 12) -> str:
    return spec.levels[int(value)] if spec.levels else f"{value:.{digits}g}"


def _held_value(spec: ColumnSpec, run: Run) -> float:
    text = run.settings.at.get(spec.name)
    if text is None:
        return spec.typical
    if (value := _position(run.model.spec, spec, text)) is None:
        raise InputError(
            Message(
                "A slice cannot hold {name} at {value}.", name=quote(spec.name), value=quote(text)
            ),
            Fix(Message("Use typical values"), {"at": {}}),
        )
    return value


def _plane(model: FittedModel, sample: Part) -> View:
    plane = decision_plane(
        sample.X, sample.y, model.encoded_coef, model.encoded_intercept, model.rule
    )
    names = [Message("Main direction of the scores"), Message("Second direction of the scores")]
    if len(model.classes) == 2:
        other, positive = told_apart(model.classes, _LETTERS_OF_A_CLASS)
        names[0] = Message("Score for {positive} against {other}", positive=positive, other=other)
    spread = [Message("Direction of most spread"), Message("Direction of most remaining spread")]
    x_label, y_label = names[: plane.logit_axes] + spread[plane.logit_axes :]
    return View(
        "plane",
        x_label,
        y_label,
        Message("Decision plane")
        if len(model.classes) <= 3 or model.has_ties
        else Message("The best decision plane found"),
        plane.logits_on,
        lambda part: plane.project(part.X),
        plane=plane,
    )
