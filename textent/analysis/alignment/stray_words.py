"""Words that the hypothesis leaves out, and that change a matched word although the parse does not link them."""

from textent import lexicon
from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.differences import Denial
from textent.annotation.dependencies import VERBAL


def stray_words(alignment: Alignment, t: int, *, is_conjunct: bool) -> tuple[int, ...]:
    """Return the omitted words that change the meaning of one word of the text."""
    found = (
        _prefix(alignment, t) or _contrast(alignment, t) or _exception(alignment, t) or _absence(alignment, t)
    )
    tokens = alignment.text.tokens
    if not found and not is_conjunct:
        found = tuple(
            word for word in alignment.text.passage.dependents(t, "cc") if tokens[word].lemma == "or"
        )
    kept = alignment.hypothesis.passage.positions_by_lemma if found else ()
    return () if any(tokens[word].lemma in kept for word in found[:1]) else found


def _prefix(alignment: Alignment, t: int) -> tuple[int, ...]:
    """Return the "non-" of "non-violent"."""
    text = alignment.text
    if t < 2 or text.tokens[t - 1].form != "-" or t - 2 in alignment.used or text.parents.get(t - 2) == t:
        return ()
    is_privative = text.tokens[t - 2].lemma in lexicon.words("grammar.privative")
    return (t - 2, t - 1) if is_privative and not text.tokens[t - 2].space else ()


def _contrast(alignment: Alignment, t: int) -> tuple[int, ...]:
    """Return the "not" of "in town but not at home"."""
    tokens = alignment.text.tokens
    before = alignment.text.passage.first_word(t) - 1
    while before > 0 and tokens[before].pos in ("ADP", "DET"):
        before -= 1
    if before < 1 or tokens[before].lemma != "not" or tokens[before - 1].lemma not in ("but", "and", ","):
        return ()
    is_seen = any(isinstance(each, Denial) and before in each.text for each in alignment.differences)
    return () if is_seen else (before,)


def _exception(alignment: Alignment, t: int) -> tuple[int, ...]:
    """Return the "except" of "everyone came, except for the cook"."""
    text = alignment.text
    before = text.passage.first_word(t) - 1
    if before > 0 and text.tokens[before].lemma == "but" and text.force(before - 1) in ("all", "no"):
        return (before,)
    if text.force(t) not in ("all", "no"):
        return ()
    return tuple(
        word
        for word in _sentence_of(alignment, t)
        if text.tokens[word].form.lower() in lexicon.words("grammar.exceptions")
        or (word == t + 1 and text.tokens[word].lemma == "but")
    )


def _absence(alignment: Alignment, t: int) -> tuple[int, ...]:
    """Return a heading such as "Myth:", or the "absent" of "pain was absent" where H says only that there is pain."""
    tokens, absent = alignment.text.tokens, lexicon.words("grammar.absent")
    if alignment.text.passage.positions_by_lemma.keys().isdisjoint(absent):
        return ()
    found = [word for word in _sentence_of(alignment, t) if tokens[word].lemma in absent]
    wanted = [alignment.hypothesis.tokens[h] for h in alignment.sentence]
    only_exists = any(token.dep == "expl" for token in wanted) or not any(
        token.pos in VERBAL for token in wanted
    )
    return tuple(word for word in found if only_exists or (word < t and tokens[word + 1].form == ":"))


def _sentence_of(alignment: Alignment, t: int) -> range:
    return next(sentence for sentence in alignment.text.sentences if t in sentence)
