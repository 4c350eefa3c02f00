"""Fit the weights of the verdict on a narrowed claim, and cross-validate them by source.

    python -m experiments.weights.claims [--model best]

It reads the development sets in $TEXTENT_DATA/documents. Each set counts alike, and so does each label
within it. The weights are fitted with the first neural engine alone, so `best` and `hybrid` share them.
"""

import argparse
from collections import Counter

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit, logit
from sklearn.metrics import roc_auc_score

from experiments.document_sets import DEVELOPMENT, balanced_accuracy, calibration_error, document_pairs
from textent.builtin import named_model
from textent.claims.weighing import WEIGHTS, NarrowedClaims
from textent.labels import Label
from textent.learning.training import text_numbers

FOLDS = 5
PENALTY = 2.0
"""On the squares of the weights of standardised signals, where a set's label weighs as 150 pairs."""


class Study:
    def __init__(self, model_name):
        by_set = {name: document_pairs(name) for name in DEVELOPMENT}
        pairs = [pair for some in by_set.values() for pair in some]
        self.sets = np.repeat(list(by_set), list(map(len, by_set.values())))
        self.gold = np.array([pair.gold is Label.ENTAILMENT for pair in pairs])
        self.folds = text_numbers([pair.text for pair in pairs]) % FOLDS
        kinds = list(zip(self.sets, self.gold, strict=True))
        counts = Counter(kinds)
        self.importance = np.array([150 / counts[kind] for kind in kinds])
        self.model = model = named_model(model_name)
        judgements = model.cascade.judge(model.measure(pairs))
        combined = model.cascade.decide(judgements)
        self.split = judgements[0].measurement.received.split
        self.claims = NarrowedClaims(self.split, judgements, combined)
        self.own_odds = logit(combined.probabilities[:, 0].clip(1e-4, 1 - 1e-4))
        self.signals = self.claims.findings.signals(self.claims.first_opinions)

    def log_odds(self, weights, signals):
        """Of each pair: those of its weakest claim."""
        odds = self.own_odds.copy()
        odds[self.claims.rows] = self.claims.log_odds(signals, weights)
        return np.minimum.reduceat(odds, self.split.offsets[:-1])

    def fit(self, rows):
        spreads = np.array([values.std() for values in self.signals.values()])

        def loss(vector):
            odds = self.log_odds(dict(zip(self.signals, vector, strict=True)), self.signals)
            fit = self.importance[rows] @ log_expit(np.where(self.gold, odds, -odds)[rows])
            return PENALTY * np.sum((vector * spreads) ** 2) - fit

        fitted = minimize(loss, np.zeros(len(spreads)), method="BFGS").x
        return dict(zip(self.signals, fitted.round(2).tolist(), strict=True))

    def held_out(self, groups):
        odds = np.zeros(len(self.gold))
        for group in np.unique(groups):
            weights = self.fit(groups != group)
            opinions, _ = self.claims.opinions(weights, self.model.claims.doubt)
            odds[groups == group] = self.log_odds(weights, self.claims.findings.signals(opinions))[
                groups == group
            ]
        return odds

    def report(self, title, odds):
        print(title)
        for name in DEVELOPMENT:
            gold, own = self.gold[self.sets == name], odds[self.sets == name]
            accuracy, area = balanced_accuracy(gold, own > 0), roc_auc_score(gold, own)
            print(f"  {name:11} balanced accuracy {100 * accuracy:.1f}, AUC {100 * area:.1f}")
        claims = np.diff(self.split.offsets)
        for kind, rows in (("all", claims > 0), ("1 claim", claims == 1), ("several", claims > 1)):
            error = calibration_error(self.gold[rows], expit(odds[rows]), self.importance[rows])
            print(f"  {kind:11} calibration error {error:.3f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="hybrid")
    study = Study(parser.parse_args().model)
    weights = study.fit(np.ones(len(study.gold), bool))
    print("WEIGHTS =", weights)
    print(
        f"They differ from the shipped ones by at most {max(abs(weights[n] - WEIGHTS[n]) for n in WEIGHTS):.2f}."
    )
    study.report(f"{FOLDS} folds by source", study.held_out(study.folds))
    study.report("Each set, fitted on the other two", study.held_out(study.sets))
