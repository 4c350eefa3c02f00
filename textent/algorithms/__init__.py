"""Algorithms turn edit costs into a distance and an edit script."""
