"""Write out, prove and weigh the unstated premises of an argument map."""

from argrecon.io import read, write
from argrecon.model.flatten import flatten
from argrecon.reconstruct import enrich

__all__ = ["enrich", "flatten", "read", "write"]
