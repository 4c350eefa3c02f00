"""WordNet's hierarchy of senses, for what word rules cannot hold: multiword terms, far hypernyms, kinds."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np

from textent.resources.cache import cached_arrays
from textent.resources.nltk_data import wordnet_reader
from textent.resources.packed_words import pack_words, unpack_words
from textent.rules import wordnet
from textent.rules.wordnet import PARTS_OF_SPEECH, STEP, Senses, sense_fit
from textent.runtime.arrays import offsets_of

VERSION = 4
_REMEMBERED_TERMS = 50_000
_WHOLE = 250
"""A typicality of 1, as it is stored in a byte."""
_SECTIONS = _OWN, _ABOVE, _OPPOSITE = range(3)

Reach = dict[int, tuple[float, int]]
"""For each synset, how typical the term's sense is that leads to it, and in how many steps."""


class Route(NamedTuple):
    """A way through WordNet from a sense of one term to a sense of another."""

    typicality: float
    other_typicality: float
    steps: int

    @property
    def fit(self) -> float:
        return sense_fit(self.typicality, self.other_typicality) * STEP**self.steps


class TermEntry:
    """What WordNet has on one term in one part of speech."""

    def __init__(self, term: str, pos: str, columns: Sequence[memoryview], starts: memoryview) -> None:
        self.term, self.pos = term, pos
        self._columns, self._starts = columns, starts
        self.senses = self._section(_OWN)
        self.above = self._section(_ABOVE)

    @cached_property
    def opposites(self) -> Reach:
        return self._section(_OPPOSITE)

    @cached_property
    def just_above(self) -> Reach:
        """The parents and grandparents."""
        return {synset: way for synset, way in self.above.items() if way[1] <= 2}

    def _section(self, section: int) -> Reach:
        rows = (column[self._starts[section] : self._starts[section + 1]] for column in self._columns)
        return {synset: (typicality / _WHOLE, steps) for synset, typicality, steps in zip(*rows, strict=True)}


def best_route(ours: Reach, theirs: Reach) -> Route | None:
    if ours.keys().isdisjoint(theirs.keys()):
        return None
    routes = (Route(ours[s][0], theirs[s][0], ours[s][1] + theirs[s][1]) for s in ours.keys() & theirs.keys())
    return max(routes, key=lambda route: (route.fit, route))


class Taxonomy:
    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._keys = unpack_words(arrays["keys"])
        self._columns = [arrays[name].data for name in ("synsets", "typicalities", "steps")]
        self._starts = arrays["starts"].data
        self.entry = lru_cache(_REMEMBERED_TERMS)(self._entry)

    def _entry(self, term: str, pos: str) -> TermEntry | None:
        """Return a term's entry.

        Terms are in lower case, with spaces between words; `pos` is NOUN, VERB, ADJ or ADV.
        """
        key = f"{term}\t{pos}"
        number = bisect_left(self._keys, key)
        if number == len(self._keys) or self._keys[number] != key:
            return None
        return TermEntry(term, pos, self._columns, self._starts[number * len(_SECTIONS) :])


@cache
def taxonomy() -> Taxonomy:
    return Taxonomy(cached_arrays(f"wordnet-taxonomy-{wordnet.VERSION}-{VERSION}", _compile))


def _compile() -> dict[str, np.ndarray]:
    reader = wordnet_reader()
    frequencies = Senses(reader)
    numbers = {synset: number for number, synset in enumerate(reader.all_synsets())}
    senses: dict[str, Reach] = {}
    parents, antonyms = [], []
    for synset, number in numbers.items():
        for name in map(str.lower, synset.lemma_names()):
            key = f"{name.replace('_', ' ')}\t{PARTS_OF_SPEECH[synset.pos()]}"
            senses.setdefault(key, {})[number] = frequencies.typicality(name, synset), 0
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
        own = senses[key]
        above = _reached(own, parents, onward=True)
        sections += [
            own,
            above,
            _reached(above | own if key.endswith("ADJ") else own, antonyms, onward=False),
        ]
    reached = [way for section in sections for way in section.values()]
    return {
        "keys": pack_words(keys),
        "starts": offsets_of([len(section) for section in sections]).astype(np.int32),
        "synsets": np.array([synset for section in sections for synset in section], np.int32),
        "typicalities": np.array([ceil(typicality * _WHOLE) for typicality, _ in reached], np.uint8),
        "steps": np.array([steps for _, steps in reached], np.uint8),
    }


def _reached(start: Reach, links: list[list[int]], *, onward: bool) -> Reach:
    """Return the synsets one link away, or any number of links, each by the most typical sense that leads to it."""
    reached: Reach = {}
    for sense, way in sorted(start.items(), key=lambda sense: -sense[1][0]):
        queue = [(sense, way)]
        for synset, (typicality, steps) in queue:
            for linked in links[synset]:
                if linked not in reached:
                    reached[linked] = typicality, steps + 1
                    queue += [(linked, reached[linked])] * onward
    return reached
