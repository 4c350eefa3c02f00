"""A cross-encoder in PyTorch: token ids in, the probability of each of its labels out."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from safetensors import SafetensorError
from torch import Tensor

from textent.arrays import Floats
from textent.engines.neural.deberta import PackedDeberta, is_deberta_v3
from textent.engines.neural.encoding import Encoder, Input
from textent.engines.neural.int8 import Int8Linear, int8_works
from textent.errors import ResourceError, SettingError

_USUAL_WINDOW = 512
_CPU_TOKENS_A_BATCH = 512
"""So many stay in a core's cache."""
_GPU_TOKENS_A_BATCH = 8192
_INT8_FAMILIES = ("deberta-v2", "roberta", "bart")
"""Those on which int8 has been measured against full precision."""
_SAMPLE = (
    (
        "On 3 May 1998, Dr. Ana Ruiz (a chemist from Lima) said: \"We didn't sell the firm's two plants for "
        '$4.5 million." Nobody believed her, and the shares fell by 12%.',
        "Ruiz sold a plant in Peru.",
    ),
    ("A dog is running through the snow", "An animal is outside"),
    ("Every child slept.", "No child slept."),
)
"""Shows the int8 layers what their inputs look like."""


class Network:
    def __init__(self, folder: Path, fast: bool, device: str) -> None:
        self._device = _device(device)
        self._model, tokenizer = _load(folder)
        self._uses_types = "token_type_ids" in tokenizer.model_input_names
        self._padding = tokenizer.pad_token_id
        self.encoder = Encoder(tokenizer)
        self.window = _window(self._model, tokenizer)
        self._packed: PackedDeberta | None = None
        self._model.to(self._device)
        if self._device.type == "cpu":
            with _one_thread_an_operation():
                self._tune_for_cpu(fast and int8_works() and self._model.config.model_type in _INT8_FAMILIES)

    def probabilities(self, inputs: Sequence[Input]) -> Floats:
        """A row for each input, and a column for each of the model's outputs."""
        rows = np.empty((len(inputs), self._model.config.num_labels))
        workers = torch.get_num_threads() if self._device.type == "cpu" else 1
        batches = list(self._batches([len(one.ids) for one in inputs], workers))

        @torch.inference_mode()
        def score(batch: list[int]) -> None:
            rows[batch] = self._logits([inputs[index] for index in batch]).cpu().double().softmax(1).numpy()

        # A batch for each core. Cores that share one meet after every small step, and a busy core stalls all.
        with (
            _one_thread_an_operation(),
            ThreadPoolExecutor(workers, initializer=torch.init_num_threads) as pool,
        ):
            list(pool.map(score, reversed(batches)))
        return rows

    @torch.inference_mode()
    def _tune_for_cpu(self, int8: bool) -> None:
        if is_deberta_v3(self._model.config):
            self._packed = PackedDeberta(self._model, self.window, Int8Linear if int8 else _float_linear)
            del self._model.deberta.encoder
        elif int8:
            for name, module in list(self._model.named_modules()):
                if isinstance(module, torch.nn.Linear) and ".layer" in name:
                    self._model.set_submodule(name, Int8Linear(module.weight, module.bias))
        if int8:
            half = (self.window - self.encoder.overhead) // 2
            sides = map(self.encoder.encode, _SAMPLE)
            sample = [self.encoder.join(text[:half], hypothesis[:half]) for text, hypothesis in sides]
            self._logits(sample if self._packed else sample[:1])

    def _batches(self, lengths: Sequence[int], workers: int) -> Iterator[list[int]]:
        most = _GPU_TOKENS_A_BATCH
        if self._device.type == "cpu":
            most = min(_CPU_TOKENS_A_BATCH, max(lengths, default=0) * len(lengths) // workers)
        batch: list[int] = []
        for index in sorted(range(len(lengths)), key=lengths.__getitem__):
            if batch and (
                (len(batch) + 1) * lengths[index] > most
                or (lengths[index] > lengths[batch[0]] and not self._mixes_lengths)
            ):
                yield batch
                batch = []
            batch.append(index)
        if batch:
            yield batch

    @property
    def _mixes_lengths(self) -> bool:
        """On a CPU padding costs more than a small batch does."""
        return self._packed is not None or (self._device.type != "cpu" and self._padding is not None)

    def _logits(self, batch: Sequence[Input]) -> Tensor:
        if self._packed is not None:
            return self._packed([one.ids for one in batch])
        longest = max(len(one.ids) for one in batch)

        def padded(rows: Sequence[list[int]], filler: int) -> Tensor:
            return torch.tensor([row + [filler] * (longest - len(row)) for row in rows], device=self._device)

        arguments = {
            "input_ids": padded([one.ids for one in batch], self._padding),
            "attention_mask": padded([[1] * len(one.ids) for one in batch], 0),
        }
        if self._uses_types:
            arguments["token_type_ids"] = padded([one.types for one in batch], 0)
        logits: Tensor = self._model(**arguments).logits
        return logits


@lru_cache(maxsize=2)
def network_for(folder: Path, revision: str, fast: bool, device: str) -> Network:
    """`revision` keeps a folder whose files have changed from being mistaken for the one loaded."""
    return Network(folder, fast, device)


@contextmanager
def _one_thread_an_operation() -> Iterator[None]:
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(before)


def _float_linear(weight: Tensor, bias: Tensor) -> partial[Tensor]:
    return partial(torch.nn.functional.linear, weight=weight, bias=bias)


def _device(name: str) -> torch.device:
    if name == "auto":
        return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    try:
        return torch.zeros(1, device=name).device
    except (RuntimeError, AssertionError, ImportError) as error:
        raise SettingError(
            f"PyTorch cannot use engines.neural.device={name}: {str(error).splitlines()[0]}. "
            "Choose auto, cpu, mps, or cuda with a GPU build of PyTorch."
        ) from None


def _load(folder: Path) -> tuple[Any, Any]:
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    safely: dict[str, Any] = {"trust_remote_code": False, "local_files_only": True}
    try:
        model, report = transformers.AutoModelForSequenceClassification.from_pretrained(
            folder,
            dtype=torch.float32,
            use_safetensors=True,
            attn_implementation="eager",  # a model's config may otherwise name a kernel to fetch and run
            output_loading_info=True,
            **safely,
        )
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **safely)
    except (OSError, ValueError, RuntimeError, ImportError, SafetensorError) as error:
        raise ResourceError(
            f"Cannot load the model in {folder}: {str(error).strip().splitlines()[0]} "
            "It must be whole, and of an architecture that transformers has: a model's own code is never run."
        ) from None
    if report["missing_keys"]:
        raise ResourceError(
            f"The model in {folder} lacks the weights {min(report['missing_keys'])}, so its verdicts "
            "would be random. Name a model that was fine-tuned for NLI."
        )
    if not tokenizer.is_fast or len(tokenizer) <= len(tokenizer.all_special_ids):
        raise ResourceError(
            f"The model in {folder} has no usable tokenizer. Save its tokenizer.json beside it."
        )
    return model.eval().requires_grad_(False), tokenizer


def _window(model: Any, tokenizer: Any) -> int:
    positions = getattr(model.config, "max_position_embeddings", 0)
    # RoBERTa and its kin count positions from just after the padding index.
    padding = getattr(getattr(model.base_model, "embeddings", None), "padding_idx", None)
    usable = positions - (0 if padding is None else padding + 1)
    return int(min(usable if usable > 0 else _USUAL_WINDOW, tokenizer.model_max_length))
