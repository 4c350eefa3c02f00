"""What the engines' edits say about each word of the original text and of the hypothesis."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import groupby
from typing import NamedTuple

from textent.edits import Edit, Operation, Relation
from textent.verdicts import Prediction


class Mark(IntEnum):
    """How a word is highlighted. Where engines disagree about a word, the highest mark is shown."""

    NONE = 0
    MATCHED = 1
    ENTAILED = 2
    UNEXPLAINED = 3
    CONTRADICTED = 4


LEGEND = {
    Mark.MATCHED: "found in T",
    Mark.ENTAILED: "follows by a rule",
    Mark.CONTRADICTED: "contradicted",
    Mark.UNEXPLAINED: "unexplained",
}
_COST_SCHEME = "cost scheme"
"""The source of matches by case, lemma or stem. They are not listed as edits unless they have a cost."""
_BY_RELATION = {
    relation: Mark.ENTAILED if relation.entails else Mark.CONTRADICTED
    for relation in Relation
    if relation.entails or relation.contradicts
}


class MarkedText(NamedTuple):
    text: str
    """The words, with their trailing space."""
    mark: Mark


class MarkedWords(NamedTuple):
    words: Sequence[str]
    marks: list[Mark]

    def spans(self, start: int = 0, stop: int | None = None) -> list[MarkedText]:
        spans = []
        for mark, run in groupby(self.marks[start:stop]):
            end = start + len(list(run))
            spans.append(MarkedText("".join(self.words[start:end]), mark))
            start = end
        return spans


def mark_of(edit: Edit) -> Mark:
    if edit.operation is Operation.KEEP or (edit.source == _COST_SCHEME and not edit.cost):
        return Mark.MATCHED
    if edit.rule and edit.relation.contradicts and not edit.firm:
        return Mark.UNEXPLAINED
    if edit.rule:
        return _BY_RELATION.get(edit.relation, Mark.UNEXPLAINED)
    if not edit.hypothesis_positions:
        return Mark.NONE
    mark = _BY_RELATION.get(edit.relation, Mark.UNEXPLAINED if edit.cost > 0 else Mark.NONE)
    return Mark.MATCHED if mark is Mark.ENTAILED else mark


def mark_words(prediction: Prediction) -> tuple[MarkedWords, MarkedWords]:
    """Return the marked words of T and of H. T has none if it was rewritten before any engine listed its words."""
    results, hypothesis_words, grounds = prediction.results, prediction.hypothesis_words, prediction.grounds
    original = next((result.words for result in results if result.words or result.rewritten is not None), ())
    text_marks, hypothesis_marks = [Mark.NONE] * len(original), [Mark.NONE] * len(hypothesis_words)
    for result in results:
        origins = _origins(result.words, original) if result.edits else None
        for edit in result.edits:
            mark = mark_of(edit)
            # Once the rules have aligned the pair, the edit distance marks only the words that it finds in T.
            is_outranked = grounds.unexplained is not None and not edit.phenomenon and mark > Mark.ENTAILED
            if not mark or is_outranked or (grounds.proved and not edit.firm):
                continue
            for position in edit.hypothesis_positions:
                if mark > hypothesis_marks[position]:
                    hypothesis_marks[position] = mark
            if mark is Mark.UNEXPLAINED and not edit.rule:
                continue
            for position in edit.text_positions:
                origin = position if origins is None else origins.get(position)
                if origin is not None and mark > text_marks[origin]:
                    text_marks[origin] = mark
    for position in grounds.unexplained or ():
        hypothesis_marks[position] = Mark.UNEXPLAINED
    return MarkedWords(original, text_marks), MarkedWords(hypothesis_words, hypothesis_marks)


def _origins(rewritten: Sequence[str], original: Sequence[str]) -> dict[int, int] | None:
    """Return the original position of each word of a rewritten text, or None if the text is unchanged."""
    if rewritten == original:
        return None
    from rapidfuzz.distance import LCSseq

    after, before = ([word.rstrip().lower() for word in words] for words in (rewritten, original))
    origins = {
        block.a + step: block.b + step
        for block in LCSseq.editops(after, before).as_matching_blocks()
        for step in range(block.size)
    }
    taken = set(origins.values())
    moved = {
        word: origin for origin, word in sorted(enumerate(before), key=lambda each: each[0] not in taken)
    }
    return {position: moved[word] for position, word in enumerate(after) if word in moved} | origins
