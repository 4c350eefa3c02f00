"""Checks each dependency of the hypothesis against the text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from textent.annotation.corpus import AnnotatedPair, AnnotatedPairs
from textent.annotation.graph import OBJECT, SUBJECT, graph_of
from textent.annotation.passage import ROOT
from textent.edits import Edit, Relation
from textent.engines.clauses.data import Reason, Words, data_beside
from textent.engines.clauses.engine import ClauseEngine, clause_head
from textent.engines.clauses.mentions import is_close, is_definite, mismatch, noun_phrase
from textent.engines.clauses.restatement import is_grammar, replaced, restated
from textent.engines.engine import Finding, Measurement
from textent.engines.modal.embedding import operators
from textent.engines.polarity import Polarity, polarity_at
from textent.engines.specialised import NOTHING
from textent.engines.syntax.claims import CORE, claims
from textent.engines.syntax.dropped import dropped_phrases
from textent.engines.syntax.support import Reader, Status, Support
from textent.rules.files import read_rule_file
from textent.rules.patterns import PatternRule
from textent.rules.patterns_notation import DESCRIBES


class _Rules(msgspec.Struct, forbid_unknown_fields=True):
    constructions: dict[str, Reason]
    dropped: Reason
    privative: Reason
    swapped: Reason
    other_holder: Reason
    other_role: Reason
    other_role_perhaps: Reason
    privatives: Words


_RULES = data_beside(__file__, _Rules)
SIGNALS = ("supported", "near", "apart", "conflicting", "core_supported", "core_conflicting", "all_supported")
"""Shares of the hypothesis's dependencies. The core ones are subjects, objects and what a copula says."""


@dataclass(kw_only=True)
class SyntaxEngine(ClauseEngine):
    name = "syntax"
    span = 5

    def own_patterns(self) -> Iterable[PatternRule]:
        return _own_patterns()

    def measure(self, pairs: AnnotatedPairs, earlier: Sequence[Measurement]) -> Measurement:
        measurement = super().measure(pairs, earlier)
        rows = [vars(pair).pop(_SHARES, _BLANK) for pair in pairs]
        shares = np.array(rows, float).reshape(len(rows), len(SIGNALS))
        shares[pairs.equal] = _WHOLE
        measurement.signals = {**measurement.signals, **dict(zip(SIGNALS, shares.T, strict=True))}
        return measurement

    def examine(self, pair: AnnotatedPair) -> Finding:
        text, hypothesis = pair.text, pair.hypothesis
        if text.positions_by_lemma == hypothesis.positions_by_lemma:
            vars(pair)[_SHARES] = _WHOLE
            return NOTHING
        reader = Reader(pair, self.rule_book)
        supports = [reader.support(claim) for claim in claims(hypothesis)]
        edits = []
        if any(support.status is not Status.SUPPORTED for support in supports):
            for instance, edit in self.pattern_edits(pair):
                words = {*instance.hypothesis.anchors, *instance.hypothesis.variables.values()}
                covered = [
                    rank
                    for rank, (claim, status, *_) in enumerate(supports)
                    if status is not Status.SUPPORTED and {claim.head, claim.word} <= words
                ]
                edits += [edit] if covered else []
                for rank in covered:
                    supports[rank] = Support(
                        supports[rank].claim, Status.SUPPORTED, *[instance.text.anchors[0]] * 2
                    )
        vars(pair)[_SHARES] = _shares(supports)
        if conflicts := [support for support in supports if support.status is Status.CONFLICT]:
            return _conflict(pair, conflicts)
        return _agreement(pair, supports, reader.derived, edits)


_SHARES = "syntax_shares"
_BLANK, _WHOLE = (0,) * len(SIGNALS), (1, 0, 0, 0, 1, 0, 1)


@cache
def _own_patterns() -> list[PatternRule]:
    rules = read_rule_file(Path(__file__).with_name("patterns.yaml"))
    return [rule for rule in rules if isinstance(rule, PatternRule)]


def _shares(supports: list[Support]) -> tuple[float, ...]:
    every = [support.status for support in supports]
    core = [support.status for support in supports if support.claim.role in (*CORE, DESCRIBES)]
    supported = every.count(Status.SUPPORTED)
    return (
        *(
            every.count(status) / (len(every) or 1)
            for status in (Status.SUPPORTED, Status.NEAR, Status.APART, Status.CONFLICT)
        ),
        *(core.count(status) / (len(core) or 1) for status in (Status.SUPPORTED, Status.CONFLICT)),
        0 < supported == len(every),
    )


def _conflict(pair: AnnotatedPair, conflicts: list[Support]) -> Finding:
    text, hypothesis = pair.text, pair.hypothesis
    for first in conflicts:
        for second in conflicts:
            if first.claim.word < second.claim.word and _are_swapped(pair, first, second):
                return _exclusion(pair, _RULES.swapped, [first, second])
    worst = min(
        conflicts, key=lambda support: (support.claim.role not in CORE, support.claim.role != DESCRIBES)
    )
    claim = worst.claim
    if claim.role == DESCRIBES and worst.rival != ROOT and is_definite(hypothesis, claim.head):
        names = text[worst.rival], text[worst.word]
        if names[0].pos == names[1].pos == "PROPN" and names[0].entity == names[1].entity:
            return _exclusion(pair, _RULES.other_holder, [worst])
    rule = _RULES.other_role if is_close(pair) else _RULES.other_role_perhaps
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


def _exclusion(pair: AnnotatedPair, rule: Reason, conflicts: list[Support]) -> Finding:
    """The text's rivals give way to the words that the hypothesis has in their roles."""
    hypothesis = pair.hypothesis
    before = [word for support in conflicts for word in noun_phrase(pair.text, support.rival)]
    after = [word for support in conflicts for word in noun_phrase(hypothesis, support.claim.word)]
    indefinite = all(
        hypothesis[noun_phrase(hypothesis, support.claim.word)[0]].lemma in ("a", "an")
        for support in conflicts
    )
    relation = Relation.INDEPENDENT if indefinite else mismatch(pair, conflicts[0].head, (), ())
    edit = rule.edit(pair, list(set(before)), list(set(after)), relation)
    return Finding([edit], replaced(pair, conflicts[0].head) if relation.contradicts else None)


def _agreement(
    pair: AnnotatedPair, supports: list[Support], derived: dict[int, int], edits: list[Edit]
) -> Finding:
    text, hypothesis = pair.text, pair.hypothesis
    held = [support for support in supports if support.status is Status.SUPPORTED]
    if not held:
        return NOTHING
    edits += _constructions(pair, held)
    explained = {
        word
        for edit in edits
        if edit.relation.entails or edit.relation.contradicts
        for word in edit.hypothesis_positions
    }
    implied = explained.union(pair.alignment)
    whole = len(held) == len(supports) and all(
        word in implied or is_grammar(hypothesis, word) for word in range(len(hypothesis))
    )
    used = {word for support in held for word in (support.head, support.word)}
    edits += _privatives(pair, held)
    if whole:
        used.update(position for word, position in pair.alignment.items() if not is_grammar(hypothesis, word))
        dropped = dropped_phrases(text, used)
        if dropped is not None and _is_plain(pair, held) and all(edit.relation.entails for edit in edits):
            edits += [
                _RULES.dropped.edit(pair, text.subtree(head), (), Relation.FORWARD)
                for head in dropped
                if polarity_at(text, head) is Polarity.UPWARD
            ]
            return Finding(edits, replaced(pair, held[0].head)) if edits else NOTHING
    heads = {
        clause_head(pair, word)
        for word in explained
        if word not in pair.alignment and hypothesis[word].pos in ("VERB", "AUX", "NOUN", "ADJ")
    }
    if heads:
        doubted = {support.claim.word for support in supports if support.status is not Status.SUPPORTED}
        return Finding(edits, restated(pair, heads, implied - doubted, held[0].head))
    return Finding(edits) if edits else NOTHING


def _constructions(pair: AnnotatedPair, held: list[Support]) -> Iterator[Edit]:
    """One edit for each construction that the text uses, at one word, and the hypothesis does not."""
    grouped: dict[tuple[str, int], list[Support]] = {}
    for support in held:
        if support.via in _RULES.constructions and not _is_alike(pair, support):
            grouped.setdefault((support.via, support.claim.head), []).append(support)
    for (via, head), members in grouped.items():
        if via == "control" and not _is_plain(pair, members):
            continue
        before = {word for support in members for word in (support.head, support.word)}
        after = {
            head,
            *(word for support in members for word in (support.claim.word, *support.claim.markers)),
        }
        known = [word for word in after if word in pair.alignment or pair.hypothesis[word].pos != "PROPN"]
        yield _RULES.constructions[via].edit(pair, list(before), known, Relation.FORWARD)


def _is_alike(pair: AnnotatedPair, support: Support) -> bool:
    """Whether both sentences put the two words together in the same way."""
    claim = support.claim
    before, after = pair.text.words, pair.hypothesis.words
    if (
        support.word - support.head == claim.word - claim.head == -1
        and before[support.head] == after[claim.head]
    ):
        return before[support.word] == after[claim.word]
    for old, new in ((support.head, claim.head), (support.word, claim.word)):
        one, other = pair.text.tokens[old], pair.hypothesis.tokens[new]
        if one.lemma != other.lemma or one.dep != other.dep:
            return False
    return support.via not in ("apposition", "copula") or claim.role == DESCRIBES


def _is_plain(pair: AnnotatedPair, held: list[Support]) -> bool:
    """Whether the hypothesis keeps every word of the text that embeds or hedges its clauses."""
    wanted = pair.hypothesis.positions_by_lemma
    heads = {support.head for support in held if support.claim.role in (SUBJECT, OBJECT, DESCRIBES)}
    return all(
        pair.text[operator.word].lemma in wanted for head in heads for operator in operators(pair.text, head)
    )


def _privatives(pair: AnnotatedPair, held: list[Support]) -> Iterator[Edit]:
    text, wanted = pair.text, pair.hypothesis.positions_by_lemma
    for lemma in _RULES.privatives & text.positions_by_lemma.keys() - wanted.keys():
        for word in text.positions_by_lemma[lemma]:
            for support in held:
                claim = support.claim
                if (
                    claim.role == DESCRIBES
                    and support.head == text[word].head
                    and pair.hypothesis[claim.markers[0] if claim.markers else claim.head].tag != "VBD"
                ):
                    yield _RULES.privative.edit(pair, [word], (), Relation.INDEPENDENT)
