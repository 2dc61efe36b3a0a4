"""Where the header and the rows of data lie in a grid."""

from linclass.read.layout.rows import Layout

__all__ = ["Layout"]
