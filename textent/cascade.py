"""Engines in a row, each rewriting the text toward the hypothesis, and the combiner of their results."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from textent.annotation.annotator import Annotator
from textent.annotation.corpus import AnnotatedPairs
from textent.combiners.combiner import ENTAILMENT, UNKNOWN, Combiner, Decisions, spread
from textent.combiners.sum import Sum
from textent.components import Component
from textent.engines.engine import NEGATIVE, NEUTRAL, Engine, Judgement, Measurement
from textent.engines.general import GeneralEngine
from textent.errors import SettingError
from textent.learning.training import Training
from textent.verdicts import Grounds


@dataclass(kw_only=True)
class Cascade(Component):
    engines: list[Engine] = field(default_factory=lambda: [GeneralEngine()])
    combiner: Combiner = field(default_factory=Sum)
    order: Literal["span", "given"] = "span"

    def __post_init__(self) -> None:
        names = [engine.name for engine in self.engines]
        if not names or len(set(names)) < len(names):
            raise SettingError(
                f"A cascade needs one or more engines, each once, but got {'+'.join(names)!r}."
            )
        if self.order == "span":
            self.engines = sorted(self.engines, key=lambda engine: engine.span)

    def measure(self, pairs: AnnotatedPairs) -> list[Measurement]:
        measurements = []
        for engine in self.engines:
            measurements.append(engine.measure(pairs))
            pairs = measurements[-1].handed_on
        return measurements

    def prepare(self, annotator: Annotator) -> None:
        for engine in self.engines:
            engine.prepare(annotator)

    def fit(self, measurements: Sequence[Measurement], training: Training) -> list[Judgement]:
        """Returns the judgements of all the measured pairs, those held out of training included."""
        training = replace(training, alone=len(self.engines) == 1)
        rows = training.rows
        judgements: dict[int, Judgement] = {}
        # Those that judge the whole pair learn last, from the pairs that no other engine has rejected.
        for position, engine in sorted(enumerate(self.engines), key=lambda placed: not placed[1].abstains):
            engine.fit(measurements[position], training if engine.abstains else replace(training, rows=rows))
            judgement = judgements[position] = engine.judge(measurements[position])
            if engine.abstains:
                rows = rows[judgement.outcomes[rows] != NEGATIVE]
        in_order = [judgements[position] for position in range(len(self.engines))]
        self.combiner.fit(in_order, training)
        return in_order

    def judge(self, measurements: Sequence[Measurement]) -> list[Judgement]:
        return [engine.judge(measured) for engine, measured in zip(self.engines, measurements, strict=True)]

    def decide(self, judgements: Sequence[Judgement]) -> Decisions:
        """The combiner's decisions, but for equal and empty texts, which need no engine."""
        combined = self.combiner.decide(judgements)
        pairs = judgements[0].measurement.received
        verdicts = np.where(pairs.equal, ENTAILMENT, np.where(pairs.blank, UNKNOWN, combined.verdicts))
        settled = (pairs.equal | pairs.blank)[:, None]
        probabilities = np.where(settled, spread(verdicts, np.ones(len(verdicts))), combined.probabilities)

        def grounds(index: int) -> Grounds:
            if pairs.equal[index]:
                return Grounds("proved: the text and the hypothesis are equal", proved=True)
            if pairs.blank[index]:
                return Grounds("the text or the hypothesis is empty")
            found = combined.grounds(index)
            silent = {each.engine.name for each in judgements if each.outcomes[index] == NEUTRAL}
            return replace(found, decided_by=tuple(name for name in found.decided_by if name not in silent))

        return Decisions(verdicts, probabilities, grounds)
