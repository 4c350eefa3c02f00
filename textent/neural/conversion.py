"""Write everything that ONNX Runtime needs to run a DeBERTa-v3 checkpoint into one folder."""

import os
from pathlib import Path

import msgspec
import numpy as np
from tokenizers import Tokenizer

from textent.neural.calibration_sample import SAMPLE
from textent.neural.checkpoint import unloadable
from textent.neural.deberta import deberta_graph
from textent.neural.deberta_config import DebertaConfig
from textent.neural.encoding import Encoder
from textent.neural.onnx_network import GRAPH, TOKENIZER, WINDOW
from textent.neural.weights import WeightFiles


class _TokenizerConfig(msgspec.Struct):
    model_max_length: float = float("inf")


def convert(source: Path, config: DebertaConfig, fast: bool, target: Path) -> None:
    try:
        tokenizer = _normal_form(source / TOKENIZER)
        encoder = Encoder(Tokenizer.from_buffer(tokenizer))
        settings = source / "tokenizer_config.json"
        limit = msgspec.json.decode(
            settings.read_bytes() if settings.exists() else b"{}", type=_TokenizerConfig
        )
    except Exception as error:  # tokenizers raises the bare type
        raise unloadable(source, error) from None
    window = int(min(config.max_position_embeddings, limit.model_max_length))
    sides = map(encoder.encode, SAMPLE)
    sample = (
        [encoder.join_within(text, hypothesis, window).ids for text, hypothesis in sides] if fast else None
    )
    target.mkdir()
    with (target / "weights.bin").open("wb") as weights:
        (target / GRAPH).write_bytes(deberta_graph(config, WeightFiles(source), weights, sample))
        weights.flush()
        os.fsync(weights.fileno())  # weights that a power cut left blank would still load
    (target / TOKENIZER).write_bytes(tokenizer)
    (target / WINDOW).write_text(str(window))


def _normal_form(path: Path) -> bytes:
    """Return a tokenizer in a canonical form, so that models can share copies that different libraries saved."""
    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    parts = msgspec.json.decode(tokenizer.to_str())
    for token in parts["added_tokens"]:
        token["normalized"] &= not token["special"]  # special tokens are never looked for in a text
    if parts["model"]["type"] == "Unigram":
        # SentencePiece's scores have single precision. Further digits are left by printing and parsing.
        parts["model"]["vocab"] = [
            (piece, float(np.float32(score))) for piece, score in parts["model"]["vocab"]
        ]
    return msgspec.json.encode(parts)
