"""Compares how firmly the text and the hypothesis assert the hypothesis's main clause."""

from dataclasses import dataclass
from typing import Literal

import msgspec

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.draft import Draft
from textent.annotation.graph import VERBAL, graph_of
from textent.annotation.passage import ROOT, Passage
from textent.edits import Edit, Relation
from textent.engines.clauses.data import Reason, data_beside
from textent.engines.clauses.engine import ClauseEngine
from textent.engines.clauses.mentions import occurrences
from textent.engines.clauses.restatement import restated
from textent.engines.engine import Finding
from textent.engines.modal.embedding import WORDS, Device, Force, Operator, is_asserted, operators
from textent.engines.modal.lifting import lift
from textent.engines.negations import is_negated, negation_of
from textent.engines.specialised import NOTHING, explained_edit


class _Rules(msgspec.Struct, forbid_unknown_fields=True):
    factive: Reason
    implied: Reason
    implied_false: Reason
    denied: Reason
    trusted: Reason
    hearsay: Reason
    weakened: Reason
    ceased: Reason
    wrapped: Reason
    future: Reason
    gainsaid: Reason
    attributed: Reason
    unfounded: Reason
    reversed: Reason
    open: dict[Device, Reason]


_RULES = data_beside(__file__, _Rules)
_LONGEST_REMARK = 16
"""Words. A longer text that quotes someone reads as a news report."""
_Reading = tuple[Operator, Reason, Relation]


@dataclass(kw_only=True)
class ModalEngine(ClauseEngine):
    reports: Literal["news", "trust", "doubt"] = "news"
    """Whether "X said that P" entails P. `news` trusts institutions, long texts, and "P, X said"."""

    name = "modal"
    span = 4

    def examine(self, pair: AnnotatedPair) -> Finding:
        if (finding := self.by_patterns(pair)).edits:
            return finding
        for root in pair.hypothesis.children[ROOT]:
            predicate, counterparts = _predicate(pair, root)
            if counterparts:
                own = operators(pair.hypothesis, predicate)
                findings = (self._compare(pair, word, predicate, own) for word in counterparts)
                # Saying it firmly once is enough.
                finding = min(
                    findings, key=lambda found: sum(not edit.relation.entails for edit in found.edits)
                )
                if finding.edits:
                    return finding
            elif (finding := _wrapped(pair, root, predicate)).edits:
                return finding
        return NOTHING

    def _compare(self, pair: AnnotatedPair, word: int, predicate: int, own: list[Operator]) -> Finding:
        text, hypothesis = pair.text, pair.hypothesis
        above = operators(text, word)
        if not (above or own) or any(operator.force is Force.NEGATING for operator in above):
            return NOTHING
        if doubt := _unfounded(pair, word, above, own):
            return Finding([doubt])
        wanted, shared = hypothesis.positions_by_lemma, {text[operator.word].lemma for operator in above}
        hedged = [
            other
            for other in own
            if other.force is not Force.TRUE and hypothesis[other.word].lemma not in shared
        ]
        readings = [
            reading
            for operator in above
            if text[operator.word].lemma not in wanted
            and (reading := self._read(pair, operator, predicate, hedged))
        ]
        if doubts := [reading for reading in readings if reading[2] is Relation.INDEPENDENT]:
            operator, reason, relation = max(doubts, key=lambda reading: reading[1].probability)
            return Finding([_edit(pair, reason, relation, (operator.word,), ())])
        flips = [reading for reading in readings if reading[2].contradicts]
        agrees = bool(flips) and is_negated(hypothesis, predicate) and not is_negated(text, word)
        edits = [
            _edit(pair, reason, Relation.FORWARD if agrees else relation, (operator.word,), ())
            for operator, reason, relation in readings
        ]
        is_tensed = text[word].tag != "VBG" or bool(text.dependents(word, "aux"))
        hedges = [operator.word for operator in own if is_tensed and _only_weakens(pair, operator, above)]
        edits += [_edit(pair, _RULES.weakened, Relation.FORWARD, (), (hedge,)) for hedge in hedges]
        if not edits:
            return NOTHING
        draft = Draft(text)
        lifted = [lift(draft, pair, operator, hypothesis[predicate].tag) for operator, _, _ in readings]
        if agrees:
            hedges += hypothesis.dependents(predicate, "aux", "neg")
        if any(hypothesis[hedge].tag == "MD" for hedge in hedges):
            draft.delete(operator.word for operator in above if operator.device is Device.AUXILIARY)
        if hedges:
            draft.insert(hypothesis, sorted(set(hedges)), head=word, beside=word)
        return Finding(edits, draft.finish() if hedges or any(lifted) else None)

    def _read(
        self, pair: AnnotatedPair, operator: Operator, predicate: int, hedged: list[Operator]
    ) -> _Reading | None:
        """What an operator that only the text has means, given the hedges that only the hypothesis has."""
        force = operator.force
        if force is Force.TRUE:
            return (
                operator,
                _RULES.factive if operator.device is Device.FACTIVE else _RULES.implied,
                Relation.FORWARD,
            )
        if force is Force.REPORTED:
            if self._trusts(pair, operator):
                return operator, _RULES.trusted, Relation.FORWARD
            return None if hedged else (operator, _RULES.hearsay, Relation.INDEPENDENT)
        if operator.device is Device.AUXILIARY:
            return _read_auxiliary(pair, operator, predicate, hedged)
        if force is Force.CEASED:
            return (
                operator,
                _RULES.ceased,
                Relation.FORWARD if _is_past(pair.hypothesis, predicate) else Relation.NEGATION,
            )
        if force is Force.OPEN:
            foretold = all(pair.hypothesis[other.word].lemma in WORDS.future for other in hedged)
            return (
                None
                if hedged and (operator.device is Device.VERB or not foretold)
                else (operator, _RULES.open[operator.device], Relation.INDEPENDENT)
            )
        reason = _RULES.denied if force is Force.DENIED else _RULES.implied_false
        return operator, reason, Relation.INDEPENDENT if hedged else Relation.NEGATION

    def _trusts(self, pair: AnnotatedPair, operator: Operator) -> bool:
        if self.reports != "news":
            return self.reports == "trust"
        if (
            operator.device is Device.ADVERB
            or operator.word > operator.clause
            or len(pair.original) > _LONGEST_REMARK
        ):
            return True
        source = graph_of(pair.text).surface_subject(operator.word)
        token = pair.text[source.word if source else operator.word]
        return token.lemma in WORDS.authorities or token.entity in ("ORG", "GPE") or token.lemma == "it"


def _predicate(pair: AnnotatedPair, root: int) -> tuple[int, list[int]]:
    """The word that a sentence of the hypothesis asserts, and where the text uses it as a predicate."""
    hypothesis, text = pair.hypothesis, pair.text
    if hypothesis[root].lemma == "be" and (attributes := hypothesis.dependents(root, "attr", "acomp")):
        root = attributes[0]
    elif hypothesis[root].lemma in ("be", "have") and root in pair.alignment:
        shared = any(
            pair.alignment.get(child) in text.children[pair.alignment[root]]
            for child in hypothesis.children[root]
        )
        return root, [pair.alignment[root]] if shared else []
    found = [
        word
        for word in occurrences(pair, root)
        if text[word].pos == "VERB" or text[word].dep in ("attr", "acomp")
    ]
    if len(found) > 1 and (aligned := pair.alignment.get(root)) is not None:
        # Another occurrence counts only if it is about the same things.
        company = hypothesis.positions_by_lemma.keys()
        shares = {
            word: sum(text[link.word].lemma in company for link in graph_of(text).links(word))
            for word in found
        }
        found = [word for word in found if shares[word] >= shares.get(aligned, 0)]
    return root, found


def _read_auxiliary(
    pair: AnnotatedPair, operator: Operator, predicate: int, hedged: list[Operator]
) -> _Reading | None:
    lemma, hypothesis = pair.text[operator.word].lemma, pair.hypothesis
    if hedged:
        stronger = any(
            other.device is Device.AUXILIARY
            and hypothesis[other.word].lemma not in WORDS.auxiliaries.get(lemma, ())
            for other in hedged
        )
        return (operator, _RULES.open[operator.device], Relation.INDEPENDENT) if stronger else None
    if is_negated(pair.text, operator.clause) and lemma in WORDS.able | WORDS.future:
        return None
    if lemma in WORDS.future or lemma == "can":
        return (operator, _RULES.future, Relation.INDEPENDENT) if _is_past(hypothesis, predicate) else None
    return operator, _RULES.open[operator.device], Relation.INDEPENDENT


def _is_past(passage: Passage, predicate: int) -> bool:
    verb = predicate if passage[predicate].pos in VERBAL else passage[predicate].head
    tensed = (verb, *passage.dependents(verb, "aux", "auxpass"))[-1]
    return passage[tensed].tag in ("VBD", "VBN") or passage[tensed].lemma == "have" != passage[verb].lemma


def _unfounded(pair: AnnotatedPair, word: int, above: list[Operator], own: list[Operator]) -> Edit | None:
    """A duty or a forecast where the text has a plain fact, or a consequence where it has the condition."""
    devices = {operator.device for operator in above}
    for operator in own:
        lemma = pair.hypothesis[operator.word].lemma
        if operator.device is Device.CONSEQUENCE and Device.CONDITION in devices:
            return _edit(pair, _RULES.reversed, Relation.INDEPENDENT, (), (operator.word,))
        adds = lemma in WORDS.demanding or (lemma in WORDS.future and _is_past(pair.text, word))
        if adds and operator.device is Device.AUXILIARY and not above and pair.text[word].tag != "VB":
            return _edit(pair, _RULES.unfounded, Relation.INDEPENDENT, (), (operator.word,))
    return None


def _wrapped(pair: AnnotatedPair, root: int, wrapper: int) -> Finding:
    """The hypothesis sets a clause of the text under a word of its own."""
    hypothesis = pair.hypothesis
    lemma, negation = hypothesis[wrapper].lemma, negation_of(hypothesis, root)
    for clause in (
        c for head in (root, wrapper) for c in hypothesis.dependents(head, "xcomp", "ccomp", "acl")
    ):
        word = pair.alignment.get(clause)
        if word is None or not is_asserted(pair.text, word):
            continue
        if lemma in (WORDS.affirming if negation else WORDS.denying):
            alike = is_negated(pair.text, word) == is_negated(hypothesis, clause)
            words = (wrapper, *(negation.words if negation else ()), clause)
            edit = _edit(pair, _RULES.gainsaid, Relation.NEGATION if alike else Relation.FORWARD, (), words)
        elif lemma in WORDS.adding_nothing and not negation:
            edit = _edit(pair, _RULES.wrapped, Relation.FORWARD, (), (wrapper,))
        elif words := _attribution(hypothesis, root, clause):
            edit = _edit(pair, _RULES.attributed, Relation.FORWARD, (), words)
        else:
            continue
        implied = {*edit.hypothesis_positions, *pair.alignment}
        return Finding([edit], restated(pair, [root], implied, word))
    return NOTHING


def _attribution(passage: Passage, verb: int, clause: int) -> tuple[int, ...]:
    """The closing ", officials said" of a news sentence."""
    sources = passage.dependents(verb, "nsubj")
    if verb < clause or not sources or passage[verb].lemma not in WORDS.that[Force.REPORTED]:
        return ()
    source = passage[sources[0]]
    if source.pos != "PRON" and source.lemma not in WORDS.authorities:
        return ()
    return verb, *(word for word in passage.subtree(sources[0]) if passage[word].pos != "PROPN")


def _only_weakens(pair: AnnotatedPair, operator: Operator, above: list[Operator]) -> bool:
    """Whether an operator that only the hypothesis has says no more than that its clause is possible."""
    lemma = pair.hypothesis[operator.word].lemma
    if operator.word in pair.alignment or is_negated(pair.hypothesis, operator.clause):
        return False
    if operator.device is Device.ADVERB:
        return operator.force is not Force.FALSE and pair.hypothesis[operator.word].dep == "advmod"
    implied = [WORDS.auxiliaries.get(pair.text[other.word].lemma, ()) for other in above]
    return operator.device is Device.AUXILIARY and any(
        lemma in words for words in (WORDS.auxiliaries["may"] | {"may"}, *implied)
    )


def _edit(
    pair: AnnotatedPair, reason: Reason, relation: Relation, before: tuple[int, ...], after: tuple[int, ...]
) -> Edit:
    word = (pair.text[before[0]] if before else pair.hypothesis[after[0]]).form.lower()
    return explained_edit(pair, before, after, relation, reason.says.format(word=word), reason.probability)
