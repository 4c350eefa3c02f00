"""A text and a hypothesis, as read from a file."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from textent.labels import Label


class Pair(NamedTuple):
    text: str
    hypothesis: str
    id: str = ""
    gold: Label | None = None
    extra: Mapping[str, str] = MappingProxyType({})
    """The file's other columns, such as RTE's `task`."""
