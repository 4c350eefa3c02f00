"""Every signal of a set of pairs. None depends on a label, so they are worked out once for all folds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

from textent.annotation.corpus import AnnotatedPairs
from textent.combiners.combiner import CONTRADICTION, ENTAILMENT
from textent.combiners.logic import Logic
from textent.combiners.signals.coverage import coverage_signals
from textent.combiners.signals.layout import Layout
from textent.combiners.signals.matching import Matching, matchings
from textent.combiners.signals.predication import predication_signals
from textent.combiners.signals.signal import AGAINST, EITHER, FOR, STRONGLY, Column, Signal, columns_of
from textent.combiners.signals.structure import order_signals, tree_signals
from textent.engines.engine import NEGATIVE, POSITIVE, Judgement
from textent.rules.book import RuleBook

_by_pairs: WeakKeyDictionary[AnnotatedPairs, dict[RuleBook, dict[str, Column]]] = WeakKeyDictionary()


def pair_signals(pairs: AnnotatedPairs, book: RuleBook) -> dict[str, Column]:
    """From the text as it was before any engine rewrote it."""
    by_book = _by_pairs.setdefault(pairs, {})
    if book not in by_book:
        by_pair = (_of_pair(matching, pairs.parsed) for matching in matchings(pairs, book))
        by_book[book] = columns_of(by_pair, len(pairs))
    return by_book[book]


def engine_signals(judgements: Sequence[Judgement]) -> dict[str, Column]:
    """Kept with the last measurement, which stands for all that led to it."""
    kept = vars(judgements[-1].measurement)
    if "engine_signals" not in kept:
        untrained = [replace(each.engine).judge(each.measurement) for each in judgements]
        found = {name: column for each in untrained for name, column in _of_engine(each).items()}
        verdicts = Logic().decide(untrained).verdicts
        found["logic: entailment"] = Column(STRONGLY * FOR, (verdicts == ENTAILMENT) * 1.0)
        found["logic: contradiction"] = Column(STRONGLY * AGAINST, (verdicts == CONTRADICTION) * 1.0)
        kept["engine_signals"] = found
    return dict(kept["engine_signals"])


def _of_pair(matching: Matching, parsed: bool) -> Iterator[Signal]:
    if not (matching.weights and matching.said.content):
        return
    yield from coverage_signals(matching)
    if not matching.places:
        return
    layout = Layout(matching)
    yield from order_signals(matching, layout)
    if parsed:
        yield from tree_signals(matching, layout)
    if parsed and matching.is_english:
        yield from predication_signals(matching, layout)


def _of_engine(judgement: Judgement) -> dict[str, Column]:
    name, measurement, size = judgement.engine.name, judgement.measurement, len(judgement.outcomes)
    if judgement.engine.abstains:
        found = columns_of((_of_edits(judgement, index) for index in range(size)), size, name)
    else:
        found = {f"{name}: distance": Column(STRONGLY * AGAINST, measurement.distances, name)}
    if len(measurement.signals) > 1 or judgement.engine.abstains:
        for signal in measurement.signals.keys() - {"entailing", "contradicting"}:
            found[f"{name}: {signal}"] = Column(EITHER, measurement.signals[signal], name)
    return found


def _of_edits(judgement: Judgement, index: int) -> Iterator[Signal]:
    """Of several edits of one kind, the likeliest comes last, and stands."""
    name, edits = judgement.engine.name, judgement.measurement.finding(index).edits
    if not edits and judgement.outcomes[index] in (POSITIVE, NEGATIVE):
        yield (
            (f"{name}: supports", FOR, 1)
            if judgement.outcomes[index] == POSITIVE
            else (f"{name}: contradicts", AGAINST, 1)
        )
    for edit in sorted(edits, key=lambda edit: edit.probability):
        if edit.relation.entails:
            yield f"{name}: supports", FOR, edit.probability**2
        else:
            yield (
                f"{name}: {'contradicts' if edit.relation.contradicts else 'doubts'}",
                AGAINST,
                edit.probability**2,
            )
