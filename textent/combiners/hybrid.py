"""The rules decide where they are known to be precise, and the neural engine decides the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from textent.arrays import Booleans, Integers
from textent.combiners.combiner import Combiner, Decisions
from textent.combiners.evidence import plain_verdicts
from textent.combiners.hybrid_kinds import NEEDED_ENGINES, OTHER_KINDS, PRECISE_KINDS, Kind, kind_of
from textent.combiners.logic import Logic
from textent.combiners.logic_case import Case
from textent.components import learned
from textent.engines.engine import Judgement
from textent.engines.neural.judgement import NeuralJudgement
from textent.errors import SettingError
from textent.learning.training import Training
from textent.verdicts import Grounds

_STANDARD_ERRORS = 2
"""By how much the rules must beat the model on the training pairs to win a further kind."""


@dataclass(kw_only=True)
class Hybrid(Combiner):
    trust: list[Kind] = field(default_factory=lambda: list(PRECISE_KINDS))
    """The kinds of pair that the rules decide."""
    adapt: bool = True
    """Whether training may change them."""

    trained_trust: tuple[Kind, ...] | None = learned()

    def fit(self, judgements: Sequence[Judgement], training: Training) -> None:
        neural, by_rules, kinds = _divide(judgements)
        rows, last = training.rows, training.ways - 1
        neural.train_on(training)
        rules_right, model_right = (
            np.minimum(verdicts[rows], last) == training.gold[rows]
            for verdicts in (by_rules.verdicts, _verdicts(neural))
        )
        lead = rules_right.astype(int) - model_right
        earned = tuple(kind for kind in Kind if _earns_trust(lead[kinds[rows] == kind], kind in self.trust))
        self.trained_trust = earned if self.adapt else None
        neural.train_on(replace(training, rows=rows[~self._settled(kinds)[rows]]))

    def decide(self, judgements: Sequence[Judgement]) -> Decisions:
        neural, by_rules, kinds = _divide(judgements)
        settled = self._settled(kinds)
        neural.only_of(np.flatnonzero(~settled).tolist())
        name, probabilities = neural.engine.name, neural.probabilities

        def grounds(index: int) -> Grounds:
            if settled[index]:
                own = by_rules.grounds(index)
                return Grounds(f"the rules decided: {own.reason}", own.decided_by)
            entailment, contradiction, unknown = probabilities[index]
            shares = f"entailment {entailment:.0%}, contradiction {contradiction:.0%}, unknown {unknown:.0%}"
            return Grounds(f"the neural model decided ({shares})", (name,))

        return Decisions(
            np.where(settled, by_rules.verdicts, _verdicts(neural)),
            np.where(settled[:, None], by_rules.probabilities, probabilities),
            grounds,
        )

    def _settled(self, kinds: np.ndarray) -> Booleans:
        return np.isin(kinds, self.trust if self.trained_trust is None else self.trained_trust)


def _divide(judgements: Sequence[Judgement]) -> tuple[NeuralJudgement, Decisions, np.ndarray]:
    """The neural engine's judgement, the decisions of all the others, and the kind of each pair."""
    neural = next((each for each in judgements if isinstance(each, NeuralJudgement)), None)
    others = [each for each in judgements if each is not neural]
    if neural is None or not others:
        raise SettingError(
            "combiner=hybrid needs the engine neural and at least one other. Use experiment=hybrid."
        )
    decisions = Logic().decide(others)
    is_complete = NEEDED_ENGINES.issubset(each.engine.name for each in others)
    kinds = [
        kind_of(Case(others, index), verdict, decisions.grounds(index).decided_by)
        if is_complete
        else OTHER_KINDS[verdict]
        for index, verdict in enumerate(decisions.verdicts.tolist())
    ]
    return neural, decisions, np.array(kinds, str)


def _verdicts(neural: NeuralJudgement) -> Integers:
    return plain_verdicts(neural.outcomes[None])


def _earns_trust(lead: Integers, trusted: bool) -> bool:
    """`lead` is 1 for each pair that only the rules get right, and -1 for each that only the model does."""
    return bool(lead.sum() >= 0 if trusted else lead.sum() > _STANDARD_ERRORS * np.sqrt(np.abs(lead).sum()))
