"""The word and phrase rules of one source, compiled into arrays that load quickly."""

import hashlib
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache, partial

import numpy as np
import Stemmer

from textent.annotation.lexicon import Numbering
from textent.annotation.passage import Passage, Token
from textent.annotation.tokeniser import split_words
from textent.lexicon.language import Language
from textent.resources.cache import cached_arrays
from textent.resources.packed_words import pack_words, unpack_words
from textent.rules.rule import Kind, Match, Rule
from textent.runtime.arrays import offsets_of

VERSION = 1
PARTS_OF_SPEECH = ("", "NOUN", "VERB", "ADJ", "ADV")
PHRASE_ANCHOR = len(Kind)
"""The kind of an entry that marks where a phrase rule may apply. It links the longest word of each side."""
ABSENT = -1
_POS_CODES = {pos: code for code, pos in enumerate(PARTS_OF_SPEECH)} | {"PROPN": 1, "AUX": 2}
_ANY_OTHER_POS = len(PARTS_OF_SPEECH)
_MOST_WORDS_STEMMED_ANEW = 10_000
"""The stems of a larger table are cached."""


def pos_code(pos: str) -> int:
    """Return the code of a part of speech. 0 matches any, both in a rule and in a word that was not tagged."""
    return _POS_CODES.get(pos, _ANY_OTHER_POS)


class WordTable:
    """One source's rules, sorted by the text's word, then the hypothesis's, then from the likeliest down."""

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._arrays = dict(arrays)
        self.words = unpack_words(arrays["words"])
        self.source = arrays["source"].tobytes().decode()
        self.starts, self.targets = arrays["starts"], arrays["targets"]
        self.kinds, self.pos, self.probabilities = arrays["kinds"], arrays["pos"], arrays["probabilities"]
        self.numbers = dict(zip(self.words, range(len(self.words)), strict=True))
        self._starts, self._targets = self.starts.data, self.targets.data
        self._numbers_by_stem: dict[str, dict[str, int]] = {}
        self._word_keys = lru_cache(maxsize=50_000)(self._find_word_keys)

    @classmethod
    def of(cls, rules: Iterable[Rule]) -> "WordTable":
        numbering = Numbering()
        entries, probabilities = array("i"), array("f")
        source = ""
        for rule in rules:
            source = rule.source
            text, hypothesis = split_words(rule.text), split_words(rule.hypothesis)
            sides = (numbering[" ".join(text)], numbering[" ".join(hypothesis)])
            entries.extend((*sides, rule.kind, pos_code(rule.pos)))
            probabilities.append(rule.probability)
            if text and hypothesis and len(text) + len(hypothesis) > 2:
                anchors = (numbering[_anchor(text, hypothesis)], numbering[_anchor(hypothesis, text)])
                entries.extend((*anchors, PHRASE_ANCHOR, 0))
                probabilities.append(0)
        texts, targets, kinds, pos = np.asarray(entries).reshape(-1, 4).T
        order = np.lexsort((-np.asarray(probabilities), targets, texts))
        return cls(
            {
                "words": pack_words(numbering),
                "source": np.frombuffer(source.encode(), np.uint8),
                "starts": offsets_of(np.bincount(texts, minlength=max(len(numbering), 1))),
                "targets": targets[order],
                "kinds": kinds[order].astype(np.int8),
                "pos": pos[order].astype(np.int8),
                "probabilities": np.asarray(probabilities)[order],
            }
        )

    def arrays(self) -> dict[str, np.ndarray]:
        return self._arrays

    def keys(self, form: str, lemma: str, pos: str, language: Language) -> tuple[int, int]:
        """Return the numbers under which a word may be listed: as it is written, and by its lemma or stem."""
        written = self.numbers.get(form.lower(), ABSENT)
        if pos:
            listed = self.numbers.get(lemma, ABSENT)
            return written, ABSENT if listed == written else listed
        return written, self._by_stem(language).get(lemma, ABSENT) if written == ABSENT else ABSENT

    def listed_keys(self, token: Token, language: Language) -> list[int]:
        """Return those of a word's keys that the table has."""
        return self._word_keys(token.form, token.lemma, token.pos, language)[0]

    def between(self, text: int, hypothesis: int, pos: str) -> Rule | None:
        if text == ABSENT or hypothesis == ABSENT:
            return None
        end = self._starts[text + 1]
        entry = bisect_left(self._targets, hypothesis, self._starts[text], end)
        while entry < end and self._targets[entry] == hypothesis:
            if self.kinds[entry] != PHRASE_ANCHOR and (not pos or self.pos[entry] in (0, pos_code(pos))):
                return self.rule(entry)
            entry += 1
        return None

    def rule(self, entry: int) -> Rule:
        return Rule(
            self.words[bisect_left(self._starts, entry + 1) - 1],
            self.words[self._targets[entry]],
            Kind(self.kinds[entry]),
            round(float(self.probabilities[entry]), 6),
            self.source,
            PARTS_OF_SPEECH[self.pos[entry]],
        )

    def phrase_matches(self, text: Passage, hypothesis: Passage, language: Language) -> Iterator[Match]:
        """Yield the matches of the rules that have several words on at least one side."""
        if not self._openings:
            return
        wanted = self._spans(hypothesis, language)
        for number, text_spans in self._spans(text, language).items():
            for target in wanted.keys() & self._targets[self._starts[number] : self._starts[number + 1]]:
                if " " in self.words[number] + self.words[target] and (
                    rule := self.between(number, target, "")
                ):
                    yield from (Match(rule, t, h) for t in text_spans for h in wanted[target])

    def _spans(self, passage: Passage, language: Language) -> dict[int, list[tuple[int, ...]]]:
        """Return the positions of each word and phrase that the table has."""
        spans: dict[int, list[tuple[int, ...]]] = {}
        unfinished: list[tuple[str, int]] = []
        for end, token in enumerate(passage.tokens):
            keys, spellings, openings = self._word_keys(*token[:3], language)
            for key in keys:
                spans.setdefault(key, []).append((end,))
            if unfinished:
                phrases = [
                    (f"{opening} {word}", start) for opening, start in unfinished for word in spellings
                ]
                for phrase, start in phrases:
                    if phrase in self.numbers:
                        spans.setdefault(self.numbers[phrase], []).append(tuple(range(start, end + 1)))
                unfinished = [phrase for phrase in phrases if phrase[0] in self._openings]
            for word in openings:
                unfinished.append((word, end))
        return spans

    def _find_word_keys(
        self, form: str, lemma: str, pos: str, language: Language
    ) -> tuple[list[int], list[str], list[str]]:
        """Return a word's keys, its possible spellings in a phrase, and those spellings that start a phrase."""
        keys = [key for key in self.keys(form, lemma, pos, language) if key != ABSENT]
        spellings = list(dict.fromkeys((form.lower(), lemma, *(self.words[key] for key in keys))))
        return keys, spellings, [word for word in spellings if word in self._openings]

    @cached_property
    def _openings(self) -> set[str]:
        openings = set()
        for phrase in self.words:
            while " " in phrase:
                phrase = phrase.rpartition(" ")[0]
                openings.add(phrase)
        return openings

    def _by_stem(self, language: Language) -> dict[str, int]:
        if language.code not in self._numbers_by_stem:
            stem = partial(self._stems, language)
            if len(self.words) > _MOST_WORDS_STEMMED_ANEW:
                digest = hashlib.sha256(self._arrays["words"].data).hexdigest()[:24]
                arrays = cached_arrays(f"stems-{language.code}-{Stemmer.version()}-{digest}", stem)
            else:
                arrays = stem()
            self._numbers_by_stem[language.code] = dict(
                zip(unpack_words(arrays["stems"]), arrays["numbers"].tolist(), strict=False)
            )
        return self._numbers_by_stem[language.code]

    def _stems(self, language: Language) -> dict[str, np.ndarray]:
        # The shortest word with a stem comes last, and so stands for it.
        words = sorted((word for word in self.words if " " not in word), key=len, reverse=True)
        numbers = np.array([self.numbers[word] for word in words], np.int32)
        return {"stems": pack_words(language.stemmer.stemWords(words)), "numbers": numbers}


def _anchor(words: list[str], other_side: list[str]) -> str:
    return max(words, key=lambda word: (word not in other_side, len(word)))
