"""The English word lists that this layer reads."""

from functools import cache

from textent import lexicon


def words_in_order(name: str) -> tuple[str, ...]:
    return lexicon.lists("documents")[name]


@cache
def word_list(*names: str) -> frozenset[str]:
    """Return the words of all the named lists."""
    return frozenset(word for name in names for word in words_in_order(name))
