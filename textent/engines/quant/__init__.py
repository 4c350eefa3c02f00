"""The engine for quantifiers and polarity."""
