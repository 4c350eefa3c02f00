"""A lock for each run that MLflow shows as running, so that a later process can tell if it was abandoned."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from filelock import FileLock


class OpenRun:
    def __init__(self, store: Path, run_id: str) -> None:
        self.id = run_id
        self._path = store / ".running" / f"{run_id}.lock"
        self._lock = FileLock(self._path)

    def hold(self) -> bool:
        """Take the lock, and return whether that was possible."""
        with suppress(OSError):  # The lock's Timeout is one.
            self._lock.acquire(blocking=False)
        return self._lock.is_locked

    def release(self, ended: bool) -> None:
        """Release the lock. Its file stays for a later process to find, unless MLflow knows that the run `ended`."""
        self._lock.release()
        with suppress(OSError):
            if ended:
                self._path.unlink()
            else:
                self._path.touch()


def abandoned_runs(store: Path) -> Iterator[OpenRun]:
    """Return the runs whose process is gone. The caller holds their locks, and must release them."""
    runs = [OpenRun(store, path.stem) for path in store.glob(".running/*.lock")]
    return filter(OpenRun.hold, runs)
