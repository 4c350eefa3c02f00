"""The dates and times of day in a passage, each as the fields that it gives."""

import re
from collections.abc import Mapping
from datetime import datetime
from functools import cache, lru_cache, partial
from typing import NamedTuple

from dateutil.parser import parse, parserinfo
from text_to_num import alpha2digit

from textent import lexicon
from textent.analysis.phrases import Words, lower_words, phrase_list
from textent.annotation.passage import Passage, kept_with_passage

Reading = Mapping[str, tuple[int, int]]
"""The first and last `year`, `month`, `day`, `weekday` and `minute`, or `days ahead` and the like."""

_CALENDAR = parserinfo()
_MONTHS = {name.lower(): number for number, names in enumerate(_CALENDAR.MONTHS, 1) for name in names}
_WEEKDAYS = {names[-1].lower(): number for number, names in enumerate(_CALENDAR.WEEKDAYS)}
_DECADES = "twenties thirties forties fifties sixties seventies eighties nineties".split()  # noqa: SIM905
_ORDINAL = (
    r"(?:\d\d?(?:st|nd|rd|th)|(?:(?:twenty|thirty) (?:- )?)?"
    r"(?:first|second|third|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|[a-z]+teen|twentie|thirtie)th))"
)
_MONTH = rf"(?:{'|'.join(_MONTHS)})(?: ?\.(?= \d))?"
_DAY, _YEAR = rf"(?:{_ORDINAL}|[0-3]?\d)", r"(?:1\d|20|21)\d\d"
_FORMS = (
    rf"(?P<date>{_YEAR} - \d\d - \d\d|{_YEAR}/\d\d?/\d\d?|\d\d?[/.]\d\d?[/.]{_YEAR}|\d\d?/\d\d?/\d\d"
    rf"|(?:{_DAY} (?:of )?{_MONTH}|{_MONTH}(?: (?:the )?{_DAY})?)(?: (?:, |of )?{_YEAR})?)",
    r"(?P<clock>[012]?\d(?:[:.][0-5]\d)? ?(?:[ap]\.m\.?|[ap]m)|[012]?\d:[0-5]\d)",
    rf"(?P<century>{_ORDINAL}) (?:- )?century",
    r"(?P<mid>mid-)?(?P<decade>(?:1\d|20)\d0|'?[2-9]0) ?'?s",
    rf"(?P<year>{_YEAR})(?: (?P<joint>-|–|to|and|until) (?P<last>{_YEAR}))?",
    r"(?P<word>[a-z]+)",
)
_TIME = re.compile(rf"(?:{'|'.join(_FORMS)})(?= |$)", re.ASCII)
_NUMBER_OPENING = re.compile(rf"(mid-|')?\d|{_ORDINAL}$|twenty$|thirty$")
_MOST_WORDS = 9
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 2))
"""A field that comes out the same under both was given. Both are leap years, and both months long."""


class Time(NamedTuple):
    span: range
    readings: tuple[Reading, ...]
    """Two for a date such as 3/4/2010."""
    bound: str
    """A key of `bounds` in times.yaml, `throughout` for `from 1990 to 1995`, or empty."""


listed = partial(phrase_list, "times")


@kept_with_passage
def times_in(passage: Passage) -> list[Time]:
    starts = [position for position, token in enumerate(passage.tokens) if _may_open(token.form)]
    if not starts:
        return []
    words = lower_words(passage)
    times: list[Time] = []
    for start in starts:
        if (not times or start >= times[-1].span.stop) and (time := _time_at(passage, words, start)):
            if times and (joined := _joined(words, times[-1], time)):
                times[-1] = joined
            else:
                times.append(time)
    return times


@lru_cache(maxsize=1 << 16)
def _may_open(form: str) -> bool:
    word = form.lower().rstrip(".")
    if word in _MONTHS:
        return form[0].isupper()
    return word in _named_times() or word in _relative_openings() or bool(_NUMBER_OPENING.match(word))


def _time_at(passage: Passage, words: Words, first: int) -> Time | None:
    relative, end = listed("relative").after(words, first)
    if relative and words[first - 1 : first] != ("the",):
        field, steps = relative.split()
        return Time(range(first, end), ({f"{field} ahead": (int(steps), int(steps))},), "")
    if not (match := _TIME.match(" ".join(words[first : first + _MOST_WORDS]))):
        return None
    end = first + match[0].count(" ") + 1
    if not _is_time(passage, words, range(first, end), match):
        return None
    start = first
    if match["last"]:
        opener = words[first - 1] if first else ""
        if (match["joint"] == "and") != (opener == "between") or match["last"] <= match["year"]:
            end = first + 1
        else:
            start -= opener in ("between", "from")
            years = {"year": (int(match["year"]), int(match["last"]))}
            return Time(range(start, end), (years,), "" if opener == "between" else "throughout")
    if not (readings := _readings(match)):
        return None
    part, part_start = listed("parts").before(words, start - (words[start - 1 : start] in (("-",), ("the",))))
    if part or match["mid"]:
        readings = tuple(
            _narrowed(reading, part or listed("parts").after(("mid",), 0)[0]) for reading in readings
        )
        start = part_start if part else start
    if passage[first].dep == "nummod" and passage[first].head >= end:  # after the 1986 flood
        return Time(range(start, end), readings, "")
    bound, bound_start = listed("bounds").before(words, start - (words[start - 1 : start] == ("the",)))
    return Time(range(bound_start if bound else start, end), readings, bound)


def _is_time(passage: Passage, words: Words, span: range, match: re.Match[str]) -> bool:
    token, before = passage[span.start], words[span.start - 1] if span.start else ""
    if match["year"]:
        if before in ("$", "£", "€", "us$", "than", "least", "about", "nearly"):
            return False
        counts = token.dep == "nummod" and token.head > span.start and passage[token.head].tag == "NNS"
        return not counts or (token.entity == "DATE" and before in lexicon.words("times.words.before_years"))
    if match["date"] and len(span) == 1 and words[span.start].rstrip(".") in _MONTHS:
        return token.entity == "DATE" or (token.entity != "PERSON" and token.dep == "pobj")
    if match["decade"] and len(match["decade"]) < 4:
        return before not in ("his", "her", "their", "my", "your", "our")
    return not match["date"] or any(passage[p].form[0].isupper() for p in span) or not match[0].islower()


def _readings(match: re.Match[str]) -> tuple[Reading, ...]:
    if match["date"] or match["clock"]:
        return _parsed(match[0], bool(match["clock"]))
    if match["year"]:
        return ({"year": (int(match["year"]),) * 2},)
    if match["decade"]:
        first = int(match["decade"].strip("' "))
        first += 1900 * (first < 100)
        return ({"year": (first, first + (99 if first % 100 == 0 and first < 2000 else 9))},)
    if match["century"]:
        number = alpha2digit(match["century"].replace("- ", ""), "en", 0)[:-2]
        return ({"year": (int(number) * 100 - 100, int(number) * 100 - 1)},) if number.isdigit() else ()
    reading = _named_times().get(match["word"])
    return (reading,) if reading else ()


@lru_cache(maxsize=4096)
def _parsed(written: str, is_clock: bool) -> tuple[Reading, ...]:
    if (month := _MONTHS.get(written.rstrip(" ."))) is not None:
        return ({"month": (month, month)},)
    if is_clock:
        written = re.sub(r"(?<=\d)\.(?=\d)", ":", written).replace(".", "")
    elif written[0].isalpha() or " " in written.replace(" - ", ""):
        written = alpha2digit(written.replace("- ", "").replace("the ", "").replace(" .", ""), "en", 0)
    written = written.replace(" - ", "-")
    readings: list[Reading] = []
    for day_first in (False, True) if re.match(r"\d\d?[/.]", written) else (False,):
        try:
            one, other = (parse(written, default=default, dayfirst=day_first) for default in _DEFAULTS)
        except (ValueError, OverflowError):
            continue
        given = {f: getattr(one, f) for f in ("year", "month", "day") if getattr(one, f) == getattr(other, f)}
        if len(given) == 3:
            given["weekday"] = one.weekday()
        if is_clock:
            given = {"minute": one.hour * 60 + one.minute}
        readings.append({field: (value, value) for field, value in given.items()})
        if is_clock and not written.endswith("m") and written[0] != "0" and 0 < one.hour < 12:
            readings.append({"minute": (given["minute"] + 720,) * 2})
    return tuple(readings)


def _narrowed(reading: Reading, part: str) -> Reading:
    opening, closing = map(float, part.split())
    for field, whole in (("day", (1, 31) if "month" in reading else None), ("month", (1, 12))):
        if whole and field not in reading and reading.keys() <= {"year", "month"}:
            first, last = reading.get("year", (0, 0))
            if first < last:
                field, whole = "year", (first, last)
            size = whole[1] - whole[0] + 1
            return {**reading, field: (whole[0] + int(opening * size), whole[0] + round(closing * size) - 1)}
    return reading


def _joined(words: Words, earlier: Time, later: Time) -> Time | None:
    """Return the one time that two make, as in `Monday morning` and `9 pm on Sunday`."""
    between = words[earlier.span.stop : later.span.start]
    if later.bound or between not in ((), (",",), ("on",), ("at",), ("in", "the"), ("of",)):
        return None
    fields, further = earlier.readings[0].keys(), later.readings[0].keys()
    if (fields & further) - {"weekday"} or further <= fields:
        return None
    readings = tuple({**one, **other} for one in earlier.readings for other in later.readings)
    return Time(range(earlier.span.start, later.span.stop), readings, earlier.bound)


@cache
def _named_times() -> dict[str, Reading]:
    named: dict[str, Reading] = {name: {"weekday": (day, day)} for name, day in _WEEKDAYS.items()}
    named |= {name: {"year": (1920 + 10 * n, 1929 + 10 * n)} for n, name in enumerate(_DECADES)}
    named |= {name: _parsed(clock, True)[0] for name, clock in lexicon.meanings("times.clock").items()}
    for name, hours in lexicon.meanings("times.day_parts").items():
        first, last = map(int, hours.split())
        named[name] = {"minute": (first * 60, last * 60 - 1)}
    return named


@cache
def _relative_openings() -> frozenset[str]:
    return frozenset(phrase.split()[0] for phrase in lexicon.meanings("times.relative"))
