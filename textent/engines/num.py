"""Numbers in digits and words, units, money, percentages, ranges, bounds, ordinals and comparisons."""

from dataclasses import dataclass

from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.differences import UNSUPPORTED, Difference, Omission, Swap
from textent.analysis.amounts import COUNT, Amount
from textent.analysis.inference import Inference
from textent.analysis.magnitudes import SLACK, compare_amounts
from textent.analysis.polarity import polarity_under
from textent.analysis.units import conversion
from textent.annotation.passage import ROOT
from textent.edits import Phenomenon, Relation
from textent.engines.clashes import drops_occasion, mismatched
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
            return _reversed_comparison(alignment, difference)
        t, h = difference.t, difference.h
        given, claim = alignment.text.mentions.get(t), alignment.hypothesis.mentions.get(h)
        if not isinstance(claim, Amount):
            return super().infer(alignment, difference)
        said = alignment.text.tokens[t]
        if said.dep == "nummod" and said.head < t and "." in said.form:
            return Inference(Relation.INDEPENDENT, "a number after its noun is a label", 0.7, firm=False)
        if not isinstance(given, Amount) or not (found := compare_amounts(given, claim, self.slack)):
            return UNSUPPORTED[Phenomenon.AMOUNT]
        if not found.relation.entails and (total := self._total(alignment, t, claim)):
            found = total
        elif found.relation.contradicts:
            excludes = alignment.is_claimed(h) and _count_the_same(alignment, difference, given, claim)
            found = mismatched(alignment, difference, found, excludes=excludes)
        elif found.relation is Relation.FORWARD and (reason := _sets_a_limit(alignment, t, given, claim)):
            found = Inference(Relation.INDEPENDENT, reason, 0.7, firm=False)
        # The "fewer than" of an amount is already part of the comparison.
        outer = [each for each in alignment.operators if each.words and each.words[-1] not in difference.text]
        return projected(found, polarity_under(outer, t))

    def _total(self, alignment: Alignment, t: int, claim: Amount) -> Inference | None:
        """Return a hint if a list adds up to the claim, as four soldiers and three civilians make seven people."""
        text = alignment.text
        first = text.graph.first_conjunct(text.parents[t] if text.tokens[t].dep == "nummod" else t)
        nouns = {text.stand_in(noun) for noun in (first, *text.graph.conjuncts(first))}
        parts = [part for noun in nouns - {ROOT} for part in text.amounts_of(noun)]
        counts = [part for part in parts if part.unit == COUNT and not part.bound]
        if len(counts) < 2:
            return None
        low, high = sum(count.low for count in counts), sum(count.high for count in counts)
        found = compare_amounts(counts[0]._replace(low=low, high=high), claim, self.slack)
        adds_up = found and found.relation.entails
        return Inference(Relation.FORWARD, "the amounts add up to it", 0.75, firm=False) if adds_up else None


def _sets_a_limit(alignment: Alignment, t: int, given: Amount, claim: Amount) -> str:
    """Return why a wider range does not follow from this one, if it does not."""
    text, opening = alignment.text, alignment.hypothesis.tokens[claim.span.start]
    if given.bound == "at most" and opening.lemma == "up":
        return "“up to” also says that its limit can be reached"
    if (noun := text.parents[t]) != ROOT and text.is_generic(noun):
        return "what holds for those in one range need not hold in a wider one"
    return ""


def _count_the_same(alignment: Alignment, difference: Difference, given: Amount, claim: Amount) -> bool:
    """Return whether neither amount may be a part of the other, as five soldiers may be among eight people."""
    text = alignment.text
    if any(text.tokens[word].lemma == "for" for word in text.marker(difference.t)):
        # Whoever waited for two hours also waited for one.
        return conversion(given.unit, "day") is None
    dropped = (each.text[0] for each in alignment.differences if isinstance(each, Omission))
    if any(text.tokens[word].lemma == "for" for word in dropped):
        return False  # One price for children allows another for adults.
    if given.unit != COUNT:
        return True
    if claim.high < given.low:
        return difference.t not in text.parts or difference.h in alignment.hypothesis.parts
    if drops_occasion(alignment, difference.t):
        return False  # Two goals in the first half allow three in all.
    noun = text.parents[difference.t]
    return not any(
        (isinstance(other, Omission) and alignment.words.get(other.h) == noun)
        or (other.t == noun and other.inference is not None and other.inference.relation is Relation.FORWARD)
        for other in alignment.differences
    )


def _reversed_comparison(alignment: Alignment, swap: Swap) -> Inference:
    """Return the inference from swapping the two sides of a comparison, allowing for an opposite adjective."""
    opposites = [
        each.h for each in alignment.differences if each.inference and each.inference.relation.contradicts
    ]
    if any(swap.h in (h, alignment.hypothesis.parents.get(h)) for h in opposites):
        return Inference(Relation.EQUIVALENT, "the same comparison from the other side", 0.9)
    found = Inference(Relation.EXCLUSION, "the opposite comparison", 0.9, firm=alignment.is_claimed(swap.h))
    return projected(found, swap.polarity)
