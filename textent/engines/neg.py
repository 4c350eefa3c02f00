"""Negation: "not", "no", "never", "without", "fail to" and negative affixes."""

from dataclasses import dataclass
from typing import NamedTuple

from textent.analysis.affixes import DENIES
from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.denials import wording
from textent.analysis.alignment.differences import Denial, Difference
from textent.analysis.facts import Analysis
from textent.analysis.inference import Inference, arrow
from textent.analysis.negations import Negation
from textent.analysis.polarity import Polarity
from textent.analysis.quantifiers import compare_forces
from textent.annotation.passage import ROOT
from textent.edits import Phenomenon, Relation
from textent.engines.clashes import between_words, drops_ordinal
from textent.engines.phenomenon import PhenomenonEngine

REWORDS = 0.9
"""The probability that one negation may stand for another."""
_DUALS = {"all": "some", "both": "some", "many": "most", "most": "many", "one": "one", "the": "the"}
"""What a force becomes when "not" moves past it: "not all do" is "some do not". Any other becomes `all`."""
_UNIVERSAL = frozenset(("all", "both", "the", "one"))
_STRONGER = ("refuse", "never", "no longer")


class Quantification(NamedTuple):
    """Of how many a clause speaks, and whether it denies its predicate of them."""

    force: str
    denies: bool


@dataclass(kw_only=True)
class NegationEngine(PhenomenonEngine):
    name = "neg"
    span = 2.5
    phenomenon = Phenomenon.NEGATION
    needs_parse = False

    def infer(self, alignment: Alignment, difference: Difference) -> Inference | None:
        if not isinstance(difference, Denial):
            return difference.inference and between_words(alignment, difference, difference.inference)
        text, hypothesis = alignment.text, alignment.hypothesis
        before = wording(text.passage, difference.in_text)
        after = wording(hypothesis.passage, difference.in_hypothesis)
        said, wanted = alignment.subjects(difference.t, difference.h)
        ours = _claim(text, said, difference.in_text)
        theirs = _claim(hypothesis, wanted, difference.in_hypothesis)
        pairing = alignment.matching.get(wanted)
        same_subject = pairing is not None and said in text.aliases(pairing.t)
        claims = (
            (ours, theirs)
            if same_subject
            else (Quantification("a", ours.denies), Quantification("a", theirs.denies))
        )
        relation = _relation(*claims)
        is_stronger = any(word in after and word not in before for word in _STRONGER)
        if relation.entails and is_stronger and not before.startswith("no "):
            relation = Relation.REVERSE
        if relation.contradicts and not _has_same_parties(alignment, wanted):
            relation = Relation.INDEPENDENT
        rule = " ".join(filter(None, (before, "X", arrow(relation), after, "X")))
        inference = Inference(relation, rule, DENIES if relation.contradicts else REWORDS)
        is_plain = same_subject or {ours.force, theirs.force} <= {"a", "one", "the", "all"}
        stands = difference.polarity is Polarity.UPWARD and alignment.is_claimed(difference.h)
        if relation.contradicts and drops_ordinal(alignment, difference.t):
            stands = False
        is_plain = is_plain and not any(word in before + after for word in ("rather", "instead"))
        return inference.firm_if(is_plain and (stands or relation is Relation.EQUIVALENT))


def _claim(side: Analysis, subject: int, negations: list[Negation]) -> Quantification:
    force = side.force(subject) if subject != ROOT and side.parsed else "a"
    denies = len(negations) % 2 == 1
    if force == "few":
        force, denies = "most", not denies
    for negation in negations:
        if negation.subject:
            force = _DUALS.get(force, "all")
    return Quantification(force, denies)


def _relation(ours: Quantification, theirs: Quantification) -> Relation:
    forces = {ours.force, theirs.force}
    if ours.denies == theirs.denies:
        return (
            Relation.EQUIVALENT if forces <= {"a", "one", "the"} else compare_forces(ours.force, theirs.force)
        )
    # Two sentences on "a man" are taken to tell of one man, but "some do" leaves room for "some do not".
    clash = forces & _UNIVERSAL or forces <= {"a"} or forces in ({"most"}, {"most", "many"})
    return Relation.NEGATION if clash else Relation.INDEPENDENT


def _has_same_parties(alignment: Alignment, subject: int) -> bool:
    """Return whether both sides have one subject. That one minister did not resign says nothing of another."""
    return not any(
        each.h == subject
        and each.hypothesis
        and not (each.inference and each.inference.relation is not Relation.EXCLUSION)
        for each in alignment.differences
        if not isinstance(each, Denial) and each.phenomenon is not Phenomenon.REFERENCE
    )
