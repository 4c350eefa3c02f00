"""Comparisons with `than` whose two sides have changed places."""

from collections.abc import Iterator
from typing import NamedTuple

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.passage import Passage, Token
from textent.edits import Relation
from textent.engines.facts.comparisons import Comparison, Link
from textent.engines.negations import negations
from textent.engines.operators import is_content
from textent.engines.scope import clause_of
from textent.rules.book import RuleBook
from textent.rules.rule import Kind

_SIGNS = {"more": 1, "less": -1, "fewer": -1}


class _Degree(NamedTuple):
    clause: list[int]
    denied: bool
    sign: int
    quality: Token | None
    """The "taller" of "taller than". After "more" or "less" it counts among the other words."""
    before: frozenset[str]
    after: frozenset[str]
    """The content words on each side of "than"."""


def compare_degrees(pair: AnnotatedPair, book: RuleBook) -> Iterator[Comparison]:
    for claim in _degrees(pair.hypothesis):
        for given in _degrees(pair.text):
            if _are_swapped(given, claim) and (likeness := _likeness(given.quality, claim.quality, book)):
                yield Comparison(given.clause, claim.clause, _link(given, claim, likeness))
                break


def _link(given: _Degree, claim: _Degree, likeness: int) -> Link:
    if likeness * given.sign * claim.sign < 0:
        relation = Relation.EQUIVALENT if given.denied == claim.denied else Relation.NEGATION
        return Link(relation, "the same comparison from the other side", 0.9)
    if given.denied:
        return Link(Relation.INDEPENDENT, "the two may be equal", 0.9)
    return Link(Relation.FORWARD if claim.denied else Relation.EXCLUSION, "the opposite comparison", 0.9)


def _degrees(passage: Passage) -> Iterator[_Degree]:
    for than in passage.positions_by_lemma.get("than", ()):
        if passage[than].dep == "quantmod":
            continue
        clause = [word for word in passage.subtree(clause_of(passage, than)) if passage[word].dep != "punct"]
        marks = [word for word in clause if word < than and passage[word].tag in ("JJR", "RBR")]
        if marks:
            denials = {word for negation in negations(passage) for word in negation.words if word in clause}
            mark = passage[marks[-1]]
            sign = _SIGNS.get(mark.form.lower())
            content = [
                word for word in clause if word not in (marks[-1], *denials) and is_content(passage[word])
            ]
            before = frozenset(passage[word].lemma for word in content if word < than)
            after = frozenset(passage[word].lemma for word in content if word > than)
            yield _Degree(clause, bool(denials), sign or 1, None if sign else mark, before, after)


def _are_swapped(given: _Degree, claim: _Degree) -> bool:
    promoted, demoted = claim.before - given.before, claim.after - given.after
    return bool(promoted and demoted) and promoted <= given.after and demoted <= given.before


def _likeness(one: Token | None, other: Token | None, book: RuleBook) -> int:
    """1 for the same quality, -1 for opposites, and 0 for any others."""
    if one is None or other is None:
        return one is other
    if one.lemma == other.lemma:
        return 1
    rule = book.between(one, other)
    return 0 if rule is None else -1 if rule.kind is Kind.CONTRADICTION else 1
