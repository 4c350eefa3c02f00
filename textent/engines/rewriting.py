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
    """The edit that an engine made of a difference."""
    key = difference.phenomenon, difference.text, difference.hypothesis
    return next((e for e in edits if (e.phenomenon, e.text_positions, e.hypothesis_positions) == key), None)


def rewritten(alignments: Sequence[Alignment], edits: Sequence[Edit]) -> Passage:
    """An edit that entails or contradicts is carried out. One of structure says the clause again."""
    draft = Draft(alignments[0].text.passage)
    for alignment in alignments:
        made = [d for d in alignment.differences if (edit := edit_of(d, edits)) and edit.cost]
        rest = [d for d in alignment.differences if d not in made]
        is_restated = any(
            isinstance(d, Construction | Swap | Embedding) or _is_pattern(alignment, d) for d in made
        )
        if is_restated and not any(
            isinstance(d, Denial | Embedding | Swap) or _is_misplaced(d) for d in rest
        ):
            _restate(draft, alignment, made, rest)
        else:
            done: set[int] = set()
            for difference in made:
                if not isinstance(difference, Construction | Swap) and not _is_pattern(alignment, difference):
                    _carry_out(draft, alignment, difference, rest, done)
    return draft.finish()


def _is_pattern(alignment: Alignment, difference: Difference) -> bool:
    pairing = alignment.matching.get(difference.h)
    return pairing is not None and bool(pairing.arguments) and pairing.text == difference.text


def _is_misplaced(difference: Difference) -> bool:
    return isinstance(difference, Construction) and not (
        difference.inference and difference.inference.relation.entails
    )


def _carry_out(
    draft: Draft, alignment: Alignment, difference: Difference, rest: list[Difference], done: set[int]
) -> None:
    text, hypothesis, words = alignment.text.passage, alignment.hypothesis.passage, alignment.words
    ours = [t for t in difference.text if t not in done]
    theirs = difference.hypothesis
    if isinstance(difference, Denial):
        # The predicate stays the text's own, but takes the hypothesis's tense.
        t, h = difference.t, difference.h
        ours, theirs = [word for word in ours if word != t], tuple(word for word in theirs if word != h)
        draft.reword(t, _inflected(draft.tokens[t], hypothesis[h]))
    done.update(ours)
    if len(ours) == len(theirs) == 1 and not isinstance(difference, Denial):
        is_verb = text[ours[0]].pos == hypothesis[theirs[0]].pos == "VERB"
        draft.reword(
            ours[0], _inflected(hypothesis[theirs[0]], text[ours[0]]) if is_verb else hypothesis[theirs[0]]
        )
    elif ours and theirs and not isinstance(difference, Denial):
        draft.replace(ours, hypothesis, theirs)
    else:
        draft.delete(ours)
        for h in theirs:
            after = next(
                (words[w] for w in range(h + 1, alignment.sentence.stop) if w in words and w not in theirs),
                None,
            )
            last = max(t for t in alignment.used if text[t].form != ".")
            if h not in words or words[h] in ours:
                head = words.get(hypothesis[h].head, difference.t)
                draft.insert(
                    hypothesis, [h], head=head, beside=last if after is None else after, after=after is None
                )
    if ours and theirs and min(ours[0], theirs[0]) > 0:
        article, wanted = text[ours[0] - 1], hypothesis[theirs[0] - 1].form
        if article.form.lower() in _ARTICLES and wanted.lower() in _ARTICLES:
            draft.reword(ours[0] - 1, article._replace(form=article.form[0] + wanted[1:]))


def _inflected(verb: Token, model: Token) -> Token:
    if verb.lemma == model.lemma:
        return model
    if verb.pos != "VERB" or verb.tag == model.tag or not model.tag.startswith("VB"):
        return verb
    return verb._replace(form=inflect(verb.lemma, model.tag), tag=model.tag)


def _restate(draft: Draft, alignment: Alignment, made: list[Difference], rest: list[Difference]) -> None:
    """The hypothesis's sentence, with the text's words wherever no edit has yet changed them."""
    text, hypothesis = alignment.text, alignment.hypothesis.passage
    restated = Draft(hypothesis)
    restated.delete(word for word in range(len(hypothesis)) if word not in alignment.sentence)
    for difference in rest:
        ours, theirs = difference.text, difference.hypothesis
        if theirs and not ours:
            restated.delete(theirs)
        elif len(ours) == len(theirs) == 1:
            restated.reword(theirs[0], _inflected(text.tokens[ours[0]], hypothesis[theirs[0]]))
        elif ours and theirs and not isinstance(difference, Construction):
            restated.replace(theirs, text.passage, ours)
    passage = restated.finish()
    sentence = next(each for each in text.sentences if max(alignment.used) in each)
    added = draft.insert(passage, range(len(passage)), head=ROOT, beside=sentence[-1], after=True)
    for opener in added[:1]:
        draft.reword(opener, passage[0])
    gone = alignment.used.union(*(difference.text for difference in made))
    if all(text.node_at[t] != t or t in gone for t in sentence) or (
        not any(isinstance(d, Omission) for d in rest) and any(isinstance(d, Embedding) for d in made)
    ):
        draft.delete(sentence)
