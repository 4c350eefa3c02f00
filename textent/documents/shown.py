"""The text that a source shows, its blocks, and the way back to offsets in the source."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

import numpy as np

from textent.runtime.arrays import Integers


class Span(NamedTuple):
    """The characters `string[start:end]`."""

    start: int
    end: int


class BlockKind(Enum):
    PARAGRAPH = "paragraph"
    HEADING = "heading"
    LIST_ITEM = "list item"
    TABLE_HEADER = "table header"
    TABLE_ROW = "table row"
    CODE = "code"


class Block(NamedTuple):
    """A block of the shown text, in which its offsets count."""

    kind: BlockKind
    start: int
    end: int
    level: int = 0
    """The rank of a heading (0 for a page's title), or the depth of a list item from 1."""
    cells: tuple[Span, ...] = ()


@dataclass(frozen=True, eq=False)
class ShownText:
    """Character `i` of `text` stands for `source[starts[i]:ends[i]]`, which is empty for an added one."""

    text: str
    blocks: tuple[Block, ...]
    starts: Integers
    ends: Integers

    def source_span(self, start: int, end: int) -> Span:
        """Return the span of the source that shows `text[start:end]`, which must not be empty."""
        return Span(int(self.starts[start]), int(self.ends[end - 1]))


def with_newlines(text: str) -> str:
    """Return a copy of equal length, in which every line ends with a line feed alone."""
    return text.replace("\r\n", " \n").replace("\r", "\n")


class Boundary(NamedTuple):
    """The place in the source where a block begins or, without a kind, a table cell."""

    position: int
    kind: BlockKind | None
    level: int = 0


class Layout:
    """What the parsers have found out about a source."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.visible = np.ones(len(source), np.bool_)
        self.literal = np.zeros(len(source), np.bool_)
        """Code and escaped characters, which are never markup."""
        self.replacements: dict[int, tuple[int, str]] = {}
        """For the start of a span, its end and the text that it shows."""
        self.boundaries: list[Boundary] = []

    def hide(self, start: int, end: int) -> None:
        self.visible[start:end] = False

    def replace(self, start: int, end: int, text: str) -> None:
        self.hide(start + 1, end)
        self.replacements[start] = end, text
