"""The phrases of the text that a hypothesis leaves out, when it says nothing else."""

from collections.abc import Collection

from textent.annotation.graph import graph_of
from textent.annotation.passage import Passage

_OPTIONAL = frozenset(
    ("amod", "advmod", "npadvmod", "prep", "relcl", "acl", "appos", "advcl", "conj", "compound")
)
_BINDING = frozenset(("neg", "ccomp", "xcomp", "prt", "oprd"))


def dropped_phrases(text: Passage, used: Collection[int]) -> list[int] | None:
    """The heads of the modifiers and conjuncts that hang from `used` words, and hold none of them.

    None if something else was left out, which may have changed the meaning.
    """
    graph, tokens = graph_of(text), text.tokens
    holding = {above for word in used for above in (word, *text.ancestors(word))}
    dropped = []
    for word in used:
        for child in text.children[word]:
            token = tokens[child]
            if child in holding:
                continue
            if token.dep in _BINDING or (token.dep == "det" and token.lemma in ("no", "neither")):
                return None
            if token.dep == "cc" and token.lemma != "and" and token.lemma != "but":
                return None
            is_name = token.dep == "compound" and token.pos == "PROPN"
            is_degree = tokens[word].pos == "NUM" or bool(
                token.entity and token.entity == tokens[word].entity
            )
            if token.dep in _OPTIONAL and not (is_name or is_degree):
                dropped.append(child)
        first = graph.first_conjunct(word)
        if first not in used and any(
            tokens[child].lemma in ("or", "nor") for child in text.children[tokens[word].head]
        ):
            return None
    return sorted(dropped)
