"""Quantifiers, and the words that may be added or dropped under them and under negation."""

from collections.abc import Iterator
from dataclasses import dataclass

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.draft import Draft
from textent.annotation.graph import SUBJECTS
from textent.edits import Edit, Operation, Relation
from textent.engines.clauses.mentions import noun_phrase
from textent.engines.engine import Finding
from textent.engines.negations import negations
from textent.engines.polarity import Polarity, operators, polarity_at, polarity_under
from textent.engines.quant.restrictions import SHAKY, SURE, restriction_edits
from textent.engines.quantifiers import Quantifier, quantifiers
from textent.engines.specialised import NOTHING, SpecialisedEngine, explained_edit

_SCALES = (("all", "most", "many", "several", "some"), ("both", "some"), ("no", "few"))
"""Each force entails those after it."""
_PLENTY = ("all", "both", "most", "many")
_ANYONE = ("person", "people", "thing", "all")
_EXISTENTIAL = ("many", "several", "some")


@dataclass(kw_only=True)
class QuantifierEngine(SpecialisedEngine):
    name = "quant"
    span = 2.0
    needs_parse = True
    english_only = True

    def examine(self, pair: AnnotatedPair) -> Finding:
        edits = list(_quantifier_edits(pair))
        edits += restriction_edits(pair, edits)
        if not edits:
            return NOTHING
        if not any(edit.cost for edit in edits):
            return Finding(edits)
        draft = Draft(pair.text)
        for edit in edits:
            if edit.cost:
                _rewrite(draft, pair, edit)
        return Finding(edits, draft.finish())


def _quantifier_edits(pair: AnnotatedPair) -> Iterator[Edit]:
    text, hypothesis = pair.text, pair.hypothesis
    said_by_noun = {found.noun: found for found in quantifiers(text)}
    for wanted in quantifiers(hypothesis):
        noun = _counterpart(pair, wanted)
        said = said_by_noun.pop(noun, None) if noun is not None else None
        if noun is None and _is_wider(pair, wanted):
            rule = f"the text does not speak of {hypothesis.phrase(wanted.words).lower()}"
            yield explained_edit(pair, [], wanted.words, Relation.REVERSE, rule, SHAKY)
        if noun is None or wanted.force in ("at_most", "exactly"):
            continue
        if said is None:
            if wanted.force in (*_PLENTY, "few") and wanted.noun not in wanted.words:
                definite = any(text[word].lemma == "the" for word in text.dependents(noun, "det"))
                if (
                    not text.dependents(noun, "nummod") or text[text[noun].head - 1].pos == "NUM"
                ) and polarity_at(text, noun) is Polarity.UPWARD:
                    rule = f"the text does not say {hypothesis.phrase(wanted.words).lower()}"
                    yield explained_edit(
                        pair, [], wanted.words, Relation.REVERSE, rule, SHAKY if definite else SURE
                    )
        elif relation := _relation(pair, said, wanted):
            arrow = "⇒" if relation.entails else "⇏" if relation.contradicts else "does not imply"
            rule = f"{text.phrase(said.words)} {arrow} {hypothesis.phrase(wanted.words)}".lower()
            yield explained_edit(pair, said.words, wanted.words, relation, rule, SURE)
    aligned = set(pair.alignment.values()) if said_by_noun else set()
    for said in said_by_noun.values():
        if said.force == "all" and said.noun in said.words and (instance := _instance(pair, said)):
            yield explained_edit(
                pair, said.words, instance, Relation.FORWARD, "what holds of all holds of each", SURE
            )
        elif said.force == "few" and said.noun in aligned and said.words[-1] not in aligned:
            yield explained_edit(pair, said.words, [], Relation.INDEPENDENT, "few may be none", SHAKY)


def _instance(pair: AnnotatedPair, said: Quantifier) -> list[int]:
    """The phrase of the hypothesis that stands in the place of "everyone"."""
    text, hypothesis = pair.text, pair.hypothesis
    token = text[said.head]
    if token.pos != "PRON" or polarity_at(text, said.head) is not Polarity.UPWARD:
        return []
    for h, t in pair.alignment.items():
        for filler in hypothesis.dependents(h, token.dep) if t == token.head else ():
            if filler not in pair.alignment and hypothesis[filler].pos in ("PROPN", "PRON"):
                return hypothesis.subtree(filler)
            if any(wanted.force == "all" and wanted.head == filler for wanted in quantifiers(hypothesis)):
                return [word for word in noun_phrase(hypothesis, filler) if word not in pair.alignment]
    return []


def _is_wider(pair: AnnotatedPair, wanted: Quantifier) -> bool:
    """Whether "everyone" or "everything" stands where the text speaks of fewer."""
    if wanted.force != "all" or pair.hypothesis[wanted.head].pos != "PRON" or wanted.head in pair.alignment:
        return False
    return not any(
        said.force == "all" and pair.text[said.noun].lemma in _ANYONE for said in quantifiers(pair.text)
    ) and not negations(pair.text)


def _counterpart(pair: AnnotatedPair, wanted: Quantifier) -> int | None:
    """The text's word for the quantified noun. "Everyone" has no noun, and is known by its role."""
    if wanted.noun in pair.alignment or wanted.noun not in wanted.words:
        return pair.alignment.get(wanted.noun)
    token = pair.hypothesis[wanted.noun]
    verb = pair.alignment.get(token.head)
    for said in quantifiers(pair.text):
        if said.noun in said.words and (pair.text[said.noun].head, pair.text[said.noun].dep) == (
            verb,
            token.dep,
        ):
            return said.noun
    return None


def _relation(pair: AnnotatedPair, said: Quantifier, wanted: Quantifier) -> Relation | None:
    """None where there is nothing to say, or where "no" makes it a matter for `neg`."""
    text, hypothesis = pair.text, pair.hypothesis
    forces = {said.force, wanted.force}
    if said.force in ("at_most", "exactly") and wanted.force in ("all", "both"):
        return Relation.INDEPENDENT
    if forces & {"at_most", "exactly"} or ("no" in forces and "few" not in forces):
        return None
    same_words = text.phrase(said.words).lower() == hypothesis.phrase(wanted.words).lower()
    outer = polarity_under([o for o in operators(text) if o.words != said.words], said.words[-1])
    if _is_predicate_denied(pair, said, in_text=True) != _is_predicate_denied(pair, wanted, in_text=False):
        # "All do" and "some do not" clash, but "some do" and "some do not" need not.
        if forces <= set(_EXISTENTIAL) and text[said.words[0]].lemma not in (
            "someone",
            "somebody",
            "something",
        ):
            return Relation.INDEPENDENT
        if "all" in forces and "few" not in forces and not same_words:
            return Relation.EQUIVALENT
    if said.force == wanted.force:
        return None if same_words else Relation.EQUIVALENT
    for scale in _SCALES:
        if forces <= set(scale):
            weakens = scale.index(said.force) < scale.index(wanted.force)
            return outer.project(Relation.FORWARD if weakens else Relation.REVERSE)
    if "few" not in forces:
        return None
    return outer.project(Relation.EXCLUSION if forces & set(_PLENTY) else Relation.INDEPENDENT)


def _is_predicate_denied(pair: AnnotatedPair, quantifier: Quantifier, *, in_text: bool) -> bool:
    passage = pair.text if in_text else pair.hypothesis
    head = passage[quantifier.head]
    return head.dep in SUBJECTS and any(negation.anchor == head.head for negation in negations(passage))


def _rewrite(draft: Draft, pair: AnnotatedPair, edit: Edit) -> None:
    ours, theirs = edit.text_positions, edit.hypothesis_positions
    if edit.operation is Operation.SUBSTITUTE:
        draft.replace(ours, pair.hypothesis, theirs)
    elif edit.operation is Operation.DELETE:
        draft.delete(ours)
    else:
        alignment, hypothesis = pair.alignment, pair.hypothesis
        top = hypothesis.head_of(theirs)
        before = next((alignment[h] for h in range(theirs[0] - 1, -1, -1) if h in alignment), None)
        after = next((alignment[h] for h in range(theirs[-1] + 1, len(hypothesis)) if h in alignment), None)
        follows = after is None or (before is not None and hypothesis[top].head < top)
        beside = before if follows else after
        if beside is not None:
            head = alignment.get(hypothesis[top].head, beside)
            draft.insert(hypothesis, theirs, head=head, beside=beside, after=follows)
