"""The least cost of editing the text's dependency trees into the hypothesis's."""

from dataclasses import dataclass

from textent.algorithms.algorithm import NO_WORD, Algorithm, Costs, WordEdit, share
from textent.algorithms.zhang_shasha import MANY_SCHEMES, Forests, best_mapping, forest_distances, forests_of
from textent.runtime.arrays import Floats, Integers


@dataclass(kw_only=True)
class Tree(Algorithm):
    """The distance is a share of the cost of deleting the whole text and inserting the whole hypothesis."""

    name = "tree"
    needs_parse = True
    schemes_at_once = len(MANY_SCHEMES)

    _last_forests = None

    def distances(self, costs: Costs) -> Floats:
        return share(*forest_distances(costs, *self._forests(costs)))

    def script(self, costs: Costs, pair: int) -> list[WordEdit]:
        """The hypothesis's words in order, then the deletions. The costs add up to the distance."""
        partners = best_mapping(costs, *self._forests(costs), pair).tolist()
        (t0, t1), (h0, h1) = costs.text_offsets[pair : pair + 2], costs.hypothesis_offsets[pair : pair + 2]
        deletion, insertion = costs.deletion[t0:t1, 0].tolist(), costs.insertion[h0:h1, 0].tolist()
        whole = sum(deletion) + sum(insertion) or 1.0
        steps = []
        for h, t in enumerate(partners):
            links = range(*costs.link_offsets[h0 + h : h0 + h + 2])
            quality, link = max(
                ((float(costs.quality[k, 0]), k) for k in links if costs.linked[k] == t), default=(0, 0)
            )
            cost = insertion[h] if t == NO_WORD else float(costs.replacement[h0 + h, 0]) * (1 - quality)
            steps.append(WordEdit(t, h, cost / whole, link if quality else None))
        kept = set(partners)
        return steps + [
            WordEdit(t, NO_WORD, cost / whole) for t, cost in enumerate(deletion) if t not in kept
        ]

    def heads(self, heads: Integers) -> Integers:
        return heads

    def _forests(self, costs: Costs) -> tuple[Forests, Forests]:
        known = self._last_forests
        if known is None or known[0] is not costs.text_heads or known[1] is not costs.hypothesis_heads:
            texts = forests_of(costs.text_offsets, self.heads(costs.text_heads))
            hypotheses = forests_of(costs.hypothesis_offsets, self.heads(costs.hypothesis_heads))
            known = self._last_forests = (costs.text_heads, costs.hypothesis_heads, texts, hypotheses)
        return known[2:]
