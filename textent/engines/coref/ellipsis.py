"""Spell out the verb phrase that "but Ann did not" leaves unsaid."""

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.draft import Draft
from textent.annotation.passage import ROOT, Passage

_BARE = frozenset(("nsubj", "neg", "punct", "mark", "advmod", "aux", "cc"))
_COMPLEMENTS = ("dobj", "prep", "prt", "dative", "xcomp", "ccomp", "acomp", "attr")


def elided(pair: AnnotatedPair) -> tuple[int, int] | None:
    """An auxiliary of the text that stands for a verb, and that verb, if the hypothesis spells it out."""
    text, hypothesis = pair.text, pair.hypothesis
    for auxiliary, token in enumerate(text.tokens):
        if token.dep not in ("conj", "advcl") or not (token.lemma in ("do", "have") or token.tag == "MD"):
            continue
        verb, subjects = token.head, text.dependents(auxiliary, "nsubj")
        if verb == ROOT or text[verb].pos != "VERB" or not subjects or not _is_bare(text, auxiliary):
            continue
        for wanted in hypothesis.positions_by_lemma.get(text[verb].lemma, ()):
            doers = hypothesis.dependents(wanted, "nsubj", "nsubjpass")
            if any(pair.alignment.get(doer) == subjects[0] for doer in doers):
                return auxiliary, verb
    return None


def restored(text: Passage, auxiliary: int, verb: int) -> Passage:
    complements = [child for child in text.dependents(verb, *_COMPLEMENTS) if child > verb]
    words = sorted([verb, *(word for child in complements for word in text.subtree(child))])
    own = [auxiliary, *text.dependents(auxiliary, "neg", "nsubj")]
    draft = Draft(text)
    copy = draft.insert(text, words, head=text[auxiliary].head, beside=max(own), after=True)[0]
    draft.attach(copy, text[auxiliary].head, text[auxiliary].dep)
    for child in text.children[auxiliary]:
        draft.attach(child, copy, text[child].dep)
    draft.attach(auxiliary, copy, "aux")
    if text[auxiliary].lemma != "have":
        draft.reword(copy, text[verb]._replace(form=text[verb].lemma, tag="VB"))
    return draft.finish()


def _is_bare(text: Passage, auxiliary: int) -> bool:
    deps = [text[child].dep for child in text.children[auxiliary]]
    return "neg" in deps and _BARE.issuperset(deps)
