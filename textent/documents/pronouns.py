"""Find what an English pronoun stands for in an earlier sentence, where plain words leave no doubt."""

import re
from itertools import pairwise
from typing import NamedTuple

from textent.documents.shown import Span
from textent.documents.word_lists import word_list

_PERSONAL = {"he": "he", "his": "he", "him": "he", "she": "she", "her": "she"}
_PRONOUNS = {**_PERSONAL, "it": "it", "its": "it", "they": "they", "their": "they"}
_TOKEN = re.compile(r"(?:[A-Z]\.)+|(?:Mrs?|Ms|Dr|Prof|St)\.|\w+(?:[-'’]\w+)*|[,(:;]")
_LONGEST_OPENING = 8
_LONGEST_SUBJECT = 6


class Pronoun(NamedTuple):
    span: Span
    subject_form: str
    """One of he, she, it and they."""
    is_possessive: bool


def opening_pronoun(sentence: str) -> Pronoun | None:
    """Return the pronoun that is or opens the subject, and so must refer to an earlier sentence."""
    tokens = _from_subject(sentence)
    if not tokens or (tokens[0][0].isupper() and len(tokens[0][0]) > 1):
        return None
    word = re.split("['’]", tokens[0][0])[0].lower()
    following = {token[0] for token in tokens[1:4]}
    if word not in _PRONOUNS or (word == "it" and following & word_list("after_empty_it")):
        return None
    start = tokens[0].start()
    return Pronoun(Span(start, start + len(word)), _PRONOUNS[word], word in ("his", "her", "its", "their"))


def antecedent(pronoun: Pronoun, sentence: str) -> str | None:
    """Return the subject of the earlier `sentence`, if it fits the pronoun and nothing else there does."""
    tokens = _from_subject(sentence)
    words = [token[0] for token in tokens]
    length = next((n for n in range(1, min(len(words), _LONGEST_SUBJECT + 1)) if _ends_subject(words, n)), 0)
    if (
        not length
        or opening_pronoun(sentence)
        or words[0].lower() in ("there", "this", "that", "i", "we", "you")
    ):
        return None
    subject, rest = words[:length], words[length:]
    is_name = all(word[0].isupper() for word in subject) and words[0].lower() not in word_list("determiners")
    is_plural = (
        "and" in subject
        or rest[0] in ("are", "were", "have")
        or (not is_name and subject[-1].endswith("s") and not subject[-1].endswith("ss"))
    )
    if is_plural != (pronoun.subject_form == "they"):
        return None
    if pronoun.subject_form in _PERSONAL:
        is_person = is_name and words[0].lower() not in word_list("people")
        is_defined = rest[0] in word_list("copulas") and rest[1:2] in (["a"], ["an"])
        has_rival = not word_list("people").isdisjoint(rest) or (not is_defined and _names_a_person(rest))
        fits = (is_person or subject[-1] in word_list("people")) and not has_rival
    else:
        fits = rest[0] in word_list("copulas") or not _has_an_object(rest)
    phrase = sentence[tokens[0].start() : tokens[length - 1].end()]
    return re.sub(r"^(?:[Aa]n?|The) ", "the ", phrase) if fits else None


def _from_subject(sentence: str) -> list[re.Match[str]]:
    """Return the tokens that follow an opening phrase such as "In 1990," or "However,"."""
    tokens = list(_TOKEN.finditer(sentence))
    words = [token[0].lower() for token in tokens[:_LONGEST_OPENING]]
    if not words or words[0] in _PRONOUNS:
        return tokens
    is_adverb = words[0].endswith("ly") or words[0] in ("however", "later", "then", "today", "meanwhile")
    if words[0] in word_list("prepositions") or (is_adverb and words[1:2] != ["was"]):
        for number, word in enumerate(words):
            if word == "," and not "".join(words[number + 1 : number + 2]).isdigit():
                return tokens[number + 1 :]
            if word in ("he", "she", "it", "they"):
                return tokens[number:]
        return tokens if is_adverb else []
    return tokens


def _ends_subject(words: list[str], place: int) -> bool:
    word, before = words[place], words[place - 1]
    if before.lower() in word_list("determiners") or word[0].isupper():
        return False
    follows_name = before[0].isupper() and words[0].lower() not in word_list("determiners")
    return (
        word in (",", "(")
        or word in word_list("auxiliaries", "irregular_verbs")
        or word.endswith("ed")
        or (
            word.endswith("s")
            and (follows_name or place > 1)
            and words[place + 1 : place + 2] not in (["are"], ["were"])
        )
    )


def _names_a_person(words: list[str]) -> bool:
    """Return whether someone else is mentioned. A name after "in" or "the" is taken for a place or a thing."""
    return any(
        (
            word[0].isupper()
            and not before[0].isupper()
            and before not in ("in", "at", "from", "near", "the", "a", "an", "on")
            and word.lower() not in word_list("months")
        )
        for before, word in pairwise(words)
    )


def _has_an_object(words: list[str]) -> bool:
    return any(
        (word in word_list("determiners") or word[0].isupper() or word.endswith("s"))
        and before not in word_list("prepositions")
        for before, word in pairwise(words)
    )
