"""Signals from the hypothesis's main predicate and its arguments, in English."""

from collections.abc import Iterator
from itertools import islice
from math import log1p, sqrt

from textent import lexicon
from textent.analysis.roles import graph_of
from textent.annotation.dependencies import ATTRIBUTE, CLAUSE, MODIFIER, OBJECT, PARTICLE, SUBJECT
from textent.annotation.passage import ROOT
from textent.combiners.signals.layout import Layout
from textent.combiners.signals.matching import Matching
from textent.combiners.signals.signal import AGAINST, EITHER, FOR, Signal

_EMBEDDED = ("xcomp", "ccomp", "pcomp", "acl", "advcl")


def predication_signals(matching: Matching, layout: Layout) -> Iterator[Signal]:
    hypothesis, places = matching.hypothesis, matching.places
    graph = graph_of(hypothesis)
    root = max(hypothesis.children[ROOT], key=lambda word: len(hypothesis.children[word]))
    attributes = graph.fillers(root, ATTRIBUTE) if hypothesis[root].lemma == "be" else []
    predicate = attributes[0] if attributes else root
    links = graph.links(root) + (graph.links(predicate) if attributes else [])
    links = [link for link in links if link.role not in (ATTRIBUTE, MODIFIER, CLAUSE, PARTICLE)]
    links.sort(key=lambda link: (link.role != SUBJECT, link.role != OBJECT))
    arguments = [h for link in links[:4] if (h := _matched_in(matching, link.word)) is not None][:2]
    subjects = graph.fillers(root, SUBJECT)
    yield "H is a copula", EITHER, hypothesis[root].lemma == "be"
    yield "a light predicate", EITHER, predicate in matching.light
    yield "the predicate missing", EITHER, predicate not in places and predicate not in matching.light
    yield "the subject missing", AGAINST, any(h in matching.missing for h in subjects)
    if len(arguments) == 2:
        yield from _path_signals(matching, layout, predicate, *arguments)
    if predicate in places:
        yield from _predicate_signals(matching, layout, predicate, arguments)
        if attributes and subjects:
            yield from _description_signals(matching, predicate, subjects[0])
    yield from _role_signals(matching)


def _matched_in(matching: Matching, head: int) -> int | None:
    if head in matching.places:
        return head
    return next((h for h in reversed(matching.hypothesis.subtree(head)) if h in matching.places), None)


def _path_signals(
    matching: Matching, layout: Layout, predicate: int, first: int, second: int
) -> Iterator[Signal]:
    text, places, used = matching.text.tokens, matching.places, matching.used
    steps, one, other = layout.nearest(first, second)
    gap = min([abs(t - u) for t in places[first] for u in places[second]])
    between = range(min(one, other) + 1, max(one, other))
    rivals = sum(
        [text[t].opens_entity and text[t].entity == text[one].entity and t not in used for t in between]
    )
    yield "arguments apart in the tree", AGAINST, steps - 3
    yield "arguments apart in the text", AGAINST, log1p(gap) - 2
    yield "names between the arguments", AGAINST, sqrt(rivals)
    yield "arguments close, though the predicate is missing", FOR, predicate not in places and steps <= 2
    path = layout.path(one, other)
    foreign = [t for t in path if t not in used and text[t].pos in ("VERB", "NOUN", "PROPN", "ADJ")]
    yield "words between the arguments", EITHER, sqrt(len(foreign))
    yield "verbs between the arguments", AGAINST, sqrt(sum([text[t].pos == "VERB" for t in foreign]))
    conjoined = any(text[t].dep == "conj" and text[t].pos != "VERB" and text[t].head in path for t in path)
    yield "a list between the arguments", AGAINST, conjoined


def _predicate_signals(
    matching: Matching, layout: Layout, predicate: int, arguments: list[int]
) -> Iterator[Signal]:
    text, t = matching.text, layout.aligned[predicate]
    if arguments:
        yield (
            "the predicate far from its arguments",
            AGAINST,
            max([layout.nearest(predicate, h)[0] for h in arguments]) - 2,
        )
    if (link := matching.places[predicate][t]) >= 0:
        yield "the predicate denied on one side", AGAINST, matching.denied[link]
        yield "the predicate hedged in T", AGAINST, matching.hedged[link]
    embedded = text[t].dep in _EMBEDDED and any(
        text[above].pos == "VERB"
        and above not in matching.used
        and text[above].lemma not in lexicon.words("signals.reporting")
        for above in islice(text.ancestors(t), 2)
    )
    yield "the predicate under another verb", AGAINST, embedded


def _description_signals(matching: Matching, predicate: int, subject: int) -> Iterator[Signal]:
    text, places = matching.text, matching.places[predicate]
    described = [link.word for t in places for link in graph_of(text).descriptions(t)]
    described += [text[t].head for t in places if text[t].dep in ("compound", "amod", "nmod")]
    if any(_same_thing(matching, t, subject) for t in described):
        yield "T describes the subject so", FOR, 1
    elif any(text[t].pos == "PROPN" for t in described):
        yield "T describes another so", AGAINST, 1


def _role_signals(matching: Matching) -> Iterator[Signal]:
    text, said, claimed = matching.text, graph_of(matching.text), graph_of(matching.hypothesis)
    for h, places in matching.places.items():
        if matching.hypothesis[h].pos != "VERB":
            continue
        verbs = [t for t in places if text[t].pos == "VERB"]
        for role, opposite in ((SUBJECT, OBJECT), (OBJECT, SUBJECT)) if verbs else ():
            if not (wanted := claimed.fillers(h, role)[:1]):
                continue
            given, swapped = ([t for verb in verbs for t in said.fillers(verb, r)] for r in (role, opposite))
            if any(_same_thing(matching, t, wanted[0]) for t in given):
                yield f"the same {role}", EITHER, 1
            elif any(_same_thing(matching, t, wanted[0]) for t in swapped):
                yield "roles swapped", AGAINST, 1
            elif given and all(text[t].pos != "PRON" for t in given):
                yield f"another {role}", AGAINST, 1


def _same_thing(matching: Matching, t: int, h: int) -> bool:
    places = matching.places.get(h, {})
    if t in places or any(
        part in places for part in matching.text.dependents(t, "compound", "appos", "conj")
    ):
        return True
    return not graph_of(matching.text).names(t).isdisjoint(graph_of(matching.hypothesis).names(h))
