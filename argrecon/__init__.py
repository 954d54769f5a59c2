"""Write out, prove and weigh the unstated premises of an argument map."""

from argrecon.io import read, write
from argrecon.model.flatten import flatten
from argrecon.reconstruct import enrich
from argrecon.strength import extensions, influences, score
from argrecon.verification import verify

__all__ = ["enrich", "extensions", "flatten", "influences", "read", "score", "verify", "write"]
