"""Write an ONNX graph node by node."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Array = NDArray[Any]
Value = str
"""The name of a tensor in a graph."""

_OPSETS = {"": 21, "com.microsoft": 1}
_IR_VERSION = 10
_RUNTIME_OPERATORS = ("FusedMatMul", "Gelu", "MatMulIntegerToFloat")
_LEAST_EXTERNAL_BYTES = 1024
_ALIGNMENT = 64


class OnnxGraph:
    """Large constants go straight to `weights`, if it is given, so that they never pile up in memory."""

    def __init__(self, weights: BinaryIO | None = None) -> None:
        self._weights = weights
        self._names = map("v{}".format, count())
        self._inputs: list[Any] = []
        self._nodes: list[Any] = []
        self._constants: list[TensorProto] = []
        self._small_constants: dict[tuple[object, ...], Value] = {}

    def input(self, name: str, dtype: type, shape: Sequence[str | int]) -> Value:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def __call__(self, operator: str, *inputs: Value | Array | list[int], **attributes: Any) -> Value:
        """Add a node, and return its output. Arrays and lists of integers become constants."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        domain = "com.microsoft" if operator in _RUNTIME_OPERATORS else None
        output = next(self._names)
        self._nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def serialised(self, outputs: Sequence[Value]) -> bytes:
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, "textent", self._inputs, results, self._constants)
        opsets = [helper.make_opsetid(*opset) for opset in _OPSETS.items()]
        content: bytes = helper.make_model(
            graph, opset_imports=opsets, ir_version=_IR_VERSION
        ).SerializeToString()
        return content

    def _constant(self, values: Array | list[int]) -> Value:
        array, name = np.asarray(values, np.int64 if isinstance(values, list) else None), next(self._names)
        if array.nbytes < _LEAST_EXTERNAL_BYTES:
            known = self._small_constants.setdefault((array.dtype, array.shape, array.tobytes()), name)
            if known != name:
                return known
        if self._weights is None or array.nbytes < _LEAST_EXTERNAL_BYTES:
            self._constants.append(numpy_helper.from_array(array, name))
            return name
        self._weights.write(bytes(-self._weights.tell() % _ALIGNMENT))
        kind = helper.np_dtype_to_tensor_dtype(array.dtype)
        tensor = TensorProto(name=name, data_type=kind, dims=array.shape, data_location=TensorProto.EXTERNAL)
        place = {
            "location": Path(self._weights.name).name,
            "offset": self._weights.tell(),
            "length": array.nbytes,
        }
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self._weights.write(np.ascontiguousarray(array).view(np.uint8).data)
        self._constants.append(tensor)
        return name
