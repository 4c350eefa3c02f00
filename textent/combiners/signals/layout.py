"""How far apart the text holds words that the hypothesis joins."""

from itertools import pairwise

from textent.annotation.passage import ROOT
from textent.combiners.signals.matching import Matching

FAR = 6.0
"""Steps between content words, at which two words count as unconnected."""
ADJACENT = 1.3
_SAME_THING, _CONJOINED = 0.25, 0.5


class Layout:
    def __init__(self, matching: Matching) -> None:
        self._text, self._places = matching.text.tokens, matching.places
        self._content = set(matching.said.content)
        self._climbs: dict[int, dict[int, float]] = {}
        self._nearest: dict[tuple[int, int], tuple[float, int, int]] = {}
        self.edges = self._edges(matching)
        """Between matched words of the hypothesis, stepping over those that are not."""
        self.neighbours: dict[int, list[int]] = {h: [] for h in self._places}
        for one, other in self.edges:
            self.neighbours[one].append(other)
            self.neighbours[other].append(one)
        self.aligned = {h: self._best_place(h) for h in self._places}
        """Of each word's places, the one nearest to its neighbours'."""

    def climb(self, t: int) -> dict[int, float]:
        """The steps from a word to itself and to each ancestor."""
        if t not in self._climbs:
            steps = self._climbs[t] = {}
            taken = 0.0
            while t != ROOT:
                steps[t], token = taken, self._text[t]
                if token.dep == "appos" or (token.dep == "compound" and token.pos == "PROPN"):
                    taken += _SAME_THING
                elif token.dep == "conj" and token.pos != "VERB":
                    taken += _CONJOINED
                else:
                    taken += t in self._content
                t = token.head
            return steps
        return self._climbs[t]

    def steps(self, one: int, other: int) -> float:
        above = self.climb(other)
        for word, taken in self.climb(one).items():
            if word in above:
                return min(taken + above[word], FAR)
        return FAR

    def path(self, one: int, other: int) -> list[int]:
        """Empty between sentences."""
        ours, theirs = self.climb(one), self.climb(other)
        joint = next((word for word in ours if word in theirs), None)
        return [] if joint is None else [joint, *(ours.keys() ^ theirs.keys())]

    def nearest(self, h: int, other: int) -> tuple[float, int, int]:
        """The fewest steps between any places of two words of the hypothesis, and those places."""
        if (h, other) not in self._nearest:
            self._nearest[h, other] = min(
                [(self.steps(t, u), t, u) for t in self._places[h] for u in self._places[other]]
            )
        return self._nearest[h, other]

    def _best_place(self, h: int) -> int:
        if len(self._places[h]) == 1:
            return next(iter(self._places[h]))
        return min(
            self._places[h],
            key=lambda t: sum(
                [
                    min([self.steps(t, u) + abs(t - u) / 100 for u in self._places[other]])
                    for other in self.neighbours[h]
                ]
            ),
        )

    def _edges(self, matching: Matching) -> list[tuple[int, int]]:
        tokens = matching.hypothesis.tokens
        edges = []
        under_unmatched_root: dict[int, list[int]] = {}
        for h in self._places:
            above = tokens[h].head
            while above != ROOT and above not in self._places and tokens[above].head != ROOT:
                above = tokens[above].head
            if above in self._places:
                edges.append((h, above))
            else:  # Without a parse every word is a root, and so is joined to the next.
                under_unmatched_root.setdefault(above, []).append(h)
        return edges + [edge for words in under_unmatched_root.values() for edge in pairwise(words)]
