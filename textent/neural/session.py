"""Open a graph in ONNX Runtime."""

from pathlib import Path
from typing import Any

import onnxruntime


def open_session(graph: Path | bytes, *, prepack: bool = True) -> Any:
    """A session that runs on the thread that calls it. Several threads may call it at once."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # The graphs are written as they should run, and rewriting them would only slow loading.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_mem_pattern = False  # it would be planned anew for each length
    options.add_session_config_entry("session.disable_prepacking", str(int(not prepack)))
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
