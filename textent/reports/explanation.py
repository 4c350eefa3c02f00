"""The content of an explanation, which the terminal, notebooks and the report page each lay out."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from textent.claims.places import evidence_sentences
from textent.documents.claims import claims_of
from textent.edits import Edit, EngineResult, Outcome
from textent.labels import Label
from textent.reports.marks import Mark, MarkedText, MarkedWords, mark_of, mark_words
from textent.reports.rows import Row, row_of
from textent.reports.verification import as_shown, quoted, shown_span
from textent.verdicts import Prediction

if TYPE_CHECKING:
    from textent.model import Model

LONG_TEXT = 900
"""Of a text with more characters than this, only the evidence sentences are shown."""
MOST_SENTENCES = 8
MOST_WEIGHTS = 6
CONTEXT = 80


class Line(NamedTuple):
    name: str
    """`H`, `T`, or `T12` for the twelfth sentence."""
    spans: list[MarkedText]


class EngineSection(NamedTuple):
    engine: str
    outcome: Outcome
    measure: str
    decided: bool
    edits: list[Edit]
    """The edits that a rule explains."""
    rewritten: str | None


class Explanation(NamedTuple):
    lines: list[Line]
    caveat: str
    """Set where the edits are not the reason for the verdict, or not all of it."""
    sections: list[EngineSection]
    facts: list[tuple[str, str]]
    """Further findings, each under its heading."""


def explanation_of(prediction: Prediction) -> Explanation:
    if prediction.is_narrowed:
        return _of_narrowed(prediction)
    text, hypothesis = mark_words(prediction)
    evidence, spans = evidence_sentences(prediction), hypothesis.spans()
    deciders = prediction.grounds.decided_by
    sentences = len(prediction.text_sentences)
    facts = [
        ("Unexplained", " · ".join(_unexplained(spans))),
        ("Evidence", _sentence_numbers(evidence, sentences) if evidence and sentences > 1 else ""),
        ("Signals", _signals(prediction)),
        ("Neutral", ", ".join([result.engine for result in prediction.results if not _has_finding(result)])),
    ]
    return Explanation(
        [*_text_lines(prediction, text, evidence), Line("H", spans)],
        _caveat(prediction),
        [_section(result, result.engine in deciders) for result in _shown(prediction)],
        [fact for fact in facts if fact[1]],
    )


def _of_narrowed(prediction: Prediction) -> Explanation:
    """Return the explanation of a pair that was judged claim by claim: its evidence and unsupported words.

    If there are several claims, the engines' results are left to each claim's own explanation.
    """
    (claim, *others), given = prediction.claims, prediction.pair.hypothesis
    shown, last = as_shown(given), prediction.claims[-1]
    marks = [Mark.NONE] * len(shown.text)
    for each in prediction.claims:
        for span in each.unsupported if each.label is not Label.ENTAILMENT else ():
            start, end = shown_span(shown, *span)
            mark = Mark.CONTRADICTED if each.label is Label.CONTRADICTION else Mark.UNEXPLAINED
            marks[start:end] = [mark] * (end - start)
    spans = MarkedWords(shown.text, marks).spans(*shown_span(shown, claim.start, last.end))
    if others:
        return Explanation([Line("H", spans)], "", [], [])
    grounds = prediction.grounds
    sections = [
        _section(replace(result, rewritten=None), True)
        for result in prediction.results
        if result.engine in grounds.decided_by
    ]
    facts = [("Unexplained", " · ".join(_unexplained(spans))), ("Signals", _signals(prediction))]
    lines = [
        Line(f"T{number + 1}", [MarkedText(text, Mark.NONE)]) for number, text in evidence_of(prediction)
    ]
    return Explanation([*lines, Line("H", spans)], "", sections, [fact for fact in facts if fact[1]])


def explanation_data(prediction: Prediction, by_claim: Sequence[Prediction] = ()) -> Row:
    """Return the row of predictions.jsonl, with what the explanation adds to it."""
    return row_of(prediction) | {
        "unexplained": unexplained_phrases(prediction),
        "evidence": [{"sentence": number, "text": text} for number, text in evidence_of(prediction)],
        "caveat": explanation_of(prediction).caveat or None,
        "sentences": [_claim_data(each) for each in by_claim],
    }


def _claim_data(prediction: Prediction) -> Row:
    """Return one claim's row. Its text is the excerpt that was read, and its offsets count in the whole pair."""
    (claim,) = prediction.claims
    return explanation_data(prediction) | {
        "text": claim.prediction.pair.text if claim.prediction else prediction.pair.given_text,
        "hypothesis": prediction.pair.hypothesis[claim.start : claim.end],
    }


def explain_by_claim(model: "Model", prediction: Prediction) -> list[Prediction]:
    """Return a verdict for each claim of H, or none if it has only one. The model need not split claims itself."""
    if not model.claims and len(claims_of(prediction.pair.hypothesis, model.annotator.language)) > 1:
        (prediction,) = model.with_claims().explain([prediction.pair])
    return claim_predictions(prediction)


def claim_predictions(prediction: Prediction) -> list[Prediction]:
    """Return each claim as a prediction of its own on the same pair, or none if there is only one claim."""
    return [
        replace(claim.prediction, pair=prediction.pair, claims=(claim,))
        for claim in prediction.claims
        if claim.prediction and len(prediction.claims) > 1
    ]


def conjoined(by_claim: Sequence[Prediction]) -> Label:
    """Return the verdict on a hypothesis that follows from those on its claims."""
    labels = {prediction.label for prediction in by_claim}
    weakest_first = (Label.CONTRADICTION, Label.NOT_ENTAILMENT, Label.UNKNOWN, Label.ENTAILMENT)
    return min(labels, key=weakest_first.index)


def evidence_of(prediction: Prediction) -> list[tuple[int, str]]:
    """Return the number and the text of each sentence that the verdict rests on."""
    if not prediction.is_narrowed:
        return [(number, prediction.text_sentences[number]) for number in evidence_sentences(prediction)]
    return sorted(
        {
            (number, quoted(prediction.pair.passages[source], start, end))
            for claim in prediction.claims
            for number, (source, start, end) in zip(claim.sentences, claim.evidence, strict=True)
        }
    )


def unexplained_phrases(prediction: Prediction) -> list[str]:
    if prediction.is_narrowed:
        return _unexplained(_of_narrowed(prediction).lines[-1].spans)
    _, hypothesis = mark_words(prediction)
    return _unexplained(hypothesis.spans())


def _signals(prediction: Prediction) -> str:
    return ", ".join([f"{signal} {pull:+.2f}" for signal, pull in prediction.grounds.weights[:MOST_WEIGHTS]])


def confidence_in_words(prediction: Prediction) -> str:
    return f"confidence {prediction.confidence:.0%}" + ("" if prediction.calibrated else ", uncalibrated")


def change_in_words(edit: Edit) -> str:
    if edit.before and edit.after:
        return f"{edit.before} → {edit.after}"
    return f"+ {edit.after}" if edit.after else f"− {edit.before}"


def rule_in_words(edit: Edit) -> str:
    probability = f"p {edit.probability:.2g}" if edit.probability < 1 else ""
    details = filter(None, (edit.source, probability, f"cost {edit.cost:.3g}"))
    return f"{'' if edit.firm else 'hint: '}{edit.rule} ({', '.join(details)})"


def ruled_edits(result: EngineResult) -> list[Edit]:
    return [edit for edit in result.edits if edit.rule and mark_of(edit) is not Mark.MATCHED]


def _has_finding(result: EngineResult) -> bool:
    return result.outcome is not Outcome.NEUTRAL or bool(result.edits) or result.rewritten is not None


def _shown(prediction: Prediction) -> list[EngineResult]:
    """Return the results to show. Beside the rules', the edit distance is shown only if it finds H unexplained."""
    grounds, results = prediction.grounds, list(filter(_has_finding, prediction.results))
    if grounds.unexplained is None:
        return results
    return [
        # Without a proof, a rewritten text may hold guesses.
        result if grounds.proved else replace(result, rewritten=None)
        for result in results
        if result.probabilities
        or any(edit.phenomenon for edit in result.edits)
        or (result.outcome is Outcome.UNEXPLAINED and not grounds.proved)
    ]


def _section(result: EngineResult, decided: bool) -> EngineSection:
    sign = ">" if result.distance > result.threshold else "≤"
    measure = f"distance {result.distance:.3f} {sign} threshold {result.threshold:.3f}"
    if result.probabilities:
        measure = ", ".join(f"{label} {share:.0%}" for label, share in result.probabilities.items())
    rewritten = result.rewritten
    if rewritten is not None and len(rewritten) > LONG_TEXT:
        rewritten = _changed_part(rewritten, "".join(result.words).rstrip())
    measure = "" if result.outcome is Outcome.NEUTRAL else measure
    return EngineSection(result.engine, result.outcome, measure, decided, ruled_edits(result), rewritten)


def _changed_part(after: str, before: str) -> str:
    from rapidfuzz.distance import Postfix, Prefix

    start = max(0, Prefix.similarity(after, before) - CONTEXT)
    stop = len(after) - Postfix.similarity(after, before) + CONTEXT
    stop = min(max(stop, start + 2 * CONTEXT), start + LONG_TEXT)
    return "…" * (start > 0) + after[start:stop] + "…" * (stop < len(after))


def _unexplained(spans: Sequence[MarkedText]) -> list[str]:
    return [span.text.rstrip() for span in spans if span.mark is Mark.UNEXPLAINED]


def _caveat(prediction: Prediction) -> str:
    deciders = prediction.grounds.decided_by
    wordless = [
        result.engine
        for result in prediction.results
        if result.engine in deciders and not result.edits and result.outcome is not Outcome.NEUTRAL
    ]
    if not wordless or not any(map(ruled_edits, prediction.results)):
        return ""
    names = " and ".join(wordless)
    if len(wordless) == len(deciders):
        return f"Judged by {names}. The edits shown here are what the rules found, and are not a proof."
    return f"Judged in part by {names}. The edits shown here are not the whole reason."


def _sentence_numbers(evidence: Sequence[int], sentences: int) -> str:
    if len(evidence) == sentences:
        return "both sentences of T" if sentences == 2 else f"all {sentences:,} sentences of T"
    numbers = ", ".join([str(index + 1) for index in evidence])
    return f"sentence{'s' * (len(evidence) > 1)} {numbers} of the {sentences:,} in T"


def _text_lines(prediction: Prediction, text: MarkedWords, evidence: Sequence[int]) -> list[Line]:
    whole = prediction.pair.text
    if len(whole) <= LONG_TEXT:
        return [Line("T", text.spans() or [MarkedText(whole, Mark.NONE)])]
    if not evidence:
        return [Line("T", [MarkedText(whole[:LONG_TEXT] + "…", Mark.NONE)])]
    starts = _sentence_starts(text.words, prediction.text_sentences)
    by_sentence = {
        index: text.spans(starts[index], starts[index + 1])
        or [MarkedText(prediction.text_sentences[index], Mark.NONE)]
        for index in evidence
    }
    # The strongest marks first, so that a contradiction is never among the sentences left out.
    ranked = sorted(evidence, key=lambda index: -max(span.mark for span in by_sentence[index]))
    return [
        Line(f"T{index + 1}", list(map(_shortened, by_sentence[index])))
        for index in sorted(ranked[:MOST_SENTENCES])
    ]


def _sentence_starts(words: Sequence[str], sentences: Sequence[str]) -> list[int]:
    starts = [0]
    for sentence in sentences:
        position, length = starts[-1], 0
        while length < len(sentence) and position < len(words):
            length += len(words[position])
            position += 1
        starts.append(position)
    return starts


def _shortened(span: MarkedText) -> MarkedText:
    if span.mark or len(span.text) <= LONG_TEXT:
        return span
    return MarkedText(f"{span.text[:CONTEXT]} … {span.text[-CONTEXT:]}", span.mark)
