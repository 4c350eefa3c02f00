"""Finds a clause that is active in one sentence and passive in the other, and compares its arguments."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

import msgspec

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.draft import Draft
from textent.annotation.graph import Link, graph_of
from textent.annotation.passage import ROOT
from textent.edits import Edit, Relation
from textent.engines.clauses.data import Reason, data_beside
from textent.engines.clauses.engine import ClauseEngine
from textent.engines.clauses.mentions import (
    WORDS,
    has_indefinite_article,
    is_close,
    is_vague,
    mentions,
    mismatch,
    noun_phrase,
    occurrences,
    unexplained,
)
from textent.engines.engine import Finding
from textent.engines.passive.voice import Clause, Revoicing, clause_at
from textent.engines.polarity import polarity_at
from textent.engines.specialised import NOTHING


class _Rules(msgspec.Struct, forbid_unknown_fields=True):
    alternation: Reason
    agent_dropped: Reason
    agent_added: Reason
    swapped: Reason
    other_agent: Reason
    other_named_agent: Reason
    other_patient: Reason


_RULES = data_beside(__file__, _Rules)


class _Fit(IntEnum):
    DIFFERENT = 0
    OPEN = 1
    """One side leaves the role empty, has a pronoun, or has a word that a rule relates to the other."""
    SAME = 2


@dataclass(kw_only=True)
class PassiveEngine(ClauseEngine):
    name = "passive"
    span = 3

    def examine(self, pair: AnnotatedPair) -> Finding:
        if (finding := self.by_patterns(pair)).edits:
            return finding
        edits: list[Edit] = []
        draft: Draft | None = None
        changed: set[int] = set()
        for before, after in self._alternations(pair):
            found, replaced = self._compare(pair, before, after)
            edits += found
            # Clauses that share words, or hold one another, are rewritten one at a time.
            words = set(pair.text.subtree(before.verb)) if found else changed
            if any(edit.relation.entails for edit in found) and changed.isdisjoint(words):
                revoicing = Revoicing(draft or Draft(pair.text), pair, before, after)
                if revoicing.is_possible():
                    draft, changed = revoicing.apply(replaced), changed | words
        return Finding(edits, draft.finish() if draft else None) if edits else NOTHING

    def _alternations(self, pair: AnnotatedPair) -> Iterator[tuple[Clause, Clause]]:
        text, hypothesis = graph_of(pair.text), graph_of(pair.hypothesis)
        for verb, token in enumerate(hypothesis.tokens):
            if token.pos != "VERB" or token.dep == "amod":
                continue
            passive = hypothesis.is_passive(verb)
            same = occurrences(pair, verb)
            others = [
                other for other in same or self._parallel(pair, verb) if text.is_passive(other) != passive
            ]
            if not others or not (after := clause_at(hypothesis, verb)):
                continue
            clauses = [clause for other in same or others if (clause := clause_at(text, other))]
            if clauses:
                best = clauses[0]
                if len(clauses) > 1:
                    best = max(clauses, key=lambda c: (sum(self._fits(pair, c, after)), c.passive == passive))
                if best.passive != passive:
                    yield best, after

    def _parallel(self, pair: AnnotatedPair, verb: int) -> list[int]:
        """Another verb, if the two sentences are alike but for their verbs and one argument."""
        text, hypothesis = pair.text, pair.hypothesis
        if hypothesis[verb].dep != "ROOT" or len(text) > len(hypothesis) + 3:
            return []
        if not (clause := clause_at(graph_of(hypothesis), verb)) or not clause.agents:
            return []
        if unexplained(pair, [verb, *hypothesis.subtree(clause.agents[0].word)]):
            return []
        taken = pair.alignment.values()
        return [root for root in text.children[ROOT] if text[root].pos == "VERB" and root not in taken]

    def _fits(self, pair: AnnotatedPair, before: Clause, after: Clause) -> tuple[_Fit, _Fit]:
        return self._fit(pair, before.agents, after.agents), self._fit(pair, before.patients, after.patients)

    def _fit(self, pair: AnnotatedPair, before: list[Link], after: list[Link]) -> _Fit:
        if not (before and after):
            return _Fit.OPEN
        if not mentions(pair, after[0].word).keys().isdisjoint(link.word for link in before):
            return _Fit.SAME
        old, new = pair.text[before[0].word], pair.hypothesis[after[0].word]
        inside = {pair.text[word].lemma for word in pair.text.subtree(before[0].word)}
        named = (pair.hypothesis[word] for word in noun_phrase(pair.hypothesis, after[0].word))
        if (
            "PRON" in (old.pos, new.pos)
            or is_vague(pair.hypothesis, after[0].word)
            or any(token.lemma in inside for token in named if token.pos == "PROPN")
            or any(
                edit.text_positions and after[0].word in edit.hypothesis_positions
                for edit in pair.earlier_edits
            )
        ):
            return _Fit.OPEN
        rules = (self.rule_book.between(old, new), self.rule_book.between(new, old))
        return _Fit.OPEN if any(rule and rule.kind.arrow == "⇒" for rule in rules) else _Fit.DIFFERENT

    def _compare(self, pair: AnnotatedPair, before: Clause, after: Clause) -> tuple[list[Edit], set[str]]:
        """The edits, and the roles whose words they take from the hypothesis."""
        agent, patient = self._fits(pair, before, after)
        sides = (before.verb, *before.markers), after.markers or (after.verb,)
        if (
            pair.text[before.verb].lemma != pair.hypothesis[after.verb].lemma
            and after.verb not in pair.alignment
        ):
            if patient is not _Fit.SAME:
                return [], set()
            sides = before.markers, after.markers
        alternation = _RULES.alternation.edit(pair, *sides, Relation.EQUIVALENT)
        if _Fit.SAME not in (agent, patient):
            crossed = self._fits(pair, before._replace(agents=before.patients, patients=before.agents), after)
            if (
                _Fit.SAME not in crossed
                or _Fit.DIFFERENT in crossed
                or (_Fit.OPEN in crossed and not is_close(pair))
            ):
                return [], set()
            if pair.text[before.verb].lemma in WORDS.symmetric:
                return [alternation], {"agents", "patients"}
            return self._mismatch(pair, before, after, alternation, _RULES.swapped, "agents", "patients")
        if agent is _Fit.DIFFERENT:
            agents = pair.text[before.agents[0].word], pair.hypothesis[after.agents[0].word]
            named = all(token.pos == "PROPN" or token.entity == "PERSON" for token in agents)
            rule = _RULES.other_named_agent if named else _RULES.other_agent
            return self._mismatch(pair, before, after, alternation, rule, "agents")
        if patient is _Fit.DIFFERENT:
            return self._mismatch(pair, before, after, alternation, _RULES.other_patient, "patients")
        if before.agents and not after.agents:
            words = (before.verb, *noun_phrase(pair.text, before.agents[0].word))
            relation = polarity_at(pair.text, before.verb).project(Relation.FORWARD)
            return [_RULES.agent_dropped.edit(pair, words, after.markers or sides[1], relation)], set()
        if after.agents and not before.agents:
            words = tuple(noun_phrase(pair.hypothesis, after.agents[0].word))
            if is_vague(pair.hypothesis, after.agents[0].word):
                return [_RULES.alternation.edit(pair, sides[0], words, Relation.EQUIVALENT)], {"agents"}
            relation = polarity_at(pair.text, before.verb).project(Relation.REVERSE)
            return [_RULES.agent_added.edit(pair, sides[0], words, relation)], {"agents"}
        return [alternation], set()

    def _mismatch(
        self, pair: AnnotatedPair, before: Clause, after: Clause, alternation: Edit, rule: Reason, *roles: str
    ) -> tuple[list[Edit], set[str]]:
        old, new = (
            {
                word
                for role in roles
                for link in getattr(clause, role)
                for word in noun_phrase(passage, link.word)
            }
            for passage, clause in ((pair.text, before), (pair.hypothesis, after))
        )
        differing = [after.verb, *(word for noun in new for word in pair.hypothesis.subtree(noun))]
        relation = Relation.INDEPENDENT
        # What the text mentions elsewhere may well have been affected too.
        is_bystander = rule is _RULES.other_patient and after.patients[0].word in pair.alignment
        if before.agents and after.agents and not is_bystander:
            fixed = [after.patients[0].word]
            parties = (after.agents[0].word, after.patients[0].word)
            if rule is _RULES.swapped and not all(
                has_indefinite_article(pair.hypothesis, noun) for noun in parties
            ):
                fixed = []
            relation = mismatch(pair, before.verb, fixed, differing)
        edit = rule.edit(pair, list(old), list(new), relation)
        return ([alternation, edit], set(roles)) if relation.contradicts else ([edit], set())
