"""The port of the `textent ui` that serves a store, so that printed links lead there."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from textent.app.credentials import redacted

_PORT, _LOCK = ".ui-port", ".ui.lock"


@contextmanager
def announced(store: Path, uri: str, port: int) -> Iterator[None]:
    """Record the UI's port in the store. A lock, which ends with the process, shows that the record is current."""
    with ExitStack() as stack:
        with suppress(OSError):  # The store may be read-only, or have a UI already.
            stack.enter_context(FileLock(store / _LOCK, timeout=0.5))
            (store / _PORT).write_text(f"{port} {redacted(uri)}", "utf-8")
        yield


def running_port(store: Path, uri: str) -> int | None:
    """Return None if no UI is running, or if it serves another database."""
    with suppress(OSError, ValueError):
        port, served = (store / _PORT).read_text("utf-8").split(" ", 1)
        try:
            with FileLock(store / _LOCK, blocking=False):
                return None
        except Timeout:
            return int(port) if served == redacted(uri) else None
    return None
