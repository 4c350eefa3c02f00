"""The kinds of pair on which the rules are more precise than a neural model."""

from enum import StrEnum

from textent.combiners.combiner import CONTRADICTION, ENTAILMENT
from textent.combiners.logic import SURE
from textent.combiners.logic_case import Case

NEEDED_ENGINES = frozenset({"neg", "quant", "syntax", "general"})
"""Without one of these, a hypothesis can look explained when it is not."""
_OF_STRUCTURE = frozenset({"passive", "modal", "syntax"})
_OF_WORDS = frozenset({"lex", "num", "time", "entity"})
_OF_DIRECTION = frozenset({"lex", "quant"})


class Kind(StrEnum):
    STRUCTURE = "structure"
    DIRECTION = "direction"
    SUBSTITUTION = "substitution"
    MISMATCH = "mismatch"
    OTHER_ENTAILMENT = "other_entailment"
    OTHER_CONTRADICTION = "other_contradiction"
    OTHER_UNKNOWN = "other_unknown"


OTHER_KINDS = (Kind.OTHER_ENTAILMENT, Kind.OTHER_CONTRADICTION, Kind.OTHER_UNKNOWN)
"""By the rules' verdict."""
_MOST_SPARE_WORDS = {Kind.STRUCTURE: 5, Kind.DIRECTION: 2, Kind.SUBSTITUTION: 0, Kind.MISMATCH: 1}
"""The more that the text says besides, the likelier it is to hold what the rules have missed."""
PRECISE_KINDS = tuple(_MOST_SPARE_WORDS)


def kind_of(case: Case, verdict: int, decided_by: tuple[str, ...]) -> Kind:
    edited = {word for step in case.steps for word in step.edit.hypothesis_positions}
    kind = _by_edits(case, verdict, decided_by) if edited.issuperset(case.unexplained) else None
    return kind if kind and case.spare_words <= _MOST_SPARE_WORDS[kind] else OTHER_KINDS[verdict]


def _by_edits(case: Case, verdict: int, decided_by: tuple[str, ...]) -> Kind | None:
    if verdict == ENTAILMENT:
        return Kind.SUBSTITUTION
    objections = [step for step in case.steps if step.engine in decided_by and not step.edit.relation.entails]
    if not objections:
        return None
    if objections[0].engine in _OF_STRUCTURE:
        own_words = not case.unexplained and _OF_WORDS.isdisjoint(step.engine for step in case.steps)
        return (
            Kind.STRUCTURE
            if own_words and max(step.edit.probability for step in objections) >= SURE
            else None
        )
    if verdict == CONTRADICTION:
        return None if case.unexplained else Kind.MISMATCH
    # Where a negation is added or dropped as well, people read a contradiction into what logic leaves open.
    denied = any(step.engine == "neg" for step in case.steps)
    return Kind.DIRECTION if objections[0].engine in _OF_DIRECTION and not denied else None
