"""The text after the built-in engines' edits, which the next engine receives."""

from collections.abc import Iterable, Sequence

from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.differences import Construction, Denial, Difference, Embedding, Omission, Swap
from textent.annotation.draft import Draft
from textent.annotation.inflection import inflect
from textent.annotation.passage import ROOT, Passage, Token
from textent.edits import Edit

_ARTICLES = ("a", "an")


def edit_of(difference: Difference, edits: Iterable[Edit]) -> Edit | None:
    """Return the edit that an engine made of a difference."""
    key = difference.phenomenon, difference.text, difference.hypothesis
    return next((e for e in edits if (e.phenomenon, e.text_positions, e.hypothesis_positions) == key), None)


def rewritten(alignments: Sequence[Alignment], edits: Sequence[Edit]) -> Passage:
    """Return the text with every edit carried out that entails or contradicts.

    A change of structure restates the clause.
    """
    draft = Draft(alignments[0].text.passage)
    for alignment in alignments:
        made = [d for d in alignment.differences if (edit := edit_of(d, edits)) and edit.cost]
        rest = [d for d in alignment.differences if d not in made]
        is_restated = any(isinstance(each, Embedding) or _is_structural(alignment, each) for each in made)
        if is_restated and not any(map(_changes_the_claim, rest)):
            _restate(draft, alignment, made, rest)
            continue
        done: set[int] = set()
        for difference in made:
            if not _is_structural(alignment, difference):
                _carry_out(draft, alignment, difference, done)
    return draft.finish()


def _is_structural(alignment: Alignment, difference: Difference) -> bool:
    pairing = alignment.matching.get(difference.h)
    is_pattern = pairing is not None and bool(pairing.arguments) and pairing.text == difference.text
    return is_pattern or isinstance(difference, Construction | Swap)


def _changes_the_claim(difference: Difference) -> bool:
    if isinstance(difference, Construction):
        return not (difference.inference and difference.inference.relation.entails)
    return isinstance(difference, Denial | Embedding | Swap)


def _carry_out(draft: Draft, alignment: Alignment, difference: Difference, done: set[int]) -> None:
    text, hypothesis, words = alignment.text.passage, alignment.hypothesis.passage, alignment.words
    ours = [t for t in difference.text if t not in done]
    theirs = difference.hypothesis
    if isinstance(difference, Denial):
        # The predicate stays the text's own, but takes the hypothesis's tense.
        t, h = difference.t, difference.h
        ours, theirs = [word for word in ours if word != t], tuple(word for word in theirs if word != h)
        draft.reword(t, inflected(draft.tokens[t], hypothesis[h]))
    done.update(ours)
    if len(ours) == len(theirs) == 1 and not isinstance(difference, Denial):
        is_verb = text[ours[0]].pos == hypothesis[theirs[0]].pos == "VERB"
        new = hypothesis[theirs[0]]
        draft.reword(ours[0], inflected(new, draft.tokens[ours[0]]) if is_verb else new)
    elif ours and theirs and not isinstance(difference, Denial):
        draft.replace(ours, hypothesis, theirs)
    else:
        draft.delete(ours)
        for h in theirs:
            if h not in words or words[h] in ours:
                later = [
                    words[w] for w in range(h + 1, alignment.sentence.stop) if w in words and w not in theirs
                ]
                beside = later[0] if later else max(t for t in alignment.used if text[t].form != ".")
                head = words.get(hypothesis[h].head, difference.t)
                draft.insert(hypothesis, [h], head=head, beside=beside, after=not later)
    if ours and _names_a_description(alignment, difference):
        _take_article(draft, alignment, difference)
    elif ours and theirs and min(ours[0], theirs[0]) > 0:
        article, wanted = text[ours[0] - 1], hypothesis[theirs[0] - 1].form
        if article.form.lower() in _ARTICLES and wanted.lower() in _ARTICLES:
            draft.reword(ours[0] - 1, article._replace(form=article.form[0] + wanted[1:]))


def _names_a_description(alignment: Alignment, difference: Difference) -> bool:
    t, h = difference.t, difference.h
    is_replaced = t in difference.text and h in difference.hypothesis
    return is_replaced and alignment.hypothesis.is_name(h) and not alignment.text.is_name(t)


def _take_article(draft: Draft, alignment: Alignment, difference: Difference) -> None:
    """Give a name its own article, or none, in place of that of the description which it replaces."""
    hypothesis = alignment.hypothesis.passage
    ours = [t for t in alignment.text.passage.dependents(difference.t, "det") if t not in difference.text]
    theirs = [h for h in hypothesis.dependents(difference.h, "det") if h not in difference.hypothesis]
    if ours and theirs:
        article = hypothesis[theirs[0]]
        draft.reword(ours[0], article._replace(form=article.form.lower()))
    else:
        draft.delete(ours)


def inflected(verb: Token, model: Token) -> Token:
    if verb.lemma == model.lemma:
        return model
    if verb.pos != "VERB" or verb.tag == model.tag or not model.tag.startswith("VB"):
        return verb
    return verb._replace(form=inflect(verb.lemma, model.tag), tag=model.tag)


def _restate(draft: Draft, alignment: Alignment, made: list[Difference], rest: list[Difference]) -> None:
    """Return the hypothesis's sentence, with the text's words wherever no edit has yet changed them."""
    text, hypothesis = alignment.text, alignment.hypothesis.passage
    restated = Draft(hypothesis)
    restated.delete(word for word in range(len(hypothesis)) if word not in alignment.sentence)
    for difference in rest:
        ours, theirs = difference.text, difference.hypothesis
        if theirs and not ours:
            restated.delete(theirs)
        elif len(ours) == len(theirs) == 1:
            restated.reword(theirs[0], inflected(text.tokens[ours[0]], hypothesis[theirs[0]]))
        elif ours and theirs and not isinstance(difference, Construction):
            restated.replace(theirs, text.passage, ours)
    passage = restated.finish()
    sentence = next(each for each in text.sentences if max(alignment.used) in each)
    added = draft.insert(passage, range(len(passage)), head=ROOT, beside=sentence[-1], after=True)
    for opener in added[:1]:
        draft.reword(opener, passage[0])
    gone = alignment.used.union(*(difference.text for difference in made))
    says_more = any(isinstance(each, Omission) for each in rest)
    is_lifted = any(isinstance(each, Embedding) for each in made)
    if gone.issuperset(text.nodes_in(sentence)) or (is_lifted and not says_more):
        draft.delete(sentence)
