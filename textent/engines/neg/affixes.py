"""Words that differ by a negative affix: safe and unsafe, harmful and harmless."""

from collections.abc import Iterator
from typing import NamedTuple

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.inflection import possible_lemmas
from textent.annotation.passage import Passage, Token
from textent.edits import Relation
from textent.engines.polarity import polarity_at
from textent.engines.slots import Slots, is_predicate
from textent.rules.book import RuleBook
from textent.rules.rule import Kind

_SURE_PREFIXES = ("un", "non")
_PREFIXES = (*_SURE_PREFIXES, "in", "im", "il", "ir", "dis")


class AffixChange(NamedTuple):
    text: tuple[int, ...]
    hypothesis: tuple[int, ...]
    relation: Relation


def differ_by_affix(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    if long.endswith("less"):
        return short == long[:-4] + "ful"
    return long.endswith(short) and long[: -len(short)] in _PREFIXES


def affix_changes(pair: AnnotatedPair, book: RuleBook) -> Iterator[AffixChange]:
    text, hypothesis, alignment = pair.text, pair.hypothesis, pair.alignment
    if "non" in text.positions_by_lemma or "non" in hypothesis.positions_by_lemma:
        for h, t in alignment.items():
            ours, theirs = _with_prefix(text, t), _with_prefix(hypothesis, h)
            if len(ours) != len(theirs) and hypothesis[h].form != "-":
                yield _change(text, ours, theirs)
    for h, token in enumerate(hypothesis.tokens):
        if h in alignment or len(token.form) < 3 or token.pos == "PROPN":
            continue
        for t in affixed_forms(text, token):
            if (
                t not in alignment.values()
                and _is_negative(text[t], token, book)
                and Slots(pair).is_same(t, h)
            ):
                yield _change(text, (t,), (h,))
                break


def _change(text: Passage, ours: tuple[int, ...], theirs: tuple[int, ...]) -> AffixChange:
    # Unlocking is not just any failure to lock.
    denies = text[ours[-1]].pos != "VERB" and is_predicate(text, ours[-1])
    relation = polarity_at(text, ours[-1]).project(Relation.NEGATION if denies else Relation.EXCLUSION)
    return AffixChange(ours, theirs, relation)


def _with_prefix(passage: Passage, word: int) -> tuple[int, ...]:
    """The three tokens of "non-toxic"."""
    prefixed = word > 1 and passage[word - 1].form == "-" and passage[word - 2].lemma == "non"
    return (word - 2, word - 1, word) if prefixed else (word,)


def affixed_forms(passage: Passage, token: Token) -> Iterator[int]:
    """Where the passage has this word with one affix more or less."""
    places = passage.positions_by_lemma
    word = token.lemma
    others = [prefix + word for prefix in _PREFIXES]
    if word.startswith(_PREFIXES):
        others += [word.removeprefix(prefix) for prefix in _PREFIXES if word.startswith(prefix)]
    if word.endswith(("less", "ful")):
        others.append(word[:-4] + "ful" if word.endswith("less") else word[:-3] + "less")
    if token.tag == "VBN":
        others.append("un" + token.form.lower())
    elif word.startswith("un") and word.endswith("ed"):
        participles = (t for lemma in possible_lemmas(word[2:]) for t in places.get(lemma, ()))
        yield from sorted(t for t in participles if passage[t].tag == "VBN")
    for other in others:
        yield from places.get(other, ())


def _is_negative(one: Token, other: Token, book: RuleBook) -> bool:
    """Income is no lack of coming, so a doubtful prefix needs a rule behind it."""
    longer = max(one, other, key=lambda token: len(token.lemma))
    if longer.pos in ("ADJ", "ADV") and longer.lemma.startswith(_SURE_PREFIXES):
        return True
    rule = book.between(one, other)
    return rule is not None and rule.kind is Kind.CONTRADICTION
