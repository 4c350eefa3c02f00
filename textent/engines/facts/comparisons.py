"""Turn what an engine concludes about each phrase of the hypothesis into edits and a rewritten text."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.draft import Draft
from textent.edits import Relation
from textent.engines.engine import Finding
from textent.engines.facts.slots import framing_words, top_of
from textent.engines.polarity import operators, polarity_at, polarity_under
from textent.engines.specialised import NOTHING, explained_edit

SHAKY = 0.6
"""The probability of a doubt that a loose paraphrase may outweigh."""


class Link(NamedTuple):
    """How two phrases stand to each other, whatever their sentences."""

    relation: Relation
    reason: str
    probability: float
    source: str = "builtin"


class Comparison(NamedTuple):
    in_text: Sequence[int]
    """Empty where the text has nothing like it."""
    in_hypothesis: Sequence[int]
    link: Link
    rewrites: bool = True


def interval_relation(text: tuple[float, float], hypothesis: tuple[float, float]) -> Relation:
    """Between the claims that a value lies in each closed interval."""
    if text == hypothesis:
        return Relation.EQUIVALENT
    if hypothesis[0] <= text[0] and text[1] <= hypothesis[1]:
        return Relation.FORWARD
    if text[1] < hypothesis[0] or hypothesis[1] < text[0]:
        return Relation.EXCLUSION
    if text[0] <= hypothesis[0] and hypothesis[1] <= text[1]:
        return Relation.REVERSE
    return Relation.INDEPENDENT


def same_words(pair: AnnotatedPair, in_text: Iterable[int], in_hypothesis: Iterable[int]) -> bool:
    return [pair.text[t].lemma for t in in_text] == [pair.hypothesis[h].lemma for h in in_hypothesis]


def finding_of(pair: AnnotatedPair, comparisons: Iterable[Comparison | None]) -> Finding:
    edits = []
    draft, replaced = None, set[int]()
    for in_text, in_hypothesis, link, rewrites in filter(None, comparisons):
        top = top_of(pair.text, in_text) if in_text else None
        if top is None:
            polarity = polarity_at(pair.hypothesis, top_of(pair.hypothesis, in_hypothesis))
            if polarity.project(link.relation).entails:
                continue  # Under a negation, a further detail only weakens the claim.
            relation = link.relation
        else:
            # The "fewer than" of an amount is already part of the link.
            outer = [operator for operator in operators(pair.text) if operator.words[0] not in in_text]
            relation = polarity_under(outer, top).project(link.relation)
        explained = (
            sorted({*in_hypothesis, *framing_words(pair, in_hypothesis)})
            if relation.contradicts
            else in_hypothesis
        )
        edits.append(
            explained_edit(pair, in_text, explained, relation, link.reason, link.probability, link.source)
        )
        settles = relation.entails or relation.contradicts
        if top is not None and settles and rewrites and replaced.isdisjoint(in_text):
            replaced.update(in_text)
            draft = draft or Draft(pair.text)
            draft.replace([top, *(t for t in in_text if t != top)], pair.hypothesis, in_hypothesis)
    return Finding(edits, draft.finish() if draft else None) if edits else NOTHING
