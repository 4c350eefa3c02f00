"""Find the blocks and the hidden characters of Markdown."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate, pairwise

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from textent.documents.shown import BlockKind, Boundary, Layout, with_newlines
from textent.errors import DataError

DEEPEST_NESTING = 40

_InlineRule = Callable[[StateInline, bool], bool]
_PROSE = re.compile(
    r"""
      (?<=[A-Za-z0-9])(?:\*++|`)(?=[A-Za-z0-9])            # 3*4*5, don`t
    | (?<![^\s(])``?(?!`)(?![^`]{0,400}[^\s`]`)            # `a quotation', ``another''
    | ^\#(?=[ ](?:of\b|\d+[ ][a-z]))                       # "# of votes", "# 1 in the charts"
    | ^>(?==|[ ]?[-$€£]?\d+(?![.)][ ]))                    # > 5 mg
    | ^[ ]{0,3}\d{3,}+\.                                   # 1984. It was cold
    | ^\[(?=[^\[\]\n]{1,999}\]:(?![ ]*+<?(?:\w+://|[/#]))) # [Anna]: Hello
    | (?<=\w)\[(?=\w{1,20}\]\([^/()]{0,99}\))              # handlers[i](event)
    | \\\\ | \\(?=[()])                                    # \\server, \(x\)
    """,
    re.VERBOSE | re.MULTILINE,
)
_BULLET = re.compile(r"^([ \t]*+)[•◦▪‣●](?=\s)", re.MULTILINE)
_INLINE_MARK = re.compile(r"[*_~`\[\\<]")
_NOTE_NUMBER = re.compile(r"\[\^?\d{1,3}\^?\]\([^()]*+\)(?! [a-z])")
_MARKER = re.compile(r"[\s>]*+(?:[-+*]|\d+[.)])")


def read_markdown(layout: Layout) -> None:
    """Record the source's Markdown in `layout`. Tags and character references are left as they are."""
    source = _without_false_marks(layout.source)
    references: EnvType = {}
    tokens = _parser().parse(source, references)
    if any(token.level >= DEEPEST_NESTING - 1 for token in tokens):
        raise DataError(
            f"The text nests lists or quotations too deeply. The limit is {DEEPEST_NESTING} levels, "
            "of which a list takes two."
        )
    lines = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
    if markers := _false_list_markers(tokens, source, lines):
        characters = list(source)
        for position in markers:
            characters[position] = "%"
        source = "".join(characters)
        tokens = _parser().parse(source, references)
    layout.hide(0, len(source))
    _read_blocks(layout, source, tokens, lines, references)


def _without_false_marks(source: str) -> str:
    """Return a copy of equal length for the parser, in which what only looks like Markdown is masked."""
    source = with_newlines(source).replace("\0", "%").replace("\\|", "\\%")
    source = source.replace("\ufeff", " ")
    return _PROSE.sub(lambda match: "%" * len(match[0]), _BULLET.sub(r"\1-", source))


def _false_list_markers(tokens: Sequence[Token], source: str, lines: Sequence[int]) -> list[int]:
    """Return the markers of one-item lists that are really a number, a sign or a line of wrapped prose."""
    lists: list[list[Token]] = []
    markers = []
    for token in tokens:
        if token.type.endswith("_list_open"):
            lists.append([])
        elif token.type == "list_item_open":
            lists[-1].append(token)
        elif token.type.endswith("_list_close") and len(items := lists.pop()) == 1 and not lists:
            line = (items[0].map or [0])[0]
            marker = _MARKER.match(source, lines[line])
            before = source[lines[max(line - 1, 0)] : lines[line]].rstrip()
            after = source[marker.end() : marker.end() + 2].strip() if marker else ""
            is_wrapped = before[-1:].isalnum() and not before.startswith("#") and not after.isupper()
            is_number = items[0].info not in ("", "1") and not line
            is_sign = not items[0].info and after.isdigit() and not line
            if marker and (is_wrapped or is_number or is_sign or not after):
                markers.append(marker.end() - 1)
    return markers


def _read_blocks(
    layout: Layout, source: str, tokens: Sequence[Token], lines: Sequence[int], references: EnvType
) -> None:
    depth = cursor = 0
    row_kind = BlockKind.TABLE_ROW
    for token, following in pairwise([*tokens, Token("end", "", 0)]):
        first, last = token.map or (0, 0)
        cursor = max(cursor, lines[first])
        match token.type:
            case "list_item_open" | "list_item_close":
                depth += token.nesting
            case "thead_open" | "tbody_open":
                row_kind = BlockKind.TABLE_HEADER if token.tag == "thead" else BlockKind.TABLE_ROW
            case "tr_open":
                layout.boundaries.append(Boundary(cursor, row_kind))
            case "th_close" | "td_close" if following.type != "tr_close":
                layout.boundaries.append(Boundary(cursor, None))
            case "heading_open":
                layout.boundaries.append(Boundary(cursor, BlockKind.HEADING, int(token.tag[1])))
            case "paragraph_open":
                kind = BlockKind.LIST_ITEM if depth else BlockKind.PARAGRAPH
                layout.boundaries.append(Boundary(cursor, kind, depth))
            case "fence":
                layout.boundaries.append(Boundary(cursor, BlockKind.CODE))
                start, cursor = _show(
                    layout, source, token.content, lines[first + 1], lines[first + 2 : last + 1]
                )
                layout.literal[start:cursor] = True
            case "inline":
                start, cursor = _show(layout, source, token.content, cursor, lines[first + 1 : last + 1])
                if _INLINE_MARK.search(source, start, cursor):
                    _read_inline(layout, source[start:cursor], start, references)


def _show(
    layout: Layout, source: str, content: str, cursor: int, line_ends: Sequence[int]
) -> tuple[int, int]:
    """Make a block's content visible, without the marks that open its lines, and return its span."""
    spans: list[tuple[int, int]] = []
    for line, line_end in zip(content.split("\n"), line_ends, strict=False):
        if words := line.strip():
            start = source.find(words, cursor, line_end)
            layout.visible[start : start + len(words)] = True
            if spans:
                layout.visible[cursor - 1] = True
            spans.append((start, start + len(words)))
        cursor = line_end if content else cursor
    return (spans[0][0], spans[-1][1]) if spans else (cursor, cursor)


def _read_inline(layout: Layout, content: str, offset: int, references: EnvType) -> None:
    struck_from = []
    for token in _parser().inline.parse(content, _parser(), references, []):
        if "span" not in token.meta:
            continue
        start, end = (offset + position for position in token.meta["span"])
        match token.type:
            case "code_inline":
                layout.hide(start, start + len(token.markup))
                layout.hide(end - len(token.markup), end)
                layout.literal[start:end] = True
            case "text_special" if token.content != token.markup:
                layout.hide(start, start + 1)
                layout.literal[start:end] = True
            case "link_open" if token.markup == "autolink":
                layout.hide(start, start + 1)
                layout.hide(end - 1, end)
            case "link_open":
                # The brackets of [1](address) stay, so that it is then read as a citation mark.
                kept = bool(_NOTE_NUMBER.match(content, start - offset))
                layout.hide(start, start + 1 - kept)
                layout.hide(offset + token.meta["label_end"] + kept, end)
            case "s_open":
                struck_from.append(start)
            case "s_close":
                layout.hide(struck_from.pop(), end)
            case "image" | "em_open" | "em_close" | "strong_open" | "strong_close":
                layout.hide(start, end)
            case "text" if not token.content:
                layout.hide(start, end)


def _with_span(rule: _InlineRule) -> _InlineRule:
    """Return `rule`, wrapped to note offsets on the tokens that it makes, since the parser keeps none."""

    def noting_rule(state: StateInline, silent: bool) -> bool:
        start, first = state.pos, len(state.tokens) + bool(state.pending)
        if not rule(state, silent):
            return False
        made = state.tokens[first:]
        if made and state.src[start] in "*_~":
            for token in made:
                token.meta["span"] = start, start + len(token.content)
                start += len(token.content)
        elif made:
            made[0].meta["span"] = start, state.pos
            if state.src[start] == "[":
                made[0].meta["label_end"] = state.md.helpers.parseLinkLabel(state, start)
        return True

    return noting_rule


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": DEEPEST_NESTING})
    parser.enable(["table", "strikethrough"])
    parser.disable(["code", "inline", "text_join", "fragments_join", "newline", "entity", "html_inline"])
    rules: dict[str, _InlineRule] = {
        "escape": rules_inline.escape,
        "backticks": rules_inline.backtick,
        "strikethrough": rules_inline.strikethrough.tokenize,
        "emphasis": rules_inline.emphasis.tokenize,
        "link": rules_inline.link,
        "image": rules_inline.image,
        "autolink": rules_inline.autolink,
    }
    for name, rule in rules.items():
        parser.inline.ruler.at(name, _with_span(rule))
    return parser
