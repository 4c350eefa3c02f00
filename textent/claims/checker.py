"""The part of a model that splits a hypothesis into claims, and narrows a long text to their evidence."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Annotated

from msgspec import Meta

from textent.annotation.light import LightAnnotator
from textent.combiners.combiner import Decisions
from textent.components import Component
from textent.documents.claims import Claim, claims_of
from textent.documents.coverage import coverage_of
from textent.documents.evidence import Evidence, EvidenceSelector
from textent.documents.index import SourceIndex
from textent.documents.limits import Limits, length_in_words
from textent.documents.markup import shown_text
from textent.documents.split import Part, SplitPairs
from textent.documents.wording import Wording, has_content
from textent.engines.engine import Engine, Judgement
from textent.engines.neural.judgement import neural_and_other
from textent.errors import unknown_name
from textent.labels import Label
from textent.pairs import Pair
from textent.rules.related_terms import related_terms
from textent.runtime.arrays import Floats
from textent.verdicts import Prediction

LIMITS = Limits(text=2_000_000, hypothesis=20_000, product=500_000_000)
_PLAINLY_COVERED = 0.5
"""Evidence with this share of a claim's words is shown without asking a model."""

Reader = Callable[[str, Sequence[str]], Floats]
"""Gives for a claim and some excerpts the probability that each entails it."""


@dataclass(kw_only=True)
class ClaimChecker(Component):
    whole_words: Annotated[int, Meta(ge=0)] = 250
    """A hypothesis of one claim is judged against all of a text that is no longer."""
    evidence: EvidenceSelector = field(default_factory=EvidenceSelector)
    search_below: Annotated[float, Meta(ge=0, le=1)] = 0.2
    """Where the excerpt has a smaller share of a claim's words, a neural engine looks for the evidence."""
    doubt: Annotated[float, Meta(ge=0)] = 0.6
    """A second neural engine reads the narrowed claims whose log odds are nearer to 0."""
    weights: dict[str, float] = field(default_factory=dict)
    """Replaces the fitted weights of the named signals."""

    def __post_init__(self) -> None:
        # Not at the top: it imports all that makes proofs, which would delay every model that checks no claims.
        from textent.claims.weighing import WEIGHTS

        for name in self.weights.keys() - WEIGHTS.keys():
            raise unknown_name("claim signal", name, WEIGHTS)

    def split(self, pairs: Sequence[Pair], language: str, reader: Reader | None = None) -> SplitPairs:
        """Split the pairs into claims and find their evidence, without parsing. Each text is indexed once."""
        index_of = cache(partial(SourceIndex, language=language))

        def parts_of(pair: Pair) -> list[Part]:
            LIMITS.check(pair.id, pair.text, pair.hypothesis)
            claims = claims_of(pair.hypothesis, language) if has_content(shown_text(pair.hypothesis)) else []
            if not claims:
                return [Part(None)]
            if len(claims) == 1 and self._is_short(pair):
                return [Part(claims[0])]
            return [Part(claim, self._searched(index_of(pair.passages), claim, reader)) for claim in claims]

        return SplitPairs(pairs, list(map(parts_of, pairs)))

    def weigh(self, judgements: Sequence[Judgement], combined: Decisions) -> Decisions:
        """Decide the narrowed claims that a neural engine has read. All others keep the combiner's decisions."""
        split = judgements[0].measurement.received.split
        if not (split and split.narrowed.any() and neural_and_other(judgements)[0]):
            return combined
        from textent.claims.weighing import WEIGHTS, NarrowedClaims

        return NarrowedClaims(split, judgements, combined).decide(WEIGHTS | self.weights, self.doubt)

    def select(self, index: SourceIndex, claim: Claim) -> Evidence:
        return self.evidence.select(index, claim.text, related_terms if index.language == "en" else None)

    def cited(self, found: Evidence, claim: Claim, prediction: Prediction, reader: Reader | None) -> Evidence:
        """Return the evidence to show. A model may accept a paraphrase for other sentences than its words lead to."""
        is_judged = prediction.label is Label.ENTAILMENT and not prediction.grounds.proved
        if not (reader and is_judged) or coverage_of(found).by_evidence >= _PLAINLY_COVERED:
            return found
        return self.evidence.confirm(found, partial(reader, claim.text))

    def _searched(self, index: SourceIndex, claim: Claim, reader: Reader | None) -> Evidence:
        found = self.select(index, claim)
        if reader is None or found.is_whole or coverage_of(found).by_excerpt >= self.search_below:
            return found
        return self.evidence.search(found, partial(reader, claim.text))

    def _is_short(self, pair: Pair) -> bool:
        """Return whether the text is short without its markup. A very long page is not parsed just to find out."""
        if length_in_words(pair.text) > 20 * self.whole_words:
            return False
        return sum(length_in_words(shown_text(passage)) for passage in pair.passages) <= self.whole_words


def reader_of(engine: Engine, language: str) -> Reader:
    """Return a reader that uses a neural engine, whose distance is the probability that the claim does not follow."""

    def read(claim: str, excerpts: Sequence[str]) -> Floats:
        pairs = [Pair(excerpt, claim) for excerpt in excerpts]
        wording = Wording(list(excerpts), [claim] * len(excerpts), [])
        return 1 - engine.measure(LightAnnotator(language=language).annotate(pairs, wording)).distances

    return read
