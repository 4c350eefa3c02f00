"""Find the words of an English passage that negate or quantify."""

from typing import NamedTuple

from textent.analysis.phrases import lower_words, phrase_list
from textent.annotation.dependencies import VERBAL
from textent.annotation.passage import Passage, kept_with_passage


class Cue(NamedTuple):
    kind: str
    """The name of its list in operators.yaml."""
    words: tuple[int, ...]


@kept_with_passage
def cues(passage: Passage) -> list[Cue]:
    phrases, tokens = phrase_list("operators", "cues"), passage.tokens
    words = tuple(
        [t.lemma if t.pos in VERBAL else w for t, w in zip(tokens, lower_words(passage), strict=True)]
    )
    found = []
    end = 0
    for start in phrases.openings(words):
        if start >= end and tokens[start].pos != "PROPN":
            kind, end = phrases.after(words, start)
            if kind:
                found.append(Cue(kind, tuple(range(start, end))))
    return found
