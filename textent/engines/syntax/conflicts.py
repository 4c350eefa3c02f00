"""What to report when the text has other links than the hypothesis claims."""

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.graph import graph_of
from textent.annotation.passage import ROOT
from textent.edits import Relation
from textent.engines.clauses.data import Reason
from textent.engines.clauses.mentions import (
    WORDS,
    has_indefinite_article,
    is_close,
    is_definite,
    mismatch,
    noun_phrase,
)
from textent.engines.clauses.restatement import replaced
from textent.engines.engine import Finding
from textent.engines.syntax.claims import CORE
from textent.engines.syntax.rules import RULES
from textent.engines.syntax.support import Support
from textent.rules.patterns_notation import DESCRIBES


def conflict(pair: AnnotatedPair, conflicts: list[Support]) -> Finding:
    text, hypothesis = pair.text, pair.hypothesis
    for first in conflicts:
        for second in conflicts:
            if first.claim.word < second.claim.word and _are_swapped(pair, first, second):
                return _exclusion(pair, RULES.swapped, [first, second])
    for support in () if is_close(pair) else conflicts:
        if _is_reversed(pair, support):
            return _exclusion(pair, RULES.swapped, [support])
    worst = min(
        conflicts, key=lambda support: (support.claim.role not in CORE, support.claim.role != DESCRIBES)
    )
    claim = worst.claim
    if claim.role == DESCRIBES and worst.rival != ROOT and is_definite(hypothesis, claim.head):
        names = text[worst.rival], text[worst.word]
        if names[0].pos == names[1].pos == "PROPN" and names[0].entity == names[1].entity:
            return _exclusion(pair, RULES.other_holder, [worst])
    rule = RULES.other_role if is_close(pair) else RULES.other_role_perhaps
    return Finding(
        [rule.edit(pair, [worst.head, worst.word], [claim.head, claim.word], Relation.INDEPENDENT)]
    )


def _are_swapped(pair: AnnotatedPair, first: Support, second: Support) -> bool:
    """Across a change of voice, a swap is for the passive engine to report."""
    graph = graph_of(pair.text)
    return (
        first.word in graph.fillers(second.head, second.claim.role)
        and second.word in graph.fillers(first.head, first.claim.role)
        and (
            graph.is_passive(first.head) == graph_of(pair.hypothesis).is_passive(first.claim.head)
            or pair.text[first.head].dep != "ROOT"
        )
    )


def _is_reversed(pair: AnnotatedPair, support: Support) -> bool:
    """Whether one party has the other's role, and the other is named somewhere in the rival's phrase."""
    claim, text, hypothesis = support.claim, pair.text, pair.hypothesis
    if claim.role not in CORE or support.rival == ROOT or hypothesis[claim.head].lemma in WORDS.symmetric:
        return False
    opposite = CORE[claim.role == CORE[0]]
    named = {text[word].lemma for word in noun_phrase(text, support.rival)}
    return support.word in graph_of(text).fillers(support.head, opposite) and any(
        hypothesis[party].lemma in named for party in graph_of(hypothesis).fillers(claim.head, opposite)
    )


def _exclusion(pair: AnnotatedPair, rule: Reason, conflicts: list[Support]) -> Finding:
    """The text's rivals give way to the words that the hypothesis has in their roles."""
    hypothesis = pair.hypothesis
    before = [word for support in conflicts for word in noun_phrase(pair.text, support.rival)]
    after = [word for support in conflicts for word in noun_phrase(hypothesis, support.claim.word)]
    indefinite = all(has_indefinite_article(hypothesis, support.claim.word) for support in conflicts)
    relation = Relation.INDEPENDENT if indefinite else mismatch(pair, conflicts[0].head, (), ())
    edit = rule.edit(pair, list(set(before)), list(set(after)), relation)
    return Finding([edit], replaced(pair, conflicts[0].head) if relation.contradicts else None)
