"""The quantified noun phrases of an English passage."""

from typing import NamedTuple

from textent.analysis.cues import Cue, cues
from textent.analysis.scope import noun_after, partitive
from textent.annotation.dependencies import SUBJECTS, VERBAL
from textent.annotation.passage import Passage, kept_with_passage
from textent.edits import Relation

_COUNTING = ("at_most", "exactly")
_FORCES = {
    **{kind: kind for kind in ("all", "both", "nearly_all", "most", "many", "several", "some", "few", "no")},
    **{kind: kind for kind in _COUNTING},
    **dict.fromkeys(("everybody", "any", "anybody"), "all"),
    "somebody": "some",
    "nobody": "no",
}
"""The force of each kind of cue."""
_IMPLIED = {
    "nearly_all": ("most", "many", "several", "some", "a"),
    "all": ("most", "many", "several", "some", "a", "the", "one"),
    "both": ("some", "a", "the"),
    "most": ("many", "several", "some", "a"),
    "many": ("several", "some", "a"),
    "several": ("some", "a"),
    "the": ("some", "a"),
    "one": ("some", "a"),
}
"""What each force implies, with `a`, `the` and `one` for indefinites, definite plurals and definite singulars."""
_PLENTY = frozenset(("all", "both", "nearly_all", "most", "many"))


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
    elif cue.kind in ("all", "both") and (subject := _floated_from(passage, last)) is not None:
        return Quantifier(cue.kind, words, subject, subject)
    elif tokens[last].dep in ("advmod", "preconj", "appos", "quantmod"):
        return None
    head = noun_after(passage, last)
    is_argument = tokens[head].dep in (*SUBJECTS, "dobj", "pobj")
    if head != last and tokens[head].pos in ("ADJ", "ADV") and not is_argument:
        return None
    if cue.kind == "both" and passage.dependents(head, "conj"):
        return None
    # Elsewhere "any" is the "some" of negative contexts.
    is_free_choice = tokens[head].dep in SUBJECTS and (last == 0 or tokens[last].form.istitle())
    force = "some" if cue.kind in ("any", "anybody") and not is_free_choice else _FORCES[cue.kind]
    return Quantifier(force, words, head, partitive(passage, head) if head == last else head)


def _floated_from(passage: Passage, word: int) -> int | None:
    """Return the subject of "the ships all sailed"."""
    token = passage[word]
    if token.dep == "appos":
        return token.head
    floats = token.dep in ("advmod", "dep") and passage[token.head].pos in VERBAL
    return next(iter(passage.dependents(token.head, *SUBJECTS)), None) if floats else None


def compare_forces(said: str, wanted: str) -> Relation:
    """Return the relation between two claims that differ only in how many they speak of."""
    if said == wanted or {said, wanted} == {"some", "a"} or (said, wanted) == ("both", "all"):
        return Relation.EQUIVALENT
    if wanted in _IMPLIED.get(said, ()):
        return Relation.FORWARD
    if said in _IMPLIED.get(wanted, ()):
        return Relation.REVERSE
    if "few" in (said, wanted) and not _PLENTY.isdisjoint((said, wanted)):
        return Relation.EXCLUSION
    return Relation.INDEPENDENT
