"""WordNet's hierarchy of senses, for what word rules cannot hold: multiword terms, far hypernyms, kinds."""

from bisect import bisect_left
from collections.abc import Mapping
from functools import cache, lru_cache

import numpy as np

from textent.arrays import offsets_of
from textent.resources.cache import cached_arrays
from textent.resources.nltk_data import wordnet_reader
from textent.rules import wordnet
from textent.rules.rule import Kind, Rule
from textent.rules.wordnet import HYPERNYM, PARTS_OF_SPEECH, STEP, SYNONYM, Senses, sense_fit

VERSION = 2
LIKENESS, OPPOSITION = 0.6, 0.7
"""The probabilities of a rule between adjectives of one cluster, and between those of opposite clusters."""
_REMEMBERED_TERMS = 50_000


class Taxonomy:
    """Terms are in lower case, with spaces between their words; `pos` is NOUN, VERB, ADJ or ADV."""

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._keys = arrays["keys"].tobytes().decode().split("\n")
        self._columns = {name: array.data for name, array in arrays.items()}
        self.senses = lru_cache(_REMEMBERED_TERMS)(self._senses)
        self._above = lru_cache(_REMEMBERED_TERMS)(self._climb)

    def entailment(self, text: str, hypothesis: str, pos: str) -> Rule | None:
        """The likeliest way in which one term is a synonym or a kind of the other."""
        above, best, kind = self._above(text, pos), 0.0, Kind.SYNONYM
        for synset, typicality in self.senses(hypothesis, pos).items():
            if synset in above:
                fit, steps = above[synset]
                probability = fit * sense_fit(typicality, 1) * (HYPERNYM if steps else SYNONYM)
                if probability > best:
                    best, kind = probability, Kind.HYPERNYM if steps and pos != "ADJ" else Kind.SYNONYM
        return Rule(text, hypothesis, kind, round(best, 2), "wordnet", pos) if best else None

    def likeness(self, text: str, hypothesis: str, pos: str) -> Rule | None:
        """A rule between the synonyms of two antonyms, or between adjectives of one cluster or of opposite ones."""
        ours, theirs = (
            {
                synset: place
                for synset, place in self._above(term, pos).items()
                if pos == "ADJ" or not place[1]
            }
            for term in (text, hypothesis)
        )
        found = []
        for synset, (fit, _) in ours.items():
            if synset in theirs:
                found.append((LIKENESS * fit * theirs[synset][0], Kind.SYNONYM))
            for opposite in self._row("opposite", synset):
                if opposite in theirs:
                    found.append((OPPOSITION * fit * theirs[opposite][0], Kind.CONTRADICTION))
        probability, kind = max(found, default=(0, Kind.SYNONYM))
        return Rule(text, hypothesis, kind, round(probability, 2), "wordnet", pos) if found else None

    def membership(self, noun: str, synset: int) -> float:
        """How well the noun can be read as a kind of this sense, from 0 to 1."""
        fit, steps = self._above(noun, "NOUN").get(synset, (0, 0))
        return fit / STEP**steps

    def _senses(self, term: str, pos: str) -> dict[int, float]:
        """Each synset of the term in WordNet's order, with how typical a sense it is."""
        key = f"{term}\t{pos}"
        number = bisect_left(self._keys, key)
        if number == len(self._keys) or self._keys[number] != key:
            return {}
        start, end = self._columns["sense_starts"][number : number + 2]
        return dict(
            zip(self._columns["sense"][start:end], self._columns["typicality"][start:end], strict=True)
        )

    def _climb(self, term: str, pos: str) -> dict[int, tuple[float, int]]:
        """Each synset at or above a sense of the term, with its fit and the steps up to it."""
        reached = [(synset, sense_fit(typical, 1), 0) for synset, typical in self.senses(term, pos).items()]
        above: dict[int, tuple[float, int]] = {}
        for synset, fit, steps in reached:
            if synset not in above or fit > above[synset][0]:
                above[synset] = fit, steps
                for parent in self._row("parent", synset):
                    reached.append((parent, fit * STEP, steps + 1))
        return above

    def _row(self, relation: str, synset: int) -> memoryview:
        starts = self._columns[f"{relation}_starts"]
        return self._columns[relation][starts[synset] : starts[synset + 1]]


@cache
def taxonomy() -> Taxonomy:
    return Taxonomy(cached_arrays(f"wordnet-taxonomy-{wordnet.VERSION}-{VERSION}", _compile))


def _compile() -> dict[str, np.ndarray]:
    reader = wordnet_reader()
    frequencies = Senses(reader)
    synsets = list(reader.all_synsets())
    numbers = {synset: number for number, synset in enumerate(synsets)}
    senses: dict[str, dict[int, float]] = {}
    parents, opposites = [], []
    for synset in synsets:
        for name in map(str.lower, synset.lemma_names()):
            key = f"{name.replace('_', ' ')}\t{PARTS_OF_SPEECH[synset.pos()]}"
            senses.setdefault(key, {})[numbers[synset]] = frequencies.typicality(name, synset)
        above = (
            synset.similar_tos() if synset.pos() == "s" else synset.hypernyms() + synset.instance_hypernyms()
        )
        parents.append(sorted(numbers[parent] for parent in above))
        antonyms = [other for lemma in synset.lemmas() for other in lemma.antonyms()]
        opposites.append(sorted({numbers[other.synset()] for other in antonyms}))
    with reader.open("noun.exc") as lines:
        for plural, singular, *_ in map(str.split, lines):
            if known := senses.get(f"{singular}\tNOUN"):
                senses.setdefault(f"{plural}\tNOUN", known)
    keys = sorted(senses)
    ranked = [sorted(senses[key].items(), key=lambda sense: -sense[1]) for key in keys]
    arrays = {
        "keys": np.frombuffer("\n".join(keys).encode(), np.uint8),
        "typicality": np.array([typicality for row in ranked for _, typicality in row], np.float32),
    }
    tables = {
        "sense": [[synset for synset, _ in row] for row in ranked],
        "parent": parents,
        "opposite": opposites,
    }
    for name, rows in tables.items():
        arrays[name] = np.array([synset for row in rows for synset in row], np.int32)
        arrays[f"{name}_starts"] = offsets_of([len(row) for row in rows]).astype(np.int32)
    return arrays
