"""Numbers in digits and words, units, money, percentages, ranges, bounds, ordinals and comparisons."""

from dataclasses import dataclass

from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.differences import Difference, Omission, Swap
from textent.analysis.amounts import COUNT, Amount
from textent.analysis.inference import Inference
from textent.analysis.magnitudes import SLACK, compare_amounts
from textent.analysis.polarity import polarity_under
from textent.analysis.units import conversion
from textent.annotation.passage import ROOT
from textent.edits import Phenomenon, Relation
from textent.engines.clashes import is_grounded
from textent.engines.phenomenon import PhenomenonEngine
from textent.engines.polarity import projected
from textent.errors import SettingError


@dataclass(kw_only=True)
class NumEngine(PhenomenonEngine):
    slack: float = SLACK
    """How far `about` and `nearly` reach, as a share of the figure."""

    name = "num"
    span = 0.6
    phenomenon = Phenomenon.AMOUNT

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 <= self.slack < 1:
            raise SettingError(f"engines.num.slack must be at least 0 and below 1, not {self.slack}.")

    def infer(self, alignment: Alignment, difference: Difference) -> Inference | None:
        if isinstance(difference, Swap):
            return _turned_round(alignment, difference)
        given, claim = (
            alignment.text.mentions.get(difference.t),
            alignment.hypothesis.mentions.get(difference.h),
        )
        if not isinstance(claim, Amount):
            return super().infer(alignment, difference)
        found = compare_amounts(given, claim, self.slack) if isinstance(given, Amount) else None
        if found is None:
            return Inference(Relation.REVERSE, "the text gives no such amount here", 0.9, firm=False)
        if not found.relation.entails and (total := self._total(alignment, difference.t, claim)):
            found = total
        elif found.relation.contradicts:
            if not is_grounded(alignment, difference):
                return found._replace(relation=Relation.INDEPENDENT, firm=False)
            found = found.firm_if(
                alignment.is_claimed(difference.h) and _count_the_same(alignment, difference)
            )
        # The "fewer than" of an amount is already part of the comparison.
        outer = [
            operator
            for operator in alignment.operators
            if operator.words and operator.words[-1] not in difference.text
        ]
        return projected(found, polarity_under(outer, difference.t))

    def _total(self, alignment: Alignment, t: int, claim: Amount) -> Inference | None:
        """Four soldiers and three civilians may be seven people."""
        text = alignment.text
        first = text.graph.first_conjunct(text.parents[t] if text.tokens[t].dep == "nummod" else t)
        nouns = {text.stand_in(noun) for noun in (first, *text.graph.conjuncts(first))}
        parts = [part for noun in nouns - {ROOT} for part in text.amounts_of(noun)]
        counts = [part for part in parts if part.unit == COUNT and not part.bound]
        if len(counts) < 2:
            return None
        total = counts[0]._replace(
            low=sum(each.low for each in counts), high=sum(each.high for each in counts)
        )
        found = compare_amounts(total, claim, self.slack)
        return (
            Inference(Relation.FORWARD, "the amounts add up to it", 0.75, firm=False)
            if found and found.relation.entails
            else None
        )


def _count_the_same(alignment: Alignment, difference: Difference) -> bool:
    """Five soldiers, or five people in the north, may be among eight people."""
    given, claim = alignment.text.mentions[difference.t], alignment.hypothesis.mentions[difference.h]
    if any(alignment.text.tokens[word].lemma == "for" for word in alignment.text.marker(difference.t)):
        return (
            not isinstance(given, Amount) or conversion(given.unit, "day") is None
        )  # Who waited two hours waited one.
    if not isinstance(given, Amount) or not isinstance(claim, Amount) or given.unit != COUNT:
        return True
    if claim.high < given.low:
        return difference.t not in alignment.text.parts or difference.h in alignment.hypothesis.parts
    noun = alignment.text.parents[difference.t]
    return not any(
        (isinstance(other, Omission) and alignment.words.get(other.h) == noun)
        or (other.t == noun and other.inference is not None and other.inference.relation is Relation.FORWARD)
        for other in alignment.differences
    )


def _turned_round(alignment: Alignment, swap: Swap) -> Inference:
    """If Ann is taller than Tom, Tom is not taller than Ann. That he is shorter is the same again."""
    opposed = [
        other
        for other in alignment.differences
        if other is not swap
        and other.inference
        and other.inference.relation.contradicts
        and swap.h in (other.h, alignment.hypothesis.parents.get(other.h))
    ]
    if opposed:
        return Inference(Relation.EQUIVALENT, "the same comparison from the other side", 0.9)
    return projected(
        Inference(Relation.EXCLUSION, "the opposite comparison", 0.9).firm_if(alignment.is_claimed(swap.h)),
        swap.polarity,
    )
