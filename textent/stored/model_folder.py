"""A saved model: `model.json`, and beside it copies of the user's own rule files."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

from textent.components import Description
from textent.errors import DataError
from textent.resources.cache import atomic_path
from textent.rules.book import NAMED_SOURCES, rule_sources
from textent.stored.format_1 import migrate_model

FORMAT = 2
_FILE = "model.json"


class _Saved(msgspec.Struct):
    format: int
    model: Description


def write_model(description: Description, folder: Path) -> None:
    copies: dict[Path, str] = {}

    def copied(setting: str | list[str]) -> list[str]:
        return [
            copies.setdefault(source, f"rules/{len(copies) + 1}/{source.name}")
            if isinstance(source, Path)
            else source
            for source in rule_sources(setting)
        ]

    saved = _Saved(FORMAT, with_rule_settings(description, copied))
    folder.mkdir(parents=True, exist_ok=True)
    for source, copy in copies.items():
        (folder / copy).parent.mkdir(parents=True, exist_ok=True)
        with atomic_path(folder / copy) as path:
            shutil.copyfile(source, path)
    with atomic_path(folder / _FILE) as path:
        path.write_bytes(msgspec.json.format(msgspec.json.encode(saved)))


def read_model(folder: Path) -> Description:
    places = [
        folder if folder.name == _FILE else folder / _FILE,
        folder / "model" / _FILE,
        folder / "best" / "model" / _FILE,
    ]
    path = next((place for place in places if place.is_file()), None)
    if path is None:
        raise DataError(f"{folder} holds no {_FILE}. Give the folder of a run, or its model/ folder.")
    try:
        saved = msgspec.json.decode(path.read_bytes(), type=_Saved)
        if saved.format == 1:
            saved = _Saved(FORMAT, migrate_model(saved.model))
    except (msgspec.DecodeError, LookupError, TypeError) as error:
        raise DataError(f"{path} is not a saved model: {error}. Train it again.") from None
    if saved.format != FORMAT:
        raise DataError(
            f"{path} has format {saved.format}, and this textent reads formats 1 to {FORMAT}. Upgrade textent."
        )
    home = path.parent.resolve()
    description: Description = with_rule_settings(
        saved.model, lambda sources: [name if name in NAMED_SOURCES else str(home / name) for name in sources]
    )
    return description


def with_rule_settings(node: Any, change: Callable[[Any], list[str]]) -> Any:
    """Return a description in which `change` has been applied to each `rules` setting."""
    if isinstance(node, dict):
        return {
            key: change(value) if key == "rules" else with_rule_settings(value, change)
            for key, value in node.items()
        }
    return [with_rule_settings(item, change) for item in node] if isinstance(node, list) else node
