"""Resolves the pronouns and descriptions of the text that stand where the hypothesis has a noun."""

from collections.abc import Iterator
from dataclasses import dataclass

import msgspec

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.draft import Draft
from textent.annotation.graph import ATTRIBUTE, OBJECT, SUBJECT, graph_of
from textent.annotation.passage import ROOT, Token
from textent.edits import Edit, Relation
from textent.engines.clauses.data import Reason, data_beside
from textent.engines.clauses.engine import ClauseEngine
from textent.engines.clauses.mentions import CONTENT, mentions, mismatch, noun_phrase
from textent.engines.coref.antecedents import DESCRIPTIONS, PRONOUNS, antecedents, refers_back
from textent.engines.coref.ellipsis import elided, restored
from textent.engines.engine import Finding
from textent.engines.specialised import NOTHING


class _Rules(msgspec.Struct, forbid_unknown_fields=True):
    pronoun: Reason
    description: Reason
    ambiguous: Reason
    another: Reason
    ellipsis: Reason


_RULES = data_beside(__file__, _Rules)
_ANAPHORS = frozenset((*PRONOUNS, *DESCRIPTIONS))


@dataclass(kw_only=True)
class CorefEngine(ClauseEngine):
    margin: float = 1.5
    """How much less salient than the likeliest antecedent another may be, and still be accepted."""

    name = "coref"
    span = 0.9

    def examine(self, pair: AnnotatedPair) -> Finding:
        text, wanted = pair.text, pair.hypothesis.positions_by_lemma
        if gap := elided(pair):
            edit = _RULES.ellipsis.edit(pair, gap[:1], wanted[text[gap[1]].lemma][-1:], Relation.EQUIVALENT)
            return Finding([edit], restored(text, *gap))
        edits: list[Edit] = []
        draft: Draft | None = None
        evidence, settled = set(), set()
        found = text.positions_by_lemma
        for anaphor in sorted(
            word for lemma in _ANAPHORS.intersection(found) if lemma not in wanted for word in found[lemma]
        ):
            nouns = [noun for noun in _counterparts(pair, anaphor) if noun not in settled]
            if not nouns or not refers_back(text, anaphor) or not (ranked := antecedents(text, anaphor)):
                continue
            if resolved := self._resolve(pair, anaphor, nouns, ranked):
                noun, antecedent, edit = resolved
                settled.add(noun)
                edits.append(edit)
                evidence |= {text[anaphor].sentence, text[antecedent].sentence}
                if edit.relation is not Relation.INDEPENDENT:
                    draft = _spelt_out(draft or Draft(text), pair, edit)
        return (
            Finding(edits, draft.finish() if draft else None, tuple(sorted(evidence))) if edits else NOTHING
        )

    def _resolve(
        self, pair: AnnotatedPair, anaphor: int, nouns: list[int], ranked: list[tuple[float, int]]
    ) -> tuple[int, int, Edit] | None:
        text, (top, likeliest) = pair.text, ranked[0]
        before = (
            [anaphor]
            if text[anaphor].pos == "PRON"
            else [word for word in noun_phrase(text, anaphor) if word == anaphor or text[word].dep == "det"]
        )
        for noun in nouns:
            meant, after = mentions(pair, noun), noun_phrase(pair.hypothesis, noun)
            after = [
                word
                for word in after
                if word == noun or word in pair.alignment or pair.hypothesis[word].pos not in CONTENT
            ]
            if not meant:
                continue
            salience, antecedent = next((entry for entry in ranked if entry[1] in meant), (None, likeliest))
            if salience is not None and salience >= top - self.margin:
                rule = _RULES.pronoun if text[anaphor].pos == "PRON" else _RULES.description
                rule = rule if salience == top else _RULES.ambiguous
                return noun, antecedent, rule.edit(pair, before, after, Relation.EQUIVALENT)
            if text[anaphor].pos == "PRON" and text[anaphor].dep == pair.hypothesis[noun].dep == "nsubj":
                verb = pair.hypothesis[noun].head
                others = [
                    link.word
                    for link in graph_of(pair.hypothesis).links(verb)
                    if link.role in (OBJECT, ATTRIBUTE)
                ]
                # Only a noun that cannot be meant is ruled out; one that is less salient may still be.
                sure = salience is None and others and pair.alignment.get(verb) == text[anaphor].head
                relation = mismatch(pair, text[anaphor].head, others, ()) if sure else Relation.INDEPENDENT
                return noun, likeliest, _RULES.another.edit(pair, before, after, relation)
        return None


def _counterparts(pair: AnnotatedPair, anaphor: int) -> Iterator[int]:
    """The nouns of the hypothesis that keep the company which the anaphor keeps in the text."""
    text, hypothesis = pair.text, pair.hypothesis
    wanted = hypothesis.positions_by_lemma
    head = text.tokens[anaphor].head
    if head != ROOT and text.tokens[anaphor].dep == "pobj":
        head = text.tokens[head].head
    if head == ROOT:
        return
    graph = graph_of(hypothesis)
    # The verbs may still differ, or be a copula: then it is the other arguments that both clauses share.
    company = [
        head,
        *(
            child
            for child in text.children[head]
            if text.tokens[child].dep in ("dobj", "attr", "acomp", "xcomp", "conj", "nsubjpass")
        ),
    ]
    for word in company:
        token = text.tokens[word]
        if token.pos in CONTENT and word != anaphor and token.lemma in wanted:
            same = wanted[token.lemma][0]
            if word == head:
                links = graph.links(same) + graph.descriptions(same)
            else:
                holder = same if token.pos == "VERB" else hypothesis.tokens[same].head
                links = (
                    [link for link in graph.links(holder) if link.role == SUBJECT] if holder != ROOT else []
                )
            taken = {text.tokens[link.word].lemma for link in graph_of(text).links(head)}
            for link in links:
                noun = hypothesis.tokens[link.word]
                if (
                    noun.pos in ("NOUN", "PROPN")
                    and noun.lemma not in taken
                    and noun.lemma in text.positions_by_lemma
                ):
                    yield link.word
            return


def _spelt_out(draft: Draft, pair: AnnotatedPair, edit: Edit) -> Draft:
    words = [
        word
        for word in edit.hypothesis_positions
        if pair.hypothesis[word].dep != "case" or word != edit.hypothesis_positions[-1]
    ]
    added = draft.replace(edit.text_positions, pair.hypothesis, words)
    if pair.text[edit.text_positions[-1]].tag == "PRP$":
        mark = "'" if draft.tokens[added[-1]].tag == "NNS" else "'s"
        draft.add(Token(mark, mark, "PART", "POS", "case", added[-1]), beside=added[-1], after=True)
    return draft
