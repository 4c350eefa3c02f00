"""Dates in any spelling and at any granularity, times of day, and before and after."""

from dataclasses import dataclass

from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.differences import Difference, Preposition, Swap
from textent.analysis.inference import Inference
from textent.edits import Phenomenon, Relation
from textent.engines.clashes import has_one_filler, is_grounded
from textent.engines.phenomenon import PhenomenonEngine
from textent.engines.polarity import projected


@dataclass(kw_only=True)
class TimeEngine(PhenomenonEngine):
    name = "time"
    span = 0.5
    phenomenon = Phenomenon.TIME

    def infer(self, alignment: Alignment, difference: Difference) -> Inference | None:
        found, h = difference.inference, difference.h
        if isinstance(difference, Swap):
            found = Inference(Relation.EXCLUSION, "the opposite order of events", 0.9)
        if found is None:
            return Inference(Relation.REVERSE, "the text gives no such time here", 0.9, firm=False)
        if found.relation.contradicts:
            if isinstance(difference, Swap | Preposition) or alignment.matching[h].arguments:
                found = found.firm_if(alignment.is_claimed(h))
            elif is_grounded(alignment, difference):
                found = found.firm_if(has_one_filler(alignment, h))
            else:
                return found._replace(relation=Relation.INDEPENDENT, firm=False)
        return projected(found, difference.polarity) if difference.text else found
