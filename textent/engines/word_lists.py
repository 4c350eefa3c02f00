"""The word lists that engines keep as YAML beside their code."""

from functools import cache
from importlib.resources import files

import yaml


@cache
def word_lists(file: str, section: str) -> dict[str, tuple[str, ...]]:
    """The lists of one section by name. In the file, commas separate a list's words and phrases."""
    return {name: tuple(map(str.strip, listed.split(","))) for name, listed in _load(file)[section].items()}


@cache
def _load(file: str) -> dict[str, dict[str, str]]:
    content = files(__package__).joinpath(file).read_bytes()
    sections: dict[str, dict[str, str]] = yaml.load(content, yaml.CBaseLoader)
    return sections
