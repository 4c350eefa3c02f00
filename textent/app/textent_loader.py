"""The module that MLflow imports to load a logged model. It unpacks the copy of textent that is logged beside it.

It runs before textent can be imported. The package is logged as one archive, since a tracking server takes a
request for each file.
"""

import hashlib
import os
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any
from zipfile import ZipFile

from platformdirs import user_cache_path

ARCHIVE = "textent.zip"


def _unpacked(archive: Path, cache: Path) -> Path:
    """Return a folder in the cache with the archive's files. Compiled kernels stay there for the next start."""
    folder = cache / "code" / hashlib.sha256(archive.read_bytes()).hexdigest()[:24]
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as scratch, ZipFile(archive) as files:
            files.extractall(Path(scratch, "files"))
            with suppress(OSError):  # Another worker of the server may have been quicker.
                Path(scratch, "files").rename(folder)
    return folder


def _load_pyfunc(path: str) -> Any:
    if "textent" not in sys.modules:
        archive = Path(__file__).with_name(ARCHIVE)
        cache = Path(os.environ.get("TEXTENT_CACHE") or user_cache_path("textent", appauthor=False))
        try:
            folder = _unpacked(archive, cache.expanduser().absolute())
        except OSError:  # The cache is read-only, as in many containers.
            folder = _unpacked(archive, Path(mkdtemp()))
        sys.path.insert(0, str(folder))
    from textent.app import serving

    return serving._load_pyfunc(path)
