"""Signals from where the matched words stand in the text."""

from collections.abc import Iterator
from itertools import combinations, pairwise
from math import log1p, sqrt

from textent import lexicon
from textent.annotation.passage import Token
from textent.combiners.signals.layout import ADJACENT, Layout
from textent.combiners.signals.matching import Matching
from textent.combiners.signals.signal import AGAINST, EITHER, FOR, Signal

_ARGUMENTS = ("nsubj", "nsubjpass", "dobj", "attr")
_MODIFIERS = ("compound", "amod", "poss", "nmod")
_REPLACED = {"VERB": ("a verb replaced", EITHER), "NOUN": ("a noun replaced", EITHER)} | dict.fromkeys(
    ("ADJ", "ADV", "ADP"), ("a modifier replaced", AGAINST)
)
_MOST_NAMES = 8


def order_signals(matching: Matching, layout: Layout) -> Iterator[Signal]:
    """These need no parse."""
    aligned, size = layout.aligned, len(matching.weights)
    places = list(aligned.values())
    first, last = min(places), max(places)
    between = sum([first <= t <= last for t in matching.said.content]) - len(set(places))
    yield "spread of the matches", AGAINST, log1p(max(between, 0))
    yield "order kept", EITHER, (sum([t <= u for t, u in pairwise(places)]) + 0.7) / len(places)
    links = [link for h, t in aligned.items() if (link := matching.places[h][t]) >= 0]
    yield "matches denied on one side", AGAINST, sum([matching.denied[link] for link in links]) / size
    yield "matches hedged in T", AGAINST, sum([matching.hedged[link] for link in links]) / size


def tree_signals(matching: Matching, layout: Layout) -> Iterator[Signal]:
    text, hypothesis, aligned = matching.text.tokens, matching.hypothesis.tokens, layout.aligned
    edges = [(h, above) for h, above in layout.edges if not _inside_name(hypothesis[h])]
    steps = [layout.nearest(*edge)[0] for edge in edges]
    joint = {edge: layout.steps(aligned[edge[0]], aligned[edge[1]]) for edge in layout.edges}
    joinable = sum([not _inside_name(hypothesis[h]) for h in matching.weights]) - 1
    yield "edges kept", FOR, sum([taken <= ADJACENT for taken in steps]) / max(joinable, 1)
    yield "edges stretched", AGAINST, sqrt(sum([taken >= 3 for taken in steps]))
    yield "longest edge", AGAINST, max(steps, default=3)
    yield "mean edge", EITHER, (sum([max(joint[edge], 1) for edge in edges]) + 2) / (len(edges) + 1)
    longest: dict[int, float] = {}
    for edge, taken in joint.items():
        for h in edge:
            longest[h] = max(longest.get(h, 1), taken)
    connected = [
        matching.weights[h] * matching.strengths[h] / (0.6 + 0.4 * longest.get(h, 2)) for h in aligned
    ]
    yield "connected coverage", FOR, sum(connected) / matching.total
    names = [h for h in aligned if hypothesis[h].entity and not _inside_name(hypothesis[h])][:_MOST_NAMES]
    yield (
        "names apart",
        AGAINST,
        max([layout.nearest(*both)[0] for both in combinations(names, 2)], default=3),
    )
    yield (
        "depth of the matches",
        EITHER,
        log1p(min([max(layout.climb(t).values()) for t in aligned.values()])),
    )
    yield (
        "same relations",
        EITHER,
        sum([text[t].dep == hypothesis[h].dep for h, t in aligned.items()]) / len(matching.weights),
    )
    for h, t in aligned.items():
        said, claimed = text[t], hypothesis[h]
        if said.dep == claimed.dep == "pobj" and text[said.head].lemma != hypothesis[claimed.head].lemma:
            yield "another preposition", AGAINST, 1
        elif claimed.dep in _ARGUMENTS and said.dep in _MODIFIERS and said.head not in matching.used:
            yield "a modifier taken for its head", AGAINST, 1
    if matching.is_english:
        for lemma in lexicon.words("grammar.privative").intersection(matching.text.positions_by_lemma):
            for t in matching.text.positions_by_lemma[lemma]:
                if t not in matching.used and text[t].head in aligned.values():
                    yield "“former” or the like dropped", AGAINST, 1
    yield from _replacement_signals(matching, layout)


def _replacement_signals(matching: Matching, layout: Layout) -> Iterator[Signal]:
    text, hypothesis, aligned = matching.text, matching.hypothesis, layout.aligned
    inserted = 0
    for h in matching.missing:
        if h in matching.light:
            continue
        claimed = hypothesis[h]
        rivals = [text[aligned[child]].head for child in hypothesis.children[h] if child in aligned]
        if claimed.head in aligned:
            rivals += text.dependents(aligned[claimed.head], claimed.dep)
        if h:
            before = text.positions_by_lemma.get(hypothesis[h - 1].lemma, ())
            rivals += [t + 1 for t in before if t + 1 < len(text) and text[t + 1].dep == claimed.dep]
        if not any(t >= 0 and t not in matching.used and text[t].pos == claimed.pos for t in rivals):
            inserted += 1
        elif claimed.pos in _REPLACED:
            name, leaning = _REPLACED[claimed.pos]
            yield name, leaning, 1
    yield "words inserted", AGAINST, sqrt(inserted)


def _inside_name(token: Token) -> bool:
    return token.dep == "compound" and token.pos == "PROPN"
