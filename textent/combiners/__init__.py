"""Combiners turn the engines' results into a verdict."""
