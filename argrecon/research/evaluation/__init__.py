"""Measures whole commands on labelled corpora."""
