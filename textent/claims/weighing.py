"""The verdict on a narrowed claim: a neural model's score, weighed with how much of the claim is covered.

A model that reads an excerpt calls many a supported claim unknown, as the excerpt leaves some detail to
the rest of the source. So coverage counts as far as the model says unknown, and no further.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, cast

import numpy as np

from textent.annotation.passage import Passage
from textent.combiners.combiner import CONTRADICTION, ENTAILMENT, UNKNOWN, Decisions
from textent.combiners.logic import grounds_of, proofs
from textent.combiners.proof import Proof, ProofStatus
from textent.documents.coverage import coverage_of
from textent.documents.evidence import Evidence
from textent.documents.split import SplitPairs
from textent.engines.engine import NEUTRAL, Judgement
from textent.engines.neural.judgement import neural_and_other
from textent.runtime.arrays import Booleans, Floats, Integers
from textent.verdicts import Grounds

WEIGHTS = {
    "always": -0.39,
    "neural score": 0.15,
    "same phrases": 2.0,
    "neural doubt": -1.33,
    "covered words": 5.46,
    "missing name": -1.24,
    "missing number": -1.12,
}
"""What each signal adds to the log odds of entailment. experiments/weights/claims.py fits them."""

_MOST_LOG_ODDS = 7.0
_LEAST_PROBABILITY = 1e-4
_ENOUGH_COVERAGE = 0.5
"""Of a claim by one sentence. More is no better sign: a changed word leaves the rest covered."""
_SECOND_READERS_SHARE = 0.5
_LEAST_TO_CONTRADICT = 0.4
"""The coverage below which a contradiction counts ever less, since models see one in unrelated text too."""
_NOUNS_ARE_CAPITALISED = ("de",)


class Findings(NamedTuple):
    """What plain words and the rules say of some narrowed claims."""

    best_sentence: Floats
    excerpt: Floats
    word_pairs: Floats
    missing_name: Floats
    missing_number: Floats
    is_aligned: Floats
    """Whether the rules align all but one word. The difference is then known, and coverage cannot excuse it."""

    def signals(self, opinions: Floats) -> dict[str, Floats]:
        """Return each signal's values. `opinions` are a model's probabilities, in the order of THREE_WAY."""
        entailed = opinions[:, ENTAILMENT].clip(_LEAST_PROBABILITY, 1 - _LEAST_PROBABILITY)
        doubt = opinions[:, UNKNOWN] * (1 - self.is_aligned)
        return {
            "always": np.ones(len(opinions)),
            "neural score": np.log(entailed / (1 - entailed)).clip(-_MOST_LOG_ODDS, _MOST_LOG_ODDS),
            "same phrases": entailed * self.word_pairs,
            "neural doubt": doubt,
            "covered words": doubt * np.minimum(self.best_sentence, _ENOUGH_COVERAGE),
            "missing name": self.missing_name,
            "missing number": self.missing_number,
        }


class NarrowedClaims:
    """The narrowed parts of some pairs, which a cascade with a neural engine has judged."""

    def __init__(self, split: SplitPairs, judgements: Sequence[Judgement], combined: Decisions) -> None:
        self._readers, others = neural_and_other(judgements)
        self._combined = combined
        self._pairs = pairs = judgements[0].measurement.received
        self.rows: Integers = np.flatnonzero(split.narrowed & ~(pairs.equal | pairs.blank))
        self.owners = split.owners[self.rows]
        self._proofs = proofs(others) if others else [Proof(ProofStatus.OPEN, [])] * len(pairs)
        found = [
            _findings(cast(Evidence, split.parts[row].evidence), pairs[row].hypothesis, self._proofs[row])
            for row in self.rows.tolist()
        ]
        self.findings = Findings(*np.array(found, float).reshape(-1, len(Findings._fields)).T)
        self.first_opinions = self._readers[0].measurement.probabilities(self.rows.tolist())
        self.settled = self._settled_by_rules()
        """Where the combiner's own decision stands."""

    def opinions(self, weights: Mapping[str, float], doubt: float) -> tuple[Floats, Booleans]:
        """Return the models' probabilities, and where a second model was asked: wherever it could turn H's verdict."""
        opinions, asked = self.first_opinions.copy(), np.zeros(len(self.rows), np.bool_)
        for second in self._readers[1:2]:
            odds = self.log_odds(self.findings.signals(opinions), weights)
            asked = (odds < doubt) & ~self.settled & ~np.isin(self.owners, self.owners[odds <= -doubt])
            logs = [
                np.log(each.clip(_LEAST_PROBABILITY))
                for each in (opinions[asked], second.measurement.probabilities(self.rows[asked].tolist()))
            ]
            both = np.exp(np.average(logs, 0, [1 - _SECOND_READERS_SHARE, _SECOND_READERS_SHARE]))
            opinions[asked] = both / both.sum(axis=1, keepdims=True)
        return opinions, asked

    def log_odds(self, signals: Mapping[str, Floats], weights: Mapping[str, float]) -> Floats:
        own = self._combined.probabilities[self.rows, ENTAILMENT].clip(
            _LEAST_PROBABILITY, 1 - _LEAST_PROBABILITY
        )
        weighed = sum(weights[name] * values for name, values in signals.items())
        return np.where(self.settled, np.log(own / (1 - own)), weighed)

    def decide(self, weights: Mapping[str, float], doubt: float) -> Decisions:
        """Return the combiner's decisions, with those on these claims replaced."""
        combined, (opinions, asked) = self._combined, self.opinions(weights, doubt)
        for second in self._readers[1:2]:
            second.only_of(np.union1d(np.flatnonzero(second.outcomes != NEUTRAL), self.rows[asked]).tolist())
        signals = self.findings.signals(opinions)
        entailed = 1 / (1 + np.exp(-self.log_odds(signals, weights)))
        share = opinions[:, CONTRADICTION] / opinions[:, CONTRADICTION:].sum(axis=1).clip(1e-9)
        share *= np.minimum(self.findings.excerpt / _LEAST_TO_CONTRADICT, 1) ** 2
        # Where the model itself sees entailment, what it leaves to the other two labels says nothing.
        share *= np.minimum(2 * (1 - opinions[:, ENTAILMENT]), 1)
        weighed = np.column_stack([entailed, (1 - entailed) * share, (1 - entailed) * (1 - share)])
        labels = np.select([entailed > 0.5, share > 0.5], [ENTAILMENT, CONTRADICTION], UNKNOWN)
        verdicts, probabilities, free = combined.verdicts.copy(), combined.probabilities.copy(), ~self.settled
        verdicts[self.rows[free]], probabilities[self.rows[free]] = labels[free], weighed[free]
        places = dict(zip(self.rows[free].tolist(), np.flatnonzero(free).tolist(), strict=True))

        def grounds(row: int) -> Grounds:
            if (at := places.get(row)) is None:
                return combined.grounds(row)
            names = tuple(reader.engine.name for reader in self._readers[: 1 + asked[at]])
            toward = 1 if labels[at] == ENTAILMENT else -1
            pulls = [(name, toward * weights[name] * float(each[at])) for name, each in signals.items()]
            pulls = [(name, round(pull, 2)) for name, pull in pulls if name != "always" and abs(pull) >= 0.01]
            return replace(
                grounds_of(self._proofs[row], self._pairs[row].hypothesis),
                reason=f"judged by {' and '.join(names)}, and by the words that the evidence covers",
                decided_by=names,
                weights=tuple(sorted(pulls, key=lambda pull: -abs(pull[1]))),
                proved=False,
            )

        return Decisions(verdicts, probabilities, grounds)

    def _settled_by_rules(self) -> Booleans:
        """Return where the combiner follows a proof, or overrules the model on a claim that the rules fully align."""
        statuses = np.array([self._proofs[row].status for row in self.rows.tolist()], int)
        verdicts = self._combined.verdicts[self.rows]
        follows = np.where(statuses == ProofStatus.PROVED, verdicts == ENTAILMENT, False)
        follows |= (statuses == ProofStatus.DISPROVED) & (verdicts == CONTRADICTION)
        overrules = (
            (statuses != ProofStatus.OPEN)
            & (verdicts != ENTAILMENT)
            & (self.first_opinions[:, ENTAILMENT] > 0.9)
        )
        return np.asarray(follows | overrules)


def _findings(evidence: Evidence, claim: Passage, proof: Proof) -> tuple[float, ...]:
    matches, coverage = evidence.matches, coverage_of(evidence)
    missing = 1 - matches.related.max(1, initial=0)
    names = matches.are_capitalised & (evidence.index.language not in _NOUNS_ARE_CAPITALISED)
    if matches.content and matches.content[0].start == matches.words[0].start:
        names[0] &= any(token.pos == "PROPN" for token in claim.tokens[:1])
    content = {word.form for word in matches.content}
    unexplained = sum(claim[position].form in content for position in proof.unexplained)
    return (
        coverage.by_best_sentence,
        coverage.by_excerpt,
        coverage.word_pairs,
        min(float(names @ missing), 1),
        float(missing[[word.form[0].isdigit() for word in matches.content]].max(initial=0)),
        proof.status is not ProofStatus.OPEN or (unexplained <= 1 and bool(proof.evidence)),
    )
