"""The predictions on pairs, from those on their claims."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from textent.claims.checker import ClaimChecker, Reader
from textent.claims.conjunction import conjoined_grounds
from textent.claims.places import narrowed_claim, short_claim
from textent.documents.claims import Claim
from textent.documents.index import SourceIndex
from textent.documents.split import SplitPairs
from textent.verdicts import ClaimVerdict, Grounds, Prediction


def joined_predictions(
    checker: ClaimChecker,
    language: str,
    reader: Reader | None,
    split: SplitPairs,
    parts: Sequence[Prediction],
    weakest: Sequence[int],
) -> Iterator[Prediction]:
    """Yield a prediction for each pair, with its weakest claim's results and the verdicts on all its claims."""
    index_of = cache(partial(SourceIndex, language=language))

    def on_short_pair(prediction: Prediction, claim: Claim, passages: tuple[str, ...]) -> ClaimVerdict:
        index = index_of(passages)
        return short_claim(
            prediction,
            claim,
            index,
            cache(lambda: checker.cited(checker.select(index, claim), claim, prediction, reader)),
        )

    starts = split.offsets.tolist()
    for pair, own, start, deciding in zip(split.pairs, split.parts_by_pair, starts, weakest, strict=False):
        judged = list(parts[start : start + len(own)])
        claims = [
            narrowed_claim(prediction, claim, checker.cited(evidence, claim, prediction, reader))
            if evidence
            else on_short_pair(prediction, claim, pair.passages)
            for prediction, (claim, evidence) in zip(judged, own, strict=True)
            if claim
        ]
        grounds = (
            conjoined_grounds(judged, deciding - start)
            if claims
            else Grounds("the hypothesis makes no claim")
        )
        yield replace(parts[deciding], pair=pair, grounds=grounds, claims=tuple(claims))
