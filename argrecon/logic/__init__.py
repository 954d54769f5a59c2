"""Formulas, CNF, SAT and proofs. Pure: no neural model is imported here."""
