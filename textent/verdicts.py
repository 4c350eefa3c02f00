"""A verdict on one pair, with all that explains it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from textent.edits import EngineResult
from textent.labels import Label
from textent.pairs import Pair

if TYPE_CHECKING:
    from textent.documents.index import SourceSpan
    from textent.documents.shown import Span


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
class ClaimVerdict:
    """The verdict on one claim. Offsets count in the strings as the user gave them, markup included."""

    start: int
    end: int
    label: Label
    probabilities: Mapping[Label, float]
    proved: bool
    evidence: "tuple[SourceSpan, ...]"
    unsupported: "tuple[Span, ...]"
    prediction: "Prediction | None" = None
    """For a narrowed claim: the prediction on its excerpt and on the claim as the model read it."""
    sentences: tuple[int, ...] = ()
    """For a narrowed claim: the number of each sentence of the evidence, counted through all the passages."""


@dataclass(slots=True)
class Prediction:
    """Where the claims were narrowed, the results, words and sentences are those of the weakest one."""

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
    claims: tuple[ClaimVerdict, ...] = ()

    @property
    def is_narrowed(self) -> bool:
        return bool(self.claims) and self.claims[0].prediction is not None

    @property
    def confidence(self) -> float:
        return self.probabilities[self.label]
