"""Carry what two phrases are to each other over to their whole sentences."""

from textent.analysis.inference import Inference
from textent.analysis.polarity import Polarity, polarity_at
from textent.edits import Relation

__all__ = ["Polarity", "polarity_at", "projected"]


def projected(inference: Inference, polarity: Polarity) -> Inference:
    """Return the inference between the sentences, given the polarity of the place where they differ."""
    relation, rule = polarity.project(inference.relation), inference.rule
    if polarity is not Polarity.UPWARD and relation is not Relation.EQUIVALENT:
        rule += f" (in a {'downward' if polarity else 'non-monotone'} position)"
    elif relation is Relation.REVERSE and "⇒" in rule:
        rule += ", but not the reverse"
    return inference._replace(relation=relation, rule=rule)
