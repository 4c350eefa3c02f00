"""The rules of a user's file as they were written, with one entry for a rule that holds both ways."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from textent.annotation.tokeniser import split_words
from textent.rules.files import read_rule_file
from textent.rules.patterns import PatternRule
from textent.rules.rule import Kind, Rule


class RuleEntry(NamedTuple):
    rule: Rule
    both_ways: bool
    engine: str | None = None
    """A pattern's engine. A rule between words has none."""

    def __str__(self) -> str:
        two_way = "⇎" if self.rule.kind is Kind.CONTRADICTION else "⇔"
        return (
            f"{self.rule.text} {two_way if self.both_ways else self.rule.kind.arrow} {self.rule.hypothesis}"
        )

    def wordings(self) -> list[str]:
        """Return how an edit names the rule, in each direction."""
        sides = [self.rule.text, self.rule.hypothesis]
        text, hypothesis = sides if self.engine else (" ".join(split_words(side)) for side in sides)
        arrow = self.rule.kind.arrow
        return [f"{text} {arrow} {hypothesis}", *[f"{hypothesis} {arrow} {text}"] * self.both_ways]


def read_entries(path: Path) -> list[RuleEntry]:
    return list(dict.fromkeys(_entries(read_rule_file(path))))


def write_entries(path: Path, entries: Iterable[RuleEntry]) -> None:
    """Write a YAML rule file."""
    rules = [
        {
            "text": rule.text,
            "hypothesis": rule.hypothesis,
            "sign": "-" if rule.kind is Kind.CONTRADICTION else "+",
            "probability": rule.probability,
            "both_ways": both_ways,
        }
        | ({"engine": engine} if engine else {})
        for rule, both_ways, engine in entries
    ]
    path.write_text(json.dumps({"rules": rules}, ensure_ascii=False), "utf-8")


def _entries(rules: Iterable[Rule | PatternRule]) -> Iterator[RuleEntry]:
    """Yield an entry for each rule. The readers give a two-way word rule as two in a row, which are joined here."""
    waiting: Rule | None = None
    for rule in rules:
        if waiting and isinstance(rule, Rule) and _is_reverse(rule, waiting):
            yield RuleEntry(waiting, True)
            waiting = None
            continue
        if waiting:
            yield RuleEntry(waiting, False)
        waiting = rule if isinstance(rule, Rule) else None
        if isinstance(rule, PatternRule):
            yield RuleEntry(rule.readings[0][0], len(rule.readings) > 1, rule.engine)
    if waiting:
        yield RuleEntry(waiting, False)


def _is_reverse(rule: Rule, first: Rule) -> bool:
    reverse = Rule(first.hypothesis, first.text, first.kind, first.probability, first.source)
    return rule == reverse and rule.kind is not Kind.HYPERNYM
