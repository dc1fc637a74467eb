"""Walking ONNX's protos."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias, TypeVar

from google.protobuf.message import Message
from onnx import FunctionProto, GraphProto, ModelProto, NodeProto, TensorProto, TypeProto, defs, helper

from onnx_dialect.model import canonical_domain

T = TypeVar("T")
Body: TypeAlias = GraphProto | FunctionProto

_SIZE_TYPES = {"tensor(int32)", "tensor(int64)"}
_SIZED_BY_FLOATS = {"Resize": 1, "Upsample": 1, "Range": 0, "OneHot": 1}
"""Ops whose operands from this index on decide the size of their result, whatever their type."""


def subgraphs(node: NodeProto) -> list[GraphProto]:
    return [graph for each in node.attribute for graph in ([each.g] if each.HasField("g") else each.graphs)]


def roots(proto: ModelProto) -> list[Body]:
    """The main graph and the functions. Each has names of its own."""
    return [proto.graph, *proto.functions]


def bodies(root: ModelProto | Body) -> Iterator[Body]:
    """All graphs and functions, each before those inside it."""
    if isinstance(root, ModelProto):
        inner = roots(root)
    else:
        yield root
        inner = [graph for node in root.node for graph in subgraphs(node)]
    for each in inner:
        yield from bodies(each)


def graphs(root: ModelProto | Body) -> list[GraphProto]:
    return [each for each in bodies(root) if isinstance(each, GraphProto)]


def all_nodes(root: ModelProto | Body) -> Iterator[NodeProto]:
    """In the order in which they are written, each before those inside it."""
    for body in roots(root) if isinstance(root, ModelProto) else [root]:
        for node in body.node:
            yield node
            for graph in subgraphs(node):
                yield from all_nodes(graph)


def input_names(body: Body) -> list[str]:
    return [*body.input] if isinstance(body, FunctionProto) else [each.name for each in body.input]


def output_names(body: Body) -> list[str]:
    return [*body.output] if isinstance(body, FunctionProto) else [each.name for each in body.output]


def initializer_names(body: Body) -> list[str]:
    if isinstance(body, FunctionProto):
        return []
    return [each.name for each in (*body.initializer, *(sparse.values for sparse in body.sparse_initializer))]


def defined_names(body: Body) -> list[str]:
    results = (name for node in body.node for name in node.output if name)
    return [*dict.fromkeys([*input_names(body), *initializer_names(body), *results])]


def names_read(node: NodeProto) -> Iterator[str]:
    """By the node and in its subgraphs."""
    yield from filter(None, node.input)
    for graph in subgraphs(node):
        yield from used_names(graph)


def used_names(body: Body) -> list[str]:
    return [*(name for node in body.node for name in names_read(node)), *output_names(body)]


def declarations(root: GraphProto) -> Iterator[tuple[str, TypeProto]]:
    for graph in graphs(root):
        yield from ((each.name, helper.make_tensor_type_proto(each.data_type, each.dims)) for each in graph.initializer)
        yield from ((each.name, each.type) for each in (*graph.value_info, *graph.output, *graph.input))


def constants(proto: ModelProto) -> list[tuple[str, TensorProto]]:
    """Initializers and Constant nodes' tensors, with the names of their values."""
    found = [(each.name, each) for graph in graphs(proto) for each in graph.initializer]
    nodes = (node for node in all_nodes(proto) if node.op_type == "Constant")
    return found + [(node.output[0], each.t) for node in nodes for each in node.attribute if each.HasField("t")]


def has_rank(type_: TypeProto) -> bool:
    """Whether it says enough for an input or output of the main graph."""
    if type_.HasField("tensor_type"):
        return bool(type_.tensor_type.elem_type) and type_.tensor_type.HasField("shape")
    return type_.WhichOneof("value") is not None


def messages(root: Message, kind: type[T]) -> Iterator[T]:
    """All messages of this kind, at any depth."""
    if isinstance(root, kind):
        yield root
    for field, value in root.ListFields():
        if field.message_type:
            for item in [value] if isinstance(value, Message) else value:
                yield from messages(item, kind)


def keep_only(items: Any, is_kept: Callable[[Any], object]) -> None:
    """Filter a repeated field in place."""
    for index in reversed([index for index, item in enumerate(items) if not is_kept(item)]):
        del items[index]


def remove_named(items: Any, names: Iterable[str]) -> None:
    gone = set(names)
    keep_only(items, lambda each: each.name not in gone)


def schema_of(node: NodeProto, proto: ModelProto) -> defs.OpSchema | None:
    domain = canonical_domain(node.domain)
    version = next((each.version for each in proto.opset_import if canonical_domain(each.domain) == domain), 0)
    return defs.get_schema(node.op_type, version, domain) if defs.has(node.op_type, version, domain) else None


def operand_parameters(node: NodeProto, proto: ModelProto) -> list[defs.OpSchema.FormalParameter]:
    """The parameter of the op's schema for each operand. There are none for an unknown op."""
    formal = schema.inputs if (schema := schema_of(node, proto)) else []
    return [formal[min(index, len(formal) - 1)] for index in range(len(node.input))] if formal else []


def structural_names(proto: ModelProto) -> set[str]:
    """The values that serve as sizes, axes or indices, and those that these are computed from, except for weights."""
    operands: set[str] = set()
    found: set[str] = set()
    for node in reversed([*all_nodes(proto)]):
        if node.op_type not in ("Shape", "Size") and not found.isdisjoint(node.output):
            found.update(node.input)
        own = [name for name, each in zip(node.input, operand_parameters(node, proto)) if each.types <= _SIZE_TYPES]
        own += node.input[_SIZED_BY_FLOATS.get(node.op_type, len(node.input)) :]
        operands.update(own)
        found.update(own)
    weights = {name for name, each in constants(proto) if each.data_type not in (TensorProto.INT32, TensorProto.INT64)}
    return (found - weights) | operands
