"""Find a model's files, on the Hugging Face Hub or in a folder, and tell what its outputs mean."""

import hashlib
import logging
import os
import sys
from collections.abc import Callable, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from textent.corpora.label_spellings import LabelParser
from textent.errors import DataError, ResourceError, SettingError
from textent.labels import THREE_WAY, Label

_CONFIG = "config.json"
_FILES = ["*.json", "model*.safetensors", "*.model", "*.txt"]
"""Neither code nor pickles."""
_log = logging.getLogger(__name__)


class _Config(msgspec.Struct):
    id2label: dict[int, str] = msgspec.field(default_factory=lambda: {0: "LABEL_0", 1: "LABEL_1"})


class Checkpoint(NamedTuple):
    name: str
    revision: str
    """A commit on the Hub, or a digest of the folder's files."""
    outputs: tuple[int, ...]
    """For each output of the model, the position of its label in THREE_WAY."""

    def folder(self) -> Path:
        """Fetches the weights if need be, which a run on cached scores never does."""
        folder = Path(self.name)
        if not folder.is_dir():
            from huggingface_hub import snapshot_download

            folder = _from_hub(
                snapshot_download, self.name, self.revision, allow_patterns=_FILES, ignore_patterns=["*/*"]
            )
        if not _has_weights(folder):
            raise ResourceError(
                f"{self.name} has no weights in the safetensors format, and pickled weights can run code. "
                "If you trust it, load it with transformers, and name the folder that save_pretrained writes."
            )
        return folder


def require_extra() -> None:
    if missing := [package for package in ("torch", "transformers") if find_spec(package) is None]:
        raise ResourceError(
            f"The engine neural needs {' and '.join(missing)}. "
            "In textent's folder, install the extra with `pip install '.[neural]'`, or run `make setup`."
        )


def find_checkpoint(name: str, revision: str | None, labels: Sequence[str] | None) -> Checkpoint:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    if not sys.stderr.isatty():
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    if (folder := Path(name)).is_dir():
        files = sorted({file for pattern in _FILES for file in folder.glob(pattern)})
        found = _digest(tuple((file, file.stat().st_size, file.stat().st_mtime_ns) for file in files))
        if revision not in (None, found):
            raise ResourceError(
                f"The files in {name} are not those of revision {revision}. "
                "Put those back, or train again with engines.neural.revision=null."
            )
    elif folder.is_absolute() or name.startswith("."):
        raise ResourceError(f"There is no folder {name}. Give a model's folder, or its name on the Hub.")
    else:
        from huggingface_hub import hf_hub_download

        folder = _from_hub(hf_hub_download, name, revision, filename=_CONFIG).parent
        found = folder.name
    return Checkpoint(name, found, _outputs(name, folder / _CONFIG, labels))


def _from_hub(download: Callable[..., Any], name: str, revision: str | None, **which: Any) -> Path:
    """What is on disk comes first, so that a model neither changes by itself nor needs the network."""
    from huggingface_hub.errors import HTTPError, LocalEntryNotFoundError  # type: ignore[attr-defined]

    try:
        try:
            path = Path(download(name, revision=revision, local_files_only=True, **which))
            if path.is_file() or _has_weights(path):
                return path
        except LocalEntryNotFoundError:
            pass
        _log.info("Fetching %s from the Hugging Face Hub.", name)
        return Path(download(name, revision=revision, **which))
    except (OSError, ValueError, HTTPError) as error:
        raise ResourceError(
            f"{name} is no folder, and could not be fetched from the Hugging Face Hub "
            f"({str(error).strip().splitlines()[0]}). Check engines.neural.model and the network."
        ) from None


def _has_weights(folder: Path) -> bool:
    return any(folder.glob("model*.safetensors"))


@cache
def _digest(files: tuple[tuple[Path, int, int], ...]) -> str:
    digest = hashlib.sha256()
    for path, _, _ in files:
        with path.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()[:40]


def _outputs(name: str, config: Path, given: Sequence[str] | None) -> tuple[int, ...]:
    try:
        names = msgspec.json.decode(config.read_bytes(), type=_Config).id2label
    except (OSError, msgspec.DecodeError) as error:
        raise ResourceError(f"{name} is not a Hugging Face model: cannot read {_CONFIG} ({error}).") from None
    spellings = given or [names[output] for output in sorted(names)]
    if len(spellings) != len(names):
        raise SettingError(
            f"{name} has {len(names)} outputs, but engines.neural.labels lists {len(spellings)}."
        )
    parser = LabelParser(lambda: spellings)
    try:
        # Models number their labels in every order.
        labels = [None if spelling.isdigit() else parser.parse(spelling) for spelling in spellings]
    except DataError:
        labels = [None]
    outputs = tuple(THREE_WAY.index(label if label in THREE_WAY else Label.UNKNOWN) for label in labels)
    if None in labels or Label.ENTAILMENT not in labels or not 1 < len(set(outputs)) == len(outputs):
        raise SettingError(
            f"Cannot tell what the outputs of {name} mean: its labels are {', '.join(spellings[:6])}. "
            "If it is an NLI model, list them in order, as in "
            "'engines.neural.labels=[entailment,neutral,contradiction]'."
        )
    return outputs
