"""A prediction as a row of predictions.jsonl."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from textent.labels import Label
from textent.pairs import Pair
from textent.verdicts import Prediction

Row = dict[str, Any]


def _plain(value: Any) -> Any:
    """Python's own type for a NumPy value, or for a text made of passages."""
    return str(value) if isinstance(value, str) else value.tolist()


_encoder = msgspec.json.Encoder(enc_hook=_plain)


def row_of(prediction: Prediction) -> Row:
    """Made of Python's own types alone."""
    row: Row = msgspec.to_builtins(explained_row(prediction), enc_hook=_plain)
    return row


def explained_row(prediction: Prediction) -> Row:
    """As `row_of`, but still holding the prediction's objects, which `json_lines` encodes directly."""
    row = verdict_columns(prediction.pair, prediction.label, prediction.probabilities, prediction.calibrated)
    row["reason"] = prediction.grounds.reason
    row["decided_by"] = prediction.grounds.decided_by
    row["weights"] = dict(prediction.grounds.weights)
    row["hypothesis_words"] = prediction.hypothesis_words
    row["engines"] = prediction.results
    return with_extra(row, prediction.pair.extra)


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
