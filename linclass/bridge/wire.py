"""Replies to the page: JSON, with large arrays sent as bytes beside it."""

import dataclasses
import json
import math
from collections.abc import Mapping
from typing import Any, TypeVar, dataclass_transform

import numpy as np

from linclass.core.messages import Message
from linclass.experiment.settings import Settings

Path = tuple[str | int, ...]
WIRE_TYPES = {"b": "uint8", "u": "uint8", "i": "uint32", "f": "float64"}
T = TypeVar("T")


@dataclass_transform()
def reply(shape: type[T]) -> type[T]:
    """A dataclass with only `__init__`. Every other method would be compiled as the page starts."""
    return dataclasses.dataclass(eq=False, repr=False)(shape)


def pack(key: str, value: object) -> tuple[str, bytes]:
    """Arrays and bytes arrive in the page as flat typed arrays; use lists for anything else."""
    arrays: list[dict[str, Any]] = []
    block: list[bytes] = []
    text = json.dumps({key: _plain(value, (key,), arrays, block), "arrays": arrays})
    return text, b"".join(block)  # A lone part, such as a large download, is not copied.


def _plain(item: object, path: Path, arrays: list[dict[str, Any]], block: list[bytes]) -> object:
    """The item as JSON values. Each array goes to the block, and its place to `arrays`."""
    if isinstance(item, str | Message):
        return str(item)
    if isinstance(item, bytes | np.ndarray):
        kind = WIRE_TYPES["u" if isinstance(item, bytes) else item.dtype.kind]
        block.append(item if isinstance(item, bytes) else item.astype(kind, copy=False).tobytes())
        start = arrays[-1]["end"] if arrays else 0
        arrays.append({"path": path, "type": kind, "start": start, "end": start + len(block[-1])})
        return None
    if isinstance(item, Settings):
        item = item.to_json()
    elif names := field_names(item):
        item = {name: getattr(item, name) for name in names}
    if isinstance(item, Mapping):
        return {key: _plain(part, (*path, key), arrays, block) for key, part in item.items()}
    if isinstance(item, list | tuple | range):
        # Loss curves are long lists of plain numbers, and are sent with every frame.
        return [
            part
            if type(part) in (int, float) and math.isfinite(part)
            else _plain(part, (*path, index), arrays, block)
            for index, part in enumerate(item)
        ]
    item = item.item() if isinstance(item, np.generic) else item
    return None if isinstance(item, float) and not math.isfinite(item) else item


def field_names(record: Any) -> tuple[str, ...]:
    """Of a dataclass or a named tuple, which both arrive as objects. Nothing else has any."""
    if dataclasses.is_dataclass(record):
        return tuple(field.name for field in dataclasses.fields(record))
    return getattr(record, "_fields", ())
