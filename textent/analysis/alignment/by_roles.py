"""Align a sentence of the hypothesis with the text by following its facts from one node outward."""

from collections.abc import Iterator

from textent.analysis.alignment.pairings import ENTAILING, SAME, UNRELATED, WEAK, Pairing, Pairings
from textent.analysis.alignment.support import Supports
from textent.analysis.facts import Fact
from textent.annotation.dependencies import NOMINAL, VERBAL
from textent.annotation.passage import ROOT
from textent.edits import Phenomenon

Matching = dict[int, Pairing]
"""The pairing of each node of the hypothesis that has one."""
_LOOSE = 0.7
"""What is left of a pairing's merit where the text does not give its node the same role."""
_MOST_MATCHINGS, _NEAR_BEST = 3, 0.7
_DEEPEST = 60
_VALUES = (Phenomenon.AMOUNT, Phenomenon.TIME)


class RoleSearch:
    """Dynamic programming over a spanning tree of the sentence's facts."""

    def __init__(self, pairings: Pairings, supports: Supports, nodes: list[int]) -> None:
        self._pairings, self._supports = pairings, supports
        self._text, self._hypothesis = pairings.text, pairings.hypothesis
        self._branches: dict[int, list[tuple[Fact, int]]] = {}
        self._solved: dict[tuple[int, Pairing | None], tuple[float, Matching]] = {}
        self._roots = [node for node in sorted(nodes, key=self._is_inner) if self._grow(node)]

    def matchings(self) -> list[Matching]:
        """Return the best few matchings, which differ in where the first clause lies."""
        first, *others = (self._ranked(root) for root in self._roots)
        rest = {node: pairing for ranked in others for node, pairing in ranked[0].items()}
        return [matching | rest for matching in first]

    def _is_inner(self, node: int) -> bool:
        return self._hypothesis.parents[node] != ROOT

    def _grow(self, root: int) -> bool:
        """Build a spanning tree from a node. Return False if an earlier tree already holds it."""
        if root in self._branches:
            return False
        self._branches[root] = []
        stated, reached = set(self._hypothesis.facts), [(root, 0)]
        for node, depth in reached:
            for fact in self._hypothesis.facts_at[node] if depth < _DEEPEST else ():
                other = fact.word if fact.head == node else fact.head
                if other not in self._branches and fact in stated:
                    self._branches[node].append((fact, other))
                    self._branches[other] = []
                    reached.append((other, depth + 1))
        return True

    def _ranked(self, root: int) -> list[Matching]:
        options: dict[Pairing | None, None] = dict.fromkeys(self._pairings.candidates(root))
        for fact, other in self._branches[root]:
            for pairing in self._pairings.candidates(other):
                options |= dict.fromkeys(self._in_role(fact, pairing, root))
        if not options and len(self._text.sentences) == 1:
            tops = [t for t in self._text.children[ROOT] if self._is_comparable(t, root)]
            options = dict.fromkeys(self._pairings.of(t, root) for t in tops)
        solved = []
        for option in (*options, None):
            merit, matching = self._solve(root, option)
            solved.append((merit + (option.merit if option else 0), matching))
        solved.sort(key=lambda each: -each[0])
        least = solved[0][0] - _NEAR_BEST
        return [matching for merit, matching in solved[:_MOST_MATCHINGS] if merit >= least]

    def _solve(self, node: int, pairing: Pairing | None) -> tuple[float, Matching]:
        """Return the best matching of the nodes under one, and its merit without that node's own."""
        if (solved := self._solved.get((node, pairing))) is None:
            total, matching = 0.0, {node: pairing} if pairing else {}
            taken: set[int] = set()
            for fact, other in self._branches[node]:
                merit, best = max(self._options(fact, pairing, other, taken), key=lambda option: option[0])
                total += merit
                matching |= best
                taken.update([best[other].t] if other in best else ())
            solved = self._solved[node, pairing] = total, matching
        return solved

    def _options(
        self, fact: Fact, above: Pairing | None, node: int, taken: set[int]
    ) -> Iterator[tuple[float, Matching]]:
        if above and node in above.hypothesis:
            merit, matching = self._solve(node, above)
            yield merit + above.merit + 0.5, matching
            return
        yield self._solve(node, None)
        candidates = self._pairings.candidates(node)
        in_role = list(self._in_role(fact, above, node)) if above else []
        if above and any(pairing.merit == SAME and self._is_beside(pairing, above) for pairing in candidates):
            # The text has this very word in another role: that is a swap, and no other participant.
            in_role = [each for each in in_role if each.phenomenon in _VALUES or self._is_sure(each)]
        for pairing in dict.fromkeys((*candidates, *in_role)):
            support = None
            if above:
                head, word = (above, pairing) if fact.word == node else (pairing, above)
                support = self._supports.between(fact, head, word)
            own = pairing.merit + support.merit if support else pairing.merit * _LOOSE
            has_role = support and (pairing.inference or (support.fact and not support.differs))
            if pairing.merit > WEAK or has_role:
                merit, matching = self._solve(node, pairing)
                yield merit + own - (pairing.t in taken), matching

    def _in_role(self, fact: Fact, known: Pairing, node: int) -> Iterator[Pairing]:
        """Yield a node's pairings with whatever has its role in the text."""
        if node in known.arguments:
            ends = list(self._text.aliases(known.arguments[node]).items())
        else:
            found = [
                self._supports.ends(fact, start, fact.word == node) for start in self._supports.nodes(known)
            ]
            ends = [(end, support.hops) for some in found for end, support in some.items()]
        for end, hops in ends:
            pairing = self._pairings.of(end, node)
            # A pronoun that was reached through its noun stands for that noun, and for no other.
            is_resolved = bool(hops) and pairing.phenomenon is Phenomenon.REFERENCE and not pairing.inference
            if not is_resolved and (pairing.merit > UNRELATED or self._is_comparable(end, node)):
                yield pairing

    def _is_sure(self, pairing: Pairing) -> bool:
        """Return whether the text's word is the same, or entails this one and is not in the hypothesis elsewhere."""
        is_claimed = self._hypothesis.places(self._text.tokens[pairing.t].lemma)
        return pairing.merit == SAME or (pairing.merit >= ENTAILING and not is_claimed)

    def _is_comparable(self, t: int, h: int) -> bool:
        said, wanted = self._text.tokens[t].pos, self._hypothesis.tokens[h].pos
        return said == wanted or {said, wanted} <= NOMINAL or {said, wanted} <= VERBAL

    def _is_beside(self, one: Pairing, other: Pairing) -> bool:
        return any(other.t in (fact.head, fact.word) for fact in self._text.facts_at[one.t])
