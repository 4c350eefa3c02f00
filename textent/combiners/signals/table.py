"""Every signal of a set of pairs. None depends on a label, so they are worked out once for all folds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from weakref import WeakKeyDictionary

import numpy as np

from textent.analysis.alignment.search import align
from textent.analysis.facts import analyse
from textent.annotation.corpus import AnnotatedPairs
from textent.combiners.logic import proofs
from textent.combiners.proof import ProofStatus
from textent.combiners.signals.coverage import coverage_signals, order_signals
from textent.combiners.signals.differences import difference_signals, gap_signals
from textent.combiners.signals.distances import distance_signals
from textent.combiners.signals.matches import WordMatches, matches_of
from textent.combiners.signals.signal import AGAINST, EITHER, FOR, STRONGLY, Signal, SignalColumn, columns_of
from textent.edits import Edit
from textent.engines.engine import NEGATIVE, POSITIVE, Judgement
from textent.rules.book import RuleBook
from textent.runtime.arrays import Floats

DISTANCE_LEANING = STRONGLY * AGAINST
_OF_PROOFS = {
    ProofStatus.PROVED: ("a proof", STRONGLY**2 * FOR),
    ProofStatus.DISPROVED: ("a proof of contradiction", STRONGLY * AGAINST),
}
_WELL_COVERED = (0.5, 0.9)
"""The coverage at which a hypothesis begins to count as covered, and at which it wholly does."""
_LIKELY = 0.7
_by_pairs: WeakKeyDictionary[AnnotatedPairs, dict[RuleBook, dict[str, SignalColumn]]] = WeakKeyDictionary()


def pair_signals(pairs: AnnotatedPairs, book: RuleBook) -> dict[str, SignalColumn]:
    """From the text as it was before any engine rewrote it."""
    by_book = _by_pairs.setdefault(pairs, {})
    if book not in by_book:
        by_pair = (_of_pair(matches, pairs.parsed, book) for matches in matches_of(pairs, book))
        columns = columns_of(by_pair, len(pairs))
        by_book[book] = columns | _one_difference_signals(columns, len(pairs))
    return by_book[book]


def engine_signals(judgements: Sequence[Judgement]) -> dict[str, SignalColumn]:
    """Kept with the last measurement, which stands for all that led to it."""
    kept = judgements[-1].measurement.derived
    if "engine_signals" not in kept:
        untrained = [replace(each.engine).judge(each.measurement) for each in judgements]
        found = {name: column for each in untrained for name, column in _of_engine(each).items()}
        statuses = np.array([proof.status for proof in proofs(untrained)])
        edits = [
            [
                edit
                for each in untrained
                if each.engine.abstains
                for edit in each.measurement.finding(index).edits
            ]
            for index in range(len(statuses))
        ]
        found |= columns_of(map(_of_all_edits, edits), len(edits))
        for status, (name, leaning) in _OF_PROOFS.items():
            found[name] = SignalColumn(leaning, (statuses == status) * 1.0)
        kept["engine_signals"] = found
    return dict(kept["engine_signals"])


def joint_signals(columns: Mapping[str, SignalColumn], size: int) -> dict[str, SignalColumn]:
    """What falls short of a proof: most of the hypothesis is covered, and one edit or nothing speaks against it."""
    of = partial(_values, columns, size)
    covered = np.interp(of("coverage"), _WELL_COVERED, (0, 1))
    against = sum(map(of, ("a clash", "a likely doubt", "an antonym", "matches denied on one side")))
    is_clear = (against == 0) * of("every name, time and amount found")
    return {
        "covered, with nothing against it": SignalColumn(STRONGLY * FOR, covered * is_clear),
        "covered, but for one clash": SignalColumn(
            STRONGLY * AGAINST, covered * of("a clash") * (1 - of("several clashes"))
        ),
    }


def _one_difference_signals(columns: Mapping[str, SignalColumn], size: int) -> dict[str, SignalColumn]:
    of = partial(_values, columns, size)
    covered = np.interp(of("coverage"), _WELL_COVERED, (0, 1))
    negated, opposed = of("a negation on one side"), of("an antonym")
    replaced = 3 * of("word pairs kept") * of("missing words whose role another has")
    return {
        "covered, but for a negation": SignalColumn(AGAINST, covered * negated * (1 - opposed)),
        "covered, but for an antonym": SignalColumn(AGAINST, covered * opposed * (1 - negated)),
        "the same wording round another word": SignalColumn(AGAINST, replaced),
    }


def _values(columns: Mapping[str, SignalColumn], size: int, name: str) -> Floats:
    return columns[name].values if name in columns else np.zeros(size)


def _of_all_edits(edits: Sequence[Edit]) -> Iterator[Signal]:
    clashes = sum([edit.relation.contradicts for edit in edits])
    doubts = [edit for edit in edits if not (edit.relation.entails or edit.relation.contradicts)]
    yield "a clash", EITHER, clashes > 0
    yield "several clashes", EITHER, clashes > 1
    yield "a likely doubt", EITHER, any(edit.probability >= _LIKELY for edit in doubts)


def _of_pair(matches: WordMatches, parsed: bool, book: RuleBook) -> Iterator[Signal]:
    if not (matches.weights and matches.said.content):
        return
    yield from coverage_signals(matches)
    text, hypothesis, aligned = matches.text, matches.hypothesis, {}
    if parsed and matches.is_english:
        alignments = align(text, hypothesis, book)
        aligned = {h: t for alignment in alignments for h, t in alignment.words.items()}
        yield from difference_signals(alignments)
        yield from gap_signals(alignments, analyse(hypothesis), matches)
        yield from distance_signals(matches, analyse(text), analyse(hypothesis))
    if matches.places:
        yield from order_signals(matches, aligned)


def _of_engine(judgement: Judgement) -> dict[str, SignalColumn]:
    name, measurement, size = judgement.engine.name, judgement.measurement, len(judgement.outcomes)
    if judgement.engine.abstains:
        found = columns_of((_of_edits(judgement, index) for index in range(size)), size, name)
    else:
        found = {f"{name}: distance": SignalColumn(DISTANCE_LEANING, measurement.distances, name)}
    if len(measurement.signals) > 1 or judgement.engine.abstains:
        for signal in measurement.signals.keys() - {"entailing", "contradicting"}:
            found[f"{name}: {signal}"] = SignalColumn(EITHER, measurement.signals[signal], name)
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
