"""Find the blocks and the hidden characters of HTML."""

import re
from collections import Counter
from html import unescape
from html.entities import html5
from html.parser import HTMLParser
from itertools import accumulate

import numpy as np

from textent.documents.shown import BlockKind, Boundary, Layout


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_VOID = _names("area base br col embed hr img input link meta source track wbr")
_NEEDS_NO_END = _names("br hr wbr p li dt dd tr td th thead tbody html head body")
_NOT_ASSERTED = _names("script style template noscript svg del s strike")
_PARAGRAPHS = _names(
    "address article aside blockquote body button caption dd details div dl dt fieldset figcaption figure "
    "footer form header hr html main nav ol option p section summary table ul"
)
_BLOCKS = {
    "title": (BlockKind.HEADING, 0),
    **{f"h{rank}": (BlockKind.HEADING, rank) for rank in range(1, 7)},
    "pre": (BlockKind.CODE, 0),
    "li": (BlockKind.LIST_ITEM, 0),
    "tr": (BlockKind.TABLE_ROW, 0),
}
_TAG = re.compile(
    r"""<(?P<end>/?)(?P<name>[a-z][\w:-]*+)
    (?P<attributes>(?:\s*+[^\s"'<>/=]++(?:\s*+=\s*+(?:"[^"]*+"|'[^'<]*+'|[^\s"'<>]++))?+)*+)\s*+(?P<empty>/?)>
    | <!doctype[^<>]*+> | <\?xml[^<>]*+> | <!--""",
    re.VERBOSE | re.IGNORECASE,
)
_END_TAG = re.compile(r"</([a-zA-Z][\w:-]*+)\s*+>")
_ASSIGNMENT = re.compile(r"""\s++[\w:-]++=|.*=["']""", re.DOTALL)
_REFERENCE = re.compile(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|(?P<name>[a-zA-Z][a-zA-Z\d]{1,31}));")
_SPACES = re.compile(r"[ \t\r\n]{2,}|[\t\r\n]")
_INVISIBLE_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|line-through", re.IGNORECASE)


def read_html(layout: Layout) -> None:
    """Record the source's tags, comments and character references in `layout`."""
    if "<" in layout.source:
        source = _without_false_tags(layout)
        reader = _Reader(layout, source)
        reader.feed(source)
        reader.close()
        layout.boundaries = [
            boundary
            for boundary in layout.boundaries
            if boundary.kind is None or not reader.omitted[boundary.position]
        ]
    for match in _REFERENCE.finditer(layout.source):
        is_known = not match["name"] or f"{match['name']};" in html5
        if is_known and not layout.literal[match.start()]:
            layout.replace(*match.span(), unescape(match[0]).replace("\xa0", " ").replace("\xad", ""))


def _without_false_tags(layout: Layout) -> str:
    """Return a copy of equal length for the parser, in which each `<` that is prose or code is masked."""
    source = layout.source
    last_ends = {match[1].lower(): match.start() for match in _END_TAG.finditer(source)}
    last_comment_end = source.rfind("-->")
    pieces, done = [], 0
    for match in _TAG.finditer(source):
        if name := (match["name"] or "").lower():
            is_tag = bool(
                match["end"]
                or match["empty"]
                or last_ends.get(name, -1) > match.start()
                or (_ASSIGNMENT.match(match["attributes"]) if match["attributes"] else name in _NEEDS_NO_END)
            )
        else:
            is_tag = match[0] != "<!--" or last_comment_end >= match.end()
        if is_tag and not layout.literal[match.start()]:
            pieces += [source[done : match.start()].replace("<", "%"), "<"]
            done = match.start() + 1
    return "".join([*pieces, source[done:].replace("<", "%")]).replace("&", "%")


class _Reader(HTMLParser):
    def __init__(self, layout: Layout, source: str) -> None:
        super().__init__()
        self.omitted = np.zeros(len(source) + 1, np.bool_)
        """The inside of comments and of what is not asserted, where no block begins."""
        self._layout = layout
        self._source = source
        self._lines = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
        self._open: Counter[str] = Counter()
        self._hidden: tuple[str, int, int] | None = None
        """The outermost element that is not asserted: its name, how many such were open, and its start."""
        self._row: int | None = None
        """The place among the boundaries of the table row that is open."""
        self._cells = 0

    @property
    def _position(self) -> int:
        line, column = self.getpos()
        return self._lines[line - 1] + column

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        start = self._position
        end = start + len(self.get_starttag_text() or "")
        settings = dict(attrs)
        is_hidden = (
            tag in _NOT_ASSERTED
            or "hidden" in settings
            or _INVISIBLE_STYLE.search(settings.get("style") or "")
        )
        if is_hidden and not self._hidden and tag not in _VOID:
            self._hidden = tag, self._open[tag], start
        self._open[tag] += 1
        if tag == "br":
            self._layout.replace(start, end, "\n")
        elif tag == "sup" and self._source[start - 1 : start].isdigit() and self._is_number_at(end):
            self._layout.replace(start, end, "^")
        else:
            self._layout.hide(start, end)
        if tag in ("td", "th"):
            self._begin_cell(start, is_header=tag == "th")
        elif tag in _BLOCKS or tag in _PARAGRAPHS:
            self._begin_block(start, tag)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        hidden = self._hidden
        self.handle_starttag(tag, attrs)
        self._open[tag] -= 1
        self._hidden = hidden

    def handle_endtag(self, tag: str) -> None:
        start = self._position
        end = self._hide_tag()
        self._open[tag] = max(self._open[tag] - 1, 0)
        if self._hidden and self._hidden[:2] == (tag, self._open[tag]):
            self._omit(self._hidden[2], end)
            self._hidden = None
        if tag in ("tr", "table"):
            self._row = None
        if tag in _BLOCKS or tag in _PARAGRAPHS:
            self._begin_block(start, "p")

    def handle_data(self, data: str) -> None:
        start = self._position
        if not self._open["pre"] and any(self._open[tag] for tag in ("html", "body", "p", "li", "td", "th")):
            for match in _SPACES.finditer(data):
                self._layout.replace(start + match.start(), start + match.end(), " ")

    def handle_comment(self, data: str) -> None:
        self._omit(self._position, self._hide_tag(len("<!--") + len(data)))

    def handle_decl(self, decl: str) -> None:
        self._hide_tag()

    def handle_pi(self, data: str) -> None:
        self._hide_tag()

    def _hide_tag(self, skipped: int = 0) -> int:
        end = self._source.find(">", self._position + skipped) + 1
        self._layout.hide(self._position, end)
        return end

    def _omit(self, start: int, end: int) -> None:
        self._layout.hide(start, end)
        self.omitted[start + 1 : end] = True

    def _is_number_at(self, position: int) -> bool:
        return self._source[position : position + 2].lstrip("-−")[:1].isdigit()

    def _begin_block(self, position: int, tag: str) -> None:
        kind, level = _BLOCKS.get(tag, (BlockKind.PARAGRAPH, 0))
        if self._row is not None and kind is BlockKind.PARAGRAPH:
            self._layout.visible[position] = True
            self._layout.replace(position, position + 1, " ")
            return
        depth = self._open["ul"] + self._open["ol"]
        if kind is BlockKind.LIST_ITEM or (kind is BlockKind.PARAGRAPH and depth):
            kind, level = BlockKind.LIST_ITEM, max(depth, 1)
        self._row, self._cells = (len(self._layout.boundaries) if tag == "tr" else None), 0
        self._layout.boundaries.append(Boundary(position, kind, level))

    def _begin_cell(self, position: int, *, is_header: bool) -> None:
        boundaries = self._layout.boundaries
        if self._row is None:
            self._begin_block(position, "tr")
        row = self._row or 0
        if self._cells:
            boundaries.append(Boundary(position, None))
        if not is_header or not self._cells:
            kind = BlockKind.TABLE_HEADER if is_header else BlockKind.TABLE_ROW
            boundaries[row] = boundaries[row]._replace(kind=kind)
        self._cells += 1
