"""Judging a hypothesis claim by claim, each against its own evidence."""
