"""Goes into the page's standard library. It spares the page two kinds of compiling as it starts.

Python makes the methods of each dataclass and named tuple from source text, and each regular
expression from its pattern, at every import. The build does that once and keeps the results,
by that very text.
"""

import collections
import dataclasses
import inspect
import marshal
import re
from types import CodeType, SimpleNamespace
from typing import Any

_methods: dict[str, CodeType] = {}
_patterns: dict[tuple[object, int], tuple[object, ...]] = {}
_compiler: Any = re._compiler  # type: ignore[attr-defined]
_compile_pattern, _sre = _compiler.compile, _compiler._sre


def use(kept: bytes) -> None:
    """Whatever is not among the kept results is compiled as usual."""
    methods, patterns = marshal.loads(kept)

    def run(source: str, *namespaces: dict[str, Any]) -> None:
        exec(methods.get(source, source), *namespaces)

    def evaluate(source: str, namespace: dict[str, Any]) -> object:
        return eval(methods.get(source, source), namespace)

    def compile_pattern(pattern: object, flags: int = 0) -> object:
        parts = patterns.get((pattern, flags))
        return _sre.compile(*parts) if parts else _compile_pattern(pattern, flags)

    vars(dataclasses)["exec"], vars(collections)["eval"] = run, evaluate
    _compiler.compile = compile_pattern
    # The page has no docstrings, and a dataclass would make one up from its signature, slowly.
    no_signature = {"signature": lambda *arguments, **more: ""}
    vars(dataclasses)["inspect"] = SimpleNamespace(**vars(inspect) | no_signature)


def record() -> None:
    def run(source: str, *namespaces: dict[str, Any]) -> None:
        _methods[source] = compile(source, "<string>", "exec")
        exec(_methods[source], *namespaces)

    def evaluate(source: str, namespace: dict[str, Any]) -> object:
        _methods[source] = compile(source, "<string>", "eval")
        return eval(_methods[source], namespace)

    def compile_pattern(pattern: object, flags: int = 0) -> object:
        _compiler._sre = SimpleNamespace(**vars(_sre) | {"compile": lambda *parts: parts})
        try:
            text, all_flags, code, *groups = _compile_pattern(pattern, flags)
        finally:
            _compiler._sre = _sre
        parts: Any = (text, int(all_flags), list(map(int, code)), *groups)
        _patterns[pattern, int(flags)] = parts
        return _sre.compile(*parts)

    vars(dataclasses)["exec"], vars(collections)["eval"] = run, evaluate
    _compiler.compile = compile_pattern


def recorded() -> bytes:
    return marshal.dumps((_methods, _patterns))
