"""Split a text into sentences, with their offsets, without a parser."""

import re
from collections.abc import Iterator
from itertools import pairwise

from textent.documents.shown import Span, with_newlines
from textent.documents.word_lists import word_list

LONGEST_SENTENCE = 800
"""In characters. A longer one is cut, so that a text without full stops has evidence to point to."""

_STOP = re.compile(
    r"""(?<![.!?…؟।])(?P<stop>[.!?…؟।]++)(?:["'”’»)\]]++|[ ](?:["”»)]|'')(?=\s+[A-Z]|\s*\n))?+(?=\s)
    | (?<=[a-z]{3})\.(?=[A-Z][a-z]+[ ])
    | [。！？]++[」』”]?
    | \n""",
    re.VERBOSE,
)
_LAST_WORD = re.compile(r"[\w.]*\Z")
_NEXT_WORD = re.compile(r"""[^\w\n]{0,12}(\w{0,20})""")
_INITIALS = re.compile(r"(?:[^\W\d_]\.)*[^\W\d_]")
_CAPITAL_AFTER_STOP = re.compile(r"[a-z]{4} ?[.!?]\s[A-Z]")
_LOWER_AFTER_STOP = re.compile(r"[a-z]{4} ?[.!?]\s+[a-z]")
_WRAPPING_WIDTHS = range(40, 121)


def split_sentences(text: str, language: str = "en") -> list[Span]:
    """Return the sentences of one paragraph. A line ends a sentence, unless the paragraph is hard-wrapped there."""
    text = with_newlines(text)
    uses_capitals = not text.islower() and (
        len(_CAPITAL_AFTER_STOP.findall(text)) >= len(_LOWER_AFTER_STOP.findall(text))
    )
    wraps = _wraps(text) if "\n" in text else set()
    unwrapped = "".join(" " if i in wraps else c for i, c in enumerate(text)) if wraps else text
    cuts = [
        match.end()
        for match in _STOP.finditer(unwrapped)
        if not match["stop"] or _ends_sentence(unwrapped, match, uses_capitals, language)
    ]
    return [span for start, end in pairwise([0, *cuts, len(text)]) for span in _pieces(text, start, end)]


def _ends_sentence(text: str, stop: re.Match[str], uses_capitals: bool, language: str) -> bool:
    after = _NEXT_WORD.match(text, stop.end())
    following = after[1] if after else ""
    runs_on = uses_capitals and following.islower()
    if stop["stop"] != ".":
        is_bare = stop[0] in ("!", "?")
        return not (runs_on or (following.islower() and not is_bare))
    before = _LAST_WORD.search(text, max(stop.start() - 12, 0), stop.start())
    word = before[0] if before else ""
    lower = word.lower()
    if lower in word_list("titles") or (lower in word_list("before_numbers") and following[:1].isdigit()):
        return False
    if lower in word_list("abbreviations") or _INITIALS.fullmatch(word):
        is_initial = text[after.end() : after.end() + 1] == "." if after else False
        return following[:1].isupper() and following.lower() in word_list("openers") and not is_initial
    if word.isdigit() and len(word) < 4:
        is_ordinal = language != "en" and len(word) < 3
        is_item_number = text[max(stop.start() - len(word) - 1, 0) : stop.start()].strip("\n") == word
        if is_ordinal or is_item_number or following[:1].isdigit():
            return False
    return not (runs_on and len(word) < 4 and word != "")


def _wraps(text: str) -> set[int]:
    """Return the offsets of the line breaks that fall inside a sentence."""
    lines = [line.rstrip() for line in text.split("\n")]
    widths = [len(line) for line in lines]
    wraps, offset = set(), -1
    for number, following in enumerate(lines[1:]):
        offset = text.index("\n", offset + 1)
        line, opening = lines[number], following.split(maxsplit=1)
        if not line or not opening or line[-1] in ".!?:":
            continue
        width = max(widths[max(number - 3, 0) : number + 4])
        is_full = width in _WRAPPING_WIDTHS and len(line) + 1 + len(opening[0]) > width
        is_open = line[-1] == "," or line.rsplit(maxsplit=1)[-1] in word_list(
            "function_words", "prepositions"
        )
        continues = opening[0][0].islower() and (is_full or " " in line.strip()) and not text.islower()
        is_prose = is_full and line[0].isalpha() and not line.istitle() and _runs_to_a_stop(lines, number + 1)
        if is_open or continues or is_prose:
            wraps.add(offset)
    return wraps


def _runs_to_a_stop(lines: list[str], first: int) -> bool:
    return any("." in line for line in lines[first : first + 3])


def _pieces(text: str, start: int, end: int) -> Iterator[Span]:
    while start < end:
        cut = end
        if end - start > LONGEST_SENTENCE:
            earliest, cut = start + LONGEST_SENTENCE // 4, start + LONGEST_SENTENCE // 2
            places = (text.rfind(mark, earliest, cut) + 1 for mark in ("; ", ", ", " "))
            cut = next(filter(None, places), cut)
        piece = text[start:cut].lstrip()
        if any(map(str.isalnum, piece)):
            yield Span(cut - len(piece), cut - len(piece) + len(piece.rstrip()))
        start = cut
