"""Pairings that take several nodes at once: rules between phrases, patterns, lifetimes and negative adjectives."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import product

import numpy as np

from textent import lexicon
from textent.analysis.affixes import DENIES
from textent.analysis.alignment.pairings import ENTAILING, Pairing, Pairings
from textent.analysis.embedding import is_affirmed
from textent.analysis.facts import IS, WHEN, Analysis
from textent.analysis.inference import Inference
from textent.analysis.patterns import PatternIndex
from textent.analysis.periods import compare_times
from textent.analysis.phrases import lower_words
from textent.analysis.scope import is_definite, phrase_scope
from textent.analysis.thesaurus import Thesaurus, inference_of
from textent.analysis.times import Time
from textent.annotation.dependencies import OBJECT, SUBJECT
from textent.annotation.passage import ROOT, Passage
from textent.edits import Phenomenon, Relation
from textent.lexicon.language import Language
from textent.rules.files import read_rule_file
from textent.rules.patterns import PatternRule
from textent.rules.rule import Kind
from textent.rules.table import PHRASE_ANCHOR, WordTable

_BY_ENGINE = {"syntax": Phenomenon.SYNTAX, "passive": Phenomenon.VOICE, "modal": Phenomenon.EMBEDDING}
_LACKING = re.compile(r"(\w{3,})less")
_IMPOSSIBLE = re.compile(r"(?:un|in|im|ir)(\w{3,})[ai]ble")
_DASHES = ("-", "–", "—", "--")
Phrase = tuple[int, tuple[int, ...]]
"""A node, and the words of a phrase that it heads."""


def bridges(pairings: Pairings) -> dict[int, list[Pairing]]:
    """Return the pairings of several nodes, listed under each of their nodes in the hypothesis."""
    text, hypothesis = pairings.text, pairings.hypothesis
    found = list(_phrases(text, hypothesis, pairings.thesaurus))
    if text.parsed:
        found += [*_patterns(pairings), *_same_words(text, hypothesis), *_lifetimes(pairings)]
        found += [*_instances(text, hypothesis), *_imitations(text, hypothesis)]
        for find in (_negative_adjectives, _hyphenated_negatives):
            found += [*find(hypothesis, text, False), *find(text, hypothesis, True)]
    by_node: dict[int, list[Pairing]] = {}
    for pairing in found:
        if ROOT not in (pairing.t, pairing.h):
            for node in {pairing.h, *hypothesis.nodes_in(pairing.hypothesis)}:
                by_node.setdefault(node, []).append(pairing)
    return by_node


def _head(analysis: Analysis, words: tuple[int, ...]) -> int:
    nodes = analysis.nodes_in(words)
    return next((node for node in reversed(nodes) if analysis.parents[node] not in nodes), ROOT)


def _phrases(text: Analysis, hypothesis: Analysis, thesaurus: Thesaurus) -> Iterator[Pairing]:
    language = thesaurus.book.language
    for table in thesaurus.book.tables:
        partners = _partners(table)
        keys = _keys(table, hypothesis.passage, language) if partners else ()
        if not (needed := {other for key in keys for other in partners.get(key, ())}):
            continue
        if needed.isdisjoint(_keys(table, text.passage, language)):
            continue
        found = [
            (*match, False) for match in table.phrase_matches(text.passage, hypothesis.passage, language)
        ]
        found += [
            (rule, ours, theirs, True)
            for rule, theirs, ours in table.phrase_matches(hypothesis.passage, text.passage, language)
            if rule.kind is not Kind.SYNONYM
        ]
        for rule, ours, theirs, backward in found:
            t, h = _head(text, ours), _head(hypothesis, theirs)
            if ROOT not in (t, h):
                phenomenon = Phenomenon.NAME if hypothesis.is_name(h) else Phenomenon.WORD
                yield Pairing(t, h, ours, theirs, phenomenon, inference_of(rule, backward=backward))


def _keys(table: WordTable, passage: Passage, language: Language) -> set[int]:
    return {key for token in passage.tokens for key in table.listed_keys(token, language)}


@lru_cache(maxsize=32)
def _partners(table: WordTable) -> dict[int, set[int]]:
    """Map the anchor word of each side of a phrase rule to the anchor words of the other sides."""
    entries = np.flatnonzero(table.kinds == PHRASE_ANCHOR)
    sources = np.searchsorted(table.starts, entries, side="right") - 1
    partners: dict[int, set[int]] = {}
    for one, other in zip(sources.tolist(), table.targets[entries].tolist(), strict=True):
        partners.setdefault(one, set()).add(other)
        partners.setdefault(other, set()).add(one)
    return partners


def _patterns(pairings: Pairings) -> Iterator[Pairing]:
    text, hypothesis, thesaurus = pairings.text, pairings.hypothesis, pairings.thesaurus

    def agree(h: int, t: int) -> bool:
        return any(pairings.of(alias, h).merit >= ENTAILING for alias in text.aliases(t))

    for rule, before, after, engine in _pattern_index(thesaurus).instances(text.passage, hypothesis.passage):
        shared = sorted(before.variables.keys() & after.variables.keys())
        arguments = {
            hypothesis.stand_in(after.variables[v]): text.stand_in(before.variables[v]) for v in shared
        }
        unbound = [word for variable, word in after.variables.items() if variable not in shared]
        free = [word for head in unbound for word in hypothesis.passage.subtree(head)]
        h, predicate = hypothesis.stand_in(after.anchors[0]), before.anchors[0]
        sides = tuple(sorted(before.anchors)), tuple(sorted({*after.anchors, *free}))
        if ROOT in (*arguments, *arguments.values()) or not all(agree(*both) for both in arguments.items()):
            continue
        counted = [t for node, t in arguments.items() if hypothesis.amounts_of(node)]
        if predicate in counted and not _is_whole(text, predicate):
            continue
        if hypothesis.tokens[after.anchors[0]].lemma == "have" and _is_parted_with(text, predicate):
            continue
        others = map(hypothesis.stand_in, unbound)
        if not any(agree(other, text.stand_in(t)) for other in others for t in before.variables.values()):
            t = arguments.get(h, text.stand_in(predicate))
            yield Pairing(t, h, *sides, _BY_ENGINE[engine], inference_of(rule), arguments, predicate)


def _is_parted_with(analysis: Analysis, noun: int) -> bool:
    """Return whether a thing is sold, lost or the like, so that its owner may have it no more."""
    token = analysis.tokens[noun]
    is_object = token.dep in ("dobj", "nsubjpass")
    return is_object and analysis.tokens[token.head].lemma in lexicon.words("verbs.parting")


def _is_whole(analysis: Analysis, noun: int) -> bool:
    """Return whether a count is of all there are, as in "its twelve moons" but not in "twelve of its moons"."""
    return is_definite(analysis.passage, noun) and noun not in analysis.parts.values()


@lru_cache(maxsize=16)
def _pattern_index(thesaurus: Thesaurus) -> PatternIndex:
    return PatternIndex([*thesaurus.book.patterns, *(_builtin_patterns() if thesaurus.has_builtin else ())])


@cache
def _builtin_patterns() -> list[PatternRule]:
    def as_builtin(pattern: PatternRule) -> PatternRule:
        readings = [(replace(rule, source="builtin"), left, right) for rule, left, right in pattern.readings]
        return replace(pattern, readings=tuple(readings))

    rules = read_rule_file(lexicon.FOLDER / "patterns.yaml")
    return [as_builtin(rule) for rule in rules if isinstance(rule, PatternRule)]


def _facing(is_text: bool, one: Phrase, other: Phrase) -> Pairing:
    """Return the pairing of two phrases. `is_text` tells whether the first is the text's."""
    (t, ours), (h, theirs) = (one, other) if is_text else (other, one)
    return Pairing(t, h, ours, theirs)


def _same_words(text: Analysis, hypothesis: Analysis) -> Iterator[Pairing]:
    """Pair equal runs of words that only one side reads as one name, amount or time."""
    for one, other in ((hypothesis, text), (text, hypothesis)):
        ours, theirs = lower_words(one.passage), lower_words(other.passage)
        for node, mention in one.mentions.items():
            span = tuple(mention.span)
            for end in other.places(one.tokens[span[-1]].lemma) if len(span) > 1 else ():
                words = tuple(range(end + 1 - len(span), end + 1))
                if words[0] >= 0 and theirs[words[0] : end + 1] == ours[span[0] : span[-1] + 1]:
                    nodes = other.nodes_in(words)
                    if len(nodes) > 1 and all(set(other.words(each)) <= set(words) for each in nodes):
                        yield _facing(one is text, (node, span), (_head(other, words), words))


def _imitations(text: Analysis, hypothesis: Analysis) -> Iterator[Pairing]:
    """Pair the text's "toy gun" with the hypothesis's "toy"."""
    for lemma in sorted(
        lexicon.words("grammar.imitations").intersection(hypothesis.passage.positions_by_lemma)
    ):
        for t, h in product(text.places(lemma), hypothesis.places(lemma)):
            modifies_next = text.tokens[t].head == t + 1 and text.is_node(t + 1)
            if modifies_next and hypothesis.tokens[h].dep not in ("compound", "amod"):
                inference = Inference(Relation.FORWARD, f"a {lemma} X is a {lemma}", 0.95)
                yield Pairing(t + 1, hypothesis.node_at[h], (t, t + 1), (h,), Phenomenon.WORD, inference)


def _instances(text: Analysis, hypothesis: Analysis) -> Iterator[Pairing]:
    """Pair the text's "every pilot" or "no pilot" with the hypothesis's "Ann", if the text calls Ann a pilot."""
    for noun in [noun for noun, found in text.quantifiers.items() if found.force in ("all", "no")]:
        for member in _members(text, noun):
            for h in hypothesis.nodes_in(hypothesis.places(text.tokens[member].lemma)):
                if _lemmas(text, member) == _lemmas(hypothesis, h):
                    ours, theirs = _phrase(text, noun), _phrase(hypothesis, h)
                    rule = f"the text says that {hypothesis.passage.phrase(theirs)} is one of these"
                    yield Pairing(
                        noun, h, ours, theirs, Phenomenon.QUANTIFIER, Inference(Relation.REVERSE, rule, 0.9)
                    )


def _members(text: Analysis, noun: int) -> Iterator[int]:
    """Yield the nodes of which the text says elsewhere that they are such as this noun describes."""
    for kind in text.nodes_in(text.places(text.tokens[noun].lemma)):
        for fact in (
            text.facts_under(kind) if kind != noun and _lemmas(text, noun) <= _lemmas(text, kind) else ()
        ):
            is_member = fact.role == IS and text.force(fact.head) in ("one", "the", "all")
            if is_member and (fact.clause == ROOT or is_affirmed(text.passage, fact.clause)):
                yield fact.head


def _phrase(side: Analysis, noun: int) -> tuple[int, ...]:
    return tuple(sorted(word for word in phrase_scope(side.passage, noun) if side.node_at[word] != ROOT))


def _lemmas(side: Analysis, noun: int) -> set[str]:
    return {side.tokens[word].lemma for word in _phrase(side, noun)}


def _lifetimes(pairings: Pairings) -> Iterator[Pairing]:
    """Pair the dates of the text's "Curie (1867-1934)" with the hypothesis's "born in 1867" or "died in 1934"."""
    text, hypothesis = pairings.text, pairings.hypothesis
    for verb in hypothesis.nodes:
        if not (end := lexicon.meanings("times.life").get(hypothesis.tokens[verb].lemma)):
            continue
        for person, when in product(
            hypothesis.fillers(verb, SUBJECT, OBJECT), hypothesis.fillers(verb, WHEN)
        ):
            claim = hypothesis.mentions.get(when)
            for name in pairings.candidates(person):
                for node, time in _lifetime(text, name.text[-1] + 1)[end == "last" :][:1]:
                    if isinstance(claim, Time) and (inference := compare_times(time, claim)):
                        sides = tuple(time.span), tuple(sorted((verb, *claim.span)))
                        yield Pairing(
                            node, verb, *sides, Phenomenon.TIME, inference, {person: name.t}, name.t
                        )


def _lifetime(text: Analysis, bracket: int) -> list[tuple[int, Time]]:
    """Return the first and the last date, each with its node, if a span of dates opens at this bracket."""
    words = lower_words(text.passage)
    if words[bracket : bracket + 1] != ("(",) or bracket + 1 == len(words):
        return []
    if not isinstance(first := text.mentions.get(node := text.node_at[bracket + 1]), Time):
        return []
    if first.bound == "throughout":
        return [(node, Time(first.span, ({"year": (year, year)},), "")) for year in first.readings[0]["year"]]
    dash = first.span.stop
    if dash + 1 < len(words) and words[dash] in _DASHES:
        last = text.mentions.get(other := text.node_at[dash + 1])
        return [(node, first), (other, last)] if isinstance(last, Time) else []
    return []


def _negative_adjectives(negative: Analysis, other: Analysis, is_text: bool) -> Iterator[Pairing]:
    """Pair one side's "is homeless" with the other's "has a home", and "is unreadable" with "can be read"."""
    for adjective in [
        node for node in negative.nodes if negative.tokens[node].lemma.endswith(("less", "ble"))
    ]:
        lemma = negative.tokens[adjective].lemma
        if not (paraphrases := list(_paraphrases(other, lemma))):
            continue
        facts = [fact for fact in negative.facts_under(adjective) if fact.role == IS and fact.clause != ROOT]
        for fact, (verb, words, bearer) in product(facts, paraphrases):
            pairing = _facing(is_text, (adjective, (adjective,)), (verb, words))
            pairing.arguments = {bearer: fact.head} if is_text else {fact.head: bearer}
            pairing.predicate = fact.clause if is_text else verb
            yield _denying(pairing, other.passage.phrase(words).lower(), lemma)


def _hyphenated_negatives(negative: Analysis, other: Analysis, is_text: bool) -> Iterator[Pairing]:
    """Pair one side's "non-violent", which the parser splits into three words, with the other's "violent"."""
    for prefix in negative.places("non"):
        words = tuple(range(prefix, min(prefix + 3, len(negative.tokens))))
        lemma = negative.tokens[words[-1]].lemma
        for word in other.places(lemma):
            if other.tokens[word - 1].form != "-" == negative.tokens[words[-1] - 1].form:
                pairing = _facing(is_text, (_head(negative, words), words), (other.node_at[word], (word,)))
                yield _denying(pairing, lemma, f"non-{lemma}")


def _denying(pairing: Pairing, positive: str, negative: str) -> Pairing:
    inference = Inference(Relation.NEGATION, f"{positive} ⇏ {negative} (negative affix)", DENIES)
    return replace(pairing, phenomenon=Phenomenon.NEGATION, inference=inference)


def _paraphrases(side: Analysis, adjective: str) -> Iterator[tuple[int, tuple[int, ...], int]]:
    """Yield each verb that spells out an adjective's stem, with the words that do so and what they are said of."""
    passage = side.passage
    if match := _LACKING.fullmatch(adjective):
        for verb in side.nodes_in(side.places("have")):
            nouns = [noun for noun in side.fillers(verb, OBJECT) if passage[noun].lemma == match[1]]
            yield from (
                (verb, (verb, noun), who) for noun, who in product(nouns, side.fillers(verb, SUBJECT))
            )
    elif match := _IMPOSSIBLE.fullmatch(adjective):
        for verb in side.nodes_in(side.places(match[1]) + side.places(match[1] + "e")):
            modals = [
                word for word in passage.dependents(verb, "aux") if passage[word].lemma in ("can", "could")
            ]
            if modals and not side.fillers(verb, SUBJECT):
                yield from ((verb, (*modals, verb), what) for what in side.fillers(verb, OBJECT))
