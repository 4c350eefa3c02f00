"""The engine for negation."""
