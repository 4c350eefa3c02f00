"""The forms of English verbs, from a lemma and back."""

import re
from functools import cache, lru_cache

from textent import lexicon

_SHORT_SYLLABLE = re.compile(r"(?:[^aeiouy]|qu)*[aeiou][^aeiouwxy]")
_CONSONANT_Y = re.compile(r".*[^aeiou]y")
_TAGS_BY_SUFFIX = {"s": "VBZ", "ed": "VBD", "ing": "VBG"}


def inflect(lemma: str, tag: str) -> str:
    """Return the form of a verb other than "be" that has this Penn tag."""
    irregular, doubling = _tables()
    if tag == "VBZ":
        if _CONSONANT_Y.fullmatch(lemma):
            return lemma[:-1] + "ies"
        sibilant = lemma.endswith(("s", "x", "z", "ch", "sh", "do", "go", "cho", "eto"))
        return "has" if lemma == "have" else lemma + ("es" if sibilant else "s")
    stem = lemma + lemma[-1] if lemma in doubling or _SHORT_SYLLABLE.fullmatch(lemma) else lemma
    if tag == "VBG":
        return re.sub(r"(?<![eoy])e$", "", re.sub("ie$", "y", stem)) + "ing"
    if tag not in ("VBD", "VBN"):
        return lemma
    if lemma in irregular:
        return irregular[lemma][tag == "VBN"]
    return lemma[:-1] + "ied" if _CONSONANT_Y.fullmatch(lemma) else stem.removesuffix("e") + "ed"


@lru_cache(maxsize=1 << 16)
def possible_lemmas(form: str) -> frozenset[str]:
    """Return the word itself, and every verb or noun of which it could be a form."""
    lemmas = {form, *_irregular_lemmas().get(form, ())}
    for suffix, tag in _TAGS_BY_SUFFIX.items():
        if form.endswith(suffix):
            stems = {form[:-cut] + end for cut in range(1, min(len(form), 5)) for end in ("", "e", "y", "ie")}
            lemmas.update(stem for stem in stems if inflect(stem, tag) == form)
    return frozenset(lemmas)


def could_be_participle(form: str) -> bool:
    return any(inflect(lemma, "VBN") == form for lemma in possible_lemmas(form))


@cache
def _tables() -> tuple[dict[str, list[str]], frozenset[str]]:
    verbs = {
        verb: forms for verb, *forms in (entry.split("/") for entry in lexicon.words("inflection.irregular"))
    }
    prefixed = {
        prefix + verb: [prefix + form for form in forms]
        for prefix in lexicon.words("inflection.prefixes")
        for verb, forms in verbs.items()
        if prefix + verb not in lexicon.words("inflection.regular")
    }
    return prefixed | verbs, lexicon.words("inflection.doubling")


@cache
def _irregular_lemmas() -> dict[str, list[str]]:
    lemmas = {"has": ["have"]}
    for lemma, forms in _tables()[0].items():
        for form in forms:
            lemmas.setdefault(form, []).append(lemma)
    return lemmas
