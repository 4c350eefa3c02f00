"""Read Markdown, HTML and citation marks as the text that they show."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np

from textent.documents.citations import citation_marks
from textent.documents.shown import Block, BlockKind, Boundary, Layout, ShownText, Span, with_newlines
from textent.errors import DataError
from textent.runtime.arrays import Booleans, Integers

LONGEST_MARKUP = 5_000_000
"""In characters. Text without markup has no limit."""

_LINE_MARK = r"[ \t]*+(?:[-+*•◦▪‣●]\s|\d{1,2}[.)]\s|\#{1,6}\s|>|[-=_*]{3})"
_is_plain_line = re.compile(rf"(?!{_LINE_MARK})[^\n\r<&*_`~\[(【\ue200\ufeff]*+").fullmatch
_MARKUP = re.compile(
    rf"""(?:\A\ufeff?|[\n\r]){_LINE_MARK} | <[a-zA-Z/!?] | &\#?\w{{1,32}}; | [`\[【\ue200] | ~~ | \*\S | (?<!\w)_
    | -:?[ ]?\| | \((?i:source|doc|passage)""",
    re.VERBOSE,
)
_WEB_PAGE = re.compile(r"[\s\ufeff]*+<(?:!doctype|html|head|body|\?xml)\b", re.IGNORECASE)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*+m")
_PARAGRAPH = re.compile(r"\S(?:[^\n]*+\n(?![^\S\n]*+(?:\n|\Z)))*+[^\n]*+")
_CLOSED = re.compile(r"""[.!?:;…。！？]["'”’»)\]]{0,3}\Z""")
_ROWS = (BlockKind.TABLE_HEADER, BlockKind.TABLE_ROW)


def shown_text(source: str) -> str:
    """Return the text that `source` shows. Plain text comes back unchanged."""
    if _is_plain_line(source) or not _MARKUP.search(source):
        return source
    return read_markup(source).text


def closed(text: str) -> str:
    """Return the text, with a full stop if it does not end as a sentence does."""
    return text if _CLOSED.search(text[-4:]) else f"{text}."


def read_markup(source: str) -> ShownText:
    """Return the text that `source` shows, with its blocks and the offset in `source` of each character.

    Where there is markup, a blank line parts the blocks, each but the last ends as a sentence does,
    and " | " parts the cells of a table row.
    """
    if _is_plain_line(source) or not _MARKUP.search(source):
        return _plain(source)
    return _parsed(source)


@lru_cache(maxsize=1)  # A text is measured and then indexed, one right after the other.
def _parsed(source: str) -> ShownText:
    if len(source) > LONGEST_MARKUP:
        raise DataError(
            f"The text has {len(source):,} characters, and markup is read up to {LONGEST_MARKUP:,}. "
            "Split it into several passages."
        )
    # The parsers take 50 ms to import, which plain text should not pay.
    from textent.documents.html_layout import read_html
    from textent.documents.markdown_layout import read_markdown

    layout = Layout(source)
    if not _WEB_PAGE.match(source):
        read_markdown(layout)
    read_html(layout)
    for colour in _TERMINAL_COLOUR.finditer(source):
        layout.hide(*colour.span())
    text, starts, ends = _visible(layout)
    text, starts, ends = _without_citations(text, starts, ends, layout.literal)
    if "".join(text.split()) == "".join(source.split()):
        return _plain(source)
    return _in_blocks(text, starts, ends, layout.boundaries)


def _plain(source: str) -> ShownText:
    blocks = tuple(
        Block(BlockKind.PARAGRAPH, match.start(), match.start() + len(match[0].rstrip()))
        for match in _PARAGRAPH.finditer(with_newlines(source))
    )
    offsets = np.arange(len(source) + 1, dtype=np.int32)
    return ShownText(source, blocks, offsets[:-1], offsets[1:])


def _visible(layout: Layout) -> tuple[str, Integers, Integers]:
    characters = list(layout.source)
    lengths = layout.visible.astype(np.int32)
    ends = np.arange(1, len(characters) + 1, dtype=np.int32)
    for start, (end, replacement) in layout.replacements.items():
        if layout.visible[start]:
            characters[start], lengths[start], ends[start] = replacement, len(replacement), end
    starts = np.repeat(np.arange(len(characters), dtype=np.int32), lengths)
    return "".join(map(characters.__getitem__, np.flatnonzero(lengths).tolist())), starts, ends[starts]


def _without_citations(
    text: str, starts: Integers, ends: Integers, literal: Booleans
) -> tuple[str, Integers, Integers]:
    kept = np.ones(len(text), np.bool_)
    for start, end in citation_marks(text):
        kept[start:end] = literal[starts[end - 1]]
    # What is hidden between two spaces would leave both.
    for match in re.finditer("(?<= ) ", text):
        kept[match.start()] &= literal[starts[match.start()]]
    return "".join(map(text.__getitem__, np.flatnonzero(kept).tolist())), starts[kept], ends[kept]


def _in_blocks(text: str, starts: Integers, ends: Integers, boundaries: list[Boundary]) -> ShownText:
    pieces: list[str] = []
    places: list[int] = []
    """For each shown character its place in `text`; for an added one, that of the last before it."""
    added: list[int] = []
    blocks: list[Block] = []

    def add(piece: str) -> None:
        pieces.append(piece)
        added.extend(range(len(places), len(places) + len(piece)))
        places.extend([places[-1]] * len(piece))

    for boundary, cells in _filled_blocks(text, starts, boundaries):
        if blocks:
            if not _CLOSED.search(pieces[-1][-4:]):
                add(".")
                blocks[-1] = blocks[-1]._replace(end=len(places))
            add("\n\n")
        first, spans = len(places), []
        for start, end in cells:
            if start < end and len(places) > first:
                add(" | ")
            spans.append(Span(len(places), len(places) + end - start))
            if start < end:
                pieces.append(text[start:end])
                places.extend(range(start, end))
        kind = boundary.kind or BlockKind.PARAGRAPH
        blocks.append(Block(kind, first, len(places), boundary.level, tuple(spans) if kind in _ROWS else ()))
    starts, ends = starts[places], ends[places]
    starts[added] = ends[added]
    return ShownText("".join(pieces), tuple(blocks), starts, ends)


def _filled_blocks(
    text: str, starts: Integers, boundaries: list[Boundary]
) -> Iterator[tuple[Boundary, list[Span]]]:
    """Yield each block that shows something, with the spans of its cells; other blocks than rows have one."""
    ordered = [Boundary(0, BlockKind.PARAGRAPH), *sorted(boundaries, key=lambda boundary: boundary.position)]
    cuts = np.searchsorted(starts, [boundary.position for boundary in ordered]).tolist()
    blocks: list[tuple[Boundary, list[Span]]] = []
    for boundary, (start, end) in zip(ordered, pairwise([*cuts, len(text)]), strict=True):
        if boundary.kind:
            blocks.append((boundary, []))
        content = text[start:end].lstrip()
        blocks[-1][1].append(Span(end - len(content), end - len(content) + len(content.rstrip())))
    return (block for block in blocks if any(start < end for start, end in block[1]))
