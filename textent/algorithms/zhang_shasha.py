"""Zhang and Shasha's edit distance between ordered forests.

It is cast as the greatest saving over deleting one forest whole and inserting the other. Every table
then has borders of zeros, and leaves need no tables of their own.

Kernels take `width`, a tuple with an item for each scheme that they handle at once. A tuple's length is part
of its type, so the one source is compiled both to scalar code and to vector code.
"""

from typing import NamedTuple

import numpy as np

from textent.algorithms.algorithm import Costs, pair_totals
from textent.runtime.arrays import Floats, Integers, kernel

Width = tuple[int, ...]
ONE_SCHEME: Width = (0,)
MANY_SCHEMES: Width = (0,) * 64
_LARGEST_WIDE_TABLE = 200_000
_TIE_BREAK = 1e-5
_at = np.uint64
"""Numba checks signed indices for being negative, which stops loops from being vectorised."""


class Forests(NamedTuple):
    """The forests of a corpus, each in postorder."""

    offsets: Integers
    positions: Integers
    """Each node's position among its passage's words."""
    ranks: Integers
    """Each word's node."""
    leftmost: Integers
    """Each node's leftmost leaf."""
    span_offsets: Integers
    spans: Integers
    """The first node and the end of each inner keyroot's subtree, and last those of the whole forest."""


@kernel
def forests_of(offsets: Integers, heads: Integers) -> Forests:
    positions, ranks, leftmost = np.empty((3, len(heads)), np.int32)
    spans = np.empty((len(heads) + len(offsets), 2), np.int32)
    span_offsets = np.zeros(len(offsets), np.int64)
    first_child, next_sibling, opened = np.empty((3, len(heads) + 1), np.int32)
    span = 0
    for passage in range(len(offsets) - 1):
        start, size = offsets[passage], offsets[passage + 1] - offsets[passage]
        first_child[: size + 1] = -1
        for word in range(size - 1, -1, -1):
            head = heads[start + word] if heads[start + word] >= 0 else size
            next_sibling[word], first_child[head] = first_child[head], word
        word = size
        opened[size] = node = 0
        while node < size:
            child = first_child[word]
            if child >= 0:
                first_child[word], opened[child] = next_sibling[child], node
                word = child
                continue
            head = heads[start + word] if heads[start + word] >= 0 else size
            positions[start + node], ranks[start + word], leftmost[start + node] = word, node, opened[word]
            if opened[word] != opened[head] and opened[word] != node:
                spans[span, 0], spans[span, 1] = opened[word], node + 1
                span += 1
            word = head
            node += 1
        spans[span, 0], spans[span, 1] = 0, size
        span += 1
        span_offsets[passage + 1] = span
    return Forests(offsets, positions, ranks, leftmost, span_offsets, spans)


def forest_distances(costs: Costs, texts: Forests, hypotheses: Forests) -> tuple[Floats, Floats]:
    """For each pair and scheme: the least cost, and the cost of deleting and inserting everything."""
    schemes, wide = costs.insertion.shape[1], len(MANY_SCHEMES)
    whole = pair_totals(costs.deletion, texts.offsets) + pair_totals(costs.insertion, hypotheses.offsets)
    least = np.empty_like(whole)
    cells = int(((np.diff(texts.offsets) + 1) * (np.diff(hypotheses.offsets) + 1)).max(initial=1))
    vectorised = schemes - schemes % wide if cells <= _LARGEST_WIDE_TABLE else 0
    for scheme in [*range(0, vectorised, wide), *range(vectorised, schemes)]:
        _distances(
            costs,
            texts,
            hypotheses,
            cells,
            scheme,
            MANY_SCHEMES if scheme < vectorised else ONE_SCHEME,
            least,
            whole,
        )
    return least, whole


@kernel
def _distances(
    costs: Costs,
    texts: Forests,
    hypotheses: Forests,
    cells: int,
    first_scheme: int,
    width: Width,
    least: Floats,
    whole: Floats,
) -> None:
    schemes = len(width)
    savings, table = np.empty(cells * schemes, np.float32), np.empty(cells * schemes, np.float32)
    for pair in range(len(least)):
        _fill_savings(costs, texts, hypotheses, pair, first_scheme, width, savings, np.float32(0))
        saved = _solve(texts, hypotheses, pair, width, savings, table)
        for scheme in range(schemes):
            least[pair, first_scheme + scheme] = max(
                whole[pair, first_scheme + scheme] - table[saved + scheme], 0
            )


@kernel
def _fill_savings(
    costs: Costs,
    texts: Forests,
    hypotheses: Forests,
    pair: int,
    first_scheme: int,
    width: Width,
    savings: Floats,
    bonus: np.float32,
) -> None:
    """What matching each two nodes saves over deleting one and inserting the other."""
    schemes = len(width)
    deletion, insertion, replacement, quality = (
        costs.deletion,
        costs.insertion,
        costs.replacement,
        costs.quality,
    )
    t0, h0 = texts.offsets[pair], hypotheses.offsets[pair]
    n, m = texts.offsets[pair + 1] - t0, hypotheses.offsets[pair + 1] - h0
    for j in range(m):
        h = _at(h0 + hypotheses.positions[h0 + j])
        for i in range(n):
            t, cell = _at(t0 + texts.positions[_at(t0 + i)]), (j * n + i) * schemes
            for scheme in range(schemes):
                at = _at(first_scheme + scheme)
                savings[_at(cell + scheme)] = deletion[t, at] + (insertion[h, at] - replacement[h, at])
        for link in range(costs.link_offsets[h], costs.link_offsets[h + _at(1)]):
            t = _at(t0 + costs.linked[link])
            cell = (j * n + texts.ranks[t]) * schemes
            for scheme in range(schemes):
                at = _at(first_scheme + scheme)
                waived = quality[_at(link), at] * (replacement[h, at] + bonus)
                saving = deletion[t, at] + (insertion[h, at] - replacement[h, at]) + waived
                savings[_at(cell + scheme)] = max(savings[_at(cell + scheme)], saving)


@kernel
def _solve(
    texts: Forests, hypotheses: Forests, pair: int, width: Width, savings: Floats, table: Floats
) -> int:
    """Add to each saving the best among the two nodes' descendants. Returns where the total is in `table`."""
    t_leftmost = texts.leftmost[texts.offsets[pair] : texts.offsets[pair + 1]]
    h_leftmost = hypotheses.leftmost[hypotheses.offsets[pair] : hypotheses.offsets[pair + 1]]
    for h_span in range(hypotheses.span_offsets[pair], hypotheses.span_offsets[pair + 1]):
        for t_span in range(texts.span_offsets[pair], texts.span_offsets[pair + 1]):
            bounds = (
                texts.spans[t_span, 0],
                texts.spans[t_span, 1],
                hypotheses.spans[h_span, 0],
                hypotheses.spans[h_span, 1],
            )
            _fill_table(t_leftmost, h_leftmost, bounds, width, savings, table, True)
    return ((len(t_leftmost) + 1) * (len(h_leftmost) + 1) - 1) * len(width)


@kernel
def _fill_table(
    t_leftmost: Integers,
    h_leftmost: Integers,
    bounds: tuple[np.int32, np.int32, np.int32, np.int32],
    width: Width,
    savings: Floats,
    table: Floats,
    first_visit: bool,
) -> None:
    """The best saving between each two prefixes of the nodes within `bounds`."""
    schemes, n = len(width), len(t_leftmost)
    i0, i1, j0, j1 = bounds
    row = (i1 - i0 + 1) * schemes
    for at in range(row):
        table[_at(at)] = 0
    for j in range(j0, j1):
        here = (j - j0 + 1) * row
        before_j = (h_leftmost[_at(j)] - j0) * row
        for scheme in range(schemes):
            table[_at(here + scheme)] = 0
        for i in range(i0, i1):
            here += schemes
            cell = (j * n + i) * schemes
            before = before_j + (t_leftmost[_at(i)] - i0) * schemes
            if before == 0 and first_visit:
                for scheme in range(schemes):
                    savings[_at(cell + scheme)] += table[_at(here - row - schemes + scheme)]
            for scheme in range(schemes):
                matched = table[_at(before + scheme)] + savings[_at(cell + scheme)]
                table[_at(here + scheme)] = max(
                    max(matched, table[_at(here - row + scheme)]), table[_at(here - schemes + scheme)]
                )


@kernel
def best_mapping(costs: Costs, texts: Forests, hypotheses: Forests, pair: int) -> Integers:
    """For each word of the hypothesis, the position of its partner in the text or -1, under the first scheme."""
    t0, h0 = texts.offsets[pair], hypotheses.offsets[pair]
    n, m = texts.offsets[pair + 1] - t0, hypotheses.offsets[pair + 1] - h0
    t_leftmost, h_leftmost = texts.leftmost[t0 : t0 + n], hypotheses.leftmost[h0 : h0 + m]
    savings, table = np.empty((n + 1) * (m + 1), np.float32), np.empty((n + 1) * (m + 1), np.float32)
    # Linked words that weigh nothing should still be shown as kept.
    _fill_savings(costs, texts, hypotheses, pair, 0, ONE_SCHEME, savings, np.float32(_TIE_BREAK))
    _solve(texts, hypotheses, pair, ONE_SCHEME, savings, table)
    partners = np.full(m, -1, np.int64)
    pending = [(np.int32(0), np.int32(n), np.int32(0), np.int32(m))]
    while pending:
        i0, i, j0, j = bounds = pending.pop()
        _fill_table(t_leftmost, h_leftmost, bounds, ONE_SCHEME, savings, table, False)
        row = i - i0 + 1
        while i > i0 and j > j0:
            here = (j - j0) * row + i - i0
            if table[here] == table[here - 1]:
                i -= 1
            elif table[here] == table[here - row]:
                j -= 1
            else:
                partners[hypotheses.positions[h0 + j - 1]] = texts.positions[t0 + i - 1]
                pending.append((t_leftmost[i - 1], np.int32(i - 1), h_leftmost[j - 1], np.int32(j - 1)))
                i, j = t_leftmost[i - 1], h_leftmost[j - 1]
    return partners
