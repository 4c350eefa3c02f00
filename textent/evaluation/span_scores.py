"""How well the evidence and the unsupported words agree with a file's `gold_evidence` and `gold_spans`."""

import re
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Annotated, Any

import msgspec

from textent.documents.index import SourceSpan
from textent.errors import DataError
from textent.verdicts import Prediction

_GoldSpan = Annotated[list[int], msgspec.Meta(min_length=2, max_length=3)]
"""Start and end, after the passage's number where the text is a list."""
_WORD = re.compile(r"\w+")


def span_scores(predictions: Sequence[Prediction]) -> dict[str, float]:
    """Return the mean evidence F1 and word F1, each over the pairs with such gold spans, if there are any."""
    kinds: list[tuple[str, str, Any, Callable[[Prediction, Any], float]]] = [
        ("evidence_f1", "gold_evidence", list[list[_GoldSpan]], evidence_f1),
        ("word_f1", "gold_spans", list[_GoldSpan], _marks_f1),
    ]
    scores = {}
    for name, column, shape, f1 in kinds:
        golds = ((each, _gold(each, column, shape)) for each in predictions if each.pair.extra.get(column))
        if found := [f1(each, gold) for each, gold in golds if any(gold)]:
            scores[name] = fmean(found)
    return scores


def evidence_f1(prediction: Prediction, gold_sets: Sequence[Sequence[Sequence[int]]]) -> float:
    """Return the F1 of all the claims' evidence against the closest gold set. Spans match if they overlap."""
    ours = {span for claim in prediction.claims for span in claim.evidence}

    def f1(gold: Sequence[Sequence[int]]) -> float:
        theirs = [SourceSpan(*(0, *span)[-3:]) for span in gold]
        hits = [(mine, other) for mine in ours for other in theirs if mine.overlaps(other)]
        found = len({other for _, other in hits})
        wrong = len(ours) - len({mine for mine, _ in hits})
        return 2 * found / (found + wrong + len(theirs))

    return max(f1(gold) for gold in gold_sets if gold)


def _marks_f1(prediction: Prediction, gold: Sequence[Sequence[int]]) -> float:
    marks = [span for claim in prediction.claims for span in claim.unsupported]
    return word_f1(prediction.pair.hypothesis, marks, gold)


def word_f1(hypothesis: str, marks: Sequence[Sequence[int]], gold: Sequence[Sequence[int]]) -> float:
    """Return the F1 of the words of the hypothesis that are marked as unsupported."""
    words = [word.span() for word in _WORD.finditer(hypothesis)]
    ours, theirs = (
        {word for word in words if any(span[-2] < word[1] and word[0] < span[-1] for span in spans)}
        for spans in (marks, gold)
    )
    return 2 * len(ours & theirs) / max(len(ours) + len(theirs), 1)


def _gold(prediction: Prediction, column: str, shape: Any) -> Any:
    try:
        return msgspec.json.decode(prediction.pair.extra[column], type=shape)
    except msgspec.DecodeError:
        example = "[[[0, 41]], [[42, 80]]]" if column == "gold_evidence" else "[[0, 41]]"
        raise DataError(
            f"The {column} of pair {prediction.pair.id} is not like {example}. Fix it, or rename the column."
        ) from None
