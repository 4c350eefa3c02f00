"""Whether a phrase of the text and one of the hypothesis fill the same slot, and so must agree."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, Protocol, TypeVar

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.passage import ROOT, Passage, Token
from textent.engines.facts.phrases import lists, meanings
from textent.engines.scope import clause_words
from textent.rules.book import RuleBook
from textent.rules.rule import Kind

CONTENT = frozenset(("NOUN", "PROPN", "VERB", "ADJ", "NUM"))
_ARTICLES = frozenset(("a", "an", "the", "'s", "’s"))
_MODIFIERS = frozenset(("amod", "compound", "nmod", "nummod", "poss"))
_FRAME_WIDTH = 3
_SHORT_CLAIM = 5
"""Content words. A longer sentence makes several claims, and only the phrase's own clause counts."""
_REACH = 40
_MOST_MENTIONS = 60


class _Spanned(Protocol):
    @property
    def span(self) -> range: ...


Mention = TypeVar("Mention", bound=_Spanned)


class Fit(NamedTuple):
    framed: bool
    """The same words stand on both sides."""
    role: bool
    """The phrases depend on the same word in the same way."""
    predicate: bool
    """The nearest verbs above them mean the same."""
    share: float
    """How much of the rest of the hypothesis is in the text's sentence."""

    @property
    def score(self) -> float:
        return 2 * self.framed + self.role + 1.5 * self.predicate + 2 * self.share


def fit_of(pair: AnnotatedPair, in_text: range, in_hypothesis: range, book: RuleBook) -> Fit:
    text, hypothesis = pair.text, pair.hypothesis
    t, h = top_of(text, in_text), top_of(hypothesis, in_hypothesis)
    (text_role, text_governor), (role, governor) = role_of(text, t), role_of(hypothesis, h)
    return Fit(
        _framed(text, in_text, hypothesis, in_hypothesis),
        text_role == role and alike(pair, text_governor, governor, book),
        _same_predicate(pair, in_text, in_hypothesis, book),
        share_of(pair, in_text, in_hypothesis),
    )


def framing_words(pair: AnnotatedPair, in_hypothesis: Sequence[int]) -> list[int]:
    """Words round a phrase that the text lacks, but that only frame the fact or rename the text's event."""
    return [
        h
        for h in _around(pair.hypothesis, in_hypothesis)
        if (token := pair.hypothesis[h]).lemma not in pair.text.positions_by_lemma
        and (token.lemma in _framing() or (token.lemma in _events() and _places_of(pair.text, token)))
    ]


def _same_predicate(pair: AnnotatedPair, in_text: range, in_hypothesis: range, book: RuleBook) -> bool:
    given, claimed = _event_of(pair.text, in_text), _event_of(pair.hypothesis, in_hypothesis)
    if given and claimed:
        return given == claimed
    t = predicate_of(pair.text, top_of(pair.text, in_text))
    return alike(pair, t, predicate_of(pair.hypothesis, top_of(pair.hypothesis, in_hypothesis)), book)


def _event_of(passage: Passage, span: range) -> str:
    """As in `20 dead`, `the toll rose to 20` and `killed 20`."""
    verb = predicate_of(passage, top_of(passage, span))
    near = [p for p in (span.stop, span.stop + 1) if p < len(passage) and passage[p].pos != "PROPN"]
    if near and passage[near[0]].lemma not in _framing():
        near = near[:1]
    if verb != ROOT:
        near += [*passage.dependents(verb, "nsubj"), verb]
    return next((event for p in near if (event := _events().get(passage[p].lemma))), "")


@cache
def _events() -> dict[str, str]:
    return meanings("slots", "events")


@cache
def _framing() -> frozenset[str]:
    return frozenset(lists("slots", "words")["framing"])


def alike(pair: AnnotatedPair, t: int, h: int, book: RuleBook) -> bool:
    if ROOT in (t, h):
        return False
    if pair.text[t].lemma == pair.hypothesis[h].lemma:
        return True
    rule = book.between(pair.text[t], pair.hypothesis[h])
    return rule is not None and rule.kind is not Kind.CONTRADICTION and rule.probability >= 0.7


def top_of(passage: Passage, span: Sequence[int]) -> int:
    """The word nearest to the root; of several, the last."""
    tops = [position for position in span if passage.tokens[position].head not in span]
    if len(tops) == 1:
        return tops[0]
    return min(tops, key=lambda position: (len(list(passage.ancestors(position))), -position))


def role_of(passage: Passage, position: int) -> tuple[str, int]:
    """A word's relation or preposition, and the word that it depends on."""
    token = passage[position]
    while token.dep == "conj" and token.head != ROOT:
        token = passage[token.head]
    if token.dep == "pobj" and token.head != ROOT:
        return passage[token.head].lemma, passage[token.head].head
    return "modifier" if token.dep in _MODIFIERS else token.dep, token.head


def predicate_of(passage: Passage, position: int) -> int:
    for above in passage.ancestors(position):
        if passage[above].pos == "VERB":
            return above
        if passage[above].pos == "AUX":
            return next(iter(passage.dependents(above, "acomp")), above)
        if participles := [
            p for p in passage.dependents(above, "acl") if passage[p].head == passage[position].head
        ]:
            return participles[0]
    return ROOT


def _framed(text: Passage, in_text: range, hypothesis: Passage, in_hypothesis: range) -> bool:
    shared = []
    for text_side, side in (
        (range(in_text.start - 1, -1, -1), range(in_hypothesis.start - 1, -1, -1)),
        (range(in_text.stop, len(text)), range(in_hypothesis.stop, len(hypothesis))),
    ):
        wanted = _neighbours(hypothesis, side)
        if wanted != _neighbours(text, text_side)[: len(wanted)]:
            return False
        shared += wanted
    return bool(shared)


def _neighbours(passage: Passage, positions: range) -> list[str]:
    lemmas = []
    for position in positions:
        token = passage.tokens[position]
        if token.lemma not in _ARTICLES and token.pos != "PUNCT":
            lemmas.append(token.lemma)
            if len(lemmas) == _FRAME_WIDTH:
                break
    return lemmas


def share_of(pair: AnnotatedPair, in_text: range, in_hypothesis: range) -> float:
    tokens, sentence = pair.text.tokens, pair.text[in_text.start].sentence
    found = []
    around = _around(pair.hypothesis, in_hypothesis)
    if len(around) > _SHORT_CLAIM:
        clause = clause_words(pair.hypothesis, top_of(pair.hypothesis, in_hypothesis))
        around = [h for h in around if h in clause] or around
    for h in around:
        token = pair.hypothesis.tokens[h]
        runs = _places_of(pair.text, token)
        if runs or token.lemma not in _framing():
            near = any(
                tokens[place].sentence == sentence
                for places in runs
                for place in _either_side(places, in_text.start)
            )
            # A name is often given once, and then referred to.
            elsewhere = 0.75 if token.pos == "PROPN" else 0.25
            found.append(1 if near else elsewhere * bool(runs))
    return sum(found) / len(found) if found else 0.75


def _either_side(places: list[int], position: int) -> list[int]:
    at = bisect_left(places, position)
    return places[max(at - 1, 0) : at + 1]


def _around(passage: Passage, span: Sequence[int]) -> list[int]:
    """The other content words of a phrase's sentence."""
    tokens, sentence = passage.tokens, passage[span[0]].sentence
    return [
        position
        for position in range(max(span[0] - _REACH, 0), min(span[-1] + _REACH, len(tokens)))
        if tokens[position].pos in CONTENT and tokens[position].sentence == sentence and position not in span
    ]


def _places_of(passage: Passage, token: Token) -> list[list[int]]:
    """The positions of the word, and of each that reports the same kind of event."""
    event = _events().get(token.lemma)
    words = lists("slots", "events")[event] if event else (token.lemma, token.form.lower())
    return [places for word in words if (places := passage.positions_by_lemma.get(word))]


def nearest(pair: AnnotatedPair, mentions: list[Mention], claim: range) -> list[Mention]:
    """Of a long text's many mentions, those in the sentences that share most with the claim's."""
    if len(mentions) <= _MOST_MENTIONS:
        return mentions
    text = pair.text
    shared: Counter[int] = Counter()
    for lemma in {pair.hypothesis[h].lemma for h in (*claim, *_around(pair.hypothesis, claim))}:
        places = text.positions_by_lemma.get(lemma, ())
        shared.update({text[place].sentence for place in places})
    return sorted(mentions, key=lambda mention: -shared[text[mention.span.start].sentence])[:_MOST_MENTIONS]
