"""The contract of an engine.

Its work comes in two halves. `measure` is costly and sees no labels, so its results can be cached and
shared between folds. `fit` and `judge` are cheap, and turn those measurements into outcomes.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from textent.annotation.annotator import Annotator
from textent.annotation.corpus import AnnotatedPairs
from textent.annotation.passage import Passage
from textent.components import Component
from textent.edits import Edit, EngineResult, Operation, Outcome
from textent.errors import SettingError
from textent.learning.training import Training
from textent.runtime.arrays import Floats, Integers

OUTCOMES = tuple(Outcome)
NEUTRAL, POSITIVE, NEGATIVE, UNEXPLAINED = range(len(OUTCOMES))


class Finding(NamedTuple):
    """What an engine found in one pair."""

    edits: Sequence[Edit] = ()
    rewritten: Passage | None = None
    evidence: tuple[int, ...] | None = None
    """Sentences of the original text. By default, those that the edits touch."""
    text: Passage | None = None
    """The text in which the edits' positions count, if not the one that the engine received."""


@dataclass
class Measurement:
    received: AnnotatedPairs
    handed_on: AnnotatedPairs
    distances: Floats
    finding: Callable[[int], Finding]
    signals: Mapping[str, Floats] = field(default_factory=dict)
    """Further evidence by name, a number for each pair, which `combiner=learned` may weigh."""

    @cached_property
    def derived(self) -> dict[Hashable, Any]:
        """What combiners have worked out from this measurement and those before it. Folds share it."""
        return {}


@dataclass
class Judgement:
    """One engine's results on many pairs."""

    engine: "Engine"
    measurement: Measurement
    distances: Floats
    thresholds: Floats
    outcomes: Integers
    """Positions in OUTCOMES."""

    def result(self, index: int) -> EngineResult:
        finding = self.measurement.finding(index)
        result = EngineResult(
            self.engine.name,
            OUTCOMES[self.outcomes[index]],
            float(self.distances[index]),
            float(self.thresholds[index]),
        )
        if finding.edits or finding.evidence:
            text = finding.text or self.measurement.received[index].text
            result.edits, result.words = tuple(finding.edits), text.words
            result.evidence = _touched(finding.edits, text) if finding.evidence is None else finding.evidence
        if finding.rewritten is not None:
            result.rewritten = str(finding.rewritten)
        return result


@dataclass(kw_only=True)
class Engine(Component, ABC):
    name: ClassVar[str]
    span: ClassVar[float]
    """About how many words its edits cover. `order=span` runs the smallest first."""
    abstains: ClassVar[bool] = True
    """False for an engine that judges the whole of every pair, and so is never neutral."""
    needs_parse: ClassVar[bool] = False
    english_only: ClassVar[bool] = False

    def check(self, annotator: Annotator) -> None:
        """Refuse an annotator that cannot serve this engine."""
        if self.english_only and annotator.language != "en":
            raise SettingError(
                f"The engine {self.name} knows only English, and language={annotator.language}. "
                "Leave it out; engine=general works in every language."
            )
        if self.needs_parse and not annotator.parses:
            raise SettingError(
                f"The engine {self.name} needs a dependency parse, which annotator={annotator.name} "
                "does not make. Use annotator=spacy, or leave the engine out."
            )

    @abstractmethod
    def measure(self, pairs: AnnotatedPairs) -> Measurement:
        """Must depend on the settings alone, never on what training has learned."""

    def prepare(self, annotator: Annotator) -> None:
        """Learn whatever does not depend on the run's training pairs. Called once, before `fit`."""

    @abstractmethod
    def fit(self, measurement: Measurement, training: Training) -> None: ...

    @abstractmethod
    def judge(self, measurement: Measurement) -> Judgement:
        """Must also work untrained."""


def _touched(edits: Sequence[Edit], text: Passage) -> tuple[int, ...]:
    return tuple(
        sorted(
            {
                text[position].sentence
                for edit in edits
                if edit.operation is not Operation.DELETE or edit.rule
                for position in edit.text_positions
            }
        )
    )
