"""Paths that a user types, and output files that replace a user's own safely."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from textent.errors import SettingError
from textent.resources.cache import atomic_path

_ANY_WRITE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def user_path(typed: str | Path) -> Path:
    """Return the path with `~` expanded, which a shell does not do inside quotes."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111 (Path's raises on "~typo")


@contextmanager
def output_file(path: Path) -> Iterator[BinaryIO]:
    """Yield a stream whose content appears at `path` once whole, with the permissions of the file there."""
    earlier = path.stat() if path.exists() else None
    if earlier and not stat.S_ISREG(earlier.st_mode):
        with path.open("wb") as device:
            yield device
        return
    # Replacing a file needs only the folder's permission, and the superuser has every permission.
    if earlier and not (earlier.st_mode & _ANY_WRITE and os.access(path, os.W_OK)):
        raise SettingError(f"The output {path} is read-only. Make it writable, or name another file.")
    with atomic_path(path.resolve()) as partial:
        partial.touch(0o600 if earlier else 0o666)
        with partial.open("wb") as output:
            yield output
        if earlier:
            _copy_access(earlier, partial)


def _copy_access(earlier: os.stat_result, path: Path) -> None:
    if hasattr(os, "chown"):
        # Only the superuser may give a file away, but any member may keep its group.
        for owner in (-1, earlier.st_uid):
            with suppress(OSError):
                os.chown(path, owner, earlier.st_gid)
    other_group = path.stat().st_gid != earlier.st_gid
    path.chmod(stat.S_IMODE(earlier.st_mode) & ~(stat.S_IRWXG if other_group else 0))
