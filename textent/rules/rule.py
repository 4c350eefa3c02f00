"""A rule: x entails y, or contradicts it, with a probability."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple


class Kind(IntEnum):
    """The kind of a rule. Cost schemes switch rules on and off by kind."""

    SYNONYM = 0
    """x and y entail each other; sources list each direction as a rule."""
    HYPERNYM = 1
    """x entails y, and not the other way round."""
    DERIVATION = 2
    """x and y are forms of one word, in different parts of speech."""
    CONTRADICTION = 3

    @property
    def arrow(self) -> str:
        return "⇏" if self is Kind.CONTRADICTION else "⇒"


@dataclass(frozen=True, slots=True)
class Rule:
    """A rule between words or phrases, in lower case, matched against forms and lemmas."""

    text: str
    hypothesis: str
    kind: Kind
    probability: float
    source: str
    pos: str = ""
    """NOUN, VERB, ADJ or ADV, if the rule holds only for that part of speech of the text's word."""

    def __str__(self) -> str:
        return f"{self.text} {self.kind.arrow} {self.hypothesis}"


class Match(NamedTuple):
    """A place in a pair where a rule applies."""

    rule: Rule
    text_positions: tuple[int, ...]
    hypothesis_positions: tuple[int, ...]
