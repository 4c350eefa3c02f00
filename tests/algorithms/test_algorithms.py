import math
import random
from itertools import combinations

import numpy as np
import pytest
import zss
from rapidfuzz.distance import JaroWinkler as JaroWinklerOracle
from rapidfuzz.distance import LCSseq, Levenshtein

from textent.algorithms.algorithm import NO_WORD, Costs
from textent.algorithms.cosine import Cosine
from textent.algorithms.jaccard import Jaccard
from textent.algorithms.jaro_winkler import JaroWinkler
from textent.algorithms.lcs import CommonSubsequence
from textent.algorithms.ngram import Ngram
from textent.algorithms.overlap import Overlap
from textent.algorithms.rouge import Rouge
from textent.algorithms.token import TokenEdit
from textent.algorithms.tree import Tree
from textent.costs.links import Links
from textent.costs.scheme import CostScheme, batch_of, weigh
from textent.pairs import Pair
from textent.rules.book import rule_book
from textent.runtime.arrays import offsets_of

ALGORITHMS = [Overlap, Jaccard, Cosine, JaroWinkler, CommonSubsequence, Ngram, Rouge, TokenEdit, Tree]
WORDS = "ash birch cedar elm fir oak pine yew larch lime".split()  # noqa: SIM905


def random_heads(rng, size):
    """A forest, often not projective."""
    order = rng.permutation(size)
    heads = np.full(size, -1, np.int32)
    for rank, word in enumerate(order[1:], 1):
        if rng.random() < 0.85:
            heads[word] = order[rng.integers(rank)]
    return heads


def random_costs(seed, pairs, schemes):
    rng = np.random.default_rng(seed)
    n, m = rng.integers(1, 12, pairs), rng.integers(1, 8, pairs)
    links = [np.sort(rng.integers(0, size, rng.integers(0, size + 1))) for size in np.repeat(n, m)]

    def floats(rows, most):
        return (rng.random((rows, schemes)) * most).astype(np.float32)

    return Costs(
        offsets_of(n),
        offsets_of(m),
        offsets_of([len(each) for each in links]),
        np.concatenate(links).astype(np.int32),
        np.concatenate([random_heads(rng, size) for size in n]),
        np.concatenate([random_heads(rng, size) for size in m]),
        floats(m.sum(), 1),
        floats(n.sum(), 1),
        floats(m.sum(), 2.5),
        floats(sum(map(len, links)), 1),
        floats(pairs, 1),
    )


class OnePair:
    def __init__(self, costs, pair, scheme, flat=False):
        (t0, t1), (h0, h1) = costs.text_offsets[pair : pair + 2], costs.hypothesis_offsets[pair : pair + 2]
        self.deletion, self.insertion = costs.deletion[t0:t1, scheme], costs.insertion[h0:h1, scheme]
        self.substitution = np.tile(costs.replacement[h0:h1, scheme], (t1 - t0, 1))
        for h in range(h0, h1):
            for link in range(*costs.link_offsets[h : h + 2]):
                cell = costs.linked[link], h - h0
                cost = costs.replacement[h, scheme] * (1 - costs.quality[link, scheme])
                self.substitution[cell] = min(self.substitution[cell], cost)
        self.text, self.hypothesis = (
            np.full(len(heads), -1) if flat else heads
            for heads in (costs.text_heads[t0:t1], costs.hypothesis_heads[h0:h1])
        )
        self.whole = self.deletion.sum() + self.insertion.sum()

    def zss_distance(self):
        def children(node):
            heads, word = node
            return [(heads, child) for child in range(len(heads)) if heads[child] == word]

        def update(t, h):
            return (0 if t[1] == h[1] else 1e6) if -1 in (t[1], h[1]) else self.substitution[t[1], h[1]]

        return zss.distance(
            (tuple(self.text), -1),
            (tuple(self.hypothesis), -1),
            children,
            insert_cost=lambda node: 1e6 if node[1] == -1 else self.insertion[node[1]],
            remove_cost=lambda node: 1e6 if node[1] == -1 else self.deletion[node[1]],
            update_cost=update,
        )


def forest_after(heads, names, word=-1):
    """Nested lists of the nodes in `names`; any other node is deleted, and its children take its place."""
    forest = []
    for child in np.flatnonzero(heads == word):
        below = forest_after(heads, names, child)
        forest += [(names[child], below)] if child in names else below
    return forest


@pytest.mark.parametrize("algorithm", [Tree, TokenEdit])
def test_edit_distance_equals_zss_on_random_forests_and_costs(algorithm):
    costs = random_costs(seed=1, pairs=60, schemes=66)
    distances = algorithm().distances(costs)
    for pair in range(60):
        for scheme in (0, 63, 65):
            one = OnePair(costs, pair, scheme, flat=algorithm is TokenEdit)
            assert distances[pair, scheme] * one.whole == pytest.approx(one.zss_distance(), abs=1e-4)


@pytest.mark.parametrize("algorithm", [Tree(), TokenEdit()], ids=lambda algorithm: algorithm.name)
def test_script_turns_text_into_hypothesis_and_adds_up_to_the_distance(algorithm):
    costs = random_costs(seed=2, pairs=200, schemes=1)
    for pair, (distance,) in enumerate(algorithm.distances(costs)):
        one, steps = OnePair(costs, pair, 0, flat=algorithm.name == "token"), algorithm.script(costs, pair)
        assert sorted(step.text for step in steps if step.text != NO_WORD) == list(range(len(one.text)))
        assert [step.hypothesis for step in steps if step.hypothesis != NO_WORD] == list(
            range(len(one.hypothesis))
        )
        renamed = {step.text: step.hypothesis for step in steps if NO_WORD not in step[:2]}
        # Deleting and renaming in T gives exactly what is left of H when its insertions are undone.
        assert forest_after(one.text, renamed) == forest_after(
            one.hypothesis, {h: h for h in renamed.values()}
        )
        for t, h, cost, _ in steps:
            true = (
                one.insertion[h]
                if t == NO_WORD
                else one.deletion[t]
                if h == NO_WORD
                else one.substitution[t, h]
            )
            assert cost * one.whole == pytest.approx(true, abs=1e-5)
        assert sum(step.cost for step in steps) == pytest.approx(distance, abs=1e-4)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_scheme_gives_the_same_bits_alone_as_in_a_batch(algorithm):
    costs = random_costs(seed=3, pairs=40, schemes=131)
    together = algorithm().distances(costs)
    assert ((together >= 0) & (together <= 1)).all()
    for scheme in (0, 70, 130):
        alone = costs._replace(
            **{name: getattr(costs, name)[:, [scheme]].copy() for name in Costs._fields[-5:]}
        )
        assert np.array_equal(algorithm().distances(alone)[:, 0], together[:, scheme])


def missing_share(wanted, present):
    return sum(item not in present for item in wanted) / len(wanted)


def runs(words, longest):
    return [tuple(words[at : at + n]) for n in range(1, longest + 1) for at in range(len(words) - n + 1)]


def skip_units(words, skip):
    return words + [(words[a], words[b]) for a, b in combinations(range(len(words)), 2) if b - a <= skip + 1]


@pytest.mark.parametrize(
    ("algorithm", "repeats", "textbook"),
    [
        (Overlap(), True, lambda t, h: missing_share(h, t)),
        (Jaccard(), False, lambda t, h: 1 - len({*t} & {*h}) / len({*t, *h})),
        (Cosine(), False, lambda t, h: 1 - len({*t} & {*h}) / math.sqrt(len(t) * len(h))),
        (JaroWinkler(), True, lambda t, h: JaroWinklerOracle.distance(t, h)),
        (CommonSubsequence(), True, lambda t, h: 1 - LCSseq.similarity(t, h) / len(h)),
        (TokenEdit(), True, lambda t, h: Levenshtein.distance(t, h) / (len(t) + len(h))),
        (Ngram(n=3), True, lambda t, h: missing_share(runs(h, 3), runs(t, 3))),
        (Rouge(skip=2), True, lambda t, h: missing_share(skip_units(h, 2), skip_units(t, 2))),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_unit_costs_give_the_textbook_distance(light, algorithm, repeats, textbook):
    rng = random.Random(4)
    draw = rng.choices if repeats else rng.sample
    sides = [(draw(WORDS, k=rng.randint(1, 9)), draw(WORDS, k=rng.randint(1, 7))) for _ in range(300)]
    pairs = light.annotate([Pair(" ".join(text), " ".join(hypothesis)) for text, hypothesis in sides])
    costs = weigh(Links(pairs, rule_book("none"), spelling=False), batch_of([CostScheme()]))
    assert algorithm.distances(costs)[:, 0] == pytest.approx([textbook(*side) for side in sides], abs=1e-5)
