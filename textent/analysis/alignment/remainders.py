"""The phrases that only one side has: their words, their conjuncts, and whether they deny their head."""

from collections.abc import Container

from textent import lexicon
from textent.analysis.amounts import Amount
from textent.analysis.cues import cues
from textent.analysis.facts import Analysis
from textent.analysis.names import PERSON
from textent.annotation.dependencies import VERBAL
from textent.annotation.passage import ROOT

_DENYING = frozenset(("seldom", "not", "no", "nobody", "without", "few"))
_PREMODIFIERS = frozenset(("amod", "compound", "nmod", "advmod", "npadvmod", "dep"))


def conjuncts(side: Analysis, node: int) -> list[int]:
    """Return all the nodes that are conjoined with one, or none."""
    if not side.graph.has_conjuncts:
        return []
    graph, words = side.graph, [side.top(node), node]
    if isinstance(amount := side.mentions.get(node), Amount):
        # In "2 and 3 euros" the node is the unit, but it is the numbers that are conjoined.
        words += [word for word in amount.span if graph.first_conjunct(word) not in amount.span]
    for word in words:
        if others := graph.conjuncts(first := graph.first_conjunct(word)):
            return [member for each in (first, *others) if (member := side.stand_in(each)) != ROOT]
    return []


def conjunctions(side: Analysis, members: list[int]) -> list[int]:
    """Return the "and" and "or" that hang from some conjuncts."""
    heads = sorted({word for member in members for word in (member, side.top(member))})
    return [word for head in heads for word in side.passage.dependents(head, "cc")]


def disjunction(side: Analysis, group: list[int]) -> int | None:
    """Return the "or" that joins some conjuncts, if one does."""
    return next(
        (word for word in conjunctions(side, group) if side.tokens[word].lemma in ("or", "nor")), None
    )


def unmatched_phrase(side: Analysis, node: int, matched: Container[int]) -> tuple[int, ...]:
    """Return a node's words, with its marker and all that hangs from it and is not matched."""
    top = node if node in side.parts else side.top(node)
    is_conjunct = side.tokens[top].dep == "conj"
    words = [*side.words(node), *(() if is_conjunct else side.marker(top)), top]
    if node in side.parts:
        return tuple(sorted({*words, *side.passage.dependents(node, "det", "amod", "prep")}))
    seen = set(words)
    later = side.passage.dependents(top, "conj") if is_conjunct else ()
    for word in words:
        fresh = [
            each
            for each in side.graph.children[word]
            if not (each in matched or each in seen or each in later)
        ]
        seen.update(fresh)
        words += fresh
    return tuple(word for word in sorted(seen) if word not in matched and side.tokens[word].form != ".")


def is_privative(side: Analysis, node: int, head: int) -> bool:
    """Return whether a modifier denies or doubts its head: "former", "hardly", "in a dream"."""
    token = side.tokens[node]
    if token.dep == "pobj":
        if side.tokens[token.head].lemma == "per":
            return side.tokens[head].pos == "NOUN" and head not in side.mentions
        preposition = side.tokens[token.head]
        is_inside = preposition.lemma == "in" and side.tokens[preposition.head].pos in VERBAL
        is_inside &= token.lemma != "case" or side.tokens[(node + 1) % len(side.tokens)].lemma == "of"
        return is_inside and token.lemma in lexicon.words("grammar.fictions")
    if any(cue.kind in _DENYING and node in cue.words for cue in cues(side.passage)):
        return True
    if node > 1 and side.tokens[node - 1].form == "-":
        # The parser splits "would-be" into three words.
        return side.passage.phrase(range(node - 2, node + 1)).lower() in lexicon.words("grammar.privative")
    is_listed = not lexicon.words("grammar.privative").isdisjoint(
        (token.lemma, token.form.lower().rstrip("-"))
    )
    return is_listed and token.dep in _PREMODIFIERS and not side.is_name(head, PERSON)
