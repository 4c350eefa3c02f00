"""Align a sentence of the hypothesis with one of the text that has its words in the same order.

Two sentences that differ in a few words have the same roles, however differently a parser reads them. So
the word order settles the roles, as long as what is kept of the text is connected in its tree.
"""

from itertools import product

from rapidfuzz.distance import LCSseq

from textent.analysis.alignment.by_roles import Matching
from textent.analysis.alignment.pairings import SAME, WEAK, Pairing, Pairings
from textent.analysis.facts import Analysis
from textent.analysis.phrases import lower_words
from textent.annotation.dependencies import SUBJECTS, VERBAL
from textent.annotation.passage import ROOT

_MOST_COMPARISONS = 100
"""Between the two sides of one stretch that differs."""
_JOINED = frozenset(("conj", "appos"))
_TRAILING = frozenset(("pobj", "relcl", "acl", "conj", "advcl", "npadvmod", "appos", "pcomp"))


def in_order(pairings: Pairings, ours: range, theirs: range) -> tuple[Matching, dict[int, int]] | None:
    """Return the matching and the positions of the equal words, or None if word order does not settle the roles."""
    text, hypothesis = pairings.text, pairings.hypothesis
    codes: dict[str, int] = {}
    our_forms, their_forms = lower_words(text.passage), lower_words(hypothesis.passage)
    lemmas = {our_forms[t]: text.tokens[t].lemma for t in ours}
    said = [codes.setdefault(lemmas[our_forms[t]], len(codes)) for t in ours]
    wanted = [
        codes.setdefault(lemmas.get(their_forms[h], hypothesis.tokens[h].lemma), len(codes)) for h in theirs
    ]
    if text.parsed and 3 * LCSseq.similarity(said, wanted) < min(len(ours), len(theirs)):
        return None
    equal = {
        theirs[block.b + step]: ours[block.a + step]
        for block in LCSseq.editops(said, wanted).as_matching_blocks()
        for step in range(block.size)
    }
    matching = _match(pairings, equal, ours, theirs)
    return (matching, equal) if not text.parsed or _is_connected(pairings, matching, equal) else None


def _match(pairings: Pairings, equal: dict[int, int], ours: range, theirs: range) -> Matching:
    text, hypothesis = pairings.text, pairings.hypothesis
    kept = set(equal.values())
    nodes = hypothesis.nodes_in(theirs)
    options = [bridge for node in nodes for bridge in pairings.bridges.get(node, ()) if not bridge.arguments]
    options = [p for p in options if _is_in_place(p, equal, ours) and not set(p.hypothesis) <= equal.keys()]
    for h in nodes:
        words = hypothesis.words(h)
        shared = [equal[word] for word in words if word in equal]
        partners = [
            t for t in dict.fromkeys(text.node_at[t] for t in shared) if t in shared or t in text.mentions
        ]
        if len(shared) == len(words) and all(kept.issuperset(text.words(t)) for t in partners) and h in equal:
            # One side may read as one name what the other reads as two, or as no node at all.
            t = partners[-1] if partners else text.stand_in(equal[h])
            is_single = len(words) == 1 == len(text.words(t)) and partners
            if t != ROOT:
                options.append(pairings.of(t, h) if is_single else Pairing(t, h, tuple(shared), words))
        else:
            options += [pairings.of(t, h) for t in partners]
    for before, after in _stretches(equal, ours, theirs):
        said, wanted = (
            list(dict.fromkeys(node for word in words if word in side.words(node := side.node_at[word])))
            for side, words in ((text, before), (hypothesis, after))
        )
        if len(said) * len(wanted) <= _MOST_COMPARISONS:
            is_sole = len(said) == len(wanted) == 1
            options += [
                pairings.of(*both) for both in product(said, wanted) if is_sole or _fit(pairings, *both)
            ]
    matching: Matching = {}
    taken: set[int] = set()
    options.sort(key=lambda p: -p.merit * len(hypothesis.nodes_in(p.hypothesis) + text.nodes_in(p.text)))
    for pairing in options:
        own = {pairing.h, *hypothesis.nodes_in(pairing.hypothesis)}
        if matching.keys().isdisjoint(own) and taken.isdisjoint(pairing.text):
            matching |= dict.fromkeys(own, pairing)
            taken.update(pairing.text)
    return matching


def _stretches(equal: dict[int, int], ours: range, theirs: range) -> list[tuple[range, range]]:
    """Return the places where both sides have words that the other lacks."""
    found, t, h = [], ours.start, theirs.start
    for next_h, next_t in (*equal.items(), (theirs.stop, ours.stop)):
        if t < next_t and h < next_h:
            found.append((range(t, next_t), range(h, next_h)))
        t, h = next_t + 1, next_h + 1
    return found


def _is_in_place(pairing: Pairing, equal: dict[int, int], ours: range) -> bool:
    before = [t for h, t in equal.items() if h < pairing.hypothesis[0]]
    after = [t for h, t in equal.items() if h > pairing.hypothesis[-1]]
    start, stop = max(before, default=ours.start - 1), min(after, default=ours.stop)
    return start < pairing.text[0] and pairing.text[-1] < stop


def _fit(pairings: Pairings, t: int, h: int) -> bool:
    """Return whether two nodes have the same label in their trees, or are related words of the same class."""
    text, hypothesis = pairings.text, pairings.hypothesis
    said, wanted = text.top_token(t), hypothesis.top_token(h)
    return said.dep == wanted.dep != "" or (said.pos == wanted.pos and pairings.of(t, h).merit > WEAK)


def _is_connected(pairings: Pairings, matching: Matching, equal: dict[int, int]) -> bool:
    """Return whether what is kept of the text is one clause or a whole sentence, with the same voice and roles."""
    text = pairings.text
    kept = {*equal.values(), *(t for pairing in matching.values() for t in pairing.text)}
    nodes = {text.node_at[t] for t in kept if t in text.words(text.node_at[t])}
    tops = [t for t in nodes if text.parents[t] not in nodes and text.parts.get(t) is None]
    inner = [t for t in tops if text.parents[t] != ROOT]
    if not tops or (inner and (len(tops) > 1 or not _is_whole_clause(text, text.top(inner[0]), nodes))):
        return False
    changes_voice = any(_changes_voice(pairings, pairing, equal) for pairing in matching.values())
    return not changes_voice and _keeps_roles(pairings, matching, equal, kept)


def _is_whole_clause(text: Analysis, verb: int, nodes: set[int]) -> bool:
    subjects = text.passage.dependents(verb, *SUBJECTS)
    return text.tokens[verb].pos in VERBAL and any(text.stand_in(subject) in nodes for subject in subjects)


def _changes_voice(pairings: Pairings, pairing: Pairing, equal: dict[int, int]) -> bool:
    """Return whether only one side is passive, and not just parsed so although its words are the same."""
    text, hypothesis, t, h = pairings.text, pairings.hypothesis, pairing.t, pairing.h
    ours, theirs = text.passage.dependents(t, "auxpass"), hypothesis.passage.dependents(h, "auxpass")
    if not (ours or theirs) or not (pairing.merit == SAME or text.tokens[t].pos == "VERB"):
        return False
    same_ending = text.tokens[t].form[-3:] == hypothesis.tokens[h].form[-3:]
    same_words = same_ending and set(ours) <= set(equal.values()) and set(theirs) <= equal.keys()
    return not same_words and text.graph.is_passive(t) != hypothesis.graph.is_passive(h)


def _keeps_roles(pairings: Pairings, matching: Matching, equal: dict[int, int], kept: set[int]) -> bool:
    """Return whether no noun loses or gains a preposition, or comes to hang from a new word."""
    text, hypothesis = pairings.text, pairings.hypothesis
    claimed = {*equal, *(h for pairing in matching.values() for h in pairing.hypothesis)}
    for h, pairing in matching.items():
        top, parent = hypothesis.top(h), hypothesis.parents[h]
        is_new = parent != ROOT and parent not in matching and parent not in equal
        if is_new and hypothesis.tokens[top].dep not in _TRAILING and hypothesis.tokens[parent].dep != "amod":
            return False
        deps = {text.top_token(pairing.t).dep, hypothesis.tokens[top].dep}
        if len(deps) > 1 and deps & _JOINED and h == pairing.h and _follows_gap(pairings, pairing, equal):
            return False
        ours, theirs = text.own_marker(pairing.t), hypothesis.own_marker(h)
        is_lost, is_gained = not kept.issuperset(ours), not claimed.issuperset(theirs)
        if h == pairing.h and is_lost != is_gained and not (ours and theirs):
            return False
    return True


def _follows_gap(pairings: Pairings, pairing: Pairing, equal: dict[int, int]) -> bool:
    """Return whether words were left out between a node and the one that it hangs from in the text."""
    parent, kept = pairings.text.parents[pairing.t], set(equal.values())
    return parent != ROOT and not kept.issuperset(range(parent + 1, pairing.text[0]))
