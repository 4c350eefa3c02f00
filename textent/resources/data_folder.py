"""Corpora and rule files that users must get themselves, and keep under TEXTENT_DATA."""

import os
from pathlib import Path

from textent.errors import ResourceError


def find_data_file(relative: str) -> Path | None:
    folder = os.environ.get("TEXTENT_DATA")
    path = Path(folder or "", relative).expanduser()
    return path if folder and path.exists() else None


def data_file(relative: str, how_to_get: str) -> Path:
    """Return a file or folder under TEXTENT_DATA. `how_to_get` is a clause such as "Get X from Y"."""
    if path := find_data_file(relative):
        return path
    if folder := os.environ.get("TEXTENT_DATA"):
        place = f"save it as {Path(folder, relative)}"
    else:
        place = f"save it as FOLDER/{relative} and set TEXTENT_DATA=FOLDER"
    raise ResourceError(f"{relative} is missing, and textent may not fetch it. {how_to_get}, then {place}.")
