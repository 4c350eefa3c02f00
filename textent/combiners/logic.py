"""Compose the relations of the engines' edits, in the manner of natural logic."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from math import prod

from textent.combiners.combiner import Combiner, Decision, Decisions, gathered
from textent.combiners.logic_case import Case, Step
from textent.edits import Operation, Relation
from textent.engines.engine import Judgement
from textent.engines.negations import negations
from textent.engines.scope import clause_of
from textent.errors import SettingError
from textent.labels import Label
from textent.verdicts import Grounds

SURE = 0.7
"""The least probability of a doubt that always counts, and of a mismatch that outweighs unexplained words."""
SLIGHT = 0.5
"""No doubt this weak stands in the way of a plain denial."""


@dataclass(kw_only=True)
class Logic(Combiner):
    loose: bool = True
    """With false, every pair is read strictly, however much its text has to spare."""
    spare_words: int = 6
    """A text with this many unused content words may paraphrase what the hypothesis has and it lacks. With
    fewer, every content word of the hypothesis must be explained, unless the two retell one event."""

    def __post_init__(self) -> None:
        if self.spare_words < 0:
            raise SettingError("combiner.spare_words must be 0 or more.")

    def decide(self, judgements: Sequence[Judgement]) -> Decisions:
        cases = (Case(judgements, index) for index in range(len(judgements[0].outcomes)))
        return gathered([self._decision(case) for case in cases])

    def _decision(self, case: Case) -> Decision:
        # One false part makes the whole hypothesis false, whatever becomes of the others.
        for decision in map(self._weigh, chain(case.disputed_sentences(), case.disputed_clauses())):
            if decision.label is Label.CONTRADICTION:
                return decision
        return self._weigh(case)

    def _weigh(self, case: Case) -> Decision:
        clashes = [step for step in case.steps if step.edit.relation.contradicts]
        doubts = [
            step
            for step in case.steps
            if not (step.edit.relation.entails or step.edit.relation.contradicts)
            and not case.is_answered(step)
            and (step.edit.probability >= SURE or not self._is_loose(case))
        ]
        if independent := [step for step in doubts if step.edit.relation is Relation.INDEPENDENT]:
            return _unknown(independent[0])
        standing, unsettled = _compose(case, clashes)
        for step in standing:
            # What rules out a claim also rules out any stronger one, but its plain denial does not.
            if step.edit.relation is Relation.EXCLUSION:
                if case.is_grounded(step) and (
                    step.edit.probability >= SURE or not (case.unexplained or doubts)
                ):
                    return _contradiction(step)
            elif case.is_grounded(step) and self._is_same_claim(case, doubts):
                return _contradiction(step)
        if doubts:
            return _unknown(doubts[0])
        if case.objectors:
            return Decision(Label.CONTRADICTION, SURE, _by(case.objectors, "found a contradiction"))
        if standing or not self._is_covered(case):
            return _unexplained(case)
        if unsettled:
            return _unknown(unsettled[0], "a mismatch and a negation leave the hypothesis open")
        return _entailment(case, bool(clashes))

    def _is_same_claim(self, case: Case, doubts: list[Step]) -> bool:
        """Whether the hypothesis speaks of just what is denied. A loose retelling may leave details out."""
        if self._is_loose(case):
            return not case.lacks_name_or_number and all(
                doubt.edit.operation is Operation.DELETE for doubt in doubts
            )
        return all(doubt.edit.probability <= SLIGHT for doubt in doubts) and self._is_covered(case)

    def _is_loose(self, case: Case) -> bool:
        if not self.loose:
            return False
        return case.spare_words >= self.spare_words or (case.spare_words > 0 and case.is_retelling)

    def _is_covered(self, case: Case) -> bool:
        if not case.is_within_threshold or case.is_scattered:
            return False
        return not case.unexplained or (self._is_loose(case) and not case.lacks_name_or_number)


def _compose(case: Case, clashes: list[Step]) -> tuple[list[Step], list[Step]]:
    """The clashes that stand, and those that leave their clause open. Only those of one clause interact."""
    hypothesis = case.hypothesis
    by_clause: dict[int, list[Step]] = {}
    for step in clashes:
        word = step.edit.hypothesis_positions[-1] if step.edit.hypothesis_positions else 0
        clause = clause_of(hypothesis, word) if hypothesis[word].pos else hypothesis[word].sentence
        by_clause.setdefault(clause, []).append(step)
    standing, unsettled = [], []
    for steps in by_clause.values():
        denials = [step for step in steps if step.edit.relation is Relation.NEGATION]
        mismatches = [step for step in steps if step.edit.relation is Relation.EXCLUSION]
        if not mismatches:
            standing += denials[-1:] if len(denials) % 2 or _are_separate(denials) else []
        elif len(denials) % 2 == 0:
            standing += mismatches
        elif len(mismatches) > 1 or steps[0] is not mismatches[0] or not _is_denied(case, mismatches[0]):
            unsettled += mismatches
    return standing, unsettled


def _are_separate(denials: list[Step]) -> bool:
    """ "Neither warm nor dry" is not "warm and dry", although two negations set them apart."""
    places = [word for step in denials for word in step.edit.hypothesis_positions]
    return len({step.engine for step in denials}) == 1 and len(set(places)) == len(places)


def _is_denied(case: Case, mismatch: Step) -> bool:
    """What is hot is not cold: the hypothesis denies the very thing that the text rules out."""
    return mismatch.edit.probability >= SURE and any(
        negation.kind != "no" and not negation.scope.isdisjoint(mismatch.edit.hypothesis_positions)
        for negation in negations(case.hypothesis)
    )


def _by(engines: Sequence[str], did: str) -> Grounds:
    return Grounds(f"{' and '.join(engines)} {did}", tuple(engines))


def _contradiction(step: Step) -> Decision:
    grounds = _by([step.engine], f"found a contradiction ({step.edit.rule})")
    return Decision(Label.CONTRADICTION, 0.5 + step.edit.probability**2 / 2.2, grounds)


def _unknown(step: Step, reason: str = "an edit does not preserve truth") -> Decision:
    grounds = Grounds(f"{reason} ({step.edit.rule})", (step.engine,))
    return Decision(Label.UNKNOWN, 0.5 + step.edit.probability / 3, grounds)


def _unexplained(case: Case) -> Decision:
    if not case.unexplained:
        return Decision(Label.UNKNOWN, 0.6, Grounds("the text is too far from the hypothesis", case.judges))
    words = ", ".join(f"“{case.hypothesis[word].form}”" for word in case.unexplained[:5])
    reason = f"nothing explains {words}{' and more' * (len(case.unexplained) > 5)}"
    return Decision(Label.UNKNOWN, 0.6 + 0.3 * case.unexplained_share, Grounds(reason, case.judges))


def _entailment(case: Case, cancelled: bool) -> Decision:
    engines = (*case.supporters, *case.judges)
    if not engines and not cancelled:
        return Decision(Label.UNKNOWN, 0.5, Grounds("every engine was neutral"))
    strength = prod(step.edit.probability for step in case.steps) * (1 - case.unexplained_share) ** 2
    reason = "the negations cancel" if cancelled else "every edit preserves truth"
    if cancelled:
        engines = tuple(dict.fromkeys(step.engine for step in case.steps))
    return Decision(Label.ENTAILMENT, 0.5 + 0.45 * strength, Grounds(reason, engines))
