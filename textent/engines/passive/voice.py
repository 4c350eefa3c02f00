"""Turn an active clause into a passive one, or back, in the words and the tree."""

from collections.abc import Collection
from typing import NamedTuple

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.draft import Draft
from textent.annotation.graph import OBJECT, SUBJECT, Graph, Link, Via, graph_of
from textent.annotation.inflection import inflect
from textent.annotation.passage import Token
from textent.engines.clauses.mentions import is_spare, noun_phrase

_AS_OBJECT = {"i": "me", "he": "him", "she": "her", "we": "us", "they": "them", "who": "whom"}
_AS_SUBJECT = {other: "I" if word == "i" else word for word, other in _AS_OBJECT.items()}
_BE = {"VB": "be", "VBG": "being", "VBN": "been", "VBZ": "is", "VBP": "are", "VBD": "was"}
_FINITE = ("VBZ", "VBP", "VBD")


class Clause(NamedTuple):
    verb: int
    passive: bool
    agents: list[Link]
    patients: list[Link]
    markers: tuple[int, ...]
    """The "is" and the "by" of a passive."""


def clause_at(graph: Graph, verb: int) -> Clause | None:
    """The clause of a verb that has an object, or is passive."""
    tokens, links = graph.tokens, graph.links(verb)
    agents, patients = ([link for link in links if link.role == role] for role in (SUBJECT, OBJECT))
    if tokens[verb].pos != "VERB" or tokens[verb].dep == "amod" or not patients:
        return None
    if not graph.is_passive(verb):
        return Clause(verb, False, agents, patients, ()) if agents else None
    markers = [child for child in graph.children[verb] if tokens[child].dep == "auxpass"]
    markers += [tokens[link.word].head for link in agents[:1] if tokens[link.word].dep == "pobj"]
    return Clause(verb, True, agents, patients, tuple(markers))


class Revoicing:
    """Gives a clause of the text the voice of one in the hypothesis. Its tense and negation stay."""

    def __init__(self, draft: Draft, pair: AnnotatedPair, before: Clause, after: Clause) -> None:
        self._draft, self._text, self._hypothesis = draft, pair.text, pair.hypothesis
        self._before, self._after, self._verb = before, after, before.verb
        self._pair, self._graph = pair, graph_of(pair.text)
        self._auxiliaries = pair.text.dependents(before.verb, "aux", "auxpass")
        self._negation = self._graph.child(before.verb, "neg")
        # Everything that goes before the verb and its auxiliaries is put in front of this stand-in.
        self._front = min([before.verb, *self._auxiliaries, *self._adverbs()])

    def is_possible(self) -> bool:
        """A clause that borrows its tense or its object from another has no other voice."""
        verb = self._text[self._verb]
        if (
            verb.dep in ("xcomp", "pcomp", "advcl")
            and self._graph.child(self._verb, "nsubj", "nsubjpass") is None
        ):
            return False
        borrowed = any(self._graph.child(other, "aux") is None for other in self._graph.conjuncts(self._verb))
        untensed = verb.tag in ("VB", "VBG") and not self._auxiliaries and verb.dep != "acl"
        shared = self._before.patients[0].via is Via.COORDINATION and not self._before.passive
        recipient = self._before.passive and self._text[self._before.patients[0].word].dep == "dobj"
        recipient |= self._after.passive and self._hypothesis[self._after.patients[0].word].dep == "dobj"
        return not (untensed or shared or recipient or (borrowed and self._auxiliaries))

    def apply(self, replaced: Collection[str]) -> Draft:
        """`replaced` names the roles whose words come from the hypothesis."""
        draft, verb, to_passive = self._draft, self._verb, self._after.passive
        self._give_conjuncts_a_subject()
        agent, patient = (self._argument(role, role in replaced) for role in ("agents", "patients"))
        subject, complement = (patient, agent) if to_passive else (agent, patient)
        end = max([verb, *self._text.dependents(verb, "prt")])
        if to_passive and not self._after.agents and is_spare(self._pair, complement[1]):
            draft.delete(complement[1])
        elif not to_passive and self._is_relative(complement[0]):
            draft.move(complement[1], beside=self._front)
            draft.attach(complement[0], verb, "dobj")
        else:
            self._put_after(complement, end, to_passive)
        draft.move(subject[1], beside=self._front)
        draft.attach(subject[0], verb, "nsubjpass" if to_passive else "nsubj")
        self._recase(subject[0], _AS_SUBJECT)
        if self._negation is not None and draft.tokens[subject[1][0]].lemma == "any":
            draft.delete(subject[1][:1])
        draft.delete(self._before.markers)
        if self._text[verb].dep == "acl":
            draft.attach(verb, self._text[verb].head, "relcl")
        (self._passive_verbs if to_passive else self._active_verbs)(self._is_plural(subject[0]))
        return draft

    def _adverbs(self) -> list[int]:
        before = self._verb - 1
        is_adverb = before >= 0 and self._text[before].head == self._verb and self._text[before].tag == "RB"
        return [before] if is_adverb else []

    def _argument(self, role: str, replaced: bool) -> tuple[int, list[int]]:
        """The head and the words of an argument, made explicit where the clause only implies it."""
        draft, text, verb = self._draft, self._text, self._verb
        links: list[Link] = getattr(self._before, role)
        own = [link.word for link in links[:1] if verb in text.ancestors(link.word)]
        if links and not own:
            labels = ("nsubj",) if role == "agents" else ("dobj", "nsubjpass")
            own = text.dependents(verb, *labels)[:1]
        if replaced:
            draft.delete(text.subtree(own[0]) if own else ())
            source, noun = self._hypothesis, getattr(self._after, role)[0].word
            words = noun_phrase(source, noun)
            for child in source.dependents(noun, "prep", "conj", "cc"):
                if not self._stays(source.subtree(child)[-1]):
                    words += source.subtree(child)
        elif own:
            return own[0], text.subtree(own[0])
        elif text[verb].dep in ("acl", "relcl"):
            pronoun = draft.add(Token("which", "which", "PRON", "WDT", head=verb), beside=self._front)
            return pronoun, [pronoun]
        else:
            source, noun = text, links[0].word
            words = noun_phrase(text, noun)
        added = draft.insert(source, words, head=verb, beside=self._front)
        return added[words.index(noun)], added

    def _stays(self, word: int) -> bool:
        """Whether the text has this word of the hypothesis outside the clause's arguments."""
        if word not in self._pair.alignment:
            return False
        arguments = {link.word for link in self._before.agents + self._before.patients}
        return arguments.isdisjoint(self._text.ancestors(self._pair.alignment[word]))

    def _put_after(self, complement: tuple[int, list[int]], end: int, as_agent: bool) -> None:
        draft, (head, words) = self._draft, complement
        beside, after = (self._front, False) if self._is_relative(head) else (end, True)
        draft.move(words, beside=beside, after=after)
        draft.attach(head, self._verb, "dobj")
        self._recase(head, _AS_OBJECT)
        if as_agent:
            draft.attach(
                head, draft.add(Token("by", "by", "ADP", "IN", "agent", self._verb), beside=words[0]), "pobj"
            )
            if draft.tokens[head].lemma == "that":
                draft.reword(head, Token("which", "which", "PRON", "WDT"))

    def _give_conjuncts_a_subject(self) -> None:
        text, subject = self._text, self._graph.surface_subject(self._verb)
        other = self._graph.child(self._verb, "conj")
        if subject and other is not None and not text.dependents(other, "nsubj", "nsubjpass"):
            words = noun_phrase(text, subject.word)
            added = self._draft.insert(text, words, head=other, beside=text.subtree(other)[0])
            dep = "nsubjpass" if self._graph.is_passive(other) else "nsubj"
            self._draft.attach(added[words.index(subject.word)], other, dep)

    def _passive_verbs(self, plural: bool) -> None:
        draft, verb = self._draft, self._text[self._verb]
        tag, beside = verb.tag, self._verb
        if not self._auxiliaries:
            tag, beside = {"VBN": "VBD", "VBG": "VBZ", "VB": "VBZ"}.get(tag, tag), self._front
        elif self._text[first := self._auxiliaries[0]].lemma == "do":
            tag, beside = self._text[first].tag, first
            draft.delete([first])
        else:
            tag = "VBN" if tag == "VBD" else tag
            self._agree(first, plural)
        be = draft.add(Token("be", "be", "AUX", "VB", "auxpass", self._verb), beside=beside)
        self._inflect(be, tag, plural)
        self._inflect(self._verb, "VBN", plural)

    def _active_verbs(self, plural: bool) -> None:
        be = self._graph.child(self._verb, "auxpass")
        tag = "VBD" if be is None else self._text[be].tag
        if be is not None and be != self._auxiliaries[0]:
            self._agree(self._auxiliaries[0], plural)
        elif be is not None and self._negation is not None and self._text[self._negation].lemma != "never":
            do = self._draft.add(Token("do", "do", "AUX", "VB", "aux", self._verb), beside=be)
            self._inflect(do, tag, plural)
            tag = "VB"
        self._inflect(self._verb, tag, plural)

    def _agree(self, auxiliary: int, plural: bool) -> None:
        token = self._text[auxiliary]
        if token.tag in _FINITE and token.lemma in ("be", "have"):
            self._inflect(auxiliary, token.tag, plural)

    def _inflect(self, word: int, tag: str, plural: bool) -> None:
        token = self._draft.tokens[word]
        if tag in ("VBZ", "VBP"):
            tag = "VBP" if plural else "VBZ"
        form = inflect(token.lemma, tag)
        if token.lemma == "be":
            form = "were" if plural and tag == "VBD" else _BE.get(tag, "be")
        self._draft.reword(word, token._replace(form=form, tag=tag))

    def _recase(self, word: int, forms: dict[str, str]) -> None:
        token = self._draft.tokens[word]
        if token.pos == "PRON" and token.form.lower() in forms:
            self._draft.tokens[word] = token._replace(form=forms[token.form.lower()])

    def _is_relative(self, word: int) -> bool:
        token = self._draft.tokens[word]
        relative = token.tag in ("WDT", "WP") or token.lemma == "that"
        return relative and self._text[self._verb].dep in ("acl", "relcl")

    def _is_plural(self, word: int) -> bool:
        if self._is_relative(word):
            word = self._text[self._verb].head
        token = self._draft.tokens[word]
        conjoined = word < len(self._text) and self._graph.child(word, "conj") is not None
        return conjoined or token.tag in ("NNS", "NNPS") or token.form.lower() in ("we", "you", "they", "i")
