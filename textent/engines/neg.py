"""Negation: "not", "no", "never", "without", "fail to" and negative affixes."""

from dataclasses import dataclass

from textent.analysis.affixes import DENIES
from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.assertion import wording
from textent.analysis.alignment.differences import Denial, Difference
from textent.analysis.facts import Analysis
from textent.analysis.inference import Inference
from textent.analysis.negations import Negation
from textent.analysis.polarity import Polarity
from textent.analysis.quantifiers import compare_forces
from textent.annotation.passage import ROOT
from textent.edits import Phenomenon, Relation
from textent.engines.clashes import between_words
from textent.engines.phenomenon import PhenomenonEngine

REWORDS = 0.9
"""The probability that one negation may stand for another."""
_DUALS = {"all": "some", "both": "some", "many": "most", "most": "many", "one": "one", "the": "the"}
"""Not all pass if some do not. Of any other force, the negation says that all do not."""
_UNIVERSAL = frozenset(("all", "both", "the", "one"))
_STRONGER = ("refuse", "never", "no longer")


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
        before, after = (
            wording(text.passage, difference.in_text),
            wording(hypothesis.passage, difference.in_hypothesis),
        )
        said, wanted = (subject.node for subject in alignment.subjects(difference.t, difference.h))
        ours, theirs = (
            _claim(text, said, difference.in_text),
            _claim(hypothesis, wanted, difference.in_hypothesis),
        )
        pairing = alignment.matching.get(wanted)
        same_subject = pairing is not None and said in text.aliases(pairing.t)
        relation = _relation(ours, theirs) if same_subject else _relation(("a", ours[1]), ("a", theirs[1]))
        if (
            relation.entails
            and any(word in after and word not in before for word in _STRONGER)
            and not before.startswith("no ")
        ):
            relation = Relation.REVERSE
        if relation.contradicts and not _has_same_parties(alignment, wanted):
            relation = Relation.INDEPENDENT
        arrow = "⇒" if relation.entails else "⇏" if relation.contradicts else "does not imply"
        rule = " ".join(filter(None, (before, "X", arrow, after, "X")))
        inference = Inference(relation, rule, DENIES if relation.contradicts else REWORDS)
        is_plain = same_subject or {ours[0], theirs[0]} <= {"a", "one", "the", "all"}
        stands = difference.polarity is Polarity.UPWARD and alignment.is_claimed(difference.h)
        is_plain = is_plain and not any(word in before + after for word in ("rather", "instead"))
        return inference.firm_if(is_plain and (stands or relation is Relation.EQUIVALENT))


def _claim(side: Analysis, subject: int, negations: list[Negation]) -> tuple[str, bool]:
    """Of how many a clause speaks, and whether it denies its predicate of them."""
    force = side.force(subject) if subject != ROOT and side.parsed else "a"
    denies = len(negations) % 2 == 1
    if force == "few":
        force, denies = "most", not denies
    for negation in negations:
        if negation.subject:
            force = _DUALS.get(force, "all")
    return force, denies


def _relation(ours: tuple[str, bool], theirs: tuple[str, bool]) -> Relation:
    forces = {ours[0], theirs[0]}
    if ours[1] == theirs[1]:
        return Relation.EQUIVALENT if forces <= {"a", "one", "the"} else compare_forces(ours[0], theirs[0])
    # Two sentences on "a man" are taken to tell of one man, but "some do" leaves room for "some do not".
    clash = forces & _UNIVERSAL or forces <= {"a"} or forces in ({"most"}, {"most", "many"})
    return Relation.NEGATION if clash else Relation.INDEPENDENT


def _has_same_parties(alignment: Alignment, subject: int) -> bool:
    """That one minister did not resign says nothing of whether another did."""
    return not any(
        each.h == subject
        and each.hypothesis
        and not (each.inference and each.inference.relation is not Relation.EXCLUSION)
        for each in alignment.differences
        if not isinstance(each, Denial) and each.phenomenon is not Phenomenon.REFERENCE
    )
