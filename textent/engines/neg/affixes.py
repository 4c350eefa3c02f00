"""Words that differ by a negative affix: safe and unsafe, harmful and harmless."""

from collections.abc import Iterator
from typing import NamedTuple

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.passage import Token
from textent.edits import Relation
from textent.engines.polarity import polarity_at
from textent.engines.slots import Slots, is_predicate
from textent.rules.book import RuleBook
from textent.rules.rule import Kind

_SURE_PREFIXES = ("un", "non")
_PREFIXES = (*_SURE_PREFIXES, "in", "im", "il", "ir", "dis")


class AffixChange(NamedTuple):
    text: int
    hypothesis: int
    relation: Relation


def differ_by_affix(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    if long.endswith("less"):
        return short == long[:-4] + "ful"
    return long.endswith(short) and long[: -len(short)] in _PREFIXES


def affix_changes(pair: AnnotatedPair, book: RuleBook) -> Iterator[AffixChange]:
    text, hypothesis, alignment = pair.text, pair.hypothesis, pair.alignment
    for h, token in enumerate(hypothesis.tokens):
        if h in alignment or len(token.form) < 3 or token.pos == "PROPN":
            continue
        for t in _affixed(pair, token):
            if (
                t not in alignment.values()
                and _is_negative(text[t], token, book)
                and Slots(pair).is_same(t, h)
            ):
                # Unlocking is not just any failure to lock.
                denies = text[t].pos != "VERB" and is_predicate(text, t)
                relation = Relation.NEGATION if denies else Relation.EXCLUSION
                yield AffixChange(t, h, polarity_at(text, t).project(relation))
                break


def _affixed(pair: AnnotatedPair, token: Token) -> Iterator[int]:
    places = pair.text.positions_by_lemma
    word = token.lemma
    others = [prefix + word for prefix in _PREFIXES]
    if word.startswith(_PREFIXES):
        others += [word.removeprefix(prefix) for prefix in _PREFIXES if word.startswith(prefix)]
    if word.endswith(("less", "ful")):
        others.append(word[:-4] + "ful" if word.endswith("less") else word[:-3] + "less")
    for other in others:
        yield from places.get(other, ())


def _is_negative(one: Token, other: Token, book: RuleBook) -> bool:
    """Income is no lack of coming, so a doubtful prefix needs a rule behind it."""
    if one.pos in ("ADJ", "ADV") and max(one.lemma, other.lemma, key=len).startswith(_SURE_PREFIXES):
        return True
    rule = book.between(one, other)
    return rule is not None and rule.kind is Kind.CONTRADICTION
