"""A text as its sentences, each with the heading, lead-in and table header that give it meaning."""

from collections.abc import Iterator
from typing import NamedTuple

from textent.documents.markup import read_markup
from textent.documents.sentences import LONGEST_SENTENCE, split_sentences
from textent.documents.shown import Block, BlockKind, Span
from textent.documents.word_lists import word_list

_LONGEST_COLUMN_NAME = 80
_LONGEST_ITEM = 60
"""In characters. A longer sentence on a line of its own ends a list that has no bullets."""
_LONGEST_LABEL = 4
"""In words."""
_BOLD = ("**", "__", "<b>", "<strong>")

Piece = Span | str
"""A span of the shown text, or words that are added to it."""


class Sentence(NamedTuple):
    """A sentence or a table row. Its offsets count in the shown text, and the other numbers in sentences."""

    start: int
    end: int
    block: Block
    heading: int | None
    lead_in: int | None
    """The sentence that opens the list or the table, such as "The kit lacks:", or the item above this one."""
    header: Block | None


class Document:
    def __init__(self, source: str, language: str = "en") -> None:
        self._source, self._language = source, language
        self.shown = read_markup(source)
        self.sentences = list(self._sentences())

    def text_of(self, sentence: Sentence) -> str:
        """Return the sentence as a model is to read it."""
        text = self.shown.text
        return "".join(p if isinstance(p, str) else text[p.start : p.end] for p in self.pieces_of(sentence))

    def pieces_of(self, sentence: Sentence) -> list[Piece]:
        """Return the pieces of a sentence. A table row reads as "Room: Blue; Price: 80."."""
        if sentence.header is None:
            return [Span(sentence.start, sentence.end)]
        text = self.shown.text
        names = (text[start : min(end, start + _LONGEST_COLUMN_NAME)] for start, end in sentence.header.cells)
        pieces: list[Piece] = []
        for cell in sentence.block.cells:
            name = next(names, "")
            if cell.start < cell.end:
                pieces += ["; " * bool(pieces) + f"{name}: " * bool(name), cell]
        return [*pieces, "."]

    def _sentences(self) -> Iterator[Sentence]:
        text, number = self.shown.text, 0
        heading = lead_in = header = None
        items: dict[int, int] = {}
        for block in map(self._with_bold_headings, self.shown.blocks):
            is_paragraph = block.kind is BlockKind.PARAGRAPH
            if block.kind is not BlockKind.TABLE_ROW:
                header = None
            if block.kind is not BlockKind.LIST_ITEM:
                items = {}
            if is_paragraph or block.kind is BlockKind.HEADING:
                lead_in = None
            spans = self._split(block)
            for start, end in spans:
                if is_paragraph and text[start - 1 : start] != "\n":
                    lead_in = None
                above = items.get(block.level - 1, lead_in)
                yield Sentence(start, end, block, heading, above, header if len(spans) == 1 else None)
                if block.kind is BlockKind.HEADING:
                    heading = number
                elif block.kind is BlockKind.LIST_ITEM:
                    items[block.level] = number
                elif is_paragraph and (text[end - 1] == ":" or self._is_label(block)):
                    lead_in = number
                elif is_paragraph and text[end - 1] in ".!?" and end - start > _LONGEST_ITEM:
                    lead_in = None
                number += 1
            if block.kind is BlockKind.TABLE_HEADER:
                header = block

    def _split(self, block: Block) -> list[Span]:
        content = self.shown.text[block.start : block.end]
        if (block.cells or block.kind is BlockKind.HEADING) and len(content) <= LONGEST_SENTENCE:
            return [Span(block.start, block.end)]
        sentences = split_sentences(content, self._language)
        return [Span(block.start + start, block.start + end) for start, end in sentences]

    def _with_bold_headings(self, block: Block) -> Block:
        if block.kind is BlockKind.PARAGRAPH and self._is_label(block):
            start, end = self.shown.source_span(block.start, block.end)
            if self._source.endswith(_BOLD, 0, start) and self._source.startswith(("*", "_", "</"), end):
                return block._replace(kind=BlockKind.HEADING)
        return block

    def _is_label(self, block: Block) -> bool:
        """Return whether the block is a few words that the source does not close with a stop, and more follows."""
        is_stop_added = self.shown.starts[block.end - 1] == self.shown.ends[block.end - 1]
        if not is_stop_added or block.end - block.start > _LONGEST_ITEM:
            return False
        words = self.shown.text[block.start : block.end].split()
        return len(words) <= _LONGEST_LABEL and word_list("auxiliaries").isdisjoint(words)
