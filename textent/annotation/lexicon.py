"""The distinct words seen so far, with what is known about each as arrays indexed by word id."""

import threading
from collections.abc import Callable, Hashable, Iterable
from enum import IntEnum
from itertools import repeat
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from textent.lexicon.language import Language
from textent.runtime.arrays import Floats, Integers


class Words(NamedTuple):
    """Some words of a lexicon, as a list for each field."""

    forms: list[str]
    lower: list[str]
    """The forms in lower case."""
    lemmas: list[str]
    pos: list[str]
    """Empty strings without a parser."""


class WordClass(IntEnum):
    PUNCTUATION = 0
    STOP = 1
    NAME = 2
    NUMBER = 3
    NOUN = 4
    VERB = 5
    MODIFIER = 6
    OTHER = 7


NEGATION, HEDGE = 1, 2
FORM, CASELESS, LEMMA, STEM = range(4)

_CLASS_BY_POS = {
    "PROPN": WordClass.NAME,
    "NUM": WordClass.NUMBER,
    "NOUN": WordClass.NOUN,
    "VERB": WordClass.VERB,
    "ADJ": WordClass.MODIFIER,
    "ADV": WordClass.MODIFIER,
    **dict.fromkeys(("DET", "ADP", "AUX", "CCONJ", "SCONJ", "PART", "PRON"), WordClass.STOP),
}


class Numbering(dict[Any, int]):
    """A dictionary that gives each new key the next number."""

    def __init__(self) -> None:
        self.numbered: list[Any] = []

    def __missing__(self, key: Any) -> int:
        self[key] = number = len(self.numbered)
        self.numbered.append(key)
        return number

    def numbers(self, keys: Iterable[Any]) -> Integers:
        return np.fromiter(map(self.__getitem__, keys), np.int32)


class Lexicon:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.lock = threading.RLock()
        self._ids = Numbering()
        self._latest_from, self._latest = 0, Words([], [], [], [])
        self._strings = Numbering()
        self._columns: dict[Hashable, NDArray[Any]] = {}

    @property
    def words(self) -> list[tuple[str, str, str]]:
        """The form, lemma and part of speech of each id."""
        return self._ids.numbered

    def ids(self, words: Iterable[tuple[str, str, str]]) -> Integers:
        with self.lock:
            return self._ids.numbers(words)

    def column(self, key: Hashable, compute: Callable[[Words], NDArray[Any]]) -> NDArray[Any]:
        """A fact about every word, computed only for those that are new since the last call."""
        with self.lock:
            known = self._columns.get(key)
            if known is None or len(known) < len(self.words):
                fresh = compute(self._words_from(0 if known is None else len(known)))
                known = self._columns[key] = fresh if known is None else np.concatenate([known, fresh])
            return known

    @property
    def spellings(self) -> Integers:
        """A number for each word's FORM, CASELESS form, LEMMA and STEM. Equal strings have equal numbers."""
        return self.column("spellings", self._spellings)

    @property
    def classes(self) -> Integers:
        return self.column(
            "classes",
            lambda words: np.fromiter(map(self._class_of, words.forms, words.lower, words.pos), np.int8),
        )

    @property
    def rarities(self) -> Floats:
        def compute(words: Words) -> Floats:
            return np.fromiter(
                map(self.language.rarity.get, map(str.casefold, words.forms), repeat(1.0)), np.float32
            )

        return self.column("rarities", compute)

    @property
    def cues(self) -> Integers:
        """Whether each word is a NEGATION, a HEDGE or neither (0)."""
        return self.column("cues", lambda words: np.fromiter(map(self._cue_of, *words), np.int8))

    def _words_from(self, first: int) -> Words:
        """The words from this id on. Several columns in a row ask for the same ones."""
        if first != self._latest_from or first + len(self._latest.forms) != len(self.words):
            forms, lemmas, pos = (list(map(itemgetter(field), self.words[first:])) for field in range(3))
            self._latest_from, self._latest = first, Words(forms, list(map(str.lower, forms)), lemmas, pos)
        return self._latest

    def _spellings(self, words: Words) -> Integers:
        stems = self.language.stemmer.stemWords(words.lower)
        spellings = (words.forms, map(str.casefold, words.forms), words.lemmas, stems)
        return np.stack([self._strings.numbers(spelling) for spelling in spellings], axis=1)

    def _class_of(self, form: str, lower: str, pos: str) -> int:
        if not form.isalnum() and not any(map(str.isalnum, form)):
            return WordClass.PUNCTUATION
        if form[0].isdigit():
            return WordClass.NUMBER
        if lower in self.language.negations:
            return WordClass.OTHER
        if pos:
            return _CLASS_BY_POS.get(pos, WordClass.OTHER)
        if form.casefold() in self.language.stop_words and not (len(form) > 1 and form.isupper()):
            return WordClass.STOP
        return WordClass.NAME if form[0].isupper() else WordClass.OTHER

    def _cue_of(self, form: str, lower: str, lemma: str, pos: str) -> int:
        if lower in self.language.negations:
            return NEGATION
        is_hedge = lower in self.language.hedges or (pos == "VERB" and lemma in self.language.hedges)
        return HEDGE if is_hedge and form == lower and pos not in ("NOUN", "PROPN") else 0
