"""Rules between dependency patterns with variables, such as "X acquires Y => X owns Y"."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from textent.errors import DataError
from textent.rules.patterns_notation import VARIABLE, Node, read_side
from textent.rules.rule import Kind, Rule

ENGINES = ("syntax", "passive", "modal")
_KEYS = ("pattern", "text", "hypothesis", "sign", "probability", "both_ways", "engine")
_ARROWS = {"=>": ("+", False), "<=>": ("+", True), "=/>": ("-", False), "</>": ("-", True)}
"""The sign that each stands for, and whether it holds both ways."""
_ARROW = re.compile(f"({'|'.join(_ARROWS)})")


def is_pattern(entry: Mapping[str, Any]) -> bool:
    """Return whether an entry of a rule file says so, or has a variable that both sides share."""
    text, hypothesis = (set(VARIABLE.findall(str(entry.get(side)))) for side in ("text", "hypothesis"))
    return "pattern" in entry or bool(text & hypothesis)


@dataclass(frozen=True, eq=False)
class PatternRule:
    readings: tuple[tuple[Rule, Node, Node], ...]
    """The rule, the text's side and the hypothesis's side, for each direction in which the rule holds."""
    engine: str
    text_lemmas: frozenset[str]
    """A text that lacks any of these cannot match."""

    @classmethod
    def parse(cls, entry: Mapping[str, Any], source: str) -> "PatternRule":
        """Return the pattern in an entry whose `sign`, `probability` and `both_ways` have already been checked."""
        if unknown := [key for key in entry if key not in _KEYS]:
            raise DataError(f"A pattern has no key {unknown[0]!r}. Its keys are {', '.join(_KEYS)}")
        text, kind, hypothesis, both_ways = _sides(entry)
        engine = entry.get("engine", ENGINES[0])
        if engine not in ENGINES:
            raise DataError(f"A pattern's engine must be one of {', '.join(ENGINES)}, not {engine!r}")
        probability = entry.get("probability", 1.0)
        left, right = read_side(text), read_side(hypothesis)
        readings = [(Rule(text, hypothesis, kind, probability, source), left, right)]
        if both_ways:
            readings.append((Rule(hypothesis, text, kind, probability, source), right, left))
        needed = []
        for rule, before, after in readings:
            known, wanted = ({node.variable for node in side.nodes()} - {""} for side in (before, after))
            if not known & wanted:
                raise DataError(f"The sides of {rule} share no variable. Variables are the capitals V to Z")
            if kind is not Kind.CONTRADICTION and (unbound := sorted(wanted - known)):
                raise DataError(
                    f"In {rule}, {unbound[0]} is on the right only, so it matches nothing in the text"
                )
            needed.append({min(node.lemmas) for node in before.nodes() if len(node.lemmas) == 1})
        return cls(tuple(readings), engine, frozenset(set.intersection(*needed)))


def _sides(entry: Mapping[str, Any]) -> tuple[str, Kind, str, bool]:
    text, hypothesis = str(entry.get("text", "")), str(entry.get("hypothesis", ""))
    sign, both_ways = entry.get("sign", "+"), entry.get("both_ways", False)
    if "pattern" in entry:
        parts = _ARROW.split(str(entry["pattern"]))
        if len(parts) != 3 or entry.keys() & {"text", "hypothesis", "sign", "both_ways"}:
            raise DataError(
                f"Write a pattern as two sides with one arrow between them ({', '.join(_ARROWS)}), "
                "or else with the keys text, hypothesis, sign and both_ways"
            )
        text, arrow, hypothesis = parts
        sign, both_ways = _ARROWS[arrow]
    kind = Kind.CONTRADICTION if sign == "-" else Kind.SYNONYM if both_ways else Kind.HYPERNYM
    return text.strip(), kind, hypothesis.strip(), both_ways
