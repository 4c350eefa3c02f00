"""The probabilities that an NLI model gives to pairs, each computed once."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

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
"""The probabilities of entailment, contradiction and unknown."""

Item = TypeVar("Item")

_PRECISIONS = ("fast", "full")
_CACHE_VERSION = 2
_PAIRS_PER_SAVE_PER_CORE = 64
_PAIRS_AT_ONCE_ON_A_GPU = 1024
"""A few batches. The GPU waits for the first of these groups to be encoded."""
_PAIRS_PER_SORT = 16_384
"""On a CPU, this many pairs are encoded at once, and sorted by their length in tokens."""
_DECIMALS = 6


class _Score(NamedTuple):
    tokens: int
    """The length of the whole pair."""
    fits: bool
    probabilities: Probabilities | None
    """None for a pair that was only found to be too long."""


class _Encoded(NamedTuple):
    key: str
    score: _Score
    """Without its probabilities."""
    inputs: EncodedPair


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
        """Return a row for each text and hypothesis: entailment, contradiction, unknown.

        A pair that is longer than the model's window loses the end of its longer side.
        """
        scores = self._scores(pairs, None, cut=True)
        return np.array([score.probabilities for score in scores], np.float64).reshape(-1, 3)

    def whole_probabilities(
        self, pairs: Sequence[tuple[str, str]], max_tokens: int | None = None
    ) -> list[Probabilities | None]:
        """Return each pair's probabilities, or None for a pair that is longer than the window or than `max_tokens`."""
        scores = self._scores(pairs, max_tokens, cut=False)
        return [score.probabilities if _is_whole(score, max_tokens) else None for score in scores]

    def run(self, inputs: Sequence[EncodedPair]) -> Floats:
        """Return the probabilities of inputs from `encoder` that fit the window. They are not cached."""
        probabilities = np.zeros((len(inputs), 3))
        if inputs:
            logits = self._network.logits(inputs)
            odds = np.exp(logits - logits.max(1, keepdims=True))
            probabilities[:, self._checkpoint.outputs] = odds / odds.sum(1, keepdims=True)
        return probabilities.round(_DECIMALS)

    def load(self) -> Network:
        """Return the model, loaded."""
        self._device = chosen_device(self._device)
        return network_for(self._checkpoint, self._fast, self._device)

    @property
    def encoder(self) -> Encoder:
        return self._network.encoder

    @property
    def window(self) -> int:
        """The most tokens that the model reads at once."""
        return self._network.window

    @property
    def fingerprint(self) -> str:
        """A cache key that differs between scorers that may give a pair different scores."""
        half = self._fast and self.on_gpu
        return _key(self.revision, self._checkpoint.outputs, "half" if half else self._fast, NUMERICS_VERSION)

    @property
    def on_gpu(self) -> bool:
        """Whether the model runs on a GPU. For `device=auto` it is a guess until the model is loaded."""
        return may_have_gpu() if self._device == "auto" else self._device != "cpu"

    @cached_property
    def _network(self) -> Network:
        return self.load()

    def _scores(self, pairs: Sequence[tuple[str, str]], max_tokens: int | None, *, cut: bool) -> list[_Score]:
        keys = [_key(text, hypothesis) for text, hypothesis in pairs]

        def is_wanted(score: _Score) -> bool:
            return cut or _is_whole(score, max_tokens)

        def cached() -> dict[str, _Score]:
            found = self._cache().load(keys).items()
            return {key: score for key, score in found if score.probabilities or not is_wanted(score)}

        scores = cached()
        if len(scores) < len(set(keys)) and self._device == "auto" and self.on_gpu:
            self._device = chosen_device(self._device)
            scores = scores if self.on_gpu else cached()
        unread = {key: pair for key, pair in zip(keys, pairs, strict=True) if key not in scores}
        if unread:
            scores |= self._score_and_save(unread, is_wanted)
        return [scores[key] for key in keys]

    def _score_and_save(
        self, pairs: Mapping[str, tuple[str, str]], is_wanted: Callable[[_Score], bool]
    ) -> dict[str, _Score]:
        """A second thread encodes the next pairs and saves the last scores, so that a GPU does not wait."""
        network, cache = self._network, self._cache()
        if self.on_gpu:
            per_sort = per_save = _PAIRS_AT_ONCE_ON_A_GPU
        else:
            per_sort, per_save = _PAIRS_PER_SORT, _PAIRS_PER_SAVE_PER_CORE * thread_count()
        groups = list(_groups(sorted(pairs, key=len), per_sort))
        scores: dict[str, _Score] = {}
        with ThreadPoolExecutor(1) as thread, progress("Running the model", len(pairs)) as advance:
            encoding, saves = thread.submit(_encoded, network, pairs, groups[0]), []
            for following in [*groups[1:], []]:
                encoded = encoding.result()
                encoding = thread.submit(_encoded, network, pairs, following)
                for some in _groups(encoded, per_save):
                    wanted = [one for one in some if is_wanted(one.score)]
                    rows = self.run([one.inputs for one in wanted]).tolist()
                    fresh = {one.key: one.score for one in some}
                    for (key, (tokens, fits, _), _), row in zip(wanted, rows, strict=True):
                        fresh[key] = _Score(tokens, fits, tuple(row))
                    saves.append(thread.submit(cache.save, fresh))
                    scores |= fresh
                    advance(len(some))
        for save in saves:
            save.result()
        return scores

    def _cache(self) -> ContentCache[_Score]:
        return ContentCache("scores", _CACHE_VERSION, _Score, self.fingerprint)


def fetch(*scorers: NeuralScorer) -> None:
    """Download what the scorers lack, after one message that says how much that is.

    It also prepares the models that textent names, so that no later pair waits for that. With nothing to
    do, it imports nothing heavy.
    """
    pending = [
        scorer
        for scorer in scorers
        if not scorer._checkpoint.is_local
        and (scorer.on_gpu or not graph_folder(scorer._checkpoint, scorer._fast).exists())
    ]
    model_folders([(scorer._checkpoint.name, scorer.revision) for scorer in pending])
    for scorer in pending:
        if scorer._checkpoint.name in PINS and not scorer.on_gpu:
            network_for(scorer._checkpoint, scorer._fast, "cpu")


def _encoded(network: Network, pairs: Mapping[str, tuple[str, str]], keys: Sequence[str]) -> list[_Encoded]:
    """Return the pairs with these keys, the shortest first."""
    encoder, window = network.encoder, network.window
    sides = list({side for key in keys for side in pairs[key]})
    ids = dict(zip(sides, encoder.encode(sides), strict=True))
    encoded = []
    for key in keys:
        text, hypothesis = (ids[side] for side in pairs[key])
        tokens = len(text) + len(hypothesis) + encoder.overhead
        inputs = encoder.join_within(text, hypothesis, window)
        encoded.append(_Encoded(key, _Score(tokens, tokens <= window, None), inputs))
    return sorted(encoded, key=lambda one: one.score.tokens)


def _is_whole(score: _Score, max_tokens: int | None) -> bool:
    return score.fits and (max_tokens is None or score.tokens <= max_tokens)


def _groups(items: list[Item], size: int) -> Iterable[list[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def _key(*content: object) -> str:
    return msgspec.json.encode(content).decode()
