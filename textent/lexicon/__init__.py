"""The word lists, which are the YAML files of this folder, and their one loader.

A list is named by its file and its keys, joined by full stops: `words("grammar.privative")`. In a file,
commas separate the words and phrases of a list.
"""

from functools import cache, reduce
from operator import getitem
from pathlib import Path
from typing import Any

import yaml

FOLDER = Path(__file__).parent


@cache
def words(name: str) -> frozenset[str]:
    """Return the entries of one list."""
    return frozenset(_entries(_section(name)))


@cache
def lists(name: str) -> dict[str, tuple[str, ...]]:
    """Return the lists of a section, by their keys."""
    return {key: _entries(listed) for key, listed in _section(name).items()}


@cache
def meanings(name: str) -> dict[str, str]:
    """Return, for each entry of a section, the key of the list that holds it."""
    return {entry: key for key, entries in lists(name).items() for entry in entries}


def _entries(listed: str) -> tuple[str, ...]:
    return tuple(entry.strip() for entry in listed.split(","))


def _section(name: str) -> Any:
    file, *keys = name.split(".")
    return reduce(getitem, keys, _file(file))


@cache
def _file(name: str) -> Any:
    # This loader leaves every scalar a string, so that the word "no" is not read as false.
    return yaml.load((FOLDER / f"{name}.yaml").read_bytes(), yaml.CBaseLoader)
