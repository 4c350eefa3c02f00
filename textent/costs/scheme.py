"""A cost scheme turns words and their links into edit costs. A batch of schemes is computed at once."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from itertools import pairwise

import numpy as np

from textent.algorithms.algorithm import Costs, pair_totals
from textent.annotation.lexicon import WordClass
from textent.components import Component
from textent.costs.context import Doubt
from textent.costs.links import LinkKind, Links
from textent.errors import SettingError
from textent.runtime.arrays import Floats, Integers, kernel, offsets_of

Strength = bool | float
"""`true` is the setting's standard strength, `false` is 0, and a number is taken as it is."""

_MATCHES = ("ignore_case", "lemma", "stem", "spelling", "synonyms", "hypernyms", "derivations")
_DOUBTS = tuple(doubt.name.lower() for doubt in Doubt)
_FRACTIONS = (*_MATCHES, *_DOUBTS, "stop_words", "idf")
_SETTING_BY_CLASS = {
    WordClass.NAME.value: "names",
    WordClass.NUMBER.value: "numbers",
    WordClass.NOUN.value: "nouns",
    WordClass.VERB.value: "verbs",
    WordClass.MODIFIER.value: "modifiers",
}
STANDARD_STRENGTHS = {
    "names": 1.0,
    "numbers": 2.0,
    "nouns": 1.0,
    "verbs": 1.0,
    "modifiers": 1.0,
    "contradictions": 3.0,
    "negation": 0.4,
    "modality": 0.2,
    "locality": 0.35,
    "structure": 0.35,
    "order": 0.15,
    "length": 8.0,
}
"""The strength that `true` stands for. For every other setting it is 1."""


@dataclass(kw_only=True)
class CostScheme(Component):
    """The defaults are unit costs. A word's weight multiplies the cost of every edit of that word."""

    insertion: float = 1.0
    deletion: float = 1.0
    substitution: float = 1.0

    # How much of the cost of a substitution is waived, from 0 to 1, for words that are related.
    ignore_case: Strength = False
    lemma: Strength = False
    stem: Strength = False
    spelling: Strength = False
    synonyms: Strength = True
    hypernyms: Strength = True
    derivations: Strength = True

    # How far, from 0 to 1, stop words weigh nothing and other words weigh by their rarity.
    stop_words: Strength = False
    idf: Strength = False

    # The weight added to words of each class, and to those that a rule contradicts.
    names: Strength = False
    numbers: Strength = False
    nouns: Strength = False
    verbs: Strength = False
    modifiers: Strength = False
    contradictions: Strength = False

    # How much of a match is lost, from 0 to 1, to each `Doubt`.
    negation: Strength = False
    modality: Strength = False
    locality: Strength = False
    structure: Strength = False
    order: Strength = False

    length: Strength = False
    """It is added to the hypothesis's weight in the distance's denominator. The larger it is, the more the
    distance depends on the amount that is missing, and the less on its share."""

    def __post_init__(self) -> None:
        for name in SETTINGS:
            value, most = getattr(self, name), 1 if name in _FRACTIONS else 1000
            if not (math.isfinite(value) and 0 <= value <= most):
                raise SettingError(f"cost.{name} is {value}, but must be from 0 to {most}.")


def idf_costs() -> CostScheme:
    """The default scheme, `cost=idf`."""
    return CostScheme(deletion=0.02, ignore_case=True, lemma=True, stem=True, stop_words=True, idf=True)


SETTINGS = tuple(field.name for field in fields(CostScheme))
SchemeBatch = Mapping[str, Floats]
"""Each setting's strength in each of a batch of schemes."""


def strength_of(setting: str, value: Strength) -> float:
    return STANDARD_STRENGTHS.get(setting, 1.0) if value is True else float(value)


def batch_of(schemes: Sequence[CostScheme]) -> SchemeBatch:
    return {
        name: np.array([strength_of(name, getattr(scheme, name)) for scheme in schemes], np.float32)
        for name in SETTINGS
    }


def weigh(links: Links, schemes: SchemeBatch, *, with_deletion: bool = True) -> Costs:
    """The costs of every edit under each scheme."""
    lexicon, texts, hypotheses = links.pairs.lexicon, links.texts, links.hypotheses
    deleted = texts.words if with_deletion else texts.words[:0]
    # The allocator keeps one large block for the next batch, but gives several smaller ones back to the system.
    starts = offsets_of([len(hypotheses.words), len(hypotheses.words), len(deleted), len(links.kinds)])
    block = np.empty((starts[-1], len(schemes["idf"])), np.float32)
    insertion, replacement, deletion, quality = (block[start:end] for start, end in pairwise(starts))

    doubted = np.stack([schemes[name] for name in _DOUBTS])
    doubts = links.doubts if doubted.any() else np.zeros((len(links.kinds), 0), np.float32)
    _fill_qualities(links.kinds, links.strengths, doubts, _waived_by_kind(schemes), doubted, quality)

    by_class, idf = _weights_by_class(schemes), schemes["idf"]
    rarities = lexicon.rarities if idf.any() else np.ones(len(lexicon.words), np.float32)
    _fill_weights(deleted, lexicon.classes, rarities, by_class * schemes["deletion"], idf, deletion)
    _fill_weights(hypotheses.words, lexicon.classes, rarities, by_class, idf, replacement)
    if schemes["contradictions"].any():
        # A least-cost search would avoid a contradiction by inserting the word, so that must cost more too.
        words, strengths = links.contradicted
        replacement[words] *= 1 + schemes["contradictions"] * strengths[:, None]
    np.multiply(replacement, schemes["insertion"], out=insertion)
    replacement *= schemes["substitution"]

    scale = np.ones((len(links.pairs), len(idf)), np.float32)
    if schemes["length"].any():
        scale = length_scale(pair_totals(insertion, hypotheses.offsets), schemes["length"])
    return Costs(
        texts.offsets,
        hypotheses.offsets,
        links.offsets,
        links.text_positions,
        texts.heads,
        hypotheses.heads,
        insertion,
        deletion,
        replacement,
        quality,
        scale,
    )


def length_scale(totals: Floats, lengths: Floats) -> Floats:
    """`Costs.scale`, from the weight of each hypothesis under each scheme and each scheme's `length`."""
    totals = totals + (lengths == 0)  # An empty hypothesis must not give 0 / 0.
    scale: Floats = totals / (totals + lengths)
    return scale


def _weights_by_class(schemes: SchemeBatch) -> Floats:
    weights = np.ones((len(WordClass), len(schemes["idf"])), np.float32)
    weights[WordClass.PUNCTUATION] = weights[WordClass.STOP] = 1 - schemes["stop_words"]
    for word_class, setting in _SETTING_BY_CLASS.items():
        weights[word_class] = 1 + schemes[setting]
    return weights


def _waived_by_kind(schemes: SchemeBatch) -> Floats:
    waived = np.zeros((len(LinkKind), len(schemes["idf"])), np.float32)
    waived[LinkKind.FORM] = 1
    waived[LinkKind.CASE] = schemes["ignore_case"]
    waived[LinkKind.LEMMA] = schemes["lemma"]
    waived[LinkKind.STEM] = schemes["stem"]
    waived[LinkKind.LEMMA_AND_STEM] = np.maximum(schemes["lemma"], schemes["stem"])
    waived[LinkKind.SPELLING] = schemes["spelling"]
    waived[LinkKind.SYNONYM] = schemes["synonyms"]
    waived[LinkKind.HYPERNYM] = schemes["hypernyms"]
    waived[LinkKind.DERIVATION] = schemes["derivations"]
    return waived


@kernel
def _fill_weights(
    words: Integers, classes: Integers, rarities: Floats, by_class: Floats, idf: Floats, weights: Floats
) -> None:
    one = np.float32(1)
    for word in range(len(words)):
        word_class, commonness = classes[words[word]], one - rarities[words[word]]
        for scheme in range(len(idf)):
            weights[word, scheme] = by_class[word_class, scheme] * (one - idf[scheme] * commonness)


@kernel
def _fill_qualities(
    kinds: Integers, strengths: Floats, doubts: Floats, waived: Floats, doubted: Floats, quality: Floats
) -> None:
    one = np.float32(1)
    for link in range(len(kinds)):
        kind, strength = kinds[link], strengths[link]
        for scheme in range(waived.shape[1]):
            quality[link, scheme] = waived[kind, scheme] * strength
        for doubt in range(doubts.shape[1]):
            degree = doubts[link, doubt]
            if degree:
                for scheme in range(waived.shape[1]):
                    quality[link, scheme] *= one - doubted[doubt, scheme] * degree
