"""The prices of the specialised engines' edits (Magnini and Cabrio, section 5.2)."""

from textent.edits import EPSILON, Operation, Relation


def price(operation: Operation, relation: Relation, probability: float) -> float:
    """The cost of an edit. One that neither entails nor contradicts has no rule in the paper, and is free.

    An entailing insertion or deletion is priced as the substitution of the phrase around it. At the
    paper's P + 2ε, the most probable such rule would cost the most.
    """
    if relation.entails:
        return 1 + EPSILON - probability
    if not relation.contradicts:
        return 0.0
    return probability + 2 * EPSILON + (operation is Operation.SUBSTITUTE)
