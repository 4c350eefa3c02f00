"""Where a verdict's evidence and unsupported words stand in the strings that the user gave."""

import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from textent.documents.claims import Claim
from textent.documents.evidence import Evidence
from textent.documents.excerpts import excerpt_text, with_lead_ins
from textent.documents.index import SourceIndex, SourceSpan
from textent.documents.markup import read_markup, shown_text
from textent.documents.shown import Span
from textent.documents.unsupported import lacking_words, unsupported_spans
from textent.edits import EngineResult
from textent.labels import Label
from textent.verdicts import ClaimVerdict, Prediction

_SURE_ENOUGH = 0.7
_LEAST_DOUBT = 0.05


def whole_claim(prediction: Prediction) -> tuple[ClaimVerdict, ...]:
    """Return the hypothesis as one claim, for a model that does not split it."""
    given, words = prediction.pair.hypothesis, prediction.hypothesis_words
    text, in_source = _read(given)
    span = in_source(len(text) - len(text.lstrip()), len(text.rstrip()))
    unsupported = []
    if prediction.label is not Label.ENTAILMENT:
        faults = _faults(prediction) or _changed_words(prediction.results)
        unsupported = [in_source(*run) for run in _runs(faults, words, text)] or [span]
    return (
        _verdict(prediction, span, _in_passages(evidence_sentences(prediction), prediction), unsupported),
    )


def short_claim(
    prediction: Prediction, claim: Claim, index: SourceIndex, select: Callable[[], Evidence]
) -> ClaimVerdict:
    """Return the verdict on a claim that was judged against all of the text.

    Without a proof, its evidence is selected by its words, and replaces that of the prediction's grounds.
    """
    grounds, unsupported = prediction.grounds, []
    if prediction.label is not Label.ENTAILMENT:
        unsupported = (
            _in_claim(_faults(prediction), prediction, claim)
            or unsupported_spans(claim, select())
            or _in_claim(_changed_words(prediction.results), prediction, claim)
            or [claim.span]
        )
    if grounds.proved and grounds.evidence:
        return _verdict(prediction, claim.span, _in_passages(grounds.evidence, prediction), unsupported)
    chosen = [0] if len(index) == 1 else _own_evidence(claim, select())
    evidence = [index.spans[number] for number in chosen]
    grounds.evidence = tuple(
        sentence
        for sentence, spans in enumerate(_sentence_spans(prediction))
        if any(one.overlaps(other) for one in spans for other in evidence)
    )
    return _verdict(prediction, claim.span, evidence, unsupported)


def narrowed_claim(prediction: Prediction, claim: Claim, evidence: Evidence) -> ClaimVerdict:
    """Return the verdict on a claim that was judged against an excerpt, which is the text of the prediction's pair."""
    grounds, unsupported = prediction.grounds, []
    if prediction.label is not Label.ENTAILMENT:
        faults = _in_claim(_faults(prediction), prediction, claim)
        is_one_word = len(grounds.unexplained or ()) == lacking_words(evidence).sum() == 1
        likeliest = [] if (grounds.proved or is_one_word) and faults else unsupported_spans(claim, evidence)
        unsupported = likeliest or faults or [claim.span]
    elif _is_doubted(prediction):
        unsupported = unsupported_spans(claim, evidence)
    is_proved = grounds.proved and grounds.evidence
    chosen = _proof_evidence(prediction, evidence) if is_proved else _own_evidence(claim, evidence)
    verdict = _verdict(prediction, claim.span, [evidence.index.spans[at] for at in chosen], unsupported)
    verdict.prediction, verdict.sentences = prediction, tuple(chosen)
    return verdict


def _is_doubted(prediction: Prediction) -> bool:
    """Return whether a claim is only just accepted, and not outright by the engine that decided."""
    return (
        not prediction.grounds.proved
        and prediction.confidence < _SURE_ENOUGH
        and any(result.distance > _LEAST_DOUBT for result in _deciders(prediction))
    )


def _verdict(
    prediction: Prediction, span: Span, evidence: Sequence[SourceSpan], unsupported: Sequence[Span]
) -> ClaimVerdict:
    return ClaimVerdict(
        *span,
        prediction.label,
        prediction.probabilities,
        prediction.grounds.proved,
        tuple(evidence),
        tuple(unsupported),
    )


def _deciders(prediction: Prediction) -> list[EngineResult]:
    return [result for result in prediction.results if result.engine in prediction.grounds.decided_by]


def _faults(prediction: Prediction) -> Sequence[int]:
    """Return the words of the hypothesis that the combiner or the deciding engines hold against it."""
    return prediction.grounds.unexplained or _changed_words(_deciders(prediction))


def _changed_words(results: Iterable[EngineResult]) -> list[int]:
    return [
        position
        for result in results
        for edit in result.edits
        if edit.hypothesis_positions and (edit.rule or edit.cost > 0) and not edit.relation.entails
        for position in edit.hypothesis_positions
    ]


def evidence_sentences(prediction: Prediction) -> Sequence[int]:
    """Return the sentences that the combiner names, or else the deciding engines', or else any engine's."""
    return prediction.grounds.evidence or sorted(
        {sentence for result in _deciders(prediction) for sentence in result.evidence}
        or {sentence for result in prediction.results for sentence in result.evidence}
    )


def _in_claim(positions: Sequence[int], prediction: Prediction, claim: Claim) -> list[Span]:
    spans = (claim.source_span(*run) for run in _runs(positions, prediction.hypothesis_words, claim.text))
    return [span for span in spans if span]


def _in_passages(sentences: Sequence[int], prediction: Prediction) -> list[SourceSpan]:
    text = prediction.pair.text
    if sentences and prediction.text_sentences == (text,) and type(text) is str:
        return [SourceSpan(0, 0, len(text))]
    spans = _sentence_spans(prediction) if sentences else []
    return [span for sentence in sentences for span in spans[sentence]]


def _sentence_spans(prediction: Prediction) -> list[list[SourceSpan]]:
    """Return each of the annotator's sentences in the passages.

    One that runs on into the next passage has two spans.
    """
    passages = list(map(_read, prediction.pair.passages))
    starts = list(accumulate((len(text) for text, _ in passages), initial=0))
    sentences: list[list[SourceSpan]] = []
    for start, end in _places(prediction.text_sentences, "".join([text for text, _ in passages])):
        sentences.append([])
        for source in range(bisect_right(starts, start) - 1, min(bisect_right(starts, end), len(passages))):
            text, in_source = passages[source]
            first, last = max(start - starts[source], 0), min(end - starts[source], len(text))
            if text[first:last].strip():
                sentences[-1].append(SourceSpan(source, *in_source(first, last)))
    return sentences


def _own_evidence(claim: Claim, evidence: Evidence) -> list[int]:
    """Return the evidence, without sentences that match only the context which the claim took from earlier ones."""
    index, matches = evidence.index, evidence.matches
    own = [claim.source_span(word.start, word.start + 1) is not None for word in matches.content]
    kept = [number for number in evidence.sentences if matches.related[own, number].any()]
    return evidence.sentences if all(own) or not kept else with_lead_ins(index, kept)


def _proof_evidence(prediction: Prediction, evidence: Evidence) -> list[int]:
    index, numbers = evidence.index, evidence.excerpt_sentences
    ends = list(accumulate(len(excerpt_text(index, [number])) + 1 for number in numbers))
    places = _places(prediction.text_sentences, evidence.excerpt)
    used = [
        number
        for start, end in map(places.__getitem__, prediction.grounds.evidence or ())
        for number in numbers[bisect_right(ends, start) : bisect_right(ends, end - 1) + 1]
    ]
    return with_lead_ins(index, used)


def _read(source: str) -> tuple[str, Callable[[int, int], Span]]:
    """Return the text that `source` shows, and the way from its spans to those of `source`."""
    if shown_text(source) is source:
        return source, Span
    shown = read_markup(source)
    return shown.text, shown.source_span


def _runs(positions: Sequence[int], words: Sequence[str], text: str) -> list[tuple[int, int]]:
    """Return the span in the text of each run of these words."""
    places, chosen = _places(words, text) if positions else [], set(positions)
    runs: list[tuple[int, int]] = []
    for position in sorted(chosen):
        start, end = places[position]
        runs.append((runs.pop()[0] if position - 1 in chosen else start, end))
    return [(start, end) for start, end in runs if start < end]


def _places(pieces: Sequence[str], text: str) -> list[tuple[int, int]]:
    """Return where the annotator's words or sentences stand in the text. It may have changed spaces and accents."""
    places, end = [], 0
    for piece in pieces:
        start = end + (text[end : end + 1] == " ")
        if text.startswith(piece := piece.rstrip(), start):
            end = start + len(piece)
        else:
            start, end = _followed(piece, text, end)
        places.append((start, end))
    return places


def _followed(piece: str, text: str, at: int) -> tuple[int, int]:
    """Follow the piece through the text letter by letter, past spaces and past a full stop that was added."""
    wanted, start = unicodedata.normalize("NFD", "".join(piece.split())), None
    done = 0
    while done < len(wanted) and at < len(text):
        if text[at].isspace():
            at += 1
        elif wanted[done] == "." != text[at]:
            done += 1
        else:
            start = at if start is None else start
            done, at = done + len(unicodedata.normalize("NFD", text[at])), at + 1
    return at if start is None else start, at
