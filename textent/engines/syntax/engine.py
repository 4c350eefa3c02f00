"""Checks each dependency of the hypothesis against the text."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.passage import ROOT
from textent.edits import Edit
from textent.engines.clauses.engine import ClauseEngine
from textent.engines.engine import Finding
from textent.engines.specialised import NOTHING
from textent.engines.syntax.agreement import agreement
from textent.engines.syntax.claims import claims
from textent.engines.syntax.conflicts import conflict
from textent.engines.syntax.function_words import function_word_doubts
from textent.engines.syntax.signals import AT_REST, signals
from textent.engines.syntax.support import Reader, Status, Support
from textent.rules.files import read_rule_file
from textent.rules.patterns import PatternRule

_SHORT = 12
"""Words. A shorter hypothesis is seldom misparsed."""


@dataclass(kw_only=True)
class SyntaxEngine(ClauseEngine):
    name = "syntax"
    span = 5
    resting_signals = AT_REST

    def own_patterns(self) -> Iterable[PatternRule]:
        return _own_patterns()

    def examine(self, pair: AnnotatedPair) -> Finding:
        if _is_unmoved(pair):
            return NOTHING
        reader = Reader(pair, self.rule_book)
        supports = [_excused(pair, reader.support(claim)) for claim in claims(pair.hypothesis)]
        edits = self._apply_patterns(pair, supports)
        conflicts = [support for support in supports if support.status is Status.CONFLICT]
        finding = conflict(pair, conflicts) if conflicts else agreement(pair, supports, edits)
        edits = [*finding.edits, *function_word_doubts(pair)]
        return finding._replace(edits=edits, signals=signals(pair, reader, supports))

    def _apply_patterns(self, pair: AnnotatedPair, supports: list[Support]) -> list[Edit]:
        """The claims that a pattern accounts for count as supported from here on."""
        edits = []
        lacking = [rank for rank, support in enumerate(supports) if support.status is not Status.SUPPORTED]
        for instance, edit in self.pattern_edits(pair) if lacking else ():
            words = {*instance.hypothesis.anchors, *instance.hypothesis.variables.values()}
            head = instance.text.anchors[0]
            if covered := [
                rank for rank in lacking if {supports[rank].claim.head, supports[rank].claim.word} <= words
            ]:
                edits.append(edit)
            for rank in covered:
                supports[rank] = Support(supports[rank].claim, Status.SUPPORTED, head, head)
        return edits


def _is_unmoved(pair: AnnotatedPair) -> bool:
    """With the text's words in the same order, the hypothesis's tree can differ only by accident."""
    if len(pair.text) > len(pair.hypothesis):
        return False
    forms = iter([token.form.lower() for token in pair.hypothesis.tokens])
    return (
        all(token.form.lower() in forms for token in pair.text.tokens if token.dep != "det")
        and len(pair.hypothesis) - len(pair.text) <= 2
    )


def _excused(pair: AnnotatedPair, support: Support) -> Support:
    """If both sentences have the contenders for a role in the same order, one of them was misparsed."""
    if support.status is not Status.CONFLICT or len(pair.hypothesis) <= _SHORT:
        return support
    rival = pair.text[support.word].head if support.rival == ROOT else support.rival
    words = {support.head, support.word, rival}
    in_hypothesis_order = [position for position in pair.alignment.values() if position in words]
    return support._replace(status=Status.NEAR) if in_hypothesis_order == sorted(words) else support


@cache
def _own_patterns() -> list[PatternRule]:
    rules = read_rule_file(Path(__file__).with_name("patterns.yaml"))
    return [_as_builtin(rule) for rule in rules if isinstance(rule, PatternRule)]


def _as_builtin(pattern: PatternRule) -> PatternRule:
    readings = ((replace(rule, source="builtin"), left, right) for rule, left, right in pattern.readings)
    return replace(pattern, readings=tuple(readings))
