"""Whether the text supports a claim of the hypothesis, and by which construction."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import msgspec

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.graph import ATTRIBUTE, CLAUSE, MODIFIER, OBJECT, SUBJECT, Via, graph_of
from textent.annotation.passage import ROOT, Token
from textent.engines.clauses.data import Words, data_beside
from textent.engines.clauses.mentions import WORDS, mentions
from textent.engines.syntax.claims import CORE, Claim
from textent.engines.syntax.rivals import rival
from textent.rules.book import RuleBook
from textent.rules.patterns_notation import DESCRIBES
from textent.rules.rule import Kind

NOMINALISATION, COMPOUND, SYMMETRY = "nominalisation", "compound", "symmetry"
_PARTIES = frozenset((SUBJECT, OBJECT, DESCRIBES, "with", "to", "of", "from"))
_NOMINAL_DEPS = frozenset(("nsubj", "nsubjpass", "dobj", "pobj", "attr", "appos", "compound", "poss", "nmod"))
_UNMARKED = frozenset((SUBJECT, OBJECT, ATTRIBUTE, CLAUSE, DESCRIBES))
_PREMODIFIERS = frozenset(("compound", "amod", "nmod", "nummod", "poss", "case", "punct"))
FARTHEST = 8
"""Steps in a tree. Words of different sentences are this far apart too."""
_NEAR_STEPS = 3
_SHARED_LETTERS = 3


class _Lists(msgspec.Struct, forbid_unknown_fields=True):
    ergative: Words
    naming: Words
    perceiving: Words


_VERBS = data_beside(__file__, _Lists)


class Status(IntEnum):
    MISSING = 0
    """The text lacks one of the two words."""
    CONFLICT = 1
    """The text gives the role to another word, or the word another role."""
    APART = 2
    NEAR = 3
    """Close in the text's tree, as a parser's slip or a paraphrase would leave them."""
    SUPPORTED = 4


class Support(NamedTuple):
    claim: Claim
    status: Status
    head: int = ROOT
    word: int = ROOT
    """With `head`, where the text has the claim's words."""
    via: str = ""
    rival: int = ROOT
    """In a conflict, the word that has the role instead."""
    steps: int = 0
    """Between `head` and `word`, if the claim is not supported."""


class Reader:
    """Looks claims up in one pair's text."""

    def __init__(self, pair: AnnotatedPair, rule_book: RuleBook) -> None:
        self._pair, self._rule_book = pair, rule_book
        self._graph = graph_of(pair.text)
        self._tokens = pair.text.tokens
        self._mentions: dict[int, dict[int, Via]] = {}
        self.derived: dict[int, int] = {}
        """Words of the hypothesis that the text has in another part of speech."""

    def mentions(self, word: int) -> dict[int, Via]:
        if (found := self._mentions.get(word)) is None:
            found = self._mentions[word] = mentions(self._pair, word) or self._derivations(word)
            if len(found) > 1 and self._pair.hypothesis.tokens[word].pos == "VERB":
                found = self._mentions[word] = self._same_event(word, found)
        return found

    def nearest(self, first: int, second: int) -> tuple[int, int, int]:
        """The fewest steps between mentions of two words of the hypothesis, and those mentions."""
        steps = self._graph.steps
        fewest, one, other = min(
            [(steps(a, b), a, b) for a in self.mentions(first) for b in self.mentions(second)]
        )
        return min(fewest, FARTHEST), one, other

    def support(self, claim: Claim) -> Support:
        heads, words = self.mentions(claim.head), self.mentions(claim.word)
        if not (heads and words):
            return Support(claim, Status.MISSING)
        found = self._described(claim, heads, words) if claim.role == DESCRIBES else None
        found = found or self._linked(claim, heads, words) or self._mutual(claim, heads, words)
        return found or self._unlinked(claim, heads, words)

    def _same_event(self, verb: int, found: dict[int, Via]) -> dict[int, Via]:
        """Of a verb's occurrences, those whose parties fit; failing that, the one that fits best."""
        wanted = [link for link in graph_of(self._pair.hypothesis).links(verb) if link.role in CORE]
        misfits = {}
        for position in found:
            misfits[position] = 0
            for role, word, _ in wanted:
                fillers = [
                    other
                    for other in self._graph.fillers(position, role)
                    if self._tokens[other].pos != "PRON"
                ]
                misfits[position] += bool(fillers) and self.mentions(word).keys().isdisjoint(fillers)
        best = min(misfits, key=misfits.__getitem__)
        return {position: via for position, via in found.items() if position == best or not misfits[position]}

    def _derivations(self, word: int) -> dict[int, Via]:
        token = self._pair.hypothesis.tokens[word]
        if token.pos in ("NOUN", "VERB"):
            opening, other_pos = token.lemma[:_SHARED_LETTERS], "NOUN" if token.pos == "VERB" else "VERB"
            for position, other in enumerate(self._tokens):
                if other.pos == other_pos and other.lemma.startswith(opening):
                    rule = self._rule_book.between(other, token)
                    if rule and rule.kind is Kind.DERIVATION:
                        self.derived[word] = position
                        return {position: Via.DIRECT}
        return {}

    def _described(self, claim: Claim, heads: dict[int, Via], words: dict[int, Via]) -> Support | None:
        tokens, graph = self._tokens, self._graph
        for head, via in heads.items():
            if via is not Via.DIRECT:
                continue
            token = tokens[head]
            if words.get(head):
                return Support(claim, Status.SUPPORTED, head, next(iter(words)), words[head])
            if token.dep in ("compound", "amod", "nmod") and token.head in words:
                return Support(claim, Status.SUPPORTED, head, token.head, Via.TITLE)
            if head in words:
                return Support(claim, Status.SUPPORTED, head, next(iter(words)), Via.APPOSITION)
            verb = (
                tokens[token.head].head if token.dep == "pobj" and tokens[token.head].lemma == "as" else ROOT
            )
            verb = token.head if token.dep in ("oprd", "attr") else verb
            if verb != ROOT and tokens[verb].lemma in _VERBS.naming:
                for named in graph.fillers(verb, OBJECT) + graph.fillers(verb, SUBJECT):
                    if named in words:
                        return Support(claim, Status.SUPPORTED, head, named, Via.COPULA)
        return None

    def _linked(self, claim: Claim, heads: dict[int, Via], words: dict[int, Via]) -> Support | None:
        graph, role = self._graph, claim.role
        for head, head_via in heads.items():
            for link in graph.links(head):
                if link.word in words and (via := self._fits(claim, head, link.role)) is not None:
                    own = "" if link.via in (claim.via, Via.PASSIVE) else link.via
                    if claim.via in (Via.POSSESSIVE, Via.COPULA) and link.via is not claim.via:
                        own = own or claim.via
                    return Support(
                        claim, Status.SUPPORTED, head, link.word, via or words[link.word] or head_via or own
                    )
            if role == SUBJECT and self._is_nominal(head):
                # The founder of the firm, Ann Lee, founded it.
                token = self._tokens[head]
                doers = [link.word for link in graph.descriptions(head)] + [token.head] * (
                    token.dep == "compound"
                )
                for doer in doers:
                    if doer in words:
                        return Support(claim, Status.SUPPORTED, head, doer, NOMINALISATION)
            elif role == MODIFIER and words.get(head, Via.DIRECT) is not Via.DIRECT:
                return Support(claim, Status.SUPPORTED, head, next(iter(words)), words[head])
        return None

    def _mutual(self, claim: Claim, heads: dict[int, Via], words: dict[int, Via]) -> Support | None:
        """The parties to a symmetric relation can change places."""
        if self._pair.hypothesis.tokens[claim.head].lemma in WORDS.symmetric and claim.role in _PARTIES:
            for head in heads:
                links = [link for link in self._graph.links(head) if link.role in _PARTIES]
                for link in links + self._graph.descriptions(head):
                    if link.word in words:
                        return Support(claim, Status.SUPPORTED, head, link.word, SYMMETRY)
        return None

    def _fits(self, claim: Claim, head: int, role: str) -> str | None:
        """The construction by which a role in the text stands for the claim's; None if it cannot."""
        wanted = claim.role
        token = self._pair.hypothesis.tokens[claim.head]
        if role == wanted:
            return NOMINALISATION if claim.head in self.derived else ""
        if wanted in CORE and self._is_nominal(head):
            if role == "of":
                return NOMINALISATION if self._owner_fits(claim, head) else None
            return NOMINALISATION if role == MODIFIER or (role == "by") == (wanted == SUBJECT) else None
        if token.pos != "VERB" and self._tokens[head].pos == "VERB" and role in CORE:
            subject = wanted in ("by", DESCRIBES)
            return NOMINALISATION if wanted in ("of", MODIFIER) or subject == (role == SUBJECT) else None
        if wanted in CORE and role == MODIFIER and self._tokens[head].dep == "amod":
            return COMPOUND if (self._tokens[head].tag == "VBG") == (wanted == OBJECT) else None
        if wanted == SUBJECT and role == OBJECT:
            alone = not graph_of(self._pair.hypothesis).fillers(claim.head, OBJECT)
            return "" if claim.via is Via.HEADLINE or (alone and token.lemma in _VERBS.ergative) else None
        if MODIFIER in (wanted, role) and _UNMARKED.isdisjoint((wanted, role)):
            return COMPOUND
        return None

    def _owner_fits(self, claim: Claim, head: int) -> bool:
        """In "Rome's defeat of Carthage" the owner acts; in "Carthage's defeat by Rome" it does not."""
        if not (self._graph.fillers(head, "of")[1:] or self._graph.fillers(head, "by")):
            return True
        owner = self._graph.child(head, "poss")
        acts = owner in self.mentions(claim.word) and not self._graph.fillers(head, "by")
        return acts == (claim.role == SUBJECT)

    def _is_nominal(self, word: int) -> bool:
        return self._tokens[self._graph.first_conjunct(word)].dep in _NOMINAL_DEPS

    def _unlinked(self, claim: Claim, heads: dict[int, Via], words: dict[int, Via]) -> Support:
        graph, tokens = self._graph, self._tokens
        steps, head, word = self.nearest(claim.head, claim.word)
        if claim.role == DESCRIBES and _are_apposed(tokens, head, word):
            return Support(claim, Status.SUPPORTED, head, word, Via.APPOSITION)
        if steps <= _NEAR_STEPS and (via := self._misparsed(claim, head, word)) is not None:
            return Support(claim, Status.SUPPORTED, head, word, via)
        own = [
            other
            for other, via in heads.items()
            if via is Via.DIRECT and tokens[other].lemma == tokens[next(iter(heads))].lemma
        ]
        rivals = {other: rival(graph, claim, other, word) for other in own}
        conflicts = [(other != head, other, found) for other, found in rivals.items() if found is not None]
        if len(conflicts) == len(rivals):
            _, head, found = min(conflicts)
            return Support(claim, Status.CONFLICT, head, word, "", found, steps)
        return Support(claim, Status.NEAR if steps <= _NEAR_STEPS else Status.APART, head, word, steps=steps)

    def _misparsed(self, claim: Claim, head: int, word: int) -> str | None:
        """Support that the tree hides, because it had to choose among attachments that are all possible."""
        tokens, role = self._tokens, claim.role
        if role == OBJECT and tokens[word].dep == "nsubj":
            clause = tokens[word].head
            untensed = tokens[clause].tag in ("VB", "VBG", "JJ") and tokens[clause].head == head
            return Via.CONTROL if untensed and tokens[head].lemma in _VERBS.perceiving else None
        if role in CORE:
            hosted = tokens[
                self._graph.first_conjunct(head)
            ].dep == "acl" and word in self._pair.text.ancestors(head)
            return Via.PARTICIPLE if hosted and self._graph.is_passive(head) == (role == OBJECT) else None
        if role in _UNMARKED:
            return None
        if word < head and all(token.dep in _PREMODIFIERS for token in tokens[word:head]):
            return "" if role == MODIFIER else COMPOUND
        preposition = tokens[self._graph.first_conjunct(word)].head
        same = preposition != ROOT and tokens[preposition].lemma == role != "of"
        return "" if same and self._graph.steps(head, word) <= 2 else None


def _are_apposed(tokens: Sequence[Token], first: int, second: int) -> bool:
    """Whether a name and a noun stand side by side, as in "Lyon, a large city" or "the city Lyon"."""
    first, second = sorted((first, second))
    one, other = tokens[first], tokens[second]
    if {one.pos, other.pos} != {"NOUN", "PROPN"} or other.dep == "conj" or one.sentence != other.sentence:
        return False
    opening = first + 1 + (tokens[first + 1].form in (",", "-", "--", "—", "("))
    if opening == first + 1 and one.pos == "PROPN":
        return False
    return all(
        token.dep in ("det", "amod", "compound") and token.head > first for token in tokens[opening:second]
    )
