"""A converted DeBERTa-v3 model on ONNX Runtime."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from textent.neural.batches import on_all_cores
from textent.neural.encoding import EncodedPair, Encoder
from textent.neural.session import open_session
from textent.runtime.arrays import Floats

GRAPH, TOKENIZER, WINDOW = "graph.onnx", "tokenizer.json", "window.txt"
_TOKENS_PER_BATCH = 320
"""The activations of this many tokens fit in a core's cache."""


class OnnxNetwork:
    def __init__(self, folder: Path) -> None:
        self.window = int((folder / WINDOW).read_text())
        self.encoder = _encoder((folder / TOKENIZER).read_bytes())
        self._session = open_session(folder / GRAPH)

    def logits(self, inputs: Sequence[EncodedPair]) -> Floats:
        return on_all_cores(self._run, inputs, _TOKENS_PER_BATCH)

    def _run(self, batch: Sequence[EncodedPair]) -> Floats:
        logits: Floats = self._session.run(None, {"ids": np.array([one.ids for one in batch], np.int64)})[0]
        return logits


@lru_cache(maxsize=2)
def _encoder(tokenizer: bytes) -> Encoder:
    """Return an encoder that models of one family share, since it takes as long to load as a model does."""
    return Encoder(Tokenizer.from_buffer(tokenizer))
