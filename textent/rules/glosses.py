"""The words in WordNet's definition of each word. They show a relatedness that no rule states."""

import re
from functools import cache
from typing import Any

import numpy as np

from textent.annotation.lexicon import Numbering
from textent.lexicon.language import language_for
from textent.resources.cache import cached_arrays
from textent.resources.nltk_data import wordnet_reader
from textent.resources.packed_words import pack_words, unpack_words
from textent.runtime.arrays import offsets_of

VERSION = 1
_SENSES = 2
"""The number of senses that are used for each part of speech, from the commonest down."""
_LEAST_RARITY = 0.4


class Glosses:
    """The stems in each word's definitions, as numbers."""

    def __init__(self, arrays: dict[str, np.ndarray]) -> None:
        self._rows, self._stems = (
            {word: number for number, word in enumerate(unpack_words(arrays[name]))}
            for name in ("words", "stems")
        )
        self._starts, self._defining = arrays["starts"].data, arrays["defining"].data
        self._stem = language_for("en").stemmer.stemWord

    def stem(self, lemma: str) -> int:
        return self._stems.get(self._stem(lemma), -1)

    def defining(self, lemma: str) -> memoryview:
        row = self._rows.get(lemma)
        return (
            self._defining[:0] if row is None else self._defining[self._starts[row] : self._starts[row + 1]]
        )


@cache
def glosses() -> Glosses:
    return Glosses(cached_arrays(f"glosses-{VERSION}", lambda: _compile(wordnet_reader())))


def _compile(reader: Any) -> dict[str, np.ndarray]:
    english, stems = language_for("en"), Numbering()

    @cache
    def defining(synset: Any) -> set[str]:
        names = [name for near in (synset, *synset.hypernyms()) for name in near.lemma_names()]
        return {
            english.stemmer.stemWord(word)
            for word in re.findall("[a-z]+", " ".join([synset.definition(), *names]).lower())
            if word not in english.stop_words and english.rarity.get(word, 1) > _LEAST_RARITY
        }

    words = sorted(word for word in reader.all_lemma_names() if word.isalpha() and word in english.rarity)
    rows = []
    for word in words:
        senses = [lemma.synset() for pos in "nva" for lemma in reader.lemmas(word, pos)[:_SENSES]]
        rows.append(stems.numbers(sorted(set[str]().union(*map(defining, senses)))))
    return {
        "words": pack_words(words),
        "stems": pack_words(stems),
        "starts": offsets_of([len(row) for row in rows]),
        "defining": np.concatenate(rows),
    }
