"""The saved model's format, described in docs/formats.md. Nothing in a file is trusted."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from linclass.codebook import Codebook
from linclass.codebook.saving import damaged, field_of, numbers_of, parsed_json, require
from linclass.core.arrays import Floats
from linclass.core.messages import InputError, Message, sentences
from linclass.fit import FAMILIES
from linclass.model.covariance import Covariance
from linclass.model.sampling import Sampling
from linclass.terms.saving import spec_from_json, spec_json

FORMAT = "linclass-model"
VERSION = 3


def model_text(model: Mapping[str, Any]) -> str:
    spec, coef, intercept = model["spec"], model["encoded_coef"], model["encoded_intercept"]
    own_coef, own_intercept = spec.scaling.to_own_units(coef, intercept)
    saved = {
        "format": FORMAT,
        "version": VERSION,
        "model": model["kind"],
        "label": model["label"],
        "classes": model["classes"],
        "threshold": model["threshold"],
        "terms": spec.names,
        "intercept": intercept.tolist(),
        "coef": coef.tolist(),
        "in_data_units": {"intercept": own_intercept.tolist(), "coef": own_coef.tolist()},
        "encoder": spec_json(spec),
    }
    if spec.codebook:
        saved["codebook"] = spec.codebook.to_json()
    if model["sampling"] != Sampling():
        saved["sampling"] = model["sampling"]._asdict()
    if (covariance := model["covariance"]) and not covariance.disclosure:
        df = [None if it == np.inf else it for it in covariance.df.tolist()]
        saved["covariance"] = {"root": covariance.root.tolist(), "df": df}
    return json.dumps(saved, indent=2, ensure_ascii=False, allow_nan=False) + "\n"


def model_fields(text: str | bytes) -> dict[str, Any]:
    saved = _parse(text)
    kind, classes = field_of(saved, "model", str), saved.get("classes")
    require(kind in FAMILIES, "model")
    require(isinstance(saved.get("label"), str), "label")
    if not isinstance(classes, list) or not all(isinstance(name, str) for name in classes):
        raise damaged("classes")
    require(len(set(classes)) == len(classes) >= 2, "classes")
    require(len(classes) <= FAMILIES[kind].most_classes, "classes")
    threshold = float(_numbers(saved, "threshold", ()))
    require(0 < threshold < 1, "threshold")

    spec = spec_from_json(saved.get("encoder"))
    if "codebook" in saved:
        spec = replace(spec, codebook=_codebook(saved["codebook"]))
    require(saved.get("terms") == list(spec.names), "terms")
    family = FAMILIES[kind]
    outputs = family.output_count(len(classes))
    coef = _numbers(saved, "coef", (outputs, len(spec.names)))
    intercept = _numbers(saved, "intercept", (outputs,))
    require(np.allclose(coef, family.slopes(coef), rtol=1e-9, atol=1e-12), "coef")
    require(family.is_in_order(intercept), "intercept")
    return {
        "kind": kind,
        "label": saved["label"],
        "classes": tuple(classes),
        "threshold": threshold,
        "spec": spec,
        "encoded_coef": coef,
        "encoded_intercept": intercept,
        "covariance": _covariance(saved, len(classes), 1 + len(spec.names)),
        "sampling": _sampling(saved.get("sampling")),
    }


def _codebook(saved: object) -> Codebook:
    from linclass.codebook.schema import codebook_from_json

    try:
        return codebook_from_json(saved)
    except InputError as error:
        raise InputError(sentences(damaged("codebook").text, error.text)) from None


def _sampling(saved: object) -> Sampling:
    match saved:
        case None:
            return Sampling()
        case {
            "weight_column": str() | None as weight,
            "weights_are": "auto" | "counts" | "sampling" as kind,
            "group": str() | None as group,
        }:
            return Sampling(weight, kind, group)
    raise damaged("sampling")


def _covariance(saved: dict[str, Any], class_count: int, terms: int) -> Covariance | None:
    if (covariance := saved.get("covariance")) is None:
        return None
    require(FAMILIES[saved["model"]].has_likelihood, "covariance")
    rows, df = field_of(covariance, "root", list), field_of(covariance, "df", list)
    width = len(rows[0]) if rows and isinstance(rows[0], list) else 0
    require(width > 0, "root")
    given = _numbers({"df": [1 if it is None else it for it in df]}, "df", (terms,))
    require(bool((((given >= 1) & (given < 1e6)) | (given == 0)).all()), "df")
    root = _numbers(covariance, "root", ((class_count - 1) * terms, width))
    return Covariance(root, np.where([it is None for it in df], np.inf, given))


def _parse(text: str | bytes) -> dict[str, Any]:
    try:
        saved = parsed_json(text)
    except ValueError:
        raise InputError(
            Message(
                "This is not a whole linclass model: the file is damaged, cut short or not JSON."
            )
        ) from None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise InputError(Message("This JSON file is not a linclass model."))
    version = saved.get("version")
    if type(version) is not int or version < 1:
        raise damaged("version")
    if version > VERSION:
        raise InputError(
            Message(
                "This model was saved by a newer linclass, in format version {version}. "
                "This one reads up to version {known}: upgrade linclass to open it.",
                version=version,
                known=VERSION,
            )
        )
    if version == 1:
        from linclass.migrations.models import from_version_1

        return from_version_1(saved)
    return saved


def _numbers(saved: dict[str, Any], key: str, shape: tuple[int, ...]) -> Floats:
    values = numbers_of(saved, key, shape)
    require(bool((np.abs(values) < 1e200).all()), key)
    return values
