"""How one time stands to another."""

import math

from textent.analysis.inference import Inference, interval_relation
from textent.analysis.times import Reading, Time
from textent.edits import Relation

_ORDERED = ("before", "after", "by")
_CALENDAR = (("year", (0, 9999)), ("month", (1, 12)), ("day", (1, 31)), ("minute", (0, 1439)))
_REASONS = {
    Relation.EQUIVALENT: "the same time",
    Relation.FORWARD: "the time lies within that period",
    Relation.REVERSE: "the text's time is less precise",
    Relation.EXCLUSION: "a different time",
    Relation.INDEPENDENT: "the periods only overlap",
}


def compare_times(text: Time, hypothesis: Time) -> Inference | None:
    """Return the inference between two times, or None if they share no field.

    An ambiguous date agrees if any of its readings does.
    """
    relations = {
        relation
        for given in text.readings
        for claimed in hypothesis.readings
        if (relation := _relation(given, text.bound, claimed, hypothesis.bound))
    }
    if not relations:
        return None
    relation = min(relations, key=lambda found: (not found.entails, found.contradicts, found))
    if relation.entails:
        return Inference(relation, _REASONS[relation], 0.95 if len(relations) == 1 else 0.7)
    return Inference(relation, _REASONS[relation], 0.9)


def _relation(given: Reading, given_bound: str, claimed: Reading, claimed_bound: str) -> Relation | None:
    if given.keys().isdisjoint(claimed):
        return None
    if given_bound in _ORDERED or claimed_bound in _ORDERED:
        fields = [field for field in _CALENDAR if field[0] in given or field[0] in claimed]
        if fields and fields[0][0] in given and fields[0][0] in claimed:
            return interval_relation(
                _interval(given, given_bound, fields), _interval(claimed, claimed_bound, fields)
            )
        if given_bound != claimed_bound:
            return (
                Relation.EXCLUSION if given == claimed and "by" not in (given_bound, claimed_bound) else None
            )
    relations = {interval_relation(given[f], claimed[f]) if f in given else Relation.REVERSE for f in claimed}
    if given_bound == "throughout" and Relation.REVERSE in relations and claimed.keys() == {"year"}:
        ends = dict(zip(("since", "until"), given["year"], strict=True))
        agrees = claimed_bound not in ends or claimed["year"] == (ends[claimed_bound],) * 2
        return Relation.FORWARD if agrees else Relation.INDEPENDENT
    if Relation.EXCLUSION in relations:
        # What has held since 1990 also held in 1995.
        return Relation.EXCLUSION if given_bound == claimed_bound or given_bound == "throughout" else None
    if {given_bound, claimed_bound} == {"since", "until"}:
        return Relation.INDEPENDENT
    if not all(relation.entails for relation in relations):
        return Relation.REVERSE if Relation.INDEPENDENT not in relations else Relation.INDEPENDENT
    return Relation.EQUIVALENT if given == claimed else Relation.FORWARD


def _interval(reading: Reading, bound: str, fields: list[tuple[str, tuple[int, int]]]) -> tuple[float, float]:
    """Return the first and last step of the finest field, counted from the start of the coarsest."""
    first = last = 0
    for field, (least, most) in fields:
        low, high = reading.get(field, (least, most))
        first, last = (
            total * (most - least + 1) + step - least for total, step in ((first, low), (last, high))
        )
    return {
        "before": (-math.inf, first - 1),
        "by": (-math.inf, last),
        "after": (last + 1, math.inf),
    }.get(bound, (first, last))
