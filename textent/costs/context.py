"""Reasons to doubt a match between two words, because their contexts differ."""

from enum import IntEnum

import numpy as np

from textent.annotation.corpus import Columns
from textent.annotation.lexicon import HEDGE, NEGATION
from textent.annotation.passage import ROOT
from textent.runtime.arrays import Booleans, Floats, Integers, kernel


class Doubt(IntEnum):
    NEGATION = 0
    """Only one of the two words is negated."""
    MODALITY = 1
    """The text's word is hedged, as by "may" or "if", and the hypothesis's is not."""
    LOCALITY = 2
    """The text's word is outside the sentence that covers the hypothesis best."""
    STRUCTURE = 3
    """The word's head in the hypothesis has no counterpart nearby in the text's tree."""
    ORDER = 4
    """Neither of its neighbours in the hypothesis is its neighbour in the text."""


LinkTargets = tuple[Integers, Integers]
"""The offset of each hypothesis word's links, and the position in the text of each link."""
DOUBTS = len(Doubt)
FAR = 5
"""The length of a path through content words at which two words count as unconnected."""
_NEAREST_LINKS = 4


@kernel
def context_doubts(
    texts: Columns,
    hypotheses: Columns,
    links: LinkTargets,
    anchors: LinkTargets,
    is_content: Booleans,
    is_punctuation: Booleans,
    cues: Integers,
    parsed: bool,
) -> Floats:
    """Each `Doubt` about each of `links`, from 0 to 1. The surrounding words are matched by `anchors` alone."""
    doubts = np.zeros((len(links[1]), DOUBTS), np.float32)
    for pair in range(len(texts.offsets) - 1):
        t0, t1 = texts.offsets[pair], texts.offsets[pair + 1]
        h0, h1 = hypotheses.offsets[pair], hypotheses.offsets[pair + 1]
        if t0 == t1:
            continue
        t_words, h_words = texts.words[t0:t1], hypotheses.words[h0:h1]
        offsets, anchored = anchors[0][h0 : h1 + 1], anchors[1]
        t_scopes = _scopes(t_words, texts.heads[t0:t1], cues, is_punctuation, parsed)
        h_scopes = _scopes(h_words, hypotheses.heads[h0:h1], cues, is_punctuation, parsed)
        t_beside, h_beside = _content_beside(t_words, is_content), _content_beside(h_words, is_content)
        t_above = _content_above(t_words, texts.heads[t0:t1], is_content) if parsed else t_beside[0]
        h_above = _content_above(h_words, hypotheses.heads[h0:h1], is_content) if parsed else h_beside[0]
        sentences = texts.sentences[t0:t1]
        best_sentence = _best_sentence(h_words, offsets, anchored, sentences, is_content)
        for h in range(len(h_words)):
            for link in range(links[0][h0 + h], links[0][h0 + h + 1]):
                t = links[1][link]
                doubts[link, Doubt.NEGATION.value] = (t_scopes[t] ^ h_scopes[h]) & NEGATION != 0
                doubts[link, Doubt.MODALITY.value] = t_scopes[t] & ~h_scopes[h] & HEDGE != 0
                doubts[link, Doubt.LOCALITY.value] = sentences[t] != best_sentence
                if not is_content[h_words[h]]:
                    continue
                steps = FAR + 1
                for other in _links_near(h_above[h], t, offsets, anchored):
                    steps = min(steps, _steps_between(t, anchored[other], t_above))
                if steps <= FAR:
                    doubts[link, Doubt.STRUCTURE.value] = max(steps - 1, 0) / (FAR - 1)
                doubts[link, Doubt.ORDER.value] = 1
                for side in range(2):
                    for other in _links_near(h_beside[side, h], t, offsets, anchored):
                        if anchored[other] == t_beside[side, t]:
                            doubts[link, Doubt.ORDER.value] = 0
    return doubts


@kernel
def _scopes(
    words: Integers, heads: Integers, cues: Integers, is_punctuation: Booleans, parsed: bool
) -> Integers:
    """The cues over each word: those on its ancestors, or without a tree those before it in its clause."""
    own = np.zeros(len(words), np.int8)
    governs = np.zeros(len(words) + 1, np.bool_)
    for head in heads:
        governs[head] = True
    for word in range(len(words)):
        if parsed:
            opens_scope = cues[words[word]] == HEDGE and governs[word]
            own[word if opens_scope or heads[word] == ROOT else heads[word]] |= cues[words[word]]
        elif word and not is_punctuation[words[word]]:
            own[word] = own[word - 1] | cues[words[word - 1]]
    scopes = own.copy()
    for word in range(len(words)):
        above = heads[word]
        while above != ROOT:
            scopes[word] |= own[above]
            above = heads[above]
    return scopes


@kernel
def _content_beside(words: Integers, is_content: Booleans) -> Integers:
    """Two rows: the nearest content word before each word, and the nearest after it."""
    beside = np.full((2, len(words)), ROOT, np.int32)
    for word in range(1, len(words)):
        beside[0, word] = word - 1 if is_content[words[word - 1]] else beside[0, word - 1]
    for word in range(len(words) - 2, -1, -1):
        beside[1, word] = word + 1 if is_content[words[word + 1]] else beside[1, word + 1]
    return beside


@kernel
def _content_above(words: Integers, heads: Integers, is_content: Booleans) -> Integers:
    """Each word's nearest ancestor that is a content word or a sentence's root."""
    above = heads.copy()
    for word in range(len(words)):
        while above[word] != ROOT and heads[above[word]] != ROOT and not is_content[words[above[word]]]:
            above[word] = heads[above[word]]
    return above


@kernel
def _best_sentence(
    words: Integers,
    offsets: Integers,
    linked: Integers,
    sentences: Integers,
    is_content: Booleans,
) -> int:
    covered = np.zeros(sentences.max() + 1)
    counted_for = np.full(len(covered), -1)
    for h in range(len(words)):
        for link in range(offsets[h], offsets[h + 1]):
            sentence = sentences[linked[link]]
            if is_content[words[h]] and counted_for[sentence] != h:
                counted_for[sentence] = h
                covered[sentence] += 1
    return int(covered.argmax())


@kernel
def _links_near(h: int, t: int, offsets: Integers, linked: Integers) -> range:
    """The few links of `h` that are nearest to `t`, so that a long text takes linear time."""
    start, end = (offsets[h], offsets[h + 1]) if h != ROOT else (0, 0)
    at = start + np.searchsorted(linked[start:end], t)
    return range(max(start, at - _NEAREST_LINKS), min(end, at + _NEAREST_LINKS))


@kernel
def _steps_between(one: int, other: int, above: Integers) -> int:
    """The length of the path between two words, up to FAR."""
    shortest = FAR
    for up in range(FAR):
        reached = other
        for down in range(FAR - up):
            if reached == one:
                shortest = min(shortest, up + down)
            reached = above[reached]
            if reached == ROOT:
                break
        one = above[one]
        if one == ROOT:
            break
    return shortest
