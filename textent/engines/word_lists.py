"""The word lists that engines keep as YAML beside their code."""

from functools import cache

from textent.resources.package_data import yaml_beside


@cache
def word_lists(file: str, section: str) -> dict[str, tuple[str, ...]]:
    """The lists of one section by name. In the file, commas separate a list's words and phrases."""
    return {
        name: tuple(map(str.strip, listed.split(",")))
        for name, listed in yaml_beside(__file__, file)[section].items()
    }
