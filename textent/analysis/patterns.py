"""Find the two sides of a pattern rule in a text and a hypothesis."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from textent.analysis.roles import RoleGraph, graph_of
from textent.annotation.dependencies import MODIFIER, OBJECT, PARTICLE, ROLES, SUBJECT
from textent.annotation.passage import ROOT, Passage
from textent.rules.patterns import PatternRule
from textent.rules.patterns_notation import DESCRIBES, LABELS, Node
from textent.rules.rule import Match, Rule


class Binding(NamedTuple):
    variables: dict[str, int]
    anchors: tuple[int, ...]
    """The pattern's head, and then the words that it names."""


class Instance(NamedTuple):
    """A pattern's two sides, found in a text and a hypothesis."""

    rule: Rule
    text: Binding
    hypothesis: Binding
    engine: str


def matches(pattern: PatternRule, text: Passage, hypothesis: Passage) -> list[Match]:
    found = (
        Match(rule, tuple(sorted(before.anchors)), tuple(sorted(after.anchors)))
        for rule, before, after, _ in instances(pattern, text, hypothesis)
        if _agree(text, before, hypothesis, after)
    )
    return list(dict.fromkeys(found))


def instances(pattern: PatternRule, text: Passage, hypothesis: Passage) -> Iterator[Instance]:
    """Yield each place where both sides are found, whether or not their variables agree."""
    for rule, left, right in pattern.readings:
        if (left.variable or not left.lemmas.isdisjoint(text.positions_by_lemma)) and (
            wanted := list(_bindings(right, hypothesis))
        ):
            for before in _bindings(left, text):
                yield from (Instance(rule, before, after, pattern.engine) for after in wanted)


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
        """Yield the instances in the order of the patterns."""
        heads = self._by_head.keys() & (*hypothesis.positions_by_lemma, "") if self._by_head else ()
        for rank in sorted({rank for head in heads for rank in self._by_head[head]}):
            yield from instances(self._patterns[rank], text, hypothesis)


def _bindings(side: Node, passage: Passage) -> Iterator[Binding]:
    positions = passage.positions_by_lemma
    heads = [head for lemma in side.lemmas & positions.keys() for head in positions[lemma]]
    for head in range(len(passage)) if side.variable else sorted(heads):
        yield from _bind(side, head, graph_of(passage), Binding({}, (head,)))


def _bind(node: Node, word: int, graph: RoleGraph, binding: Binding) -> list[Binding]:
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


def _fillers(graph: RoleGraph, head: int, role: str) -> list[tuple[int, tuple[int, ...]]]:
    """Return the words that fill a role, each with the preposition that marks it."""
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


def _marker(graph: RoleGraph, word: int) -> tuple[int, ...]:
    token = graph.tokens[graph.first_conjunct(word)]
    return (token.head,) if token.dep == "pobj" else ()


def _agree(text: Passage, before: Binding, hypothesis: Passage, after: Binding) -> bool:
    """Return whether shared variables name the same thing, and those of the hypothesis alone something new."""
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
