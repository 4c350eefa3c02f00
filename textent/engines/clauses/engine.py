"""An engine that reads dependency trees, and applies the pattern rules that name it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from textent.annotation.corpus import AnnotatedPair
from textent.edits import Edit, Relation
from textent.engines.clauses.restatement import restated
from textent.engines.engine import Finding
from textent.engines.modal.embedding import is_asserted
from textent.engines.negations import is_negated, negation_of
from textent.engines.polarity import polarity_at
from textent.engines.specialised import NOTHING, SpecialisedEngine, explained_edit, relation_of
from textent.rules.patterns import Instance, PatternIndex, PatternRule
from textent.rules.rule import Kind


@dataclass(kw_only=True)
class ClauseEngine(SpecialisedEngine):
    needs_parse = True
    english_only = True

    def own_patterns(self) -> Iterable[PatternRule]:
        return ()

    @cached_property
    def patterns(self) -> PatternIndex:
        named = [pattern for pattern in self.rule_book.patterns if pattern.engine == self.name]
        return PatternIndex([*named, *self.own_patterns()])

    def pattern_edits(self, pair: AnnotatedPair) -> Iterator[tuple[Instance, Edit]]:
        """At most one for each clause of the hypothesis, from the first pattern that fits."""
        done: set[int] = set()
        for instance in self.patterns.instances(pair.text, pair.hypothesis):
            rule, (_, before), (_, after) = instance
            denied, denial = is_negated(pair.text, before[0]), negation_of(pair.hypothesis, after[0])
            if after[0] in done or (denied != bool(denial) and rule.kind is Kind.CONTRADICTION):
                continue
            if is_asserted(pair.text, before[0]) or not is_asserted(pair.hypothesis, after[0]):
                done.add(after[0])
                relation = polarity_at(pair.text, before[0]).project(relation_of(rule))
                if denial and not denied:
                    relation, after = Relation.NEGATION, (*after, *denial.words)
                elif denied and not denial:
                    relation = Relation.NEGATION if rule.kind is Kind.SYNONYM else Relation.INDEPENDENT
                sides = sorted(before), sorted(after)
                yield (
                    instance,
                    explained_edit(pair, *sides, relation, str(rule), rule.probability, rule.source),
                )

    def by_patterns(self, pair: AnnotatedPair) -> Finding:
        found = list(self.pattern_edits(pair))
        applied = [instance for instance, edit in found if edit.relation.entails or edit.relation.contradicts]
        edits = [edit for _, edit in found]
        if not applied:
            return Finding(edits) if edits else NOTHING
        implied = {*pair.alignment, *(word for edit in edits for word in edit.hypothesis_positions)}
        heads = {clause_head(pair, instance.hypothesis.anchors[0]) for instance in applied}
        return Finding(edits, restated(pair, heads, implied, applied[0].text.anchors[0]))


def clause_head(pair: AnnotatedPair, word: int) -> int:
    """The copula, for a word of the hypothesis that follows one."""
    token = pair.hypothesis.tokens[word]
    return token.head if token.dep in ("attr", "acomp") else word
