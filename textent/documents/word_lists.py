"""The English word lists that this layer reads."""

from functools import cache

from textent.resources.package_data import yaml_beside


@cache
def words_in_order(name: str) -> tuple[str, ...]:
    return tuple(yaml_beside(__file__, "../lexicon/documents.yaml")[name].split())


@cache
def word_list(*names: str) -> frozenset[str]:
    """The words of all the named lists."""
    return frozenset(word for name in names for word in words_in_order(name))
