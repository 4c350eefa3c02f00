"""Rewrite the text by saying again, in the hypothesis's words, a clause that it was shown to imply."""

from collections.abc import Collection

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.draft import Draft
from textent.annotation.passage import ROOT, Passage

_GRAMMAR = frozenset(("det", "aux", "auxpass", "case", "punct", "cc", "expl", "agent"))
_GRAMMAR_LEMMAS = frozenset(
    ("the", "a", "an", "be", "do", "have", "'s", "’s", "'", "and", "by", "there", "to")
)


def is_grammar(passage: Passage, word: int) -> bool:
    """Whether a word only holds a clause together."""
    token = passage.tokens[word]
    if token.dep in _GRAMMAR:
        return token.dep == "punct" or token.lemma in _GRAMMAR_LEMMAS
    return token.lemma in ("who", "whom", "which", "that", "whose")


def restated(pair: AnnotatedPair, heads: Collection[int], implied: Collection[int], beside: int) -> Passage:
    """Add the `implied` words that hang from `heads` in the hypothesis, after the sentence of `beside`."""
    hypothesis, text = pair.hypothesis, pair.text
    words = list(heads)
    for word in words:
        words += [
            child
            for child in hypothesis.children[word]
            if child not in heads and (child in implied or is_grammar(hypothesis, child))
        ]
    end = beside
    while end + 1 < len(text) and text.tokens[end + 1].sentence == text.tokens[beside].sentence:
        end += 1
    draft = Draft(text)
    draft.insert(hypothesis, sorted(words), head=ROOT, beside=end, after=True)
    return draft.finish()


def replaced(pair: AnnotatedPair, beside: int) -> Passage:
    """Put the whole hypothesis in place of the sentence of `beside`."""
    draft, sentence = Draft(pair.text), pair.text.tokens[beside].sentence
    words = [word for word, token in enumerate(pair.text.tokens) if token.sentence == sentence]
    draft.insert(pair.hypothesis, range(len(pair.hypothesis)), head=ROOT, beside=words[0])
    draft.delete(words)
    return draft.finish()
