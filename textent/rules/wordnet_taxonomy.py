"""WordNet's hierarchy of senses, for what word rules cannot hold: multiword terms, far hypernyms, kinds."""

from bisect import bisect_left
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache

import numpy as np

from textent.arrays import offsets_of
from textent.resources.cache import cached_arrays
from textent.resources.nltk_data import wordnet_reader
from textent.resources.packed_words import pack_words, unpack_words
from textent.rules import wordnet
from textent.rules.rule import Kind, Rule
from textent.rules.wordnet import HYPERNYM, PARTS_OF_SPEECH, STEP, SYNONYM, Senses, sense_fit

VERSION = 3
LIKENESS, OPPOSITION = 0.6, 0.7
"""The probabilities of a rule between adjectives of one cluster, and between the synonyms of two antonyms."""
_REMEMBERED_TERMS = 50_000
_WHOLE = 250
"""A fit of 1, as it is stored in a byte."""
_SECTIONS = _OWN, _ABOVE, _OPPOSITE = range(3)

Fits = dict[int, int]
"""How well a term can be read as each of some synsets, up to _WHOLE."""


class Entry:
    """What WordNet has on one term in one part of speech."""

    def __init__(
        self, term: str, pos: str, synsets: memoryview, fits: memoryview, starts: memoryview
    ) -> None:
        self.term, self.pos = term, pos
        self._synsets, self._fits, self._starts = synsets, fits, starts
        self.senses = self._section(_OWN)
        """The commonest comes first."""
        self.above = self._section(_ABOVE)

    @cached_property
    def opposites(self) -> Fits:
        return self._section(_OPPOSITE)

    def entailment(self, other: "Entry") -> Rule | None:
        """The likeliest way in which this term is a synonym or a kind of the other."""
        same = SYNONYM * _best_fit(self.senses, other.senses)
        wider = HYPERNYM * _best_fit(self.above, other.senses)
        # Above an adjective stands the head of its cluster, which is no wider.
        kind = Kind.SYNONYM if same >= wider or self.pos == "ADJ" else Kind.HYPERNYM
        return self._rule(other, kind, max(same, wider))

    def likeness(self, other: "Entry") -> Rule | None:
        """A rule between the synonyms of two antonyms, or between adjectives of one cluster."""
        opposed = OPPOSITION * _best_fit(self.opposites, other.senses)
        alike = 0.0
        if self.pos == "ADJ":
            opposed = max(opposed, OPPOSITION * _best_fit(self.opposites, other.above))
            alike = LIKENESS * _best_fit(self.above, other.above)
        return self._rule(other, Kind.SYNONYM if alike > opposed else Kind.CONTRADICTION, max(alike, opposed))

    def fit(self, synset: int) -> float:
        """How well the term can be read as this synset, or as a kind of it."""
        return max(self.senses.get(synset, 0), self.above.get(synset, 0)) / _WHOLE

    def _rule(self, other: "Entry", kind: Kind, probability: float) -> Rule | None:
        return (
            Rule(self.term, other.term, kind, round(probability, 2), "wordnet", self.pos)
            if probability
            else None
        )

    def _section(self, section: int) -> Fits:
        start, end = self._starts[section], self._starts[section + 1]
        return dict(zip(self._synsets[start:end], self._fits[start:end], strict=True))


class Taxonomy:
    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._keys = unpack_words(arrays["keys"])
        self._synsets, self._fits, self._starts = (
            arrays[name].data for name in ("synsets", "fits", "starts")
        )
        self.entry = lru_cache(_REMEMBERED_TERMS)(self._entry)

    def _entry(self, term: str, pos: str) -> Entry | None:
        """Terms are in lower case, with spaces between their words; `pos` is NOUN, VERB, ADJ or ADV."""
        key = f"{term}\t{pos}"
        number = bisect_left(self._keys, key)
        if number == len(self._keys) or self._keys[number] != key:
            return None
        return Entry(term, pos, self._synsets, self._fits, self._starts[number * len(_SECTIONS) :])


@cache
def taxonomy() -> Taxonomy:
    return Taxonomy(cached_arrays(f"wordnet-taxonomy-{wordnet.VERSION}-{VERSION}", _compile))


def _best_fit(ours: Fits, theirs: Fits) -> float:
    shared = ours.keys() & theirs.keys()
    return max(ours[synset] * theirs[synset] for synset in shared) / _WHOLE**2 if shared else 0.0


def _compile() -> dict[str, np.ndarray]:
    reader = wordnet_reader()
    frequencies = Senses(reader)
    numbers = {synset: number for number, synset in enumerate(reader.all_synsets())}
    senses: dict[str, dict[int, float]] = {}
    parents, antonyms = [], []
    for synset, number in numbers.items():
        for name in map(str.lower, synset.lemma_names()):
            key = f"{name.replace('_', ' ')}\t{PARTS_OF_SPEECH[synset.pos()]}"
            senses.setdefault(key, {})[number] = sense_fit(frequencies.typicality(name, synset), 1)
        above = (
            synset.similar_tos() if synset.pos() == "s" else synset.hypernyms() + synset.instance_hypernyms()
        )
        parents.append(sorted(numbers[parent] for parent in above))
        antonyms.append(
            sorted(numbers[other.synset()] for lemma in synset.lemmas() for other in lemma.antonyms())
        )
    with reader.open("noun.exc") as lines:
        for plural, singular, *_ in map(str.split, lines):
            if known := senses.get(f"{singular}\tNOUN"):
                senses.setdefault(f"{plural}\tNOUN", known)
    keys = sorted(senses)
    sections = []
    for key in keys:
        own = dict(sorted(senses[key].items(), key=lambda sense: -sense[1]))
        above = _reached(own, parents, onward=True)
        sections += [
            own,
            above,
            _reached(above | own if key.endswith("ADJ") else own, antonyms, onward=False),
        ]
    return {
        "keys": pack_words(keys),
        "starts": offsets_of([len(section) for section in sections]).astype(np.int32),
        "synsets": np.array([synset for section in sections for synset in section], np.int32),
        "fits": np.array([round(fit * _WHOLE) for section in sections for fit in section.values()], np.uint8),
    }


def _reached(start: dict[int, float], links: list[list[int]], *, onward: bool) -> dict[int, float]:
    """The synsets one link away, or any number of links, each with its best fit."""
    fits: dict[int, float] = {}
    queue = list(start.items())
    for synset, fit in queue:
        for linked in links[synset]:
            if fit * STEP > fits.get(linked, 0):
                fits[linked] = fit * STEP
                queue += [(linked, fit * STEP)] * onward
    return fits
