"""Goes into the page's standard library. It spares the page two kinds of compiling as it starts.

Python makes the methods of each dataclass and named tuple from source text, and each regular
expression from its pattern, at every import. The build does that once and keeps the results,
by that very text.
"""

import collections
import marshal
import re
from collections.abc import Callable
from types import CodeType, SimpleNamespace
from typing import Any

_methods: dict[str, CodeType] = {}
_patterns: dict[tuple[object, int], tuple[object, ...]] = {}
_compiler: Any = re._compiler  # type: ignore[attr-defined]
_compile_pattern, _sre = _compiler.compile, _compiler._sre


def use(kept: bytes) -> None:
    """Whatever is not among the kept results is compiled as usual."""
    methods, patterns = marshal.loads(kept)

    def compile_pattern(pattern: object, flags: int = 0) -> object:
        parts = patterns.get((pattern, flags))
        return _sre.compile(*parts) if parts else _compile_pattern(pattern, flags)

    _stand_in(lambda source, _: methods.get(source, source), compile_pattern)


def record() -> None:
    def compile_method(source: str, mode: str) -> CodeType:
        _methods[source] = compile(source, "<string>", mode)
        return _methods[source]

    def compile_pattern(pattern: object, flags: int = 0) -> object:
        _compiler._sre = SimpleNamespace(**vars(_sre) | {"compile": lambda *parts: parts})
        try:
            text, all_flags, code, *groups = _compile_pattern(pattern, flags)
        finally:
            _compiler._sre = _sre
        parts: Any = (text, int(all_flags), list(map(int, code)), *groups)
        _patterns[pattern, int(flags)] = parts
        return _sre.compile(*parts)

    _stand_in(compile_method, compile_pattern)


def recorded() -> bytes:
    return marshal.dumps((_methods, _patterns))


def _stand_in(code_of: Callable[[str, str], Any], compile_pattern: Callable[..., object]) -> None:
    _compiler.compile = compile_pattern
    vars(collections)["eval"] = lambda source, names: eval(code_of(source, "eval"), names)
    # Only now, since these have patterns and named tuples of their own.
    import dataclasses
    import inspect

    vars(dataclasses)["exec"] = lambda source, *names: exec(code_of(source, "exec"), *names)
    # The page has no docstrings, and a dataclass would make one up from its signature, slowly.
    no_signature = {"signature": lambda *arguments, **more: ""}
    vars(dataclasses)["inspect"] = SimpleNamespace(**vars(inspect) | no_signature)
