"""Estimate each pair's label from NLI models and from the other pairs of its set."""

from collections.abc import Sequence

import numpy as np

from textent.documents.terms import term_of, terms_of
from textent.documents.wording import wording_of
from textent.learning.logistic import fit_logistic, logistic_probabilities, softmax
from textent.lexicon.language import language_for
from textent.neural.scorer import NeuralScorer
from textent.pairs import Pair
from textent.runtime.arrays import Floats, Integers

FEWEST_TO_LEARN_FROM = 100
_FITS = 3
_PENALTY = 3.0
_DOUBTFUL = 0.2
"""A pair is left out of the next fit if its label is less than this share as likely as the likeliest label."""
_LEAST_PROBABILITY = 1e-4


def label_probabilities(
    pairs: Sequence[Pair],
    gold: Integers,
    ways: int,
    folds: Integers,
    scorers: Sequence[NeuralScorer],
    language: str,
) -> Floats | None:
    """Return a row for each pair, from a regression that was fitted on the other folds.

    It learns how this set's labels follow from the models' verdicts, since sets differ in what they call a
    contradiction. A set too small for that is judged by the models alone, and gives None if there are no models.
    """
    passages = list(zip(*wording_of(pairs)[:2], strict=True)) if scorers else []
    by_model = [np.log(scorer.probabilities(passages) + _LEAST_PROBABILITY) for scorer in scorers]
    if len(pairs) < FEWEST_TO_LEARN_FROM or len(np.unique(folds)) < 2:
        if not by_model:
            return None
        mean = softmax(np.mean(by_model, axis=0))
        return mean if ways == 3 else np.column_stack([mean[:, 0], 1 - mean[:, 0]])
    features = np.column_stack([*by_model, _word_signals(pairs, language)])
    features = (features - features.mean(axis=0)) / (features.std(axis=0) + 1e-9)
    probabilities, trusted = np.zeros((len(pairs), ways)), np.ones(len(pairs), bool)
    for _ in range(_FITS):
        for fold in np.unique(folds):
            train = trusted & (folds != fold)
            weights = fit_logistic(features[train], gold[train], ways, _PENALTY)
            probabilities[folds == fold] = logistic_probabilities(features[folds == fold], weights)
        trusted = probabilities[np.arange(len(gold)), gold] > _DOUBTFUL * probabilities.max(axis=1)
    return probabilities


def _word_signals(pairs: Sequence[Pair], language: str) -> Floats:
    """Return how far each side covers the other's words, and whether only one side is negated."""
    negations = {term_of(word, language) for word in language_for(language).negations}
    counts = []
    for pair in pairs:
        text, hypothesis = set(terms_of(pair.text, language)), set(terms_of(pair.hypothesis, language))
        one_negated = negations.isdisjoint(text) != negations.isdisjoint(hypothesis)
        counts.append((len(text), len(hypothesis), len(text & hypothesis), one_negated))
    sizes, shared, negated = np.hsplit(np.array(counts, np.float64), [2, 3])
    coverage = shared / np.maximum(sizes, 1)
    return np.column_stack([coverage, np.log1p(sizes - shared), negated, negated * coverage])
