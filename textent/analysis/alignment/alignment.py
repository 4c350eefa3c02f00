"""One sentence of the hypothesis, matched with the text."""

from functools import cached_property

from textent import lexicon
from textent.analysis.alignment.by_roles import Matching
from textent.analysis.alignment.differences import Difference
from textent.analysis.alignment.pairings import Pairing, Pairings
from textent.analysis.alignment.support import GRANTED, Support, Supports
from textent.analysis.amounts import PERCENT, Amount
from textent.analysis.embedding import Device, Force, embedders
from textent.analysis.facts import Analysis, Fact
from textent.analysis.polarity import Operator, Polarity, operators, polarity_under
from textent.analysis.roles import Via
from textent.analysis.scope import clause_of, is_aside, linear_scope, phrase_scope
from textent.annotation.dependencies import VERBAL
from textent.annotation.passage import ROOT


class Alignment:
    def __init__(
        self,
        pairings: Pairings,
        supports: Supports,
        sentence: range,
        matching: Matching,
        equal: dict[int, int] | None,
    ) -> None:
        self.text, self.hypothesis, self.thesaurus = pairings.text, pairings.hypothesis, pairings.thesaurus
        self.sentence = sentence
        self.in_order = equal is not None
        self.equal = equal or {}
        """The positions of the equal words, if the alignment goes by word order."""
        self.matching = matching if self.in_order else self._one_to_one(matching)
        self.pairings = list(dict.fromkeys(self.matching.values()))
        self.supports: dict[Fact, Support | None] = {
            fact: GRANTED if self.in_order else supports.in_matching(fact, self.matching)
            for fact in self.hypothesis.facts
            if fact.head in self.matching and fact.word in self.matching
        }
        """For each fact of the hypothesis between two matched nodes."""
        self.words = self._words()
        """Positions in the hypothesis to their counterparts in the text."""
        self.used = self._used()
        """The words of the text that the match rests on."""
        self.differences: list[Difference] = []
        self.operators = self._operators() if self.text.english else []
        """The text's negations and quantifiers that apply to the match."""

    def polarity(self, *words: int) -> Polarity:
        """Return the polarity at some words of the text, under the operators whose scope holds them all."""
        if not self.text.english:
            passage, denials = self.text.passage, self.thesaurus.book.language.negations
            negations = [word for word in self.used if passage[word].form.lower() in denials]
            return Polarity((-1) ** sum(words[0] in linear_scope(passage, word) for word in negations))
        return polarity_under([each for each in self.operators if each.scope.issuperset(words)], words[0])

    def is_claimed(self, h: int) -> bool:
        """Return whether the hypothesis would be false if this predicate of it were.

        It would not be for one that is supposed, that only tells which thing is meant, or that holds of some.
        """
        hypothesis = self.hypothesis
        if not hypothesis.parsed:
            return True
        passage, tokens = hypothesis.passage, hypothesis.tokens
        for word in (h, *passage.ancestors(h)):
            if tokens[word].dep in ("relcl", "acl") and not is_aside(passage, word):
                noun = hypothesis.stand_in(tokens[word].head)
                if noun == ROOT or hypothesis.parents[noun] != ROOT:
                    return False
        for above in embedders(passage, h):
            guesses = tokens[above.word].lemma in lexicon.words("embedding.guessing")
            is_sure = above.device is Device.AUXILIARY and not guesses
            is_own = above.device is Device.OPERATOR and h in (above.clause, hypothesis.node_at[above.word])
            is_own = is_own or any(above.word in negation.words for negation in hypothesis.negations)
            if not (is_sure or is_own or above.force is Force.TRUE):
                return False
        return True

    def subjects(self, t: int, h: int) -> tuple[int, int]:
        """Return the node that stands before the predicate in the text, and in the hypothesis."""
        return _subject(self.text, t), _subject(self.hypothesis, h)

    @cached_property
    def predicates(self) -> dict[int, int]:
        """The words of the hypothesis that can be asserted or denied, each with the text's word for it."""
        hypothesis, found = self.hypothesis, {}
        for h, t in self.words.items():
            is_top = hypothesis.is_node(h) and hypothesis.parents[h] == ROOT and hypothesis.top(h) == h
            if is_top or (hypothesis.tokens[h].pos in VERBAL and hypothesis.node_at[h] != ROOT):
                found[h] = t
        for wanted, support in self.supports.items():
            # "The red car" rests on the verb of "the car is red".
            stated = support.fact if support else None
            if stated and wanted.clause == ROOT and stated.clause not in (ROOT, stated.head):
                found.setdefault(wanted.word, stated.clause)
        return found

    def _one_to_one(self, matching: Matching) -> Matching:
        holders: dict[int, Pairing] = {}
        for pairing in sorted(dict.fromkeys(matching.values()), key=lambda each: -each.merit):
            holder = holders.setdefault(pairing.t, pairing) if not pairing.arguments else pairing
            same_word = self.hypothesis.tokens[holder.h].lemma == self.hypothesis.tokens[pairing.h].lemma
            if not same_word and holder.h not in self.hypothesis.aliases(pairing.h):
                matching = {node: each for node, each in matching.items() if each is not pairing}
        return {node: pairing for node, pairing in matching.items() if matching.get(pairing.h) is pairing}

    def _words(self) -> dict[int, int]:
        hypothesis, words = self.hypothesis, dict(self.equal)
        for pairing in self.pairings:
            if len(pairing.text) == len(pairing.hypothesis) and not pairing.arguments:
                words.update(zip(pairing.hypothesis, pairing.text, strict=True))
            words[pairing.h] = pairing.t if pairing.predicate == ROOT else pairing.predicate
        for fact, support in self.supports.items():
            if support is None or self.in_order:
                continue
            if fact.clause != ROOT and hypothesis.node_at[fact.clause] != fact.clause:
                head, word = self.matching[fact.head], self.matching[fact.word]
                stated = support.fact.clause if support.fact else max(head.predicate, word.predicate)
                copulas = (self.text.top(hop.other) for hop in support.hops if hop.via is Via.COPULA)
                words.setdefault(fact.clause, stated if stated != ROOT else next(copulas, word.t))
            if support.fact and fact.marker and support.fact.marker:
                words.setdefault(fact.marker[-1], support.fact.marker[-1])
        for node, pairing in self.matching.items():
            if (top := hypothesis.top(node)) != node and hypothesis.tokens[top].pos in VERBAL:
                is_verb = hypothesis.tokens[node].pos in VERBAL
                words.setdefault(top, words.get(node, pairing.t) if is_verb else self.text.top(pairing.t))
        return words

    def _used(self) -> set[int]:
        used = {*self.words.values(), *(t for pairing in self.pairings for t in (pairing.t, *pairing.text))}
        for support in filter(None, self.supports.values()):
            if support.fact:
                used.update((support.fact.head, support.fact.word, *support.fact.marker))
            used.update(word for hop in support.hops for word in hop[1:])
        used.update(t for pairing in self.pairings for t in pairing.arguments.values())
        return used.union(*(self.text.words(t) for t in used))

    def _operators(self) -> list[Operator]:
        """Return the operators that apply: those that the hypothesis keeps, or whose anchor word it keeps."""
        text, hypothesis, used = self.text, self.hypothesis, self.used
        found = [
            each for each in operators(text.passage) if each.anchor in used or not used.isdisjoint(each.words)
        ]
        for part, noun in text.parts.items():
            share = text.mentions.get(part)
            if part in used and isinstance(share, Amount) and share.unit == PERCENT:
                found.append(
                    Operator((), noun, Polarity.NEITHER, frozenset(phrase_scope(text.passage, noun)))
                )
        for operator in operators(hypothesis.passage):
            node = hypothesis.node_at[operator.words[-1]] if operator.words else ROOT
            if node in hypothesis.mentions and node in self.matching and self.matching[node].phenomenon:
                # "Three dogs barked" does not give "at most five animals barked".
                scope = frozenset(self.words[h] for h in operator.scope if h in self.words)
                if operator.polarity is not polarity_under(found, min(scope, default=ROOT)):
                    found.append(Operator((), ROOT, Polarity.NEITHER, scope))
        return found


def _subject(side: Analysis, word: int) -> int:
    verb = clause_of(side.passage, word)
    subject = side.graph.surface_subject(verb) if side.parsed else None
    is_existential = side.graph.child(verb, "expl") is not None
    return side.stand_in(verb if is_existential or not subject else subject.word)
