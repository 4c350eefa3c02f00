"""Compose the relations of the engines' edits, in the manner of natural logic: prove, or abstain."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from textent.annotation.passage import Passage
from textent.combiners.combiner import CONTRADICTION, ENTAILMENT, UNKNOWN, Combiner, Decisions
from textent.combiners.proof import Proof, Status, prove
from textent.engines.engine import Judgement
from textent.verdicts import Grounds

_OUTCOMES = {
    Status.PROVED: (ENTAILMENT, (0.93, 0.01, 0.06)),
    Status.DISPROVED: (CONTRADICTION, (0.02, 0.9, 0.08)),
    Status.BLOCKED: (UNKNOWN, (0.2, 0.15, 0.65)),
    Status.HINTED: (UNKNOWN, (0.35, 0.2, 0.45)),
    Status.OPEN: (UNKNOWN, (0.35, 0.2, 0.45)),
}
"""The verdict, and about how often each label is right on development data."""
_SHOWN_WORDS = 5


@dataclass(kw_only=True)
class Logic(Combiner):
    def decide(self, judgements: Sequence[Judgement]) -> Decisions:
        found = proofs(judgements)
        pairs = judgements[0].measurement.received
        verdicts = np.array([_OUTCOMES[proof.status][0] for proof in found], np.int8)
        probabilities = np.array([_OUTCOMES[proof.status][1] for proof in found]).reshape(-1, 3)
        return Decisions(
            verdicts, probabilities, lambda index: grounds_of(found[index], pairs[index].hypothesis)
        )


def has_rules(judgements: Sequence[Judgement]) -> bool:
    """Without a specialised engine there is no proof, as the words alone do not say who did what."""
    return any(judgement.engine.abstains for judgement in judgements)


def proofs(judgements: Sequence[Judgement]) -> list[Proof]:
    pairs = judgements[0].measurement.received
    settled = (pairs.equal | pairs.blank | (not has_rules(judgements))).tolist()
    return [
        Proof(Status.OPEN, []) if done else prove(judgements, index) for index, done in enumerate(settled)
    ]


def grounds_of(proof: Proof, hypothesis: Passage) -> Grounds:
    status, steps = proof.status, proof.steps
    if status is Status.PROVED:
        cancels = any(step.edit.relation.contradicts for step in steps)
        reason = (
            "the negations cancel"
            if cancels
            else "every edit preserves truth"
            if steps
            else "the text says it"
        )
    elif status is Status.DISPROVED:
        reason = f"{steps[0].engine} found a contradiction ({steps[0].edit.rule})"
    elif proof.unexplained:
        words = ", ".join(f"“{hypothesis[word].form}”" for word in proof.unexplained[:_SHOWN_WORDS])
        reason, steps = (
            f"no proof: nothing explains {words}{' and more' * (len(proof.unexplained) > _SHOWN_WORDS)}",
            [],
        )
    elif steps:
        fault = "does not preserve truth" if status is not Status.HINTED else "is only a guess"
        reason, steps = f"no proof: an edit {fault} ({steps[0].edit.rule})", steps[:1]
    else:
        reason = "no proof: no engine accounts for what the hypothesis changes or leaves out"
    engines = tuple(dict.fromkeys(step.engine for step in steps))
    is_proved = status in (Status.PROVED, Status.DISPROVED)
    return Grounds(reason, engines, proved=is_proved, unexplained=proof.unexplained, evidence=proof.evidence)
