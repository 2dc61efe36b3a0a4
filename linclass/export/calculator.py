"""The calculator link: a model with its covariance, and nothing that describes a row.

A saved model has each column's exact extremes and median, which are some row's values, and every
level, however few rows have it. Here ranges and knots are rounded, and rare levels are left out.
docs/formats.md describes the link.
"""

import base64
import json
import math
import zlib
from dataclasses import dataclass, replace
from functools import reduce
from typing import cast

import numpy as np

from linclass.codebook import ColumnSpec
from linclass.codebook.spec import TableShape
from linclass.core.arrays import Floats, Mask, distinct
from linclass.core.jobs import Job, Progress, reported
from linclass.core.messages import Fix, InputError, Message, Plural, quote, quoted_list, sentences
from linclass.experiment.estimation import Estimation, finding_disclosure, modelling
from linclass.export.round_knots import rounding_knots
from linclass.inference.roots import gram_root
from linclass.model.covariance import Covariance
from linclass.model.fitted_model import FEWEST_CASES, FittedModel
from linclass.model.sampling import Sampling
from linclass.terms import ModelSpec
from linclass.terms.factors import Category, Factor
from linclass.terms.learning import scaling_by_column
from linclass.terms.references import compare_with, exact_references

FIELD = "calculator"
LONGEST, _LARGEST_UNPACKED = 32_000, 2_000_000
_MOST_ESTIMATES = 200
"""More than this cannot fit, so there is no use in trying."""
_DIGITS, _MOST_CHANGE = (12, 8, 6, 5, 4), 1e-3
"""A long link's covariance loses digits, while no interval's width can change by this share."""


@dataclass(frozen=True)
class Calculator:
    model: FittedModel
    cases: float
    """That the model was fitted to."""
    flags: tuple[str, ...]
    """The number columns that hold only 0 and 1."""


@dataclass(frozen=True)
class CalculatorLink:
    fragment: str
    """What follows the page's address, from the # on."""
    contents: Message
    """What whoever has the link can learn."""

    def on(self, site: str) -> str:
        return site.partition("#")[0] + self.fragment


def linking(fit: Estimation) -> Job[CalculatorLink]:
    whole = yield from fit.once(modelling)
    columns = [_public_column(fit, it, at) for at, it in enumerate(whole.spec.columns)]
    spec, kept = _with_columns(whole.spec, columns)
    if (len(whole.classes) - 1) * kept.sum() > _MOST_ESTIMATES:
        raise _too_large()
    if disclosure := (yield from finding_disclosure(fit, kept)):
        advice = Message(
            "For a link, merge what is rare, take the log of a skewed column, or drop the term."
        )
        raise InputError(sentences(disclosure, advice), *_commoner_references(fit, spec))
    root = fit.limiting_covariance.root[np.tile(kept, len(whole.classes) - 1)]
    covariance = Covariance(root, fit.limiting_covariance.df[kept])
    coef = whole.encoded_coef[:, kept[1:]]
    model = replace(whole, spec=spec, encoded_coef=coef, covariance=covariance, sampling=Sampling())
    progress = Progress(Message("Making the link"))
    ranges = [(it.low, it.high) for it in whole.spec.columns]
    model = yield from reported(rounding_knots(model, ranges), progress)
    covariance = cast(Covariance, model.covariance)
    # The covariance alone decides a triangular root, which is also half as long to write.
    triangle = (yield from reported(gram_root(covariance.root), progress)).T
    for digits in _DIGITS:
        rounded = _rounded(triangle, digits)
        sent = replace(model, covariance=replace(covariance, root=rounded))
        if len(packed := _packed(sent, fit)) <= LONGEST:
            break
        yield progress
    if len(packed) > LONGEST or (digits < _DIGITS[0] and not _is_faithful(rounded, triangle)):
        raise _too_large()
    return CalculatorLink(f"#{FIELD}={packed}", _contents(whole.spec, spec))


def _commoner_references(fit: Estimation, sent: ModelSpec) -> list[Fix]:
    """A rare level can be left out of a link, unless the others are compared with it."""
    common = {it.name: it.levels for it in sent.columns}
    return [
        compare_with(
            common[it.name][0], it.name, exact_references(fit.dataset, fit.settings.reference)
        )
        for it in fit.features
        if it.has_reference and it.levels[0] not in common[it.name]
    ]


def _packed(model: FittedModel, fit: Estimation) -> str:
    saved = json.loads(model.to_text())
    del saved["in_data_units"]
    saved[FIELD] = {"cases": float(fit.row_weights.sum()), "flags": sorted(fit.flags)}
    text = json.dumps(saved, ensure_ascii=False, separators=(",", ":"))
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def _too_large() -> InputError:
    return InputError(
        Message("This model has too many estimates for a link. Send the saved model instead.")
    )


def _public_column(fit: Estimation, spec: ColumnSpec, position: int) -> ColumnSpec:
    spec = replace(spec, missing_codes=(), tick=None)
    if spec.levels:
        common = _common_levels(fit, spec)
        levels = tuple(spec.levels[at] for at in np.flatnonzero(common))
        if not levels:
            raise InputError(
                Message(
                    "No level of {name} has {fewest} cases, so the link would point to single "
                    "rows. Leave that column out of the model.",
                    name=quote(spec.name),
                    fewest=FEWEST_CASES,
                )
            )
        typical = float(common[: int(spec.typical)].sum()) if common[int(spec.typical)] else 0.0
        high = len(levels) - 1.0
        return replace(spec, position=position, levels=levels, typical=typical, high=high)
    if spec.name in fit.flags:
        return replace(spec, position=position, typical=float(spec.typical > 0.5))
    step = _round_step((spec.high - spec.low or abs(spec.high) or 1) / 20)
    # A start near 0 keeps its size, or a log could not take it.
    unit = 10.0 ** math.floor(math.log10(min(step, abs(spec.typical) / 2 or step)))
    low, high, typical = (
        float(f"{it:.14g}")
        for it in (
            math.floor(spec.low / step + 1e-9) * step,
            math.ceil(spec.high / step - 1e-9) * step,
            round(spec.typical / unit) * unit,
        )
    )
    return replace(spec, position=position, low=low, high=high, typical=typical)


def _round_step(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(least))
    return next(it * power for it in (1, 2, 5, 10, 20) if it * power >= least)


def _common_levels(fit: Estimation, spec: ColumnSpec) -> Mask:
    """The rows of one group count once, since they are one person's or one place's."""
    rows = fit.cases
    codes = spec.values_from(fit.dataset.columns[spec.position], rows.rows).astype(np.int64)
    counts = fit.cases.counts
    if rows.groups is not None:
        codes, counts = distinct(codes + len(spec.levels) * rows.groups.astype(np.int64)), None
    sizes = np.bincount((codes % len(spec.levels)).astype(np.intp), counts, len(spec.levels))
    return sizes >= FEWEST_CASES


def _with_columns(spec: ModelSpec, columns: list[ColumnSpec]) -> tuple[ModelSpec, Mask]:
    """Also which of the estimates stay, the intercept first."""
    by_name = {it.name: it for it in columns}

    def narrowed(factor: Factor) -> Factor:
        if not isinstance(factor, Category):
            return factor
        levels = tuple(it for it in factor.levels if it in by_name[factor.column].levels)
        # The form offers no unseen level, and what stands in for one tells each level's share.
        return replace(factor, levels=levels, stand_in=(0.0,) * len(levels))

    terms, kept = [], [np.ones(1, bool)]
    for term in spec.terms:
        factors = tuple(map(narrowed, term.factors))
        masks = [
            np.array([name in new.names() for name in old.names()], bool)
            for old, new in zip(term.factors, factors, strict=True)
        ]
        kept.append(reduce(lambda fast, slow: np.outer(slow, fast).ravel(), masks))
        terms += [replace(term, factors=factors)] * bool(kept[-1].any())
    if not terms:
        raise InputError(Message("Without its rare levels, this model has no terms for a link."))
    shape, made_from = TableShape(True, len(columns), None), {**spec.made_from, "formula": None}
    scaling = scaling_by_column(terms, by_name)
    return ModelSpec((*columns,), (*terms,), scaling, shape, made_from), np.concatenate(kept)


def _rounded(root: Floats, digits: int) -> Floats:
    """Each row keeps this many digits of its largest number."""
    rows = []
    for row in root.tolist():
        decimals = digits - 1 - math.floor(math.log10(max(map(abs, row)) or 1))
        rows.append([round(it, decimals) + 0.0 for it in row])
    return np.array(rows)


def _is_faithful(rounded: Floats, root: Floats) -> bool:
    """If rounded = root (I + C), no prediction's error changes by more than the norm of C."""
    sizes = np.abs(root).max(axis=1, keepdims=True).clip(min=1e-300)
    exact, error = root / sizes, (rounded - root) / sizes
    change = np.linalg.lstsq(exact, error)[0]
    is_whole = np.abs(exact @ change - error).max() < 1e-12
    return bool(is_whole and np.linalg.norm(change, 2) < _MOST_CHANGE)


def _contents(whole: ModelSpec, sent: ModelSpec) -> Message:
    holds = Message(
        "The link holds the estimates and their covariance, the names of columns and levels, and "
        "rounded ranges. It holds no rows."
    )
    rare = [
        f"{before.name}={level}"
        for before, after in zip(whole.columns, sent.columns, strict=True)
        for level in before.levels
        if level not in after.levels
    ]
    left_out = Plural(
        "The level {levels} is left out, as fewer than {fewest} cases have it.",
        "The levels {levels} are left out, as fewer than {fewest} cases have each.",
        len(rare),
        levels=quoted_list(rare),
        fewest=FEWEST_CASES,
    )
    return sentences(holds, left_out if rare else None)


def open_calculator(packed: str) -> Calculator:
    """`packed` follows the field's name in a link. Nothing in it is trusted."""
    damaged = InputError(
        Message("This calculator link is damaged or cut short. Ask for the whole link again.")
    )
    if len(packed) > LONGEST:
        raise damaged
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), _LARGEST_UNPACKED)
    except (ValueError, zlib.error):
        raise damaged from None
    if not unpacker.eof:
        raise damaged
    model = FittedModel.from_text(text)
    match json.loads(text).get(FIELD):
        case {"cases": float() | int() as cases, "flags": list() as flags} if (
            model.covariance and 0 < cases < 1e300
        ):
            names = tuple(it.name for it in model.spec.columns if it.name in flags)
            return Calculator(model, cases, names)
    raise damaged
