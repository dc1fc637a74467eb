"""Free-form steps. Each adds an op or an idiom to a graph, or raises `Misfit`."""

import math

import numpy as np
from onnx import TensorProto, helper

from graphs.growing import TRIALS, Misfit
from graphs.protos import subgraphs

STEPS = []

DTYPES = (*["float32"] * 8, "float64", "float16", "int64", "int64", "int32", "int32", "uint8", "int8", "bool")
FLOAT_UNARY = (
    *("Relu", "Sigmoid", "Tanh", "Exp", "Log", "Sqrt", "Reciprocal", "Erf", "Floor", "Ceil", "Round", "Softplus"),
    *("LeakyRelu", "HardSigmoid", "Elu", "Sin", "IsNaN", "Dropout"),
)
SIGNED_UNARY = ("Neg", "Abs", "Sign", "Identity", "Relu")
ARITHMETIC = ("Add", "Sub", "Mul", "Div", "Add", "Mul", "Min", "Max", "Pow", "Sum", "Mean", "Mod")
COMPARISONS = ("Equal", "Less", "Greater", "LessOrEqual", "GreaterOrEqual")
LOGIC = ("And", "Or", "Xor")
REDUCTIONS = tuple(f"Reduce{name}" for name in ("Sum", "Mean", "Max", "Min", "Prod", "L1", "L2", "SumSquare"))
FAR = (1 << 63) - 1
EXACT = "exact"
"""Marks the name of a node whose rounding must not change, so that no difference is excused by it."""


def step(weight):
    def register(function):
        STEPS.extend([function] * weight)
        return function

    return register


def ints(items):
    return np.array(items, np.int64)


@step(2)
def new_input(g):
    sizes = [
        g.random.choice((0, 1, 1, 1, *[2, 3, 4] * 6, 6, 6)) for _ in range(g.random.choice((0, 1, 2, 2, 3, 3, 4, 4)))
    ]
    sizes = [g.size(size) if size and g.chance(0.4) else size for size in sizes]
    g.pool.append(g.input(g.random.choice(DTYPES), sizes, is_ranked=g.chance(0.97)))


@step(1)
def new_constant(g):
    like = g.pick()
    g.pool.append(g.constant(g.numbers(like.dtype, like.shape)))


@step(2)
def repeat_node(g):
    if not g.nodes or subgraphs(old := g.random.choice(g.nodes)):
        raise Misfit
    node = helper.make_node(old.op_type, old.input, [g.name() for _ in old.output], domain=old.domain)
    node.attribute.extend(old.attribute)
    g.add([node])


# Elementwise


def partner(g, x, dtype=None):
    """Something that broadcasts with `x`."""
    dtype = dtype or x.dtype

    def fits(other):
        return other.dtype == dtype and all(
            1 in pair or len({*pair}) == 1 for pair in zip(x.shape[::-1], other.shape[::-1])
        )

    if (others := [each for each in g.pool if each.is_tensor and fits(each)]) and g.chance(0.4):
        return g.random.choice(others)
    shape = [size if x.is_static(axis) and g.chance(0.5) else 1 for axis, size in enumerate(x.shape)]
    shape = [1, *shape] if g.chance(0.07) else shape[g.random.randint(0, x.rank) :]
    if g.chance(0.5):
        return g.constant(np.full(shape, g.random.choice((0, 0, 1, 1, 1, -1, 2, 0.5, 3))).astype(dtype))
    return g.constant(g.numbers(dtype, shape, specials=g.chance(0.05)))


@step(4)
def unary(g):
    x = g.pick()
    names = {"b": ("Not", "Identity"), "f": FLOAT_UNARY + SIGNED_UNARY}.get(x.dtype.kind, SIGNED_UNARY)
    g.op(g.random.choice(names), x)


@step(9)
def binary(g):
    x = g.pick()
    name = g.random.choice((*LOGIC, "Equal") if x.dtype == bool else COMPARISONS if g.chance(0.2) else ARITHMETIC)
    attributes = {"fmod": int(x.dtype.kind == "f" or g.chance(0.3))} if name == "Mod" else {}
    g.op(name, *[x, partner(g, x)][:: g.random.choice((1, 1, -1))], **attributes)


@step(2)
def where(g):
    x = g.pick()
    g.op("Where", partner(g, x, np.dtype(bool)), *g.random.sample([x, partner(g, x)], 2))


@step(1)
def clip(g):
    x = g.pick("fi")
    g.op("Clip", x, *(np.array(g.random.randint(-2, 6), x.dtype) if g.chance(0.7) else None for _ in range(2)))


@step(3)
def cast(g):
    x, dtype = g.pick(), np.dtype(g.random.choice(DTYPES[6:]))
    if g.chance(0.15):
        g.op("CastLike", x, g.pick("fb"))
    else:
        g.op("Cast", x, to=helper.np_dtype_to_tensor_dtype(dtype))


@step(3)
def round_after_arithmetic(g):
    """A changed last bit becomes a whole step here, as in `ceil(n / 22050 * 16000)`."""
    if g.chance(0.5):
        x = g.pick(where=lambda each: each.dtype in (np.float32, np.float64))
    else:
        whole = g.input_of({trial: np.arange(100 * trial, 100 * trial + 100) for trial in TRIALS}, [100])
        x = g.op("Cast", whole, to=TensorProto.FLOAT)
    number = g.random.choice((3, 7, 10, 49, 0.1, 0.3))
    for name in g.random.choice((("Div", "Mul"), ("Mul", "Div"), ("Add", "Sub"), ("Mul", "Mul"), ("Div",))):
        operand = number if g.chance(0.7) else g.random.choice((3, 10, 0.1, 21))
        x = g.op(name, x, np.array(operand, x.dtype), name=g.name(EXACT))
    match g.random.choice(("Floor", "Ceil", "Round", "Mod", "Cast")):
        case "Mod":
            g.op("Mod", x, np.array(1, x.dtype), fmod=1)
        case "Cast":
            g.op("Cast", x, to=g.random.choice((TensorProto.INT32, TensorProto.INT64)))
        case name:
            g.op(name, x)


@step(2)
def twin_quantize_pairs(g):
    """Equal pairs around different readers, as quantizers write them for activations and for weights."""
    x, zero = g.pick(where=lambda each: each.dtype == np.float32), np.array(1, g.random.choice(("uint8", "int8")))
    parameters = g.constant(g.random.choice((0.1, 0.5)), np.float32), g.constant(zero)
    weight = g.constant(g.numbers(zero.dtype, x.shape[-1:])) if g.chance(0.4) else None
    for name in g.random.sample(("Add", "Mul", "Sub"), 2):
        quantized = weight or g.op("QuantizeLinear", x, *parameters)
        g.op(name, g.op("DequantizeLinear", quantized, *parameters), x if weight else partner(g, x))


# Moving data


@step(5)
def transpose(g):
    x = g.pick(ranks=range(2, 6))
    g.op("Transpose", x, perm=g.random.sample(range(x.rank), x.rank) if g.chance(0.9) else None)


@step(4)
def reshape(g):
    x = g.pick()
    target, axis = [*x.shape], g.random.randint(0, x.rank)
    for _ in range(g.random.randint(0, 2)):
        at = g.random.randint(0, len(target))
        merged = math.prod(target[at : at + 2])
        options = [[merged], [1, *target[at : at + 2]], *[[merged // 2, 2]] * (merged % 2 == 0)]
        target[at : at + 2] = g.random.choice(options)
    target = [
        0 if x.shape[: at + 1] == (*target[: at + 1],) and g.chance(0.5) else size for at, size in enumerate(target)
    ]
    if axis < len(target) and g.chance(0.7):
        target[axis] = -1
    g.op("Reshape", x, ints(target), allowzero=1 if g.opset >= 14 and g.chance(0.15) else None)


@step(5)
def view(g):
    x = g.pick(ranks=range(5))
    units = [g.spelled(axis, x.rank) for axis, size in enumerate(x.shape) if size == 1]
    if units and g.chance(0.6):
        g.op("Squeeze", x, ints(g.random.sample(units, g.random.randint(1, len(units)))) if g.chance(0.85) else None)
    elif g.chance(0.25):
        g.op("Flatten", x, axis=g.random.randint(0, x.rank))
    else:
        rank = x.rank + g.random.choice((1, 1, 2))
        g.op("Unsqueeze", x, ints([g.spelled(axis, rank) for axis in g.random.sample(range(rank), rank - x.rank)]))


@step(2)
def expand(g):
    x = g.pick(ranks=range(5))
    if g.chance(0.3):
        g.op("Tile", x, ints([g.random.choice((1, 1, 2)) for _ in x.shape]))
    else:
        target = [g.random.choice((1, 3) if size == 1 else (1, size)) for size in (1, *x.shape)]
        g.op("Expand", x, ints(target[g.random.randint(0, 2) :]))


@step(5)
def slice_(g):
    x = g.pick(ranks=range(1, 6))
    axes = g.axes(x.rank)
    steps = [g.random.choice((1, 1, 1, 1, 2, 3, -1, -2)) for _ in axes]
    starts = [g.random.choice((0, 0, 0, 1, 1, 2, -1, -2, -9) if each > 0 else (-1, -1, 1, FAR, -9)) for each in steps]
    ends = [g.random.choice((FAR, FAR, 2**31 - 1, 1, 2, 3, -1) if each > 0 else (-FAR, -FAR, 0, -3)) for each in steps]
    g.op("Slice", x, ints(starts), ints(ends), ints(axes), ints(steps) if {*steps} != {1} or g.chance(0.5) else None)


@step(4)
def concat(g):
    x = g.pick(ranks=range(1, 6))
    axis = g.random.randrange(x.rank)

    def rest(value):
        return value.dtype, value.rank, value.shape[:axis], value.shape[axis + 1 :]

    shape = (*x.shape[:axis], g.random.randint(0, 2), *x.shape[axis + 1 :])
    others = [
        g.pick(where=lambda each: rest(each) == rest(x)) if g.chance(0.7) else g.numbers(x.dtype, shape)
        for _ in range(g.random.choice((0, 1, 1, 2, 3)))
    ]
    g.op("Concat", *g.random.sample([x, *others], len(others) + 1), axis=g.spelled(axis, x.rank))


@step(2)
def split(g):
    x, count = g.pick(ranks=range(1, 6)), g.random.randint(1, 3)
    axis = g.axis(x.rank)
    cuts = sorted(g.random.randint(0, x.shape[axis]) for _ in range(count - 1))
    g.op("Split", x, ints(np.diff([0, *cuts, x.shape[axis]])) if g.chance(0.6) else None, axis=axis, results=count)


@step(4)
def gather(g):
    x = g.pick(ranks=range(1, 5))
    axis = g.axis(x.rank)
    size = x.shape[axis] or 1
    for _ in range(g.random.choice((1, 1, 2, 3))):
        some = [g.random.randrange(-size, size) for _ in range(2)]
        indices = g.random.choice((some[0], some[0], some[:1], some, [some], range(size), range(1, size)))
        g.op("Gather", x, np.array(indices, g.random.choice(("int64", "int64", "int32"))), axis=axis)


@step(2)
def pad(g):
    x = g.pick("fi", range(1, 5))
    amounts = [g.random.choice((0, 0, 1, 2, -1)) * (axis >= x.rank - 2) for axis in [*range(x.rank)] * 2]
    value = np.array(g.random.randint(0, 1), x.dtype) if g.chance(0.4) else None
    g.op("Pad", x, ints(amounts), value, mode=g.random.choice((None, None, "constant", "edge", "reflect")))


# Computing


@step(3)
def reduce(g):
    x = g.pick("fi", range(1, 6))
    keepdims = g.random.choice((None, 0, 1))
    if g.chance(0.15):
        g.op(g.random.choice(("ArgMax", "ArgMin")), x, axis=g.axis(x.rank), keepdims=keepdims)
    else:
        g.op(g.random.choice(REDUCTIONS), x, ints(g.axes(x.rank)) if g.chance(0.85) else None, keepdims=keepdims)


@step(2)
def along_axis(g):
    x = g.pick("fi", range(1, 6))
    axis = g.axis(x.rank)
    match g.random.randrange(7):
        case 0:
            g.op("CumSum", x, ints(axis))
        case 1:
            g.op("TopK", x, ints([1]), axis=axis, results=2)
        case 2:
            g.op("NonZero", x)
        case 3:
            g.op("Trilu", x, upper=g.random.randint(0, 1))
        case 4:
            g.op("LayerNormalization", x, g.numbers(x.dtype, x.shape[axis:]), axis=axis)
        case _:
            g.op(g.random.choice(("Softmax", "LogSoftmax")), x, axis=axis)


@step(3)
def matmul(g):
    x, n = g.pick("fi", range(1, 5)), g.random.randint(1, 4)
    if x.rank == 2 and g.chance(0.5):
        a, b = g.random.randint(0, 1), g.random.randint(0, 1)
        weight = g.numbers(x.dtype, (x.shape[1 - a], n)[:: 1 - 2 * b])
        bias = g.numbers(x.dtype, g.random.choice(((n,), (1, n), ()))) if g.opset < 11 or g.chance(0.6) else None
        alpha, beta = (g.random.choice((None, None, 0.5, 0.0)) for _ in range(2))
        g.op("Gemm", x, weight, bias, transA=a, transB=b, alpha=alpha, beta=beta)
    elif g.chance(0.3):
        g.op("MatMul", x, g.pick(where=lambda y: y.dtype == x.dtype and y.shape[-2:][:1] == x.shape[-1:]))
    elif g.chance(0.25):
        g.op("MatMul", g.numbers(x.dtype, (n, x.shape[-2:][0])), x)
    else:
        g.op("MatMul", x, g.numbers(x.dtype, (x.shape[-1], n)[: g.random.choice((1, 2, 2, 2))]))


@step(4)
def window(g):
    x = g.pick("f", (3, 4), lambda each: each.array.size)
    name = g.random.choice(("Conv", "Conv", "Conv", "ConvTranspose", "MaxPool", "AveragePool"))
    channels, kernel = x.shape[1], [g.random.randint(1, 3) for _ in x.shape[2:]]
    options = {"strides": [g.random.randint(1, 2) for _ in kernel]} if g.chance(0.4) else {}
    if g.chance(0.4):
        options["pads"] = [g.random.randrange(size) for size in kernel * 2]
    elif g.chance(0.3):
        options["auto_pad"] = g.random.choice(("SAME_UPPER", "SAME_LOWER", "VALID"))
    if name.endswith("Pool"):
        options |= {"ceil_mode": 1} if g.chance(0.3) else {}
        options |= {"count_include_pad": 1} if name == "AveragePool" and g.chance(0.5) else {}
        g.op(name, x, kernel_shape=kernel, **options)
        return
    group, each = g.random.choice((1, 1, channels)), g.random.randint(1, 3)
    weight = g.numbers(x.dtype, (*((group * each, channels // group) if name == "Conv" else (channels, each)), *kernel))
    g.op(name, x, weight, g.numbers(x.dtype, [group * each]) if g.chance(0.5) else None, group=group, **options)


@step(2)
def per_channel(g):
    x = g.pick("f", (2, 3, 4))
    if g.chance(0.15):
        g.op("GlobalAveragePool", x)
    elif g.chance(0.15):
        scales = np.array([1, 1, *(g.random.choice((1, 2, 0.5, 1.5)) for _ in x.shape[2:])], np.float32)
        g.op("Resize", x, np.zeros(0, np.float32) if g.opset < 13 else None, scales)
    else:
        scale, bias, mean, deviation = (g.numbers(x.dtype, x.shape[1:2]) for _ in range(4))
        g.op("BatchNormalization", x, scale, bias, mean, deviation**2 + x.dtype.type(0.5))


# Shape arithmetic


def size_of(g, x, axis):
    """A vector with one element, in one of the spellings of exporters."""
    if g.opset >= 15 and g.chance(0.3):
        return g.op("Shape", x, start=axis, end=axis + 1)
    shape = g.op("Shape", x)
    if g.chance(0.3):
        return g.op("Unsqueeze", g.op("Gather", shape, ints(axis)), ints([0]))
    return (
        g.op("Gather", shape, ints([axis])) if g.chance(0.5) else g.op("Slice", shape, ints([axis]), ints([axis + 1]))
    )


def some_size(g):
    x = g.pick(ranks=range(1, 6))
    size = size_of(g, x, g.random.randrange(x.rank))
    for _ in range(g.random.choice((0, 0, 1, 1, 2))):
        name = g.random.choice(("Add", "Sub", "Mul", "Div", "Div", "Mod", "Min", "Max"))
        is_symbolic = name not in ("Div", "Mod") and g.chance(0.3)
        other = size_of(g, x, g.random.randrange(x.rank)) if is_symbolic else ints([g.random.choice((1, 2, 2, 3, -2))])
        size = g.op(name, size, other)
    return size


@step(2)
def measure(g):
    g.op(g.random.choice(("Shape", "Shape", "Size")), g.pick())


@step(2)
def compare_sizes(g):
    g.op(g.random.choice(COMPARISONS), some_size(g), some_size(g) if g.chance(0.4) else ints([g.random.randint(-1, 3)]))


@step(4)
def computed_reshape(g):
    x = g.pick(ranks=range(1, 5))
    if g.chance(0.2):
        g.op("Reshape", x, g.op("Shape", g.pick(where=lambda other: other.array.size == x.array.size)))
        return
    sizes = [
        ints([n]) if x.is_static(axis) and g.chance(0.6) else size_of(g, x, axis) for axis, n in enumerate(x.shape)
    ]
    at = g.random.randrange(x.rank)
    match g.random.randrange(5):
        case 0 if at:
            sizes[at - 1 : at + 1] = [g.op("Mul", sizes[at - 1], sizes[at])]
        case 1:
            sizes[at : at + 1] = [g.op("Div", sizes[at], ints([2])), ints([2])]
        case 2:
            g.random.shuffle(sizes)
        case 3:
            sizes.insert(at, ints([1]))
    if g.chance(0.35):
        sizes[g.random.randrange(len(sizes))] = ints([-1])
    g.op("Reshape", x, g.op("Concat", *sizes, axis=0), allowzero=1 if g.opset >= 14 and g.chance(0.2) else None)


@step(5)
def use_size(g):
    x, size = g.pick(ranks=range(1, 5)), some_size(g)
    match g.random.randrange(6):
        case 0:
            bounds = g.random.sample([ints(g.random.randint(0, 1)), g.op("Squeeze", size, ints([0]))], 2)
            g.op("Range", *bounds, ints(g.random.choice((1, 1, 2, -1))))
        case 1:
            shape = g.op("Shape", x) if g.chance(0.5) else g.op("Concat", size, ints([2]), axis=0)
            fill = helper.make_tensor("", x.type.tensor_type.elem_type, [1], [g.random.randint(0, 1)])
            g.op("ConstantOfShape", shape, value=fill)
        case 2:
            g.op("Expand", x, g.op("Concat", size, ints([1] * x.rank), axis=0))
        case 3:
            g.op("Expand", partner(g, x), g.op("Shape", x))
        case _:
            bounds = [ints([g.random.choice((0, 1, -1))]), size] if g.chance(0.6) else [size, ints([FAR])]
            g.op("Slice", x, *bounds, ints([g.axis(x.rank)]), ints([g.random.choice((1, 1, 1, 2, -1))]))


@step(3)
def sequence(g):
    x, sequences = g.pick(), [each for each in g.pool if each.type.HasField("sequence_type")]
    if sequences and g.chance(0.5):
        items = g.random.choice(sequences)
    elif g.chance(0.4):
        lengths = ints(g.random.randint(1, 2)) if g.chance(0.4) else None
        items = g.op("SplitToSequence", x, lengths, axis=g.axis(x.rank), keepdims=g.random.randint(0, 1))
    elif g.chance(0.3):
        items = g.op("SequenceInsert", g.op("SequenceEmpty", dtype=x.type.tensor_type.elem_type), x)
    else:
        items = g.op("SequenceConstruct", x, *(partner(g, x) for _ in range(g.random.randint(0, 2))))
    for _ in range(g.random.randint(1, 3)):
        position = ints(g.random.randint(-2, 1))
        match g.random.randrange(6):
            case 0:
                items = g.op("SequenceInsert", items, x, position if g.chance(0.5) else None)
            case 1:
                items = g.op("SequenceErase", items, position if g.chance(0.5) else None)
            case 2:
                g.op("SequenceLength", items)
            case 3:
                g.op("ConcatFromSequence", items, axis=g.random.randint(-1, 1), new_axis=g.random.randint(0, 1))
            case _:
                g.op("SequenceAt", items, position)
