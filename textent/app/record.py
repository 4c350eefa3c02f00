"""record.json: all that decided a run's results, from which `textent rerun` repeats it."""

import json
import os
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

import msgspec

from textent import __version__
from textent.app.configuration import Settings
from textent.app.credentials import without_credentials
from textent.app.inputs import digest_of, exists_here, named_paths, named_rule_files, with_listed_rules
from textent.app.invocation import Invocation
from textent.components import Description
from textent.corpora.datasets import Dataset
from textent.errors import DataError
from textent.resources.spacy_model import small_model_name
from textent.resources.user_files import user_path
from textent.rules.book import file_digest

FORMAT = 1
RECORD = "record.json"

_LIBRARIES = ("numba", "numpy", "onnxruntime", "scikit-learn", "scipy", "spacy", "wordfreq")
"""The libraries whose version can change a result."""


class InputFile(msgspec.Struct):
    setting: str
    path: str
    """The path as it was typed."""
    digest: str | None


class RunRecord(msgspec.Struct, kw_only=True):
    format: int = FORMAT
    command: str
    directory: str | None
    """The working directory of the command."""
    folder: str | None
    """Where the run's folder was."""
    version: str
    code: str | None = None
    """A digest of textent's own files, with its built-in rules and word lists."""
    libraries: dict[str, str] = {}
    inputs: list[InputFile]
    pairs: dict[str, str] = {}
    """A digest of the pairs as they were read, by split."""
    named_rules: dict[str, str] = {}
    models: dict[str, str] = {}
    """The revision of each neural model."""
    settings: Settings


def record_of(settings: Settings, invocation: Invocation, dataset: Dataset) -> RunRecord:
    """Return the record of a run that is about to train. Its `models` are known only afterwards."""
    settings = with_listed_rules(settings, exists_here)
    parser = settings["annotator"].get("model") or small_model_name(settings["language"])
    return RunRecord(
        command=invocation.command,
        directory=str(Path.cwd()),
        folder=os.path.abspath(invocation.folder),  # noqa: PTH100 (a link is not to be followed)
        version=__version__,
        code=code_digest(),
        libraries=library_versions(*_LIBRARIES, parser),
        inputs=[
            InputFile(setting, path, digest_of(user_path(path)))
            for setting, path in named_paths(settings, exists_here)
        ],
        pairs=dataset.digests,
        named_rules={name: file_digest(path) for name, path in named_rule_files(settings).items()},
        settings=settings,
    )


def revisions_in(node: Description | list[Any] | object) -> dict[str, str]:
    """Return the revision of each neural model in a trained model's description."""
    if isinstance(node, dict) and isinstance(node.get("model"), str) and node.get("revision"):
        return {node["model"]: node["revision"]}
    parts = node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()
    return {name: revision for part in parts for name, revision in revisions_in(part).items()}


def write_record(folder: Path, record: RunRecord) -> None:
    # Unlike msgspec, json keeps an infinite setting, and a path that is not valid UTF-8.
    text = json.dumps(msgspec.to_builtins(record), indent=2)
    (folder / RECORD).write_text(without_credentials(text) + "\n", "utf-8")


def read_record(folder: Path) -> RunRecord:
    path = folder / RECORD
    try:
        found = json.loads(path.read_bytes())
        number = msgspec.convert(found, dict[str, Any]).get("format")
        record = msgspec.convert(found, RunRecord) if number == FORMAT else None
    except (ValueError, msgspec.ValidationError) as error:
        raise DataError(
            f"{path} is damaged ({error}). Restore it, or remove it to rerun unchecked."
        ) from None
    if record is None:
        raise DataError(
            f"{path} has format {number!r}, and this textent reads format {FORMAT}. Upgrade textent."
        )
    return record


@cache
def code_digest() -> str | None:
    return digest_of(Path(__file__).parent.parent)


@cache
def library_versions(*names: str) -> dict[str, str]:
    versions = {}
    for name in names:
        with suppress(metadata.PackageNotFoundError, ValueError):
            versions[name] = metadata.version(name)
    return versions
