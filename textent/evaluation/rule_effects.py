"""What each rule of a file does to a model's verdicts on labelled pairs."""

import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from textent.builtin import with_rules
from textent.errors import DataError, SettingError
from textent.evaluation.comparison import Change
from textent.labels import Label
from textent.model import Model
from textent.pairs import Pair
from textent.rules.book import rule_sources
from textent.rules.entries import RuleEntry, read_entries, write_entries
from textent.verdicts import Prediction

_REMARK = re.compile(r", | \(|$")
"""Matches where a remark may start in an edit's `rule`, as in "a ⇒ b, but not the reverse"."""


@dataclass
class Effect:
    rule: str
    fired: list[str] = field(default_factory=list)
    """The ids of the pairs in which an edit rests on the rule."""
    fixed: list[Change] = field(default_factory=list)
    broke: list[Change] = field(default_factory=list)


@dataclass
class RuleEffects:
    pairs: int
    """The number of labelled pairs. Others are left out."""
    ways: int
    right_before: int
    right_after: int
    rules: list[Effect]
    """The rules that fired, in the file's order."""
    never_fired: list[str]
    unattributed: Effect
    """The verdicts that the file changed though no edit names one of its rules."""
    still_wrong: list[Change]


def rule_effects(model: Model, file: Path, given: Sequence[Pair]) -> RuleEffects:
    entries, pairs = read_entries(file), [pair for pair in given if pair.gold is not None]
    if not pairs:
        raise DataError(
            "No pair has a gold label, so the effect of a rule cannot be measured. Add a label column."
        )
    own = [
        source for engine in model.cascade.engines for source in rule_sources(getattr(engine, "rules", []))
    ]
    if any(isinstance(source, Path) and source.name == file.name for source in own):
        raise SettingError(
            f"The model already has a rule file named {file.name}, and their edits could not be told apart. "
            "Choose a model without it, or rename the file."
        )
    ways = 2 if any(pair.gold is Label.NOT_ENTAILMENT for pair in pairs) else model.ways
    predictions = with_rules(model, file).explain(pairs)
    changes = [
        Change(
            pair.id,
            pair.hypothesis,
            *(label.for_ways(ways) for label in (pair.gold, first, then.label) if label),
        )
        for pair, first, then in zip(pairs, model.predict(pairs), predictions, strict=True)
    ]
    by_wording = _by_wording(entries)
    fired = [list(dict.fromkeys(_entries_in(each, file.name, by_wording))) for each in predictions]
    effects, unattributed = {entry: Effect(str(entry)) for entry in entries}, Effect("no rule shown")
    for pair, some in zip(pairs, fired, strict=True):
        for entry in some:
            effects[entry].fired.append(pair.id)
    flipped = [
        row
        for row, each in enumerate(changes)
        if (each.verdict is each.gold) != (each.first_verdict is each.gold)
    ]
    needed = _needed(model, pairs, changes, fired, [row for row in flipped if len(fired[row]) > 1], ways)
    for row in flipped:
        for effect in [effects[entry] for entry in needed.get(row) or fired[row]] or [unattributed]:
            (effect.fixed if changes[row].verdict is changes[row].gold else effect.broke).append(changes[row])
    return RuleEffects(
        len(pairs),
        ways,
        sum(each.first_verdict is each.gold for each in changes),
        sum(each.verdict is each.gold for each in changes),
        [effect for effect in effects.values() if effect.fired],
        [effect.rule for effect in effects.values() if not effect.fired],
        unattributed,
        [each for each in changes if each.gold not in (each.first_verdict, each.verdict)],
    )


def _by_wording(entries: Sequence[RuleEntry]) -> dict[str, RuleEntry]:
    """Return each rule by the wording that edits give it. On a clash the likelier rule wins, and then the first."""
    found: dict[str, RuleEntry] = {}
    for entry in sorted(entries, key=lambda entry: -entry.rule.probability):
        for wording in entry.wordings():
            found.setdefault(wording, entry)
    return found


def _entries_in(
    prediction: Prediction, source: str, by_wording: Mapping[str, RuleEntry]
) -> Iterator[RuleEntry]:
    claims = [claim.prediction for claim in prediction.claims if claim.prediction] or [prediction]
    edits = (edit for each in claims for result in each.results for edit in result.edits)
    for rule in (edit.rule for edit in edits if edit.source == source):
        openings = [rule[: remark.start()] for remark in _REMARK.finditer(rule)]
        yield from [by_wording[opening] for opening in openings if opening in by_wording][-1:]


def _needed(
    model: Model,
    pairs: Sequence[Pair],
    changes: Sequence[Change],
    fired: Sequence[Sequence[RuleEntry]],
    rows: Sequence[int],
    ways: int,
) -> dict[int, list[RuleEntry]]:
    """Return, for each of these pairs, the rules without which its verdict would change."""
    in_use = dict.fromkeys(entry for row in rows for entry in fired[row])
    needed: dict[int, list[RuleEntry]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        others = Path(scratch, "others.yaml")
        for entry in in_use:
            affected = [row for row in rows if entry in fired[row]]
            write_entries(others, (other for other in in_use if other != entry))
            labels = with_rules(model, others).predict([pairs[row] for row in affected])
            for row, label in zip(affected, labels, strict=True):
                if label.for_ways(ways) is not changes[row].verdict:
                    needed.setdefault(row, []).append(entry)
    return needed
