"""Choose for a claim the sentences that are relevant to it, and the excerpt that a model is to read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from textent.components import Component
from textent.documents.excerpts import excerpt_around, excerpt_text, with_lead_ins
from textent.documents.index import RelatedTerms, SourceIndex, SourceMatches, SourceSpan
from textent.documents.sentence_sets import candidates, safest_set, set_signals, subsets
from textent.errors import SettingError, unknown_name
from textent.runtime.arrays import Floats

SET_WEIGHTS = {
    "words": 1.3,
    "distinctive_words": 21.2,
    "numbers": 0.8,
    "names": 7.3,
    "related_words": 6.1,
    "word_pairs": 20.2,
    "words_in_prose": 7.7,
    "words_nearby": 0.9,
    "size": -0.3,
    "single": 3.4,
    "size_by_claim_length": 0.6,
    "size_by_best_sentence": -6.1,
    "adjacent": 1.7,
    "headings": 1.9,
    "titles": -5.1,
    "length": -0.9,
    "place": -0.2,
    "rank": -2.2,
}
"""Fitted for the F1 of evidence sentences on WiCE's development claims."""

Decisiveness = Callable[[Sequence[str]], Floats]
"""Gives for each excerpt the probability that it entails the claim."""

_MOST_CANDIDATES = 14
"""The sets to compare double with each."""


@dataclass(frozen=True, eq=False)
class Evidence:
    """What a source says of one claim. Sentences go by their numbers in the index."""

    index: SourceIndex
    matches: SourceMatches
    sentences: list[int]
    """The few that support or contradict the claim; none, if nothing was found."""
    excerpt_sentences: list[int]

    @property
    def spans(self) -> list[SourceSpan]:
        return [self.index.spans[number] for number in self.sentences]

    @property
    def excerpt(self) -> str:
        return excerpt_text(self.index, self.excerpt_sentences)

    @property
    def is_whole(self) -> bool:
        """Whether the excerpt is all of the source."""
        return len(self.excerpt_sentences) == len(self.index)


@dataclass(kw_only=True)
class EvidenceSelector(Component):
    excerpt_words: int = 100
    """Context fills the excerpt up to this length. A source that is no longer is read whole."""
    most_words: int = 300
    """The evidence and what it refers to may take the excerpt up to this length."""
    candidates: int = 10
    most_sentences: int = 5
    most_windows: int = 8
    """How many windows of the source `search` has the model read."""
    weights: dict[str, float] = field(default_factory=dict)
    """Replaces the fitted weights of the named signals."""

    def __post_init__(self) -> None:
        for name in ("excerpt_words", "most_words", "candidates", "most_sentences", "most_windows"):
            if getattr(self, name) < 1:
                raise SettingError(f"{name} must be at least 1, not {getattr(self, name)}.")
        if self.candidates > _MOST_CANDIDATES:
            raise SettingError(f"candidates must be at most {_MOST_CANDIDATES}, not {self.candidates}.")
        for name in self.weights.keys() - SET_WEIGHTS.keys():
            raise unknown_name("evidence signal", name, SET_WEIGHTS)

    def select(self, index: SourceIndex, claim: str, related: RelatedTerms | None = None) -> Evidence:
        """Return the evidence that the claim's words, and words related to them, lead to."""
        matches = index.matches(claim, related)
        ranked = candidates(index, matches, self.candidates)
        chosen = [0] if len(index) == 1 else ranked
        if len(ranked) > 1:
            sets = subsets(len(ranked), min(self.most_sentences, len(ranked)))
            weights = SET_WEIGHTS | self.weights
            scores = sum(
                weights[name] * values for name, values in set_signals(index, matches, ranked, sets).items()
            )
            chosen = [ranked[member] for member in np.flatnonzero(sets[safest_set(sets, np.asarray(scores))])]
        return self._evidence(index, matches, chosen, [number for number in ranked if number not in chosen])

    def search(self, found: Evidence, decisiveness: Decisiveness) -> Evidence:
        """Return evidence that only a model can recognise, or else `found`, which `select` gave for the claim.

        The model reads the windows that have most in common with the claim, and then ever smaller halves of
        the one that decides it.
        """
        likeness = found.matches.shares @ found.matches.related
        windows = sorted(
            self._windows(found.index), key=lambda window: -likeness[window.start : window.stop].max()
        )
        return self._narrowed(found, windows[: self.most_windows], decisiveness)

    def confirm(self, found: Evidence, decisiveness: Decisiveness) -> Evidence:
        """Return `found` if its sentences decide the claim alone, and else the part of its excerpt that does."""
        if found.sentences and decisiveness([self._alone(found.index, found.sentences)])[0] > 0.5:
            return found
        narrowed = self._narrowed(found, [found.excerpt_sentences], decisiveness)
        return replace(found, sentences=narrowed.sentences)

    def _narrowed(
        self, found: Evidence, windows: Sequence[Sequence[int]], decisiveness: Decisiveness
    ) -> Evidence:
        index = found.index

        def best_of(groups: Sequence[Sequence[int]]) -> Sequence[int]:
            if not groups:
                return []
            scores = decisiveness([self._alone(index, group) for group in groups])
            return groups[int(np.argmax(scores))] if np.max(scores) > 0.5 else []

        chosen = best_of(windows)
        while len(chosen) > 1:
            half = len(chosen) // 2
            middle = [chosen[half - 1 : half + 1]] * (len(chosen) > 2)
            if not (smaller := best_of([chosen[:half], chosen[half:]]) or best_of(middle)):
                break
            chosen = smaller
        return self._evidence(index, found.matches, chosen, found.sentences) if chosen else found

    def _alone(self, index: SourceIndex, sentences: Sequence[int]) -> str:
        """Return the sentences with only the context that they need to be understood."""
        return excerpt_text(
            index, excerpt_around(index, sentences, [], 0, max(self.most_words, self.excerpt_words))
        )

    def _windows(self, index: SourceIndex) -> list[range]:
        windows, first, length = [], 0, 0
        for number, words in enumerate(index.lengths.tolist()):
            if length and length + words > self.excerpt_words:
                windows.append(range(first, number))
                first, length = number, 0
            length += words
        return [*windows, range(first, len(index))] if length else []

    def _evidence(
        self, index: SourceIndex, matches: SourceMatches, chosen: Sequence[int], others: Sequence[int]
    ) -> Evidence:
        most_words = max(self.most_words, self.excerpt_words)
        excerpt = excerpt_around(index, chosen, others, self.excerpt_words, most_words)
        return Evidence(index, matches, with_lead_ins(index, chosen), excerpt)
