"""Find a model's files, on the Hugging Face Hub or in a folder, and tell what its outputs mean."""

import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from textent.corpora.label_spellings import LabelParser
from textent.errors import DataError, ResourceError, SettingError
from textent.labels import THREE_WAY, Label
from textent.neural.hub import CONFIG, FILES, WEIGHTS, config_folder, model_folders
from textent.neural.models import PINS


class _Config(msgspec.Struct):
    id2label: dict[int, str] = msgspec.field(default_factory=lambda: {0: "LABEL_0", 1: "LABEL_1"})


class Checkpoint(NamedTuple):
    name: str
    revision: str
    """A commit on the Hub, or a digest of the folder's files."""
    outputs: tuple[int, ...]
    """For each output of the model, the position of its label in THREE_WAY."""

    @property
    def is_local(self) -> bool:
        return Path(self.name).is_dir()

    def folder(self) -> Path:
        """Return the model's folder, downloading the weights if necessary."""
        folder = Path(self.name) if self.is_local else model_folders([(self.name, self.revision)])[0]
        if not any(folder.glob(WEIGHTS)):
            raise ResourceError(
                f"{self.name} has no weights in the safetensors format, and pickled weights can run code. "
                "If you trust it, load it with transformers, and name the folder that save_pretrained writes."
            )
        return folder


def find_checkpoint(name: str, revision: str | None, labels: Sequence[str] | None) -> Checkpoint:
    """Return a model's checkpoint. One of textent's own is found at its pinned revision, without the network."""
    if (folder := Path(name)).is_dir():
        found = folder_revision(folder)
        if revision not in (None, found):
            raise ResourceError(
                f"The files in {name} are not those of revision {revision}. "
                "Put those back, or train again with engines.neural.revision=null."
            )
    elif folder.is_absolute() or name.startswith("."):
        raise ResourceError(f"There is no folder {name}. Give a model's folder, or its name on the Hub.")
    elif (pin := PINS.get(name)) and revision in (None, pin.revision):
        return Checkpoint(name, pin.revision, _outputs(name, pin.labels, labels))
    else:
        folder = config_folder(name, revision)
        found = folder.name
    return Checkpoint(name, found, _outputs(name, _labels_in(name, folder / CONFIG), labels))


def folder_revision(folder: Path) -> str:
    """Return a digest of the model's files in the folder."""
    files = sorted({file for pattern in FILES for file in folder.absolute().glob(pattern)})
    return _digest(tuple((file, file.stat().st_size, file.stat().st_mtime_ns) for file in files))


def unloadable(folder: Path, error: Exception) -> ResourceError:
    return ResourceError(
        f"Cannot load the model in {folder}: {str(error).strip().splitlines()[0].rstrip('.')}. "
        "It must be whole, and of an architecture that transformers has: a model's own code is never run."
    )


def lacks_weights(folder: Path, name: str) -> ResourceError:
    return ResourceError(
        f"The model in {folder} lacks the weights {name}, so its verdicts would be random. "
        "Name a model that was fine-tuned for NLI."
    )


@cache
def _digest(files: tuple[tuple[Path, int, int], ...]) -> str:
    digest = hashlib.sha256()
    for path, _, _ in files:
        with path.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()[:40]


def _labels_in(name: str, config: Path) -> list[str]:
    try:
        names = msgspec.json.decode(config.read_bytes(), type=_Config).id2label
    except (OSError, msgspec.DecodeError) as error:
        raise ResourceError(f"{name} is not a Hugging Face model: cannot read {CONFIG} ({error}).") from None
    return [names[output] for output in sorted(names)]


def _outputs(name: str, names: Sequence[str], given: Sequence[str] | None) -> tuple[int, ...]:
    spellings = list(given or names)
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
