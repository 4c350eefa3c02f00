"""Give the text the hypothesis's negations in place of its own."""

from collections.abc import Iterator

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.draft import Draft
from textent.annotation.graph import OBJECT, SUBJECT, VERBAL, graph_of
from textent.annotation.passage import ROOT, Passage
from textent.engines.neg.disputes import Dispute
from textent.engines.negations import NEGATIVE_VERBS, Negation
from textent.engines.quantifiers import quantifiers
from textent.engines.scope import clause_of, phrase_scope


def rewrite(
    pair: AnnotatedPair, dispute: Dispute, alignment: dict[int, int], draft: Draft
) -> tuple[list[int], list[int]]:
    """Returns the words taken out of the text, and those brought in from the hypothesis."""
    text, hypothesis = pair.text, pair.hypothesis
    taken, inverse = set(alignment.values()), {h: t for t, h in dispute.claim.items()}
    removed: set[int] = set()
    added: set[int] = set()
    for negation in dispute.in_text:
        removed.update(_carriers(text, negation))
        added.update(h for h in _counterpart(text, negation, hypothesis, dispute.claim) if h not in alignment)
    for negation in dispute.in_hypothesis:
        added.update(_carriers(hypothesis, negation))
        holder = text[text[next(iter(dispute.claim))].head]
        if hypothesis[negation.anchor].lemma == "have" and holder.lemma in ("with", "without", "lack"):
            added.add(negation.anchor)
        removed.update(t for t in _counterpart(hypothesis, negation, text, inverse) if t not in taken)
    _exchange(pair, draft, dispute, sorted(removed), sorted(added), alignment)
    return sorted(removed), sorted(added)


def _carriers(passage: Passage, negation: Negation) -> Iterator[int]:
    """The words that are there only for the negation's sake."""
    yield from negation.words
    if passage[negation.anchor].pos in VERBAL:
        yield from (
            word for word in passage.dependents(negation.anchor, "aux") if passage[word].lemma == "do"
        )
        yield from (word for word in negation.scope if passage[word].lemma in ("any", "ever", "yet"))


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


def _exchange(
    pair: AnnotatedPair,
    draft: Draft,
    dispute: Dispute,
    removed: list[int],
    added: list[int],
    alignment: dict[int, int],
) -> None:
    text, hypothesis = pair.text, pair.hypothesis
    for negation in dispute.in_text:
        if negation.kind in NEGATIVE_VERBS and text[0].pos:
            verb = (
                clause_of(text, negation.words[0])
                if text[negation.words[0]].pos == "ADJ"
                else negation.words[0]
            )
            _attach(draft, negation.anchor, draft.tokens[verb].head, draft.tokens[verb].dep)
            _attach(draft, verb, negation.anchor, "")
            draft.delete([verb])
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
                if alignment.get(child) == claimed:
                    _attach(draft, claimed, copy, hypothesis[child].dep)


def _attach(draft: Draft, word: int, head: int, dep: str) -> None:
    """Unless the head hangs from the word, which would make a cycle."""
    above = head
    while above not in (ROOT, word):
        above = draft.tokens[above].head
    if above == ROOT:
        draft.attach(word, head, dep)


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
