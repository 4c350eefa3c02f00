"""How long a pair may be."""

from typing import NamedTuple

from textent.errors import DataError

MOST_CHARACTERS_A_WORD = 10
"""Longer runs count as several words, so that a text without spaces has a limit too."""


class Limits(NamedTuple):
    """In words."""

    text: int
    hypothesis: int
    product: int

    def check(self, pair_id: str, text: str, hypothesis: str) -> None:
        ours, theirs = length_in_words(text), length_in_words(hypothesis)
        if ours > self.text or theirs > self.hypothesis or ours * theirs > self.product:
            raise DataError(
                f"{f'Pair {pair_id}' if pair_id else 'The pair'} is too long, at about {ours:,} words of text and "
                f"{theirs:,} of hypothesis. The limits are {self.text:,} and {self.hypothesis:,} "
                f"words, and {self.product:,} for their product. Split it into several pairs."
            )


def length_in_words(passage: str) -> int:
    return max(len(passage.split()), len(passage) // MOST_CHARACTERS_A_WORD)
