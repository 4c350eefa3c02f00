"""Texts as the token ids that a model reads."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tokenizers import Tokenizer

Ids = list[int]


class EncodedPair(NamedTuple):
    ids: Ids
    types: Ids


class Encoder:
    """A tokenizer that encodes T and H separately and uncut, so that parts of them can be joined into an input."""

    def __init__(self, tokenizer: "Tokenizer", *, on_all_cores: bool = False) -> None:
        self._tokenizer, self._on_all_cores = tokenizer, on_all_cores
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._tokenizer.encode_special_tokens = True  # a "[SEP]" in a user's text is text
        sample = self._tokenizer.encode("a", "b")
        tokens = zip(sample.sequence_ids, sample.type_ids, sample.ids, strict=True)
        self._template = [
            (side, kind, [token for _, _, token in run])
            for (side, kind), run in groupby(tokens, key=lambda token: token[:2])
        ]
        self.overhead = sample.sequence_ids.count(None)
        """How many tokens the model adds to a pair."""

    def encode(self, texts: Sequence[str]) -> list[Ids]:
        if self._on_all_cores:
            return [one.ids for one in self._tokenizer.encode_batch_fast(texts, add_special_tokens=False)]
        return [self._tokenizer.encode(text, add_special_tokens=False).ids for text in texts]

    def join(self, text: Ids, hypothesis: Ids) -> EncodedPair:
        joined = EncodedPair([], [])
        for side, kind, special in self._template:
            ids = special if side is None else (text, hypothesis)[side]
            joined.ids.extend(ids)
            joined.types.extend([kind] * len(ids))
        return joined

    def join_within(self, text: Ids, hypothesis: Ids, window: int) -> EncodedPair:
        """Join the two sides, cutting what does not fit from the end of the longer one."""
        room = window - self.overhead
        hypothesis = hypothesis[: max(room // 2, room - len(text))]
        return self.join(text[: room - len(hypothesis)], hypothesis)
