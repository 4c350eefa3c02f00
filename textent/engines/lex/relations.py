"""How two words or terms stand to each other, by the rules of a book."""

from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from textent.annotation.inflection import possible_lemmas
from textent.annotation.passage import Token
from textent.edits import Relation
from textent.engines.word_lists import word_lists
from textent.rules.book import RuleBook
from textent.rules.rule import Kind, Rule
from textent.rules.wordnet_taxonomy import Taxonomy, taxonomy

COMPLEMENTARY, ALTERNATIVE, SIBLING = 0.95, 0.8, 0.6
"""The probability of a contradiction between the words of each section of words.yaml."""
_TYPICAL_MEMBER = 0.65
_LEAST_PROBABILITY = 0.35
_REMEMBERED_PAIRS = 100_000
_COLLECTIVES = {"people": "person", "clothes": "clothing", "thing": "entity", "things": "entity"}
"""WordNet keeps these apart from the nouns under which it lists their kinds."""
_WORDNET_POS = {
    "NOUN": "NOUN",
    "PROPN": "NOUN",
    "X": "NOUN",
    "INTJ": "NOUN",
    "VERB": "VERB",
    "ADJ": "ADJ",
    "ADV": "ADV",
}


class Link(NamedTuple):
    relation: Relation
    """From the text's word to the hypothesis's, before any negation or quantifier is allowed for."""
    rule: Rule


Word = tuple[str, str, str]
"""A form in lower case, a lemma and a part of speech."""


class Thesaurus:
    def __init__(self, book: RuleBook) -> None:
        self._book = book
        english = book.language.code == "en"
        self.has_wordnet = english and "wordnet" in book.sources
        self._has_lists = english and "builtin" in book.sources
        self.link = lru_cache(_REMEMBERED_PAIRS)(self._link)

    @cached_property
    def taxonomy(self) -> Taxonomy:
        return taxonomy()

    def _link(self, text: Word, hypothesis: Word) -> Link | None:
        said, wanted = Token(*text), Token(*hypothesis)
        links = links_of(self._book.between(said, wanted), self._book.between(wanted, said))
        if stated := [link for link in links if link.rule.source != "wordnet"]:
            return self._sharpened(_likeliest(stated))
        if self._has_lists and (listed := self._listed(said, wanted)):
            return listed
        if opposed := [link for link in links if link.relation.contradicts]:
            return opposed[0]
        if self.has_wordnet:
            links += self._taxonomic(said, wanted)
        if links:
            return _likeliest(links)
        return self._distant(said, wanted) if self.has_wordnet else None

    def _sharpened(self, link: Link) -> Link:
        words = frozenset((link.rule.text, link.rule.hypothesis))
        is_complement = link.relation.contradicts and self._has_lists and words in self._complements
        return link._replace(relation=Relation.NEGATION) if is_complement else link

    def _listed(self, said: Token, wanted: Token) -> Link | None:
        for one, other in ((said.lemma, wanted.lemma), (said.form, wanted.form)):
            rule = Rule(one, other, Kind.CONTRADICTION, COMPLEMENTARY, "builtin")
            if frozenset((one, other)) in self._complements:
                return Link(Relation.NEGATION, rule)
            ours, theirs = self._alternatives.get(one), self._alternatives.get(other)
            if ours and theirs and ours[0] == theirs[0] and ours != theirs:
                return Link(Relation.EXCLUSION, replace(rule, probability=ALTERNATIVE))
        return None

    def _taxonomic(self, said: Token, wanted: Token) -> list[Link]:
        links = []
        for pos in _readings(said, wanted):
            ours, theirs = self._term(said, pos), self._term(wanted, pos)
            links += links_of(
                self.taxonomy.entailment(ours, theirs, pos), self.taxonomy.entailment(theirs, ours, pos)
            )
        return links

    def _distant(self, said: Token, wanted: Token) -> Link | None:
        """The last resort: adjectives of one cluster, and different kinds of one thing."""
        readings = _readings(said, wanted)
        for pos in readings:
            rule = self.taxonomy.likeness(self._term(said, pos), self._term(wanted, pos), pos)
            if rule and rule.probability >= _LEAST_PROBABILITY:
                return links_of(rule, None)[0]
        if "NOUN" not in readings or not self._has_lists:
            return None
        ours, theirs = self._term(said, "NOUN"), self._term(wanted, "NOUN")
        if self._families_of(ours) & self._families_of(theirs):
            return Link(Relation.EXCLUSION, Rule(ours, theirs, Kind.CONTRADICTION, SIBLING, "wordnet"))
        return None

    def _term(self, token: Token, pos: str) -> str:
        """A stem is no word, and a tagger's lemma may be wrong."""
        if pos == "NOUN" and token.form in _COLLECTIVES:
            return _COLLECTIVES[token.form]
        if token.pos and self.taxonomy.senses(token.lemma, pos):
            return token.lemma
        spellings = (token.form, *sorted(possible_lemmas(token.form), key=lambda lemma: (-len(lemma), lemma)))
        return next((term for term in spellings if self.taxonomy.senses(term, pos)), token.form)

    def _families_of(self, noun: str) -> set[str]:
        return {name for name, kind in self._kinds if self.taxonomy.membership(noun, kind) >= _TYPICAL_MEMBER}

    @cached_property
    def _kinds(self) -> list[tuple[str, int]]:
        kinds = []
        for family, members in word_lists("lex/words.yaml", "families").items():
            for listed in members:
                term = listed.rstrip(" 0123456789")
                senses = list(self.taxonomy.senses(term, "NOUN"))
                kinds.append((family, senses[int(listed[len(term) :] or 1) - 1]))
        return kinds

    @cached_property
    def _complements(self) -> set[frozenset[str]]:
        return {frozenset(pair.split("/")) for pair in word_lists("lex/words.yaml", "pairs")["complementary"]}

    @cached_property
    def _alternatives(self) -> dict[str, tuple[str, str]]:
        """Each word's list, and its place in that list."""
        lists = word_lists("lex/words.yaml", "alternatives")
        return {word: (name, group) for name in lists for group in lists[name] for word in group.split("/")}


def links_of(forward: Rule | None, backward: Rule | None) -> list[Link]:
    """What a rule from the text's word to the hypothesis's says, and one the other way round."""
    links = []
    for rule, one_way in ((forward, Relation.FORWARD), (backward, Relation.REVERSE)):
        if rule is not None:
            relations = {Kind.HYPERNYM: one_way, Kind.CONTRADICTION: Relation.EXCLUSION}
            links.append(Link(relations.get(rule.kind, Relation.EQUIVALENT), rule))
    return links


def _likeliest(links: list[Link]) -> Link:
    return max(links, key=lambda link: link.rule.probability)


def _readings(said: Token, wanted: Token) -> list[str]:
    """The parts of speech under which to look both words up. A tagger often gets one of the two wrong."""
    if not said.pos:
        return ["NOUN", "VERB", "ADJ"]
    readings = dict.fromkeys(_WORDNET_POS.get(token.pos) for token in (said, wanted))
    return [] if None in readings else [pos for pos in readings if pos]
