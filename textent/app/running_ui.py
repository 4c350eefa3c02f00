"""The port of the `textent ui` that serves a store, so that printed links lead there."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

_PORT, _LOCK = ".ui-port", ".ui.lock"


@contextmanager
def announced(store: Path, port: int) -> Iterator[None]:
    """The lock shows that the port is current, since it ends with the process."""
    with ExitStack() as stack:
        with suppress(OSError):  # The store may be read-only, or have a UI already.
            stack.enter_context(FileLock(store / _LOCK, blocking=False))
            (store / _PORT).write_text(str(port))
        yield


def running_port(store: Path) -> int | None:
    with suppress(OSError, ValueError):
        port = int((store / _PORT).read_text())
        try:
            with FileLock(store / _LOCK, blocking=False):
                return None
        except Timeout:
            return port
    return None
