# RUN: env PYTHONPATH=%S/Inputs:%root/test/support %pytest %s
"""What fails at run time, is undefined, or differs between runtimes is not evaluated."""

import numpy as np
import pytest
from onnx import AttributeProto
from single_op import case, evaluate_first_op, f32, i64, strings

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_opt_passes.evaluation import can_evaluate

MAX, MIN = 2**63 - 1, -(2**63)
ROW = f32([1, 2, 3])
MATRIX = f32([[1, 2, 3], [4, 5, 6]])
WITH_NAN = f32([1, np.nan, 3])

FAILING = [
    case("Add", ROW, f32([1, 2])),
    case("Add", ROW, [1, 2, 3]),
    case("Div", [1, 2], [1, 0]),
    case("Mod", [1], [0]),
    case("Gather", ROW, 3),
    case("Gather", ROW, -4),
    case("Gather", np.zeros((2, 0)), [2]),
    case("GatherElements", MATRIX, [[0, 0, 0, 0]]),
    case("GatherND", MATRIX, [[0, 3]]),
    case("ScatterND", ROW, [[3]], f32([1])),
    case("Reshape", MATRIX, [4]),
    case("Reshape", MATRIX, [-2, 3]),
    case("Reshape", ROW, [3, 0]),
    case("Squeeze", MATRIX, [0]),
    case("Unsqueeze", ROW, [0, 0]),
    case("Transpose", MATRIX, perm=[0, -1]),
    case("Expand", ROW, [2]),
    case("Tile", MATRIX, [2]),
    case("Concat", ROW, MATRIX, axis=0),
    case("Split", ROW, [1, 1], outputs=2),
    case("Split", ROW, opset=13, outputs=2),
    case("Slice", ROW, [0], [3], [0], [0]),
    case("Slice", MATRIX, [0, 0], [1, 1], [1, -1]),
    case("Pad", ROW, [3, 0], mode="reflect"),
    case("ConstantOfShape", [-1]),
    case("Range", 0, 3, 0),
    case("TopK", ROW, [4], outputs=2),
    case("ReduceSum", ROW, [1]),
    case("Gemm", MATRIX[:1], MATRIX, MATRIX[:, :2], transB=1),
    case("Cast", strings("one"), to=DType.INT64),
]
UNDEFINED = [
    case("Cast", WITH_NAN, to=DType.INT32),
    case("Cast", f32(2**31), to=DType.INT32),
    case("Cast", f32(2**63), to=DType.INT64),
    case("Cast", f32(-1), to=DType.UINT8),
    case("Div", [MIN], [-1]),
    case("Mod", [MIN], [-1]),
    case("BitShift", np.uint8([1]), np.uint8([8]), direction="LEFT"),
    case("Pow", [2], [-1]),
    case("Pow", np.int32([2]), np.int32([31])),
    case("ScatterElements", ROW, [0, -3], f32([1, 2])),
    case("TopK", ROW, [2], sorted=0, outputs=2),
    case("Max", f32([0.0]), f32([-0.0])),
    case("ReduceMean", f32([])),
    case("ReduceL2", [1, 2]),
]
DISPUTED = [
    case("Cast", ROW, to=DType.STRING),
    case("Cast", f32([1.5]), to=DType.INT4),
    case("Cast", f32([np.inf]), to=DType.FLOAT8E4M3FNUZ),
    case("Pow", [3], [39]),
    case("Mod", [MAX], [10], fmod=1),
    case("ReduceSum", [2**60, 1]),
    case("ReduceSum", f32([3e38, 3e38, -3e38])),
    case("ReduceMax", WITH_NAN),
    case("ArgMax", WITH_NAN),
    case("Softmax", f32([-np.inf, -np.inf])),
    case("Clip", f32([np.inf]), f32(0)),
    case("Mul", np.float16([60000]), np.float16([2])),
    case("Slice", ROW, [2], [MAX], [0], [-1]),
    case("Squeeze", f32([[1, 2]]), i64([])),
    case("HammingWindow", 9),
    case("Where", True, f32(-0.0), f32(1)),
    case("Selu", f32([-0.0])),
    case("PRelu", f32([0]), f32([-1])),
    case("LpNormalization", f32([1e30])),
    case("NonZero", f32(1)),
    case("OneHot", [-1], 3, f32([0, 1]), opset=9),
    case("Range", f32(0), f32(0.3), f32(0.1)),
    case("MaxPool", MATRIX[None], kernel_shape=[2], strides=[2], ceil_mode=1),
    case("Resize", MATRIX, None, f32([1, 1.5]), mode="linear"),
]


@pytest.mark.parametrize("each", FAILING + UNDEFINED + DISPUTED, ids=str)
def test_declines(each):
    assert each.evaluate() is None


@pytest.mark.parametrize("each", FAILING, ids=str)
def test_fails_in_onnxruntime(each):
    with pytest.raises(Exception, match="ONNXRuntimeError"):
        each.run()


@pytest.mark.parametrize("op_type", ["Softmax", "LpNormalization"])
def test_attribute_reference_is_no_value(op_type):
    model = case(op_type, MATRIX).model()
    assert evaluate_first_op(model, [MATRIX]) is not None
    model.graph.node[0].attribute.add(name="axis", ref_attr_name="axis", type=AttributeProto.INT)
    assert evaluate_first_op(model, [MATRIX]) is None


def test_quantizing_random_and_control_flow_ops_have_no_evaluator():
    words = "Quantize", "Dequantize", "Random", "Bernoulli", "Multinomial", "Dropout", "Sequence", "Optional"
    evaluable = [cls for cls in ops.NODE_CLASSES if can_evaluate(cls.__new__(cls))]
    assert ops.SqueezeV11 in evaluable
    assert not [cls for cls in evaluable if cls.region_names or any(word in cls.op_type for word in words)]
