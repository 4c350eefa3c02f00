"""Negation: "not", "no", "never", "without", "fail to" and negative affixes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.draft import Draft
from textent.annotation.graph import OBJECT, SUBJECT, VERBAL, graph_of
from textent.annotation.passage import ROOT, Passage
from textent.edits import Edit, Relation
from textent.engines.neg.affixes import affix_changes
from textent.engines.engine import Finding
from textent.engines.negations import NEGATIVE_VERBS, Negation, negations
from textent.engines.quantifiers import quantifiers
from textent.engines.scope import SUBJECTS, clause_of, phrase_scope
from textent.engines.specialised import NOTHING, SpecialisedEngine, explained_edit

DENIES, REWORDS = 0.95, 0.9
"""The probabilities that one negation more contradicts, and that one negation may stand for another."""


class Dispute(NamedTuple):
    """The negations on either side that bear on one claim."""

    in_text: list[Negation]
    in_hypothesis: list[Negation]
    claim: dict[int, int]
    """Positions in the text to those in the hypothesis."""


@dataclass(kw_only=True)
class NegationEngine(SpecialisedEngine):
    name = "neg"
    span = 2.5
    english_only = True

    def examine(self, pair: AnnotatedPair) -> Finding:
        changes = list(affix_changes(pair, self.rule_book))
        alignment = pair.alignment | {change.hypothesis: change.text for change in changes}
        disputes = [
            dispute
            for dispute in _disputes(pair, alignment)
            if _wording(pair.text, dispute.in_text) != _wording(pair.hypothesis, dispute.in_hypothesis)
        ]
        if not changes and not disputes:
            return NOTHING
        draft, edits = Draft(pair.text), []
        for change in changes:
            rule = f"{pair.text[change.text].lemma} ⇏ {pair.hypothesis[change.hypothesis].lemma} (negative affix)"
            edits.append(
                explained_edit(pair, [change.text], [change.hypothesis], change.relation, rule, DENIES)
            )
            draft.reword(change.text, pair.hypothesis[change.hypothesis])
        edits += [_settle(pair, dispute, alignment, draft) for dispute in disputes]
        if changes and sum(edit.relation is Relation.NEGATION for edit in edits) == len(edits) == 2:
            edits = _cancelled(pair, *edits)
        return Finding(edits, draft.finish())


def _disputes(pair: AnnotatedPair, alignment: dict[int, int]) -> list[Dispute]:
    text_negations, hypothesis_negations = negations(pair.text), negations(pair.hypothesis)
    if not text_negations and not hypothesis_negations:
        return []
    inverse = {t: h for h, t in alignment.items()}
    disputes: list[Dispute] = []
    claims = [(0, n, {t: inverse.get(t) for t in n.claim}) for n in text_negations]
    claims += [(1, n, {alignment.get(h): h for h in n.claim}) for n in hypothesis_negations]
    for side, negation, claim in claims:
        shared = {t: h for t, h in claim.items() if t is not None and h is not None}
        if len(shared) < len(negation.claim) or not _same_participants(pair, shared, alignment):
            continue
        dispute = next((other for other in disputes if other.claim.keys() & shared.keys()), None)
        if dispute is None:
            disputes.append(dispute := Dispute([], [], {}))
        (dispute.in_hypothesis if side else dispute.in_text).append(negation)
        dispute.claim.update(shared)
    return [dispute for dispute in disputes if not _is_matched_otherwise(pair, dispute, alignment)]


def _is_matched_otherwise(pair: AnnotatedPair, dispute: Dispute, alignment: dict[int, int]) -> bool:
    """A negation is not one-sided if the other side's, parsed or worded differently, covers its claim."""
    if dispute.in_text and dispute.in_hypothesis:
        return False
    if dispute.in_text:
        other, claim, aligned = pair.hypothesis, set(dispute.claim.values()), set(alignment)
    else:
        other, claim, aligned = pair.text, set(dispute.claim), set(alignment.values())
    own = pair.text if dispute.in_text else pair.hypothesis
    own_words = sum(
        len(negation.words) for negation in negations(own) if negation not in dispute[0] + dispute[1]
    )
    return any(claim <= n.scope and not (own_words and aligned >= set(n.words)) for n in negations(other))


def _same_participants(pair: AnnotatedPair, claim: dict[int, int], alignment: dict[int, int]) -> bool:
    """That someone did not resign says nothing of whether someone else did."""
    text, hypothesis = pair.text, pair.hypothesis
    t, h = next(iter(claim.items()))
    if text[t].sentence != text[max(claim)].sentence:
        return False
    if not text[t].pos or hypothesis[clause_of(hypothesis, h)].pos not in VERBAL:
        return True
    text_verb = clause_of(text, t)
    doers = graph_of(text).fillers(text_verb, SUBJECT)
    wanted = graph_of(hypothesis).fillers(clause_of(hypothesis, h), SUBJECT)
    if not doers or not wanted or text[doers[0]].pos == "PRON" or hypothesis[wanted[0]].pos == "PRON":
        return True
    if text[doers[0]].lemma == "one" or hypothesis[wanted[0]].lemma == "one":
        return True
    named = {text[word].lemma for doer in doers for word in text.subtree(doer)}
    return any(hypothesis[word].lemma in named or alignment.get(word) == t for word in wanted)


def _wording(passage: Passage, some: Sequence[Negation]) -> list[str]:
    forms = [passage[word].form.lower() for negation in some for word in negation.words]
    return ["not" if form in ("n't", "n’t", "nt", "cannot") else form for form in forms]


def _settle(pair: AnnotatedPair, dispute: Dispute, alignment: dict[int, int], draft: Draft) -> Edit:
    """Give the text the hypothesis's negations in place of its own."""
    text, hypothesis = pair.text, pair.hypothesis
    taken = set(alignment.values())
    removed = [word for negation in dispute.in_text for word in _carriers(text, negation)]
    added = [word for negation in dispute.in_hypothesis for word in _carriers(hypothesis, negation)]
    for negation in dispute.in_text:
        added += [h for h in _counterpart(text, negation, hypothesis, dispute.claim) if h not in alignment]
    inverse = {h: t for t, h in dispute.claim.items()}
    for negation in dispute.in_hypothesis:
        removed += [t for t in _counterpart(hypothesis, negation, text, inverse) if t not in taken]
    removed, added = sorted(set(removed)), sorted(set(added))
    _rewrite(pair, draft, dispute, removed, added, alignment)

    before, after = (
        " ".join(_wording(text, dispute.in_text)),
        " ".join(_wording(hypothesis, dispute.in_hypothesis)),
    )
    if (len(dispute.in_text) + len(dispute.in_hypothesis)) % 2:
        relation, arrow, probability = Relation.NEGATION, "⇏", DENIES
    elif _says_more(pair, dispute):
        relation, arrow, probability = Relation.REVERSE, "⇐", REWORDS
    else:
        relation, arrow, probability = Relation.EQUIVALENT, "⇒", REWORDS
    t, h = next(iter(dispute.claim.items()))
    rule = f"{before} X {arrow} {after} X".replace("  ", " ").strip()
    return explained_edit(pair, sorted({*removed, t}), sorted({*added, h}), relation, rule, probability)


def _carriers(passage: Passage, negation: Negation) -> Iterator[int]:
    """The words that are there only for the negation's sake."""
    yield from negation.words
    if passage[negation.anchor].pos in VERBAL:
        yield from (
            word for word in passage.dependents(negation.anchor, "aux") if passage[word].lemma == "do"
        )
        yield from (word for word in negation.scope if passage[word].lemma in ("any", "ever"))


def _counterpart(passage: Passage, negation: Negation, other: Passage, claim: dict[int, int]) -> list[int]:
    """What the other side has where this one has "no", "nobody", "without" or "lack"."""
    anchor = negation.anchor
    if anchor in claim:
        words = other.dependents(claim[anchor], "det", "predet") if negation.kind == "no" else []
        holder = other[claim[anchor]].head
        if (
            negation.kind in ("without", "lack")
            and holder != ROOT
            and other[holder].lemma in ("with", "have")
        ):
            words.append(holder)
        if negation.kind == "no":
            words += [
                word for found in quantifiers(other) if found.noun == claim[anchor] for word in found.words
            ]
        return words
    if negation.kind != "nobody" or not other[0].pos:
        return []
    verb = negation.claim[0]
    is_object = anchor in graph_of(passage).fillers(clause_of(passage, verb), OBJECT) or anchor > verb
    fillers = graph_of(other).fillers(clause_of(other, claim[verb]), OBJECT if is_object else SUBJECT)
    return [word for filler in fillers[:1] for word in phrase_scope(other, filler) if word != claim[verb]]


def _rewrite(
    pair: AnnotatedPair,
    draft: Draft,
    dispute: Dispute,
    removed: list[int],
    added: list[int],
    alignment: dict[int, int],
) -> None:
    text, hypothesis = pair.text, pair.hypothesis
    for negation in dispute.in_text:
        if negation.kind in (*NEGATIVE_VERBS, "lack") and text[0].pos:
            verb = text[negation.words[0]]
            draft.attach(negation.anchor, verb.head, verb.dep)
            draft.attach(negation.words[0], negation.anchor, "")
    for t, h in dispute.claim.items():
        if text[t].pos in VERBAL and hypothesis[h].pos in VERBAL and _voice(text, t) == _voice(hypothesis, h):
            draft.reword(t, hypothesis[h])
    draft.delete(removed)
    claimed = next(iter(dispute.claim))
    for run in _runs(added):
        heads = [alignment.get(hypothesis[word].head) for word in run if hypothesis[word].head not in run]
        head = claimed if heads[0] is None else heads[0]
        following = alignment.get(run[-1] + 1, claimed)
        near = text[following].sentence == text[claimed].sentence
        new = draft.insert(hypothesis, run, head=head, beside=following if near else claimed)
        for word, copy in zip(run, new, strict=True):
            for child in hypothesis.dependents(word, "pobj", "pcomp"):
                if alignment.get(child) == claimed != head and head not in text.subtree(claimed):
                    draft.attach(claimed, copy, hypothesis[child].dep)


def _voice(passage: Passage, verb: int) -> bool:
    return graph_of(passage).is_passive(verb)


def _runs(positions: list[int]) -> list[list[int]]:
    runs: list[list[int]] = []
    for position in positions:
        if runs and runs[-1][-1] == position - 1:
            runs[-1].append(position)
        else:
            runs.append([position])
    return runs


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
    subjects = pair.text.dependents(said.anchor, *SUBJECTS)
    universal = any(found.force == "all" and found.head in subjects for found in quantifiers(pair.text))
    return bool(subjects) and not universal and wanted.anchor != wanted.claim[0]


def _cancelled(pair: AnnotatedPair, affix: Edit, other: Edit) -> list[Edit]:
    """ "Is not possible" and "is impossible" are one negation in two wordings."""
    if not set(affix.hypothesis_positions) <= set(other.hypothesis_positions):
        return [affix, other]
    positions = other.text_positions, other.hypothesis_positions
    return [explained_edit(pair, *positions, Relation.EQUIVALENT, "not X ⇒ un-X", REWORDS)]
