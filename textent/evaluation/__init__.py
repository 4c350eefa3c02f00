"""Scores, significance tests and the checks of specialised engines."""
