"""How much of the hypothesis's structure the text lacks, as numbers for a learned combiner."""

from itertools import pairwise
from math import log1p

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.graph import graph_of
from textent.engines.syntax.claims import CORE
from textent.engines.syntax.support import FARTHEST, Reader, Status, Support
from textent.rules.patterns_notation import DESCRIBES

AT_REST = dict.fromkeys(
    (
        "unsupported_links",
        "log_unsupported_links",
        "loose_links",
        "unsupported_roles",
        "unsupported_descriptions",
        "mean_detour",
        "longest_detour",
        "detour_between_names",
    ),
    0.0,
)
_PARAPHRASE_STEPS = 2


def signals(pair: AnnotatedPair, reader: Reader, supports: list[Support]) -> dict[str, float]:
    lacking = [support for support in supports if support.status is not Status.SUPPORTED]
    if not lacking:
        return {}
    roles = [support.claim.role for support in supports]
    lacking_roles = [support.claim.role for support in lacking]
    detours = _detours(reader, supports)
    return {
        "unsupported_links": len(lacking) / len(supports),
        "log_unsupported_links": log1p(len(lacking)),
        "loose_links": sum(support.status is Status.NEAR for support in lacking) / len(supports),
        "unsupported_roles": sum(map(lacking_roles.count, CORE)) / (sum(map(roles.count, CORE)) or 1),
        "unsupported_descriptions": lacking_roles.count(DESCRIBES) / (roles.count(DESCRIBES) or 1),
        "mean_detour": sum(detours) / (len(detours) or 1) / FARTHEST,
        "longest_detour": max(detours, default=0) / FARTHEST,
        "detour_between_names": _detour_between_names(pair, reader) / FARTHEST,
    }


def _detours(reader: Reader, supports: list[Support]) -> list[int]:
    """How far apart the text has words that the hypothesis links, directly or by a missing word."""
    detours = []
    neighbours: dict[int, list[int]] = {}
    for support in supports:
        head, word = support.claim.head, support.claim.word
        if support.status is not Status.MISSING:
            detours.append(support.steps)
        elif reader.mentions(word):
            neighbours.setdefault(head, []).append(word)
        elif reader.mentions(head):
            neighbours.setdefault(word, []).append(head)
    for first, *others in neighbours.values():
        detours += [max(reader.nearest(first, other)[0] - _PARAPHRASE_STEPS, 0) for other in others]
    return detours


def _detour_between_names(pair: AnnotatedPair, reader: Reader) -> float:
    graph = graph_of(pair.hypothesis)
    names = [
        word
        for word, token in enumerate(graph.tokens)
        if token.pos in ("PROPN", "NUM") and token.dep != "compound" and reader.mentions(word)
    ]
    detours = [max(reader.nearest(*two)[0] - graph.steps(*two), 0) for two in pairwise(names)]
    return sum(detours) / (len(detours) or 1)
