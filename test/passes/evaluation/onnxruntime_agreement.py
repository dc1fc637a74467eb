# RUN: env PYTHONPATH=%S/Inputs:%root/test/support %pytest %s
"""The evaluators agree with ONNX Runtime, in old and new opsets and on awkward values."""

import itertools

import numpy as np
import pytest
from onnx import helper, numpy_helper
from single_op import OPTIONS, assert_same, case, f32, i64, onnxruntime, strings

from onnx_dialect.dtypes import DType
from onnx_opt_passes.evaluation.reference import TRUSTED

MAX, MIN = 2**63 - 1, -(2**63)
PLAIN = f32([-20, -2.5, -1, -0.5, 0, 0.3, 0.5, 1, 1.5, 2.5, 20])
EDGES = f32([*PLAIN, -0.0, np.nan, np.inf, -np.inf])
EMPTY = np.zeros((2, 0, 3), np.float32)
INTEGERS = i64([-9, -4, -1, 1, 3, 4, 9])
BIG = i64([300000000000000021, -300000000000000021, MAX, MIN + 1])
TIES = f32([[1, 3, 3, -np.inf], [2, 2, -1, -1], [np.inf, 0, 0, np.inf]])


def random(*shape):
    return np.random.default_rng(shape).standard_normal(shape, np.float32)


CUBE = random(2, 3, 4)
COUNTS = np.arange(-10, 14).reshape(2, 3, 4)
IMAGE = random(2, 4, 6, 8)


def grid(**choices):
    return [dict(zip(choices, each)) for each in itertools.product(*choices.values())]


def unary():
    for name in (
        *("Abs", "Acos", "Acosh", "Asin", "Asinh", "Atan", "Atanh", "Ceil", "Cos", "Cosh", "Erf", "Exp", "Floor"),
        *("IsInf", "IsNaN", "Log", "Neg", "Reciprocal", "Relu", "Round", "Sin", "Sinh", "Sqrt", "Tan", "Tanh"),
    ):
        yield from (case(name, x) for x in (EDGES, EMPTY, f32(0.5), np.float16([-0.5, 0.25, 3])))
    for name in (
        *("Celu", "Elu", "Gelu", "HardSigmoid", "HardSwish", "LeakyRelu", "Mish", "Selu", "Shrink", "Sigmoid"),
        *("Sign", "Softplus", "Softsign", "ThresholdedRelu"),
    ):
        yield from (case(name, x) for x in (PLAIN, f32(0.5), f32([-200, 200])))
    yield from (case(name, PLAIN, alpha=0.7) for name in ("Celu", "Elu", "LeakyRelu", "Selu", "ThresholdedRelu"))
    yield from (case(name, BIG) for name in ("Abs", "Neg", "Sign", "BitwiseNot"))
    yield case("Gelu", PLAIN, approximate="tanh")
    yield case("Sign", f32([-0.0, np.inf, -np.inf]))
    yield case("IsInf", EDGES, detect_negative=0)
    yield case("Relu", INTEGERS.astype(np.int32))
    yield case("PRelu", EDGES, f32([0.25]))


def binary():
    for name in "Add", "Sub", "Mul", "Div", "Equal", "Less", "Greater", "LessOrEqual", "GreaterOrEqual":
        for x in EDGES, EDGES.astype(np.float16), INTEGERS, BIG, INTEGERS.astype(np.int8), np.uint8([1, 7, 200]):
            yield case(name, x[:, None], x)
    for name in "Max", "Min", "Sum", "Mean":
        yield case(name, EDGES[EDGES != 0, None], EDGES, f32(1))
        yield case(name, EDGES, opset=8)
    yield from (case(name, BIG[:, None], INTEGERS) for name in ("Max", "Min", "Mod", "BitwiseAnd", "BitwiseXor"))
    yield from (case("Mod", INTEGERS[:, None], INTEGERS, fmod=fmod) for fmod in (0, 1))
    yield case("Mod", EDGES[:, None], EDGES, fmod=1)
    yield from (case("Pow", EDGES, y) for y in (f32(2), f32(3), f32(-1), i64(3), EDGES[EDGES != 0.5, None]))
    yield case("Pow", PLAIN, f32(0.5))
    yield from (case("Pow", INTEGERS, y) for y in (i64([[0], [2], [15]]), f32(3)))
    for direction in "LEFT", "RIGHT":
        yield case("BitShift", np.uint8([[1], [255]]), np.uint8([0, 3, 7]), direction=direction)
    yield from (case(name, [[True], [False]], [True, False]) for name in ("And", "Or", "Xor", "Equal"))
    yield case("Not", [True, False])
    yield case("Equal", strings("a", "é"), strings("é"))
    yield case("StringConcat", strings("a", "é"), strings("b"))
    yield case("Where", [[True], [False]], f32(7), EDGES)
    yield case("Where", True, strings("a").reshape(()), strings("b").reshape(()))
    yield from (case("Clip", EDGES, f32(low), f32(high)) for low, high in [(-1, 1), (0, 6), (2, 1)])
    yield case("Clip", PLAIN, None, f32(1))
    yield case("Clip", BIG, i64(0))
    yield case("Clip", EDGES, opset=9, min=-1.0, max=2.0)


def casts():
    targets = [DType[name] for name in ("BOOL", "INT8", "INT32", "INT64", "FLOAT16", "FLOAT", "DOUBLE")]
    for to in targets:
        yield from (case("Cast", x, to=to) for x in (PLAIN, BIG, [True, False], EMPTY, f32(-1.9), np.uint64([MAX + 9])))
        if not to.is_integer:
            yield from (case("Cast", x, to=to) for x in (EDGES, [1e300, 65519.0, 65520.0, 1e-60]))
    yield case("Cast", BIG, to=DType.STRING)
    yield case("Cast", strings("-12", "300000000000000021"), to=DType.INT64)
    yield case("Cast", strings("-1.25", "3"), to=DType.FLOAT)
    yield case("CastLike", PLAIN, i64([]))


def movement():
    for x in CUBE, EMPTY:
        yield from (case("Flatten", x, axis=axis) for axis in (-3, -1, 0, 2, 3))
        yield from (case("Transpose", x, **each) for each in ({}, {"perm": [1, 2, 0]}))
        yield from (case("Shape", x, **each) for each in grid(start=[-9, 1, 9], end=[-1, 0, 9]))
        yield case("Size", x)
        yield case("Tile", x, [2, 1, 0])
        yield case("Concat", x, x, axis=-2)
        yield case("Unsqueeze", x, [-1, 0])
        yield case("Unsqueeze", x, opset=11, axes=[3, 0])
        yield case("Reshape", x, [0, -1])
        yield case("NonZero", x)
        yield case("Gather", x, [[-1], [0]], axis=-1)
    yield case("Reshape", EMPTY, [0, 7], allowzero=1)
    yield case("Reshape", f32([1]), i64([]))
    yield from (case("Squeeze", random(1, 2, 1), *axes) for axes in ([], [[-1]]))
    yield case("Squeeze", random(1, 2, 1), opset=11, axes=[0])
    yield from (case("Expand", random(3, 1), i64(shape)) for shape in ([], [2, 1, 4], [0]))
    yield case("Split", CUBE, [1, 0, 3], axis=-1, outputs=3)
    yield case("Split", random(7), num_outputs=3, outputs=3)
    yield case("Split", CUBE, opset=13, axis=2, outputs=2)
    yield case("Split", CUBE, opset=11, axis=1, split=[2, 1], outputs=2)
    for start, end, step in itertools.product([MIN, -9, -2, 0, 3, MAX], [MIN, -5, -1, 0, 2, 9], [-2, -1, 1, 3]):
        yield case("Slice", CUBE, [start], [end], [-1], [step])
    yield case("Slice", EMPTY, [-1], [MIN], [1], [-1])
    yield case("Slice", CUBE, [1, 1], [MAX, 2])
    yield case("Slice", CUBE, opset=9, starts=[1], ends=[MAX], axes=[2])
    for mode in "constant", "edge", "reflect", "wrap":
        yield case("Pad", CUBE, [0, 2, 1, 1, 0, 3], mode=mode)
        yield case("Pad", COUNTS, [2, 1], i64(MAX), [-1], mode=mode)
    yield from (case("Pad", CUBE, [0, -1, 2, 0, 2, -3], mode=mode) for mode in ("constant", "edge"))
    yield case("Pad", EMPTY, [0, 1, 0, 0, 1, 0], f32(np.nan))
    yield case("Pad", CUBE, opset=9, pads=[0, 1, 0, 0, 0, 2], value=1.5)
    yield from (case("Trilu", CUBE, i64(k), upper=upper) for k in (-9, -1, 0, 2) for upper in (0, 1))
    yield from (case("DepthToSpace", IMAGE, blocksize=2, mode=mode) for mode in ("DCR", "CRD"))
    yield case("SpaceToDepth", IMAGE, blocksize=2)


def indexing():
    yield case("Gather", strings("a", "b"), -1)
    yield case("Gather", CUBE, i64([]), axis=1)
    yield case("GatherElements", CUBE, np.int32([[[-1, 0], [2, 1]]]), axis=1)
    yield from (case("GatherND", CUBE, [[1, -1], [0, 2]], batch_dims=count) for count in (0, 1))
    yield case("GatherND", CUBE, [1, 2, 3])
    yield case("Scatter", CUBE, [[[2, 0]]], f32([[[7, 8]]]), opset=9, axis=1)
    yield case("ScatterND", CUBE, [[1, -1], [0, 0]], random(2, 4))
    for reduction in "add", "mul", "max", "min":
        yield case("ScatterElements", CUBE, [[[1, -3]]], f32([[[7, -8]]]), axis=-1, reduction=reduction)
        yield case("ScatterND", CUBE, [[1], [1]], CUBE, reduction=reduction)
    yield from (case("Compress", CUBE, [False, True], **each) for each in ({}, {"axis": -1}))
    yield case("NonZero", EDGES)


def generators():
    yield from (case("Range", *map(i64, each)) for each in [(0, 7, 2), (7, -3, -3), (3, 0, 1), (2**40, 2**40 + 3, 1)])
    yield from (case("Range", *map(f32, each)) for each in [(0, 999.95, 0.1), (1, -1, -0.25), (1, 1, 1)])
    yield from (case("ConstantOfShape", i64(shape)) for shape in ([], [2, 0]))
    yield case("ConstantOfShape", [2], value=numpy_helper.from_array(BIG[:1]))
    yield from (case("EyeLike", random(2, 3), k=k, dtype=DType.INT64) for k in (-1, 0, 5))
    yield from (case("OneHot", [[0, 2], [5, 1]], 3, f32([-1, 4]), axis=axis) for axis in (-1, 0, 1))


def reductions():
    exact = ["L1", "Max", "Mean", "Min", "Prod", "Sum", "SumSquare"]
    for name in *exact, "L2", "LogSum", "LogSumExp":
        for x in [CUBE, CUBE.astype(np.float16), *[COUNTS % 5 - 3] * (name in exact)]:
            yield case(f"Reduce{name}", x, opset=11, axes=[-1, 0], keepdims=0)
            yield case(f"Reduce{name}", x, [1])
            yield case(f"Reduce{name}", x, i64([]))
            yield case(f"Reduce{name}", x, noop_with_empty_axes=1)
        yield case(f"Reduce{name}", f32(2))
    yield from (case(name, EMPTY, [1], keepdims=0) for name in ("ReduceSum", "ReduceProd", "ReduceL2"))
    yield from (case(name, x, [0]) for name in ("ReduceMax", "ReduceMin") for x in (TIES, BIG, COUNTS > 0))
    for each in grid(exclusive=[0, 1], reverse=[0, 1]):
        yield from (case("CumSum", x, -1, **each) for x in (COUNTS, EDGES, EMPTY, BIG))
    for name in "ArgMax", "ArgMin":
        yield from (case(name, TIES, **each) for each in grid(axis=[0, -1], keepdims=[0, 1], select_last_index=[0, 1]))
    for x in TIES, i64([[MIN, MAX, 0, MIN]]):
        yield from (case("TopK", x, [k], largest=largest, outputs=2) for k in (0, 1, 3) for largest in (0, 1))
    yield case("TopK", TIES, opset=9, k=2, axis=0, outputs=2)
    yield from (case("Unique", COUNTS * 7 % 5, sorted=order, outputs=4) for order in (0, 1))
    yield case("Unique", i64([[2, 1, 2], [0, 5, 0]]), axis=-1, outputs=4)
    for name, opset in itertools.product(["Softmax", "LogSoftmax", "Hardmax"], [11, 13]):
        yield from (case(name, CUBE, opset=opset, **each) for each in ({}, {"axis": 0}, {"axis": -2}))
        yield case(name, f32([[1, -np.inf, 1]]), opset=opset)


def linear_algebra():
    yield from (case("MatMul", CUBE, b) for b in (random(4), random(4, 5), random(3, 1, 4, 2)))
    yield case("MatMul", BIG, BIG)
    yield case("MatMul", random(2, 0), random(0, 3))
    yield case("Gemm", random(3, 2), random(4, 3), random(4), transA=1, transB=1, alpha=0.5, beta=2.0)
    yield case("Gemm", random(2, 3).astype(np.float16), random(3, 4).astype(np.float16))
    yield from (case("Einsum", CUBE, CUBE, equation=each) for each in ("bij,bkj->bik", "...j, ...j", "abc,abd"))
    yield case("Einsum", np.int32([[1, 2], [3, 4]]), equation="ii->")


def by_reference():
    for each in grid(opset=[11, 21], strides=[[1, 1], [2, 3]]):
        yield case("Conv", IMAGE, random(6, 2, 3, 2), random(6), group=2, pads=[1, 0, 2, 1], **each)
        yield case("Conv", IMAGE, random(3, 4, 2, 2), dilations=[2, 1], **each)
        yield from (case(name, IMAGE, kernel_shape=[3, 2], **each) for name in ("MaxPool", "AveragePool"))
    yield case("Conv", CUBE.astype(np.float16), random(2, 3, 2).astype(np.float16))
    transformations = ["asymmetric", "half_pixel", "align_corners", "pytorch_half_pixel"]
    for each in grid(opset=[13, 19], mode=["linear", "cubic"], coordinate_transformation_mode=transformations):
        yield case("Resize", IMAGE[:1, :2], None, None, [1, 2, 9, 5], **each)
        yield case("Resize", IMAGE[:1, :2], None, f32([1, 1, 0.5, 1.5]), **each)
    roundings = ["floor", "ceil", "round_prefer_floor", "round_prefer_ceil"]
    for each in grid(nearest_mode=roundings, coordinate_transformation_mode=transformations[:2]):
        yield case("Resize", IMAGE[:1, :2], f32([]), f32([1, 1, 2, 0.5]), opset=11, **each)
    for name in "BlackmanWindow", "HannWindow":
        yield from (case(name, 9, **each) for each in grid(opset=[17, 21], periodic=[0, 1]))
    yield from (case(name, IMAGE) for name in ("GlobalAveragePool", "GlobalMaxPool"))
    yield case("Det", random(2, 3, 3))
    yield from (case("InstanceNormalization", IMAGE, random(4), random(4), opset=opset) for opset in (7, 22))
    yield case("LayerNormalization", CUBE, random(3, 4), random(3, 4), axis=1, outputs=3)
    yield case("LayerNormalization", CUBE.astype(np.float16), np.float16([1, 2, 3, 4]), outputs=3)
    yield case("RMSNormalization", CUBE, random(4), opset=23)
    yield from (case("LpNormalization", x, axis=1) for x in (CUBE, f32([[0, 0], [3, -4]])))
    yield case("MatMulInteger", np.uint8([[1, 200]]), np.uint8([[3], [250]]), np.uint8(7), np.uint8(9))


FAMILIES = unary, binary, casts, movement, indexing, generators, reductions, linear_algebra, by_reference


@pytest.mark.parametrize("each", [each for family in FAMILIES for each in family()], ids=str)
def test_agrees(each):
    results = each.evaluate()
    assert results is not None
    for found, expected in zip(results, each.run(), strict=True):
        assert_same(found, expected, atol=1e-5)
        if found.dtype.kind == "f":
            zeros = (found == 0) & (expected == 0)
            assert np.signbit(found[zeros]).tolist() == np.signbit(expected[zeros]).tolist()


def test_every_op_left_to_the_reference_is_compared():
    assert {each.op_type for each in by_reference()} == {cls.op_type for cls in TRUSTED}


def test_float_range_rounds_at_every_step():
    each = case("Range", f32(0), f32(999.95), f32(0.1))
    assert each.evaluate()[0].tobytes() == each.run()[0].tobytes()


@pytest.mark.parametrize("to", [DType.BFLOAT16, *(each for each in DType if each.name.startswith("FLOAT8E"))][:5])
def test_narrow_floats_round_and_saturate_alike(to):
    """ONNX Runtime cannot hand these types to numpy, so the values go there and back."""
    x = np.concatenate([f32([np.nan, -0.0, 1e6, -1e6, 464, 465]), np.arange(-600, 600, dtype=np.float32) / 2048])
    x = np.concatenate([x, x * 512, x * 2**-12])
    there = case("Cast", x, to=to)
    (found,) = case("Cast", *there.evaluate(), to=DType.FLOAT).evaluate()
    model = there.model()
    model.graph.node.append(helper.make_node("Cast", ["o0"], ["back"], to=DType.FLOAT))
    model.graph.output[0].name = "back"
    (expected,) = onnxruntime.InferenceSession(model.SerializeToString(), OPTIONS).run(None, {"i0": x})
    np.testing.assert_array_equal(found, expected)
