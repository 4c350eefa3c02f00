"""Rules between single words from WordNet, each as likely as the senses behind it are common."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from textent.resources.nltk_data import wordnet_reader
from textent.rules.rule import Kind, Rule

VERSION = 1
PARTS_OF_SPEECH = {"n": "NOUN", "v": "VERB", "a": "ADJ", "s": "ADJ", "r": "ADV"}
SYNONYM, HYPERNYM, DERIVATION, SIMILAR, ANTONYM = 0.95, 0.92, 0.9, 0.7, 0.9
"""The probability of each relation between two words' commonest senses."""
STEP = 0.96
"""What is left of a hypernym's probability after each step up."""
_LEAST_PROBABILITY = 0.4
_NEAR_STEPS = 2
_FAMILIAR_COUNT = 3
"""Past the near steps, a hypernym must be this often attested in the sense at hand."""
_VAGUE_DEPTH = 4
"""Nouns nearer than this to the root (entity, whole, relation) say too little to count as a match."""

Synset = Any
Link = tuple[str, Synset, Kind, float]


def wordnet_rules() -> Iterator[Rule]:
    reader = wordnet_reader()
    senses = Senses(reader)
    best: dict[tuple[str, str, str], tuple[float, Kind]] = {}
    # Reading all synsets in file order first is much quicker than seeking each as it is linked to.
    for synset in list(reader.all_synsets()):
        pos = PARTS_OF_SPEECH[synset.pos()]
        if not any(map(str.isalpha, synset.lemma_names())):
            continue
        shared = [link for link in _synset_links(synset, senses) if link[0].isalpha()]
        for lemma in synset.lemmas():
            word = lemma.name().lower()
            if not word.isalpha():
                continue
            typical = senses.typicality(word, synset)
            for other, target, kind, probability in (*shared, *_lemma_links(lemma)):
                if other == word or not other.isalpha():
                    continue
                probability *= sense_fit(typical, senses.typicality(other, target))
                if probability > best.get((word, other, pos), (_LEAST_PROBABILITY,))[0]:
                    best[word, other, pos] = probability, kind
                    if kind is Kind.DERIVATION:
                        # WordNet lists a pertainym from the adjective's side only.
                        best.setdefault((other, word, PARTS_OF_SPEECH[target.pos()]), (probability, kind))
    for (word, other, pos), (probability, kind) in best.items():
        yield Rule(word, other, kind, round(probability, 2), "wordnet", pos)


def sense_fit(typicality: float, other_typicality: float) -> float:
    """Two words that meet in a pair are likelier to have their related senses than frequency alone says."""
    return float((typicality * other_typicality) ** 0.12)


class Senses:
    """How often each sense of a word is attested."""

    def __init__(self, reader: Any) -> None:
        self._reader = reader
        with reader.open("cntlist.rev") as lines:
            self._counts = {key: int(count) for key, _, count in map(str.split, lines)}
        self._typicalities = cache(self._weigh)
        self.hypernym_names = cache(self._hypernym_names)

    def count(self, lemma: Any) -> int:
        return self._counts.get(lemma.key(), 0)

    def typicality(self, word: str, synset: Synset) -> float:
        """From 1 for the word's commonest sense in that part of speech, down toward 0."""
        return self._typicalities(word, synset.pos().replace("s", "a"))[synset.offset()]

    def _hypernym_names(self, synset: Synset) -> list[tuple[str, int]]:
        """Return the words that may stand for a synset as a hypernym, with their counts."""
        if synset.pos() == "n" and synset.max_depth() < _VAGUE_DEPTH:
            return []
        return [(lemma.name().lower(), self.count(lemma)) for lemma in synset.lemmas()]

    def _weigh(self, word: str, pos: str) -> dict[int, float]:
        weights: dict[int, float] = {}
        for rank, lemma in enumerate(self._reader.lemmas(word, pos), 1):
            weights.setdefault(lemma.synset().offset(), self.count(lemma) + 1 / rank)
        most = max(weights.values())
        return {offset: weight / most for offset, weight in weights.items()}


def _synset_links(synset: Synset, senses: Senses) -> Iterator[Link]:
    for name in synset.lemma_names():
        yield name.lower(), synset, Kind.SYNONYM, SYNONYM
    for implied in synset.similar_tos() if synset.pos() == "s" else synset.entailments():
        yield implied.lemma_names()[0].lower(), implied, Kind.HYPERNYM, SIMILAR
    level, steps = synset.hypernyms() + synset.instance_hypernyms(), 0
    while level:
        steps += 1
        for above in level:
            for name, count in senses.hypernym_names(above):
                if steps <= _NEAR_STEPS or count >= _FAMILIAR_COUNT:
                    yield name, above, Kind.HYPERNYM, HYPERNYM * STEP**steps
        level = [above for below in level for above in below.hypernyms()]


def _lemma_links(lemma: Any) -> Iterator[Link]:
    for other in lemma.antonyms():
        yield other.name().lower(), other.synset(), Kind.CONTRADICTION, ANTONYM
    for other in lemma.derivationally_related_forms():
        yield other.name().lower(), other.synset(), Kind.DERIVATION, DERIVATION
    for other in lemma.pertainyms():
        yield other.name().lower(), other.synset(), Kind.DERIVATION, DERIVATION
