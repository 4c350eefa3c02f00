"""Pairings that take several nodes at once: rules between phrases, patterns, lifetimes and packed adjectives."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from itertools import product

import numpy as np

from textent import lexicon
from textent.analysis.affixes import DENIES
from textent.analysis.alignment.pairings import Pairing, Pairings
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
from textent.annotation.language import Language
from textent.annotation.passage import ROOT, Passage
from textent.edits import Phenomenon, Relation
from textent.rules.files import read_rule_file
from textent.rules.patterns import PatternRule
from textent.rules.rule import Kind
from textent.rules.table import PHRASE_ANCHOR, WordTable

_BY_ENGINE = {"syntax": Phenomenon.SYNTAX, "passive": Phenomenon.VOICE, "modal": Phenomenon.EMBEDDING}
_LACKING = re.compile(r"(\w{3,})less")
_IMPOSSIBLE = re.compile(r"(?:un|in|im|ir)(\w{3,})[ai]ble")
_DASHES = ("-", "–", "—", "--")


def bridges(pairings: Pairings) -> dict[int, list[Pairing]]:
    """By each of their nodes in the hypothesis."""
    text, hypothesis = pairings.text, pairings.hypothesis
    found = list(_phrases(text, hypothesis, pairings.thesaurus))
    if text.parsed:
        found += _patterns(pairings)
        found += [
            *_same_words(text, hypothesis),
            *_lifetimes(pairings),
            *_instances(pairings),
            *_imitations(text, hypothesis),
            *_packed_adjectives(text, hypothesis),
            *_hyphened_negatives(text, hypothesis),
        ]
    by_node: dict[int, list[Pairing]] = {}
    for pairing in found:
        if ROOT not in (pairing.t, pairing.h):
            for node in {pairing.h, *nodes_in(hypothesis, pairing.hypothesis)}:
                by_node.setdefault(node, []).append(pairing)
    return by_node


def nodes_in(analysis: Analysis, words: Iterable[int]) -> list[int]:
    return [word for word in words if analysis.node_at[word] == word]


def _head(analysis: Analysis, words: tuple[int, ...]) -> int:
    nodes = nodes_in(analysis, words)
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
    """For the telling word of each side of a phrase rule, those of the other sides."""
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
        return any(pairings.of(alias, h).merit > 0.8 for alias in text.aliases(t))

    for rule, before, after, engine in _pattern_index(thesaurus).instances(text.passage, hypothesis.passage):
        shared = before.variables.keys() & after.variables.keys()
        arguments = {
            hypothesis.stand_in(after.variables[v]): text.stand_in(before.variables[v]) for v in shared
        }
        free = [
            w for v in after.variables.keys() - shared for w in hypothesis.passage.subtree(after.variables[v])
        ]
        h, predicate = hypothesis.stand_in(after.anchors[0]), before.anchors[0]
        sides = tuple(sorted(before.anchors)), tuple(sorted({*after.anchors, *free}))
        if ROOT in (*arguments, *arguments.values()) or not all(agree(*both) for both in arguments.items()):
            continue
        counted = [t for node, t in arguments.items() if hypothesis.amounts_of(node)]
        if predicate in counted and not _is_whole(text, predicate):
            continue
        others = [hypothesis.stand_in(after.variables[v]) for v in after.variables.keys() - shared]
        if not any(agree(other, text.stand_in(t)) for other in others for t in before.variables.values()):
            t = arguments.get(h, text.stand_in(predicate))
            yield Pairing(t, h, *sides, _BY_ENGINE[engine], inference_of(rule), arguments, predicate)


def _is_whole(analysis: Analysis, noun: int) -> bool:
    """ "Its twelve moons" tells how many moons it has, but "twelve of its moons" does not."""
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


def _same_words(text: Analysis, hypothesis: Analysis) -> Iterator[Pairing]:
    """Equal runs of words, which only one side reads as one name, amount or time."""
    for one, other in ((hypothesis, text), (text, hypothesis)):
        ours, theirs = lower_words(one.passage), lower_words(other.passage)
        for node, mention in one.mentions.items():
            span = tuple(mention.span)
            for end in (
                other.passage.positions_by_lemma.get(one.tokens[span[-1]].lemma, ()) if span[1:] else ()
            ):
                words = tuple(range(end + 1 - len(span), end + 1))
                if words[0] >= 0 and theirs[words[0] : end + 1] == ours[span[0] : span[-1] + 1]:
                    nodes = nodes_in(other, words)
                    if len(nodes) > 1 and all(set(other.words(each)) <= set(words) for each in nodes):
                        head = _head(other, words)
                        yield (
                            Pairing(head, node, words, span)
                            if one is hypothesis
                            else Pairing(node, head, span, words)
                        )


def _imitations(text: Analysis, hypothesis: Analysis) -> Iterator[Pairing]:
    for lemma in sorted(
        lexicon.words("grammar.imitations").intersection(hypothesis.passage.positions_by_lemma)
    ):
        for t, h in product(
            text.passage.positions_by_lemma.get(lemma, ()), hypothesis.passage.positions_by_lemma[lemma]
        ):
            if text.tokens[t].head == t + 1 == text.node_at[t + 1] and hypothesis.tokens[h].dep not in (
                "compound",
                "amod",
            ):
                inference = Inference(Relation.FORWARD, f"a {lemma} X is a {lemma}", 0.95)
                yield Pairing(t + 1, hypothesis.node_at[h], (t, t + 1), (h,), Phenomenon.WORD, inference)


def _instances(pairings: Pairings) -> Iterator[Pairing]:
    """After "Ann is a pilot", what the text says of every pilot, or of none, holds of Ann."""
    text, hypothesis = pairings.text, pairings.hypothesis

    def phrase(side: Analysis, noun: int) -> list[int]:
        return [word for word in phrase_scope(side.passage, noun) if side.node_at[word] != ROOT]

    def lemmas(side: Analysis, words: list[int]) -> set[str]:
        return {side.tokens[word].lemma for word in words}

    for noun in [noun for noun, found in text.quantifiers.items() if found.force in ("all", "no")]:
        for kind in nodes_in(text, text.passage.positions_by_lemma[text.tokens[noun].lemma]):
            for member, role, _, _, copula, _ in text.facts_at[kind] if kind != noun else ():
                if role != IS or member == kind or text.force(member) not in ("one", "the", "all"):
                    continue
                if copula != ROOT and not is_affirmed(text.passage, copula):
                    continue
                ours, own = sorted(phrase(text, noun)), lemmas(text, phrase(text, member))
                for h in nodes_in(
                    hypothesis, hypothesis.passage.positions_by_lemma.get(text.tokens[member].lemma, ())
                ):
                    theirs = tuple(sorted(phrase(hypothesis, h)))
                    if lemmas(text, ours) <= lemmas(text, phrase(text, kind)) and own == lemmas(
                        hypothesis, list(theirs)
                    ):
                        rule = f"the text says that {hypothesis.passage.phrase(theirs)} is one of these"
                        yield Pairing(
                            noun,
                            h,
                            tuple(ours),
                            theirs,
                            Phenomenon.QUANTIFIER,
                            Inference(Relation.REVERSE, rule, 0.9),
                        )


def _lifetimes(pairings: Pairings) -> Iterator[Pairing]:
    """ "Curie (1867-1934)" tells when Curie was born and died."""
    text, hypothesis = pairings.text, pairings.hypothesis
    for verb in hypothesis.nodes:
        if not (end := lexicon.meanings("times.life").get(hypothesis.tokens[verb].lemma)):
            continue
        for person in hypothesis.fillers(verb, SUBJECT, OBJECT):
            for name in pairings.candidates(person):
                for node, time in _lifetime(text, name.text[-1] + 1)[end == "last" :][:1]:
                    for when in hypothesis.fillers(verb, WHEN):
                        claim = hypothesis.mentions.get(when)
                        if isinstance(claim, Time) and (inference := compare_times(time, claim)):
                            words = tuple(sorted((verb, *claim.span)))
                            arguments = {person: name.t}
                            yield Pairing(
                                node,
                                verb,
                                tuple(time.span),
                                words,
                                Phenomenon.TIME,
                                inference,
                                arguments,
                                name.t,
                            )


def _lifetime(text: Analysis, bracket: int) -> list[tuple[int, Time]]:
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


def _packed_adjectives(text: Analysis, hypothesis: Analysis) -> Iterator[Pairing]:
    """ "Is homeless" denies "has a home", and "is unreadable" denies "can be read"."""
    for packed, other in ((hypothesis, text), (text, hypothesis)):
        for subject, role, adjective, _, copula, _ in packed.facts:
            lemma = packed.tokens[adjective].lemma
            if role != IS or not lemma.endswith(("less", "ble")) or copula == ROOT:
                continue
            for verb, words, bearer in _unpackings(other, lemma):
                rule = f"{other.passage.phrase(words).lower()} ⇏ {lemma} (negative affix)"
                inference = Inference(Relation.NEGATION, rule, DENIES)
                arguments: Mapping[int, int] = (
                    {subject: bearer} if packed is hypothesis else {bearer: subject}
                )
                if packed is hypothesis:
                    yield Pairing(
                        verb, adjective, words, (adjective,), Phenomenon.NEGATION, inference, arguments, verb
                    )
                else:
                    yield Pairing(
                        adjective,
                        verb,
                        (adjective,),
                        words,
                        Phenomenon.NEGATION,
                        inference,
                        arguments,
                        copula,
                    )


def _hyphened_negatives(text: Analysis, hypothesis: Analysis) -> Iterator[Pairing]:
    """The parser splits "non-violent" into three words."""
    for negative, plain in ((hypothesis, text), (text, hypothesis)):
        for prefix in negative.passage.positions_by_lemma.get("non", ()):
            words = tuple(range(prefix, min(prefix + 3, len(negative.tokens))))
            lemma = negative.tokens[words[-1]].lemma
            inference = Inference(Relation.NEGATION, f"{lemma} ⇏ non-{lemma} (negative affix)", DENIES)
            for word in plain.passage.positions_by_lemma.get(lemma, ()):
                if plain.tokens[word - 1].form != "-" == negative.tokens[words[-1] - 1].form:
                    sides = [(plain.node_at[word], (word,)), (_head(negative, words), words)]
                    (t, ours), (h, theirs) = sides if plain is text else sides[::-1]
                    yield Pairing(t, h, ours, theirs, Phenomenon.NEGATION, inference)


def _unpackings(analysis: Analysis, adjective: str) -> Iterator[tuple[int, tuple[int, ...], int]]:
    """Each verb that spells out an adjective's stem, with the words that do so and what they are said of."""
    passage = analysis.passage
    places = passage.positions_by_lemma
    if match := _LACKING.fullmatch(adjective):
        for verb in nodes_in(analysis, places.get("have", ())):
            nouns = [noun for noun in analysis.fillers(verb, OBJECT) if passage[noun].lemma == match[1]]
            yield from (
                (verb, (verb, noun), who) for noun in nouns for who in analysis.fillers(verb, SUBJECT)
            )
    elif match := _IMPOSSIBLE.fullmatch(adjective):
        for verb in nodes_in(analysis, places.get(match[1], []) + places.get(match[1] + "e", [])):
            modals = [
                word for word in passage.dependents(verb, "aux") if passage[word].lemma in ("can", "could")
            ]
            if modals and not analysis.fillers(verb, SUBJECT):
                yield from ((verb, (*modals, verb), what) for what in analysis.fillers(verb, OBJECT))
