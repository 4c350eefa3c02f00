"""Who does what to whom in an English passage, whichever construction says so.

The dependency tree gives each word one head. The graph adds the links that the tree leaves implicit, in
passives, relative and reduced clauses, coordination and control. It is worked out on demand.
"""

from enum import StrEnum
from typing import NamedTuple

from textent import lexicon
from textent.annotation.dependencies import (
    ATTRIBUTE,
    CLAUSE,
    MODIFIER,
    OBJECT,
    PARTICLE,
    ROLES,
    SUBJECT,
    SUBJECTS,
    VERBAL,
)
from textent.annotation.passage import ROOT, Passage, kept_with_passage

_ROLE_OF = {
    **dict.fromkeys(("nsubj", "csubj"), SUBJECT),
    **dict.fromkeys(("dobj", "nsubjpass", "csubjpass"), OBJECT),
    **dict.fromkeys(("attr", "acomp", "oprd"), ATTRIBUTE),
    **dict.fromkeys(("amod", "compound", "nmod", "nummod", "advmod", "npadvmod"), MODIFIER),
    **dict.fromkeys(("ccomp", "xcomp"), CLAUSE),
    "prt": PARTICLE,
    "poss": "of",
    "dative": "to",
}
_RELATIVE_TAGS = ("WDT", "WP", "WP$")
_OBJECT_CONTROL = ("from", "into", "of", "for", "with")
_COPULAS = frozenset(("be", "become", "remain"))


class Via(StrEnum):
    """The construction behind a link."""

    DIRECT = ""
    PASSIVE = "passive"
    RELATIVE = "relative clause"
    PARTICIPLE = "reduced clause"
    COORDINATION = "coordination"
    CONTROL = "control"
    POSSESSIVE = "possessive"
    APPOSITION = "apposition"
    COPULA = "copula"
    TITLE = "title"
    PRONOUN = "pronoun"
    NAME = "name"
    PARTITIVE = "partitive"
    EXAMPLE = "example"
    COMPOUND = "compound"
    NOMINALISATION = "nominalisation"
    SYMMETRY = "symmetry"
    CONVERSE = "converse"
    ERGATIVE = "ergative"
    SETTING = "setting"
    REGION = "region"


class Argument(NamedTuple):
    role: str
    word: int
    via: Via = Via.DIRECT


@kept_with_passage
def graph_of(passage: Passage) -> "RoleGraph":
    return RoleGraph(passage)


class RoleGraph:
    def __init__(self, passage: Passage) -> None:
        self.tokens, self.children = passage.tokens, passage.children
        self._first_conjuncts: dict[int, int] = {}
        for word, token in enumerate(self.tokens):
            if token.dep == "conj" and token.head != ROOT:
                self._first_conjuncts[word] = self._first_conjuncts.get(token.head, token.head)
        self.has_conjuncts = bool(self._first_conjuncts)
        self._links: dict[int, list[Argument]] = {}
        self._descriptions: dict[int, list[Argument]] = {}

    def links(self, head: int) -> list[Argument]:
        """Return a word's arguments and modifiers. The subject of a passive verb is its agent."""
        if (links := self._links.get(head)) is None:
            links = self._links[head] = self._stated(head)
            if self.tokens[head].pos in VERBAL or self.tokens[head].dep == "relcl":
                links += self._understood(head, links)
            elif self.tokens[head].dep == "nsubj" and self.tokens[self.tokens[head].head].lemma == "be":
                links += self._located(self.tokens[head].head)
            for role, word, _ in tuple(links):
                if self.children[word]:
                    links += [Argument(role, other, Via.COORDINATION) for other in self.conjuncts(word)]
        return links

    def fillers(self, head: int, role: str) -> list[int]:
        return [link.word for link in self.links(head) if link.role == role]

    def child(self, head: int, *deps: str) -> int | None:
        for child in self.children[head]:
            if self.tokens[child].dep in deps:
                return child
        return None

    def marks(self, clause: int) -> list[int]:
        """Return the conjunction that opens a clause: "because", "when"."""
        tokens = self.tokens
        return [c for c in self.children[clause] if tokens[c].dep == "mark" or tokens[c].tag == "WRB"]

    def conjuncts(self, word: int) -> list[int]:
        """Return the words conjoined after this one."""
        if not self.has_conjuncts:
            return []
        found = [word]
        for reached in found:
            found += [child for child in self.children[reached] if self.tokens[child].dep == "conj"]
        return found[1:]

    def first_conjunct(self, word: int) -> int:
        return self._first_conjuncts.get(word, word)

    def is_passive(self, verb: int) -> bool:
        token = self.tokens[verb]
        if token.pos not in VERBAL or token.tag not in ("VBN", "VBD"):
            return False
        deps = [self.tokens[child].dep for child in self.children[verb]]
        if "auxpass" in deps or "agent" in deps or self._is_caused(verb):
            return True
        if "nsubj" in deps or "dobj" in deps or "aux" in deps:
            return False
        if token.dep == "conj" and token.head != ROOT:
            return token.tag == "VBN" and self.is_passive(self.first_conjunct(verb))
        return token.dep in ("acl", "amod") or (token.tag == "VBN" and token.dep in ("advcl", "acomp"))

    def descriptions(self, word: int) -> list[Argument]:
        """Return the other words that name or describe the same thing, by apposition or a copula."""
        if (found := self._descriptions.get(word)) is not None:
            return found
        tokens = self.tokens
        token = tokens[word]
        found = self._descriptions[word] = []
        for child in self.children[word]:
            if tokens[child].dep == "appos":
                found.append(Argument(ATTRIBUTE, child, Via.APPOSITION))
            elif self._is_title(child):
                found.append(Argument(ATTRIBUTE, child, Via.TITLE))
            elif tokens[child].dep == "relcl" and tokens[child].lemma in _COPULAS:
                found += self._predicated(child, word)
        first = self.first_conjunct(word)
        if (head := tokens[first].head) != ROOT:
            if token.dep == "appos":
                found.append(Argument(ATTRIBUTE, head, Via.APPOSITION))
            elif self._is_title(word):
                found.append(Argument(ATTRIBUTE, head, Via.TITLE))
            elif tokens[head].lemma in _COPULAS:
                found += self._predicated(head, word)
            if tokens[first].dep in SUBJECTS:
                for verb in self.conjuncts(head):
                    if tokens[verb].lemma in _COPULAS:
                        found += self._predicated(verb, word)
        for _, other, via in tuple(found):
            if via is Via.APPOSITION and other > word:
                found += [Argument(ATTRIBUTE, conjunct, via) for conjunct in self.conjuncts(other)]
        return found

    def names(self, word: int) -> set[str]:
        """Return the lemmas by which the thing that a word denotes can be called."""
        tokens = self.tokens
        names = set()
        for noun in (word, *(link.word for link in self.descriptions(word))):
            names.add(tokens[noun].lemma)
            if tokens[noun].pos == "PROPN":
                names.update(tokens[c].lemma for c in self.children[noun] if tokens[c].dep == "compound")
        return names

    def surface_subject(self, verb: int) -> Argument | None:
        """Return the word that stands, or is understood, before the verb, be it active or passive."""
        tokens, via = self.tokens, Via.DIRECT
        while (subject := self.child(verb, *SUBJECTS)) is None:
            dep, head = tokens[verb].dep, tokens[verb].head
            if head == ROOT:
                return None
            if dep == "acl" and tokens[verb].tag == "VB" and (owner := self.child(head, "poss")) is not None:
                return Argument(SUBJECT, owner, Via.CONTROL)
            if dep in ("acl", "amod", "relcl"):
                return Argument(SUBJECT, head, via or Via.PARTICIPLE)
            controlled = dep == "xcomp" and tokens[head].lemma != "promise"
            if dep == "pcomp" and tokens[head].head != ROOT:
                controlled, head = tokens[head].lemma in _OBJECT_CONTROL, tokens[head].head
            elif dep not in ("conj", "xcomp", "advcl", "acomp", "ccomp"):
                return None
            via = via or (Via.COORDINATION if dep == "conj" else Via.CONTROL)
            if controlled and (controller := self.child(head, "dobj")) is not None:
                return Argument(SUBJECT, controller, via)
            verb = head
        antecedent = self.antecedent(subject)
        return Argument(SUBJECT, antecedent, via or (Via.DIRECT if antecedent == subject else Via.RELATIVE))

    def _predicated(self, copula: int, word: int) -> list[Argument]:
        if self.child(copula, "neg") is not None:
            return []
        subjects, attributes = self.fillers(copula, SUBJECT), self.fillers(copula, ATTRIBUTE)
        others = attributes if word in subjects else subjects if word in attributes else []
        return [Argument(ATTRIBUTE, other, Via.COPULA) for other in others]

    def _is_title(self, word: int) -> bool:
        token = self.tokens[word]
        return (
            token.dep in ("compound", "nmod")
            and token.pos == "NOUN"
            and self.tokens[token.head].pos == "PROPN"
        )

    def _is_caused(self, verb: int) -> bool:
        """Return whether a verb is a passive without its own auxiliary, as in "she got the results published"."""
        token = self.tokens[verb]
        embedded = (
            token.dep == "ccomp" and token.tag == "VBN" and self.tokens[token.head].lemma in ("get", "have")
        )
        return embedded and self.child(verb, "aux", "dobj") is None

    def _located(self, copula: int) -> list[Argument]:
        """Return the links that "the book is on the table" shares with "the book on the table"."""
        if self.child(copula, "attr", "acomp", "neg") is not None:
            return []
        return [link._replace(via=Via.COPULA) for link in self._stated(copula) if link.role not in ROLES]

    def _stated(self, head: int) -> list[Argument]:
        tokens = self.tokens
        links = []
        for child in self.children[head]:
            token = tokens[child]
            dep = token.dep
            if dep == "prep" or dep == "agent" or (dep == "dative" and token.pos == "ADP"):
                links += self._prepositional(head, child)
            elif role := _ROLE_OF.get(dep):
                via = Via.PASSIVE if dep == "nsubjpass" else Via.POSSESSIVE if dep == "poss" else Via.DIRECT
                if dep == "nsubj" and (self.child(head, "auxpass") is not None or self._is_caused(head)):
                    role, via = OBJECT, Via.PASSIVE
                elif dep == "nsubjpass" and tokens[head].lemma in lexicon.words("verbs.giving"):
                    role = role if self.child(head, "dobj") is None else "to"
                word = self.antecedent(child)
                links.append(Argument(role, word, via if word == child else Via.RELATIVE))
            elif dep == "advcl":
                links += [Argument(tokens[mark].lemma, child) for mark in self.marks(child)[:1]]
        return links

    def _prepositional(self, head: int, preposition: int) -> list[Argument]:
        tokens = self.tokens
        role, via = tokens[preposition].form.lower(), Via.DIRECT
        if role == "by" and self.is_passive(head):
            role, via = SUBJECT, Via.PASSIVE
        links, reached = [], [preposition]
        for word in reached:
            for child in self.children[word]:
                dep = tokens[child].dep
                if dep in ("prep", "conj", "pcomp") and tokens[child].pos == "ADP":
                    reached.append(child)
                elif dep == "pobj" or dep == "pcomp":
                    own = tokens[word].dep == "conj" and tokens[word].lemma != "by"
                    links.append(Argument(tokens[word].lemma if own else role, self.antecedent(child), via))
        if not links and tokens[head].dep == "relcl":
            links.append(Argument(role, tokens[head].head, Via.RELATIVE))
        return links

    def _understood(self, verb: int, stated: list[Argument]) -> list[Argument]:
        tokens = self.tokens
        token = tokens[verb]
        links = []
        if self.child(verb, *SUBJECTS) is None:
            if subject := self.surface_subject(verb):
                links.append(subject._replace(role=OBJECT) if self.is_passive(verb) else subject)
        elif token.dep == "relcl" and all(link.word != token.head for link in stated):
            adverbial = any(tokens[link.word].tag == "WRB" for link in stated)
            if adverbial or all(link.role != OBJECT for link in stated):
                links.append(Argument("in" if adverbial else OBJECT, token.head, Via.RELATIVE))
        if self.child(verb, "auxpass") is not None and all(link.role != SUBJECT for link in stated):
            # In "was put on a shelf by Ann", the parser may hang the agent from the shelf.
            nouns = [link.word for link in stated if link.word > verb and tokens[link.word].dep == "pobj"]
            links += [
                Argument(SUBJECT, agent, Via.PASSIVE) for noun in nouns for agent in self.fillers(noun, "by")
            ]
        # "designs and builds ships": verbs side by side share what follows the last.
        following = self.child(verb, "conj")
        if following is not None and following - verb <= 2 and tokens[following].tag == token.tag:
            shared = [link for link in self._stated(following) if link.word > following]
            links += [link._replace(via=Via.COORDINATION) for link in shared]
        return links

    def antecedent(self, word: int) -> int:
        """Return the noun that a relative pronoun stands for. Any other word stands for itself."""
        tokens = self.tokens
        if tokens[word].tag in _RELATIVE_TAGS or tokens[word].lemma == "that":
            clause = tokens[word].head
            while clause != ROOT and (tokens[clause].pos not in VERBAL or tokens[clause].dep == "xcomp"):
                clause = tokens[clause].head
            if clause != ROOT and tokens[clause := self.first_conjunct(clause)].dep == "relcl":
                return tokens[clause].head
        return word
