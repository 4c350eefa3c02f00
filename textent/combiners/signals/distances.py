"""Signals from how many facts apart the text holds the things that the hypothesis joins."""

from collections.abc import Iterable, Iterator

from textent.analysis.facts import IS, Analysis
from textent.annotation.dependencies import OBJECT, SUBJECT
from textent.annotation.passage import ROOT
from textent.combiners.signals.matches import WordMatches
from textent.combiners.signals.signal import AGAINST, FOR, Signal

_FAR = 6
"""Facts, at which two nodes count as unconnected."""
_NEAR = 2


def distance_signals(matches: WordMatches, text: Analysis, hypothesis: Analysis) -> Iterator[Signal]:
    """A distance is given as its excess over a usual one, so that 0 can stand for a pair that has none."""
    places: dict[int, set[int]] = {}
    weights: dict[int, float] = {}
    for h, found in matches.places.items():
        if (node := hypothesis.node_at[h]) != ROOT and (nodes := {text.node_at[t] for t in found} - {ROOT}):
            places.setdefault(node, set()).update(nodes)
            weights[node] = weights.get(node, 0) + matches.weights[h] * matches.strengths[h]
    in_text = {node: _steps_from(text, nodes) for node, nodes in places.items()}
    apart: dict[tuple[int, int], int] = {}
    detours: dict[tuple[int, int], int] = {}
    longest: dict[int, int] = {}
    for node in places:
        for other, steps in _steps_from(hypothesis, [node]).items():
            if other != node and other in places:
                apart[node, other] = min([in_text[node].get(t, _FAR) for t in places[other]])
                detours[node, other] = max(apart[node, other] - steps, 0)
                if steps <= 1:
                    longest[node] = max(longest.get(node, 1), apart[node, other])
    nearby: dict[int, float] = dict.fromkeys(set[int]().union(*places.values()), 0.0)
    for node, reached in in_text.items():
        for t in reached.keys() & nearby.keys():
            nearby[t] += weights[node] * (reached[t] <= _NEAR)
    connected = sum([weight / (0.6 + 0.4 * longest.get(node, _NEAR)) for node, weight in weights.items()])
    yield "coverage around one word", FOR, max(nearby.values(), default=0) / matches.total
    yield "connected coverage", FOR, connected / matches.total
    if not detours:
        return
    named = [detour for both, detour in detours.items() if all(node in hypothesis.mentions for node in both)]
    yield "mean detour", AGAINST, sum(detours.values()) / len(detours) - 1
    yield "detour between names", AGAINST, max(named, default=1) - 1
    predicate = max(hypothesis.children[ROOT] or places, key=lambda node: len(hypothesis.children[node]))
    steps = apart.get(_arguments(hypothesis, predicate, places), _FAR)
    yield "arguments joined in T", FOR, steps <= 1
    yield "arguments close, though the predicate is missing", FOR, predicate not in places and steps <= _NEAR


def _steps_from(analysis: Analysis, starts: Iterable[int]) -> dict[int, int]:
    """The nodes within reach, each with the number of facts to it. Two mentions of one thing are 0 apart."""
    steps: dict[int, int] = {}
    reached = set(starts)
    for taken in range(_FAR):
        fresh = {alias for node in reached - steps.keys() for alias in analysis.aliases(node)} - steps.keys()
        steps |= dict.fromkeys(fresh, taken)
        reached = {
            end for node in fresh for fact in analysis.facts_at[node] for end in (fact.head, fact.word)
        }
    return steps


def _arguments(hypothesis: Analysis, predicate: int, places: dict[int, set[int]]) -> tuple[int, int]:
    """A matched node in each of a predicate's first two arguments that have one, or else ROOT."""
    found: list[int] = []
    facts = hypothesis.facts_at[predicate]
    for fact in sorted(facts, key=lambda fact: (fact.role not in (SUBJECT, IS), fact.role != OBJECT)):
        head = fact.word if fact.head == predicate else fact.head
        inside = (head, *hypothesis.passage.subtree(head))
        found += [node for node in inside if node in places and node != predicate][:1]
    first, second, *_ = *dict.fromkeys(found), ROOT, ROOT
    return first, second
