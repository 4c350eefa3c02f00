"""The sentences of a source, indexed once for all the claims that are checked against it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel

from textent.documents.document import Document
from textent.documents.pronouns import opening_pronoun
from textent.documents.shown import BlockKind
from textent.documents.terms import LocatedWord, terms_of, words_of
from textent.runtime.arrays import Booleans, Floats, Integers

RelatedTerms = Callable[[str], Mapping[str, float]]
"""Gives for a term the terms that may stand for it, each with a strength up to 1."""
Key = TypeVar("Key")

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


@dataclass(eq=False)
class SourceMatches:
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

    @cached_property
    def weights(self) -> Floats:
        return np.array([word.weight for word in self.content], np.float32)

    @cached_property
    def shares(self) -> Floats:
        """Each content word's part of the claim's weight."""
        return self.weights / np.sum(self.weights)

    @cached_property
    def are_numbers(self) -> Booleans:
        return np.array([word.term[:1].isdigit() for word in self.content], np.bool_)

    @cached_property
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
        self._kinds: list[BlockKind] = []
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
                self._kinds.append(sentence.block.kind)

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def is_heading(self) -> Booleans:
        return np.array([kind is BlockKind.HEADING for kind in self._kinds], np.bool_)

    @cached_property
    def is_prose(self) -> Booleans:
        are_closed = [text.rstrip("\"”’')").endswith((".", "!", "?")) for text in self.texts]
        return np.array(are_closed, np.bool_) & ~self.is_heading

    @cached_property
    def sources(self) -> Integers:
        """The passage of each sentence."""
        return np.array([span.source for span in self.spans], np.int32)

    @cached_property
    def places(self) -> Integers:
        """The number of each sentence within its passage."""
        return np.array([number - self.titles[span.source] for number, span in enumerate(self.spans)], int)

    @cached_property
    def lengths(self) -> Integers:
        """The length of each sentence in words. A long address or a run of Chinese counts as several."""
        return np.array([max(text.count(" ") + 1, len(text) // 8) for text in self.texts], np.int32)

    def matches(self, claim: str, related: RelatedTerms | None = None) -> SourceMatches:
        words = words_of(claim, self.language)
        content = [word for word in words if word.weight] or [word._replace(weight=1.0) for word in words]
        strengths = self._strengths([self._spellings_of(word.term) for word in content])
        loose = self._strengths(
            [related(word.term) if related and word.term.isalpha() else {} for word in content]
        )
        pairs = np.zeros((max(len(words) - 1, 0), len(self)), np.float32)
        for row, (first, second) in enumerate(pairwise(words)):
            if sentences := self._pair_postings.get((first.term, second.term)):
                pairs[row, sentences] = 1
        return SourceMatches(words, content, strengths, np.maximum(strengths, loose), pairs)

    def antecedents(self, number: int) -> range:
        """Return the sentences before one that opens with a pronoun, back to the nearest that does not."""
        first = number
        earliest = max(number - _FARTHEST_ANTECEDENT, self.titles[self.spans[number].source])
        while first > earliest and opening_pronoun(self.texts[first]):
            first -= 1
        return range(first, number)

    @cached_property
    def _terms(self) -> list[list[str]]:
        return [terms_of(text, self.language) for text in self.texts]

    @cached_property
    def _postings(self) -> dict[str, list[int]]:
        return _sentences_by_key(self._terms)

    @cached_property
    def _pair_postings(self) -> dict[tuple[str, str], list[int]]:
        return _sentences_by_key(map(pairwise, self._terms))

    @cached_property
    def _terms_by_initial(self) -> dict[str, list[str]]:
        terms: dict[str, list[str]] = defaultdict(list)
        for term in filter(str.isalpha, self._postings):
            terms[term[0]].append(term)
        return terms

    def _strengths(self, rows: Sequence[Mapping[str, float]]) -> Floats:
        """Return, for each row and each sentence, the strength of the row's strongest term in that sentence."""
        strengths, postings = np.zeros((len(rows), len(self)), np.float32), self._postings
        for row, terms in enumerate(rows):
            for term in sorted(terms.keys() & postings.keys(), key=terms.__getitem__):
                strengths[row].put(postings[term], terms[term])
        return strengths

    def _spellings_of(self, term: str) -> dict[str, float]:
        if len(term) < _SHORTEST_MISSPELT or not term.isalpha():
            return {term: 1.0}
        spellings = self._terms_by_initial.get(term[0], [])
        alike = process.extract(
            term, spellings, scorer=Indel.normalized_similarity, score_cutoff=_LEAST_LIKENESS
        )
        return {spelling: likeness**2 for spelling, likeness, _ in alike}


def _sentences_by_key(sentences: Iterable[Iterable[Key]]) -> dict[Key, list[int]]:
    postings: dict[Key, list[int]] = defaultdict(list)
    for number, keys in enumerate(sentences):
        for key in set(keys):
            postings[key].append(number)
    return postings
