"""The sentences of a source, indexed once for all the claims that are checked against it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel

from textent.documents.document import Document
from textent.documents.pronouns import opening_pronoun
from textent.documents.shown import BlockKind
from textent.documents.terms import LocatedWord, term_of, terms_of, words_of
from textent.runtime.arrays import Booleans, Floats

RelatedWords = Callable[[str], Iterable[tuple[str, float]]]
"""Gives for a word in lower case the words that may stand for it, each with a strength up to 1."""

_LEAST_LIKENESS = 0.8
_SHORTEST_MISSPELT = 5
_FARTHEST_ANTECEDENT = 4


class SourceSpan(NamedTuple):
    """A span of passage number `source`, as the user gave it."""

    source: int
    start: int
    end: int

    def overlaps(self, other: "SourceSpan") -> bool:
        return self.source == other.source and self.start < other.end and other.start < self.end


class SourceMatches(NamedTuple):
    """Where a source has the words of one claim."""

    words: list[LocatedWord]
    """All the claim's words. The rows below are those of `content`."""
    content: list[LocatedWord]
    strengths: Floats
    """For each content word and each sentence: 1 for the same term, less for a like spelling, or 0."""
    related: Floats
    """The same, with related words counted too."""
    pairs: Floats
    """For each two words that follow one another in the claim, and each sentence: 1 if they do so there."""

    @property
    def weights(self) -> Floats:
        return np.array([word.weight for word in self.content], np.float32)

    @property
    def shares(self) -> Floats:
        """Each content word's part of the claim's weight."""
        return self.weights / np.sum(self.weights)

    @property
    def are_numbers(self) -> Booleans:
        return np.array([word.term[:1].isdigit() for word in self.content], np.bool_)

    @property
    def are_capitalised(self) -> Booleans:
        return np.array([word.form[0].isupper() for word in self.content], np.bool_)


class SourceIndex:
    """Sentences are numbered through all the passages."""

    def __init__(self, passages: str | Sequence[str], language: str = "en") -> None:
        self.language = language
        self.texts: list[str] = []
        self.spans: list[SourceSpan] = []
        self.lead_ins: list[int | None] = []
        self.headings: list[int | None] = []
        self.titles: list[int] = []
        """The first sentence of each passage."""
        kinds = []
        for source, passage in enumerate([passages] if isinstance(passages, str) else passages):
            document, first = Document(passage, language), len(self.texts)
            self.titles.append(first)
            for sentence in document.sentences:
                self.texts.append(" ".join(document.text_of(sentence).split()))
                self.spans.append(
                    SourceSpan(source, *document.shown.source_span(sentence.start, sentence.end))
                )
                self.lead_ins.append(None if sentence.lead_in is None else first + sentence.lead_in)
                self.headings.append(None if sentence.heading is None else first + sentence.heading)
                kinds.append(sentence.block.kind)
        self.is_heading = np.array([kind is BlockKind.HEADING for kind in kinds], np.bool_)
        self.is_prose = np.array(
            [text.rstrip("\"”’')").endswith((".", "!", "?")) for text in self.texts], np.bool_
        )
        self.is_prose &= ~self.is_heading
        self.sources = np.array([span.source for span in self.spans], np.int32)
        self.lengths = np.array([max(text.count(" ") + 1, len(text) // 8) for text in self.texts], np.int32)
        """In words, where a long address or a run of Chinese counts as several."""
        self._postings: dict[str, list[int]] = defaultdict(list)
        self._pair_postings: dict[tuple[str, str], list[int]] = defaultdict(list)
        for number, text in enumerate(self.texts):
            terms = terms_of(text, language)
            for term in set(terms):
                self._postings[term].append(number)
            for pair in set(pairwise(terms)):
                self._pair_postings[pair].append(number)
        self._spellings: dict[str, list[str]] = defaultdict(list)
        for term in filter(str.isalpha, self._postings):
            self._spellings[term[0]].append(term)

    def __len__(self) -> int:
        return len(self.texts)

    def matches(self, claim: str, related: RelatedWords | None = None) -> SourceMatches:
        words = words_of(claim, self.language)
        content = [word for word in words if word.weight] or [word._replace(weight=1.0) for word in words]
        strengths = np.zeros((len(content), len(self)), np.float32)
        loose = np.zeros_like(strengths)
        for number, word in enumerate(content):
            self._mark(strengths[number], self._spellings_of(word.term))
            if related and word.term.isalpha():
                others = related(word.form.lower())
                self._mark(loose[number], [(term_of(other, self.language), share) for other, share in others])
        pairs = np.zeros((max(len(words) - 1, 0), len(self)), np.float32)
        for row, (first, second) in zip(pairs, pairwise(words), strict=True):
            row[self._pair_postings.get((first.term, second.term), [])] = 1
        return SourceMatches(words, content, strengths, np.maximum(strengths, loose), pairs)

    def antecedents(self, number: int) -> range:
        """The sentences before one that opens with a pronoun, back to the nearest that does not."""
        first = number
        earliest = max(number - _FARTHEST_ANTECEDENT, self.titles[self.spans[number].source])
        while first > earliest and opening_pronoun(self.texts[first]):
            first -= 1
        return range(first, number)

    def _mark(self, row: Floats, terms: Iterable[tuple[str, float]]) -> None:
        for term, strength in sorted(terms, key=lambda found: found[1]):
            if term in self._postings:
                row[self._postings[term]] = strength

    def _spellings_of(self, term: str) -> list[tuple[str, float]]:
        if len(term) < _SHORTEST_MISSPELT or not term.isalpha():
            return [(term, 1.0)]
        spellings = self._spellings.get(term[0], [])
        alike = process.extract(
            term, spellings, scorer=Indel.normalized_similarity, score_cutoff=_LEAST_LIKENESS
        )
        return [(spelling, likeness**2) for spelling, likeness, _ in alike]
