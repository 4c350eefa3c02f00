"""The user's files that a run's settings name, and their digests."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from textent.app.composition import engine_names
from textent.app.configuration import Settings
from textent.resources.user_files import user_path
from textent.rules import catvar, verbocean
from textent.rules.book import NAMED_SOURCES, file_digest

RULES, MODEL = "rules", "model"
SPLITS = ("train", "test")

_RULE_FILES = {"verbocean": verbocean.verbocean_file, "catvar": catvar.catvar_file}


def data_files(setting: object) -> list[str]:
    return [str(file) for file in (setting if isinstance(setting, list) else [setting]) if file]


def strings_in(node: object, key: str = "") -> Iterator[tuple[str, str]]:
    """Yield each string in the settings, with its dotted key."""
    if isinstance(node, Mapping):
        for name, value in node.items():
            yield from strings_in(value, f"{key}.{name}".lstrip("."))
    elif isinstance(node, list | tuple):
        for value in node:
            yield from strings_in(value, key)
    elif isinstance(node, str):
        yield key, node


def with_values(node: Any, change: Callable[[str, Any], Any], key: str = "") -> Any:
    """Return the settings with each value replaced by `change(key, value)`, for its innermost key."""
    if isinstance(node, dict):
        return {name: with_values(value, change, name) for name, value in node.items()}
    return [with_values(item, change, key) for item in node] if isinstance(node, list) else change(key, node)


def with_listed_rules(settings: Settings, is_file: Callable[[str], bool]) -> Settings:
    """Return the settings with a list for each `rules=a+b`, so that every path is a value of its own."""

    def listed(node: Any, key: str = "") -> Any:
        if isinstance(node, dict):
            return {name: listed(value, name) for name, value in node.items()}
        if key == RULES and isinstance(node, str):
            return [node] if is_file(node) else node.split("+")
        return list(map(listed, node)) if isinstance(node, list) else node

    return {name: listed(value, name) for name, value in settings.items()}


def named_paths(settings: Settings, exists: Callable[[str], bool]) -> list[tuple[str, str]]:
    """Return each input path with its innermost key. The settings must come from `with_listed_rules`."""
    found = [(split, file) for split in SPLITS for file in data_files(settings["data"][split])]
    for key, value in _strings_of_system(settings):
        if key == RULES:
            is_path = value not in NAMED_SOURCES
        else:
            # An engine of the user's own may read a file under any setting.
            is_path = (key == MODEL or bool(Path(value).suffix)) and exists(value)
        found += [(key, value)] * is_path
    return list(dict.fromkeys(found))


def named_rule_files(settings: Settings) -> dict[str, Path]:
    """Return the files under TEXTENT_DATA that the listed rules stand for."""
    used = {value for key, value in _strings_of_system(settings) if key == RULES}
    english = settings["language"] == "en"
    return {name: find() for name, find in _RULE_FILES.items() if name in used and english}


def digest_of(path: Path) -> str | None:
    """Return the hash of a file or a folder. A pipe has none, as it can be read only once."""
    if not path.is_dir():
        return file_digest(path) if path.is_file() else None
    from textent.neural.checkpoint import folder_revision
    from textent.neural.hub import WEIGHTS

    if any(path.glob(WEIGHTS)):
        return folder_revision(path)
    files = {file.relative_to(path).as_posix(): file for file in path.rglob("[!.]*") if file.is_file()}
    listing = [(name, file_digest(files[name])) for name in sorted(files) if "__pycache__" not in name]
    return hashlib.sha256(repr(listing).encode()).hexdigest()[:24]


def exists_here(typed: str) -> bool:
    try:
        return bool(typed) and user_path(typed).exists()
    except OSError:  # A setting may be too long for a file's name.
        return False


def _strings_of_system(settings: Settings) -> Iterator[tuple[str, str]]:
    engines = [settings["engines"][name] for name in engine_names(settings)]
    strings = strings_in([settings["annotator"], settings["combiner"], engines])
    return ((key.rpartition(".")[2], value) for key, value in strings)
