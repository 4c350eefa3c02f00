"""The contract of an annotator."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textent.annotation.corpus import AnnotatedPairs, Passages
from textent.annotation.language import language_for
from textent.annotation.lexicon import Lexicon
from textent.components import Component
from textent.documents.wording import wording_of
from textent.errors import DataError
from textent.pairs import Pair

MOST_TEXT_WORDS = 100_000
MOST_HYPOTHESIS_WORDS = 2_000
MOST_WORD_COMPARISONS = 20_000_000
"""The words of the text times the words of the hypothesis."""
MOST_CHARACTERS_A_WORD = 10
"""Longer runs count as several words, so that a text without spaces has a limit too."""
LARGEST_LEXICON = 300_000
"""Past this many distinct words the lexicon starts afresh, so that an endless stream takes constant memory."""


@dataclass(kw_only=True)
class Annotator(Component, ABC):
    language: str = "en"

    name: ClassVar[str]
    parses: ClassVar[bool]

    def __post_init__(self) -> None:
        self._lexicon = Lexicon(language_for(self.language))

    def annotate(self, pairs: Sequence[Pair]) -> AnnotatedPairs:
        wording = wording_of(pairs)
        texts, hypotheses, _ = wording
        if max(map(len, texts + hypotheses), default=0) > MOST_HYPOTHESIS_WORDS:
            for pair, text, hypothesis in zip(pairs, texts, hypotheses, strict=True):
                _check_length(pair, _length(text), _length(hypothesis))
        if len(self._lexicon.words) > LARGEST_LEXICON:
            self._lexicon = Lexicon(self._lexicon.language)
        return AnnotatedPairs(pairs, wording, *self.passages(texts, hypotheses, self._lexicon), self.parses)

    @abstractmethod
    def passages(
        self, texts: list[str], hypotheses: list[str], lexicon: Lexicon
    ) -> tuple[Passages, Passages]:
        """Annotate the two sides of some pairs."""


def _check_length(pair: Pair, text: int, hypothesis: int) -> None:
    if (
        text > MOST_TEXT_WORDS
        or hypothesis > MOST_HYPOTHESIS_WORDS
        or text * hypothesis > MOST_WORD_COMPARISONS
    ):
        raise DataError(
            f"{f'Pair {pair.id}' if pair.id else 'The pair'} is too long, at about {text:,} words of text and "
            f"{hypothesis:,} of hypothesis. The limits are {MOST_TEXT_WORDS:,} and {MOST_HYPOTHESIS_WORDS:,} "
            f"words, and {MOST_WORD_COMPARISONS:,} for their product. Split it into several pairs."
        )


def _length(passage: str) -> int:
    return max(len(passage.split()), len(passage) // MOST_CHARACTERS_A_WORD)
