"""Places and organisations from WordNet: their names, their peoples, and what lies within what."""

import hashlib
from functools import cache
from typing import Any, NamedTuple

import msgspec
import numpy as np

from textent import lexicon
from textent.resources.cache import cached_arrays
from textent.resources.nltk_data import wordnet_reader

VERSION = 1
_PLACE_FILES = ("noun.location", "noun.object")


class Gazetteer(NamedTuple):
    senses: dict[str, list[int]]
    """What each name may stand for, the commonest first. Names are in lower case, without full stops."""
    regions: dict[int, list[int]]
    """For each place, all that it lies within. Organisations are absent."""

    def is_place(self, name: str) -> bool:
        return name in self.senses and self.senses[name][0] in self.regions


@cache
def gazetteer() -> Gazetteer:
    def build() -> dict[str, np.ndarray]:
        return {"json": np.frombuffer(msgspec.json.encode(_compile(wordnet_reader())), np.uint8)}

    additions = hashlib.sha256(msgspec.json.encode(lexicon.lists("names.places"))).hexdigest()[:16]
    stored = cached_arrays(f"gazetteer-{VERSION}-{additions}", build)
    return msgspec.json.decode(stored["json"].tobytes(), type=Gazetteer)


def _compile(reader: Any) -> Gazetteer:
    named = [
        synset
        for synset in reader.all_synsets("n")
        if synset.lexname() in (*_PLACE_FILES, "noun.group") and any(map(_is_name, synset.lemma_names()))
    ]
    places = {
        s for s in named if s.lexname() in _PLACE_FILES and (s.instance_hypernyms() or s.part_holonyms())
    }
    bodies = {s for s in named if any(above.name() == "organization.n.01" for above in _kinds(s))}
    regions = {
        place.offset(): sorted({region.offset() for region in _closure(place, "part_holonyms")})
        for place in places
    }
    senses: dict[str, list[int]] = {}
    listed = places | bodies
    for name in sorted({name for synset in listed for name in synset.lemma_names() if _is_name(name)}):
        offsets = [synset.offset() for synset in reader.synsets(name, "n") if synset in listed]
        senses.setdefault(_key(name), offsets)
    for adjective in reader.all_synsets("a"):
        for lemma in adjective.lemmas():
            homes = [other.synset().offset() for other in lemma.pertainyms() if other.synset() in places]
            for word in (_key(lemma.name()), _key(lemma.name()) + "s") if homes else ():
                senses[word] = list(dict.fromkeys(senses.get(word, []) + homes))
    for word, place in lexicon.meanings("names.places").items():
        senses[word] = list(dict.fromkeys(senses[place][:1] + senses.get(word, [])))
    return Gazetteer({name: found for name, found in senses.items() if found}, regions)


def _kinds(synset: Any) -> list[Any]:
    return [above for path in synset.hypernym_paths() for above in path]


def _closure(synset: Any, relation: str) -> list[Any]:
    reached = list(getattr(synset, relation)())
    for region in reached:
        reached += [further for further in getattr(region, relation)() if further not in reached]
    return reached


def _is_name(lemma: str) -> bool:
    return lemma[0].isupper()


def _key(lemma: str) -> str:
    return " ".join(lemma.lower().replace(".", "").replace("-", "_").split("_"))
