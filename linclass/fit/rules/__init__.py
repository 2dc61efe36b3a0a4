"""The update rules of descent. Each file of this folder defines one, and registers it."""

from linclass.core.discovery import import_all
from linclass.fit.rules.rule import Memory, Quantity, UpdateRule

import_all(__name__, __path__)

__all__ = ["Memory", "Quantity", "UpdateRule"]
