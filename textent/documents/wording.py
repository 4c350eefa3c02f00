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
_HAS_WORD = re.compile(r"[^\W_]").search


class Wording(NamedTuple):
    texts: list[str]
    hypotheses: list[str]
    empty: list[int]
    """The pairs whose text or hypothesis has no content: only punctuation, emoji or a greeting."""


def wording_of(pairs: Sequence[Pair]) -> Wording:
    """Return the wording of the pairs. Texts without markup are found in one pass, so they cost almost nothing."""
    texts, hypotheses = [pair.text for pair in pairs], [pair.hypothesis for pair in pairs]
    empty = []
    unusual = [row for row, text in enumerate(texts) if type(text) is PassageList or not text[:1].isalpha()]
    for row in {*_with_marks(texts), *unusual}:
        texts[row] = _shown_passages(pairs[row].passages)
        if not _HAS_WORD(texts[row]):
            empty.append(row)
    unusual = [row for row, usual in enumerate(map(_usual_openings().match, hypotheses)) if not usual]
    for row in {*_with_marks(hypotheses), *unusual}:
        hypotheses[row] = shown_text(hypotheses[row]).strip()
        if not has_content(hypotheses[row]):
            empty.append(row)
    return Wording(texts, hypotheses, empty)


def has_content(hypothesis: str) -> bool:
    """Return whether a hypothesis without markup is more than punctuation, emoji or a greeting."""
    if _usual_openings().match(hypothesis):
        return True
    return bool(_HAS_WORD(hypothesis)) and not is_only_greeting(hypothesis)


def _shown_passages(passages: Sequence[str]) -> str:
    shown = [text for passage in passages if (text := shown_text(passage).strip())]
    return "\n\n".join([*map(closed, shown[:-1]), *shown[-1:]])


def _with_marks(texts: list[str]) -> list[int]:
    """Return the texts with a character that markup uses. Finding one character is far quicker than a pattern."""
    joined = "\0".join(texts)
    places = [place for place in _places("(", joined, every=True) if _BRACKETED_SOURCE.match(joined, place)]
    for character in _MARKUP_CHARACTERS:
        places += _places(character, joined, every=False)
    if not places:
        return []
    ends = np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)) + 1)
    return list(np.searchsorted(ends, places, side="right").tolist())


def _places(character: str, joined: str, every: bool) -> Iterator[int]:
    """Yield every place of the character, or the first in each of the joined texts."""
    end = 0
    while end >= 0 and (place := joined.find(character, end)) >= 0:
        yield place
        end = place + 1 if every else joined.find("\0", place)


@cache
def _usual_openings() -> re.Pattern[str]:
    """Return a pattern for a text that opens with a letter, and not with the first word of a greeting."""
    openings = sorted({phrase.split("_")[0] for phrase in word_list("greetings", "replies", "offers")})
    initials = "".join({word[0] + word[0].upper() for word in openings})
    return re.compile(rf"(?!(?=[{initials}])(?i:{'|'.join(openings)})\b)[^\W\d_]")
