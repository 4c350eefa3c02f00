"""Pronouns and descriptions that refer back."""
