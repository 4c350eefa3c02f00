"""Numbers in digits and words, units, money, percentages, ranges, bounds and ordinals."""

from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import NamedTuple

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.passage import ROOT
from textent.edits import Relation
from textent.engines.engine import Finding
from textent.engines.facts.amounts import compare_amounts
from textent.engines.facts.comparisons import SHAKY, Comparison, Link, finding_of, same_words
from textent.engines.facts.degrees import compare_degrees
from textent.engines.facts.phrases import lists
from textent.engines.facts.quantities import COUNT, PERCENT, RANK, SCORE, Quantity, quantities_in
from textent.engines.facts.slots import Fit, alike, fit_of, nearest, predicate_of
from textent.engines.specialised import SpecialisedEngine
from textent.errors import SettingError


class _Candidate(NamedTuple):
    quantity: Quantity
    link: Link
    fit: Fit
    same_noun: bool

    @property
    def score(self) -> float:
        return self.fit.score + 2 * self.same_noun


@dataclass(kw_only=True)
class NumEngine(SpecialisedEngine):
    slack: float = 0.1
    """How far `about` and `nearly` reach, as a share of the figure."""

    name = "num"
    span = 0.6
    needs_parse = True
    english_only = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 <= self.slack < 1:
            raise SettingError(f"engines.num.slack must be at least 0 and below 1, not {self.slack}.")

    def examine(self, pair: AnnotatedPair) -> Finding:
        if not (claimed := quantities_in(pair.hypothesis)):
            return finding_of(pair, compare_degrees(pair, self.rule_book))
        given = quantities_in(pair.text)
        return finding_of(
            pair, [self._compare(pair, nearest(pair, given, claim.span), claim) for claim in claimed]
        )

    def _compare(self, pair: AnnotatedPair, given: list[Quantity], claim: Quantity) -> Comparison | None:
        candidates = [c for quantity in given if (c := self._candidate(pair, quantity, claim))]
        candidates.sort(key=lambda candidate: -candidate.score)
        agreeing = next((c for c in candidates if c.link.relation.entails), None)
        agreeing = agreeing or next((c for c in candidates if c.link.probability == SHAKY), None)
        rival = next((c for c in candidates if not c.link.relation.entails and _same_slot(c, claim)), None)
        if agreeing and not (rival and _displaces(pair, rival, agreeing, claim)):
            if same_words(pair, agreeing.quantity.span, claim.span):
                return None
            if agreeing.same_noun or agreeing.fit.score > 1 or agreeing.link.relation is not Relation.FORWARD:
                return Comparison(agreeing.quantity.span, claim.span, agreeing.link)
        if total := self._total(pair, candidates, claim):
            return total
        if rival:
            return Comparison(rival.quantity.span, claim.span, rival.link)
        return _unsupported(pair, claim)

    def _candidate(self, pair: AnnotatedPair, quantity: Quantity, claim: Quantity) -> _Candidate | None:
        if is_age := {quantity.unit, claim.unit} == {COUNT, "year"}:
            # An age is often a bare number.
            if (quantity if quantity.unit == COUNT else claim).noun != ROOT or quantity.low != quantity.high:
                return None
            quantity = quantity._replace(unit=claim.unit)
        if (
            quantity.bound == claim.bound == "most"
            or (link := compare_amounts(quantity, claim, self.slack)) is None
        ):
            return None
        fit = fit_of(pair, quantity.span, claim.span, self.rule_book)
        nouns = [
            "" if noun == ROOT or passage[noun].lemma in _persons() else passage[noun].lemma
            for passage, noun in ((pair.text, quantity.noun), (pair.hypothesis, claim.noun))
        ]
        same_noun = is_age or nouns[0] == nouns[1]
        if not same_noun and alike(pair, quantity.noun, claim.noun, self.rule_book):
            # Five soldiers may be among eight people, but not among three.
            same_noun = link.relation.entails or claim.high < quantity.low
        return _Candidate(quantity, link, fit, same_noun)

    def _total(self, pair: AnnotatedPair, candidates: list[_Candidate], claim: Quantity) -> Comparison | None:
        """Amounts that share a verb may add up to the claim."""
        if claim.unit in (RANK, SCORE):
            return None
        addends = [c.quantity for c in candidates if c.quantity.unit == claim.unit]
        addends.sort(key=lambda quantity: quantity.span.start)
        for verb, group in groupby(addends, lambda quantity: predicate_of(pair.text, quantity.span[-1])):
            parts = list(group)
            if verb == ROOT or len(parts) < 2 or any(part.bound not in ("", "at least") for part in parts):
                continue
            total = parts[0]._replace(low=sum(p.low for p in parts), high=sum(p.high for p in parts))
            if (link := compare_amounts(total, claim, self.slack)) and link.relation.entails:
                positions = [position for part in parts for position in part.span]
                link = Link(Relation.FORWARD, "the amounts add up to it", 0.75)
                return Comparison(positions, claim.span, link, rewrites=False)
        return None


def _same_slot(candidate: _Candidate, claim: Quantity) -> bool:
    fit = candidate.fit
    if fit.framed and (candidate.same_noun or fit.share > 0.9):
        return True
    if claim.unit in (COUNT, RANK, PERCENT):
        return candidate.same_noun and (fit.share >= 0.85 or (fit.predicate and fit.share >= 0.5))
    return fit.share >= (0.5 if fit.predicate else 0.7)


def _displaces(pair: AnnotatedPair, rival: _Candidate, agreeing: _Candidate, claim: Quantity) -> bool:
    """Whether the agreeing figure is said of something else, as when dead and injured are swapped."""
    ends = [pair.text[each.quantity.span.start - 1].lemma for each in (rival, agreeing)]
    if set(ends) == {"from", "to"}:
        return ends[0] == pair.hypothesis[claim.span.start - 1].lemma
    if not rival.same_noun or rival.score <= agreeing.score:
        return False
    if rival.fit.framed and rival.fit.share == 1 and not agreeing.fit.framed:
        return True
    return rival.fit.predicate and not agreeing.fit.predicate and agreeing.quantity.unit == COUNT


def _unsupported(pair: AnnotatedPair, claim: Quantity) -> Comparison | None:
    present = pair.text.positions_by_lemma
    figures = [token.lemma for h in claim.span if (token := pair.hypothesis[h]).pos == "NUM"]
    if claim.bound == "most" or (claim.low == 1 and claim.bound in ("", "at least")):
        return None
    # Two or three can be counted from a list, and a figure in the text may have been read as a time.
    doubtful = (claim.unit == COUNT and claim.high <= 3) or (figures and all(f in present for f in figures))
    link = Link(Relation.REVERSE, "the text gives no such amount", SHAKY if doubtful else 0.9)
    return Comparison((), claim.span, link)


@cache
def _persons() -> frozenset[str]:
    return frozenset(lists("quantities", "words")["persons"])
