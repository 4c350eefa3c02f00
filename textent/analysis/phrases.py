"""Find the lexicon's phrases among a passage's words."""

from functools import cache

from textent import lexicon
from textent.annotation.passage import Passage, kept_with_passage

Words = tuple[str, ...]


@kept_with_passage
def lower_words(passage: Passage) -> Words:
    return tuple([token.form.lower() for token in passage.tokens])


class PhraseList:
    """Finds the longest listed phrase that starts or ends at a place among lower-case words."""

    def __init__(self, meaning_of: dict[str, str]) -> None:
        self._meanings = {tuple(phrase.split()): meaning for phrase, meaning in meaning_of.items()}
        self._longest = max(map(len, self._meanings))
        self._firsts = {phrase[0] for phrase in self._meanings}
        self._lasts = {phrase[-1] for phrase in self._meanings}

    def openings(self, words: Words) -> list[int]:
        """Return the places at which a phrase may start."""
        return [start for start, word in enumerate(words) if word in self._firsts]

    def after(self, words: Words, start: int) -> tuple[str, int]:
        """Return the phrase's meaning and its end; without one, an empty string and `start`."""
        if start < len(words) and words[start] in self._firsts:
            for end in range(min(start + self._longest, len(words)), start, -1):
                if meaning := self._meanings.get(words[start:end]):
                    return meaning, end
        return "", start

    def before(self, words: Words, end: int) -> tuple[str, int]:
        if end > 0 and words[end - 1] in self._lasts:
            for start in range(max(end - self._longest, 0), end):
                if meaning := self._meanings.get(words[start:end]):
                    return meaning, start
        return "", end


@cache
def phrase_list(file: str, section: str) -> PhraseList:
    return PhraseList(lexicon.meanings(f"{file}.{section}"))


@cache
def complex_prepositions() -> PhraseList:
    return PhraseList(dict.fromkeys(lexicon.words("grammar.prepositions.complex"), "preposition"))
