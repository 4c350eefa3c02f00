"""Whether the engines' edits prove a hypothesis, disprove it, or leave it open."""

from collections.abc import Sequence
from enum import IntEnum
from math import prod
from typing import NamedTuple

from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.differences import Denial, Difference, Swap
from textent.analysis.alignment.search import align
from textent.analysis.scope import clause_of, is_definite
from textent.annotation.passage import ROOT
from textent.edits import Edit, Phenomenon, Relation
from textent.engines.engine import NEGATIVE, Judgement
from textent.engines.phenomenon import PhenomenonEngine
from textent.engines.rewriting import edit_of
from textent.rules.book import rule_book

_PHENOMENA = frozenset(Phenomenon)


class ProofStatus(IntEnum):
    """How far a proof got. A hypothesis of several sentences has the highest status of any of them."""

    PROVED = 0
    HINTED = 1
    """Every word is accounted for, but by an edit that is not firm."""
    BLOCKED = 2
    """Every word is accounted for, and a firm edit does not preserve truth."""
    OPEN = 3
    """Some words are not accounted for."""
    DISPROVED = 4


class ProofStep(NamedTuple):
    engine: str
    edit: Edit
    difference: Difference | None = None
    """None for an edit that its engine made of the text itself, and not of the alignment."""


class Proof(NamedTuple):
    status: ProofStatus
    steps: list[ProofStep]
    """The steps that the status rests on."""
    unexplained: tuple[int, ...] = ()
    """The words of the hypothesis that nothing accounts for."""
    evidence: tuple[int, ...] = ()
    """The sentences of the text that the proof uses."""

    @property
    def strength(self) -> float:
        return prod(step.edit.probability for step in self.steps)


def prove(judgements: Sequence[Judgement], index: int) -> Proof:
    pairs = judgements[-1].measurement.handed_on
    pair = pairs[index]
    steps = [
        ProofStep(judgement.engine.name, edit)
        for judgement in judgements
        if judgement.engine.abstains
        for edit in judgement.measurement.finding(index).edits
        # An engine's threshold may let a contradiction pass.
        if not edit.relation.contradicts or judgement.outcomes[index] == NEGATIVE
    ]
    books = [each.engine.rule_book for each in judgements if isinstance(each.engine, PhenomenonEngine)]
    proofs = [
        _of_hypothesis(align(pair.analysed, pair.hypothesis, book), steps, pair.later_edits)
        for book in dict.fromkeys(books or [rule_book("none", pairs.lexicon.language.code)])
    ]
    return min(proofs, key=lambda proof: proof.status not in (ProofStatus.PROVED, ProofStatus.DISPROVED))


def _of_hypothesis(alignments: list[Alignment], steps: list[ProofStep], later: Sequence[Edit]) -> Proof:
    if not (alignments and alignments[0].hypothesis.has_content):
        return Proof(ProofStatus.OPEN, [])
    proofs = [_of_sentence(alignment, steps, later) for alignment in alignments]
    status = max(proof.status for proof in proofs)
    deciding = [proof for proof in proofs if proof.status is status]
    if status is ProofStatus.DISPROVED:
        return deciding[0]
    return Proof(
        status,
        [step for proof in deciding for step in proof.steps],
        tuple(word for proof in proofs for word in proof.unexplained),
        tuple(sorted({sentence for proof in proofs for sentence in proof.evidence})),
    )


def _of_sentence(alignment: Alignment, steps: list[ProofStep], later: Sequence[Edit]) -> Proof:
    own, gaps = _accounted(alignment, steps, later)
    evidence = tuple(sorted({alignment.text.tokens[t].sentence for t in alignment.used}))
    clashes = _standing(alignment, [step for step in own if step.edit.relation.contradicts])
    for clash in clashes or ():
        part = _claim_of(alignment, clash)
        others = [step for step in own if step is not clash and _bears_on(step.difference, part)]
        is_firm = clash.edit.firm and all(
            step.edit.firm and _keeps_clash(step.edit, clash.edit) for step in others
        )
        if is_firm and not any(_bears_on(gap, part) for gap in gaps):
            return Proof(ProofStatus.DISPROVED, [clash, *others], (), evidence)
    doubts = [step for step in own if not (step.edit.relation.entails or step.edit.relation.contradicts)]
    doubts += [step for step in own if step.edit.relation.contradicts] if clashes != [] else []
    guessed = [step.difference for step in doubts if step.difference and not step.edit.firm]
    missing = [difference for difference in guessed if not difference.text]
    if gaps or missing:
        words = sorted({word for gap in (*gaps, *missing) for word in gap.hypothesis})
        return Proof(ProofStatus.OPEN, doubts, tuple(words), evidence)
    if doubts:
        firm = [step for step in doubts if step.edit.firm]
        return Proof(ProofStatus.BLOCKED if firm else ProofStatus.HINTED, firm or doubts, (), evidence)
    if weak := [step for step in own if not step.edit.firm and not _cancels_anywhere(step, own)]:
        return Proof(ProofStatus.HINTED, weak, (), evidence)
    return Proof(ProofStatus.PROVED, own, (), evidence)


def _keeps_clash(edit: Edit, clash: Edit) -> bool:
    """Return whether a contradiction survives another edit.

    A wider period has room for opposites: to start and finish.
    """
    widens_time = (edit.phenomenon, edit.relation) == (Phenomenon.TIME, Relation.FORWARD)
    return edit.relation.entails and not (widens_time and clash.relation is Relation.EXCLUSION)


def _cancels_anywhere(step: ProofStep, steps: list[ProofStep]) -> bool:
    """Return whether a step is one of two negations that cancel even in a supposed clause: "not impossible"."""
    negations = [each for each in steps if each.edit.relation is Relation.NEGATION]
    return len(negations) == 2 and step in negations and all(map(_is_plain_negation, negations))


def _is_plain_negation(step: ProofStep) -> bool:
    difference = step.difference
    if isinstance(difference, Denial):
        return not any(negation.subject for negation in (*difference.in_text, *difference.in_hypothesis))
    return difference is not None and (difference.inference or step.edit).firm


def _accounted(
    alignment: Alignment, steps: list[ProofStep], later: Sequence[Edit]
) -> tuple[list[ProofStep], list[Difference]]:
    """Return the steps that concern a sentence, and the differences that no step accounts for."""
    recent = {id(edit) for edit in later}
    edits = [step.edit for step in steps if id(step.edit) in recent]
    made = {id(edit): each for each in alignment.differences if edits and (edit := edit_of(each, edits))}
    own = []
    for step in steps:
        edit, positions = step.edit, step.edit.hypothesis_positions
        is_users = edit.phenomenon == step.engine and step.engine not in _PHENOMENA
        # Such an edit was carried out before the text was analysed anew, and so is no difference now.
        is_carried_out = id(edit) not in recent and edit.cost
        if id(edit) in made:
            own.append(step._replace(difference=made[id(edit)]))
        elif (is_users or is_carried_out) and (not positions or positions[0] in alignment.sentence):
            own.append(step)
    direct = [step.edit for step in own if step.difference is None and id(step.edit) in recent]
    covered = [
        each for each in alignment.differences if direct and any(_covers(edit, each) for edit in direct)
    ]
    explained = {*made.values(), *covered}
    gaps = [each for each in alignment.differences if each not in explained and not each.is_harmless]
    return [step for step in own if step.difference not in covered], gaps


def _covers(edit: Edit, difference: Difference) -> bool:
    """Return whether a user's engine has made an edit of the very words that differ."""
    has_text = set(difference.text) <= set(edit.text_positions)
    return has_text and set(difference.hypothesis) <= set(edit.hypothesis_positions)


def _place(alignment: Alignment, step: ProofStep) -> int:
    words = (step.difference.h,) if step.difference else step.edit.hypothesis_positions
    return words[-1] if words else alignment.sentence.start


def _standing(alignment: Alignment, clashes: list[ProofStep]) -> list[ProofStep] | None:
    """Return the clashes that no other cancels. None if some in one clause neither cancel nor stand."""
    hypothesis = alignment.hypothesis
    by_clause: dict[int, list[ProofStep]] = {}
    for step in clashes:
        clause = clause_of(hypothesis.passage, _place(alignment, step)) if hypothesis.parsed else ROOT
        by_clause.setdefault(clause, []).append(step)
    standing = []
    for steps in by_clause.values():
        denials = [step for step in steps if step.edit.relation is Relation.NEGATION]
        if len(steps) == 1:
            if not _is_comparison(alignment, steps[0]):
                standing += steps
            continue
        is_one_predicate = len({hypothesis.node_at[_place(alignment, step)] for step in steps}) == 1
        # What is hot is not cold, but what is not cold need not be hot.
        differences = [step.difference for step in denials]
        denied = any(isinstance(each, Denial) and len(each.in_hypothesis) % 2 for each in differences)
        if len(steps) > 2 or not is_one_predicate or not (len(denials) == 2 or denied):
            return None
    return standing


def _is_comparison(alignment: Alignment, step: ProofStep) -> bool:
    """Return whether opposites are two sides of one comparison: "taller" and, with the parties swapped, "shorter"."""
    h = _place(alignment, step)
    return not isinstance(step.difference, Swap | Denial) and any(
        isinstance(swap, Swap) and "than" in swap.roles and swap.h in (h, alignment.hypothesis.parents.get(h))
        for swap in alignment.differences
    )


def _claim_of(alignment: Alignment, clash: ProofStep) -> set[int] | None:
    """Return the words of a clash's clause, if the sentence asserts that clause by itself. Else None, for all."""
    hypothesis = alignment.hypothesis
    if not hypothesis.parsed or clash.difference is None:
        return None
    verb = clause_of(hypothesis.passage, clash.difference.h)
    first = hypothesis.graph.first_conjunct(verb)
    is_main = hypothesis.tokens[first].head == ROOT
    subject = hypothesis.graph.surface_subject(verb)
    if not (is_main and subject and is_definite(hypothesis.passage, subject.word)):
        return None
    joined = [first, *hypothesis.graph.conjuncts(first)]
    inner = {word for other in joined if other > verb for word in hypothesis.passage.subtree(other)}
    return {*hypothesis.passage.subtree(verb), *hypothesis.passage.subtree(subject.word)} - inner


def _bears_on(difference: Difference | None, part: set[int] | None) -> bool:
    return part is None or difference is None or not part.isdisjoint((difference.h, *difference.hypothesis))
