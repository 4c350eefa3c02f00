"""The English word lists that this layer reads."""

from functools import cache

from textent.resources.package_data import yaml_beside


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(yaml_beside(__file__, "../lexicon/documents.yaml")[name].split())
