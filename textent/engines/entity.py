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
        t, h = difference.t, difference.h
        is_part = found.relation in (Relation.FORWARD, Relation.REVERSE)
        if is_part and not (_is_locative(alignment.text, t) and _is_locative(alignment.hypothesis, h)):
            rule = "what holds of a place may not hold of its region"
            return Inference(Relation.INDEPENDENT, rule, 0.6, "wordnet", firm=False)
        if found.relation.contradicts:
            return between_names(alignment, difference, found)
        return projected(found, difference.polarity)


def _is_locative(side: Analysis, name: int) -> bool:
    """Return whether a name says where. To live in Lyon is to live in France, but its mayor is not France's."""
    locative = lexicon.words("names.words.locative")
    return any(
        fact.role in locative or (fact.role == OBJECT and side.tokens[fact.head].lemma in locative)
        for alias in side.aliases(name)
        for fact in side.facts_under(alias)
    )
