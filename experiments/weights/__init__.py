"""Fit the weights that come with the named models."""
