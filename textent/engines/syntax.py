"""Who does what: other constructions for the same roles, other roles, patterns, and modifiers left out."""

from dataclasses import dataclass
from math import log1p
from typing import ClassVar

from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.differences import Difference, Swap
from textent.analysis.facts import IS
from textent.analysis.inference import Inference
from textent.annotation.corpus import AnnotatedPair
from textent.annotation.dependencies import OBJECT, SUBJECT
from textent.edits import Phenomenon
from textent.engines.clashes import between_words, swapped
from textent.engines.engine import Finding
from textent.engines.phenomenon import PhenomenonEngine

_SHARES = {"unsupported_links": (), "unsupported_roles": (SUBJECT, OBJECT), "unsupported_descriptions": (IS,)}
"""Each signal is the share of the hypothesis's facts without support, among those with these roles."""


@dataclass(kw_only=True)
class SyntaxEngine(PhenomenonEngine):
    name = "syntax"
    span = 5
    phenomenon = Phenomenon.SYNTAX
    resting_signals: ClassVar = dict.fromkeys((*_SHARES, "log_unsupported_links"), 0.0)

    def infer(self, alignment: Alignment, difference: Difference) -> Inference | None:
        if isinstance(difference, Swap):
            return swapped(alignment, difference, "X verbs Y ⇏ Y verbs X")
        if difference.is_harmless:
            # What is left out is worth a word only where the rest is accounted for.
            is_whole = all(
                each.is_harmless
                or (each.phenomenon is self.phenomenon and each.inference and each.inference.relation.entails)
                for each in alignment.differences
            )
            return difference.inference if is_whole else None
        return difference.inference and between_words(alignment, difference, difference.inference)

    def examine(self, pair: AnnotatedPair) -> Finding:
        alignments = self.alignments(pair)
        held = {
            fact
            for alignment in alignments
            for fact, support in alignment.supports.items()
            if support and all(alignment.matching[node].merit > 0.5 for node in (fact.head, fact.word))
        }
        facts = alignments[0].hypothesis.facts if alignments else []
        signals = {"log_unsupported_links": log1p(len(facts) - len(held))}
        for name, roles in _SHARES.items():
            lacking = [fact not in held for fact in facts if not roles or fact.role in roles]
            signals[name] = sum(lacking) / (len(lacking) or 1)
        return super().examine(pair)._replace(signals=signals)
