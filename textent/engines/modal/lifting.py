"""Take an operator out of the text, and put its clause in its place."""

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.draft import Draft
from textent.annotation.graph import VERBAL, graph_of
from textent.annotation.inflection import inflect
from textent.annotation.passage import Passage
from textent.engines.clauses.mentions import is_spare
from textent.engines.modal.embedding import Device, Operator


def lift(draft: Draft, pair: AnnotatedPair, operator: Operator, tag: str) -> bool:
    """A clause without a tense takes `tag`. False if the hypothesis needs words that would have to go."""
    text, clause, top = pair.text, operator.clause, operator.word
    if operator.device is Device.ADVERB:
        words = text.subtree(top)
        if len(words) > 1 and not is_spare(pair, words):
            return False
        edges = (words[0] - 1, words[-1] + 1)
        draft.delete(
            [*words, *(word for word in text.children[clause] if text[word].form == "," and word in edges)]
        )
        return True
    if text[top].dep in ("attr", "acomp"):
        top = text[top].head
    graph = graph_of(text)
    subject = graph.surface_subject(clause)
    kept = {*text.subtree(clause), *(word for word in text.children[top] if text[word].form == ".")}
    if subject and subject.word not in kept:
        kept.update(text.subtree(subject.word))
    frame = set(text.subtree(top)) - kept
    if text[top].pos not in VERBAL or top in kept or not is_spare(pair, frame - {operator.word}):
        return False
    draft.attach(clause, draft.tokens[top].head, draft.tokens[top].dep)
    draft.attach(top, clause, "dep")
    draft.delete(frame)
    draft.delete(word for word in text.children[clause] if text[word].tag == "TO" or text[word].dep == "mark")
    if subject and text[subject.word].head == top:
        draft.attach(subject.word, clause, "nsubjpass" if graph.is_passive(clause) else "nsubj")
    if tag in ("VBD", "VBZ") and _lacks_tense(text, clause):
        draft.reword(clause, text[clause]._replace(form=inflect(text[clause].lemma, tag), tag=tag))
    return True


def _lacks_tense(text: Passage, verb: int) -> bool:
    auxiliaries = text.dependents(verb, "aux", "auxpass")
    is_bare = text[verb].tag in ("VB", "VBG") and text[verb].lemma != "be"
    return is_bare and all(text[word].tag == "TO" for word in auxiliaries)
