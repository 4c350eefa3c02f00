"""Any architecture, on any device, through `transformers`. Only this module needs the extra `neural`."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from safetensors import SafetensorError
from torch import Tensor

from textent.errors import ResourceError, SettingError
from textent.neural.batches import batches_by_length, on_all_cores
from textent.neural.checkpoint import lacks_weights, unloadable
from textent.neural.encoding import EncodedPair, Encoder
from textent.runtime.arrays import Floats

_USUAL_WINDOW = 512
_CPU_TOKENS_PER_BATCH = 512
_GPU_TOKENS_PER_BATCH = 16_384
"""Enough work for a large GPU. A larger batch would hold a wider range of lengths, and so more padding."""


class TransformersNetwork:
    def __init__(self, folder: Path, device: torch.device, dtype: torch.dtype) -> None:
        self._folder, self._device = folder, device
        self._model, tokenizer = _load(folder, dtype)
        self._model.to(device)
        self._uses_types = "token_type_ids" in tokenizer.model_input_names
        self._padding = tokenizer.pad_token_id
        # One core encodes fewer pairs than a GPU reads.
        self.encoder = Encoder(tokenizer.backend_tokenizer, on_all_cores=device.type != "cpu")
        self.window = _window(self._model, tokenizer)

    def logits(self, inputs: Sequence[EncodedPair]) -> Floats:
        if self._device.type != "cpu":
            return self.padded_logits(inputs, _GPU_TOKENS_PER_BATCH)
        # On a CPU padding costs more than a small batch does, and each core takes batches of its own.
        threads = torch.get_num_threads()
        torch.set_num_threads(1)
        try:
            return on_all_cores(self._on_one_core, inputs, _CPU_TOKENS_PER_BATCH)
        finally:
            torch.set_num_threads(threads)

    def padded_logits(self, inputs: Sequence[EncodedPair], tokens_per_batch: int) -> Floats:
        """Return the logits. They stay on the device until the end, so that it never waits for the next batch."""
        batches = batches_by_length(inputs, tokens_per_batch, pad=self._padding is not None)
        results = [
            result for batch in batches for result in self._within_memory([inputs[row] for row in batch])
        ]
        logits = torch.cat(results).cpu().double().numpy()[np.argsort(np.concatenate(batches))]
        if self._model.dtype == torch.float16 and not np.isfinite(logits).all():
            raise SettingError(
                f"The model in {self._folder} overflows in half precision. Set engines.neural.precision=full."
            )
        return logits

    def _on_one_core(self, batch: Sequence[EncodedPair]) -> Floats:
        torch.init_num_threads()
        return self._forward(batch).double().numpy()

    def _within_memory(self, batch: Sequence[EncodedPair]) -> Iterator[Tensor]:
        try:
            yield self._forward(batch)
            return
        except torch.OutOfMemoryError:
            if len(batch) == 1:
                raise ResourceError(
                    f"The model does not fit on {self._device}. Set engines.neural.device=cpu."
                ) from None
        yield from self._within_memory(batch[: len(batch) // 2])
        yield from self._within_memory(batch[len(batch) // 2 :])

    @torch.inference_mode()
    def _forward(self, batch: Sequence[EncodedPair]) -> Tensor:
        lengths = np.array([len(one.ids) for one in batch])
        is_token = np.arange(lengths.max()) < lengths[:, None]
        ids, mask, types = columns = np.zeros((3, *is_token.shape), np.int64)
        ids[:], mask[:] = self._padding or 0, is_token
        ids[is_token] = np.fromiter(chain.from_iterable(one.ids for one in batch), np.int64)
        if self._uses_types:
            types[is_token] = np.fromiter(chain.from_iterable(one.types for one in batch), np.int64)
        tensors = torch.from_numpy(columns)
        if self._device.type == "cuda":
            # Only a copy from pinned memory leaves the CPU free meanwhile.
            tensors = tensors.pin_memory().to(self._device, non_blocking=True)
        names = ["input_ids", "attention_mask", *(["token_type_ids"] if self._uses_types else [])]
        logits: Tensor = self._model(**dict(zip(names, tensors.to(self._device), strict=False))).logits
        return logits


def torch_device(name: str) -> torch.device:
    if name == "auto":
        return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    try:
        return torch.zeros(1, device=name).device
    except (RuntimeError, AssertionError, ImportError) as error:
        raise SettingError(
            f"PyTorch cannot use engines.neural.device={name}: {str(error).splitlines()[0]}. "
            "Choose auto, cpu, mps, or cuda with a GPU build of PyTorch."
        ) from None


def _load(folder: Path, dtype: torch.dtype) -> tuple[Any, Any]:
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    safely: dict[str, Any] = {"trust_remote_code": False, "local_files_only": True}
    try:
        model, report = transformers.AutoModelForSequenceClassification.from_pretrained(
            folder,
            dtype=dtype,
            use_safetensors=True,
            attn_implementation="eager",  # a model's config may otherwise name a kernel to fetch and run
            output_loading_info=True,
            **safely,
        )
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **safely)
    except (OSError, ValueError, RuntimeError, ImportError, SafetensorError) as error:
        raise unloadable(folder, error) from None
    if report["missing_keys"]:
        raise lacks_weights(folder, min(report["missing_keys"]))
    if not tokenizer.is_fast or len(tokenizer) <= len(tokenizer.all_special_ids):
        raise ResourceError(
            f"The model in {folder} has no usable tokenizer. Save its tokenizer.json beside it."
        )
    return model.eval().requires_grad_(False), tokenizer


def _window(model: Any, tokenizer: Any) -> int:
    positions = getattr(model.config, "max_position_embeddings", 0)
    # RoBERTa and similar models count positions from just after the padding index.
    padding = getattr(getattr(model.base_model, "embeddings", None), "padding_idx", None)
    usable = positions - (0 if padding is None else padding + 1)
    return int(min(usable if usable > 0 else _USUAL_WINDOW, tokenizer.model_max_length))
