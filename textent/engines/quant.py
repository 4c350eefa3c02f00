"""Quantifiers, "and" and "or", and the words that may be added or dropped under them and under negation."""

from dataclasses import dataclass

from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.differences import Difference
from textent.analysis.inference import Inference
from textent.edits import Phenomenon
from textent.engines.phenomenon import PhenomenonEngine


@dataclass(kw_only=True)
class QuantifierEngine(PhenomenonEngine):
    name = "quant"
    span = 2.0
    phenomenon = Phenomenon.QUANTIFIER

    def infer(self, alignment: Alignment, difference: Difference) -> Inference | None:
        found = super().infer(alignment, difference)
        return found and found.firm_if(not found.relation.contradicts or alignment.is_claimed(difference.h))
