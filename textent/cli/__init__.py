"""The textent command."""
