"""Writes an ONNX graph as plain calls, such as ``graph.Add(a, b)``. Weights go straight to a file beside it."""

from collections.abc import Callable
from functools import partial
from typing import IO, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Value: TypeAlias = str  # the name of a tensor in the graph
WEIGHTS_FILE = "weights.bin"
_PAGE = 2**16  # weights that start at a multiple of this are mapped into memory, and not copied
_RUNTIME_OPERATORS = {"GroupQueryAttention", "MatMulIntegerToFloat", "MultiHeadAttention", "QuickGelu"}


class GraphWriter:
    def __init__(self, weights: IO[bytes]) -> None:
        import onnx

        self._onnx, self._weights = onnx, weights
        self._graph = onnx.GraphProto(name="argrecon")

    def __getattr__(self, operator: str) -> Callable[..., Any]:
        """Any operator, by its name in ONNX. Its inputs are values or constants, and keywords are its attributes."""
        return partial(self._add, operator)

    def input(self, name: str, dtype: type, default: NDArray[Any] | None = None) -> Value:
        self._graph.input.append(self._described(name, dtype))
        if default is not None:
            self._graph.initializer.append(self._onnx.numpy_helper.from_array(default, name))
        return name

    def output(self, name: str, value: Value, dtype: type = np.float32) -> None:
        if value != name:
            self._add("Identity", value, outputs=[name])
        self._graph.output.append(self._described(name, dtype))

    def weight(self, array: NDArray[Any]) -> Value:
        kind = self._onnx.helper.np_dtype_to_tensor_dtype(array.dtype)
        tensor = self._graph.initializer.add(name=self._new_name(), dims=array.shape, data_type=kind)
        self._weights.write(bytes(-self._weights.tell() % _PAGE))
        tensor.data_location = tensor.EXTERNAL
        for key, value in {"location": WEIGHTS_FILE, "offset": self._weights.tell(), "length": array.nbytes}.items():
            tensor.external_data.add(key=key, value=str(value))
        self._weights.write(np.ascontiguousarray(array).data)
        return str(tensor.name)

    def serialised(self) -> bytes:
        sets = [self._onnx.helper.make_opsetid(*pair) for pair in (("", 21), ("com.microsoft", 1))]
        return bytes(self._onnx.helper.make_model(self._graph, ir_version=10, opset_imports=sets).SerializeToString())

    def _add(self, operator: str, *inputs: Any, outputs: list[str] | None = None, **attributes: Any) -> Any:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        outputs = outputs or [self._new_name()]
        domain = "com.microsoft" if operator in _RUNTIME_OPERATORS else ""
        self._graph.node.append(self._onnx.helper.make_node(operator, names, outputs, domain=domain, **attributes))
        return outputs[0]

    def _constant(self, value: Any) -> Value:
        array = np.asarray(value, np.float32 if isinstance(value, float) else None)
        self._graph.initializer.append(self._onnx.numpy_helper.from_array(array, name := self._new_name()))
        return name

    def _described(self, name: str, dtype: type) -> Any:
        helper = self._onnx.helper
        return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(dtype)), None)

    def _new_name(self) -> Value:
        return f"t{len(self._graph.node) + len(self._graph.initializer)}"
