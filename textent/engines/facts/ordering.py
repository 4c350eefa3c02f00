"""`Before` and `after` between two events."""

from collections.abc import Iterator
from typing import NamedTuple

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.passage import ROOT, Passage
from textent.edits import Relation
from textent.engines.facts.comparisons import Comparison, Link, same_words
from textent.engines.facts.phrases import lower_words
from textent.engines.facts.slots import CONTENT
from textent.engines.facts.times import listed

MARKERS = frozenset(("before", "after", "prior", "ahead", "following", "follow"))


class _Order(NamedTuple):
    marker: range
    main: int
    earlier: frozenset[str]
    later: frozenset[str]
    """The content words of each event."""
    direction: str


def compare_orders(pair: AnnotatedPair) -> Iterator[Comparison]:
    if MARKERS.isdisjoint(pair.hypothesis.positions_by_lemma) or not (
        claims := list(_orders(pair.hypothesis))
    ):
        return
    given = list(_orders(pair.text))
    for claim in claims:
        agreeing = next((o for o in given if claim.earlier <= o.earlier and claim.later <= o.later), None)
        reversing = next((o for o in given if claim.earlier <= o.later and claim.later <= o.earlier), None)
        if order := agreeing or reversing:
            link = Link(Relation.EQUIVALENT, "the same order of events", 0.95)
            if not agreeing:
                link = Link(Relation.EXCLUSION, "the opposite order of events", 0.9)
            if (order.direction == claim.direction) != bool(agreeing):  # The clauses have changed places.
                yield Comparison(pair.text.subtree(order.main), pair.hypothesis.subtree(claim.main), link)
            elif not same_words(pair, order.marker, claim.marker):
                yield Comparison(order.marker, claim.marker, link)


def _orders(passage: Passage) -> Iterator[_Order]:
    words = lower_words(passage)
    for position in sorted(p for lemma in MARKERS for p in passage.positions_by_lemma.get(lemma, ())):
        direction, end = listed("order").after(words, position)
        token = passage[position]
        clause = token.head if token.dep == "mark" else position
        if not direction or clause == ROOT or (main := passage[clause].head) == ROOT:
            continue
        inner = set(passage.subtree(clause))
        events = [
            frozenset(passage[p].lemma for p in part if passage[p].pos in CONTENT and not position <= p < end)
            for part in (set(passage.subtree(main)) - inner, inner)
        ]
        if all(events):
            earlier, later = events if direction == "before" else events[::-1]
            yield _Order(range(position, end), main, earlier, later, direction)
