"""Explainable textual entailment."""
