"""The module that MLflow imports to load a logged model. It unpacks the copy of textent that is logged beside it.

It runs before textent can be imported. The package is logged as one archive, since a tracking server takes a
request for each file.
"""

import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

ARCHIVE = "textent.zip"


@cache
def _unpacked() -> TemporaryDirectory[str]:
    """Word lists are read by their paths, so importing straight from the archive would not work."""
    folder = TemporaryDirectory(prefix="textent-", ignore_cleanup_errors=True)
    with ZipFile(Path(__file__).with_name(ARCHIVE)) as archive:
        archive.extractall(folder.name)
    sys.path.insert(0, folder.name)
    return folder


def _load_pyfunc(path: str) -> Any:
    if "textent" not in sys.modules:
        _unpacked()
    from textent.app import serving

    return serving._load_pyfunc(path)
