"""Guessing the types that cannot be inferred, as behind an unknown op. An input or output of a model needs a rank."""

from __future__ import annotations

from contextlib import suppress
from copy import deepcopy

from onnx import GraphProto, ModelProto, NodeProto, TensorProto, TypeProto, shape_inference

from onnx_opt.causes.reduction.protos import constants, has_rank, output_names, schema_of, subgraphs


def guess_missing_types(proto: ModelProto, types: dict[str, TypeProto]) -> None:
    values = {name: tensor for name, tensor in constants(proto) if not tensor.external_data}

    def visit(graph: GraphProto) -> None:
        for node in graph.node:
            for inner in subgraphs(node):
                visit(inner)
            if missing := [name for name in node.output if name and not has_rank(types.get(name, TypeProto()))]:
                found = _from_branch(node, types) if node.op_type == "If" else _inferred(node, proto, types, values)
                for name in missing:
                    is_found = name in found and has_rank(found[name])
                    types[name] = found[name] if is_found else _like_operand(node, types.get(name, TypeProto()), types)

    visit(proto.graph)


def _from_branch(node: NodeProto, types: dict[str, TypeProto]) -> dict[str, TypeProto]:
    pairs = (pair for branch in subgraphs(node) for pair in zip(node.output, output_names(branch)))
    return {name: types[result] for name, result in pairs if result in types}


def _inferred(
    node: NodeProto, proto: ModelProto, types: dict[str, TypeProto], values: dict[str, TensorProto]
) -> dict[str, TypeProto]:
    """What follows from earlier guesses."""
    if schema := schema_of(node, proto):
        with suppress(Exception):  # ONNX reports an op that it cannot make sense of by many kinds of exception.
            operands = {name: types[name] for name in node.input if name}
            data = {name: values[name] for name in operands if name in values}
            return shape_inference.infer_node_outputs(schema, node, operands, data, opset_imports=[*proto.opset_import])
    return {}


def _like_operand(node: NodeProto, known: TypeProto, types: dict[str, TypeProto]) -> TypeProto:
    guess = deepcopy(next((types[name] for name in node.input if name in types and has_rank(types[name])), known))
    if known.tensor_type.elem_type and guess.HasField("tensor_type"):
        guess.tensor_type.elem_type = known.tensor_type.elem_type
    return guess
