"""Walking and respelling ONNX protos."""

import numpy as np
from onnx import AttributeProto, helper

_REDUCTIONS = ("L1", "L2", "LogSum", "LogSumExp", "Max", "Mean", "Min", "Prod", "SumSquare")
BECAME_OPERANDS = {
    "Slice": (10, ("starts", "ends", "axes")),
    "TopK": (10, ("k",)),
    "Clip": (11, ("min", "max")),
    "Pad": (11, ("pads", "value")),
    "Dropout": (12, ("ratio",)),
    "Split": (13, ("split",)),
    **dict.fromkeys(("Squeeze", "Unsqueeze", "ReduceSum"), (13, ("axes",))),
    **{f"Reduce{name}": (18, ("axes",)) for name in _REDUCTIONS},
}
"""The opset from which these attributes are the operands after the first."""


def subgraphs(node):
    return [each.g for each in node.attribute if each.type == AttributeProto.GRAPH]


def all_graphs(graph):
    yield graph
    for node in graph.node:
        for inner in subgraphs(node):
            yield from all_graphs(inner)


def all_nodes(graph):
    return [node for each in all_graphs(graph) for node in each.node]


def free_names(nodes, bound=()):
    """What `nodes` and their subgraphs read from outside, in order."""
    bound, found = {"", *bound}, {}
    for node in nodes:
        read = [*node.input]
        for graph in subgraphs(node):
            read += free_names(graph.node, [each.name for each in (*graph.input, *graph.initializer)])
        found |= dict.fromkeys(name for name in read if name not in bound)
        bound.update(node.output)
    return [*found]


def attribute(node, name, default=None):
    return next((helper.get_attribute_value(each) for each in node.attribute if each.name == name), default)


def set_attribute(node, name, value):
    """`None` removes it."""
    for index in reversed([index for index, each in enumerate(node.attribute) if each.name == name]):
        del node.attribute[index]
    if value is not None:
        kind = AttributeProto.INTS if isinstance(value, list) and not value else None
        node.attribute.append(helper.make_attribute(name, value, attr_type=kind))


def respell(node, opset, array_of, constant):
    """Move operands into attributes or back, as `opset` wants. `constant` gives the name for an array."""
    since, names = BECAME_OPERANDS.get(node.op_type, (0, ()))
    if opset < since:
        for name, operand in zip(names, node.input[1:]):
            if (array := array_of(operand)) is not None and array.size:
                items = array.reshape(-1).tolist()
                is_list = name.endswith("s") or name == "split"
                set_attribute(node, name, items if is_list else items[0] if name == "k" else float(items[0]))
        del node.input[1:]
    elif len(node.input) == 1:
        for name in names:
            value = attribute(node, name)
            array = np.array([value] if name == "k" else value, np.float32 if isinstance(value, float) else None)
            node.input.append("" if value is None else constant(array))
            set_attribute(node, name, None)
    while node.input and not node.input[-1]:
        del node.input[-1]
    if node.op_type == "Split":
        set_attribute(node, "num_outputs", len(node.output) if opset >= 18 and len(node.input) == 1 else None)
