"""Negation: "not", "no", "never", "without", "fail to" and negative affixes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.draft import Draft
from textent.annotation.graph import SUBJECTS
from textent.annotation.passage import ROOT, Passage
from textent.edits import Edit, Relation
from textent.engines.engine import Finding
from textent.engines.neg.adjectives import unpacked_adjective
from textent.engines.neg.affixes import affix_changes
from textent.engines.neg.disputes import Dispute, disputes, overlooked, unsupported
from textent.engines.neg.rewriting import rewrite
from textent.engines.negations import NEGATIVE_VERBS, Negation, negations
from textent.engines.quantifiers import quantifiers
from textent.engines.slots import Slots
from textent.engines.specialised import NOTHING, SpecialisedEngine, explained_edit

DENIES = 0.95
"""The probability that one negation more contradicts."""
REWORDS = 0.9
"""That one negation may stand for another."""
PARAPHRASES = 0.7
"""That the hypothesis asserts, in other words, what the text denies."""
OVERLOOKS = 0.65
"""That a word found only under a negation does not support the hypothesis."""


@dataclass(kw_only=True)
class NegationEngine(SpecialisedEngine):
    name = "neg"
    span = 2.5
    english_only = True

    def examine(self, pair: AnnotatedPair) -> Finding:
        text, hypothesis = pair.text, pair.hypothesis
        if unpacked := unpacked_adjective(pair):
            return _unpacked(pair, *unpacked)
        changes = list(affix_changes(pair, self.rule_book))
        if not (changes or negations(text) or negations(hypothesis)):
            return NOTHING
        alignment = pair.alignment | {change.hypothesis[-1]: change.text[-1] for change in changes}
        found = disputes(pair, alignment)
        doubts = list(_doubts(pair, alignment, found))
        found = [
            each for each in found if _wording(text, each.in_text) != _wording(hypothesis, each.in_hypothesis)
        ]
        if not changes and not found:
            return Finding(doubts)
        draft, edits = Draft(text), []
        for ours, theirs, relation in changes:
            rule = f"{text.phrase(ours)} ⇏ {hypothesis.phrase(theirs)} (negative affix)".lower()
            edits.append(explained_edit(pair, ours, theirs, relation, rule, DENIES))
            if len(ours) == len(theirs):
                draft.reword(ours[0], hypothesis[theirs[0]])
            else:
                draft.replace(ours, hypothesis, theirs)
        for dispute in found:
            edits.append(_edit(pair, dispute, *rewrite(pair, dispute, alignment, draft)))
        if changes and sum(edit.relation is Relation.NEGATION for edit in edits) == len(edits) == 2:
            edits = _cancelled(pair, *edits)
        return Finding(edits + doubts, draft.finish())


def _unpacked(
    pair: AnnotatedPair, ours: tuple[int, ...], theirs: tuple[int, ...], relation: Relation
) -> Finding:
    arrow = "⇒" if relation.entails else "⇏"
    rule = f"{pair.text.phrase(ours)} {arrow} {pair.hypothesis.phrase(theirs)} (negative affix)".lower()
    draft = Draft(pair.text)
    draft.replace(ours, pair.hypothesis, theirs)
    return Finding([explained_edit(pair, ours, theirs, relation, rule, REWORDS)], draft.finish())


def _doubts(pair: AnnotatedPair, alignment: dict[int, int], found: list[Dispute]) -> Iterator[Edit]:
    for negation in unsupported(pair, alignment, found):
        yield explained_edit(
            pair, [], negation.words, Relation.REVERSE, "the text does not deny this", DENIES
        )
    for negation in overlooked(pair, alignment, found):
        rule = "the text has this only under a negation"
        asserted = any(alignment.get(root) == negation.claim[0] for root in pair.hypothesis.children[ROOT])
        probability = PARAPHRASES if asserted else OVERLOOKS
        yield explained_edit(pair, negation.words, [], Relation.INDEPENDENT, rule, probability)
    denied = {
        n.anchor
        for n in negations(pair.text)
        if n.anchor not in alignment.values() and n.kind in ("not", *NEGATIVE_VERBS)
    }
    if denied and not negations(pair.hypothesis):
        slots = Slots(pair)
        for h, token in enumerate(pair.hypothesis.tokens):
            if token.pos == "VERB" and h not in alignment:
                for t in denied.intersection(slots.candidates(h)):
                    if slots.is_same(t, h):
                        rule = "the text denies another verb of the same parties"
                        yield explained_edit(pair, [t], [h], Relation.INDEPENDENT, rule, PARAPHRASES)


def _wording(passage: Passage, some: Sequence[Negation]) -> str:
    forms = [passage[word].form.lower() for negation in some for word in negation.words]
    return " ".join("not" if form in ("n't", "n’t", "nt", "cannot") else form for form in forms)


def _edit(pair: AnnotatedPair, dispute: Dispute, removed: list[int], added: list[int]) -> Edit:
    if (len(dispute.in_text) + len(dispute.in_hypothesis)) % 2:
        relation, arrow, probability = Relation.NEGATION, "⇏", DENIES
    elif _says_more(pair, dispute):
        relation, arrow, probability = Relation.REVERSE, "does not imply", REWORDS
    else:
        relation, arrow, probability = Relation.EQUIVALENT, "⇒", REWORDS
    before, after = _wording(pair.text, dispute.in_text), _wording(pair.hypothesis, dispute.in_hypothesis)
    rule = " ".join(filter(None, (before, "X", arrow, after, "X")))
    t, h = next(iter(dispute.claim.items()))
    return explained_edit(pair, sorted({*removed, t}), sorted({*added, h}), relation, rule, probability)


def _says_more(pair: AnnotatedPair, dispute: Dispute) -> bool:
    """ "Refused to" says more than "did not", and "no ship sailed" more than "a ship did not sail"."""
    if len(dispute.in_text) != 1 or len(dispute.in_hypothesis) != 1:
        return False
    (said,), (wanted,) = dispute.in_text, dispute.in_hypothesis
    if wanted.kind == "refuse":
        return said.kind != "refuse"
    if (
        said.kind in ("no", "nobody")
        or wanted.kind not in ("no", "nobody")
        or wanted.anchor > wanted.claim[0]
    ):
        return False
    if any(found.words[0] == said.words[-1] + 1 for found in quantifiers(pair.text)):
        return True
    subjects = pair.text.dependents(said.anchor, *SUBJECTS)
    universal = any(found.force == "all" and found.head in subjects for found in quantifiers(pair.text))
    return bool(subjects) and not universal and wanted.anchor != wanted.claim[0]


def _cancelled(pair: AnnotatedPair, affix: Edit, other: Edit) -> list[Edit]:
    """ "Is not possible" and "is impossible" are one negation in two wordings."""
    if not set(affix.hypothesis_positions) <= set(other.hypothesis_positions):
        return [affix, other]
    positions = other.text_positions, other.hypothesis_positions
    return [explained_edit(pair, *positions, Relation.EQUIVALENT, "not X ⇒ un-X", REWORDS)]
