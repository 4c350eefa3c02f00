"""The base class of annotators, which turn pairs into tokens."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textent.annotation.corpus import AnnotatedPairs, Passages
from textent.annotation.lexicon import Lexicon
from textent.components import Component
from textent.documents.limits import Limits
from textent.documents.wording import Wording, wording_of
from textent.lexicon.language import language_for
from textent.pairs import Pair

LIMITS = Limits(text=100_000, hypothesis=2_000, product=20_000_000)
LARGEST_LEXICON = 300_000
"""Past this many distinct words the lexicon starts afresh, so that an endless stream takes constant memory."""


@dataclass(kw_only=True)
class Annotator(Component, ABC):
    language: str = "en"

    name: ClassVar[str]
    parses: ClassVar[bool]

    def __post_init__(self) -> None:
        self._lexicon = Lexicon(language_for(self.language))

    def annotate(self, pairs: Sequence[Pair], wording: Wording | None = None) -> AnnotatedPairs:
        """Annotate the pairs. Give `wording` if their markup has been removed already."""
        wording = wording or wording_of(pairs)
        texts, hypotheses, _ = wording
        if max(map(len, texts + hypotheses), default=0) > LIMITS.hypothesis:
            for pair, text, hypothesis in zip(pairs, texts, hypotheses, strict=True):
                LIMITS.check(pair.id, text, hypothesis)
        if len(self._lexicon.words) > LARGEST_LEXICON:
            self._lexicon = Lexicon(self._lexicon.language)
        return AnnotatedPairs(pairs, wording, *self.passages(texts, hypotheses, self._lexicon), self.parses)

    @abstractmethod
    def passages(
        self, texts: list[str], hypotheses: list[str], lexicon: Lexicon
    ) -> tuple[Passages, Passages]:
        """Annotate the two sides of some pairs."""
