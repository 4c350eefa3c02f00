"""Edits, and what an engine reports about one pair."""

from dataclasses import dataclass
from enum import StrEnum

from textent.labels import Label

EPSILON = 0.001
"""The distance between equal texts: above 0, which means that an engine found nothing."""


class Operation(StrEnum):
    KEEP = "keep"
    SUBSTITUTE = "substitute"
    INSERT = "insert"
    DELETE = "delete"


class Relation(StrEnum):
    """How a sentence before an edit stands to the sentence after it, in natural logic's terms."""

    EQUIVALENT = "equivalent"
    FORWARD = "forward"
    """The sentence before entails the one after."""
    REVERSE = "reverse"
    """The sentence after says more than the one before."""
    NEGATION = "negation"
    """Exactly one of the two is true, so two such edits cancel."""
    EXCLUSION = "exclusion"
    """Both cannot be true, but both can be false."""
    INDEPENDENT = "independent"

    @property
    def entails(self) -> bool:
        return self is Relation.EQUIVALENT or self is Relation.FORWARD

    @property
    def contradicts(self) -> bool:
        return self is Relation.NEGATION or self is Relation.EXCLUSION


class Phenomenon(StrEnum):
    """The kinds of difference between a text and a hypothesis. Each has one specialised engine."""

    TIME = "time"
    AMOUNT = "amount"
    NAME = "name"
    REFERENCE = "reference"
    WORD = "word"
    QUANTIFIER = "quantifier"
    NEGATION = "negation"
    VOICE = "voice"
    EMBEDDING = "embedding"
    SYNTAX = "syntax"


class Outcome(StrEnum):
    NEUTRAL = "neutral"
    POSITIVE = "positive"
    NEGATIVE = "negative"
    UNEXPLAINED = "unexplained"
    """From engines that judge the whole pair, which never abstain: the text does not cover H."""


@dataclass(slots=True)
class Edit:
    operation: Operation
    before: str
    after: str
    text_positions: tuple[int, ...]
    """Positions in the `words` of the engine's result."""
    hypothesis_positions: tuple[int, ...]
    cost: float
    relation: Relation
    rule: str = ""
    """The rule behind the edit, in words. Empty where nothing explains the edit."""
    source: str = ""
    """Where the rule comes from: `wordnet`, `builtin`, a file's name."""
    probability: float = 1.0
    phenomenon: str = ""
    """What kind of difference it is: a `Phenomenon`, or the name of a user's engine."""
    firm: bool = True
    """Whether a proof may rest on it. Any other edit is a hint."""


@dataclass(slots=True)
class EngineResult:
    engine: str
    outcome: Outcome
    distance: float
    threshold: float
    edits: tuple[Edit, ...] = ()
    words: tuple[str, ...] = ()
    """The text that the engine read, each word with its trailing space."""
    rewritten: str | None = None
    """The text handed to the next engine, if it changed."""
    evidence: tuple[int, ...] = ()
    """The sentences of the original text that the result rests on."""
    probabilities: dict[Label, float] | None = None
    """From an engine that scores the whole pair, and makes no edits."""
