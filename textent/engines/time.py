"""Dates in any spelling and at any granularity, times of day, and before and after."""

from dataclasses import dataclass

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.passage import ROOT, Passage
from textent.edits import Relation
from textent.engines.engine import Finding
from textent.engines.facts.comparisons import SHAKY, Comparison, Link, finding_of, same_words
from textent.engines.facts.ordering import compare_orders
from textent.engines.facts.periods import compare_times
from textent.engines.facts.phrases import meanings
from textent.engines.facts.slots import Fit, fit_of, nearest, predicate_of
from textent.engines.facts.times import Time, times_in
from textent.engines.specialised import SpecialisedEngine


@dataclass(kw_only=True)
class TimeEngine(SpecialisedEngine):
    name = "time"
    span = 0.5
    needs_parse = True
    english_only = True

    def examine(self, pair: AnnotatedPair) -> Finding:
        claimed = times_in(pair.hypothesis)
        given = times_in(pair.text) if claimed else []
        comparisons = [self._compare(pair, nearest(pair, given, claim.span), claim) for claim in claimed]
        return finding_of(pair, comparisons if any(comparisons) else compare_orders(pair))

    def _compare(self, pair: AnnotatedPair, given: list[Time], claim: Time) -> Comparison | None:
        if len(given) == 1 and same_words(pair, given[0].span, claim.span):
            return None
        if lived := _from_lifetime(pair, given, claim):
            return lived
        candidates = [
            (fit_of(pair, time.span, claim.span, self.rule_book), time, link)
            for time in given
            if (link := compare_times(time, claim))
        ]
        candidates.sort(key=lambda candidate: -candidate[0].score)
        agreeing = next((c for c in candidates if c[2].relation.entails), None)
        rival = next((c for c in candidates if not c[2].relation.entails and _same_event(c[0])), None)
        if agreeing and rival and rival[0].score > agreeing[0].score + 1.4:
            agreeing = None
        if chosen := agreeing or rival:
            _, time, link = chosen
            if same_words(pair, time.span, claim.span):
                return None
            return Comparison(
                _with_preposition(pair.text, time), _with_preposition(pair.hypothesis, claim), link
            )
        # A part of the day, or that it was yesterday, is often only implied.
        present = all(pair.hypothesis[h].lemma in pair.text.positions_by_lemma for h in claim.span)
        doubtful = present or claim.readings[0].keys().isdisjoint(("year", "month", "weekday"))
        link = Link(Relation.REVERSE, "the text gives no such time", SHAKY if doubtful else 0.9)
        return Comparison((), claim.span, link)


def _from_lifetime(pair: AnnotatedPair, given: list[Time], claim: Time) -> Comparison | None:
    text, hypothesis = pair.text, pair.hypothesis
    verb = predicate_of(hypothesis, claim.span[-1])
    if verb == ROOT or not (end := meanings("times", "life").get(hypothesis[verb].lemma)):
        return None
    subjects = {hypothesis[h].lemma for h in hypothesis.dependents(verb, "nsubj", "nsubjpass")}
    for time in given:
        start = time.span.start
        if (
            time.bound == "throughout"
            and start > 1
            and text[start - 1].form == "("
            and text[start - 2].lemma in subjects
        ):
            year = time.readings[0]["year"][end == "last"]
            if link := compare_times(Time(time.span, ({"year": (year, year)},), ""), claim):
                return Comparison(time.span, sorted([verb, *claim.span]), link, rewrites=False)
    return None


def _with_preposition(passage: Passage, time: Time) -> range:
    start = time.span.start
    start -= start > 0 and passage[start - 1].lemma in ("the", "a")
    located = start > 0 and passage[start - 1].lemma in ("in", "on", "at", "during")
    return range(start - 1, time.span.stop) if located else time.span


def _same_event(fit: Fit) -> bool:
    return fit.framed or fit.share >= (0.5 if fit.predicate else 0.85)
