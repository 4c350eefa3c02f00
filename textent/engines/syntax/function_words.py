"""A preposition, conjunction or pronoun in the place of another that means something else."""

from collections.abc import Iterator

from textent.annotation.corpus import AnnotatedPair
from textent.edits import Edit, Relation
from textent.engines.syntax.rules import RULES

_CLOSED = frozenset(("ADP", "SCONJ", "PRON"))


def function_word_doubts(pair: AnnotatedPair) -> Iterator[Edit]:
    if pair.text is not pair.original:
        return  # A rewritten text need not have fitting function words.
    text, hypothesis, alignment = pair.text, pair.hypothesis, pair.alignment
    for h, wanted in enumerate(hypothesis.tokens):
        if wanted.pos not in _CLOSED or h in alignment or (h and h - 1 not in alignment):
            continue
        t = alignment[h - 1] + 1 if h else 0
        if t + 1 >= len(text) or t in alignment.values():
            continue
        if wanted.form.lower() in RULES.reflexives:
            differs = text[t].pos in ("DET", "PRON") and text[t].head > t
        else:
            ours, theirs = _meanings(text[t].form), _meanings(wanted.form)
            is_framed = h + 1 < len(hypothesis) and text[t + 1].lemma == hypothesis[h + 1].lemma
            differs = is_framed and bool(ours and theirs) and ours.isdisjoint(theirs)
        if differs:
            yield RULES.other_function_word.edit(pair, [t], [h], Relation.INDEPENDENT)


def _meanings(form: str) -> set[str]:
    return {meaning for meaning, words in RULES.function_words.items() if form.lower() in words}
