"""Variants of a name, acronyms, demonyms, places within places, and a different name in the same role."""

from dataclasses import dataclass

from textent import lexicon
from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.differences import Difference
from textent.analysis.facts import Analysis
from textent.analysis.inference import Inference
from textent.analysis.thesaurus import is_users
from textent.annotation.dependencies import OBJECT
from textent.edits import Phenomenon, Relation
from textent.engines.clashes import between_names
from textent.engines.phenomenon import PhenomenonEngine
from textent.engines.polarity import projected


@dataclass(kw_only=True)
class EntityEngine(PhenomenonEngine):
    name = "entity"
    span = 0.8
    phenomenon = Phenomenon.NAME

    def infer(self, alignment: Alignment, difference: Difference) -> Inference | None:
        found = difference.inference
        if found is None or not difference.text:
            return found
        if is_users(found):
            return projected(found, difference.polarity)
        if found.relation in (Relation.FORWARD, Relation.REVERSE):
            if not (
                _is_locative(alignment.text, difference.t)
                and _is_locative(alignment.hypothesis, difference.h)
            ):
                return Inference(
                    Relation.INDEPENDENT,
                    "what holds of a place may not hold of its region",
                    0.6,
                    "wordnet",
                    False,
                )
        elif found.relation.contradicts:
            return between_names(alignment, difference, found)
        return projected(found, difference.polarity)


def _is_locative(side: Analysis, name: int) -> bool:
    """The mayor of Lyon is not the mayor of France, but who lives in Lyon lives in France."""
    locative = lexicon.words("names.words.locative")
    return any(
        fact.role in locative or (fact.role == OBJECT and side.tokens[fact.head].lemma in locative)
        for alias in side.aliases(name)
        for fact in side.facts_at[alias]
        if fact.word == alias
    )
