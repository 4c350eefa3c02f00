"""A training set and a test set, checked and ready for a run."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from textent.corpora.named_sets import RTE_SETS, Split, file_split, named_split, set_names
from textent.corpora.normalising import normalised
from textent.corpora.options import AUTOMATIC, ReadOptions, column_option
from textent.errors import DataError, SettingError
from textent.labels import Label
from textent.pairs import Pair
from textent.resources.user_files import user_path

Paths = str | Path | Sequence[str | Path] | None


@dataclass(frozen=True)
class Dataset:
    name: str
    train: list[Pair]
    """Only labelled pairs. In a two-way task, the gold labels of both splits are made two-way."""
    test: list[Pair] | None
    """None if there is no test set, in which case a run cross-validates."""
    ways: int
    digests: dict[str, str]
    """A hash of each split's pairs."""
    sources: dict[str, str]
    notes: list[str]
    """Caveats to show beside the scores."""


def dataset_from(settings: Mapping[str, Any]) -> Dataset:
    """Return the data set that the `data` node of a run's config describes."""
    name, train, test, ways = (settings.get(key) for key in ("name", "train", "test", "ways"))
    return load_dataset(name, train, test, ways, ReadOptions.from_settings(settings))


def load_dataset(
    name: str | None = None,
    train: Paths = None,
    test: Paths = None,
    ways: int | None = None,
    options: ReadOptions = AUTOMATIC,
) -> Dataset:
    """Return a named set, the user's files, or one split of each. `options` apply to the user's files only."""
    if ways not in (None, 2, 3):
        raise SettingError(f"data.ways must be 2 or 3, not {ways!r}.")
    files = {"train": _paths(train), "test": _paths(test)}
    name = name or "demo"
    named = None if files["train"] and (name == "demo" or files["test"]) else name
    if named in RTE_SETS:
        ways = ways or 2
    splits: dict[str, Split] = {}
    for split, paths in files.items():
        if paths:
            splits[split] = file_split(paths, options)
        elif named:
            splits[split] = named_split(named, split, ways)
    notes = list(dict.fromkeys(note for split in splits.values() for note in split.notes))
    ways = _resolved_ways(splits, ways, notes)
    pairs = {split: _with_ways(found.pairs, ways) for split, found in splits.items()}
    notes += _unlabelled_notes(pairs["train"]) + _overlap_notes(pairs["train"], pairs.get("test", []))
    pairs["train"] = [pair for pair in pairs["train"] if pair.gold is not None]
    _check_classes(pairs["train"], splits["train"].source)
    return Dataset(
        name=_name(name, files, splits),
        train=pairs["train"],
        test=pairs.get("test"),
        ways=ways,
        digests={split: _digest(found) for split, found in pairs.items()},
        sources={split: found.source for split, found in splits.items()},
        notes=notes,
    )


def _paths(given: Paths) -> list[Path]:
    if given is None or given == "":
        return []
    items = [given] if isinstance(given, str) or not isinstance(given, Sequence) else given
    return [user_path(str(item)) for item in items]


def _name(named: str, files: Mapping[str, list[Path]], splits: Mapping[str, Split]) -> str:
    """Return the data set's name. Scores are compared by name, so only an unchanged named set keeps its own."""
    taken = set_names()
    stems = (
        [f"own-{path.stem}" if path.stem in taken else path.stem for path in paths]
        for paths in files.values()
    )
    train, test = ("+".join(names) or named for names in stems)
    return (
        train
        if "test" not in splits or all(files.values()) or not any(files.values())
        else f"{train}-on-{test}"
    )


def _resolved_ways(splits: Mapping[str, Split], ways: int | None, notes: list[str]) -> int:
    labels = {name: {pair.gold for pair in split.pairs} for name, split in splits.items()}
    two_way = next((splits[name].source for name in splits if Label.NOT_ENTAILMENT in labels[name]), None)
    if ways == 3 and two_way:
        raise DataError(
            f"data.ways=3 needs three-way labels, but those of {two_way} do not tell contradiction from "
            "unknown. Use data.ways=2. If NO in your own file means contradiction, add "
            "data.labels=[NO:contradiction]."
        )
    if ways:
        return ways
    if Label.CONTRADICTION in labels["train"] and not two_way:
        return 3
    if any(Label.CONTRADICTION in found for found in labels.values()):
        cause = f"{two_way} has two-way labels" if two_way else "The training set has no contradiction"
        notes.append(f"{cause}, so contradiction and unknown both count as not_entailment.")
    return 2


def _with_ways(pairs: list[Pair], ways: int) -> list[Pair]:
    changed = {label for label in Label if label.for_ways(ways) is not label}
    return [pair._replace(gold=Label.NOT_ENTAILMENT) if pair.gold in changed else pair for pair in pairs]


def _check_classes(train: list[Pair], source: str) -> None:
    labels = {pair.gold for pair in train}
    if not labels:
        raise DataError(
            f"No pair in {source} has a gold label, so there is nothing to train on. Name the label column "
            f"with {column_option('label')}, or get verdicts without training from `textent predict`."
        )
    if len(labels) == 1:
        raise DataError(
            f"The training set {source} has one class only: every pair is labelled {labels.pop()}. "
            "Add pairs of another class."
        )


def _unlabelled_notes(train: list[Pair]) -> list[str]:
    count = sum(pair.gold is None for pair in train)
    return (
        [f"{count:,} of {len(train):,} training pairs have no gold label and were left out."] if count else []
    )


def _overlap_notes(train: list[Pair], test: list[Pair]) -> list[str]:
    def wording(pair: Pair) -> tuple[str, str]:
        return normalised(pair.text), normalised(pair.hypothesis)

    seen = {wording(pair) for pair in train if pair.gold is not None} if test else set()
    count = sum(wording(pair) in seen for pair in test)
    note = f"Training and test sets share pairs: {count:,} of the {len(test):,} test pairs are in both."
    return [note] if count else []


def _digest(pairs: list[Pair]) -> str:
    digest = hashlib.sha256()
    for pair in pairs:
        wording = pair.text.strip(), pair.hypothesis.strip()
        digest.update(json.dumps([*wording, pair.id, pair.gold, sorted(pair.extra.items())]).encode())
    return digest.hexdigest()[:16]
