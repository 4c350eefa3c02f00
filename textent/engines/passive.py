"""A clause that is active in one sentence and passive in the other."""

from dataclasses import dataclass

from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.differences import Construction, Difference, Swap
from textent.analysis.inference import Inference
from textent.analysis.scope import is_definite
from textent.annotation.dependencies import OBJECT, SUBJECT
from textent.edits import Phenomenon, Relation
from textent.engines.clashes import between_words, has_one_filler, swapped
from textent.engines.phenomenon import PhenomenonEngine
from textent.engines.polarity import projected


@dataclass(kw_only=True)
class PassiveEngine(PhenomenonEngine):
    name = "passive"
    span = 3
    phenomenon = Phenomenon.VOICE

    def infer(self, alignment: Alignment, difference: Difference) -> Inference | None:
        if isinstance(difference, Swap):
            return swapped(alignment, difference, "X verbs Y ⇏ X is verbed by Y")
        pairing = alignment.matching.get(difference.h)
        if isinstance(difference, Construction) or pairing is None or not difference.text:
            return super().infer(alignment, difference)
        if pairing.arguments and difference.inference:
            return between_words(alignment, difference, difference.inference)
        return _other_party(alignment, difference)


def _other_party(alignment: Alignment, difference: Difference) -> Inference:
    """Return the inference from another agent or patient.

    Ann and Tom cannot both have planted the hedge, but each can have planted a hedge.
    """
    hypothesis, h = alignment.hypothesis, difference.h
    facts = [fact for fact in hypothesis.facts_under(h) if fact.head in alignment.matching]
    verb, role = next(fact[:2] for fact in facts if fact.role in (SUBJECT, OBJECT))
    are_names = alignment.text.tokens[difference.t].pos == hypothesis.tokens[h].pos == "PROPN"
    rule = "X verbs Y ⇏ Y is verbed by Z" if role == SUBJECT else "X verbs Y ⇏ Z is verbed by X"
    is_one_event = all(
        is_definite(hypothesis.passage, patient) for patient in hypothesis.fillers(verb, OBJECT)
    )
    relation = Relation.EXCLUSION if is_one_event else Relation.INDEPENDENT
    found = Inference(
        relation, rule, 0.8 if are_names else 0.6, firm=are_names and has_one_filler(alignment, h)
    )
    return projected(found, alignment.polarity(alignment.matching[verb].t))
