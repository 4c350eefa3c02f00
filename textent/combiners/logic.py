"""Compose the relations of the engines' edits, in the manner of natural logic: prove, or abstain."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from textent.annotation.passage import Passage
from textent.combiners.combiner import CONTRADICTION, ENTAILMENT, UNKNOWN, Combiner, Decisions
from textent.combiners.proof import Proof, ProofStatus, prove
from textent.engines.engine import NEGATIVE, Engine, Judgement
from textent.engines.phenomenon import PhenomenonEngine
from textent.verdicts import Grounds

_OUTCOMES = {
    ProofStatus.PROVED: (ENTAILMENT, (0.93, 0.01, 0.06)),
    ProofStatus.DISPROVED: (CONTRADICTION, (0.02, 0.9, 0.08)),
    ProofStatus.BLOCKED: (UNKNOWN, (0.2, 0.15, 0.65)),
    ProofStatus.HINTED: (UNKNOWN, (0.35, 0.2, 0.45)),
    ProofStatus.OPEN: (UNKNOWN, (0.35, 0.2, 0.45)),
}
"""The verdict, and about how often each label is right on development data."""
_SHOWN_WORDS = 5
_UNREAD = Proof(ProofStatus.OPEN, [])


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
    """One for each pair. They are worked out again only if other engines are negative."""
    key = "proofs", *((each.outcomes == NEGATIVE).tobytes() for each in judgements if each.engine.abstains)
    kept = judgements[-1].measurement.derived
    if key not in kept:
        pairs = judgements[0].measurement.received
        settled = (pairs.equal | pairs.blank | (not has_rules(judgements))).tolist()
        kept[key] = [_UNREAD if done else prove(judgements, index) for index, done in enumerate(settled)]
    return list(kept[key])


def proof_settings(engines: Sequence[Engine]) -> Hashable:
    """All that a proof depends on besides the engines' edits: the rules that the alignments use."""
    return tuple(dict.fromkeys(each.rule_book for each in engines if isinstance(each, PhenomenonEngine)))


def grounds_of(proof: Proof, hypothesis: Passage) -> Grounds:
    if proof is _UNREAD:
        return Grounds("no proof: no specialised engine is in the cascade")
    is_proved = proof.status in (ProofStatus.PROVED, ProofStatus.DISPROVED)
    if is_proved:
        reason, steps = f"proved: {_argument(proof)}", proof.steps
    else:
        reason, steps = (
            f"no proof: {_obstacle(proof, hypothesis)}",
            [] if proof.unexplained else proof.steps[:1],
        )
    engines = tuple(dict.fromkeys(step.engine for step in steps))
    return Grounds(reason, engines, proved=is_proved, unexplained=proof.unexplained, evidence=proof.evidence)


def _argument(proof: Proof) -> str:
    if proof.status is ProofStatus.DISPROVED:
        return f"{proof.steps[0].engine} found a contradiction ({proof.steps[0].edit.rule})"
    if any(step.edit.relation.contradicts for step in proof.steps):
        return "the negations cancel"
    return "every edit preserves truth" if proof.steps else "the text says it"


def _obstacle(proof: Proof, hypothesis: Passage) -> str:
    if proof.unexplained:
        words = ", ".join(f"“{hypothesis[word].form}”" for word in proof.unexplained[:_SHOWN_WORDS])
        return f"no rule explains {words}{' and more' * (len(proof.unexplained) > _SHOWN_WORDS)}"
    if not proof.steps:
        return "no engine accounts for what the hypothesis changes or leaves out"
    edit = proof.steps[0].edit
    return f"an edit {'does not preserve truth' if edit.firm else 'is only a hint'} ({edit.rule})"
