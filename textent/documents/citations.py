"""Find citation marks, as encyclopedias, papers and chat models write them."""

import re
from collections.abc import Iterator

from textent.documents.shown import Span
from textent.documents.word_lists import word_list

_NUMBERS = r"[1-9]\d{0,2}(?:[ ]?[-–,;][ ]?[1-9]\d{0,2}){0,30}"
_SOURCE = r"(?:source|doc|document|passage|context|chunk|ref|reference|note|cite|citation|web)s?"
_MARK = re.compile(
    rf"""
      (?P<numbers>\[{_NUMBERS}\]|\[\[{_NUMBERS}\]\])
    | \[\^[\w-]{{1,30}}\^?\]:?
    | \[(?:(?:citation|clarification|verification|better[ ]source|page)[ ]needed|edit|cite_start|who\?|when\?)\]
    | \[{_SOURCE}[ :_\#]{{0,3}}\d{{1,3}}(?:[-–,;][ ]?(?:{_SOURCE}[ :_]{{0,2}})?\d{{1,3}}){{0,30}}\]
    | \[source:[^\[\]\n]{{1,200}}\]
    | \((?:source|doc|document|passage)s?[ ]{_NUMBERS}\)
    | 【\d[\d:, ]{{0,20}}(?:†[^【】\n]{{0,200}})?】
    | \ue200[^\ue200\ue201]{{0,400}}\ue201
    | :?contentReference\[oaicite:\d+\]\{{index=\d+\}}
    """,
    re.VERBOSE | re.IGNORECASE,
)
_WORD_BEFORE = re.compile(r"(\w*+)(=?)( ?)\Z")
_CLAUSE_END = re.compile(r"[.,;:!?](?!\w)|\[|[ ]*+(?:\n|\Z)")
_LOOK_BACK = 24


def citation_marks(text: str) -> Iterator[Span]:
    """Yield the span of each mark, with the space that sets it off."""
    last_end = -1
    for match in _MARK.finditer(text):
        start, end = match.span()
        follows_mark = (
            last_end >= 0 and start - last_end <= 2 and text[last_end:start] in ("", " ", ",", ", ")
        )
        if match["numbers"] and not follows_mark and _is_data(text, start, end):
            continue
        if follows_mark:
            start = last_end
        elif text[start - 1 : start] in (" ", "\xa0") and not text[end : end + 1].isalnum():
            start -= 1
        last_end = end
        yield Span(start, end)


def _is_data(text: str, start: int, end: int) -> bool:
    """Return whether bracketed numbers are an index, a list or an interval."""
    before = _WORD_BEFORE.search(text, max(start - _LOOK_BACK, 0), start)
    word, equals, space = before.groups() if before else ("", "", "")
    if equals or word in word_list("before_bracketed_data") or text[start - 1 : start] == "]":
        return True
    if space or not word or word.isdigit():
        return False
    return len(word) < 3 or "_" in word or not (word.istitle() or _CLAUSE_END.match(text, end))
