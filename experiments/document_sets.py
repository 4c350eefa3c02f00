"""The sets of documents in $TEXTENT_DATA/documents, and the scores that the experiments on them share."""

import os
from pathlib import Path

import numpy as np

from textent.corpora.reading import read_pairs

DEVELOPMENT = ("wice_dev", "qags", "faithbench")


def document_file(name):
    return Path(os.environ["TEXTENT_DATA"]) / "documents" / f"{name}.jsonl"


def document_pairs(name):
    return list(read_pairs(document_file(name)))


def balanced_accuracy(gold, verdicts):
    return (verdicts[gold].mean() + (~verdicts[~gold]).mean()) / 2


def calibration_error(gold, probabilities, importance):
    """Of the probability of entailment, over ten bins."""
    bins = np.minimum(probabilities * 10, 9).astype(int)
    return np.abs(np.bincount(bins, importance * (probabilities - gold))).sum() / importance.sum()
