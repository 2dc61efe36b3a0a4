"""Folders in which each file adds one thing, such as a family, and nothing else need name it."""

from collections.abc import Iterable
from importlib import import_module
from pkgutil import iter_modules


def import_all(package: str, folders: Iterable[str]) -> None:
    for module in iter_modules(folders):
        import_module(f"{package}.{module.name}")
