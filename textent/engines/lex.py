"""Words and terms: synonyms, hypernyms, antonyms and alternatives that rule each other out."""

from dataclasses import dataclass

from textent import lexicon
from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.differences import Difference
from textent.analysis.inference import Inference
from textent.analysis.thesaurus import is_users
from textent.edits import Phenomenon, Relation
from textent.engines.clashes import between_words
from textent.engines.phenomenon import PhenomenonEngine
from textent.errors import SettingError


@dataclass(kw_only=True)
class LexicalEngine(PhenomenonEngine):
    least_probability: float = 0.6
    """Of an entailment from WordNet that is not firm, for it to count as a hint."""

    name = "lex"
    span = 1.0
    phenomenon = Phenomenon.WORD
    needs_parse = False
    english_only = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 <= self.least_probability <= 1:
            raise SettingError("engines.lex.least_probability must be from 0 to 1.")

    def infer(self, alignment: Alignment, difference: Difference) -> Inference | None:
        if (found := difference.inference) is None:
            return None
        if not (found.firm or is_users(found)):
            if found.relation.contradicts and any(each.phenomenon is None for each in alignment.differences):
                return None
            if not found.relation.contradicts and found.probability < self.least_probability:
                return None
        is_measured = found.relation is Relation.FORWARD and _has_relative_adjective(alignment, difference.h)
        return between_words(alignment, difference, found.firm_if(not is_measured or is_users(found)))


def _has_relative_adjective(alignment: Alignment, noun: int) -> bool:
    """Return whether the hypothesis says that something is small, good or the like for the kind that the noun names."""
    passage = alignment.hypothesis.passage
    adjectives = {passage[word].lemma for word in passage.dependents(noun, "amod")}
    return passage[noun].dep == "attr" and not adjectives.isdisjoint(lexicon.words("grammar.relative"))
