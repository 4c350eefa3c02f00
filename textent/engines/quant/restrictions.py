"""Words that one side has and the other lacks, at positions where dropping them is not safe."""

from collections.abc import Container, Iterator, Sequence

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.passage import ROOT, Passage
from textent.edits import Edit, Relation
from textent.engines.neg.affixes import affixed_forms
from textent.engines.operators import cues, is_content
from textent.engines.polarity import Operator, Polarity, operators, polarity_at, polarity_under
from textent.engines.scope import clause_of, is_presupposed, phrase_scope, predicate_scope
from textent.engines.specialised import explained_edit

SURE, SHAKY, SLIGHT = 0.9, 0.6, 0.5
_SHORT_TEXT = 30
"""In a longer text, what looks dropped is as often reworded."""
_LEFT_TO_OTHERS = ("not", "no", "nobody", "without", "except", "fail", "refuse", "lack", "everybody", "idiom")


def restriction_edits(pair: AnnotatedPair, made: Sequence[Edit]) -> list[Edit]:
    text, hypothesis = pair.text, pair.hypothesis
    has_disjunction = bool(_disjunctions(text) or _disjunctions(hypothesis))
    if not operators(text) and not has_disjunction:
        return []
    kept = set(pair.alignment.values())
    live = [operator for operator in operators(text) if operator.anchor in kept]
    if not live and not has_disjunction:
        return []
    ours = _Side(text, kept.union(*(edit.text_positions for edit in made)))
    explained = (
        edit.hypothesis_positions for edit in (*pair.earlier_edits, *made) if edit.cost or edit.text_positions
    )
    theirs = _Side(hypothesis, set(pair.alignment).union(*explained))
    _leave_affixes(ours, theirs)
    edits = list(_disjuncts(pair, ours, theirs, live)) if has_disjunction else []
    # A word that lex has already found too wide or too narrow needs no second doubt.
    doubted = {edit.before for edit in pair.earlier_edits if not edit.cost}
    dropped = [edit for edit in _dropped(pair, ours, live) if edit.before not in doubted]
    return edits + (dropped or list(_added(pair, theirs, live)))


class _Side:
    def __init__(self, passage: Passage, matched: set[int]) -> None:
        self.passage, self.matched = passage, matched
        self.cue_words = {word for cue in cues(passage) if cue.kind in _LEFT_TO_OTHERS for word in cue.words}

    def is_extra(self, word: int) -> bool:
        return word not in self.matched and word not in self.cue_words and is_content(self.passage[word])

    def extra_phrase(self, word: int, within: Container[int] | None = None) -> list[int]:
        """The unmatched words that hang together with this one. They count as matched from here on."""
        passage, top = self.passage, word
        while (
            (head := passage[top].head) != ROOT
            and self._is_loose(head)
            and (within is None or head in within)
        ):
            top = head
        phrase = [top]
        for reached in phrase:
            phrase += [child for child in passage.children[reached] if self._is_loose(child)]
        self.matched.update(phrase)
        return sorted(phrase)

    def _is_loose(self, word: int) -> bool:
        return word not in self.matched and word not in self.cue_words and self.passage[word].dep != "punct"


def _disjunctions(passage: Passage) -> list[int]:
    return passage.positions_by_lemma.get("or", []) + passage.positions_by_lemma.get("nor", [])


def _leave_affixes(ours: _Side, theirs: _Side) -> None:
    """ "Unsafe" for "safe" is neither dropped nor added, but a matter for `neg`."""
    for h, wanted in enumerate(theirs.passage.tokens):
        if theirs.is_extra(h):
            for t in affixed_forms(ours.passage, wanted):
                ours.matched.add(t)
                theirs.matched.add(h)


def _disjuncts(pair: AnnotatedPair, ours: _Side, theirs: _Side, live: list[Operator]) -> Iterator[Edit]:
    """An added alternative widens a claim, and a dropped one narrows it."""
    for side in (ours, theirs):
        passage = side.passage
        for conjunction in _disjunctions(passage):
            first = passage[conjunction].head
            later = [word for word in passage.dependents(first, "conj") if word > conjunction]
            if first == ROOT or not later or conjunction in side.matched:
                continue
            stays, goes = (first, later[0]) if first in side.matched else (later[0], first)
            if stays not in side.matched:
                continue
            if goes in side.matched:
                yield from _exchanged(pair, conjunction, goes, live, in_text=side is ours)
                continue
            if side is theirs and stays not in pair.alignment:
                continue
            words = sorted({*side.extra_phrase(goes), conjunction})
            if side is ours:
                relation = polarity_under(live, stays).project(Relation.REVERSE)
                yield explained_edit(pair, words, [], relation, _wording("X or Y", "X", relation), SHAKY)
            else:
                relation = polarity_under(live, pair.alignment[stays]).project(Relation.FORWARD)
                yield explained_edit(pair, [], words, relation, _wording("X", "X or Y", relation), SURE)


def _exchanged(
    pair: AnnotatedPair, conjunction: int, second: int, live: list[Operator], *, in_text: bool
) -> Iterator[Edit]:
    """A doubt, if the other side joins the same words with "and", and the change is not safe."""
    partners = {t: h for h, t in pair.alignment.items()} if in_text else pair.alignment
    other = pair.hypothesis if in_text else pair.text
    for word in (partners.get(second), partners.get(conjunction - 1)):
        if word is not None and word + 1 < len(other):
            joints = other.dependents(other[word].head, "cc") if other[word].dep == "conj" else [word + 1]
            for joint in (joint for joint in joints if other[joint].lemma == "and"):
                t, h = (conjunction, joint) if in_text else (joint, conjunction)
                relation = polarity_under(live, t).project(Relation.REVERSE if in_text else Relation.FORWARD)
                if not relation.entails:
                    wording = _wording(
                        f"X {pair.text[t].lemma} Y", f"X {pair.hypothesis[h].lemma} Y", relation
                    )
                    yield explained_edit(pair, [t], [h], relation, wording, SHAKY)
                return


def _wording(before: str, after: str, relation: Relation) -> str:
    return f"{before} {'⇒' if relation.entails else 'does not imply'} {after} here"


def _dropped(pair: AnnotatedPair, ours: _Side, live: list[Operator]) -> Iterator[Edit]:
    text = pair.text
    for operator in live:
        for word in sorted(operator.scope):
            if ours.is_extra(word) and (polarity := polarity_under(live, word)) is not Polarity.UPWARD:
                rule = f"a restriction cannot be dropped under “{text.phrase(operator.words).lower()}”"
                phrase = ours.extra_phrase(word, within=operator.scope)
                relation = polarity.project(Relation.FORWARD)
                yield explained_edit(pair, phrase, [], relation, rule, _weight(text, phrase, operator))


def _weight(text: Passage, phrase: list[int], operator: Operator) -> float:
    """How surely the loss of a phrase changes the claim.

    Words that describe a named or definite thing mostly just identify it, and news often retells an event
    without its time and place.
    """
    top = text.head_of(phrase)
    if text[top].head != ROOT and is_presupposed(text, text[top].head):
        return SLIGHT
    is_circumstance = text[top].dep in ("prep", "npadvmod", "advcl", "advmod", "conj", "acl", "relcl")
    return SURE if operator.certain and not is_circumstance and len(text) <= _SHORT_TEXT else SHAKY


def _added(pair: AnnotatedPair, theirs: _Side, live: list[Operator]) -> Iterator[Edit]:
    hypothesis, alignment = pair.hypothesis, pair.alignment
    for word in range(len(hypothesis)) if live else ():
        if not theirs.is_extra(word):
            continue
        phrase = theirs.extra_phrase(word)
        top = hypothesis.head_of(phrase)
        anchor = next((above for above in hypothesis.ancestors(top) if _is_anchor(pair, above)), None)
        # A new word that the parser made the head of an old one: "oil" becomes "oil tanker".
        below = [child for each in phrase for child in hypothesis.children[each] if child in alignment]
        if anchor is None or (below and polarity_under(live, alignment[anchor]) is Polarity.UPWARD):
            anchor = next((child for child in below if is_content(hypothesis[child])), anchor)
        if anchor is None or polarity_under(live, alignment[anchor]) is not Polarity.DOWNWARD:
            continue
        if polarity_at(hypothesis, anchor) is Polarity.DOWNWARD:
            restricts = polarity_at(hypothesis, top) is Polarity.DOWNWARD
        else:
            scope = predicate_scope if anchor == clause_of(hypothesis, anchor) else phrase_scope
            restricts = top in scope(hypothesis, anchor)
        if restricts:
            operator = next(operator for operator in live if alignment[anchor] in operator.scope)
            rule = f"a restriction may be added under “{pair.text.phrase(operator.words).lower()}”"
            yield explained_edit(pair, [], phrase, Relation.FORWARD, rule, SURE)


def _is_anchor(pair: AnnotatedPair, word: int) -> bool:
    """A preposition may be matched with any other, so it says little about where a phrase belongs."""
    return word in pair.alignment and pair.hypothesis[word].pos != "ADP"
