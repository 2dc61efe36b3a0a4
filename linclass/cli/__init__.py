"""The terminal's door. docs/cli.md is its manual."""

from linclass.cli.commands import main

__all__ = ["main"]
