"""Mark the words of a claim that its source does not support."""

from itertools import pairwise

import numpy as np

from textent.documents.claims import Claim
from textent.documents.coverage import strongest
from textent.documents.evidence import Evidence
from textent.documents.index import SourceMatches
from textent.documents.shown import Span
from textent.documents.word_lists import word_list
from textent.runtime.arrays import Booleans, Floats, Integers

WORD_WEIGHTS = {
    "bias": 1.93,
    "missing": 0.72,
    "in_best_sentence": -0.81,
    "related": -0.56,
    "frequency": -0.29,
    "in_pairs": -0.45,
    "number": 1.16,
    "missing_name": 1.63,
    "past_tense": -0.96,
    "previous_missing": 0.43,
    "next_missing": 0.65,
    "phrase_missing": 0.8,
    "phrase_missing_number": 1.61,
    "subject": -0.63,
    "claim_missing": -1.38,
    "most_missing": -0.98,
    "other_missing_number": -1.24,
    "claim_length": -0.63,
}
"""A logistic regression, fitted on WiCE's development claims that are partly supported."""


def unsupported_spans(claim: Claim, evidence: Evidence) -> list[Span]:
    """Return the places in the hypothesis that most likely lack support, given that the claim is not entailed.

    There are none where one sentence has all the claim's words: then a negation or the roles are at fault.
    """
    if not evidence.matches.content:
        return []
    marked = likeliest_words(evidence, word_probabilities(claim.text, evidence))
    spans = (claim.source_span(*span) for span in spans_of(evidence.matches, marked))
    return [span for span in spans if span]


def word_probabilities(claim: str, evidence: Evidence) -> Floats:
    """Return, for each content word, the probability that it is among the unsupported ones."""
    log_odds = sum(WORD_WEIGHTS[name] * values for name, values in word_signals(claim, evidence).items())
    return np.asarray(1 / (1 + np.exp(-log_odds)))


def likeliest_words(evidence: Evidence, probabilities: Floats) -> Booleans:
    """Return the content words whose marking has the highest expected F1."""
    matches = evidence.matches
    lacking = lacking_words(evidence)
    if not lacking.any():
        return np.asarray(lacking)
    order = np.argsort(-probabilities)
    expected = np.cumsum(probabilities[order]) / (np.arange(1, len(order) + 1) + probabilities.sum())
    marked = probabilities >= probabilities[order[np.argmax(expected)]]
    if evidence.is_whole:
        # In a short source, a word that is absent is seldom said in other words, and one that is there is no chance.
        marked = (marked & lacking) | (matches.related.max(1, initial=0) == 0)
        marked[np.argmax(probabilities * lacking)] = True
    return np.asarray(marked)


def lacking_words(evidence: Evidence) -> Booleans:
    """Return the content words that the sentence with most of them does not have."""
    return np.asarray(_in_best_sentence(evidence.matches) < 1)


def spans_of(matches: SourceMatches, marked: Booleans) -> list[Span]:
    """Return runs of marked words in the claim, with the prepositions and articles that open them."""
    openers = word_list("prepositions", "determiners")
    places = _places(matches).tolist()
    spans: list[Span] = []
    for number in np.flatnonzero(marked).tolist():
        first, earliest = places[number], places[number - 1] + 1 if number else 0
        while first > earliest and matches.words[first - 1].form.lower() in openers:
            first -= 1
        start = spans.pop().start if number and marked[number - 1] else matches.words[first].start
        spans.append(Span(start, matches.content[number].end))
    return spans


def word_signals(claim: str, evidence: Evidence) -> dict[str, Floats]:
    """Return each signal's value for each content word."""
    matches, ones = evidence.matches, np.ones(len(evidence.matches.content))
    in_excerpt = strongest(matches.strengths, evidence.excerpt_sentences)
    in_evidence = strongest(matches.strengths, evidence.sentences)
    missing = 1 - (in_evidence + in_excerpt + matches.strengths.max(1, initial=0)) / 3
    missing_numbers = missing * matches.are_numbers
    places, phrases = _places(matches), _phrases(claim, matches)
    pairs = np.pad(strongest(matches.pairs, evidence.excerpt_sentences), 1)
    phrase_numbers = np.zeros(phrases[-1] + 1)
    np.maximum.at(phrase_numbers, phrases, missing_numbers)
    opens_with_subject = matches.words[0].form.lower() not in word_list("prepositions")
    return {
        "bias": ones,
        "missing": missing,
        "in_best_sentence": _in_best_sentence(matches),
        "related": strongest(matches.related, evidence.excerpt_sentences) - in_excerpt,
        "frequency": np.log1p((matches.strengths == 1).sum(1)),
        "in_pairs": pairs[places] + pairs[places + 1],
        "number": ones * matches.are_numbers,
        "missing_name": missing * matches.are_capitalised * (places > 0),
        "past_tense": ones * [word.form.endswith("ed") for word in matches.content],
        "previous_missing": np.pad(missing[:-1], (1, 0)),
        "next_missing": np.pad(missing[1:] * (np.diff(places) == 1), (0, 1)),
        "phrase_missing": (np.bincount(phrases, missing) / np.bincount(phrases))[phrases],
        "phrase_missing_number": phrase_numbers[phrases],
        "subject": ones * (phrases == 0) * opens_with_subject,
        "claim_missing": ones * missing.mean(),
        "most_missing": ones * missing.max(),
        "other_missing_number": missing_numbers.max() * ~matches.are_numbers,
        "claim_length": ones * np.log(len(ones)),
    }


def _in_best_sentence(matches: SourceMatches) -> Floats:
    totals = matches.shares @ matches.strengths
    return strongest(matches.strengths, [int(np.argmax(totals))] if len(totals) else [])


def _places(matches: SourceMatches) -> Integers:
    """Return the number of each content word among all the words."""
    return np.searchsorted([word.start for word in matches.words], [word.start for word in matches.content])


def _phrases(claim: str, matches: SourceMatches) -> Integers:
    """Return the number of each content word's phrase."""
    openers = word_list("prepositions", "auxiliaries", "connectives")
    words = matches.words
    opens = [
        any(word.form.lower() in openers for word in words[before + 1 : place + 1])
        or ("," in claim[words[before].end : words[place].start] and not words[place].form.isdigit())
        for before, place in pairwise(_places(matches).tolist())
    ]
    return np.cumsum([0, *opens])
