"""How two words or terms stand to each other, by the rules of a book."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from textent.annotation.inflection import possible_lemmas
from textent.annotation.passage import Token
from textent.edits import Relation
from textent.engines.specialised import relation_of
from textent.engines.word_lists import word_lists
from textent.rules.book import NAMED_SOURCES, RuleBook
from textent.rules.rule import Kind, Rule
from textent.rules.table import ABSENT
from textent.rules.wordnet_taxonomy import Entry, Taxonomy, taxonomy

COMPLEMENTARY, ALTERNATIVE, SIBLING = 0.95, 0.8, 0.6
"""The probability of a contradiction between the words of each section of words.yaml."""
_LEAST_LIKENESS = 0.35
_TYPICAL_MEMBER = 0.62
_REMEMBERED_PAIRS = 100_000
_BRITISH_OUR = re.compile(r"(?<=\w{3})our(?=(s|ed|ing)?$)")
_MINED = ("wordnet", "verbocean", "catvar")
_COLLECTIVES = {"people": "person", "clothes": "clothing", "thing": "entity", "things": "entity"}
"""WordNet keeps these apart from the nouns under which it lists their kinds."""
WORDNET_POS = {"VERB": "VERB", "ADJ": "ADJ", "ADV": "ADV"} | dict.fromkeys(
    ("NOUN", "PROPN", "X", "INTJ"), "NOUN"
)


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
        self._user_tables = [table for table in book.tables if table.source not in NAMED_SOURCES]
        self.link = lru_cache(_REMEMBERED_PAIRS)(self._link)

    @cached_property
    def taxonomy(self) -> Taxonomy:
        return taxonomy()

    def is_listed_by_user(self, token: Token) -> bool:
        language = self._book.language
        return any(max(table.keys(*token[:3], language)) != ABSENT for table in self._user_tables)

    def _link(self, text: Word, hypothesis: Word) -> Link | None:
        """The user's rules and the built-in ones come first, and then antonyms."""
        said, wanted = Token(*text), Token(*hypothesis)
        links = links_of(self._book.between(said, wanted), self._book.between(wanted, said))
        if not links and self._user_tables and self._book.language.code == "en":
            said, wanted = Token(*_american(text)), Token(*_american(hypothesis))
            links = links_of(self._book.between(said, wanted), self._book.between(wanted, said))
        if stated := [link for link in links if link.rule.source not in _MINED]:
            link = _likeliest(stated)
            is_complement = link.relation.contradicts and self._are_complements(
                link.rule.text, link.rule.hypothesis
            )
            return link._replace(relation=Relation.NEGATION) if is_complement else link
        if self._has_lists and (listed := self._listed(said, wanted)):
            return listed
        if opposed := [link for link in links if link.relation.contradicts]:
            return opposed[0]
        entries = list(self._entries(said, wanted)) if self.has_wordnet else []
        for ours, theirs in entries:
            links += links_of(ours.entailment(theirs), theirs.entailment(ours))
        if links:
            return _likeliest(links)
        return next(filter(None, (self._distant(*two) for two in entries)), None)

    def _are_complements(self, one: str, other: str) -> bool:
        return self._has_lists and (one, other) in self._complements

    def _listed(self, said: Token, wanted: Token) -> Link | None:
        for one, other in ((said.lemma, wanted.lemma), (said.form, wanted.form)):
            if self._are_complements(one, other):
                return Link(Relation.NEGATION, Rule(one, other, Kind.CONTRADICTION, COMPLEMENTARY, "builtin"))
            ours, theirs = self._alternatives.get(one), self._alternatives.get(other)
            if ours and theirs and ours[0] == theirs[0] and ours != theirs:
                return Link(Relation.EXCLUSION, Rule(one, other, Kind.CONTRADICTION, ALTERNATIVE, "builtin"))
        return None

    def _distant(self, ours: Entry, theirs: Entry) -> Link | None:
        """The last resort: adjectives of one cluster, and different kinds of one thing."""
        rule = ours.likeness(theirs)
        if rule and rule.probability >= _LEAST_LIKENESS:
            return links_of(rule, None)[0]
        if ours.pos == "NOUN" and self._has_lists and self._families_of(ours) & self._families_of(theirs):
            return Link(
                Relation.EXCLUSION, Rule(ours.term, theirs.term, Kind.CONTRADICTION, SIBLING, "wordnet")
            )
        return None

    def _entries(self, said: Token, wanted: Token) -> Iterator[tuple[Entry, Entry]]:
        """Both words under the part of speech of either, since a tagger often gets one of the two wrong."""
        tagged = dict.fromkeys((WORDNET_POS.get(said.pos, ""), WORDNET_POS.get(wanted.pos, "")))
        for pos in () if said.pos and "" in tagged else tagged if said.pos else ("NOUN", "VERB", "ADJ"):
            if (ours := self._entry(said, pos)) and (theirs := self._entry(wanted, pos)):
                yield ours, theirs

    def _entry(self, token: Token, pos: str) -> Entry | None:
        entry, form = self.taxonomy.entry, token.form
        if pos == "NOUN" and form in _COLLECTIVES:
            return entry(_COLLECTIVES[form], pos)
        found = (token.pos and entry(token.lemma, pos)) or entry(form, pos)
        if found or token.pos == "PROPN" or (token.pos and not form.endswith(("s", "ing", "ed"))):
            return found or None
        # A stem is no word, and a tagger's lemma may be wrong.
        lemmas = sorted(possible_lemmas(form), key=lambda lemma: (-len(lemma), lemma))
        return next(filter(None, (entry(lemma, pos) for lemma in lemmas)), None)

    def _families_of(self, noun: Entry) -> set[str]:
        kinds = self._families.keys() & (*noun.senses, *noun.above)
        return {self._families[kind] for kind in kinds if noun.fit(kind) >= _TYPICAL_MEMBER}

    @cached_property
    def _families(self) -> dict[int, str]:
        families = {}
        for family, kinds in word_lists("lex/words.yaml", "families").items():
            for kind in kinds:
                term = kind.rstrip(" 0123456789")
                entry = self.taxonomy.entry(term, "NOUN")
                assert entry, term
                families[list(entry.senses)[int(kind[len(term) :] or 1) - 1]] = family
        return families

    @cached_property
    def _complements(self) -> set[tuple[str, ...]]:
        pairs = [pair.split("/") for pair in word_lists("lex/words.yaml", "pairs")["complementary"]]
        return {tuple(pair[::step]) for pair in pairs for step in (1, -1)}

    @cached_property
    def _alternatives(self) -> dict[str, tuple[str, str]]:
        """Each word's list, and its place in that list."""
        lists = word_lists("lex/words.yaml", "alternatives")
        return {word: (name, group) for name in lists for group in lists[name] for word in group.split("/")}


def links_of(forward: Rule | None, backward: Rule | None) -> list[Link]:
    """What a rule from the text's word to the hypothesis's says, and one the other way round."""
    directed = ((forward, Relation.FORWARD), (backward, Relation.REVERSE))
    return [Link(relation_of(rule, one_way), rule) for rule, one_way in directed if rule is not None]


def _american(word: Word) -> Word:
    """So that a rule on "color" also serves for "colour"."""
    form, lemma, pos = word
    return _BRITISH_OUR.sub("or", form), _BRITISH_OUR.sub("or", lemma), pos


def _likeliest(links: list[Link]) -> Link:
    return max(links, key=lambda link: link.rule.probability)
