"""A search's scores on disk, a file for each shard, from which a killed search resumes."""

import shutil
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np

from textent.errors import DataError
from textent.resources.cache import atomic_path
from textent.runtime.arrays import Booleans, Floats, Integers
from textent.stored.format_1 import migrate_settings

FORMAT = 2
_SET_ASIDE = "format-1"
_SECONDS_BETWEEN_SAVES = 1.0


class Scored(NamedTuple):
    genomes: Integers
    scores: Floats
    """By genome, kind of score and view; see `fitness`."""
    seen: Booleans
    """By genome and view: whether the search that used that view as its fitness evaluated the genome."""
    curve: Floats
    """The best fitness after each generation."""


class ShardStatus(msgspec.Struct):
    evaluated: int = 0
    best: float | None = None
    done: bool = False


class Journal:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._saved_at: dict[str, float] = {}

    def begin(self, identity: dict[str, Any], scores_are_valid: Callable[[], bool]) -> str | None:
        """Start a journal, or resume this search's earlier one and return a note that says so.

        `identity` holds every setting that affects the scores. Format 1 had other folds and engines, so its scores
        are used only if `scores_are_valid`.
        """
        path = self.folder / "journal.json"
        wanted = msgspec.json.decode(msgspec.json.encode({"format": FORMAT} | identity))
        note = self._resume(path, wanted, scores_are_valid) if path.exists() else None
        self.folder.mkdir(parents=True, exist_ok=True)
        with atomic_path(path) as temporary:
            temporary.write_bytes(msgspec.json.format(msgspec.json.encode(wanted)))
        return note

    def _resume(self, path: Path, wanted: dict[str, Any], scores_are_valid: Callable[[], bool]) -> str:
        try:
            found = msgspec.json.decode(path.read_bytes(), type=dict[str, Any])
        except msgspec.DecodeError:
            found = {}
        if is_old := found.get("format") == 1:
            found = migrate_settings(found) | {"format": FORMAT}
            wanted = _limited_to(wanted, found)
        if differing := [name for name in wanted if found.get(name) != wanted[name]]:
            raise DataError(
                f"{self.folder} is the journal of another search, which differs in: {', '.join(differing)}. "
                "Repeat that search's command to resume it, or choose another hydra.sweep.dir."
            )
        shards = [file for file in self.folder.iterdir() if file.suffix == ".npz"]
        if not is_old or scores_are_valid():
            return (
                f"Resuming with {sum(self.status(file.stem).evaluated for file in shards):,} genomes scored."
            )
        aside = self.folder / _SET_ASIDE
        aside.mkdir(exist_ok=True)
        shutil.copy(path, aside)
        for file in [*shards, *self.folder.glob("*-*.json")]:
            file.replace(aside / file.name)
        return (
            "The journal's scores came from an earlier textent that scored this search differently, so"
            " the search starts again. "
            f"The old scores are in {aside}."
        )

    def read(self, shard: str) -> Scored | None:
        """The shard's scores, or None if it has not saved yet, or its file is damaged and must be scored again."""
        try:
            with np.load(self.folder / f"{shard}.npz") as arrays:
                return Scored(**arrays)
        except (FileNotFoundError, EOFError, ValueError, zipfile.BadZipFile):
            return None

    def is_due(self, shard: str) -> bool:
        return time.monotonic() - self._saved_at.setdefault(shard, time.monotonic()) > _SECONDS_BETWEEN_SAVES

    def write(self, shard: str, scored: Scored, status: ShardStatus) -> None:
        with atomic_path(self.folder / f"{shard}.npz") as path, path.open("wb") as file:
            np.savez(file, **scored._asdict())
        with atomic_path(self.folder / f"{shard}.json") as path:
            path.write_bytes(msgspec.json.encode(status))
        self._saved_at[shard] = time.monotonic()

    def status(self, shard: str) -> ShardStatus:
        try:
            return msgspec.json.decode((self.folder / f"{shard}.json").read_bytes(), type=ShardStatus)
        except (FileNotFoundError, msgspec.DecodeError):
            return ShardStatus()


def _limited_to(settings: Any, stored: Any) -> Any:
    """The settings, without those that did not exist when the others were stored."""
    if isinstance(settings, dict) and isinstance(stored, dict):
        return {name: _limited_to(value, stored[name]) for name, value in settings.items() if name in stored}
    if isinstance(settings, list) and isinstance(stored, list) and len(settings) == len(stored):
        return list(map(_limited_to, settings, stored))
    return settings
