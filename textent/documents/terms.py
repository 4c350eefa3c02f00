"""Words as the terms by which a claim and its source are compared."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

import Stemmer

from textent.documents.word_lists import word_list, words_in_order
from textent.lexicon.language import RAREST_ZIPF, SNOWBALL_LANGUAGES, language_for

_WORD = re.compile(
    r"""\d+(?:,\d{3}(?!\d))*(?:\.\d+)?(?:st\b|nd\b|rd\b|th\b)?
    | (?:[A-Z]\.){2,} | [\u3040-\u30ff\u4e00-\u9fff] | %
    | (?:[^\W\d_\u3040-\u30ff\u4e00-\u9fff]|[\u0300-\u036f\u0900-\u0963])+(?:['’]t\b)?""",
    re.VERBOSE,
)
_ISO_MONTH = re.compile(r"\b\d{4}-(0[1-9]|1[0-2])-\d\d")
_ACCENTS = re.compile(r"[\u0300-\u036f]")
_COMMONEST_ZIPF = 7.5
_UNKNOWN_ZIPF = 4.0
"""For every word of a language without a frequency list."""
_FUNCTION_WORD_ZIPF = 6.2
"""In a language without a list of function words, commoner words count as such."""


class LocatedWord(NamedTuple):
    start: int
    end: int
    form: str
    term: str
    weight: float
    """The word's rarity in general text, up to 1. A function word has 0."""


def words_of(text: str, language: str = "en") -> list[LocatedWord]:
    return [
        LocatedWord(*match.span(), match[0], term_of(match[0], language), _weight(match[0], language))
        for match in _WORD.finditer(text)
    ]


def terms_of(text: str, language: str = "en") -> list[str]:
    """Return the term of each word in order, and then the month of each date such as 2016-08-25."""
    months = [words_in_order("months")[int(number) - 1] for number in _ISO_MONTH.findall(text)]
    return [term_of(form, language) for form in (*_WORD.findall(text), *months)]


@lru_cache(maxsize=1 << 17)
def term_of(form: str, language: str = "en") -> str:
    """Return a word's stem without case or accents, or a number's digits."""
    if form[0].isdigit():
        return form.replace(",", "").rstrip("stndrh").lstrip("0") or "0"
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", form.casefold())).replace(".", "")
    if language == "en":
        plain = "not" if plain.endswith(("n't", "n’t")) else _english_spellings().get(plain, plain)
    stemmer = _stemmer(language)
    return str(stemmer.stemWord(plain)) if stemmer else plain


@lru_cache(maxsize=1 << 15)
def _weight(form: str, language: str) -> float:
    if term_of(form, language)[:1].isdigit():
        return 0.7
    is_capitalised = form in ("May", "US", "IT", "WHO")
    if language == "en" and form.lower() in word_list("function_words") and not is_capitalised:
        return 0.0
    zipf = _zipf(form, language)
    if language != "en" and zipf > _FUNCTION_WORD_ZIPF:
        return 0.0
    return max(_COMMONEST_ZIPF - zipf, 0.5) / (_COMMONEST_ZIPF - RAREST_ZIPF)


def _zipf(form: str, language: str) -> float:
    if language not in SNOWBALL_LANGUAGES or not language_for(language).rarity:
        return _UNKNOWN_ZIPF
    return language_for(language).zipf(form)


@cache
def _english_spellings() -> dict[str, str]:
    return {
        **{
            word: str(value)
            for name in ("numbers", "ordinals")
            for value, word in enumerate(words_in_order(name))
        },
        **{word: str(10 * value) for value, word in enumerate(words_in_order("tens"), 2)},
        **{month[:3]: month for month in words_in_order("months")},
        "sept": "september",
        "%": "percent",
        "cannot": "not",
    }


@cache
def _stemmer(language: str) -> Stemmer.Stemmer | None:
    try:
        return Stemmer.Stemmer(language, 0)
    except KeyError:
        return None
