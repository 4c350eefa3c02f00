"""The result of checking each claim of an answer, which the terminal and the HTML page each lay out."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import compress, groupby
from typing import NamedTuple

import numpy as np

from textent.documents.markup import read_markup
from textent.documents.shown import ShownText, Span, with_newlines
from textent.labels import Label
from textent.reports.rows import Row, claim_columns, row_of
from textent.verdicts import ClaimVerdict, Prediction

VERDICT_WORDS = {
    Label.ENTAILMENT: "supported",
    Label.CONTRADICTION: "contradicted",
    Label.UNKNOWN: "not supported",
    Label.NOT_ENTAILMENT: "not supported",
}


class Quote(NamedTuple):
    """A sentence of a source."""

    source: int
    name: str
    line: int
    start: int
    end: int
    text: str
    """The sentence without its markup."""


class CheckedClaim(NamedTuple):
    text: str
    label: Label
    confidence: float
    reason: str
    evidence: list[Quote]
    unsupported: list[str]
    verdict: ClaimVerdict
    """The same verdict with character offsets."""

    @property
    def words_heading(self) -> str:
        return "Least sure of" if self.label is Label.ENTAILMENT else "Unsupported"


class AnswerPiece(NamedTuple):
    """A piece of the displayed answer that has one style throughout."""

    text: str
    claim: int | None
    is_unsupported: bool


class CheckedAnswer:
    """An answer checked against its sources."""

    def __init__(self, prediction: Prediction, names: Sequence[str] | None = None) -> None:
        self.prediction = prediction
        self.answer, self.sources = prediction.pair.hypothesis, prediction.pair.passages
        self.names = list(names or (f"source {number}" for number in range(1, len(self.sources) + 1)))
        self.label, self.confidence = prediction.label, prediction.confidence

    @property
    def supported(self) -> bool:
        return self.label is Label.ENTAILMENT

    @cached_property
    def claims(self) -> list[CheckedClaim]:
        lines = cache(lambda source: _line_ends(self.sources[source]))
        return [
            CheckedClaim(
                quoted(self.answer, claim.start, claim.end),
                claim.label,
                claim.probabilities[claim.label],
                (claim.prediction or self.prediction).grounds.reason,
                [
                    Quote(
                        source,
                        self.names[source],
                        bisect_left(lines(source), start) + 1,
                        start,
                        end,
                        quoted(self.sources[source], start, end),
                    )
                    for source, start, end in claim.evidence
                ],
                [quoted(self.answer, *span) for span in claim.unsupported],
                claim,
            )
            for claim in self.prediction.claims
        ]

    @property
    def summary(self) -> str:
        total = len(self.claims)
        if not total:
            return "The answer makes no claim."
        counts = dict.fromkeys(VERDICT_WORDS.values(), 0)
        for claim in self.claims:
            counts[VERDICT_WORDS[claim.label]] += 1
        listed = ", ".join(f"{count} {word}" for word, count in counts.items() if count)
        return f"{total} claim{'s' * (total > 1)}: {listed}."

    def pieces(self) -> list[AnswerPiece]:
        """Return the answer in pieces, cut wherever a claim or a run of unsupported words begins or ends."""
        shown = as_shown(self.answer)
        owners, marked = np.full(len(shown.text), -1), np.zeros(len(shown.text), np.bool_)
        for number, claim in enumerate(self.prediction.claims):
            owners[slice(*shown_span(shown, claim.start, claim.end))] = number
            for span in claim.unsupported:
                marked[slice(*shown_span(shown, *span))] = True
        return [
            AnswerPiece(text, None if owner < 0 else owner, is_marked)
            for text, (owner, is_marked) in runs_of(
                shown.text, zip(owners.tolist(), marked.tolist(), strict=True)
            )
        ]

    def to_dict(self) -> Row:
        """Return the verdict and the claims as in a row of `predict`, with the words that each offset points to."""
        row = row_of(self.prediction)
        claims = [
            claim_columns(claim.verdict)
            | {
                "text": claim.text,
                "reason": claim.reason,
                "evidence": [quote._asdict() for quote in claim.evidence],
                "unsupported": [
                    span._asdict() | {"text": text}
                    for span, text in zip(claim.verdict.unsupported, claim.unsupported, strict=True)
                ],
            }
            for claim in self.claims
        ]
        verdict = {key: row[key] for key in ("label", "confidence", "probabilities", "calibrated", "reason")}
        return verdict | {"answer": self.answer, "sources": self.names, "claims": claims}


def quoted(source: str, start: int, end: int) -> str:
    """Return a span of the source without its markup, on one line."""
    shown = as_shown(source)
    return " ".join(shown.text[slice(*shown_span(shown, start, end))].split())


@lru_cache(maxsize=8)
def as_shown(source: str) -> ShownText:
    """Return the source without its markup, and without the full stops that are added to headings for the models."""
    shown = read_markup(source)
    kept = np.ones(len(shown.text), np.bool_)
    kept[[at for at in np.flatnonzero(shown.starts == shown.ends).tolist() if shown.text[at] == "."]] = False
    return ShownText("".join(compress(shown.text, kept.tolist())), (), shown.starts[kept], shown.ends[kept])


def shown_span(shown: ShownText, start: int, end: int) -> Span:
    """Return where a span of the source lies in its text without markup."""
    return Span(bisect_right(shown.ends, start), bisect_left(shown.starts, end))


def runs_of(text: str, kinds: Iterable[tuple[int, bool]]) -> Iterator[tuple[str, tuple[int, bool]]]:
    start = 0
    for kind, run in groupby(kinds):
        end = start + sum(1 for _ in run)
        yield text[start:end], kind
        start = end


def _line_ends(source: str) -> list[int]:
    return list(np.cumsum([len(line) + 1 for line in with_newlines(source).split("\n")]) - 1)
