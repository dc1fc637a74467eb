"""Running one op through the evaluators and through ONNX Runtime."""

import warnings
from dataclasses import dataclass

import numpy as np
import onnx
import onnxruntime
from onnx import helper

from onnx_dialect.dtypes import DType
from onnx_dialect.model import main_graph, opsets_of
from onnx_dialect.proto.importer import import_model
from onnx_opt_passes.evaluation import evaluate

OPTIONS = onnxruntime.SessionOptions()
OPTIONS.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
OPTIONS.intra_op_num_threads = 1
OPTIONS.log_severity_level = 4


def f32(values):
    return np.array(values, np.float32)


def i64(values):
    return np.array(values, np.int64)


def strings(*texts):
    return np.array([text.encode() for text in texts], object)


def as_operand(array):
    """As the evaluators get it: read-only, with bytes for strings."""
    array = np.array(array)
    if array.dtype.kind in "OU":
        items = [each.encode() if isinstance(each, str) else each for each in array.flat]
        array = np.array(items, object).reshape(array.shape)
    array.flags.writeable = False
    return array


def evaluate_first_op(model, inputs):
    op = main_graph(import_model(model)).body.block.first_op
    while not hasattr(op, "op_type"):
        op = op.next_op
    with warnings.catch_warnings(action="error"):
        results = evaluate(op, opsets_of(op), [None if each is None else as_operand(each) for each in inputs])
    assert results is None or [type(each) for each in results] == [np.ndarray] * len(op.results)
    return results


@dataclass
class Case:
    op_type: str
    inputs: tuple
    opset: int
    outputs: int
    attributes: dict

    def model(self):
        names = ["" if each is None else f"i{index}" for index, each in enumerate(self.inputs)]
        node = helper.make_node(self.op_type, names, [f"o{index}" for index in range(self.outputs)], **self.attributes)
        inputs = [
            helper.make_tensor_value_info(name, DType.of(each), None) for name, each in zip(names, self.inputs) if name
        ]
        graph = helper.make_graph([node], "g", inputs, [onnx.ValueInfoProto(name=name) for name in node.output])
        return helper.make_model(graph, ir_version=10, opset_imports=[helper.make_opsetid("", self.opset)])

    def evaluate(self):
        return evaluate_first_op(self.model(), self.inputs)

    def run(self):
        feeds = {
            f"i{index}": np.vectorize(bytes.decode, [object])(each) if each.dtype == object else each
            for index, each in enumerate(self.inputs)
            if each is not None
        }
        return onnxruntime.InferenceSession(self.model().SerializeToString(), OPTIONS).run(None, feeds)

    def __str__(self):
        operands = ", ".join("-" if each is None else f"{each.dtype}{list(each.shape)}" for each in self.inputs)
        return f"{self.op_type}-{self.opset}({operands}){self.attributes or ''}"


def case(op_type, *inputs, opset=21, outputs=1, **attributes):
    return Case(
        op_type, tuple(each if each is None else np.asarray(each) for each in inputs), opset, outputs, attributes
    )


def assert_same(found, expected, rtol=1e-5, atol=1e-6):
    """Equal in type and shape; floats up to rounding, everything else exactly."""
    expected = as_operand(expected)
    assert (found.dtype, found.shape) == (expected.dtype, expected.shape)
    dtype = DType.of(found)
    if not dtype.is_float:
        assert found.tolist() == expected.tolist()
        return
    if dtype.bits == 16:
        rtol = max(rtol, 2e-3 if dtype is DType.FLOAT16 else 1e-2)
    np.testing.assert_allclose(found.astype(np.float64), expected.astype(np.float64), rtol, atol)
