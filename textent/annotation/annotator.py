"""The contract of an annotator."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textent.annotation.corpus import AnnotatedPairs, Passages
from textent.annotation.language import language_for
from textent.annotation.lexicon import Lexicon
from textent.components import Component
from textent.errors import DataError
from textent.pairs import Pair

MOST_TEXT_WORDS = 100_000
MOST_HYPOTHESIS_WORDS = 2_000
MOST_CHARACTERS_A_WORD = 10
"""On average over the longest text allowed, so that a text without spaces has a limit too."""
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
        texts = [pair.text for pair in pairs]
        hypotheses = [pair.hypothesis for pair in pairs]
        _check_lengths(pairs, texts, "text", MOST_TEXT_WORDS)
        _check_lengths(pairs, hypotheses, "hypothesis", MOST_HYPOTHESIS_WORDS)
        if len(self._lexicon.words) > LARGEST_LEXICON:
            self._lexicon = Lexicon(self._lexicon.language)
        return AnnotatedPairs(pairs, *self.passages(texts, hypotheses, self._lexicon), self.parses)

    @abstractmethod
    def passages(
        self, texts: list[str], hypotheses: list[str], lexicon: Lexicon
    ) -> tuple[Passages, Passages]:
        """Annotate the two sides of some pairs."""


def _check_lengths(pairs: Sequence[Pair], passages: list[str], side: str, most_words: int) -> None:
    if max(map(len, passages), default=0) <= most_words:
        return
    most_characters = most_words * MOST_CHARACTERS_A_WORD
    for pair, passage in zip(pairs, passages, strict=True):
        if len(passage) > most_characters or len(passage.split()) > most_words:
            raise DataError(
                f"The {side}{f' of pair {pair.id}' if pair.id else ''} is too long: the limit is "
                f"{most_words:,} words and {most_characters:,} characters. Split it into several pairs."
            )
