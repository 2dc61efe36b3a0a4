"""Writes the page's TypeScript declarations from the bridge's annotations.

Each rule here describes what `wire.pack` does with a value of that type.
"""

import inspect
import json
from collections.abc import Generator, Mapping, Sequence
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import numpy as np
from numpy.typing import NDArray

from linclass.bridge import METHODS, find_method
from linclass.bridge.catalogue import PageCatalogue
from linclass.bridge.slices import Working
from linclass.bridge.wire import WIRE_TYPES, field_names
from linclass.core.messages import Message
from linclass.experiment.settings import Settings

COMMAND = "python -m linclass.bridge.declarations > web/src/bridge.d.ts"
_SIMPLE = {
    NoneType: "null",
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
    Message: "string",
    object: "unknown",
    bytes: "Uint8Array<ArrayBuffer>",
}


class Declarations:
    """Names each type, and gathers a declaration for each record that it meets."""

    def __init__(self) -> None:
        self._records: dict[str, type] = {}
        self.lines: dict[str, list[str]] = {}

    def type_of(self, hint: Any) -> str:
        origin, parts = get_origin(hint), get_args(hint)
        if origin is None:
            return _SIMPLE.get(hint) or self._record(hint)
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.type_of, parts)))
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin is Generator:
            return self.type_of(parts[-1])
        if origin in (np.ndarray, NDArray):
            (scalar,) = get_args(parts[-1]) or parts
            return f"{WIRE_TYPES[np.dtype(scalar).kind].title()}Array"
        if origin in (dict, Mapping):
            return f"Record<string, {self.type_of(parts[1])}>"
        if origin is tuple and ... not in parts:
            return f"[{', '.join(map(self.type_of, parts))}]"
        if origin in (tuple, list, Sequence):
            item = self.type_of(parts[0])
            return f"({item})[]" if " | " in item else f"{item}[]"
        raise TypeError(f"The page cannot be sent a {hint}.")

    def _record(self, record: type) -> str:
        if not field_names(record) and not is_typeddict(record):
            raise TypeError(f"The page cannot be sent a {record}.")
        name = record.__name__
        if self._records.setdefault(name, record) is not record:
            raise TypeError(f"Two of the page's types are called {name}.")
        if name not in self.lines:
            self.lines[name] = []
            fields = {key: self.type_of(hint) for key, hint in get_type_hints(record).items()}
            if record is Settings:
                fields["C"] += ' | "inf"'
            self.lines[name] = [f"{key}: {kind};" for key, kind in sorted(fields.items())]
        return name

    def method(self, name: str) -> str:
        """A method's `data` travels beside its arguments, as bytes."""
        function = find_method(name)
        hints = get_type_hints(function)
        _session, *parameters = inspect.signature(function).parameters.values()
        arguments = "; ".join(
            f"{it.name}{'' if it.default is it.empty else '?'}: {self.type_of(hints[it.name])}"
            for it in parameters
            if it.name != "data"
        )
        shape = f"{{ {arguments} }}" if arguments else "Record<string, never>"
        return f"{name}: {{ arguments: {shape}; reply: {self.type_of(hints['return'])} }};"


def declarations() -> str:
    found = Declarations()
    found.lines["Methods"] = [found.method(name) for name in METHODS]
    for record in (PageCatalogue, Working):
        found.type_of(record)
    types = [
        "\n  ".join([f"export type {name} = {{", *lines]) + "\n};\n"
        for name, lines in sorted(found.lines.items())
    ]
    return "\n".join(
        [f"// Generated from linclass/bridge/. Remake it with:\n// {COMMAND}\n", *types]
    )


if __name__ == "__main__":
    print(declarations(), end="")
