"""Which words of each pair are related, and how. This is computed once, and shared by all cost schemes.

Most words of a text have nothing to do with a given word of the hypothesis, so only the related
ones are listed, as links.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cached_property
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from textent.analysis import patterns
from textent.annotation.corpus import AnnotatedPairs, Columns
from textent.annotation.lexicon import CASELESS, FORM, LEMMA, STEM, WordClass, Words
from textent.costs.context import context_doubts
from textent.rules.book import RuleBook
from textent.rules.rule import Kind, Match, Rule
from textent.rules.table import ABSENT, PHRASE_ANCHOR, WordTable, pos_code
from textent.runtime.arrays import Floats, Integers, kernel, offsets_of

SHORTEST_MISSPELLING = 4
LEAST_SIMILARITY = 0.7


class LinkKind(IntEnum):
    SYNONYM = Kind.SYNONYM
    HYPERNYM = Kind.HYPERNYM
    DERIVATION = Kind.DERIVATION
    CONTRADICTION = Kind.CONTRADICTION
    FORM = 4
    CASE = 5
    LEMMA = 6
    STEM = 7
    LEMMA_AND_STEM = 8
    SPELLING = 9


class _LinkTable(NamedTuple):
    """Links in any order. Words are numbered through the whole corpus."""

    text: Integers
    hypothesis: Integers
    kinds: Integers
    strengths: Floats
    sources: Integers
    """For a rule, its table; past the last table, the rule is one of the matches."""
    entries: Integers


class Links:
    """The links of a corpus, sorted by the hypothesis's word, then by the text's. Two words may have several links."""

    def __init__(self, pairs: AnnotatedPairs, book: RuleBook, spelling: bool) -> None:
        self.pairs = pairs
        self.book = book
        self.texts, self.hypotheses = pairs.texts.columns, pairs.hypotheses.columns
        self._matches: list[Match] = []
        parts = [self._same_words(), self._rule_links(), *([self._similar_words()] if spelling else [])]
        found = _joined(parts)
        found = _select(found, np.argsort(self._word_pairs(found), kind="stable"))
        self.offsets = offsets_of(np.bincount(found.hypothesis, minlength=len(self.hypotheses.words)))
        """Where the links of each word of the hypotheses start."""
        pair_of_word = np.repeat(np.arange(len(pairs)), np.diff(self.hypotheses.offsets))
        self.text_positions = (found.text - self.texts.offsets[pair_of_word[found.hypothesis]]).astype(
            np.int32
        )
        self.kinds, self.strengths = found.kinds, found.strengths
        self._sources, self._entries = found.sources, found.entries

    def rule(self, link: int) -> Rule:
        source, entry = self._sources[link], int(self._entries[link])
        return (
            self._matches[entry].rule
            if source == len(self.book.tables)
            else self.book.tables[source].rule(entry)
        )

    @cached_property
    def doubts(self) -> Floats:
        """For each link and each kind of `Doubt`, how much the two words' contexts differ."""
        lexicon = self.pairs.lexicon
        # Spelling links exist only if some scheme of the batch uses them, so they must not change the doubts.
        anchors = (self.kinds != LinkKind.CONTRADICTION) & (self.kinds != LinkKind.SPELLING)
        return context_doubts(
            self.texts,
            self.hypotheses,
            (self.offsets, self.text_positions),
            (offsets_of(anchors)[self.offsets], self.text_positions[anchors]),
            lexicon.classes > WordClass.STOP,
            lexicon.classes == WordClass.PUNCTUATION,
            lexicon.cues,
            self.pairs.parsed,
        )

    @cached_property
    def contradicted(self) -> tuple[Integers, Floats]:
        """The words of the hypotheses that a rule contradicts and the text lacks, and the strongest such rule."""
        strongest = np.zeros(len(self.hypotheses.words), np.float32)
        words = np.repeat(np.arange(len(strongest)), np.diff(self.offsets))
        contradicts = self.kinds == LinkKind.CONTRADICTION
        np.maximum.at(strongest, words[contradicts], self.strengths[contradicts])
        strongest[words[(self.kinds >= LinkKind.FORM) & (self.kinds < LinkKind.SPELLING)]] = 0
        return np.flatnonzero(strongest), strongest[strongest > 0]

    def _word_pairs(self, found: _LinkTable) -> Integers:
        return found.hypothesis.astype(np.int64) * len(self.texts.words) + found.text

    def _first_links(self, found: _LinkTable) -> _LinkTable:
        """The first link between each two words."""
        return _select(found, np.unique(self._word_pairs(found), return_index=True)[1])

    def _alike(self, text: Integers, hypothesis: Integers) -> np.ndarray:
        spellings = self.pairs.lexicon.spellings
        alike = spellings.take(self.texts.words[text], 0) == spellings.take(
            self.hypotheses.words[hypothesis], 0
        )
        return np.asarray(alike.T)

    def _same_words(self) -> _LinkTable:
        spellings = self.pairs.lexicon.spellings
        keys = spellings.take([STEM, LEMMA] if self.pairs.parsed else [STEM], axis=1)
        itself = np.arange(keys.max(initial=0) + 2)
        text, hypothesis, _ = _join(self.texts, self.hypotheses, keys, itself, itself.astype(np.int32))
        alike = self._alike(text, hypothesis)
        kinds = np.where(
            alike[LEMMA], np.where(alike[STEM], LinkKind.LEMMA_AND_STEM, LinkKind.LEMMA), LinkKind.STEM
        )
        kinds[alike[CASELESS]] = LinkKind.CASE
        kinds[alike[FORM]] = LinkKind.FORM
        found = _link_table(text, hypothesis, kinds, 1.0)
        return self._first_links(found) if self.pairs.parsed else found

    def _rule_links(self) -> _LinkTable:
        lexicon = self.pairs.lexicon
        pos = lexicon.column("pos", lambda words: np.fromiter(map(pos_code, words.pos), np.int8))
        parts, anchored = [], [np.zeros(0, np.int64)]
        for source, table in enumerate(self.book.tables):
            text, hypothesis, entries = _join(
                self.texts, self.hypotheses, self._keys(table), table.starts, table.targets
            )
            kinds, wanted, tagged = table.kinds[entries], table.pos[entries], pos[self.texts.words[text]]
            anchored.append(text[kinds == PHRASE_ANCHOR])
            applies = (kinds != PHRASE_ANCHOR) & ((wanted == 0) | (tagged == 0) | (wanted == tagged))
            found = _link_table(text, hypothesis, kinds, table.probabilities[entries], source, entries)
            parts.append(_select(found, applies))
        with_phrases = np.searchsorted(self.texts.offsets, np.concatenate(anchored), side="right") - 1
        found = _joined([*parts, self._match_links(set(with_phrases.tolist()))])
        alike = self._alike(found.text, found.hypothesis)
        found = _select(found, ~(alike[CASELESS] | (alike[LEMMA] & self.pairs.parsed)))
        return self._first_links(_select(found, np.lexsort((-found.strengths, found.sources))))

    def _keys(self, table: WordTable) -> Integers:
        language = self.pairs.lexicon.language

        def compute(words: Words) -> Integers:
            keys = map(table.keys, words.forms, words.lemmas, words.pos, repeat(language))
            return np.fromiter(chain.from_iterable(keys), np.int32).reshape(-1, 2)

        return self.pairs.lexicon.column(table, compute)

    def _match_links(self, with_phrases: set[int]) -> _LinkTable:
        """A phrase or pattern links each of its words in the hypothesis to its longest word in the text."""
        has_patterns = self.pairs.parsed and self.book.patterns
        rows = []
        for index in range(len(self.pairs)) if has_patterns else sorted(with_phrases):
            for match in self._matches_in(index, index in with_phrases):
                words = self.pairs[index].text
                text = self.texts.offsets[index] + max(match.text_positions, key=lambda t: len(words[t].form))
                start, rule = self.hypotheses.offsets[index], match.rule
                rows += [
                    (text, start + h, rule.kind, rule.probability, len(self._matches))
                    for h in match.hypothesis_positions
                ]
                self._matches.append(match)
        text, hypothesis, kinds, strengths, entries = np.array(rows).reshape(-1, 5).T
        return _link_table(text, hypothesis, kinds, strengths, len(self.book.tables), entries)

    def _matches_in(self, index: int, phrases: bool) -> Iterator[Match]:
        pair = self.pairs[index]
        matches = self.book.phrase_matches(pair.text, pair.hypothesis) if phrases else []
        for pattern in self.book.patterns if self.pairs.parsed else ():
            if pattern.text_lemmas <= pair.text.positions_by_lemma.keys():
                matches += patterns.matches(pattern, pair.text, pair.hypothesis)
        return (match for match in matches if match.text_positions)

    def _similar_words(self) -> _LinkTable:
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import cdist

        lexicon = self.pairs.lexicon
        lower = lexicon.column("lower", lambda words: np.array(words.lower, object))
        long = lexicon.column(
            "long", lambda words: np.array([len(form) >= SHORTEST_MISSPELLING for form in words.forms], bool)
        )
        eligible = long & (lexicon.classes > WordClass.STOP) & (lexicon.classes != WordClass.NUMBER)
        sides = []
        for side in (self.texts, self.hypotheses):
            positions = np.flatnonzero(eligible[side.words])
            sides.append(
                (
                    positions,
                    lower[side.words[positions]].tolist(),
                    np.searchsorted(positions, side.offsets).tolist(),
                )
            )
        (t_positions, t_forms, t_at), (h_positions, h_forms, h_at) = sides
        rows = [np.zeros((3, 0))]
        for index in range(len(self.pairs)):
            similarity = cdist(
                t_forms[t_at[index] : t_at[index + 1]],
                h_forms[h_at[index] : h_at[index + 1]],
                scorer=OSA.normalized_similarity,
                score_cutoff=LEAST_SIMILARITY,
            )
            t, h = similarity.nonzero()
            rows.append(np.array([t + t_at[index], h + h_at[index], similarity[t, h]]))
        text, hypothesis, strengths = np.concatenate(rows, axis=1)
        found = _link_table(
            t_positions[text.astype(int)], h_positions[hypothesis.astype(int)], LinkKind.SPELLING, strengths
        )
        return _select(found, found.strengths < 1)


def _link_table(text: np.ndarray, *others: np.ndarray | float) -> _LinkTable:
    """A table from its leading fields, each an array or one value for all links. The other fields are 0."""
    types = (np.int32, np.int32, np.int8, np.float32, np.int16, np.int32)
    found = _LinkTable._make([np.zeros(len(text), dtype) for dtype in types])
    for field, values in zip(found, (text, *others), strict=False):
        field[:] = values
    return found


def _joined(parts: Sequence[_LinkTable]) -> _LinkTable:
    return _LinkTable(*map(np.concatenate, zip(*parts, strict=True)))


def _select(found: _LinkTable, which: np.ndarray) -> _LinkTable:
    return _LinkTable(*[column[which] for column in found])


def _join(
    texts: Columns, hypotheses: Columns, keys: Integers, starts: Integers, targets: Integers
) -> tuple[Integers, Integers, Integers]:
    """Each text word, hypothesis word and entry such that the entry leads from a key of one to a key of the other."""
    sides = texts.offsets, keys.take(texts.words, 0), hypotheses.offsets, keys.take(hypotheses.words, 0)
    previous = np.empty(len(hypotheses.words) * keys.shape[1], np.int32)
    room = len(texts.words) + len(previous)
    while True:
        found, last_with_key = np.empty((room, 3), np.int32), np.full(len(starts), ABSENT, np.int32)
        count = _fill_join(*sides, starts, targets, last_with_key, previous, found)
        if count <= room:
            return found[:count, 0], found[:count, 1], found[:count, 2]
        room = count


@kernel
def _fill_join(
    text_offsets: Integers,
    text_keys: Integers,
    hypothesis_offsets: Integers,
    hypothesis_keys: Integers,
    starts: Integers,
    targets: Integers,
    last_with_key: Integers,
    previous: Integers,
    found: Integers,
) -> int:
    """Returns how many rows there are, even if `found` has no room for them all.

    A slot is one key of one hypothesis word. `last_with_key` and `previous` chain the slots that share a key.
    """
    width, count = text_keys.shape[1], 0
    for pair in range(len(text_offsets) - 1):
        # Slots only grow, so those of earlier pairs need no clearing.
        first_slot = hypothesis_offsets[pair] * width
        for h in range(hypothesis_offsets[pair], hypothesis_offsets[pair + 1]):
            for column in range(width):
                key = hypothesis_keys[h, column]
                if key != ABSENT:
                    previous[h * width + column] = last_with_key[key]
                    last_with_key[key] = h * width + column
        for t in range(text_offsets[pair], text_offsets[pair + 1]):
            for column in range(width):
                key = text_keys[t, column]
                if key == ABSENT:
                    continue
                for entry in range(starts[key], starts[key + 1]):
                    slot = last_with_key[np.uint32(targets[np.uint64(entry)])]
                    while slot >= first_slot:
                        if count < len(found):
                            found[count, 0], found[count, 1], found[count, 2] = t, slot // width, entry
                        count += 1
                        slot = previous[slot]
    return count
