"""The probabilities that an NLI model gives to pairs, each computed once."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from textent.errors import unknown_name
from textent.neural.batches import thread_count
from textent.neural.checkpoint import find_checkpoint
from textent.neural.encoding import EncodedPair, Encoder
from textent.neural.hub import model_folders
from textent.neural.models import PINS
from textent.neural.network import (
    NUMERICS_VERSION,
    Network,
    chosen_device,
    graph_folder,
    may_have_gpu,
    network_for,
)
from textent.resources.content_cache import ContentCache
from textent.runtime.arrays import Floats
from textent.runtime.progress import progress

Probabilities = tuple[float, float, float]
"""Of entailment, contradiction and unknown."""

_PRECISIONS = ("fast", "full")
_CACHE_VERSION = 2
_PAIRS_A_SAVE_ON_A_CORE = 64
_PAIRS_A_SAVE_ON_A_GPU = 8192
_PAIRS_A_SORT = 16_384
"""So many are encoded at once, and sorted by their length in tokens."""
_DECIMALS = 6


class _Score(NamedTuple):
    tokens: int
    """Of the whole pair."""
    fits: bool
    probabilities: Probabilities | None
    """None for a pair that was only found to be too long."""


class NeuralScorer:
    """An NLI model, by its name on the Hugging Face Hub or by its folder. It loads when a pair is not cached."""

    def __init__(
        self,
        model: str,
        revision: str | None = None,
        labels: Sequence[str] | None = None,
        precision: str = "fast",
        device: str = "auto",
    ) -> None:
        if precision not in _PRECISIONS:
            raise unknown_name("precision", precision, _PRECISIONS)
        if (folder := Path(model).expanduser()).is_dir() and model:
            model = str(folder.absolute())
        self._checkpoint = find_checkpoint(model, revision, labels)
        self._fast, self._device = precision == "fast", device
        self.revision = self._checkpoint.revision
        """A commit on the Hub, or a digest of the folder's files."""

    def probabilities(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """A row for each text and hypothesis: entailment, contradiction, unknown.

        A pair that is longer than the model's window loses the end of its longer side.
        """
        scores = self._scores(pairs, None, cut=True)
        return np.array([score.probabilities for score in scores], np.float64).reshape(-1, 3)

    def whole_probabilities(
        self, pairs: Sequence[tuple[str, str]], max_tokens: int | None = None
    ) -> list[Probabilities | None]:
        """The same, but None for a pair that is longer than the window or than `max_tokens`."""
        scores = self._scores(pairs, max_tokens, cut=False)
        return [score.probabilities if _is_whole(score, max_tokens) else None for score in scores]

    def run(self, inputs: Sequence[EncodedPair]) -> Floats:
        """The probabilities of inputs that `encoder` made and that fit the window. They are not cached."""
        probabilities = np.zeros((len(inputs), 3))
        if inputs:
            logits = self._network.logits(inputs)
            odds = np.exp(logits - logits.max(1, keepdims=True))
            probabilities[:, self._checkpoint.outputs] = odds / odds.sum(1, keepdims=True)
        return probabilities.round(_DECIMALS)

    @property
    def encoder(self) -> Encoder:
        return self._network.encoder

    @property
    def window(self) -> int:
        """The most tokens that the model reads at once."""
        return self._network.window

    @property
    def fingerprint(self) -> str:
        """Differs between scorers that may give a pair different scores."""
        half = self._fast and self._on_gpu
        return _key(self.revision, self._checkpoint.outputs, "half" if half else self._fast, NUMERICS_VERSION)

    @property
    def _on_gpu(self) -> bool:
        """A good guess until the model is loaded."""
        return may_have_gpu() if self._device == "auto" else self._device != "cpu"

    @cached_property
    def _network(self) -> Network:
        self._device = chosen_device(self._device)
        return network_for(self._checkpoint, self._fast, self._device)

    def _scores(self, pairs: Sequence[tuple[str, str]], max_tokens: int | None, *, cut: bool) -> list[_Score]:
        keys = [_key(text, hypothesis) for text, hypothesis in pairs]

        def is_wanted(score: _Score) -> bool:
            return cut or _is_whole(score, max_tokens)

        def cached() -> dict[str, _Score]:
            found = self._cache().load(keys).items()
            return {key: score for key, score in found if score.probabilities or not is_wanted(score)}

        scores = cached()
        if len(scores) < len(set(keys)) and self._device == "auto" and self._on_gpu:
            self._device = chosen_device(self._device)
            scores = scores if self._on_gpu else cached()
        unread = {key: pair for key, pair in zip(keys, pairs, strict=True) if key not in scores}
        order = sorted(unread, key=len)
        a_save = _PAIRS_A_SAVE_ON_A_GPU if self._on_gpu else _PAIRS_A_SAVE_ON_A_CORE * thread_count()
        with progress("Reading with the model", len(order)) as advance:
            for group in _groups(order, _PAIRS_A_SORT):
                inputs = dict(zip(group, self._encode([unread[key] for key in group]), strict=True))
                for some in _groups(sorted(group, key=lambda key: inputs[key][0].tokens), a_save):
                    fresh = {key: inputs[key][0] for key in some}
                    wanted = [key for key in some if is_wanted(fresh[key])]
                    for key, row in zip(
                        wanted, self.run([inputs[key][1] for key in wanted]).tolist(), strict=True
                    ):
                        fresh[key] = fresh[key]._replace(probabilities=tuple(row))
                    self._cache().save(fresh)
                    scores |= fresh
                    advance(len(some))
        return [scores[key] for key in keys]

    def _encode(self, pairs: Sequence[tuple[str, str]]) -> Iterable[tuple[_Score, EncodedPair]]:
        sides = self.encoder.encode([side for pair in pairs for side in pair])
        for text, hypothesis in zip(sides[::2], sides[1::2], strict=True):
            tokens = len(text) + len(hypothesis) + self.encoder.overhead
            yield (
                _Score(tokens, tokens <= self.window, None),
                self.encoder.join_within(text, hypothesis, self.window),
            )

    def _cache(self) -> ContentCache[_Score]:
        return ContentCache("scores", _CACHE_VERSION, _Score, self.fingerprint)


def fetch(*scorers: NeuralScorer) -> None:
    """Downloads what the scorers lack, after one message that says how much that is.

    It also prepares the models that textent names, so that no later pair waits for that. With nothing to
    do, it imports nothing heavy.
    """
    pending = [
        scorer
        for scorer in scorers
        if not scorer._checkpoint.is_local
        and (scorer._on_gpu or not graph_folder(scorer._checkpoint, scorer._fast).exists())
    ]
    model_folders([(scorer._checkpoint.name, scorer.revision) for scorer in pending])
    for scorer in pending:
        if scorer._checkpoint.name in PINS and not scorer._on_gpu:
            network_for(scorer._checkpoint, scorer._fast, "cpu")


def _is_whole(score: _Score, max_tokens: int | None) -> bool:
    return score.fits and (max_tokens is None or score.tokens <= max_tokens)


def _groups(keys: list[str], size: int) -> Iterable[list[str]]:
    return (keys[start : start + size] for start in range(0, len(keys), size))


def _key(*content: object) -> str:
    return msgspec.json.encode(content).decode()
