"""Read one number, in digits or words, from a passage's lower-case words."""

import re
from functools import cache, lru_cache, partial
from typing import NamedTuple

from text_to_num import alpha2digit

from textent import lexicon
from textent.analysis.phrases import Words, phrase_list

_DIGITS = re.compile(
    r"(?P<number>-?(?:\d{1,3}(?:,\d{3}){1,6}|\d{1,18})(?:\.\d{1,18})?|\.\d{1,18})"
    r"(?:/(?P<denominator>[1-9]\d?))?(?P<suffix>[a-z]{1,3})?",
    re.ASCII,
)
_ORDINAL_SUFFIXES = ("st", "nd", "rd", "th")
_JOINERS = ("-", "and", "point")
_MOST_WORDS = 14


class Numeral(NamedTuple):
    value: float
    end: int
    ordinal: bool = False
    fraction: bool = False
    scale: float = 1
    """The `million` of `2 million`, already counted in the value."""


listed = partial(phrase_list, "amounts")


@lru_cache(maxsize=1 << 16)
def may_be_numeral(word: str) -> bool:
    return word in _other_number_words() or _is_spelt(word) or bool(_DIGITS.fullmatch(word))


def numeral_at(words: Words, start: int, *, money: bool = False) -> Numeral | None:
    if start >= len(words):
        return None
    count, end = listed("counts").after(words, start)
    if count:
        return Numeral(float(count), end)
    if words[start] == "half":
        return Numeral(0.5, start + 1, fraction=True)
    if words[start] == "a":
        scaled = _scaled(words, Numeral(1, start + 1), money=False)
        return scaled if scaled.scale > 1 else _fraction(words, scaled, sure=False)
    numeral = _in_digits(words[start], start + 1, money) or _in_words(words, start)
    if numeral is None or numeral.ordinal:
        return numeral
    if words[numeral.end : numeral.end + 3] == ("and", "a", "half"):
        numeral = Numeral(numeral.value + 0.5, numeral.end + 3)
    fraction = None if words[start][0].isdigit() else _fraction(words, numeral, sure=True)
    return fraction or _ratio(words, numeral) or _scaled(words, numeral, money)


def _in_digits(word: str, end: int, money: bool) -> Numeral | None:
    if not (match := _DIGITS.fullmatch(word)):
        return None
    value, suffix = float(match["number"].replace(",", "")), match["suffix"]
    if match["denominator"]:
        share = value / int(match["denominator"])
        return Numeral(share, end, fraction=True) if share < 1 else None
    if not suffix or suffix in _ORDINAL_SUFFIXES:
        return Numeral(value, end, ordinal=bool(suffix))
    scaled = _scaled((suffix,), Numeral(value, 0), money)
    return scaled._replace(end=end) if scaled.end else None


def _in_words(words: Words, start: int) -> Numeral | None:
    if not _is_spelt(words[start]):
        return None
    stop = start + 1
    while stop < min(len(words), start + _MOST_WORDS) and (words[stop] in _JOINERS or _is_spelt(words[stop])):
        stop += 1
    for end in range(stop, start, -1):
        if words[end - 1] not in _JOINERS:
            digits = _as_digits(" ".join(word for word in words[start:end] if word != "-"))
            if numeral := _in_digits(digits, end, money=False):
                scale = listed("scales").before(words, end)[0]
                return numeral._replace(scale=float(scale or 1))
    return None


def _scaled(words: Words, numeral: Numeral, money: bool) -> Numeral:
    while True:
        start = numeral.end + (words[numeral.end : numeral.end + 1] == ("-",))
        scale, end = listed("scales").after(words, start)
        if money and not scale:
            scale, end = listed("money_scales").after(words, start)
        if not scale or numeral.scale > 1e12:
            return numeral
        numeral = Numeral(numeral.value * float(scale), end, scale=numeral.scale * float(scale))


def _fraction(words: Words, numerator: Numeral, *, sure: bool) -> Numeral | None:
    """Return the fraction with this numerator. `A third man` and `three quarters in a row` have none."""
    hyphened = words[numerator.end : numerator.end + 1] == ("-",)
    denominator, end = listed("denominators").after(words, numerator.end + hyphened)
    if not denominator or numerator.value >= int(denominator):
        return None
    if (sure and hyphened) or words[end : end + 1] == ("of",):
        return Numeral(numerator.value / int(denominator), end, fraction=True)
    return None


def _ratio(words: Words, part: Numeral) -> Numeral | None:
    """Return a share such as `one in five`."""
    start = part.end + 1
    if words[part.end : start] != ("in",) or start == len(words):
        return None
    whole = _in_digits(words[start], start + 1, money=False) or _in_words(words, start)
    if whole and not whole.ordinal and part.value < whole.value <= 100 and 0 < part.value < 10:
        return Numeral(part.value / whole.value, whole.end, fraction=True)
    return None


@lru_cache(maxsize=1 << 16)
def _as_digits(spelt: str) -> str:
    return str(alpha2digit(spelt, "en", 0))


def _is_spelt(word: str) -> bool:
    return word.isalpha() and len(word) > 2 and _as_digits(word) != word


@cache
def _other_number_words() -> frozenset[str]:
    opening = [*lexicon.meanings("amounts.counts"), *lexicon.meanings("amounts.vague")]
    words = {word for phrase in opening for word in phrase.split()} - {"a", "of", "few", "several"}
    return frozenset(words | {"quarter", "trillion"})
