"""What the rules and the edit distance tell the hybrid about each pair, as numbers from 0 to 1."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

import numpy as np
from rapidfuzz.distance import Levenshtein

from textent.analysis.alignment.differences import Construction, Omission, Swap
from textent.analysis.thesaurus import is_users
from textent.annotation.corpus import AnnotatedPair
from textent.annotation.passage import Passage, Token
from textent.combiners.proof import Proof, ProofStatus, ProofStep
from textent.edits import Phenomenon, Relation
from textent.engines.engine import Judgement
from textent.learning.opinions import Opinions
from textent.lexicon.language import Language

SURE = ("plain proof", "disproof", "other structure", "wrong direction", "other party")
"""The signals under which the rules know more than a neural model does."""
_OF_A_PAIR = ("proof", *SURE, "opposite word", "negation", "unrelated")
_MOST_SPARE_WORDS, _FADING_WORDS = 7, 4
"""The more a sentence says besides the hypothesis, the more often the rules misread it."""
_MOST_PLACES = 2
_UNRELATED_DISTANCE = 0.8


def evidence_of(judgements: Sequence[Judgement], proofs: Sequence[Proof]) -> Opinions:
    """From the engines other than the neural ones."""
    pairs = judgements[0].measurement.received
    found = [_of_pair(pairs[index], proof, pairs.lexicon.language) for index, proof in enumerate(proofs)]
    signals = {name: np.array([each.get(name, 0) for each in found], float) for name in _OF_A_PAIR}
    distances = [each.distances for each in judgements if not each.engine.abstains]
    distance = np.mean(distances, axis=0) if distances else np.full(len(proofs), 0.5)
    signals["far from the text"] = (2 * distance - 1).clip(0, 1)
    signals["unrelated"] *= distance > _UNRELATED_DISTANCE
    signals["always"] = np.ones(len(proofs))
    signals["near the text"] = (1 - 2 * distance).clip(0, 1)
    return Opinions(signals, np.max([signals[name] for name in SURE], axis=0))


def _of_pair(pair: AnnotatedPair, proof: Proof, language: Language) -> dict[str, float]:
    if proof.status is ProofStatus.DISPROVED:
        return {"disproof": 1}
    said = _words(pair.text, proof.evidence)
    wanted = _words(pair.hypothesis)
    spare = {word.lemma for word in said if word.form.casefold() not in language.stop_words}
    spare -= {word.lemma for word in wanted}
    plainness = (len(proof.evidence) == 1) * min(max((_MOST_SPARE_WORDS - len(spare)) / _FADING_WORDS, 0), 1)
    # No model knows a user's rules, so none may overrule them.
    by_user = any(is_users(step.edit) for step in proof.steps)
    if proof.status is ProofStatus.PROVED:
        return {"proof": 1, "plain proof": 1 if by_user else plainness}
    if proof.status is ProofStatus.BLOCKED and by_user:
        return {"other structure": 1, "wrong direction": 1}
    is_plain = plainness and proof.status is not ProofStatus.OPEN and _is_alone(pair, proof, language)
    if is_plain and proof.steps and (obstacle := _obstacle(pair, proof.steps, said, wanted)):
        return {name: value * plainness for name, value in obstacle.items()}
    topics = [
        word.lemma
        for word in wanted
        if word.tag.startswith("PRP") or word.form.casefold() not in language.stop_words
    ]
    return {
        "negation": any(word.form.casefold() in language.negations for word in (*said, *wanted)),
        "unrelated": pair.text.positions_by_lemma.keys().isdisjoint(topics),
    }


def _obstacle(
    pair: AnnotatedPair, steps: Sequence[ProofStep], said: list[Token], wanted: list[Token]
) -> dict[str, float]:
    """The one kind of difference that bars a proof, in a pair so alike that a model may overlook it."""
    ours, theirs = (Counter(word.form.casefold() for word in side) for side in (said, wanted))
    if all(map(_changes_structure, steps)) and theirs <= ours:
        return {"other structure": 1}
    if all(_changes_direction(step, pair.analysed) for step in steps):
        name = "wrong direction"
    elif all(_changes_party(step, pair.hypothesis) for step in steps):
        name = "other party"
    elif all(step.edit.relation is Relation.EXCLUSION for step in steps):
        name = "opposite word"
    else:
        return {}
    lemmas = ([word.lemma for word in side if word.pos != "DET"] for side in (said, wanted))
    runs = groupby(block.tag != "equal" for block in Levenshtein.opcodes(*lemmas))
    places = sum(differs for differs, _ in runs)
    return {name: 1 / max(places, 1)} if places <= _MOST_PLACES else {}


def _changes_structure(step: ProofStep) -> bool:
    """The same words in other roles, or in a clause that the text does not assert."""
    if isinstance(step.difference, Swap):
        return True
    is_structure = step.edit.phenomenon == Phenomenon.EMBEDDING or isinstance(step.difference, Construction)
    return is_structure and step.edit.relation is Relation.INDEPENDENT


def _changes_direction(step: ProofStep, text: Passage) -> bool:
    """A wider or a narrower term where it is not allowed, or a noun without the word that sets its meaning."""
    edit = step.edit
    is_modifier = isinstance(step.difference, Omission) and all(
        text[word].dep in ("amod", "compound") for word in step.difference.text
    )
    is_term = is_modifier or edit.phenomenon in (Phenomenon.QUANTIFIER, Phenomenon.WORD)
    return is_term and edit.relation in (Relation.REVERSE, Relation.INDEPENDENT)


def _changes_party(step: ProofStep, hypothesis: Passage) -> bool:
    """Another name as the subject or object, where what holds of one may hold of the other too."""
    words = step.edit.hypothesis_positions
    return (
        step.edit.phenomenon == Phenomenon.NAME
        and step.edit.relation is Relation.EXCLUSION
        and hypothesis[hypothesis.head_of(words)].dep in ("nsubj", "nsubjpass", "dobj")
    )


def _is_alone(pair: AnnotatedPair, proof: Proof, language: Language) -> bool:
    """Whether no other sentence speaks of the hypothesis, and so could supply what the proof lacks."""
    wanted = {word.lemma for word in _words(pair.hypothesis)} - language.stop_words
    return not any(word.lemma in wanted for word in pair.text if word.sentence not in proof.evidence)


def _words(passage: Passage, sentences: Sequence[int] = ()) -> list[Token]:
    return [
        token
        for token in passage
        if any(map(str.isalnum, token.form)) and (not sentences or token.sentence in sentences)
    ]
