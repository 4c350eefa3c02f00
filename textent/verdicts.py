"""A verdict on one pair, with all that explains it."""

from collections.abc import Mapping
from dataclasses import dataclass

from textent.edits import EngineResult
from textent.labels import Label
from textent.pairs import Pair


@dataclass(slots=True)
class Grounds:
    """Why a combiner decided as it did."""

    reason: str
    decided_by: tuple[str, ...] = ()
    """The engines whose results settled the verdict."""
    weights: tuple[tuple[str, float], ...] = ()
    """From a learned combiner: each signal's pull toward the verdict, strongest first."""
    proved: bool = False
    """Whether the edits are a proof of the verdict."""
    unexplained: tuple[int, ...] | None = None
    """The words of the hypothesis that no edit or match accounts for, if the combiner has looked."""
    evidence: tuple[int, ...] | None = None
    """The sentences of the text that the verdict rests on, if the combiner knows them."""


@dataclass(slots=True)
class Prediction:
    pair: Pair
    label: Label
    probabilities: Mapping[Label, float]
    calibrated: bool
    results: tuple[EngineResult, ...]
    """In cascade order."""
    grounds: Grounds
    hypothesis_words: tuple[str, ...]
    """Each with its trailing space."""
    text_sentences: tuple[str, ...]

    @property
    def confidence(self) -> float:
        return self.probabilities[self.label]
