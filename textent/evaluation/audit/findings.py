"""The audit of a training set and a test set. Pairs are named by their ids."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from textent.corpora.normalising import without_punctuation
from textent.evaluation.audit.copies import NearCopyIndex
from textent.evaluation.audit.giveaways import Baseline, Giveaway, giveaway_words, hypothesis_only
from textent.evaluation.audit.label_errors import label_probabilities
from textent.labels import Label, labels_for
from textent.learning.training import assign_folds
from textent.neural.scorer import NeuralScorer
from textent.pairs import Pair
from textent.runtime.arrays import Integers


@dataclass
class NearCopy:
    ids: tuple[str, str]
    similarity: float


@dataclass
class Conflict:
    ids: list[str]
    labels: list[Label]


@dataclass
class LikelyError:
    id: str
    label: Label
    suggested: Label
    doubt: float
    """1 minus the probability of its label. It ranks the pairs, and is not calibrated."""
    text: str
    hypothesis: str


@dataclass
class SetAudit:
    pairs: int
    labels: dict[str, int]
    copies: list[list[str]]
    near_copies: list[NearCopy]
    conflicts: list[Conflict]
    likely_errors: list[LikelyError] | None
    """The most doubtful come first. None if there were too few labels to check."""


@dataclass
class Leak:
    train: list[str]
    test: list[str]
    labels_differ: bool
    similarity: float = 1.0


@dataclass
class SplitOverlap:
    leaks: list[Leak]
    near_leaks: list[Leak]
    shared_texts: list[str]
    """The other test pairs whose text is also a training pair's."""


@dataclass
class Audit:
    train: SetAudit
    test: SetAudit | None
    overlap: SplitOverlap | None
    hypothesis_only: Baseline | None
    """Scored on the test set if it has labels, and else by cross-validation."""
    cross_validated: bool
    giveaways: list[Giveaway]
    neural: bool
    """Whether a neural model helped to find the likely errors."""


class _PairSet:
    """A set's pairs in groups of copies."""

    def __init__(self, pairs: Sequence[Pair]) -> None:
        counts = Counter(pair.id for pair in pairs)
        self.pairs = [
            pair if counts[pair.id] == 1 else pair._replace(id=f"{pair.id} (pair {number})")
            for number, pair in enumerate(pairs, 1)
        ]
        self.groups: dict[tuple[str, str], list[Pair]] = {}
        for pair in self.pairs:
            wording = without_punctuation(pair.text), without_punctuation(pair.hypothesis)
            self.groups.setdefault(wording, []).append(pair)
        self.labelled = [pair for pair in self.pairs if pair.gold]
        self.ways = _ways(self.labelled)

    @cached_property
    def folds(self) -> Integers:
        """The fold of each labelled pair. Pairs that share a text, as copies do, share a fold."""
        wordings = {pair.id: wording for wording, group in self.groups.items() for pair in group}
        bare_pairs = [Pair(*wordings[pair.id]) for pair in self.labelled]
        return assign_folds(bare_pairs, _codes(self.labelled, self.ways), seed=0)

    @cached_property
    def without_copies(self) -> list[Pair]:
        """The first labelled pair of each group."""
        firsts = (next((pair for pair in group if pair.gold), None) for group in self.groups.values())
        return [pair for pair in firsts if pair]


def audit(
    train: Sequence[Pair], test: Sequence[Pair] | None, scorers: Sequence[NeuralScorer], language: str = "en"
) -> Audit:
    """Return the findings on both sets. With no scorers, wrong labels are detected from word overlap and negation."""
    sets = [_PairSet(pairs) for pairs in (train, test) if pairs is not None]
    wordings = [wording for each in sets for wording in each.groups]
    groups = [group for each in sets for group in each.groups.values()]
    index = NearCopyIndex([text for text, _ in wordings], [hypothesis for _, hypothesis in wordings])
    rows = np.split(np.arange(len(groups)), [len(sets[0].groups)])
    audits = [
        _set_audit(each, _near_copies(index, own, groups), _likely_errors(each, scorers, language))
        for each, own in zip(sets, rows, strict=False)
    ]
    training, testing = sets[0], sets[1] if sets[1:] else None
    overlap = _overlap(training, testing, index, rows, groups) if testing else None
    held_out = testing.labelled if testing else []
    originals, ways = training.without_copies, training.ways
    giveaways = giveaway_words(
        [pair.hypothesis for pair in originals],
        _codes(originals, ways),
        labels_for(ways),
        [pair.id for pair in originals],
    )
    baseline = _baseline(training, held_out) if training.labelled else None
    return Audit(
        audits[0], audits[1] if testing else None, overlap, baseline, not held_out, giveaways, bool(scorers)
    )


def _set_audit(pairs: _PairSet, near_copies: list[NearCopy], errors: list[LikelyError] | None) -> SetAudit:
    copies = [group for group in pairs.groups.values() if len(group) > 1]
    conflicts = [
        Conflict([pair.id for pair in group if pair.gold], [pair.gold for pair in group if pair.gold])
        for group in copies
        if _labels_differ(group)
    ]
    labels = dict(Counter(str(pair.gold or "unlabelled") for pair in pairs.pairs).most_common())
    return SetAudit(len(pairs.pairs), labels, list(map(_ids, copies)), near_copies, conflicts, errors)


def _near_copies(index: NearCopyIndex, rows: Integers, groups: Sequence[list[Pair]]) -> list[NearCopy]:
    found = {(min(row, other), max(row, other)): near for row, other, near in index.nearest(rows, rows)}
    return [
        NearCopy((groups[first][0].id, groups[second][0].id), similarity)
        for (first, second), similarity in sorted(found.items(), key=lambda item: (-item[1], item[0]))
    ]


def _overlap(
    train: _PairSet,
    test: _PairSet,
    index: NearCopyIndex,
    rows: Sequence[Integers],
    groups: Sequence[list[Pair]],
) -> SplitOverlap:
    def leak(seen: list[Pair], tested: list[Pair], similarity: float = 1.0) -> Leak:
        return Leak(_ids(seen), _ids(tested), _labels_differ([*seen, *tested]), similarity)

    leaks = [
        leak(train.groups[wording], group)
        for wording, group in test.groups.items()
        if wording in train.groups
    ]
    unseen = rows[1][[wording not in train.groups for wording in test.groups]]
    matches = sorted(index.nearest(unseen, rows[0]), key=lambda match: -match.similarity)
    near_leaks = [leak(groups[other][:1], groups[row], similarity) for row, other, similarity in matches]
    texts = {text for text, _ in train.groups}
    leaked = {name for each in (*leaks, *near_leaks) for name in each.test}
    sharing = [pair.id for (text, _), group in test.groups.items() if text in texts for pair in group]
    return SplitOverlap(leaks, near_leaks, [name for name in sharing if name not in leaked])


def _baseline(train: _PairSet, test: Sequence[Pair]) -> Baseline | None:
    pairs, size = [*train.labelled, *test], len(train.labelled)
    if test:
        splits = [(np.arange(size), np.arange(size, len(pairs)))]
    else:
        folds = train.folds
        splits = [(np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)) for fold in np.unique(folds)]
    return hypothesis_only([pair.hypothesis for pair in pairs], _codes(pairs, _ways(pairs)), splits)


def _likely_errors(
    pairs: _PairSet, scorers: Sequence[NeuralScorer], language: str
) -> list[LikelyError] | None:
    labelled, labels = pairs.labelled, labels_for(pairs.ways)
    if not labelled:
        return None
    gold = _codes(labelled, pairs.ways)
    probabilities = label_probabilities(labelled, gold, pairs.ways, pairs.folds, scorers, language)
    if probabilities is None:
        return None
    doubts, suggested = 1 - probabilities[np.arange(len(gold)), gold], probabilities.argmax(axis=1)
    return [
        LikelyError(pair.id, pair.gold, labels[suggested[row]], round(float(doubts[row]), 4), *pair[:2])
        for row in np.argsort(-doubts, kind="stable").tolist()
        if suggested[row] != gold[row] and (pair := labelled[row]).gold
    ]


def _ways(pairs: Iterable[Pair]) -> int:
    labels = {pair.gold for pair in pairs}
    return 3 if Label.CONTRADICTION in labels and Label.NOT_ENTAILMENT not in labels else 2


def _codes(pairs: Sequence[Pair], ways: int) -> Integers:
    labels = labels_for(ways)
    return np.array([labels.index(pair.gold.for_ways(ways)) for pair in pairs if pair.gold], np.int64)


def _labels_differ(pairs: Sequence[Pair]) -> bool:
    ways = _ways(pairs)
    return len({pair.gold.for_ways(ways) for pair in pairs if pair.gold}) > 1


def _ids(pairs: Sequence[Pair]) -> list[str]:
    return [pair.id for pair in pairs]
