"""The cache folder, with atomic writes and locks that protect it from kills and concurrent runs."""

import logging
import os
import shutil
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from glob import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Arrays = dict[str, NDArray[Any]]

_LAST_MEMBER = ".end"
"""No CRC covers a zip's list of members, so damage could hide the later ones."""

log = logging.getLogger(__name__)


def cache_folder() -> Path:
    """Return the folder for downloads and compiled tables. It may not exist yet."""
    if chosen := os.environ.get("TEXTENT_CACHE"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_cache_path

    return user_cache_path("textent", appauthor=False)


@contextmanager
def atomic_path(target: Path) -> Iterator[Path]:
    """Yield an unused path beside `target`. The file or folder made there becomes `target` on success."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = _partial_path(target)
    try:
        yield partial
        if target.is_dir() and partial.is_dir():
            # A rename cannot replace a folder that has files in it.
            _remove(target.replace(_partial_path(target)))
        partial.replace(target)
    finally:
        _remove(partial)


@contextmanager
def sole_writer(target: Path) -> Iterator[None]:
    """Wait until no other process is making `target`, and clear what a killed one left behind."""
    from filelock import FileLock

    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_name(f".{target.name}.lock")):
        for leftover in target.parent.glob(f".partial-{'?' * 12}-{escape(target.name)}"):
            _remove(leftover)
        yield


def cached_arrays(name: str, build: Callable[[], "Arrays"]) -> "Arrays":
    """Return the arrays that `build` makes, cached under `name`. It must change whenever they would."""
    import numpy as np

    path = _arrays_path(name)
    if (arrays := _stored_arrays(path)) is not None:
        return arrays
    with ExitStack() as stack:
        with suppress(OSError):  # saving will then fail too, and say so
            stack.enter_context(sole_writer(path))
        if (arrays := _stored_arrays(path)) is not None:
            return arrays
        arrays = build()
        try:
            with atomic_path(path) as partial:
                np.savez(partial, allow_pickle=False, **arrays, **{_LAST_MEMBER: np.empty(0)})
        except OSError as error:
            log.warning(
                "Could not write %s (%s), so the next run will be as slow as this one. "
                "Set TEXTENT_CACHE to a writable folder with free space.",
                path,
                error.strerror or error,
            )
        return arrays


def can_cache_new_arrays(name: str) -> bool:
    """Return whether the cache lacks these arrays, and could store them."""
    path = _arrays_path(name)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    return os.access(path.parent, os.W_OK) and not path.exists()


def _arrays_path(name: str) -> Path:
    return cache_folder() / "arrays" / f"{name.removesuffix('.npz')}.npz"


def _stored_arrays(path: Path) -> "Arrays | None":
    import numpy as np

    try:
        with zipfile.ZipFile(path) as archive:
            arrays = {}
            for member in archive.namelist():
                with archive.open(member) as stream:
                    arrays[member.removesuffix(".npy")] = np.lib.format.read_array(stream, allow_pickle=False)
                    if stream.read():  # reaching the end is what checks the CRC
                        return None
            del arrays[_LAST_MEMBER]
            return arrays
    except Exception:  # damage surfaces as a dozen unrelated types, from zipfile, tokenize and NumPy
        return None


def _partial_path(target: Path) -> Path:
    # The name ends as the target's does, for writers that choose a format by suffix.
    return target.with_name(f".partial-{os.urandom(6).hex()}-{target.name}")


def _remove(path: Path) -> None:
    with suppress(OSError):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
