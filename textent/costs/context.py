"""How far the surroundings of two linked words disagree."""

from enum import IntEnum

import numpy as np

from textent.annotation.corpus import Columns
from textent.annotation.lexicon import HEDGE, NEGATION
from textent.annotation.passage import ROOT
from textent.arrays import Booleans, Floats, Integers, kernel


class Doubt(IntEnum):
    NEGATION = 0
    """Only one of the two words is denied."""
    MODALITY = 1
    """The text leaves open what the hypothesis states."""
    LOCALITY = 2
    """The text's word is outside the sentence that covers the hypothesis best."""
    STRUCTURE = 3
    """The word's head in the hypothesis has no counterpart nearby in the text's tree."""
    ORDER = 4
    """Neither of its neighbours in the hypothesis is its neighbour in the text."""


DOUBTS = len(Doubt)
FAR = 5
"""Content words apart, at which two words count as unconnected."""
_NEAREST_LINKS = 4


@kernel
def context_doubts(
    texts: Columns,
    hypotheses: Columns,
    link_offsets: Integers,
    linked: Integers,
    support: Floats,
    is_content: Booleans,
    is_punctuation: Booleans,
    cues: Integers,
    parsed: bool,
) -> Floats:
    doubts = np.zeros((len(linked), DOUBTS), np.float32)
    for pair in range(len(texts.offsets) - 1):
        t0, t1 = texts.offsets[pair], texts.offsets[pair + 1]
        h0, h1 = hypotheses.offsets[pair], hypotheses.offsets[pair + 1]
        if t0 == t1:
            continue
        t_words, h_words, offsets = texts.words[t0:t1], hypotheses.words[h0:h1], link_offsets[h0 : h1 + 1]
        t_scopes = _scopes(t_words, texts.heads[t0:t1], cues, is_punctuation, parsed)
        h_scopes = _scopes(h_words, hypotheses.heads[h0:h1], cues, is_punctuation, parsed)
        t_before, h_before = _content_before(t_words, is_content), _content_before(h_words, is_content)
        t_above = _content_above(t_words, texts.heads[t0:t1], is_content) if parsed else t_before
        h_above = _content_above(h_words, hypotheses.heads[h0:h1], is_content) if parsed else h_before
        sentences = texts.sentences[t0:t1]
        best_sentence = _best_sentence(h_words, offsets, linked, support, sentences, is_content)
        for h in range(len(h_words)):
            doubts[offsets[h] : offsets[h + 1], Doubt.ORDER.value] = is_content[h_words[h]]
        for h in range(len(h_words)):
            for link in range(offsets[h], offsets[h + 1]):
                t = linked[link]
                doubts[link, Doubt.NEGATION.value] = (t_scopes[t] ^ h_scopes[h]) & NEGATION != 0
                doubts[link, Doubt.MODALITY.value] = t_scopes[t] & ~h_scopes[h] & HEDGE != 0
                doubts[link, Doubt.LOCALITY.value] = sentences[t] != best_sentence
                if not is_content[h_words[h]]:
                    continue
                steps = FAR + 1
                for other in _links_near(h_above[h], t, offsets, linked):
                    if support[other] > 0:
                        steps = min(steps, _steps_between(t, linked[other], t_above))
                if steps <= FAR:
                    doubts[link, Doubt.STRUCTURE.value] = max(steps - 1, 0) / (FAR - 1)
                for other in _links_near(h_before[h], t, offsets, linked):
                    if support[other] > 0 and support[link] > 0 and linked[other] == t_before[t]:
                        doubts[link, Doubt.ORDER.value] = doubts[other, Doubt.ORDER.value] = 0
    return doubts


@kernel
def _scopes(
    words: Integers, heads: Integers, cues: Integers, is_punctuation: Booleans, parsed: bool
) -> Integers:
    """The cues over each word: those on its ancestors, or without a tree those before it in its clause."""
    own = np.zeros(len(words), np.int8)
    for word in range(len(words)):
        if parsed:
            governs = cues[words[word]] == HEDGE and (heads == word).any()
            own[word if governs or heads[word] == ROOT else heads[word]] |= cues[words[word]]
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
def _content_before(words: Integers, is_content: Booleans) -> Integers:
    before = np.full(len(words), ROOT, np.int32)
    for word in range(1, len(words)):
        before[word] = word - 1 if is_content[words[word - 1]] else before[word - 1]
    return before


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
    support: Floats,
    sentences: Integers,
    is_content: Booleans,
) -> int:
    covered = np.zeros(sentences.max() + 1)
    counted_for = np.full(len(covered), -1)
    for h in range(len(words)):
        for link in range(offsets[h], offsets[h + 1]):
            sentence = sentences[linked[link]]
            if is_content[words[h]] and support[link] > 0 and counted_for[sentence] != h:
                counted_for[sentence] = h
                covered[sentence] += 1
    return int(covered.argmax())


@kernel
def _links_near(h: int, t: int, offsets: Integers, linked: Integers) -> range:
    """The few links of `h` that land nearest to `t`, so that a long text takes linear time."""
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
