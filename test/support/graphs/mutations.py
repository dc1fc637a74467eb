"""Small changes to a model, toward the edges of what a rule may match. Each takes a source of choices and a model."""

from contextlib import suppress

import numpy as np
import onnx
from onnx import AttributeProto, TensorProto, helper, numpy_helper

from graphs import steps
from graphs.protos import all_graphs, all_nodes, attribute, set_attribute

_SIBLINGS = (
    *(steps.ARITHMETIC, steps.COMPARISONS, steps.LOGIC, steps.REDUCTIONS, steps.FLOAT_UNARY + steps.SIGNED_UNARY),
    *(("Squeeze", "Unsqueeze"), ("Conv", "ConvTranspose"), ("MaxPool", "AveragePool"), ("Softmax", "LogSoftmax")),
    ("Reshape", "Expand"),
)
_FLOATS = (0.0, -0.0, 1.0, -1.0, 2.0, 0.5, 3.0, 1e-3, 100.0, np.inf, -np.inf, np.nan)
_WORDS = {
    "auto_pad": ("SAME_UPPER", "SAME_LOWER", "VALID", "NOTSET"),
    "mode": ("constant", "edge", "reflect", "wrap", "nearest", "linear"),
    "approximate": ("none", "tanh"),
}
_DTYPES = (
    *(TensorProto.FLOAT, TensorProto.DOUBLE, TensorProto.DOUBLE, TensorProto.FLOAT16, TensorProto.FLOAT16),
    *(TensorProto.INT64, TensorProto.INT32, TensorProto.UINT8, TensorProto.INT8, TensorProto.BOOL),
)


def _constants(model):
    return [tensor for graph in all_graphs(model.graph) for tensor in graph.initializer]


def _store(tensor, array):
    tensor.CopyFrom(numpy_helper.from_array(np.asarray(array), tensor.name))


def _other_ints(random, items, far=()):
    items, at = [*items], random.randrange(len(items))
    match random.randrange(8):
        case 0:
            random.shuffle(items)
        case 1:
            del items[at]
        case 2:
            items.insert(at, random.randint(-1, 2))
        case _:
            old = items[at]
            near = (old + 1, old - 1, -old, old - random.randint(2, 4)) if abs(old) < 1000 else ()
            items[at] = random.choice((*near, 0, 1, -1, 2, *far))
    return items


def change_constant(random, model):
    tensor = random.choice(_constants(model))
    array = numpy_helper.to_array(tensor).copy()
    if array.dtype.kind == "f":
        where = slice(None) if random.random() < 0.5 else random.randrange(array.size)
        old = array.reshape(-1)[where]
        array.reshape(-1)[where] = random.choice((random.choice(_FLOATS), -old, old * 1.02, old + 1))
    elif array.dtype.kind == "b":
        array.reshape(-1)[random.randrange(array.size)] ^= True
    elif array.dtype.kind in "iu":
        is_bound = any(node.op_type == "Slice" and tensor.name in node.input[1:3] for node in all_nodes(model.graph))
        items = _other_ints(random, array.reshape(-1).tolist(), (steps.FAR, -steps.FAR, 9, -9) * is_bound)
        array = np.array(items).astype(array.dtype).reshape(array.shape if len(items) == array.size else -1)
    _store(tensor, array)


def reshape_constant(random, model):
    tensor = random.choice(_constants(model))
    array = numpy_helper.to_array(tensor)
    shape = [*array.shape]
    options = ([1, *shape], [1, 1, *shape], [*shape, 1], shape[1:], shape[:-1], random.sample(shape, len(shape)), [])
    _store(tensor, np.resize(array, random.choice((*options, [random.randint(2, 4), *shape[1:]]))))


def change_attribute(random, model):
    """Any that the schema has, whether it is set or not."""
    opset = model.opset_import[0].version
    schemas = [(node, onnx.defs.get_schema(node.op_type, opset)) for node in all_nodes(model.graph) if not node.domain]
    node, name, kind = random.choice(
        [(node, name, int(each.type)) for node, schema in schemas for name, each in sorted(schema.attributes.items())]
    )
    old = attribute(node, name)
    if old is not None and random.random() < 0.15:
        set_attribute(node, name, None)
    elif name == "to":
        set_attribute(node, name, random.choice(_DTYPES))
    elif kind == AttributeProto.INT and name not in ("training_mode", "stash_type"):
        set_attribute(node, name, random.randint(-3, 3) if name in ("axis", "start", "end") else int(not old))
    elif kind == AttributeProto.FLOAT:
        set_attribute(node, name, random.choice((0.0, 1.0, -1.0, 0.5, 2.0)))
    elif kind == AttributeProto.INTS and name == "perm":
        set_attribute(node, name, random.sample(old, len(old)) if old else None)
    elif kind == AttributeProto.INTS:
        fresh = [random.randint(1, 2) for _ in range(4 if name == "pads" else 2)]
        set_attribute(node, name, _other_ints(random, old) if old else fresh)
    elif name in _WORDS:
        set_attribute(node, name, random.choice(_WORDS[name]))


def change_op(random, model):
    node = random.choice(all_nodes(model.graph))
    node.op_type = random.choice(random.choice([group for group in _SIBLINGS if node.op_type in group]))


def swap_operands(random, model):
    node = random.choice([node for node in all_nodes(model.graph) if len(node.input) > 1])
    one, other = random.sample(range(len(node.input)), 2)
    node.input[one], node.input[other] = node.input[other], node.input[one]


def rewire(random, model):
    graph = model.graph
    at = random.randrange(len(graph.node))
    earlier = [*(each.name for each in graph.input), *(name for node in graph.node[:at] for name in node.output)]
    graph.node[at].input[random.randrange(len(graph.node[at].input))] = random.choice(earlier)


def change_element_type(random, model):
    old, new = random.choice(model.graph.input).type.tensor_type.elem_type, random.choice(_DTYPES)
    for graph in all_graphs(model.graph):
        for value in (*graph.input, *graph.output):
            if value.type.tensor_type.elem_type == old:
                value.type.tensor_type.elem_type = new
    for tensor in _constants(model):
        if tensor.data_type == old:
            _store(tensor, numpy_helper.to_array(tensor).astype(helper.tensor_dtype_to_np_dtype(new)))


def resize(model, sizes):
    """Exchange sizes in the inputs, in the shapes of weights and in lists of sizes."""
    for dim in (dim for value in model.graph.input for dim in value.type.tensor_type.shape.dim):
        if dim.HasField("dim_value"):
            dim.dim_value = sizes.get(dim.dim_value, dim.dim_value)
    for tensor in _constants(model):
        array = numpy_helper.to_array(tensor)
        if array.dtype == np.int64 and array.ndim == 1:
            _store(tensor, steps.ints([sizes.get(item, item) if item > 1 else item for item in array.tolist()]))
        else:
            _store(tensor, np.resize(array, [sizes.get(size, size) if size > 1 else size for size in array.shape]))


def _some_dim(random, model):
    return random.choice([dim for value in model.graph.input for dim in value.type.tensor_type.shape.dim])


def change_size_everywhere(random, model):
    resize(model, {_some_dim(random, model).dim_value: random.choice((0, 1, 1, 2, 3, 4))})


def change_one_size(random, model):
    _some_dim(random, model).dim_value = random.choice((0, 1, 1, 1, 2, 3))


def change_rank(random, model):
    dims = random.choice(model.graph.input).type.tensor_type.shape.dim
    if random.random() < 0.5:
        del dims[0]
    else:
        dims.insert(0, onnx.TensorShapeProto.Dimension(dim_value=random.randint(1, 3)))


_MUTATIONS = (
    *[change_constant, change_attribute] * 4,
    *[reshape_constant, change_op, swap_operands, change_element_type, change_size_everywhere] * 2,
    *(rewire, change_one_size, change_rank),
)


def mutate(random, model):
    """The model may have nothing of the kind that the chosen mutation changes, and may not run afterwards."""
    with suppress(IndexError, ValueError, onnx.defs.SchemaError), np.errstate(all="ignore"):
        random.choice(_MUTATIONS)(random, model)
