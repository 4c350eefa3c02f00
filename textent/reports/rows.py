"""A prediction as a row of predictions.jsonl."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import msgspec

from textent.edits import Edit, EngineResult
from textent.labels import Label
from textent.pairs import Pair
from textent.verdicts import ClaimVerdict, Prediction

Row = dict[str, Any]

LONGEST_REPEATED_TEXT = 900
"""In characters. Of a longer text, a row's engines give neither the words nor each plain deletion."""
_CLAIM_DECIMALS = 7


def _plain(value: Any) -> Any:
    """Return Python's own type for a NumPy value, or for a text made of passages."""
    return str(value) if isinstance(value, str) else value.tolist()


_encoder = msgspec.json.Encoder(enc_hook=_plain)


def row_of(prediction: Prediction) -> Row:
    """Return a prediction's row, made of Python's own types alone."""
    return plain_row(explained_row(prediction))


def plain_row(row: Row) -> Row:
    """Return the row in Python's own types."""
    plain: Row = msgspec.to_builtins(row, enc_hook=_plain)
    return plain


def explained_row(prediction: Prediction) -> Row:
    """Return the row as `row_of` does, but with the prediction's objects, which `json_lines` encodes directly."""
    row = verdict_columns(prediction.pair, prediction.label, prediction.probabilities, prediction.calibrated)
    row["reason"] = prediction.grounds.reason
    row["decided_by"] = prediction.grounds.decided_by
    row["weights"] = dict(prediction.grounds.weights)
    row["claims"] = [claim_columns(claim) for claim in prediction.claims]
    row["hypothesis_words"] = () if prediction.is_narrowed else prediction.hypothesis_words
    row["engines"] = _results(prediction)
    return with_extra(row, prediction.pair.extra)


def claim_columns(claim: ClaimVerdict) -> Row:
    probabilities = claim.probabilities
    if claim.prediction:
        probabilities = {label: round(value, _CLAIM_DECIMALS) for label, value in probabilities.items()}
    return {
        "start": claim.start,
        "end": claim.end,
        "label": claim.label,
        "probabilities": probabilities,
        "proved": claim.proved,
        "evidence": [{"source": source, "start": start, "end": end} for source, start, end in claim.evidence],
        "unsupported": [{"start": start, "end": end} for start, end in claim.unsupported],
    }


def _results(prediction: Prediction) -> Sequence[EngineResult]:
    """Return the engines' results for a row, without repeating a long text or the words of narrowed claims."""
    if prediction.is_narrowed:
        return [
            replace(
                result,
                edits=tuple(
                    replace(edit, text_positions=(), hypothesis_positions=())
                    for edit in result.edits
                    if edit.rule
                ),
                words=(),
                rewritten=None,
                evidence=(),
            )
            for result in prediction.results
            if result.engine in prediction.grounds.decided_by
            and (result.edits or len(prediction.claims) == 1)
        ]
    if len(prediction.pair.text) <= LONGEST_REPEATED_TEXT:
        return prediction.results
    return [
        replace(result, edits=tuple(filter(_bears_on_hypothesis, result.edits)), words=(), rewritten=None)
        for result in prediction.results
    ]


def _bears_on_hypothesis(edit: Edit) -> bool:
    return bool(edit.rule or edit.hypothesis_positions)


def verdict_columns(pair: Pair, label: Label, probabilities: Mapping[Label, float], calibrated: bool) -> Row:
    return {
        "id": pair.id,
        "label": label,
        "confidence": probabilities[label],
        "probabilities": probabilities,
        "calibrated": calibrated,
        "gold": pair.gold,
        "text": pair.given_text,
        "hypothesis": pair.hypothesis,
    }


def with_extra(row: Row, extra: Mapping[str, str]) -> Row:
    """Add the input's other columns. One whose name is taken gets the prefix `input_`."""
    for column, value in extra.items():
        name = column
        while name in row or (name != column and name in extra):
            name = f"input_{name}"
        row[name] = value
    return row


def json_lines(rows: Iterable[object]) -> bytes:
    return _encoder.encode_lines(rows)


def indented_json(document: Row) -> bytes:
    return msgspec.json.format(_encoder.encode(document)) + b"\n"
