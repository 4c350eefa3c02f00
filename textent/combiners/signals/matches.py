"""Which content words of the hypothesis the text has, in whatever role, by the links that `general` weighs."""

from collections.abc import Iterator
from itertools import pairwise

from textent import lexicon as word_lists
from textent.annotation.corpus import AnnotatedPair, AnnotatedPairs
from textent.annotation.lexicon import NEGATION, WordClass
from textent.costs.context import Doubt
from textent.costs.links import LinkKind, Links
from textent.rules.book import RuleBook
from textent.runtime.arrays import Integers

_LIGHT_WEIGHT = 0.3
_NEAR_BEST = 0.25
"""A word keeps only the matches that are nearly as strong as its best."""
_MOST_PLACES = 6
_SHARED_OPENING, _OPENING_STRENGTH = 5, 0.6


class Side:
    """What the lexicon knows of each word of a passage."""

    def __init__(self, classes: list[int], rarities: list[float], cues: list[int]) -> None:
        self.classes, self.rarities, self.cues = classes, rarities, cues
        self.content = [
            position
            for position, word_class in enumerate(classes)
            if word_class > _STOP and cues[position] != NEGATION
        ]


class WordMatches:
    def __init__(self, pair: AnnotatedPair, text: Side, hypothesis: Side, is_english: bool) -> None:
        self.text, self.hypothesis = pair.text, pair.hypothesis
        self.said, self.claimed, self.is_english = text, hypothesis, is_english
        light = word_lists.words("signals.light") if is_english else ()
        tokens = pair.hypothesis.tokens
        self.light = {h for h, token in enumerate(tokens) if token.lemma in light}
        self.weights = {
            h: hypothesis.rarities[h] * (_LIGHT_WEIGHT if h in self.light else 1)
            for h in hypothesis.content
            if tokens[h].lemma != "be"
        }
        """For each content word of the hypothesis."""
        self.total = sum(self.weights.values()) or 1.0
        self.places: dict[int, dict[int, int]] = {}
        """For each one that is matched, its positions in the text, each with its link or -1."""
        self.strengths = dict.fromkeys(self.weights, 0.0)
        self.opposed: set[int] = set()
        self.missing: list[int] = []
        self.used: set[int] = set()
        """The positions in the text that match something."""
        self.denied: list[float] = []
        self.hedged: list[float] = []
        """By link."""
        self.by_sentence: dict[int, float] = {}
        """The weight that each sentence of the text matches."""

    def rank_places(self) -> None:
        """Put first the places in the sentences that match most. Of a long text's many, keep a few."""
        tokens, covered = self.text.tokens, self.by_sentence
        for h, places in self.places.items():
            for sentence in {tokens[t].sentence for t in places}:
                covered[sentence] = covered.get(sentence, 0) + self.weights[h] * self.strengths[h]
        for h, places in self.places.items():
            ranked = sorted(places, key=lambda t: -covered[tokens[t].sentence])
            self.places[h] = {t: places[t] for t in ranked[:_MOST_PLACES]}


_STOP, _CONTRADICTION = int(WordClass.STOP), int(LinkKind.CONTRADICTION)


def matches_of(pairs: AnnotatedPairs, book: RuleBook) -> Iterator[WordMatches]:
    links, lexicon = Links(pairs, book, spelling=True), pairs.lexicon
    offsets, positions = links.offsets.tolist(), links.text_positions.tolist()
    kinds, strengths = links.kinds.tolist(), links.strengths.tolist()
    denied, hedged = (links.doubts[:, doubt].tolist() for doubt in (Doubt.NEGATION, Doubt.MODALITY))

    def sides(words: Integers, starts: Integers) -> Iterator[Side]:
        facts = [column[words].tolist() for column in (lexicon.classes, lexicon.rarities, lexicon.cues)]
        return (Side(*[fact[start:end] for fact in facts]) for start, end in pairwise(starts.tolist()))

    texts, hypotheses = (sides(side.words, side.offsets) for side in (links.texts, links.hypotheses))
    for pair, text, hypothesis, first in zip(
        pairs, texts, hypotheses, links.hypotheses.offsets.tolist(), strict=False
    ):
        matches = WordMatches(pair, text, hypothesis, lexicon.language.code == "en")
        matches.denied, matches.hedged = denied, hedged
        for h in matches.weights:
            own = range(offsets[first + h], offsets[first + h + 1])
            usable = [
                link
                for link in own
                if kinds[link] > _CONTRADICTION
                or (kinds[link] < _CONTRADICTION and text.classes[positions[link]] > _STOP)
            ]
            if usable:
                best = matches.strengths[h] = max([strengths[link] for link in usable])
                matches.places[h] = {
                    positions[link]: link for link in usable if strengths[link] >= best - _NEAR_BEST
                }
            elif alike := _same_opening(matches, h):
                matches.strengths[h], matches.places[h] = _OPENING_STRENGTH, alike
            else:
                matches.missing.append(h)
            if matches.strengths[h] < 1 and any(kinds[link] == _CONTRADICTION for link in own):
                matches.opposed.add(h)
        matches.used.update(*matches.places.values())
        matches.rank_places()
        yield matches


def _same_opening(matches: WordMatches, h: int) -> dict[int, int]:
    opening, tokens = matches.hypothesis[h].lemma[:_SHARED_OPENING], matches.text.tokens
    if len(opening) < _SHARED_OPENING:
        return {}
    return {t: -1 for t in matches.said.content if tokens[t].lemma.startswith(opening)}
