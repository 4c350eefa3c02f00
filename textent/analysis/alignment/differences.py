"""The ways in which a hypothesis can differ from the part of the text that it is aligned with."""

from dataclasses import dataclass

from textent.analysis.embedding import Embedder
from textent.analysis.inference import Inference
from textent.analysis.negations import Negation
from textent.analysis.polarity import Polarity
from textent.edits import Phenomenon, Relation

UNSUPPORTED = {
    Phenomenon.NAME: Inference(Relation.REVERSE, "the text does not name it here", 0.9, firm=False),
    Phenomenon.AMOUNT: Inference(Relation.REVERSE, "the text gives no such amount here", 0.9, firm=False),
    Phenomenon.TIME: Inference(Relation.REVERSE, "the text gives no such time here", 0.9, firm=False),
    Phenomenon.NEGATION: Inference(Relation.REVERSE, "the text does not deny this", 0.9, firm=False),
}
"""The inferences from what only the hypothesis has."""


@dataclass(eq=False)
class Difference:
    """One phrase in the place of another. The subclasses are the other kinds of difference."""

    phenomenon: Phenomenon | None
    """None for words of the hypothesis that nothing can explain."""
    text: tuple[int, ...]
    hypothesis: tuple[int, ...]
    t: int
    h: int
    """The head word on each side, or ROOT."""
    inference: Inference | None = None
    """What the two phrases are to each other, whatever their sentences."""
    polarity: Polarity = Polarity.UPWARD

    @property
    def is_harmless(self) -> bool:
        """Whether it only leaves out a detail, which a proof need not mention."""
        return False


class Omission(Difference):
    """Words of the text that hang from an aligned word, and that the hypothesis leaves out."""

    @property
    def is_harmless(self) -> bool:
        found = self.inference
        return (
            found is not None and found.firm and found.relation.entails and self.polarity is Polarity.UPWARD
        )


class Construction(Difference):
    """The same fact in another construction. Its words stay, but change their places."""


class Preposition(Difference):
    """Another preposition or conjunction between the same two words."""


@dataclass(eq=False, kw_only=True)
class Swap(Difference):
    """Two parties that have changed roles. `t` and `h` are their predicate."""

    roles: tuple[str, str]


@dataclass(eq=False, kw_only=True)
class Denial(Difference):
    """Other negations of one predicate."""

    in_text: list[Negation]
    in_hypothesis: list[Negation]


@dataclass(eq=False, kw_only=True)
class Embedding(Difference):
    """Words that decide whether a predicate is asserted, and that only one side has."""

    in_text: list[Embedder]
    in_hypothesis: list[Embedder]
