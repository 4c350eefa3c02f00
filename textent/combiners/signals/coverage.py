"""Signals from which words are matched and which are left over. They need no parse."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from math import log, log1p, sqrt

from textent import lexicon
from textent.annotation.lexicon import HEDGE, NEGATION, WordClass
from textent.combiners.signals.matches import WordMatches
from textent.combiners.signals.signal import AGAINST, EITHER, FOR, STRONGLY, Signal
from textent.rules.glosses import glosses

_MISSING = {
    int(WordClass.NAME): ("missing names", STRONGLY * AGAINST),
    int(WordClass.NUMBER): ("missing numbers", AGAINST),
    int(WordClass.NOUN): ("missing nouns", AGAINST),
    int(WordClass.VERB): ("missing verbs", EITHER),
    int(WordClass.MODIFIER): ("missing modifiers", AGAINST),
}


def coverage_signals(matches: WordMatches) -> Iterator[Signal]:
    weights, strengths, missing = matches.weights, matches.strengths, matches.missing
    size, classes = len(weights), matches.claimed.classes
    covered = sum([weight * strengths[h] for h, weight in weights.items()])
    best_sentence = max(matches.by_sentence.values(), default=0)
    yield "coverage", STRONGLY * FOR, covered / matches.total
    yield "share of words matched", STRONGLY * FOR, 1 - len(missing) / size
    yield "share of words repeated", EITHER, sum([strength == 1 for strength in strengths.values()]) / size
    yield "coverage by one sentence", FOR, best_sentence / matches.total
    yield "coverage from other sentences", AGAINST, (covered - best_sentence) / matches.total
    yield "missing weight", AGAINST, log1p(max(matches.total - covered, 0))
    yield "rarest missing word", EITHER, max([weights[h] for h in missing], default=0)
    yield "no word missing", EITHER, not missing
    weighty = [classes[h] for h in missing if h not in matches.light]
    for word_class in set(weighty) & _MISSING.keys():
        yield *_MISSING[word_class], sqrt(weighty.count(word_class))
    yield "an antonym", AGAINST, bool(matches.opposed)
    yield "length of H", EITHER, log(size)
    yield "length of T", EITHER, log(len(matches.said.content))
    yield "a number in H", EITHER, WordClass.NUMBER in classes
    spare = len(matches.said.content) - len(matches.used)
    yield "spare words in T", EITHER, log1p(max(spare, 0))
    yield "no spare word in T", EITHER, spare <= 0
    yield "one word replaced", EITHER, spare == len(missing) == 1
    is_negated = (NEGATION in matches.said.cues) != (NEGATION in matches.claimed.cues)
    yield "a negation on one side", AGAINST, is_negated
    yield "an antonym and a negation", EITHER, is_negated and bool(matches.opposed)
    yield "one word replaced, and a negation", EITHER, is_negated and spare == len(missing) == 1
    yield from _sequence_signals(matches)
    yield from _cue_signals(matches)
    if matches.is_english:
        yield from _english_signals(matches)


def order_signals(matches: WordMatches, aligned: Mapping[int, int]) -> Iterator[Signal]:
    """Of a word's places in the text, the one that it is `aligned` with counts, or else the first."""
    chosen = {
        h: aligned[h] if aligned.get(h) in found else next(iter(found)) for h, found in matches.places.items()
    }
    places, size = list(chosen.values()), len(matches.weights)
    first, last = min(places), max(places)
    between = sum([first <= t <= last for t in matches.said.content]) - len(set(places))
    yield "spread of the matches", AGAINST, log1p(max(between, 0))
    yield "order kept", EITHER, (sum([t <= u for t, u in pairwise(places)]) + 0.7) / len(places)
    links = [link for h, t in chosen.items() if (link := matches.places[h][t]) >= 0]
    yield "matches denied on one side", AGAINST, sum([matches.denied[link] for link in links]) / size
    yield "matches hedged in T", AGAINST, sum([matches.hedged[link] for link in links]) / size


def _sequence_signals(matches: WordMatches) -> Iterator[Signal]:
    places = matches.places
    following = dict(pairwise(matches.said.content))
    kept = [
        any(following.get(t) in places[after] for t in places[h])
        for h, after in pairwise(matches.weights)
        if h in places and after in places
    ]
    yield "word pairs kept", EITHER, sum(kept) / max(len(matches.weights) - 1, 1)
    said, claimed = ([token.lemma for token in side.tokens] for side in (matches.text, matches.hypothesis))
    triples = set(zip(claimed, claimed[1:], claimed[2:], strict=False))
    shared = triples.intersection(zip(said, said[1:], said[2:], strict=False))
    yield "word triples kept", EITHER, len(shared) / max(len(triples), 1)


def _cue_signals(matches: WordMatches) -> Iterator[Signal]:
    said, claimed = matches.said.cues, matches.claimed.cues
    yield "a negation in T", EITHER, NEGATION in said
    yield "a negation in H", EITHER, NEGATION in claimed
    yield "hedges in T", AGAINST, sqrt(said.count(HEDGE))


def _english_signals(matches: WordMatches) -> Iterator[Signal]:
    text, hypothesis, present = (
        matches.text.tokens,
        matches.hypothesis.tokens,
        matches.text.positions_by_lemma,
    )
    added = [token for token in hypothesis if token.lemma not in present]
    absolute = lexicon.words("signals.absolute")
    yield "an absolute claim added", AGAINST, any(t.lemma in absolute or t.tag == "JJS" for t in added)
    yield "prepositions added", AGAINST, sum([token.pos == "ADP" for token in added])
    if not matches.missing:
        return
    table = glosses()
    spare = {text[t].lemma for t in matches.said.content if t not in matches.used}
    stems = set(map(table.stem, spare)) - {-1}
    defining: set[int] = set().union(*map(table.defining, spare))
    related = alike = alien = 0.0
    for h in matches.missing:
        weight, own = matches.weights[h], table.defining(hypothesis[h].lemma)
        if table.stem(hypothesis[h].lemma) in defining or not stems.isdisjoint(own):
            related += weight
        else:
            alien += weight
        alike += weight * len(defining.intersection(own)) / (len(own) + 2)
    yield "missing words that T's define", STRONGLY * FOR, related / matches.total
    yield "missing words defined like T's", FOR, alike / matches.total
    yield "missing words unrelated to T", STRONGLY * AGAINST, log1p(alien)
