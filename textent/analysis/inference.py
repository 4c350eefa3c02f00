"""How one phrase stands to another."""

from typing import NamedTuple

from textent.edits import Relation


class Inference(NamedTuple):
    relation: Relation
    rule: str
    """The reason, in words."""
    probability: float
    source: str = "builtin"
    firm: bool = True
    """Whether a proof may rest on it."""

    def firm_if(self, condition: object) -> "Inference":
        return self if condition else self._replace(firm=False)


def arrow(relation: Relation) -> str:
    """Return how a rule's two sides are joined where it is shown."""
    return "⇒" if relation.entails else "⇏" if relation.contradicts else "does not imply"


def interval_relation(text: tuple[float, float], hypothesis: tuple[float, float]) -> Relation:
    """Return the relation between the claims that a value lies in each closed interval."""
    if text == hypothesis:
        return Relation.EQUIVALENT
    if hypothesis[0] <= text[0] and text[1] <= hypothesis[1]:
        return Relation.FORWARD
    if text[1] < hypothesis[0] or hypothesis[1] < text[0]:
        return Relation.EXCLUSION
    if text[0] <= hypothesis[0] and hypothesis[1] <= text[1]:
        return Relation.REVERSE
    return Relation.INDEPENDENT
