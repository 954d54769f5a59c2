"""Measures the logic on labelled arguments."""

from argrecon.research.logic.evaluate import evaluate_logic

__all__ = ["evaluate_logic"]
