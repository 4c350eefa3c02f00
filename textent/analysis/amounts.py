"""The amounts of a passage: a number or range, with its bound, its unit and the noun that it counts."""

import math
from typing import NamedTuple

from textent.analysis.numerals import Numeral, listed, may_be_numeral, numeral_at
from textent.analysis.phrases import Words, lower_words
from textent.analysis.times import times_in
from textent.annotation.passage import ROOT, Passage

COUNT, RANK, SCORE, PERCENT = "count", "rank", "score", "percent"
_NOUN_REACH = 5
_MAJORITIES = ("most", "majority")
_MODIFYING = frozenset(("compound", "nmod", "poss", "npadvmod", "amod"))
_BEFORE_NOUN = frozenset(("ADJ", "NOUN", "PROPN", "VERB"))


class Amount(NamedTuple):
    span: range
    low: float
    high: float
    bound: str
    """A key of `bounds` in amounts.yaml, `vague`, `most`, or empty."""
    unit: str
    noun: int
    """The position of what is counted or measured, or ROOT."""
    rounded: bool = False
    """A fraction, which is seldom meant exactly."""


def amounts_in(passage: Passage) -> list[Amount]:
    words = lower_words(passage)
    starts = [
        position
        for position, word in enumerate(words)
        if may_be_numeral(word)
        or word in _MAJORITIES
        or (word in ("a", "an") and _is_one_unit(passage, position))
    ]
    if not starts:
        return []
    in_times = {position for time in times_in(passage) for position in time.span}
    amounts: list[Amount] = []
    reached = 0
    for start in starts:
        if start >= reached and start not in in_times:
            # `A dozen` and `a few thousand` open before their first number word.
            for opening in range(max(start - 2, reached), start + 1):
                if opening < start and words[opening] not in ("a", "several"):
                    continue
                if (amount := _amount_at(passage, words, opening)) and start in amount.span:
                    amounts.append(amount)
                    reached = amount.span.stop
                    break
    return amounts


def _amount_at(passage: Passage, words: Words, first: int) -> Amount | None:
    currency, start = listed("currencies").before(words, first)
    if currency and passage[first - 1].pos in ("NOUN", "PROPN") and words[first - 1].endswith("s"):
        currency, start = "", first
    vague, end = listed("vague").after(words, first)
    if vague:
        least, most = map(float, vague.split())
        unit, unit_end = _unit_after(words, end + (words[end : end + 1] == ("of",)))
        span = range(first, unit_end if unit else end)
        return Amount(span, least, most, "vague", unit or COUNT, _noun_after(passage, span.stop))
    if words[first] in _MAJORITIES:
        if passage[first].dep == "advmod" or words[first - 1 : first] == ("at",):
            return None
        return Amount(range(first, first + 1), 50, 50, "most", PERCENT, _noun_after(passage, first + 1))
    low = numeral_at(words, first, money=bool(currency))
    if low is None and words[first] in ("a", "an") and _is_one_unit(passage, first):
        low = Numeral(1, first + 1)
    if low is None or not _is_amount(passage, words, first, low):
        return None
    if words[first - 1 : first] == ("minus",):
        low, start = low._replace(value=-low.value), first - 1
    if low.ordinal:
        return Amount(range(first, low.end), low.value, low.value, "", RANK, _noun_after(passage, low.end))
    if low.fraction:
        return _share(passage, words, start, low)
    if not currency and (lost := _losing_score(words, first, low)):
        return Amount(range(first, lost.end), lost.value, low.value, "", SCORE, ROOT)
    if whole := _whole_of_ratio(passage, low):
        return _share(passage, words, start, Numeral(low.value / whole.value, whole.end))
    between = words[start - 1 : start] == ("between",)
    high = None if words[start - 1 : start] == ("from",) else _upper_end(words, low, between, bool(currency))
    if high and low.scale == 1 and low.value * high.scale < high.value:
        low = low._replace(value=low.value * high.scale)
    unit, end = _unit_after(words, (high or low).end)
    bound, start = ("", start - between) if high else _bound_before(passage, start)
    old = end + (words[end : end + 1] == ("-",))
    if unit == "year" and words[old : old + 1] == ("old",):
        end = old + 1
    if not bound:
        bound, end = listed("bounds_after").after(words, end)
    noun = _noun_after(passage, end)
    is_set_off = start > 1 and words[start - 1 : start] == words[end : end + 1] == (",",)
    if is_set_off and passage[start - 2].entity == "PERSON":
        unit = unit or "year"  # Ann Lee, 34, said
    if passage[first].dep == "nummod" and noun == ROOT and passage[first].head == first - 1:
        noun = first - 1
    return Amount(range(start, end), low.value, (high or low).value, bound, currency or unit or COUNT, noun)


def _is_one_unit(passage: Passage, article: int) -> bool:
    """Return whether an article counts one unit, as in `over an hour` but not in `twice a year`."""
    unit = listed("units").after(lower_words(passage), article + 1)[0]
    if unit and listed("bounds").before(lower_words(passage), article)[0]:
        return True
    is_rate = article > 0 and passage[article - 1].pos in ("NOUN", "NUM", "ADV")
    return bool(unit) and passage[article + 1].entity in ("DATE", "TIME", "QUANTITY") and not is_rate


def _is_amount(passage: Passage, words: Words, first: int, numeral: Numeral) -> bool:
    if not math.isfinite(numeral.value):
        return False
    if numeral.end > first + 1:
        return True
    token = passage[first]
    if words[first] == "both":
        return token.dep == "det"
    if words[first] == "one":
        return token.dep in ("nummod", "compound", "quantmod") and words[first - 1 : first] != ("no",)
    if words[first] == "half":
        return token.pos != "NOUN" or words[first + 1 : first + 2] == ("of",)
    return words[first] != "second" or token.pos not in ("NOUN", "VERB") or token.dep in ("amod", "compound")


def _bound_before(passage: Passage, end: int) -> tuple[str, int]:
    """Return the bound that ends here, and its start. In `gathered around three tables` there is none."""
    bound, start = listed("bounds").before(lower_words(passage), end)
    spatial = bound and passage[start].lemma in ("above", "below", "around") and passage[start].dep == "prep"
    return ("", end) if spatial and passage[end].entity == "CARDINAL" else (bound, start)


def _losing_score(words: Words, first: int, won: Numeral) -> Numeral | None:
    """Return the second figure of `4-1`. Where it is the greater, the two are a range."""
    if words[first].isdigit() and words[won.end : won.end + 1] in (("-",), ("–",)):
        lost = numeral_at(words, won.end + 1)
        return lost if lost and lost.value <= won.value and not lost.ordinal else None
    return None


def _whole_of_ratio(passage: Passage, part: Numeral) -> Numeral | None:
    """Return the second figure of `nine in ten doctors`."""
    words = lower_words(passage)
    if words[part.end : part.end + 1] != ("in",) or passage[part.end].dep != "quantmod":
        return None
    whole = numeral_at(words, part.end + 1 + (words[part.end + 1 : part.end + 2] == ("every",)))
    return whole if whole and 0 < part.value < whole.value and not whole.ordinal else None


def _upper_end(words: Words, low: Numeral, between: bool, money: bool) -> Numeral | None:
    unit, joint = _unit_after(words, low.end)
    if joint == len(words) or words[joint] not in (("and",) if between else ("to", "-", "–", "or")):
        return None
    currency, start = listed("currencies").after(words, joint + 1)
    high = numeral_at(words, start, money=money)
    if high is None or high.ordinal or high.fraction or high.value <= low.value or (currency and not money):
        return None
    return high if unit in ("", _unit_after(words, high.end)[0]) else None


def _share(passage: Passage, words: Words, start: int, fraction: Numeral) -> Amount:
    bound, start = _bound_before(passage, start)
    following = fraction.end
    while words[following : following + 1] in (("of",), ("a",), ("an",)):
        following += 1
    whole, end = listed("scales").after(words, following)
    unit, end = _unit_after(words, end)
    if whole or unit:
        value = fraction.value * float(whole or 1)
        return Amount(range(start, end), value, value, bound, unit or COUNT, _noun_after(passage, end))
    percent, span = fraction.value * 100, range(start, fraction.end)
    return Amount(span, percent, percent, bound, PERCENT, _noun_after(passage, span.stop), rounded=True)


def _unit_after(words: Words, end: int) -> tuple[str, int]:
    start = end + (words[end : end + 1] == ("-",))
    found = max(
        listed("units").after(words, start), listed("currencies").after(words, start), key=lambda f: f[1]
    )
    opens_compound = start == end and words[found[1] : found[1] + 1] == ("-",)  # three second-half goals
    return found if found[0] and not (opens_compound and found[0] == "second") else ("", end)


def _noun_after(passage: Passage, start: int) -> int:
    for position in range(start, min(start + _NOUN_REACH, len(passage))):
        token = passage[position]
        if token.pos in ("NOUN", "PROPN") and token.dep not in _MODIFYING:
            return position
        modifies = token.pos in _BEFORE_NOUN and (token.pos != "VERB" or token.dep in ("amod", "compound"))
        if not (modifies or token.lemma in ("of", "-", "the") or token.dep == "poss"):
            break
    return ROOT
