"""Choose what runs a checkpoint, and load it."""

import atexit
import logging
import shutil
import tempfile
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Protocol

from textent.errors import ResourceError
from textent.neural.checkpoint import Checkpoint
from textent.neural.deberta_config import deberta_config
from textent.neural.encoding import EncodedPair, Encoder
from textent.resources.cache import atomic_path, cache_folder, sole_writer
from textent.runtime.arrays import Floats

NUMERICS_VERSION = 1
"""Raise it whenever the arithmetic or the encoding changes. Graphs and scores are cached under it."""
_log = logging.getLogger(__name__)


class Network(Protocol):
    encoder: Encoder
    window: int

    def logits(self, inputs: Sequence[EncodedPair]) -> Floats:
        """Return a row for each of one or more inputs, and a column for each of the model's outputs."""


def chosen_device(name: str) -> str:
    """Return the device. For `auto`, PyTorch is slow to import, so it is asked only if it may have a GPU."""
    if name == "cpu" or (name == "auto" and not may_have_gpu()):
        return "cpu"
    _require_extra(f"The device {name}")
    from textent.neural.transformers_network import torch_device

    return str(torch_device(name))


@cache
def may_have_gpu() -> bool:
    """Return whether a GPU driver, `transformers` and a GPU build of PyTorch are installed."""
    if not any(map(shutil.which, ("nvidia-smi", "rocm-smi", "xpu-smi"))) or _missing_packages():
        return False
    from importlib.metadata import version

    return not version("torch").endswith("+cpu")


def graph_folder(checkpoint: Checkpoint, fast: bool) -> Path:
    return (
        cache_folder() / "graphs" / f"{checkpoint.revision}-{'int8' if fast else 'fp32'}-{NUMERICS_VERSION}"
    )


@lru_cache(maxsize=3)
def network_for(checkpoint: Checkpoint, fast: bool, device: str) -> Network:
    """Return the loaded model, on a device that `chosen_device` returned."""
    if device == "cpu" and (network := _onnx_network(checkpoint, fast)):
        return network
    folder = checkpoint.folder()
    _require_extra(f"{checkpoint.name} is not a DeBERTa-v3 model with a tokenizer.json, so it")
    import torch

    from textent.neural.transformers_network import TransformersNetwork

    dtype = torch.float16 if fast and device != "cpu" else torch.float32
    return TransformersNetwork(folder, torch.device(device), dtype)


def _onnx_network(checkpoint: Checkpoint, fast: bool) -> Network | None:
    """Return a DeBERTa-v3 model, converted to ONNX if necessary, or None for any other architecture."""
    from textent.neural.onnx_network import TOKENIZER, OnnxNetwork

    target = graph_folder(checkpoint, fast)
    if network := _converted(target):
        return network
    source = checkpoint.folder()
    if not (config := deberta_config(source)) or not (source / TOKENIZER).exists():
        return None
    from textent.neural.conversion import convert

    try:
        with sole_writer(target):
            if network := _converted(target):
                return network
            _log.info("Preparing %s for this computer, once.", checkpoint.name)
            with atomic_path(target) as partial:
                convert(source, config, fast, partial)
    except OSError as error:
        _log.warning(
            "Could not write %s (%s), so the next run will be as slow as this one. "
            "Set TEXTENT_CACHE to a writable folder with free space.",
            target,
            error.strerror or error,
        )
        target = Path(tempfile.mkdtemp(prefix="textent-")) / target.name
        atexit.register(shutil.rmtree, target.parent, ignore_errors=True)
        convert(source, config, fast, target)
    return OnnxNetwork(target)


def _converted(folder: Path) -> Network | None:
    """Return the converted model in the folder, or None if it is missing or damaged."""
    from textent.neural.onnx_network import OnnxNetwork

    try:
        return OnnxNetwork(folder)
    except Exception:  # tokenizers and ONNX Runtime raise nothing narrower
        return None


def _missing_packages() -> list[str]:
    return [package for package in ("torch", "transformers") if find_spec(package) is None]


def _require_extra(what: str) -> None:
    if missing := _missing_packages():
        raise ResourceError(
            f"{what} needs {' and '.join(missing)}. "
            "In textent's folder, install the extra with `pip install '.[neural]'`, or run `make setup`."
        )
