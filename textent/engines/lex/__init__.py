"""The engine for words and terms."""
