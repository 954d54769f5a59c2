"""Reading and writing maps, in whichever formats are registered."""

from argrecon.io.maps import read, write
from argrecon.io.registry import formats

__all__ = ["formats", "read", "write"]
