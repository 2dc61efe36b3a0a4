"""What `linclass.stats` returns: the keys of `linclass stats --json`, as attributes."""

import os
from dataclasses import fields, is_dataclass
from functools import cached_property
from typing import Any

from linclass.analyses import estimates
from linclass.analyses.analysis import ANALYSES, in_order
from linclass.analyses.comparison import ModelComparison, comparing
from linclass.analyses.effect_curves import EffectCurves, tracing_effect
from linclass.core.arrays import Floats
from linclass.core.jobs import Job, complete
from linclass.core.messages import InputError
from linclass.experiment.estimation import Estimation
from linclass.model.fitted_model import Rows


class Statistics(Estimation):
    """The estimates. Each analysis is an attribute too, worked out when it is first asked for."""

    @classmethod
    def of(cls, fit: Estimation) -> "Statistics":
        return cls(**{it.name: getattr(fit, it.name) for it in fields(fit) if it.init})

    def __getattr__(self, name: str) -> Any:
        for analysis in ANALYSES.values():
            if analysis.key == name:
                return analysis.public(self, complete(self.once(analysis.compute)))
        if name.startswith("_") or name not in self._summary:
            raise AttributeError(f"'Statistics' object has no attribute {name!r}")
        return self._summary[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._summary, *(it.key for it in in_order() if it.key)]

    def __repr__(self) -> str:
        return f"<Statistics for {self.label!r}: {self.family.name}, {len(self.cases.y):,} rows>"

    @property
    def coef(self) -> Floats:
        """Modelled classes by terms. A redundant term is 0, and one without an estimate NaN."""
        return self.inference.coefficients.coef

    @property
    def covariance(self) -> Floats:
        """The covariance of `coef.ravel()`."""
        return self.inference.coefficients.covariance

    def compare_with(self, other: "Statistics") -> ModelComparison:
        return complete(comparing(self, other))

    def effect_curves(self, column: str | None = None, by: str | None = None) -> EffectCurves:
        by = self.settings.by if by is None and column is None else by
        return complete(tracing_effect(self, column or self.settings.effect, by))

    def predict(self, rows: Rows, **reading: Any) -> list[str]:
        return self.model.predict(rows, **reading)

    def predict_proba(self, rows: Rows, **reading: Any) -> Floats:
        return self.model.predict_proba(rows, **reading)

    def save(self, path: str | os.PathLike[str]) -> None:
        self.model.save(path)

    def to_json(self) -> dict[str, Any]:
        return complete(self.gathering_json())

    def gathering_json(self) -> Job[dict[str, Any]]:
        values = {"model": self.family.name, **self._summary}
        for analysis in (it for it in in_order() if it.key and it.in_json):
            try:
                result = analysis.public(self, (yield from self.once(analysis.compute)))
            except InputError:
                if not analysis.may_fail:
                    raise
                result = None
            values[str(analysis.key)] = result
        return {key: _as_json(it) for key, it in values.items()}

    @cached_property
    def _summary(self) -> dict[str, Any]:
        fit, classes, cuts = self.inference, self.prepared.classes, estimates.cut_points(self)
        return {
            "label": self.label,
            "classes": estimates.usual_classes(self),
            "reference_class": classes[0],
            "modelled_classes": classes[1:],
            "references": estimates.references(self),
            "firth": self.settings.firth,
            "intervals": "profile" if self.settings.profiles else "wald",
            "group": self.group,
            "group_count": fit.group_count if self.group else None,
            "rows_used": self.row_count,
            "rows_left_out": sum(it.count for it in self.left_out),
            "left_out": self.left_out,
            "total_weight": estimates.total_weight(self),
            "terms": self.terms,
            "estimates": estimates.estimates(self),
            "cut_points": [it.estimate for it in cuts] or None,
            "cut_point_estimates": cuts or None,
            "separation": fit.separation,
            "unbounded": [self.terms[at] for at in fit.unbounded_terms],
            "redundant": [self.terms[at] for at in fit.redundant],
            "log_likelihood": fit.log_likelihood,
            "null_log_likelihood": fit.null_log_likelihood,
            "deviance": abs(2 * fit.log_likelihood),
            "likelihood_ratio": fit.likelihood_ratio,
            "aic": fit.aic,
            "bic": fit.bic,
            "mcfadden_r2": fit.mcfadden_r2,
            "notes": self.notes,
        }


def _as_json(value: Any) -> Any:
    if hasattr(value, "to_json"):
        return value.to_json()
    if isinstance(value, list):
        return [_as_json(it) for it in value]
    if not is_dataclass(value):
        return value
    named = {it.name: _as_json(getattr(value, it.name)) for it in fields(value)}
    if "term" in named and "class_name" in named:  # "class" cannot be an attribute.
        return {"class": named.pop("class_name"), "term": named.pop("term"), **named}
    return named
