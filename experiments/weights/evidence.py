"""Fit the weights that choose evidence and mark unsupported words, and cross-validate them by source.

    python -m experiments.weights.evidence

It reads wice_dev and wice_spans in $TEXTENT_DATA/documents, and needs no neural model.
"""

import json
from functools import cache

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, softmax
from sklearn.linear_model import LogisticRegression

from experiments.document_sets import document_pairs
from textent.documents.claims import claims_of
from textent.documents.evidence import SET_WEIGHTS, EvidenceSelector
from textent.documents.excerpts import with_lead_ins
from textent.documents.index import SourceIndex
from textent.documents.markup import shown_text
from textent.documents.sentence_sets import candidates, safest_set, set_signals, subsets
from textent.documents.unsupported import WORD_WEIGHTS, likeliest_words, spans_of, word_signals
from textent.evaluation.span_scores import word_f1
from textent.learning.training import text_numbers
from textent.rules.related_terms import related_terms

FOLDS = 5
PENALTY = 2e-4
WORTH_OF_A_SUBCLAIM = 0.6
"""The claims of wice_spans are parts of sentences."""

index_of, selector = cache(SourceIndex), EvidenceSelector()


def sets_of(pair):
    """The signals of each set of candidate sentences, its F1 against the nearest gold set, and the sets."""
    index = index_of(pair.text)
    matches = index.matches(shown_text(pair.hypothesis), related_terms)
    if not (ranked := candidates(index, matches, selector.candidates)):
        return np.zeros((1, len(SET_WEIGHTS))), np.zeros(1), np.ones((1, 1))
    sets = subsets(len(ranked), min(selector.most_sentences, len(ranked)))
    signals = set_signals(index, matches, ranked, sets)
    numbers = with_lead_ins(index, ranked)
    taken = sets @ np.array([np.isin(numbers, with_lead_ins(index, [each])) for each in ranked]) > 0
    spans, scores = [index.spans[number] for number in numbers], []
    for gold in filter(None, json.loads(pair.extra["gold_evidence"])):
        hits = np.array([[span.start < end and start < span.end for start, end in gold] for span in spans])
        found, wrong = (taken @ hits).sum(axis=1), (taken & ~hits.any(axis=1)).sum(axis=1)
        scores.append(2 * found / (found + wrong + len(gold)))
    return np.stack([signals[name] for name in SET_WEIGHTS], axis=1), np.max(scores, axis=0), sets


def fit_evidence():
    """Maximise the expected F1 of a set that is drawn by the softmax of its score."""
    whole, parts = (
        [pair for pair in document_pairs(name) if any(json.loads(pair.extra["gold_evidence"]))]
        for name in ("wice_dev", "wice_spans")
    )
    tables, folds = list(map(sets_of, whole + parts)), text_numbers([p.text for p in whole + parts]) % FOLDS
    worth = np.repeat([1, WORTH_OF_A_SUBCLAIM], [len(whole), len(parts)])
    shape = (len(tables), max(len(f1) for _, f1, _ in tables))
    signals, scores = np.zeros((*shape, len(SET_WEIGHTS)), np.float32), np.zeros(shape, np.float32)
    padding = scores - 1e4
    for row, (values, f1, _) in enumerate(tables):
        signals[row, : len(f1)], scores[row, : len(f1)], padding[row, : len(f1)] = (
            values - values.mean(0),
            f1,
            0,
        )
    spreads = signals.std(axis=(0, 1)) + 1e-6
    signals /= spreads

    def fit(rows):
        own, shares = signals[rows], worth[rows] / worth[rows].sum()

        def loss_and_gradient(weights):
            chances = softmax(own @ weights.astype(np.float32) + padding[rows], axis=1)
            expected = (chances * scores[rows]).sum(axis=1)
            pulls = (chances * (scores[rows] - expected[:, None]) * shares[:, None]).astype(np.float32)
            gradient = 2 * PENALTY * weights - pulls.ravel() @ own.reshape(-1, len(weights))
            return PENALTY * weights @ weights - shares @ expected, gradient

        start = np.zeros(len(spreads))
        return minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", options={"maxiter": 50}).x

    held_out = np.zeros(len(tables))
    for fold in range(FOLDS):
        weights = fit(folds != fold)
        for row in np.flatnonzero(folds == fold):
            _, f1, sets = tables[row]
            held_out[row] = f1[safest_set(sets, signals[row, : len(f1)] @ weights)]
    show("SET_WEIGHTS", (fit(folds >= 0) / spreads).round(1), SET_WEIGHTS)
    print(f"Evidence F1 on wice_dev, cross-validated: {100 * held_out[: len(whole)].mean():.1f}")


def fit_words():
    pairs = document_pairs("wice_spans")
    folds, golds = text_numbers([pair.text for pair in pairs]) % FOLDS, []
    claims = []
    for row, pair in enumerate(pairs):
        golds.append(json.loads(pair.extra["gold_spans"]))
        for claim in claims_of(pair.hypothesis):
            evidence = selector.select(index_of(pair.text), claim.text, related_terms)
            signals = word_signals(claim.text, evidence)
            spans = [claim.source_span(word.start, word.end) for word in evidence.matches.content]
            gold = [
                bool(s) and any(s.start < end and start < s.end for start, end in golds[row]) for s in spans
            ]
            claims.append((row, claim, evidence, np.stack([signals[name] for name in WORD_WEIGHTS], 1), gold))

    def fit(rows):
        signals, gold = zip(*(each[3:] for each in claims if rows[each[0]]), strict=True)
        regression = LogisticRegression(fit_intercept=False, max_iter=500)
        return regression.fit(np.concatenate(signals), np.concatenate(gold)).coef_[0]

    by_fold, marks = [fit(folds != fold) for fold in range(FOLDS)], [[] for _ in pairs]
    for row, claim, evidence, signals, _ in claims:
        marked = likeliest_words(evidence, expit(signals @ by_fold[folds[row]]))
        marks[row] += filter(None, (claim.source_span(*span) for span in spans_of(evidence.matches, marked)))
    held_out = np.mean(list(map(word_f1, [pair.hypothesis for pair in pairs], marks, golds)))
    show("WORD_WEIGHTS", fit(folds >= 0).round(2), WORD_WEIGHTS)
    print(f"Word F1 on wice_spans with every claim marked, cross-validated: {100 * held_out:.1f}")


def show(name, fitted, shipped):
    weights = dict(zip(shipped, fitted.tolist(), strict=True))
    print(name, "=", weights, "(as shipped)" if weights == shipped else "(not as shipped)")


if __name__ == "__main__":
    fit_evidence()
    fit_words()
