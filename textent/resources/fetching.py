"""Fetch a resource once: from its publisher, or from conda-forge where that cannot be reached."""

import hashlib
import io
import json
import logging
import os
from collections.abc import Callable, Mapping
from pathlib import Path

from textent.errors import ResourceError, unknown_name
from textent.resources.cache import atomic_path, cache_folder, sole_writer
from textent.runtime.progress import progress

Files = Mapping[str, bytes]
"""File contents by relative path."""

CONDA_FORGE = "conda-forge"
_MANIFEST = "manifest.json"
_MANIFEST_VERSION = 1
_TIMEOUT_SECONDS = 20

log = logging.getLogger(__name__)


def fetched_folder(
    name: str, *, title: str, remedy: str, publisher: Callable[[], Files], conda_forge: Callable[[], Files]
) -> Path:
    """Return the cache's folder `name`. If it is missing or damaged, fill it from the first source that works."""
    routes = {"its publisher": publisher, CONDA_FORGE: conda_forge}
    if source := os.environ.get("TEXTENT_SOURCE"):
        if source != CONDA_FORGE:
            raise unknown_name("TEXTENT_SOURCE", source, [CONDA_FORGE])
        routes = {CONDA_FORGE: conda_forge}
    return _filled_folder(name, title, lambda: _first_to_work(routes, title, remedy))


def unpacked_folder(archive: Path, unpack: Callable[[bytes], Files]) -> Path:
    """Return a folder in the cache with the files of an archive that the user already has."""
    content = archive.read_bytes()
    name = f"{archive.stem}-{hashlib.sha256(content).hexdigest()[:16]}"
    return _filled_folder(name, archive.name, lambda: unpack(content))


def download(url: str, title: str) -> bytes:
    from urllib.request import urlopen

    body = io.BytesIO()
    with (
        urlopen(url, timeout=_TIMEOUT_SECONDS) as response,
        progress(f"Fetching {title}", response.length) as advance,
    ):
        while chunk := response.read(1 << 16):
            advance(body.write(chunk))
    return body.getvalue()


def verified(content: bytes, sha256: str) -> bytes:
    check_digest(io.BytesIO(content), sha256)
    return content


def check_digest(stream: io.BufferedIOBase, sha256: str) -> None:
    if hashlib.file_digest(stream, "sha256").hexdigest() != sha256:
        raise ResourceError("the download does not match its checksum")


def _filled_folder(name: str, title: str, obtain: Callable[[], Files]) -> Path:
    folder = cache_folder() / "resources" / name
    if _is_whole(folder):
        return folder
    try:
        with sole_writer(folder):
            if not _is_whole(folder):
                _store(obtain(), folder)
    except OSError as error:
        raise ResourceError(
            f"Could not store {title} in {folder}: {error.strerror or error}. "
            "Set TEXTENT_CACHE to a writable folder with 100 MB free."
        ) from error
    return folder


def _first_to_work(routes: Mapping[str, Callable[[], Files]], title: str, remedy: str) -> Files:
    failures = []
    for origin, route in routes.items():
        log.info("Fetching %s from %s, once.", title, origin)
        try:
            return route()
        except Exception as error:  # HTTP clients and archive readers share no error type
            failures.append(f"from {origin}: {error}")
    raise ResourceError(
        f"Could not fetch {title} ({'; '.join(failures)}). Check the connection, or {remedy}."
    )


def _store(files: Files, folder: Path) -> None:
    with atomic_path(folder) as partial:
        for name, content in files.items():
            path = partial / name
            if not path.resolve().is_relative_to(partial.resolve()):
                raise ResourceError(f"A download holds a file that would land outside its folder: {name!r}.")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        sizes = {name: len(content) for name, content in files.items()}
        (partial / _MANIFEST).write_text(json.dumps({"version": _MANIFEST_VERSION, "sizes": sizes}))


def _is_whole(folder: Path) -> bool:
    try:
        sizes = json.loads((folder / _MANIFEST).read_bytes())["sizes"]
        return all((folder / name).stat().st_size == size for name, size in sizes.items())
    except (OSError, ValueError, KeyError):
        return False
