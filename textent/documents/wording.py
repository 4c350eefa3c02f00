"""What a model reads of many pairs: the text that their markup shows, and which of them say nothing."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from textent.documents.claims import is_only_greeting
from textent.documents.markup import closed, shown_text
from textent.documents.word_lists import word_list
from textent.pairs import Pair, PassageList

_MARKUP_CHARACTERS = "\n\r<&*_`~[【\ue200|"
_BRACKETED_SOURCE = re.compile(r"\((?i:source|doc|passage)")
_OPENS_WITHOUT_LETTER = re.compile(r"\0(?![^\W\d_])")
_HAS_WORD = re.compile(r"[^\W_]").search


class Wording(NamedTuple):
    texts: list[str]
    hypotheses: list[str]
    empty: list[int]
    """The pairs whose text or hypothesis has no content: only punctuation, emoji or a greeting."""


def wording_of(pairs: Sequence[Pair]) -> Wording:
    """Plain texts are sifted out all at once, so that they cost next to nothing."""
    texts, hypotheses = [pair.text for pair in pairs], [pair.hypothesis for pair in pairs]
    empty = []
    lists = [row for row, text in enumerate(texts) if type(text) is PassageList]
    for row in {*_unusual(texts, _OPENS_WITHOUT_LETTER), *lists}:
        texts[row] = _shown_passages(pairs[row].passages)
        if not _HAS_WORD(texts[row]):
            empty.append(row)
    for row in _unusual(hypotheses, _opens_like_greeting()):
        hypotheses[row] = shown_text(hypotheses[row]).strip()
        if not has_content(hypotheses[row]):
            empty.append(row)
    return Wording(texts, hypotheses, empty)


def has_content(hypothesis: str) -> bool:
    """Whether a hypothesis without markup is more than punctuation, emoji or a greeting."""
    if not _opens_like_greeting().match(f"\0{hypothesis}"):
        return True
    return bool(_HAS_WORD(hypothesis)) and not is_only_greeting(hypothesis)


def _shown_passages(passages: Sequence[str]) -> str:
    shown = [text for passage in passages if (text := shown_text(passage).strip())]
    return "\n\n".join([*map(closed, shown[:-1]), *shown[-1:]])


def _unusual(texts: list[str], opening: re.Pattern[str]) -> list[int]:
    """The texts that open so, or have a character that markup uses."""
    if not texts:
        return []
    joined = "\0" + "\0".join(texts)
    places = [match.start() for pattern in (opening, _BRACKETED_SOURCE) for match in pattern.finditer(joined)]
    for character in _MARKUP_CHARACTERS:
        places += _places(character, joined)
    if not places:
        return []
    ends = np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)) + 1)
    return list(set(np.searchsorted(ends, places, side="right").tolist()))


def _places(character: str, joined: str) -> Iterator[int]:
    """The first place of the character in each of the joined texts."""
    end = 0
    while end >= 0 and (place := joined.find(character, end)) >= 0:
        yield place
        end = joined.find("\0", place)


@cache
def _opens_like_greeting() -> re.Pattern[str]:
    openings = sorted({phrase.split("_")[0] for phrase in word_list("greetings", "replies", "offers")})
    initials = "".join({word[0] + word[0].upper() for word in openings})
    return re.compile(rf"\0(?:(?![^\W\d_])|(?=[{initials}])(?i:{'|'.join(openings)})\b)")
