"""Measures argrecon on labelled corpora. Nothing at run time imports this package."""
