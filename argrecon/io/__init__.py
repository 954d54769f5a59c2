"""Reading and writing maps, in whichever formats are registered."""

from argrecon.io.maps import read, write
from argrecon.io.notebook import draw_maps_in_notebook
from argrecon.io.registry import formats

__all__ = ["formats", "read", "write"]

draw_maps_in_notebook()
