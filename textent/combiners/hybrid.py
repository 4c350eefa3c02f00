"""The rules decide where they have a proof, and the neural engine decides the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from textent.combiners.combiner import UNKNOWN, Combiner, Decisions
from textent.combiners.evidence import plain_verdicts
from textent.combiners.logic import Logic
from textent.engines.engine import Judgement
from textent.engines.neural.judgement import NeuralJudgement
from textent.errors import SettingError
from textent.verdicts import Grounds


@dataclass(kw_only=True)
class Hybrid(Combiner):
    def decide(self, judgements: Sequence[Judgement]) -> Decisions:
        neural = next((each for each in judgements if isinstance(each, NeuralJudgement)), None)
        others = [each for each in judgements if each is not neural]
        if neural is None or not others:
            raise SettingError(
                "combiner=hybrid needs the engine neural and at least one other. Use experiment=hybrid."
            )
        by_rules = Logic().decide(others)
        proved = by_rules.verdicts != UNKNOWN
        neural.only_of(np.flatnonzero(~proved).tolist())
        judged = Grounds("the neural model decided", (neural.engine.name,))
        return Decisions(
            np.where(proved, by_rules.verdicts, plain_verdicts(neural.outcomes[None])),
            np.where(proved[:, None], by_rules.probabilities, neural.probabilities),
            lambda index: by_rules.grounds(index) if proved[index] else judged,
        )
