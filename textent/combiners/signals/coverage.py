"""Signals from which words are matched and which are left over. They need no parse."""

from collections.abc import Iterator
from itertools import pairwise
from math import log, log1p, sqrt

from textent import lexicon
from textent.annotation.lexicon import HEDGE, NEGATION, WordClass
from textent.combiners.signals.matching import Matching, coverage_by_sentence
from textent.combiners.signals.signal import AGAINST, EITHER, FOR, STRONGLY, Signal
from textent.rules.glosses import glosses

_MISSING = {
    int(WordClass.NAME): ("missing names", STRONGLY * AGAINST),
    int(WordClass.NUMBER): ("missing numbers", AGAINST),
    int(WordClass.NOUN): ("missing nouns", AGAINST),
    int(WordClass.VERB): ("missing verbs", EITHER),
    int(WordClass.MODIFIER): ("missing modifiers", AGAINST),
}


def coverage_signals(matching: Matching) -> Iterator[Signal]:
    weights, strengths, missing = matching.weights, matching.strengths, matching.missing
    size, classes = len(weights), matching.claimed.classes
    covered = sum([weight * strengths[h] for h, weight in weights.items()])
    best_sentence = max(coverage_by_sentence(matching).values(), default=0)
    yield "coverage", STRONGLY * FOR, covered / matching.total
    yield "share of words matched", STRONGLY * FOR, 1 - len(missing) / size
    yield "share of words repeated", EITHER, sum([strength == 1 for strength in strengths.values()]) / size
    yield "coverage by one sentence", FOR, best_sentence / matching.total
    yield "coverage from other sentences", AGAINST, (covered - best_sentence) / matching.total
    yield "missing weight", AGAINST, log1p(max(matching.total - covered, 0))
    yield "rarest missing word", EITHER, max([weights[h] for h in missing], default=0)
    yield "no word missing", EITHER, not missing
    weighty = [classes[h] for h in missing if h not in matching.light]
    for word_class in set(weighty) & _MISSING.keys():
        yield *_MISSING[word_class], sqrt(weighty.count(word_class))
    yield "an antonym", AGAINST, bool(matching.opposed)
    yield "length of H", EITHER, log(size)
    yield "length of T", EITHER, log(len(matching.said.content))
    yield "a number in H", EITHER, WordClass.NUMBER in classes
    spare = len(matching.said.content) - len(matching.used)
    yield "spare words in T", EITHER, log1p(max(spare, 0))
    yield "no spare word in T", EITHER, spare <= 0
    yield "one word replaced", EITHER, spare == len(missing) == 1
    yield from _sequence_signals(matching)
    yield from _cue_signals(matching)
    if matching.is_english:
        yield from _english_signals(matching)


def _sequence_signals(matching: Matching) -> Iterator[Signal]:
    places = matching.places
    following = dict(pairwise(matching.said.content))
    kept = [
        any(following.get(t) in places[after] for t in places[h])
        for h, after in pairwise(matching.weights)
        if h in places and after in places
    ]
    yield "word pairs kept", EITHER, sum(kept) / max(len(matching.weights) - 1, 1)
    said, claimed = ([token.lemma for token in side.tokens] for side in (matching.text, matching.hypothesis))
    triples = set(zip(claimed, claimed[1:], claimed[2:], strict=False))
    shared = triples.intersection(zip(said, said[1:], said[2:], strict=False))
    yield "word triples kept", EITHER, len(shared) / max(len(triples), 1)


def _cue_signals(matching: Matching) -> Iterator[Signal]:
    said, claimed = matching.said.cues, matching.claimed.cues
    yield "a negation in T", EITHER, NEGATION in said
    yield "a negation in H", EITHER, NEGATION in claimed
    yield "a negation on one side", AGAINST, (NEGATION in said) != (NEGATION in claimed)
    yield "hedges in T", AGAINST, sqrt(said.count(HEDGE))


def _english_signals(matching: Matching) -> Iterator[Signal]:
    text, hypothesis, present = (
        matching.text.tokens,
        matching.hypothesis.tokens,
        matching.text.positions_by_lemma,
    )
    added = [token for token in hypothesis if token.lemma not in present]
    absolute = lexicon.words("signals.absolute")
    yield "an absolute claim added", AGAINST, any(t.lemma in absolute or t.tag == "JJS" for t in added)
    yield "prepositions added", AGAINST, sum([token.pos == "ADP" for token in added])
    if not matching.missing:
        return
    table = glosses()
    spare = {text[t].lemma for t in matching.said.content if t not in matching.used}
    stems = set(map(table.stem, spare)) - {-1}
    defining: set[int] = set().union(*map(table.defining, spare))
    related = alike = alien = 0.0
    for h in matching.missing:
        weight, own = matching.weights[h], table.defining(hypothesis[h].lemma)
        if table.stem(hypothesis[h].lemma) in defining or not stems.isdisjoint(own):
            related += weight
        else:
            alien += weight
        alike += weight * len(defining.intersection(own)) / (len(own) + 2)
    yield "missing words that T's define", STRONGLY * FOR, related / matching.total
    yield "missing words defined like T's", FOR, alike / matching.total
    yield "missing words unrelated to T", STRONGLY * AGAINST, log1p(alien)
