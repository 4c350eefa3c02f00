"""A prediction as a row of predictions.jsonl."""

from collections.abc import Iterable, Mapping
from operator import methodcaller
from typing import Any

import msgspec

from textent.labels import Label
from textent.pairs import Pair
from textent.verdicts import Prediction

Row = dict[str, Any]

VERDICT_COLUMNS = ("id", "label", "confidence", "probabilities", "calibrated", "gold", "text", "hypothesis")
EXPLANATION_COLUMNS = ("reason", "decided_by", "weights", "hypothesis_words", "engines")
_OWN_COLUMNS = frozenset(VERDICT_COLUMNS + EXPLANATION_COLUMNS)

_from_numpy = methodcaller("tolist")
_encoder = msgspec.json.Encoder(enc_hook=_from_numpy)


def row_of(prediction: Prediction) -> Row:
    """Made of Python's own types alone."""
    row: Row = msgspec.to_builtins(explained_row(prediction), enc_hook=_from_numpy)
    return row


def explained_row(prediction: Prediction) -> Row:
    """As `row_of`, but still holding the prediction's objects, which `json_lines` encodes directly."""
    grounds = prediction.grounds
    explanation = {
        "reason": grounds.reason,
        "decided_by": grounds.decided_by,
        "weights": dict(grounds.weights),
        "hypothesis_words": prediction.hypothesis_words,
        "engines": prediction.results,
    }
    row = verdict_row(prediction.pair, prediction.label, prediction.probabilities, prediction.calibrated)
    return row | explanation


def verdict_row(pair: Pair, label: Label, probabilities: Mapping[Label, float], calibrated: bool) -> Row:
    row: Row = {
        "id": pair.id,
        "label": label,
        "confidence": probabilities[label],
        "probabilities": probabilities,
        "calibrated": calibrated,
        "gold": pair.gold,
        "text": pair.text,
        "hypothesis": pair.hypothesis,
    }
    for column, value in pair.extra.items():
        row[_free_name(column, pair.extra) if column in _OWN_COLUMNS else column] = value
    return row


def json_lines(rows: Iterable[Row]) -> bytes:
    return _encoder.encode_lines(rows)


def _free_name(column: str, extra: Mapping[str, str]) -> str:
    while column in extra:
        column = f"input_{column}"
    return column
