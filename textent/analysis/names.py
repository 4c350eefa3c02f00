"""The names in a passage, and whether two of them can name the same thing."""

import re
import unicodedata
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from rapidfuzz.distance import Indel

from textent import lexicon
from textent.analysis.gazetteer import gazetteer
from textent.analysis.inference import Inference
from textent.annotation.passage import Passage
from textent.edits import Relation

PERSON, PLACE, PEOPLE, OTHER = "person", "place", "people", "other"
_KINDS = {"PERSON": PERSON, "GPE": PLACE, "LOC": PLACE, "NORP": PEOPLE, "LANGUAGE": PEOPLE} | dict.fromkeys(
    ("ORG", "FAC", "EVENT", "PRODUCT", "WORK_OF_ART", "LAW", ""), OTHER
)
_SPELLING_LIKENESS = 0.8
_REGNAL = re.compile("[ivx]+")
_SAME_SOUND = str.maketrans("qcy", "kki")


class Name(NamedTuple):
    span: range
    words: tuple[str, ...]
    """In lower case, without accents or full stops."""
    kind: str
    recognised: bool
    """Whether the parser took it for a name, and not just for a capitalised word."""

    key: str
    """The words, joined by spaces."""
    core: list[str]
    """The words without titles."""


@lru_cache(maxsize=1 << 16)
def plain(form: str) -> str:
    letters = unicodedata.normalize("NFKD", form.casefold())
    return "".join(letter for letter in letters if letter.isalnum())


def _is_name_word(passage: Passage, position: int) -> bool:
    token = passage.tokens[position]
    if not token.form[:1].isupper() or token.entity not in _KINDS:
        return False
    return (
        bool(token.entity)
        or token.pos == "PROPN"
        or (token.pos == "ADJ" and not passage.opens_sentence(position))
    )


def names_in(passage: Passage) -> list[Name]:
    tokens, names, end = passage.tokens, [], 0
    posts = lexicon.words("grammar.posts")
    for start in [position for position, token in enumerate(tokens) if token.form[:1].isupper()]:
        first = tokens[start]
        if start < end or first.pos == "DET" or not _is_name_word(passage, start):
            continue
        end = start + 1
        for position in range(end, len(tokens)):
            token = tokens[position]
            if token.entity != first.entity or token.opens_entity:
                break
            if not first.entity and tokens[position - 1].lemma in posts:
                break
            if _is_name_word(passage, position):
                end = position + 1
            elif not first.entity:
                break
        if not first.entity and tokens[end - 1].lemma in posts:
            continue
        if words := tuple(word for token in tokens[start:end] if (word := plain(token.form))):
            # Any word has a capital at the start of a sentence.
            doubtful = (
                passage.opens_sentence(end - 1) and first.pos != "PROPN" and _KINDS[first.entity] != PEOPLE
            )
            recognised = bool(first.entity) and not doubtful
            core = [word for word in words if word not in lexicon.words("names.words.titles")] or list(words)
            names.append(
                Name(range(start, end), words, _KINDS[first.entity], recognised, " ".join(words), core)
            )
    return names


def compare_names(text: Name, hypothesis: Name) -> Inference | None:
    """Return the inference between two names, or None if they are of different kinds."""
    if same := _same_referent(text, hypothesis):
        return same
    places = gazetteer()
    if lies_within(text, hypothesis):
        return Inference(Relation.FORWARD, "a place within it", 0.85, "wordnet")
    if lies_within(hypothesis, text):
        return Inference(Relation.REVERSE, "the text names only the wider place", 0.85, "wordnet")
    known = [places.is_place(name.key) for name in (text, hypothesis)]
    if not set(text.core).isdisjoint(hypothesis.core) and not all(known):
        if text.core[-1] == hypothesis.core[-1] and len(text.core) == 1 and hypothesis.kind == PERSON:
            return Inference(Relation.EQUIVALENT, "a fuller form of the name", 0.7, firm=False)
        if set(text.core) <= set(hypothesis.core) or set(hypothesis.core) <= set(text.core):
            return Inference(Relation.INDEPENDENT, "the names only overlap", 0.6, firm=False)
    kinds = {PLACE if place else name.kind for name, place in zip((text, hypothesis), known, strict=True)}
    if len(kinds - {OTHER}) > 1:
        return None
    may_overlap = any(lies_within(*both, in_any_sense=True) for both in permutations((text, hypothesis)))
    if may_overlap or (PLACE in kinds and not all(known)):
        return Inference(Relation.INDEPENDENT, "one place may lie within the other", 0.8, firm=False)
    return Inference(Relation.EXCLUSION, "a different name in the same role", 0.85 if all(known) else 0.75)


def _same_referent(text: Name, hypothesis: Name) -> Inference | None:
    numbers = [name.words[-1] for name in (text, hypothesis) if _REGNAL.fullmatch(name.words[-1])]
    if len(set(numbers)) == 2:
        return None
    senses = gazetteer().senses
    given, claimed = senses.get(text.key), senses.get(hypothesis.key)
    if given and claimed and (given[0] in claimed or claimed[0] in given):
        reason = "a place and its people" if PEOPLE in (text.kind, hypothesis.kind) else "another name for it"
        return Inference(Relation.EQUIVALENT, reason, 0.9, "wordnet")
    aliases = lexicon.meanings("names.aliases")
    if text.key in aliases and aliases[text.key] == aliases.get(hypothesis.key):
        return Inference(Relation.EQUIVALENT, "another name for it", 0.9)
    if _abbreviates(text, hypothesis) or _abbreviates(hypothesis, text):
        return Inference(Relation.EQUIVALENT, "an acronym", 0.9)
    if given and claimed:
        return None
    if _is_variant(text.core, hypothesis.core, PERSON in (text.kind, hypothesis.kind)):
        return Inference(Relation.EQUIVALENT, "a variant of the name", 0.85)
    if len(text.key) >= 8 and _consonants(*text.core) == _consonants(*hypothesis.core):
        return Inference(Relation.EQUIVALENT, "another transliteration", 0.7)
    return None


def lies_within(inner: Name, outer: Name, *, in_any_sense: bool = False) -> bool:
    senses, regions = gazetteer()
    places = senses.get(inner.key, [])[: None if in_any_sense else 1]
    return any(region in regions.get(place, ()) for place in places for region in senses.get(outer.key, ()))


def _abbreviates(short: Name, full: Name) -> bool:
    if len(short.core) > 1 or len(full.words) < 2 or len(letters := short.core[0]) < 2:
        return False
    if letters[0] != full.words[0][0] and letters[0] != full.core[0][0]:
        return False
    linking = ("of", "and", "for", "the", "on", "in", "de")
    spellings = (full.words, full.core, [word for word in full.words if word not in linking])
    # A word such as U.S. is initials already.
    return any(
        letters == "".join(word if len(word) == 2 and whole else word[0] for word in words)
        for words in spellings
        for whole in (False, True)
    )


def _is_variant(given: list[str], claimed: list[str], is_person: bool) -> bool:
    if "".join(given) == "".join(claimed):
        return True
    if is_person and claimed == given[:1]:
        return True
    if is_person and len(claimed) < len(given):
        return _same_word(given[-1], claimed[-1]) and (len(claimed) == 1 or _same_word(given[0], claimed[0]))
    if is_person and len(given) > 1 and len(claimed) > len(given):
        claimed = [claimed[0], *claimed[1 - len(given) :]]
    if len(given) != len(claimed) or min(len(given[-1]), len(claimed[-1])) == 1:
        return False
    return all(map(_same_word, given, claimed))


@lru_cache(maxsize=1 << 16)
def _consonants(*words: str) -> str:
    """Return a name without its inner vowels. A final vowel is kept, as it tells Mario from Maria."""
    sounds = " ".join(words).translate(_SAME_SOUND)
    return re.sub(r"(.)\1+", r"\1", re.sub(r"\B[aeiouh]\B", "", sounds))


def _same_word(one: str, other: str) -> bool:
    short, long = (one, other) if len(one) <= len(other) else (other, one)
    if short in (long, long[0], long.removesuffix("s"), *lexicon.lists("names.short_forms").get(long, ())):
        return True
    may_be_misspelt = len(short) >= 5 and short[0] == long[0]
    return may_be_misspelt and Indel.normalized_similarity(one, other) > _SPELLING_LIKENESS
