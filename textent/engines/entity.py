"""Variants of a name, acronyms, demonyms, places within places, and a different name in the same role."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from textent.annotation.corpus import AnnotatedPair
from textent.edits import Relation
from textent.engines.engine import Finding
from textent.engines.facts.comparisons import SHAKY, Comparison, Link, finding_of
from textent.engines.facts.gazetteer import gazetteer
from textent.engines.facts.name_roles import is_locative, said_of, titles_of, venue_of
from textent.engines.facts.names import (
    OTHER,
    PEOPLE,
    PERSON,
    PLACE,
    Name,
    is_name_word,
    lies_within,
    names_in,
    places_in,
    plain,
    same_referent,
    titles,
)
from textent.engines.facts.slots import fit_of, nearest, share_of, top_of
from textent.engines.specialised import NOTHING, SpecialisedEngine, relation_of
from textent.rules.book import RuleBook, rule_book, rule_sources
from textent.rules.rule import Match

_OPENING = 5
"""Words that share this many letters at the start may be forms of one name."""


@dataclass(kw_only=True)
class EntityEngine(SpecialisedEngine):
    name = "entity"
    span = 0.8
    needs_parse = True
    english_only = True

    def examine(self, pair: AnnotatedPair) -> Finding:
        present = pair.text.positions_by_lemma
        missing = {
            position
            for position, token in enumerate(pair.hypothesis.tokens)
            if token.lemma not in present and is_name_word(token, position)
        }
        if missing:
            forms = {token.form.lower() for token in pair.text.tokens}
            missing = {h for h in missing if pair.hypothesis[h].form.lower() not in forms}
        if not missing:
            return NOTHING
        claimed = names_in(pair.hypothesis)
        repeated = {name.key for name in claimed if missing.isdisjoint(name.span)}
        given = names_in(pair.text)
        return finding_of(
            pair,
            [
                self._by_own_rule(pair, claim)
                or self._compare(pair, nearest(pair, given, claim.span), repeated, claim, missing)
                for claim in claimed
                if not missing.isdisjoint(claim.span)
            ],
        )

    def _compare(
        self, pair: AnnotatedPair, given: list[Name], repeated: set[str], claim: Name, missing: set[int]
    ) -> Comparison | None:
        agreeing = [
            (name, link)
            for name in given
            if (link := same_referent(name, claim) or _within(pair, name, claim))
        ]
        agreeing = agreeing or [
            (place, link)
            for name in (given if gazetteer().is_place(claim.key) else ())
            for place in places_in(name)
            if (link := same_referent(place, claim))
        ]
        if agreeing:
            name, link = agreeing[0]
            if len(agreeing) > 1:
                name, link = max(agreeing, key=lambda found: self._fit_score(pair, found[0], claim))
            return Comparison(name.span, claim.span, link, rewrites=name.key not in repeated)
        if all(plain(pair.hypothesis[h].form) in titles() for h in missing.intersection(claim.span)):
            return None
        namesakes = [name for name in given if name.core[-1] == claim.core[-1]]
        if claim.kind == PERSON and namesakes and all(len(name.core) == 1 for name in namesakes):
            link = Link(Relation.EQUIVALENT, "a fuller form of the name", 0.7)
            return Comparison(namesakes[0].span, claim.span, link)
        for name in given:
            if _may_rival(name, claim) and self._same_role(pair, name, claim, name.key in repeated):
                return Comparison(name.span, claim.span, _rivalry(name, claim))
        if not claim.recognised:
            return None
        openings = {word[:_OPENING] for name in given for word in name.core}
        partly = any(h not in missing and pair.hypothesis[h].form[0].isupper() for h in claim.span)
        partly = partly or any(word[:_OPENING] in openings for word in claim.core)
        link = Link(
            Relation.REVERSE, "the text does not name it", SHAKY if partly or claim.kind == PEOPLE else 0.9
        )
        return Comparison((), claim.span, link)

    def _fit_score(self, pair: AnnotatedPair, name: Name, claim: Name) -> float:
        return fit_of(pair, name.span, claim.span, self.rule_book).score

    def _same_role(self, pair: AnnotatedPair, name: Name, claim: Name, repeated: bool) -> bool:
        if share_of(pair, name.span, claim.span) < 0.7:
            return False
        if (fit := fit_of(pair, name.span, claim.span, self.rule_book)).framed:
            return True
        listed = pair.text[top := top_of(pair.text, name.span)].dep == "conj" or pair.text.dependents(
            top, "conj"
        )
        comparable = name.recognised and claim.recognised and _kind(name) == _kind(claim)
        if repeated or listed or fit.share < 0.8:
            return False
        if all(gazetteer().is_place(each.key) for each in (name, claim)):
            for tie in (said_of, venue_of):
                if tie(pair.text, name) & tie(pair.hypothesis, claim):
                    return True
        return comparable and (
            fit.role
            or bool(titles_of(pair.text, name, unique=False) & titles_of(pair.hypothesis, claim, unique=True))
        )

    def _by_own_rule(self, pair: AnnotatedPair, claim: Name) -> Comparison | None:
        if (book := self._own_rules) is None:
            return None
        matches = book.phrase_matches(pair.text, pair.hypothesis) + [
            Match(rule, (t,), (h,))
            for h in claim.span
            for t, token in enumerate(pair.text.tokens)
            if (rule := book.between(token, pair.hypothesis[h]))
        ]
        for rule, in_text, in_hypothesis in matches:
            if any(h in claim.span for h in in_hypothesis):
                relation = relation_of(rule)
                return Comparison(
                    in_text, in_hypothesis, Link(relation, str(rule), rule.probability, rule.source)
                )
        return None

    @cached_property
    def _own_rules(self) -> RuleBook | None:
        files = [str(source) for source in rule_sources(self.rules) if isinstance(source, Path)]
        return rule_book(files) if files else None


def _within(pair: AnnotatedPair, name: Name, claim: Name) -> Link | None:
    """The mayor of Lyon is not the mayor of France, but who lives in Lyon lives in France."""
    if lies_within(name, claim) and is_locative(pair.text, name) and is_locative(pair.hypothesis, claim):
        return Link(Relation.FORWARD, "a place within it", 0.85, "wordnet")
    return None


def _kind(name: Name) -> str:
    return PLACE if name.kind == OTHER and gazetteer().is_place(name.key) else name.kind


def _may_rival(name: Name, claim: Name) -> bool:
    if set(name.core) <= set(claim.core) and not gazetteer().is_place(claim.key):
        return False
    kinds = {_kind(name), _kind(claim)}
    return (
        len(kinds) == 1
        or (OTHER in kinds and PEOPLE not in kinds)
        or all(gazetteer().is_place(n.key) for n in (name, claim))
    )


def _rivalry(name: Name, claim: Name) -> Link:
    if lies_within(claim, name, in_any_sense=True):
        return Link(Relation.REVERSE, "the text names only the wider place", 0.9, "wordnet")
    if lies_within(name, claim, in_any_sense=True):
        return Link(
            Relation.INDEPENDENT, "what holds of a place may not hold of its region", SHAKY, "wordnet"
        )
    known = gazetteer().is_place(name.key), gazetteer().is_place(claim.key)
    if (
        _kind(name) == _kind(claim) == PLACE
        and known[0] != known[1]
        and any(gazetteer().is_region(each.key) for each in (name, claim))
    ):
        return Link(Relation.INDEPENDENT, "one place may lie within the other", 0.8)
    return Link(Relation.EXCLUSION, "a different name in the same role", 0.85 if all(known) else 0.75)
