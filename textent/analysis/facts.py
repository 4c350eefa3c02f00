"""The analysis of a passage: its facts, each a role between two nodes, and the nodes that mean one thing."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from textent import lexicon
from textent.analysis.amounts import COUNT, Amount
from textent.analysis.antecedents import antecedents, refers_back
from textent.analysis.embedding import is_affirmed
from textent.analysis.names import PEOPLE, PERSON, PLACE, Name
from textent.analysis.negations import is_negated
from textent.analysis.nodes import Nodes
from textent.analysis.roles import Argument, Via
from textent.analysis.times import Time
from textent.annotation.dependencies import (
    ATTRIBUTE,
    CLAUSE,
    MODIFIER,
    NOMINAL,
    OBJECT,
    ROLES,
    SUBJECT,
    SUBJECTS,
    VERBAL,
)
from textent.annotation.passage import ROOT, Passage, kept_with_passage

IS, WHEN = "is", "when"
"""The roles of a description, and of a time."""
_MOST_ALIASES, _MOST_LEVELS = 12, 3
_PLAIN_TIMES = frozenset((MODIFIER, OBJECT, "in", "on", "at", "during", ""))
_BOUND = frozenset(("of", "by", "than", "as", "without", SUBJECT))
"""The roles that leave no doubt about the word that they belong to."""
_BARE = frozenset(("nsubj", "neg", "punct", "mark", "advmod", "aux", "cc"))


class Fact(NamedTuple):
    head: int
    role: str
    word: int
    via: Via = Via.DIRECT
    clause: int = ROOT
    """The verb that states it. A fact inside a noun phrase has none."""
    marker: tuple[int, ...] = ()


class Hop(NamedTuple):
    """Why two nodes mean the same thing. With a pronoun, `word` is the pronoun."""

    via: Via
    word: int
    other: int


def analyse(passage: Passage, language: str = "en") -> "Analysis":
    """Return the analysis, made once for each passage.

    It reads a copy, so that it forms no reference cycle with the passage that keeps it.
    """
    return _english(passage) if language == "en" else _foreign(passage)


@kept_with_passage
def _english(passage: Passage) -> "Analysis":
    return Analysis(Passage(passage.tokens), english=True)


@kept_with_passage
def _foreign(passage: Passage) -> "Analysis":
    return Analysis(Passage(passage.tokens), english=False)


class Analysis(Nodes):
    def __init__(self, passage: Passage, english: bool) -> None:
        super().__init__(passage, english)
        self._aliases: dict[int, dict[int, tuple[Hop, ...]]] = {}

    @cached_property
    def facts(self) -> list[Fact]:
        """All that the passage states. Every node but a sentence's first has a fact with the one above it."""
        if not self.parsed:
            return []
        facts = [Fact(noun, MODIFIER, part) for part, noun in self.parts.items()]
        for word, node in enumerate(self.node_at):
            if node != ROOT and (self.graph.children[word] or self.tokens[word].pos in VERBAL):
                facts += self._facts_of(word)
        facts = [fact for fact in facts if ROOT != fact.head != fact.word != ROOT]
        joined = {(fact.head, fact.word) for fact in facts}
        for node, parent in self.parents.items():
            if parent != ROOT and (node, parent) not in joined and (parent, node) not in joined:
                top = self.top(node)
                if (dep := self.tokens[top].dep) != "conj":
                    role = self.passage.phrase(marker := self.marker(top)).lower() or dep
                    verb = self.tokens[self.passage.head_of(marker or (top,))].head
                    clause = verb if self.tokens[verb].pos in VERBAL else ROOT
                    facts.append(Fact(parent, role, node, Via.DIRECT, clause, marker))
        return list(dict.fromkeys(facts))

    @cached_property
    def facts_at(self) -> dict[int, list[Fact]]:
        """The facts that each node is part of, with those that the stated ones imply."""
        found: dict[int, list[Fact]] = {node: [] for node in self.nodes}
        for fact in self.facts:
            found[fact.head].append(fact)
            found[fact.word].append(fact)
        implied = [each for stated in self.facts for each in self._implied(stated, found)]
        for fact in dict.fromkeys(each for each in (*implied, *self._named(found)) if each.head != each.word):
            found[fact.head].append(fact)
            found[fact.word].append(fact)
        return found

    def fillers(self, head: int, *roles: str) -> list[int]:
        return [fact.word for fact in self.facts_at[head] if fact.head == head and fact.role in roles]

    def facts_under(self, word: int) -> list[Fact]:
        """Return the facts in which a node has a role under another."""
        return [fact for fact in self.facts_at.get(word, ()) if fact.word == word]

    def amounts_of(self, noun: int) -> list[Amount]:
        """Return the amounts that count or measure a noun."""
        mentions = [self.mentions.get(word) for word in dict.fromkeys(self.fillers(noun, MODIFIER))]
        return [mention for mention in mentions if isinstance(mention, Amount)]

    def aliases(self, node: int) -> dict[int, tuple[Hop, ...]]:
        """Return the nodes that mean what this one does, itself included, each with the way to it."""
        if node in self._aliases:
            return self._aliases[node]
        found = self._aliases[node] = {node: ()}
        reached = [node]
        for word in reached:
            for hop in self._hops.get(word, ())[:_MOST_ALIASES]:
                other = hop.other if hop.word == word else hop.word
                repeats = hop.via is Via.COPULA and any(earlier.via is Via.COPULA for earlier in found[word])
                if other not in found and not repeats and len(found) < _MOST_ALIASES:
                    found[other] = (*found[word], hop)
                    reached.append(other)
        return found

    @cached_property
    def elided(self) -> dict[int, int]:
        """Each auxiliary that stands for a verb phrase, as in "but Ann did not", with that phrase's verb."""
        tokens, found = self.tokens, {}
        for word in self.nodes if self.parsed else ():
            token = tokens[word]
            if token.dep in ("conj", "advcl") and (token.lemma in ("do", "have") or token.tag == "MD"):
                deps = {tokens[child].dep for child in self.graph.children[word]}
                follows_verb = token.head in self.parents and tokens[token.head].pos == "VERB"
                if follows_verb and {"nsubj"} <= deps <= _BARE:
                    found[word] = token.head
        return found

    def _facts_of(self, word: int) -> Iterator[Fact]:
        token = self.tokens[word]
        links = [link for link in self.graph.links(word) if link.via is not Via.COPULA]
        if word in self.copulas:
            yield from self._facts_of_copula(
                word, [link for link in links if self.node_at[link.word] != ROOT]
            )
            return
        is_clause = token.pos in VERBAL and token.dep != "amod"
        for link in links:
            if is_clause or link.via is not Via.PARTICIPLE:
                head = self.node_at[word] if link.word < word else self.stand_in(word)
                yield self._fact(head, link, head if is_clause else ROOT)
        for child in self.passage.dependents(word, "appos"):
            for other in (child, *self.graph.conjuncts(child)):
                head, node = self.stand_in(word), self.stand_in(other)
                if isinstance(amount := self.mentions.get(node), Amount) and amount.unit == COUNT:
                    continue
                is_address = self.is_name(head, PLACE) and self.is_name(node, PLACE)
                yield Fact(head, "in" if is_address else IS, node, Via.APPOSITION)

    def _facts_of_copula(self, copula: int, links: list[Argument]) -> Iterator[Fact]:
        """Yield a copula's facts. It is not a node, so they are between its subject and its other arguments."""
        bearing = (SUBJECT,) if self.tokens[copula].lemma == "be" else (SUBJECT, OBJECT)
        subjects = [self.stand_in(link.word) for link in links if link.role in bearing]
        attributes = [self.stand_in(link.word) for link in links if link.role == ATTRIBUTE]
        via = next((link.via for link in links if link.role in bearing), Via.DIRECT) or Via.COPULA
        yield from (
            Fact(subject, IS, attribute, via, copula) for subject in subjects for attribute in attributes
        )
        rest = [link for link in links if link.role not in (*bearing, ATTRIBUTE)]
        if len(self.marker(core := self.node_at[copula])) > 1 and not attributes:
            rest.append(Argument("", core))
        yield from (
            self._fact(holder, link, copula) for holder in attributes[:1] or subjects for link in rest
        )

    def _fact(self, head: int, link: Argument, clause: int) -> Fact:
        role, word, via = link
        node = self.stand_in(word)
        marker: tuple[int, ...] = ()
        is_unmarked = via in (Via.RELATIVE, Via.POSSESSIVE) or self.tokens[word].dep == "dative"
        if role not in ROLES and not is_unmarked:
            marker = self.marker(word)
            role = self.passage.phrase(marker).lower() or MODIFIER
        # The parser takes "by 2005" after a passive for its agent.
        is_deadline = (role, via) == (SUBJECT, Via.PASSIVE)
        if isinstance(self.mentions.get(node), Time) and (role in _PLAIN_TIMES or is_deadline):
            role, via = WHEN, Via.DIRECT if is_deadline else via
        elif role == MODIFIER and clause == ROOT and ROOT not in (head, node) and self._is_title(node, head):
            role, via = IS, Via.TITLE
        return Fact(head, role, node, via, clause, marker)

    def is_name(self, node: int, *kinds: str) -> bool:
        mention = self.mentions.get(node)
        return isinstance(mention, Name) and (not kinds or mention.kind in kinds)

    def _is_title(self, word: int, name: int) -> bool:
        is_noun = self.tokens[word].pos in ("NOUN", "PROPN")
        return is_noun and word not in self.mentions and self.is_name(name) and word < name

    def _implied(self, fact: Fact, stated: dict[int, list[Fact]]) -> Iterator[Fact]:
        head, role, word = fact[:3]
        lemma = self.tokens[head].lemma
        if role in (ATTRIBUTE, "as") and lemma in lexicon.words("verbs.describing"):
            own = [other for other in stated[head] if other.head == head]
            bearers = [f.word for f in own if f.role == OBJECT] or [f.word for f in own if f.role == SUBJECT]
            yield from (Fact(bearer, IS, word, Via.COPULA, head) for bearer in bearers)
        elif role in ("including", "like") or (role == "as" and self._follows_such(fact)):
            if self.tokens[head].pos == "NOUN":
                yield Fact(word, IS, head, Via.EXAMPLE)
        elif role == "of" and fact.marker and lemma in lexicon.words("grammar.naming") and self.is_name(word):
            yield Fact(word, IS, head, Via.APPOSITION)
        elif (fact.marker and role not in _BOUND) or (role, fact.via) == ("in", Via.APPOSITION):
            yield from self._regions(fact, stated)
            for moved in self._reattached(fact, stated):
                yield from (moved, *self._regions(moved, stated))
        elif role == MODIFIER and self.tokens[head].dep == "amod" and lemma == "base":
            yield from (Fact(f.head, "in", word, Via.COMPOUND) for f in stated[head] if f.word == head)
        if role == SUBJECT and (verb := self.elided.get(head)) is not None:
            shared = [f for f in stated[verb] if f.head == verb and f.role != SUBJECT and f.word != head]
            yield from (each._replace(head=head, clause=head) for each in shared)

    def _follows_such(self, fact: Fact) -> bool:
        return any(self.tokens[word - 1].lemma == "such" for word in fact.marker)

    def _reattached(self, fact: Fact, stated: dict[int, list[Fact]]) -> Iterator[Fact]:
        """Yield the fact under the other words that its phrase may belong to, between which a parser cannot choose."""
        head, tokens = fact.head, self.tokens
        is_setting = fact.role in lexicon.words("grammar.prepositions.setting")
        own = [other for other in stated[head] if other.head == head]
        if tokens[head].pos in VERBAL:
            for other in own:
                is_next = fact.marker and self.words(other.word)[-1] + 1 == fact.marker[0]
                shares_setting = is_setting and other.role in (OBJECT, CLAUSE)
                if head < other.word < fact.word and (is_next or shares_setting):
                    yield fact._replace(
                        head=other.word, via=Via.SETTING, clause=ROOT if is_next else fact.clause
                    )
            places_subject = tokens[head].lemma in lexicon.words("verbs.placing") and fact.role != WHEN
            if places_subject and not is_negated(self.passage, head):
                yield from (fact._replace(head=f.word, via=Via.SETTING) for f in own if f.role == SUBJECT)
            if tokens[head].dep != "xcomp":
                return
        for _ in range(_MOST_LEVELS):
            above = next((f for f in stated[head] if f.word == head and f.head < head and f.role != IS), None)
            if above is None or not fact.marker or above.via in (Via.RELATIVE, Via.PARTICIPLE):
                return
            head = above.head
            if above.clause != ROOT or above.marker:
                yield fact._replace(head=head, via=Via.SETTING, clause=above.clause)
            if above.clause != ROOT:
                return

    def _regions(self, fact: Fact, stated: dict[int, list[Fact]]) -> Iterator[Fact]:
        """Yield the fact with a wider place or time: what is on the coast of Chile, or in Arica, Chile, is in Chile."""
        if fact.role not in (WHEN, "during") and fact.role not in lexicon.words("grammar.prepositions.local"):
            return
        is_span = self.tokens[fact.word].lemma in lexicon.words("times.words.spans") and not self.is_name(
            fact.word
        )
        if is_span or fact.role == WHEN:
            # "In the early hours of 3 May", "on Monday, 3 May"
            words = [other.word for other in stated[fact.word] if other.head == fact.word]
            times = [word for word in words if isinstance(self.mentions.get(word), Time)]
            yield from (fact._replace(role=WHEN, word=time, via=Via.REGION) for time in times)
        reached = [fact.word]
        for place in reached:
            for head, role, word, _, clause, _ in stated[place]:
                is_part = (
                    role in ("of", MODIFIER)
                    and self.tokens[place].pos == "NOUN"
                    and self.is_name(word, PLACE)
                )
                is_within = head == place and (is_part or (role in ("in", "on") and clause == ROOT))
                if is_within and word not in reached and len(reached) < _MOST_ALIASES:
                    reached.append(word)
        for region in reached[1:]:
            if self.is_name(region, PLACE):
                role = fact.role if fact.role in ("from", "to", "into") else "in"
                yield fact._replace(role=role, word=region, via=Via.REGION)

    def _named(self, stated: dict[int, list[Fact]]) -> Iterator[Fact]:
        """Yield the descriptions that the order of the words gives a name, whatever the parser made of them."""
        tokens = self.tokens
        for name, mention in self.mentions.items():
            if not isinstance(mention, Name) or mention.kind == PEOPLE or not (start := mention.span.start):
                continue
            before, dep = start - 1, tokens[name].dep
            if tokens[before].tag == "NN" and self.is_node(before) and before not in self.mentions:
                is_apart = dep in SUBJECTS and tokens[before].dep == "pobj"
                if not is_apart and dep not in ("compound", "poss", "nmod"):
                    yield Fact(name, IS, before, Via.TITLE)
            elif dep == "appos" and mention.kind == PERSON:
                # "The mayor of Milan, Ann Lee"
                host = self.stand_in(tokens[name].head)
                if self.is_name(host) and not self.is_name(host, PERSON):
                    posts = [fact.head for fact in stated[host] if (fact.role, fact.word) == ("of", host)]
                    yield from (Fact(post, IS, name, Via.APPOSITION) for post in posts)

    @cached_property
    def _hops(self) -> dict[int, list[Hop]]:
        hops: dict[int, list[Hop]] = {}
        for hop in (*self._descriptions(), *self._references(), *self._repeated_names()):
            if ROOT != hop.word != hop.other != ROOT:
                hops.setdefault(hop.word, []).append(hop)
                hops.setdefault(hop.other, []).append(hop)
        return hops

    def _descriptions(self) -> Iterator[Hop]:
        tokens, passage = self.tokens, self.passage
        for node, facts in self.facts_at.items():
            for head, role, word, via, clause, _ in facts:
                if head != node or tokens[word].pos not in NOMINAL:
                    continue
                if role == MODIFIER and (word in self.parts or isinstance(self.mentions.get(word), Amount)):
                    if tokens[head].pos in NOMINAL and word < head:
                        yield Hop(Via.PARTITIVE, head, word)
                elif role == IS and clause == ROOT:
                    yield Hop(via, head, word)
                elif role == IS and head not in self.quantifiers and is_affirmed(passage, clause):
                    yield Hop(Via.COPULA, head, word)

    def _references(self) -> Iterator[Hop]:
        for node in self.nodes if self.parsed else ():
            if self.tokens[node].pos in ("PRON", "NOUN") and refers_back(self.passage, node):
                for _, noun in antecedents(self.passage, node)[:1]:
                    yield Hop(Via.PRONOUN, node, self.stand_in(noun))

    def _repeated_names(self) -> Iterator[Hop]:
        """Yield each name with its first mention. A surname alone stands for the one person who has it."""
        names = {node: name for node, name in self.mentions.items() if isinstance(name, Name)}
        first: dict[tuple[str, ...], int] = {}
        bearers: dict[str, set[tuple[str, ...]]] = {}
        for node, name in names.items():
            first.setdefault(tuple(name.core), node)
            if name.kind == PERSON and len(name.core) > 1:
                bearers.setdefault(name.core[-1], set()).add(tuple(name.core))
        for node, name in names.items():
            full = bearers.get(name.core[0], ()) if len(name.core) == 1 else ()
            yield Hop(Via.NAME, node, first[min(full) if len(full) == 1 else tuple(name.core)])
