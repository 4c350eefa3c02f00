"""Download packages from the conda-forge channel, without conda."""

import asyncio
import io
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, TypeVar

from rattler import Client, Gateway, RepoDataRecord
from rattler.package_streaming import download_to_writer, extract

from textent.errors import ResourceError
from textent.resources.fetching import CONDA_FORGE, Files, check_digest
from textent.runtime.progress import progress

Result = TypeVar("Result")
Platform = Literal["noarch", "linux-64"]

_TIMEOUT_SECONDS = 900


def find_package(name: str, sha256: str, platform: Platform) -> RepoDataRecord:
    with TemporaryDirectory() as scratch:
        gateway = Gateway(cache_dir=Path(scratch))
        found = _wait_for(lambda: gateway.query([CONDA_FORGE], [platform], [name], recursive=False))
    for records in found:
        for record in records:
            if record.sha256 == bytes.fromhex(sha256):
                return record
    raise ResourceError(f"the channel does not list the expected build of {name}")


@contextmanager
def downloaded_package(name: str, sha256: str, platform: Platform = "noarch") -> Iterator[Path]:
    """Yield the package's archive, checked, in a temporary folder."""
    record = find_package(name, sha256, platform)

    class Download(io.BufferedWriter):
        def write(self, chunk: bytes) -> int:  # type: ignore[override]
            advance(len(chunk))
            return super().write(chunk)

    with TemporaryDirectory() as scratch:
        archive, client = Path(scratch, "package.conda"), Client.default_client(timeout=_TIMEOUT_SECONDS)
        with progress(f"Fetching {name}", record.size) as advance, Download(io.FileIO(archive, "w")) as body:
            _wait_for(lambda: download_to_writer(client, record.url, body))
        with archive.open("rb") as content:
            check_digest(content, sha256)
        yield archive


def package_folder(name: str, sha256: str, inside: str) -> Files:
    """Return the files under one folder of a package in the .conda format."""
    with downloaded_package(name, sha256) as archive:
        unpacked = archive.with_name("unpacked")
        extract(archive, unpacked)
        root = unpacked / inside
        return {
            path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*") if path.is_file()
        }


def _wait_for(start: Callable[[], Awaitable[Result]]) -> Result:
    async def run() -> Result:
        return await start()

    # A notebook's thread already runs an event loop, so this one gets a thread of its own.
    loop = asyncio.new_event_loop()
    task = loop.create_task(run())
    with ThreadPoolExecutor(1) as thread:
        try:
            return thread.submit(loop.run_until_complete, task).result()
        finally:
            loop.call_soon_threadsafe(task.cancel)
            thread.submit(loop.close)
