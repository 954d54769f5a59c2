"""Parse English into Abstract Meaning Representation (AMR)."""

from argrecon.amr.parser import Parser, load_parser

__all__ = ["Parser", "load_parser"]
