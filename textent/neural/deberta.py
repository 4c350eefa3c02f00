"""DeBERTa-v3 as an ONNX graph: the function that `transformers` computes, without the work that it throws away.

A batch holds pairs of one length, so nothing is padded or masked. The relative positions are projected once,
when the graph is written. A token meets only the distances that occur in its pair. After its attention, the
last layer computes only the one position that the classifier reads.
"""

from collections.abc import Callable, Sequence
from typing import BinaryIO, NamedTuple

import numpy as np
from onnx import TensorProto

from textent.neural.deberta_config import DebertaConfig
from textent.neural.graph import Array, OnnxGraph, Value
from textent.neural.int8 import int8_linear
from textent.neural.session import open_session
from textent.neural.weights import WeightFiles

Linear = Callable[[Value, Array, Array], Value]
"""Adds a linear layer, given its input, weight and bias."""


class _Layout(NamedTuple):
    """What every layer needs to know of a batch of sequences of length n."""

    by_head: Value
    """The shape of the projections: sequence, token, head, channel."""
    rising: Value
    """The rows of the table of positions for the distances 1 - n to n."""
    falling: Value
    """The same for n - 1 to -n."""
    skew_start: Value
    skew_end: Value
    skew_shape: Value
    length: Value


def deberta_graph(
    config: DebertaConfig, weights: WeightFiles, into: BinaryIO, sample: Sequence[Sequence[int]] | None
) -> bytes:
    """Return the graph from `ids` to logits, with its weights written to `into`.

    Given a sample of token ids, which shows each layer what its inputs look like, it multiplies in int8.
    """
    deberta, graph = _Deberta(config, weights), OnnxGraph(into)
    ids = graph.input("ids", np.int64, ["sequences", "tokens"])
    hidden = deberta.embed(graph, ids)
    layout = deberta.layout(graph, ids)
    calibration = _Calibration(deberta, sample) if sample else None
    for number in range(config.num_hidden_layers):
        linear = calibration.int8_for(number, graph) if calibration else _float_linear(graph)
        hidden = deberta.layer(graph, number, hidden, layout, linear)
    return graph.serialised([deberta.classify(graph, hidden)])


class _Deberta:
    """Hidden states have a row for each token of the batch."""

    def __init__(self, config: DebertaConfig, weights: WeightFiles) -> None:
        self._config, self._weights = config, weights
        self._heads, self._size = config.num_attention_heads, config.hidden_size // config.num_attention_heads
        graph = OnnxGraph()
        positions = graph("Identity", weights.floats("deberta.encoder.rel_embeddings.weight"))
        if config.norm_rel_ebd == "layer_norm":
            positions = self._norm(graph, positions, "deberta.encoder.LayerNorm")
        [self._positions] = open_session(graph.serialised([positions])).run(None, {})

    def embed(self, graph: OnnxGraph, ids: Value, words: Sequence[int] | None = None) -> Value:
        """Return the embeddings. With `words`, the ids are positions in that list of vocabulary ids."""
        table = self._weights.stored("deberta.embeddings.word_embeddings.weight")
        rows = graph("Gather", table if words is None else table[words], graph("Reshape", ids, [-1]))
        return self._norm(graph, graph("Cast", rows, to=TensorProto.FLOAT), "deberta.embeddings.LayerNorm")

    def layout(self, graph: OnnxGraph, ids: Value) -> _Layout:
        window, length = self._config.max_position_embeddings, graph("Shape", ids, start=1)
        start, end = graph("Sub", [window + 1], length), graph("Add", [window + 1], length)
        rows = self._position_rows(np.arange(-window, window + 1))
        width, skew_start = graph("Sub", graph("Add", length, length), [1]), graph("Sub", length, [1])
        return _Layout(
            by_head=graph("Concat", graph("Shape", ids), [3 * self._heads, self._size], axis=0),
            rising=graph("Slice", rows, start, end),
            falling=graph("Slice", rows[::-1], start, end),
            skew_start=skew_start,
            skew_end=graph("Add", skew_start, graph("Mul", length, width)),
            skew_shape=graph("Concat", [0, 0], length, width, axis=0),
            length=length,
        )

    def layer(self, graph: OnnxGraph, number: int, hidden: Value, layout: _Layout, linear: Linear) -> Value:
        name = f"deberta.encoder.layer.{number}"
        context = self._attend(graph, f"{name}.attention.self", hidden, layout, linear)
        if number == self._config.num_hidden_layers - 1:
            hidden, context = (
                graph("Slice", each, [0], [2**62], [0], layout.length) for each in (hidden, context)
            )
        merged = linear(context, *self._dense(f"{name}.attention.output.dense"))
        hidden = self._norm(graph, graph("Add", merged, hidden), f"{name}.attention.output.LayerNorm")
        wide = graph("Gelu", linear(hidden, *self._dense(f"{name}.intermediate.dense")))
        narrow = linear(wide, *self._dense(f"{name}.output.dense"))
        return self._norm(graph, graph("Add", narrow, hidden), f"{name}.output.LayerNorm")

    def classify(self, graph: OnnxGraph, firsts: Value) -> Value:
        linear = _float_linear(graph)
        return linear(graph("Gelu", linear(firsts, *self._dense("pooler.dense"))), *self._dense("classifier"))

    def _attend(self, graph: OnnxGraph, name: str, hidden: Value, layout: _Layout, linear: Linear) -> Value:
        query, key, value = (self._dense(f"{name}.{part}_proj") for part in ("query", "key", "value"))
        scale = (3 * self._size) ** -0.5
        query = (query[0] * scale, query[1] * scale)
        projected = linear(hidden, *map(np.concatenate, zip(query, key, value, strict=True)))
        projected = graph("Transpose", graph("Reshape", projected, layout.by_head), perm=[0, 2, 1, 3])
        queries, keys, values = (
            graph("Slice", projected, [part * self._heads], [(part + 1) * self._heads], [1])
            for part in range(3)
        )

        def by_distance(tokens: Value, projection: tuple[Array, Array], rows: Value) -> Value:
            """Return the product of token i with the position of its distance from token j."""
            table = (self._positions @ projection[0].T + projection[1]).reshape(-1, self._heads, self._size)
            table_rows = graph("Gather", table.swapaxes(0, 1), rows, axis=1)
            products = graph("Reshape", graph("FusedMatMul", tokens, table_rows, transB=1), [0, 0, -1])
            # Read with rows one shorter, each row starts one distance earlier than the row above.
            skewed = graph("Slice", products, layout.skew_start, layout.skew_end, [2])
            return graph("Slice", graph("Reshape", skewed, layout.skew_shape), [0], layout.length, [3])

        scores = graph("FusedMatMul", queries, keys, transB=1)
        scores = graph("Add", scores, by_distance(queries, key, layout.falling))
        scores = graph(
            "Add", scores, graph("Transpose", by_distance(keys, query, layout.rising), perm=[0, 1, 3, 2])
        )
        context = graph("Transpose", graph("MatMul", graph("Softmax", scores), values), perm=[0, 2, 1, 3])
        return graph("Reshape", context, [-1, self._config.hidden_size])

    def _position_rows(self, distances: Array) -> Array:
        """Return each distance's row. Near ones have a row each. Far ones share rows, on a logarithmic scale."""
        span, near = self._config.position_buckets, self._config.position_buckets // 2
        far = np.log(np.maximum(np.abs(distances), near) / near) / np.log((self._config.farthest - 1) / near)
        buckets = np.where(
            np.abs(distances) <= near, distances, np.sign(distances) * (np.ceil(far * (near - 1)) + near)
        )
        return (buckets.astype(np.int64) + span).clip(0, 2 * span - 1)

    def _dense(self, name: str) -> tuple[Array, Array]:
        return self._weights.floats(f"{name}.weight"), self._weights.floats(f"{name}.bias")

    def _norm(self, graph: OnnxGraph, hidden: Value, name: str) -> Value:
        return graph("LayerNormalization", hidden, *self._dense(name), epsilon=self._config.layer_norm_eps)


class _Calibration:
    """Runs the calibration sample through the model in floating point, a layer at a time to save memory."""

    def __init__(self, deberta: _Deberta, sample: Sequence[Sequence[int]]) -> None:
        self._deberta, self._ids = deberta, [np.array([ids], np.int64) for ids in sample]
        graph, words = OnnxGraph(), sorted({token for ids in sample for token in ids})
        hidden = deberta.embed(graph, graph.input("ids", np.int64, [1, "tokens"]), words)
        session = open_session(graph.serialised([hidden]))
        self._hidden = [session.run(None, {"ids": np.searchsorted(words, ids)})[0] for ids in self._ids]

    def int8_for(self, number: int, graph: OnnxGraph) -> Linear:
        """Return a function that adds that layer's linear parts to the graph. Layers must be asked for in order."""
        trial, seen = OnnxGraph(), []

        def watched(inputs: Value, weight: Array, bias: Array) -> Value:
            seen.append(trial("Identity", inputs))
            return _float_linear(trial)(inputs, weight, bias)

        layout = self._deberta.layout(trial, trial.input("ids", np.int64, [1, "tokens"]))
        hidden = trial.input("hidden", np.float32, ["tokens", "channels"])
        session = open_session(
            trial.serialised([self._deberta.layer(trial, number, hidden, layout, watched), *seen])
        )
        runs = [
            session.run(None, {"ids": ids, "hidden": rows})
            for ids, rows in zip(self._ids, self._hidden, strict=True)
        ]
        self._hidden = [run[0] for run in runs]
        samples = map(np.concatenate, zip(*(run[1:] for run in runs), strict=True))
        return lambda inputs, weight, bias: int8_linear(graph, inputs, weight, bias, next(samples))


def _float_linear(graph: OnnxGraph) -> Linear:
    return lambda inputs, weight, bias: graph("Gemm", inputs, weight, bias, transB=1)
