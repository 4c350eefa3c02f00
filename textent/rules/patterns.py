"""Rules between dependency patterns with variables, such as "X acquires Y => X owns Y"."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from textent.annotation.graph import MODIFIER, OBJECT, PARTICLE, ROLES, SUBJECT, Graph, graph_of
from textent.annotation.passage import ROOT, Passage
from textent.errors import DataError
from textent.rules.patterns_notation import DESCRIBES, LABELS, VARIABLE, Node, read_side
from textent.rules.rule import Kind, Match, Rule

ENGINES = ("syntax", "passive", "modal")
_KEYS = ("pattern", "text", "hypothesis", "sign", "probability", "both_ways", "engine")
_ARROWS = {"=>": ("+", False), "<=>": ("+", True), "=/>": ("-", False), "</>": ("-", True)}
"""The sign that each stands for, and whether it holds both ways."""
_ARROW = re.compile(f"({'|'.join(_ARROWS)})")


class Binding(NamedTuple):
    variables: dict[str, int]
    anchors: tuple[int, ...]
    """The pattern's head, and then the words that it names."""


class Instance(NamedTuple):
    """A pattern's two sides, found in a text and a hypothesis."""

    rule: Rule
    text: Binding
    hypothesis: Binding


def is_pattern(entry: Mapping[str, Any]) -> bool:
    """Whether an entry of a rule file says so, or has a variable that both sides share."""
    text, hypothesis = (set(VARIABLE.findall(str(entry.get(side)))) for side in ("text", "hypothesis"))
    return "pattern" in entry or bool(text & hypothesis)


@dataclass(frozen=True, eq=False)
class PatternRule:
    readings: tuple[tuple[Rule, Node, Node], ...]
    """The text's side and the hypothesis's. A rule that holds both ways has two."""
    engine: str
    text_lemmas: frozenset[str]
    """A text that lacks any of these cannot match."""

    @classmethod
    def parse(cls, entry: Mapping[str, Any], source: str) -> "PatternRule":
        """The reader of rule files has already checked `sign`, `probability` and `both_ways`."""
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
                raise DataError(f"In {rule}, {unbound[0]} is on the right only, so nothing says what it is")
            needed.append({min(node.lemmas) for node in before.nodes() if len(node.lemmas) == 1})
        return cls(tuple(readings), engine, frozenset(set.intersection(*needed)))

    def matches(self, text: Passage, hypothesis: Passage) -> list[Match]:
        found = (
            Match(rule, tuple(sorted(before.anchors)), tuple(sorted(after.anchors)))
            for rule, before, after in self.instances(text, hypothesis)
        )
        return list(dict.fromkeys(found))

    def instances(self, text: Passage, hypothesis: Passage) -> Iterator[Instance]:
        for rule, left, right in self.readings:
            if (left.variable or not left.lemmas.isdisjoint(text.positions_by_lemma)) and (
                wanted := list(_bindings(right, hypothesis))
            ):
                for before in _bindings(left, text):
                    for after in wanted:
                        if _agree(text, before, hypothesis, after):
                            yield Instance(rule, before, after)


class PatternIndex:
    """Many patterns, of which only those whose head the hypothesis has are tried."""

    def __init__(self, patterns: Sequence[PatternRule]) -> None:
        self._patterns = patterns
        self._by_head: dict[str, list[int]] = {}
        for rank, pattern in enumerate(patterns):
            for _, _, right in pattern.readings:
                for lemma in right.lemmas or ("",):
                    self._by_head.setdefault(lemma, []).append(rank)

    def instances(self, text: Passage, hypothesis: Passage) -> Iterator[Instance]:
        """In the order of the patterns."""
        heads = self._by_head.keys() & (*hypothesis.positions_by_lemma, "") if self._by_head else ()
        for rank in sorted({rank for head in heads for rank in self._by_head[head]}):
            yield from self._patterns[rank].instances(text, hypothesis)


def _sides(entry: Mapping[str, Any]) -> tuple[str, Kind, str, bool]:
    text, hypothesis = str(entry.get("text", "")), str(entry.get("hypothesis", ""))
    sign, both_ways = entry.get("sign", "+"), entry.get("both_ways", False)
    if "pattern" in entry:
        parts = _ARROW.split(str(entry["pattern"]))
        if len(parts) != 3 or entry.keys() & {"text", "hypothesis", "sign", "both_ways"}:
            raise DataError(
                f"Write a pattern as two sides round one arrow ({', '.join(_ARROWS)}), "
                "or else with the keys text, hypothesis, sign and both_ways"
            )
        text, arrow, hypothesis = parts
        sign, both_ways = _ARROWS[arrow]
    kind = Kind.CONTRADICTION if sign == "-" else Kind.SYNONYM if both_ways else Kind.HYPERNYM
    return text.strip(), kind, hypothesis.strip(), both_ways


def _bindings(side: Node, passage: Passage) -> Iterator[Binding]:
    positions = passage.positions_by_lemma
    heads = [head for lemma in side.lemmas & positions.keys() for head in positions[lemma]]
    for head in range(len(passage)) if side.variable else sorted(heads):
        yield from _bind(side, head, graph_of(passage), Binding({}, (head,)))


def _bind(node: Node, word: int, graph: Graph, binding: Binding) -> list[Binding]:
    token = graph.tokens[word]
    if node.variable:
        if binding.variables.get(node.variable, word) != word:
            return []
        binding = binding._replace(variables={**binding.variables, node.variable: word})
    elif token.lemma not in node.lemmas and token.form.lower() not in node.lemmas:
        return []
    elif word not in binding.anchors:
        binding = binding._replace(anchors=(*binding.anchors, word))
    bindings = [binding]
    for role, branch in node.branches:
        bindings = [
            extended
            for alternative in role.split("|")
            for filler, markers in _fillers(graph, word, alternative)
            for so_far in bindings
            for extended in _bind(branch, filler, graph, so_far._replace(anchors=so_far.anchors + markers))
        ]
        if not bindings:
            break
    return bindings


def _fillers(graph: Graph, head: int, role: str) -> list[tuple[int, tuple[int, ...]]]:
    """The words that fill a role, each with the preposition that marks it."""
    tokens = graph.tokens
    if role in LABELS:
        return [(child, ()) for child in graph.children[head] if tokens[child].dep == role]
    if role == DESCRIBES:
        described = [link.word for link in graph.descriptions(head)]
        if tokens[head].dep in ("amod", "compound") and tokens[head].head != ROOT:
            described.append(tokens[head].head)
        return [(word, ()) for word in described]
    if role in ROLES:
        return [(word, ()) for word in graph.fillers(head, role)]
    # Parsers often hang a preposition from the verb's object, or take it for a particle.
    objects = graph.fillers(head, OBJECT)
    found = [word for owner in (head, *objects) for word in graph.fillers(owner, role)]
    if role == "of":
        found += [word for word in graph.fillers(head, MODIFIER) if tokens[word].pos == "PROPN"]
    if tokens[head].dep in ("attr", "acomp"):
        found += graph.fillers(tokens[head].head, role)
    fillers = [(word, _marker(graph, word)) for word in found if word not in graph.fillers(head, SUBJECT)]
    particles = tuple(word for word in graph.fillers(head, PARTICLE) if tokens[word].lemma == role)
    return fillers + [(word, particles) for word in objects if particles]


def _marker(graph: Graph, word: int) -> tuple[int, ...]:
    token = graph.tokens[graph.first_conjunct(word)]
    return (token.head,) if token.dep == "pobj" else ()


def _agree(text: Passage, before: Binding, hypothesis: Passage, after: Binding) -> bool:
    """Shared variables name the same thing. One that only the hypothesis has names something new."""
    graph = graph_of(text)
    named = {variable: graph.names(word) for variable, word in before.variables.items()}
    for variable, word in after.variables.items():
        lemma = hypothesis[word].lemma
        if variable in named:
            if lemma not in named[variable]:
                return False
        elif any(lemma in names for names in named.values()):
            return False
    return True
