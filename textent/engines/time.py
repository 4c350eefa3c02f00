"""Dates in any spelling and at any granularity, times of day, and before and after."""

from dataclasses import dataclass

from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.differences import UNSUPPORTED, Difference, Preposition, Swap
from textent.analysis.inference import Inference
from textent.edits import Phenomenon, Relation
from textent.engines.clashes import has_one_filler, mismatched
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
            return UNSUPPORTED[Phenomenon.TIME]
        if found.relation.contradicts:
            if isinstance(difference, Swap | Preposition) or alignment.matching[h].arguments:
                found = found.firm_if(alignment.is_claimed(h))
            else:
                found = mismatched(alignment, difference, found, excludes=has_one_filler(alignment, h))
        return projected(found, difference.polarity) if difference.text else found
