"""Who does what: other constructions for the same roles, other roles, patterns, and modifiers left out."""

from dataclasses import dataclass

from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.differences import Difference, Swap
from textent.analysis.inference import Inference
from textent.edits import Phenomenon
from textent.engines.clashes import between_names, between_words, swapped
from textent.engines.phenomenon import PhenomenonEngine


@dataclass(kw_only=True)
class SyntaxEngine(PhenomenonEngine):
    name = "syntax"
    span = 5
    phenomenon = Phenomenon.SYNTAX

    def infer(self, alignment: Alignment, difference: Difference) -> Inference | None:
        if isinstance(difference, Swap):
            return swapped(alignment, difference, "X verbs Y ⇏ Y verbs X")
        if difference.is_harmless:
            # What is left out is worth a word only where the rest is accounted for.
            is_whole = all(
                each.is_harmless
                or (each.phenomenon is self.phenomenon and each.inference and each.inference.relation.entails)
                for each in alignment.differences
            )
            return difference.inference if is_whole else None
        found = difference.inference
        is_name = type(difference) is Difference and alignment.hypothesis.is_name(difference.h)
        if found and found.relation.contradicts and is_name:
            return between_names(alignment, difference, found)
        return found and between_words(alignment, difference, found)
