"""A linear layer in 8-bit integers that keeps a transformer's accuracy.

Plain dynamic quantisation ruins DeBERTa, because a few channels carry values far above the rest. Here those
channels stay in floating point, the others are centred and evened out, and each token has its own scale,
which also keeps a pair's score independent of the pairs beside it.
"""

import numpy as np
from onnx import TensorProto

from textent.neural.graph import Array, OnnxGraph, Value

_LARGEST_WEIGHT = 63
"""Weights have seven bits. With eight, the 16-bit sums of a CPU without VNNI would saturate."""
_LARGEST_INPUT = 255
_CHANNELS_PER_OUTLIER = 32
_TINY = 1e-12


def int8_linear(graph: OnnxGraph, inputs: Value, weight: Array, bias: Array, sample: Array) -> Value:
    """Add `inputs @ weight.T + bias` to the graph. The rows of `sample` are typical inputs."""
    outliers = np.sort(np.argsort(-np.abs(sample).max(0))[: weight.shape[1] // _CHANNELS_PER_OUTLIER])
    centre, spread = sample.mean(0), sample.std(0)
    sizes = np.sqrt(spread + np.median(spread) + _TINY)
    gain = 1 / sizes
    centre[outliers] = gain[outliers] = sizes[outliers] = 0
    evened_weight = weight * sizes
    weight_steps = np.maximum(np.abs(evened_weight).max(1) / _LARGEST_WEIGHT, _TINY)
    weight_levels = np.rint(evened_weight / weight_steps[:, None])

    evened = graph("Add", graph("Mul", inputs, gain), -centre * gain)
    low, high = graph("ReduceMin", evened, [1]), graph("ReduceMax", evened, [1])
    step = graph("Div", graph("Sub", high, low), np.array(_LARGEST_INPUT, np.float32))
    step = graph("Add", step, np.array(_TINY, np.float32))
    zero = graph("Round", graph("Div", graph("Neg", low), step))
    levels = graph(
        "QuantizeLinear",
        evened,
        graph("Squeeze", step, [1]),
        graph("Squeeze", graph("Cast", zero, to=TensorProto.UINT8), [1]),
        axis=0,
    )
    products = graph("MatMulIntegerToFloat", levels, weight_levels.astype(np.int8).T, step, weight_steps)

    # One small product in floating point adds the outliers, each token's zero point and the bias.
    one = graph("Div", step, step)
    exact = graph("Concat", graph("Gather", inputs, outliers, axis=1), graph("Mul", zero, step), one, axis=1)
    of_zero = -weight_levels.sum(1) * weight_steps
    return graph("Gemm", exact, np.vstack([weight[:, outliers].T, of_zero, bias + weight @ centre]), products)
