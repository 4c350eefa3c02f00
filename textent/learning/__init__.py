"""Fit thresholds, weights and calibration to labelled pairs."""
