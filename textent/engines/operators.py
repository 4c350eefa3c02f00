"""Find the words of an English passage that negate or quantify."""

from functools import cache
from typing import NamedTuple

from textent.annotation.language import language_for
from textent.annotation.passage import Passage, Token, kept_with_passage
from textent.engines.word_lists import word_lists

_OPEN_CLASSES = frozenset(("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "X", "INTJ"))


class Cue(NamedTuple):
    kind: str
    """The name of its list in operators.yaml."""
    words: tuple[int, ...]


@kept_with_passage
def cues(passage: Passage) -> list[Cue]:
    tokens, phrases = passage.tokens, _phrases()
    found = []
    end = 0
    for start, token in enumerate(tokens):
        listed = phrases.get(token.form.lower()) or phrases.get(token.lemma)
        if listed and start >= end and token.pos != "PROPN":
            for rest, kind in listed:
                if rest == [other.form.lower() for other in tokens[start + 1 : start + 1 + len(rest)]]:
                    end = start + 1 + len(rest)
                    found.append(Cue(kind, tuple(range(start, end))))
                    break
    return found


def is_content(token: Token, language: str = "en") -> bool:
    """Whether a word makes a claim, so that it matters when only one side has it."""
    if not token.pos:
        return token.form[0].isalnum() and token.form.lower() not in language_for(language).stop_words
    empty, telling = _word_classes()
    if token.pos in _OPEN_CLASSES:
        return token.lemma not in empty and token.form[0].isalnum()
    return token.lemma in telling and token.dep != "prt"


@cache
def _word_classes() -> tuple[frozenset[str], frozenset[str]]:
    lists = word_lists("operators.yaml", "words")
    return frozenset(lists["empty"]), frozenset(lists["telling"])


@cache
def _phrases() -> dict[str, list[tuple[list[str], str]]]:
    """By first word: the rest of each phrase and its kind, longest first."""
    listed = [(p.split(), kind) for kind, some in word_lists("operators.yaml", "cues").items() for p in some]
    phrases: dict[str, list[tuple[list[str], str]]] = {}
    for (first, *rest), kind in sorted(listed, key=lambda entry: -len(entry[0])):
        phrases.setdefault(first, []).append((rest, kind))
    return phrases
