"""Fetch models from the Hugging Face Hub. What is on disk comes first, so a model never changes by itself."""

import logging
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from textent.errors import ResourceError
from textent.neural.models import PINS

CONFIG = "config.json"
WEIGHTS = "model*.safetensors"
FILES = ["*.json", WEIGHTS, "*.model", "*.txt"]
"""The files that are downloaded, which hold neither code nor pickles."""
_NEEDED_OF_PINNED = [CONFIG, WEIGHTS, "tokenizer.json", "tokenizer_config.json"]
_log = logging.getLogger(__name__)


def config_folder(name: str, revision: str | None) -> Path:
    """Return the folder, named after its commit, that holds at least the model's config."""
    with _explaining_failure(name):
        from huggingface_hub import hf_hub_download

        with suppress(FileNotFoundError):
            return Path(hf_hub_download(name, CONFIG, revision=revision, local_files_only=True)).parent
        return Path(hf_hub_download(name, CONFIG, revision=revision)).parent


def model_folders(models: Sequence[tuple[str, str]]) -> list[Path]:
    """Return the folder of each name and commit. One message first gives the size of all that is missing."""
    folders = {model: _on_disk(*model) for model in models}
    missing = [model for model, folder in folders.items() if folder is None]
    if missing:
        sizes = {name: _bytes_to_fetch(name, revision) for name, revision in missing}
        listing = ", ".join(f"{name} ({_megabytes(size)})" for name, size in sizes.items())
        # A warning, so that a program that has set up no logging shows it too.
        _log.warning(
            "Downloading %s from the Hugging Face Hub, once: %s.", _megabytes(sum(sizes.values())), listing
        )
    return [folders[model] or Path(_snapshot(*model)) for model in models]


def _on_disk(name: str, revision: str) -> Path | None:
    with suppress(ResourceError):
        folder = Path(_snapshot(name, revision, local_files_only=True))
        if any(folder.glob(WEIGHTS)):
            return folder
    return None


def _bytes_to_fetch(name: str, revision: str) -> int:
    return sum(file.file_size for file in _snapshot(name, revision, dry_run=True) if file.will_download)


def _snapshot(name: str, revision: str, **how: Any) -> Any:
    with _explaining_failure(name):
        from huggingface_hub import snapshot_download
        from huggingface_hub.utils import disable_progress_bars  # type: ignore[attr-defined]

        files = _NEEDED_OF_PINNED if name in PINS and PINS[name].revision == revision else FILES
        with nullcontext() if sys.stderr.isatty() and not how else disable_progress_bars():
            return snapshot_download(
                name, revision=revision, allow_patterns=files, ignore_patterns=["*/*"], **how
            )


@contextmanager
def _explaining_failure(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the client, its HTTP library and hf_xet share no error type
        cause = next(iter(str(error).strip().splitlines()), type(error).__name__).split(". ")[0].rstrip(".")
        what = (
            "the network and the free disk space" if name in PINS else "its name or folder, and the network"
        )
        raise ResourceError(
            f"Could not fetch the model {name} from the Hugging Face Hub ({cause}). Check {what}. "
            "To work without a neural model, use `--model rules`."
        ) from None


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB"
