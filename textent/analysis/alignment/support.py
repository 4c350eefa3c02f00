"""Which facts of the text support a fact of the hypothesis, and by what construction."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from textent import lexicon
from textent.analysis.alignment.pairings import Pairing, Pairings
from textent.analysis.amounts import Amount
from textent.analysis.facts import IS, WHEN, Fact, Hop
from textent.analysis.names import PERSON, PLACE, Name, lies_within
from textent.analysis.roles import Via
from textent.annotation.dependencies import (
    ATTRIBUTE,
    CLAUSE,
    MODIFIER,
    NOMINAL,
    OBJECT,
    ROLES,
    SUBJECT,
    VERBAL,
)
from textent.annotation.inflection import inflect
from textent.annotation.passage import ROOT

_CORE = (SUBJECT, OBJECT)
_PARTIES = frozenset((*_CORE, IS, "with", "to", "of", "from"))
_MEASURES = frozenset((OBJECT, MODIFIER, ATTRIBUTE, "by"))
_PREMODIFIERS = frozenset(("compound", "amod", "nmod", "nummod", "npadvmod", "advmod", "punct", "dep"))
_CLAUSAL = frozenset(("advcl", CLAUSE, "acl", "dep"))
_UNMARKED = frozenset((*ROLES, IS, WHEN))


class Support(NamedTuple):
    fact: Fact | None
    """The text's fact, or None where the support is a rule between phrases or the word order."""
    via: Via = Via.DIRECT
    hops: tuple[Hop, ...] = ()
    differs: bool = False
    """Whether the text has another preposition."""

    @property
    def merit(self) -> float:
        return (-0.1 if self.differs else 0.5) - 0.02 * (bool(self.via) + len(self.hops))


GRANTED = Support(None)


def are_alike(one: str, other: str) -> bool:
    """Return whether one preposition may stand for another."""
    return one == other or (one, other) in _alike()


@cache
def _alike() -> frozenset[tuple[str, str]]:
    lists = lexicon.lists("grammar.prepositions.alike").values()
    return frozenset((one, other) for some in lists for one in some for other in some)


class Supports:
    def __init__(self, pairings: Pairings) -> None:
        self._text, self._hypothesis = pairings.text, pairings.hypothesis
        self._ends: dict[tuple[Fact, int, bool], dict[int, Support]] = {}

    def in_matching(self, wanted: Fact, matching: Mapping[int, Pairing]) -> Support | None:
        """Return the support for a fact, or else for another word that the parser could have hung its phrase from."""
        word = matching[wanted.word]
        if found := self.between(wanted, matching[wanted.head], word):
            return found
        for other in self._hypothesis.facts_at[wanted.word] if wanted.marker else ():
            if (other.via, other.marker) == (Via.SETTING, wanted.marker) and other.head in matching:
                found = self.between(other, matching[other.head], word)
                if found and not found.differs and wanted.clause not in self._hypothesis.copulas:
                    return found
        return None

    def between(self, wanted: Fact, head: Pairing, word: Pairing) -> Support | None:
        """Return the best support for a fact whose two nodes are paired so."""
        if head is word:
            return GRANTED
        for own, node, other in ((head, wanted.word, word), (word, wanted.head, head)):
            if node in own.arguments:
                hops = self._text.aliases(own.arguments[node]).get(other.t)
                return None if hops is None else Support(None, hops=hops)
        found = [
            self.ends(wanted, start, True).get(end) for start in self.nodes(head) for end in self.nodes(word)
        ]
        best = max(filter(None, found), key=lambda support: support.merit, default=None)
        if best is None or best.differs:
            is_plain = self._in_one_phrase(wanted, head, word) or self._side_by_side(wanted, head, word)
            return self._bridged(wanted, head, word) or (GRANTED if is_plain else best)
        return best

    def _in_one_phrase(self, wanted: Fact, head: Pairing, word: Pairing) -> bool:
        """Return whether a word is among the modifiers before a noun, however a parser hangs them from one another."""
        if wanted.clause != ROOT or wanted.marker or word.h > head.h or word.t > head.t or head.arguments:
            return False
        return all(token.dep in _PREMODIFIERS for token in self._text.tokens[word.t : head.t])

    def _side_by_side(self, wanted: Fact, head: Pairing, word: Pairing) -> bool:
        """Return whether the text has the fact's preposition between its two words, or names a place and its region."""
        text, preposition = self._text, head.text[-1] + 1
        if not wanted.marker or preposition >= word.text[0] or head.arguments or word.arguments:
            return False
        inner, outer = text.mentions.get(head.t), text.mentions.get(word.t)
        if (
            wanted.role == "in"
            and isinstance(inner, Name)
            and isinstance(outer, Name)
            and lies_within(inner, outer)
        ):
            return True
        if text.tokens[word.t].dep in _PREMODIFIERS:
            return False
        between = text.tokens[preposition + 1 : word.text[0]]
        return are_alike(text.tokens[preposition].lemma, wanted.role) and all(
            token.dep in _PREMODIFIERS - {"punct"} or token.dep == "det" for token in between
        )

    def nodes(self, pairing: Pairing) -> list[int]:
        """Return a pairing's nodes in the text."""
        if pairing.text == (pairing.t,):
            return [pairing.t]
        node_at = self._text.node_at
        return [pairing.t, *(t for t in pairing.text if node_at[t] == t != pairing.t)]

    def ends(self, wanted: Fact, start: int, is_head: bool) -> dict[int, Support]:
        """Return the nodes of the text that could be a fact's other end, if `start` is its head, or else its word."""
        if (found := self._ends.get((wanted, start, is_head))) is None:
            found = self._ends[wanted, start, is_head] = {}
            for end, support in self._walk(wanted, start, is_head):
                if end not in found or support.merit > found[end].merit:
                    found[end] = support
        return found

    def _bridged(self, wanted: Fact, head: Pairing, word: Pairing) -> Support | None:
        """Return the support from a rule between phrases that holds the preposition: "took part in" for "joined"."""
        ours, theirs = (*head.text, *word.text), (*head.hypothesis, *word.hypothesis)
        in_hypothesis = bool(wanted.marker) and wanted.marker[-1] in theirs
        for start in self.nodes(head):
            for fact in self._text.facts_at[start]:
                in_text = bool(fact.marker) and fact.marker[-1] in ours
                fits = (in_text or fact.role == OBJECT) and (in_hypothesis or wanted.role == OBJECT)
                if (
                    fits
                    and (in_text or in_hypothesis)
                    and fact.head == start
                    and fact.word in self.nodes(word)
                ):
                    return Support(fact)
        return None

    def _walk(self, wanted: Fact, start: int, is_head: bool) -> Iterator[tuple[int, Support]]:
        text = self._text
        if wanted.role == IS and text.tokens[start].pos in NOMINAL:
            yield from ((end, Support(None, hops=hops)) for end, hops in text.aliases(start).items() if hops)
        for near, before in text.aliases(start).items():
            for fact in text.facts_at[near]:
                same_way = (fact.head == near) == is_head
                support = self._fit(wanted, fact) if same_way else self._converse_fit(wanted, fact)
                if support is not None:
                    for end, after in text.aliases(fact.word if fact.head == near else fact.head).items():
                        yield end, support._replace(hops=before + after) if before or after else support

    def _fit(self, wanted: Fact, fact: Fact) -> Support | None:
        """Return the support from a fact of the text that runs the same way."""
        ours, theirs = fact.role, wanted.role
        if (via := self._construction(wanted, fact)) is not None:
            return Support(fact, via)
        is_marked = {ours, theirs}.isdisjoint(_UNMARKED) and (fact.marker or wanted.marker)
        if is_marked:
            alike = are_alike(ours.replace("without", "with"), theirs.replace("without", "with"))
            return Support(fact, differs=not alike)
        return None

    def _construction(self, wanted: Fact, fact: Fact) -> Via | None:
        """Return the construction by which the text's role is the hypothesis's, if there is one."""
        text, hypothesis = self._text, self._hypothesis
        ours, theirs, roles = fact.role, wanted.role, {fact.role, wanted.role}
        said, claimed, word = text.tokens[fact.head], hypothesis.tokens[wanted.head], text.tokens[fact.word]
        is_verb, wants_verb = said.pos in VERBAL, claimed.pos in VERBAL
        if ours == theirs:
            return Via.NOMINALISATION if wants_verb and said.pos == "NOUN" else Via.DIRECT
        if roles == {IS, MODIFIER}:
            return Via.COPULA if word.pos not in NOMINAL or not fact.via else None
        if roles <= _MEASURES and isinstance(hypothesis.mentions.get(wanted.word), Amount):
            return Via.DIRECT
        if (
            roles <= _PARTIES
            and claimed.lemma in lexicon.words("verbs.symmetric")
            and not (is_verb and IS in roles)
        ):
            return Via.SYMMETRY
        if wants_verb and theirs in _CORE and said.pos == "NOUN":
            return Via.NOMINALISATION if self._plays(fact, theirs, wanted) else None
        if is_verb and ours in _CORE and claimed.pos == "NOUN":
            acts = theirs == "by" or (wanted.via is Via.POSSESSIVE and text.fillers(fact.head, OBJECT))
            return (
                Via.NOMINALISATION
                if theirs in ("of", "by", MODIFIER) and (ours == SUBJECT or not acts)
                else None
            )
        if ours == MODIFIER and said.dep == "amod" and wants_verb and word.pos in (*NOMINAL, "ADJ"):
            # "A prize-winning author", "a Welsh-born actor"
            is_place = theirs == "in" and text.is_name(fact.word)
            return Via.COMPOUND if is_place or theirs == (OBJECT if said.tag == "VBG" else SUBJECT) else None
        if roles == set(_CORE):
            return Via.ERGATIVE if self._is_ergative(wanted, fact) else None
        if MODIFIER in roles and not is_verb and roles & lexicon.words("grammar.prepositions.compound"):
            return Via.COMPOUND if self._is_compound(wanted, fact) else None
        if (ours, theirs) == ("of", "in") and fact.via is Via.POSSESSIVE and self._is_located(fact):
            return Via.POSSESSIVE
        return Via.DIRECT if roles <= _CLAUSAL else None

    def _is_ergative(self, wanted: Fact, fact: Fact) -> bool:
        """Return whether one side has "the door opened", and the other has the door as the object."""
        if fact.role == OBJECT:
            return self._lacks_object(wanted.head)
        is_alone = not self._text.fillers(fact.head, OBJECT) and not self._hypothesis.fillers(
            wanted.head, SUBJECT
        )
        is_listed = self._text.tokens[fact.head].lemma in lexicon.words("verbs.ergative")
        return is_alone and is_listed and wanted.via is Via.PASSIVE

    def _is_compound(self, wanted: Fact, fact: Fact) -> bool:
        """Return whether one side has "the Oslo office", and the other "the office in Oslo"."""
        if wanted.clause != ROOT and wanted.role != "from" and not self._is_located(fact):
            return False
        # The German invasion of Greece is no invasion of Germany.
        is_taken = self._text.fillers(fact.head, wanted.role) and self._hypothesis.fillers(
            wanted.head, fact.role
        )
        return not (is_taken and "of" in (fact.role, wanted.role) and self._text.is_name(fact.word))

    def _converse_fit(self, wanted: Fact, fact: Fact) -> Support | None:
        """Return the support from a fact of the text that has the two nodes the other way round."""
        ours, theirs, word = fact.role, wanted.role, self._text.tokens[fact.word]
        converses = lexicon.words("grammar.prepositions.converse")
        if f"{ours}/{theirs}" in converses or f"{theirs}/{ours}" in converses:
            return Support(fact, Via.CONVERSE)
        if ours == theirs == IS and word.pos in NOMINAL:
            return Support(fact, Via.CONVERSE)
        # "The stolen car" is the car that was stolen.
        if ours == MODIFIER and theirs in _CORE and word.tag == ("VBG" if theirs == SUBJECT else "VBN"):
            return Support(fact, Via.PARTICIPLE)
        participle = self._hypothesis.tokens[wanted.word].form.lower()
        if (
            theirs in (MODIFIER, IS)
            and ours in _CORE
            and participle == self._text.tokens[fact.head].form.lower()
        ):
            return Support(fact, Via.PARTICIPLE) if participle.endswith("ing") == (ours == SUBJECT) else None
        if (ours, theirs) == (IS, SUBJECT) and word.lemma.endswith(("er", "or")):
            return Support(fact, Via.NOMINALISATION)
        return None

    def _is_located(self, fact: Fact) -> bool:
        """Return whether a place before a noun says where it is, as with an office but not with an ambassador."""
        text = self._text
        people = lexicon.words("pronouns.people") | lexicon.words("grammar.posts")
        aliases = text.aliases(fact.head)
        is_person = any(text.is_name(each, PERSON) or text.tokens[each].lemma in people for each in aliases)
        return text.is_name(fact.word, PLACE) and not is_person

    def _plays(self, fact: Fact, role: str, wanted: Fact) -> bool:
        """Return whether a noun's dependent has this role of its verb.

        Rome is the subject in "Rome's defeat of Carthage".
        """
        if fact.role not in ("of", MODIFIER):
            return (fact.role, role) == ("by", SUBJECT)
        others = self._text.fillers(fact.head, "of")
        acts = fact.via is Via.POSSESSIVE and not self._text.fillers(fact.head, "by")
        is_intransitive = not self._hypothesis.fillers(wanted.head, OBJECT) and len(others) < 2
        return (acts or is_intransitive) if role == SUBJECT else not (acts and len(others) > 1)

    def _lacks_object(self, verb: int) -> bool:
        """Return whether a verb's subject undergoes it: "the door opened", or the headline "three sailors rescued"."""
        hypothesis = self._hypothesis
        token = hypothesis.tokens[verb]
        if hypothesis.fillers(verb, OBJECT, CLAUSE):
            return False
        is_headline = hypothesis.tokens[-1].form != "." or token.form.lower() != inflect(token.lemma, "VBD")
        is_bare = token.tag == "VBN" and token.head == ROOT and hypothesis.graph.child(verb, "aux") is None
        return token.lemma in lexicon.words("verbs.ergative") or (is_bare and is_headline)
