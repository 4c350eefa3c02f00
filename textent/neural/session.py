"""Open a graph in ONNX Runtime."""

from pathlib import Path
from typing import Any

import onnxruntime

onnxruntime.disable_telemetry_events()  # for the builds for Windows that ignore ORT_DISABLE_TELEMETRY


def open_session(graph: Path | bytes) -> Any:
    """Return a session that runs on the thread that calls it. Several threads may call it at once."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # The graphs are written as they should run, and rewriting them would only slow loading.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_mem_pattern = False  # it would be planned anew for each length
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
