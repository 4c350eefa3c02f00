"""The quantified noun phrases of an English passage."""

from typing import NamedTuple

from textent.annotation.graph import SUBJECTS
from textent.annotation.passage import Passage, kept_with_passage
from textent.engines.operators import Cue, cues
from textent.engines.scope import noun_after, partitive

_FORCES = {
    **{kind: kind for kind in ("all", "most", "many", "several", "some", "few", "at_most", "exactly")},
    "both": "both",
    "everybody": "all",
    "somebody": "some",
    "no": "no",
    "nobody": "no",
    "any": "all",
}
_COUNTING = ("at_most", "exactly")


class Quantifier(NamedTuple):
    force: str
    """all, both, most, many, several, some, few, no, at_most or exactly."""
    words: tuple[int, ...]
    head: int
    """Of the whole phrase: "some" in "some of the ships"."""
    noun: int


@kept_with_passage
def quantifiers(passage: Passage) -> list[Quantifier]:
    found = [_quantifier(passage, cue) for cue in cues(passage) if cue.kind in _FORCES and passage[0].pos]
    return [quantifier for quantifier in found if quantifier]


def _quantifier(passage: Passage, cue: Cue) -> Quantifier | None:
    tokens = passage.tokens
    words, last = cue.words, cue.words[-1]
    if cue.kind in _COUNTING:
        if last + 1 == len(tokens) or (tokens[last + 1].pos != "NUM" and tokens[last + 1].lemma != "half"):
            return None
        last += 1
        words = (*words, last)
    elif tokens[last].lemma == "of":
        last -= 1
    elif tokens[last].tag == "RBS" or tokens[last].dep in ("advmod", "preconj", "appos", "quantmod"):
        return None
    head = noun_after(passage, last)
    if head != last and tokens[head].pos in ("ADJ", "ADV"):
        return None
    # Elsewhere "any" is the "some" of negative contexts.
    if cue.kind == "any" and not (tokens[head].dep in SUBJECTS and tokens[last].form.istitle()):
        return None
    return Quantifier(_FORCES[cue.kind], words, head, partitive(passage, head) if head == last else head)
