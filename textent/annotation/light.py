"""Tokens, stems and sentences for any Snowball language, with no model.

Python sees each distinct run of non-space characters once; everything after that is array work.
"""

from array import array
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import filterfalse, repeat
from weakref import WeakKeyDictionary

import numpy as np

from textent.annotation.annotator import Annotator
from textent.annotation.chunks import ChunkNumbering
from textent.annotation.corpus import Columns, Passages
from textent.annotation.lexicon import Lexicon
from textent.annotation.passage import ROOT, Passage, Token
from textent.annotation.tokeniser import split_words
from textent.runtime.arrays import Booleans, Integers, kernel

_ENDS_SENTENCE = tuple(".!?।؟")
_CLOSERS = "\"')]”’»"
_OPENS, _CLOSES = 1, 2


@dataclass(kw_only=True)
class LightAnnotator(Annotator):
    name = "light"
    parses = False

    def passages(
        self, texts: list[str], hypotheses: list[str], lexicon: Lexicon
    ) -> tuple[Passages, Passages]:
        with lexicon.lock:
            # Taken out while in use: an interruption would leave chunks in it whose words were not yet stored.
            chunks = _CHUNKS.pop(lexicon, None) or _Chunks()
            sides = chunks.tokenise(texts, lexicon), chunks.tokenise(hypotheses, lexicon)
            _CHUNKS[lexicon] = chunks
            return sides


class _LightPassages(Passages):
    def __init__(self, columns: Columns, spaces: Booleans, lexicon: Lexicon) -> None:
        super().__init__((), lexicon)
        self.columns = columns
        self._spaces = spaces

    @cached_property
    def _token(self) -> Callable[[int, int, bool], Token]:
        """Equal tokens are one object."""
        return cache(partial(_token, self.lexicon.words))

    def __getitem__(self, index: int) -> Passage:
        span = slice(*self.columns.offsets[index : index + 2].tolist())
        columns = self.columns.words[span], self.columns.sentences[span], self._spaces[span]
        return Passage(map(self._token, *[column.tolist() for column in columns]))


def _token(words: list[tuple[str, str, str]], word: int, sentence: int, space: bool) -> Token:
    return Token._make((*words[word], "", "", ROOT, "", False, sentence, " " if space else ""))


class _Chunks:
    """A cache of the words in each distinct run of non-space characters."""

    def __init__(self) -> None:
        self._numbering = ChunkNumbering()
        self._offsets = array("q", [0])
        self._words = array("i")
        self._borders = array("b")
        self._ids: dict[str, int] = {}

    def tokenise(self, passages: list[str], lexicon: Lexicon) -> Passages:
        passage_offsets, chunks, fresh = self._numbering.number(passages)
        if fresh:
            self._learn(fresh, lexicon)
        offsets, words, sentences, spaces = _expand(
            passage_offsets,
            chunks,
            np.asarray(self._offsets),
            np.asarray(self._words),
            np.asarray(self._borders),
        )
        columns = Columns(offsets, words, np.full(len(words), ROOT, np.int32), sentences)
        return _LightPassages(columns, spaces, lexicon)

    def _learn(self, chunks: list[str], lexicon: Lexicon) -> None:
        forms: list[str] = []
        for chunk in chunks:
            words = split_words(chunk)
            forms += words
            self._offsets.append(len(self._words) + len(forms))
            closes = chunk.rstrip(_CLOSERS).endswith(_ENDS_SENTENCE) and "." not in words[-1][1:]
            self._borders.append(_CLOSES * closes + _OPENS * (not words[0][0].islower()))
        fresh = list(filterfalse(self._ids.__contains__, dict.fromkeys(forms)))
        stems = lexicon.language.stemmer.stemWords(list(map(str.lower, fresh)))
        self._ids.update(zip(fresh, lexicon.ids(zip(fresh, stems, repeat(""))).tolist(), strict=True))
        self._words.extend(map(self._ids.__getitem__, forms))


_CHUNKS: WeakKeyDictionary[Lexicon, _Chunks] = WeakKeyDictionary()


@kernel
def _expand(
    passage_offsets: Integers,
    chunks: Integers,
    chunk_offsets: Integers,
    chunk_words: Integers,
    borders: Integers,
) -> tuple[Integers, Integers, Integers, Booleans]:
    total = 0
    for chunk in chunks:
        total += chunk_offsets[chunk + 1] - chunk_offsets[chunk]
    offsets = np.zeros(len(passage_offsets), np.int64)
    words = np.empty(total, np.int32)
    sentences = np.empty(total, np.int32)
    spaces = np.zeros(total, np.bool_)
    at = 0
    for passage in range(len(passage_offsets) - 1):
        sentence = 0
        closed = False
        for chunk in chunks[passage_offsets[passage] : passage_offsets[passage + 1]]:
            if closed and borders[chunk] & _OPENS:
                sentence += 1
            closed = borders[chunk] & _CLOSES != 0
            for word in range(chunk_offsets[chunk], chunk_offsets[chunk + 1]):
                words[at] = chunk_words[word]
                sentences[at] = sentence
                at += 1
            spaces[at - 1] = True
        offsets[passage + 1] = at
    return offsets, words, sentences, spaces
