"""scikit-learn's estimator protocol, met without depending on scikit-learn.

It is imported only inside the methods that it calls itself, or that make no sense without it.
"""

import inspect
import sys
from collections.abc import Callable, Iterable
from copy import deepcopy
from functools import cache
from types import MethodType
from typing import Any, Self, TypeVar, cast

from linclass.core.messages import InputError, Message, series
from linclass.fit.families import FAMILIES

Function = TypeVar("Function", bound=Callable[..., Any])
Request = bool | str | None

# What each method takes besides X and y, which pipelines and searches can route to it.
_METADATA = {
    "fit": ["sample_weight"],
    "partial_fit": ["classes", "sample_weight"],
    "score": ["sample_weight"],
}


class NotFittedError(ValueError, AttributeError):
    """A prediction was asked of a classifier that has not been fitted."""


class ConvergenceWarning(UserWarning):
    """A fit ended short of the optimum."""


class DataConversionWarning(UserWarning):
    """An input was read in another shape than it came in."""


def with_sklearn_namesake(own: type[Any]) -> type[Any]:
    """`own`, or where scikit-learn is loaded a class that its namesake there catches too."""
    theirs = getattr(sys.modules.get("sklearn.exceptions"), own.__name__, None)
    if theirs is None:
        return own
    # A class made here cannot be pickled by name, so it crosses processes as `own`.
    members = {"__reduce__": lambda self: (own, self.args), "__module__": own.__module__}
    return type(own.__name__, (own, theirs), members)


def hidden_when(reason: Callable[[Any], Message | None]) -> Callable[[Function], Function]:
    """Hide a method whenever there is a reason to: scikit-learn asks `hasattr` before calling."""

    def decorate(method: Function) -> Function:
        def bind(estimator: object) -> MethodType:
            if sentence := reason(estimator):
                raise AttributeError(str(sentence))
            return MethodType(method, estimator)

        return cast(Function, property(bind, doc=method.__doc__))

    return decorate


class Estimator:
    """An estimator whose parameters are the arguments of `__init__`, stored under their names."""

    _estimator_type = "classifier"  # Up to scikit-learn 1.5. Later versions read the tags.

    @classmethod
    @cache
    def _defaults(cls) -> dict[str, Any]:
        return {name: each.default for name, each in inspect.signature(cls).parameters.items()}

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._defaults()}

    def set_params(self, **params: Any) -> Self:
        known = self._defaults()
        if unknown := [name for name in params if name not in known]:
            raise InputError(_invalid_parameter(unknown[0], known))
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        changed = [
            f"{name}={getattr(self, name)!r}"
            for name, default in self._defaults().items()
            if repr(getattr(self, name)) != repr(default)
        ]
        return f"{type(self).__name__}({', '.join(changed)})"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        """For a notebook: scikit-learn's diagram, if that is loaded and draws its own so."""
        shown, sklearn = {"text/plain": repr(self)}, sys.modules.get("sklearn")
        if sklearn and sklearn.get_config()["display"] == "diagram":
            shown["text/html"] = sklearn.utils.estimator_html_repr(self)
        return shown

    def _more_tags(self) -> dict[str, Any]:
        """The tags up to scikit-learn 1.5."""
        return {"requires_y": True}

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        family = FAMILIES.get(str(self.get_params().get("model")))
        return Tags(
            estimator_type="classifier",
            target_tags=TargetTags(required=True),
            classifier_tags=ClassifierTags(
                multi_class=not family or family.most_classes > 2,
                poor_score=bool(family and family.shares_slopes),  # On classes that have no order.
            ),
            input_tags=InputTags(sparse=True),
        )

    def set_fit_request(self, **requests: Request) -> Self:
        """Under metadata routing, whether `fit` is passed `sample_weight`, or under which name."""
        return self._request("fit", requests)

    def set_partial_fit_request(self, **requests: Request) -> Self:
        return self._request("partial_fit", requests)

    def set_score_request(self, **requests: Request) -> Self:
        return self._request("score", requests)

    def get_metadata_routing(self) -> Any:
        from sklearn.utils.metadata_routing import MetadataRequest

        # scikit-learn's clone copies the attribute of this name.
        if hasattr(self, "_metadata_request"):
            return deepcopy(self._metadata_request)
        routing = MetadataRequest(owner=type(self).__name__)
        for method, names in _METADATA.items():
            for name in names:
                getattr(routing, method).add_request(param=name, alias=None)
        return routing

    def _request(self, method: str, requests: dict[str, Request]) -> Self:
        from sklearn import get_config
        from sklearn.utils.metadata_routing import UNCHANGED

        if not get_config()["enable_metadata_routing"]:
            message = Message(
                "This method is only available when metadata routing is enabled: "
                "call sklearn.set_config(enable_metadata_routing=True)."
            )
            raise RuntimeError(str(message))
        routing = self.get_metadata_routing()
        for name, request in requests.items():
            if name not in _METADATA[method]:
                raise TypeError(str(_invalid_parameter(name, _METADATA[method])))
            if request != UNCHANGED:
                getattr(routing, method).add_request(param=name, alias=request)
        self._metadata_request: Any = routing
        return self


def _invalid_parameter(name: str, known: Iterable[str]) -> Message:
    return Message(
        "Invalid parameter {name!r}. Choose from {known}.", name=name, known=series(known)
    )
