"""Pairs from files of any common format, and the named data sets."""
