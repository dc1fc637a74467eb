"""The last resort: the function body by which ONNX itself defines an op."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, cast

import onnx
from xdsl.dialects.builtin import UnknownLoc
from xdsl.dialects.func import FuncOp
from xdsl.ir import Block

from onnx_dialect import model, ops
from onnx_dialect.copying import copy_op
from onnx_dialect.fast_ir import Value, operands_of, set_name_hint, walk
from onnx_dialect.match_failure import Unknown
from onnx_dialect.operation import constant_of, is_absent
from onnx_dialect.proto.importer import import_model
from onnx_dialect.proto.inference import standalone_node
from onnx_dialect.schemas import Schema
from onnx_dialect.structure import terminator_of
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.transforms.conversion.installed_bodies import installed_schema
from onnx_opt_passes.transforms.conversion.legalizer import Legalizer, Results
from onnx_opt_passes.transforms.conversion.respelling import has_attribute_reference

_WITH_FAULTY_BODY = (
    ops.LayerNormalization,  # Its body flattens a scale that should broadcast.
    ops.AffineGrid,  # Its body squeezes a batch of one away.
    *(ops.Softplus, ops.ReduceLogSumExp),  # Their bodies overflow where the ops do not.
)


def _has_body(cls: type[ops.Node]) -> bool:
    return not cls.region_names and cls.newest_spelling().schema().has_body


@rewrite(on=[cls for cls in ops.NODE_CLASSES if _has_body(cls) and not issubclass(cls, _WITH_FAULTY_BODY)])
def expand_function_body(op: ops.Node, b: Builder) -> Results:
    """An op that ONNX defines as a function -> the function's body"""
    if has_attribute_reference(op):
        raise Unknown("an attribute is set by the function's caller")
    legalizer, newest = cast(Legalizer, b), op.newest_spelling()
    if type(op) is not newest:  # Only saves time
        with legalizer.drafting({**b.opsets, op.domain: newest.versions[-1]}):
            op = cast(ops.Node, cast(Value, legalizer.respell(op)[0]).owner)
    schema = installed_schema(op)
    types = tuple(_type_proto(b, value).SerializeToString() for value in operands_of(op))
    body = _body_of(schema, standalone_node(op, schema).SerializeToString(), types)
    arguments = [value for value in operands_of(op) if not is_absent(value)]
    results = iter(_build_block(legalizer, body.body.block, dict(zip(body.args, arguments)), model.opsets_of(body)))
    return [None if is_absent(result) else next(results) for result in op.results]


def _type_proto(b: Builder, value: Value) -> onnx.TypeProto:
    if is_absent(value):
        return onnx.TypeProto()
    if not b.dtype(value):
        raise Unknown("the element type of an operand is not known")
    return onnx.helper.make_tensor_type_proto(b.dtype(value), b.static_sizes(value))


@lru_cache(maxsize=64)
def _body_of(schema: Schema, node_bytes: bytes, types: tuple[bytes, ...]) -> FuncOp:
    """The body for one node, as a graph of the operands and results that the node does not omit."""
    node, native = onnx.NodeProto.FromString(node_bytes), cast(Any, schema.native)
    if native.has_function:
        function = native.function_body
    else:
        function = onnx.FunctionProto.FromString(native.get_context_dependent_function(node_bytes, [*types]))
    if not function.node:
        raise Unknown("ONNX has no function body for this form of it")
    defaults = {name: each.default_value for name, each in native.attributes.items() if each.default_value.type}
    omitted = {formal for formal, given in zip(function.input, [*node.input, *[""] * len(function.input)]) if not given}
    _bind(function.node, defaults | {each.name: each for each in node.attribute}, omitted)
    inputs = [
        onnx.helper.make_value_info(formal, onnx.TypeProto.FromString(type_))
        for formal, given, type_ in zip(function.input, node.input, types)
        if given
    ]
    outputs = [onnx.ValueInfoProto(name=formal) for formal, given in zip(function.output, node.output) if given]
    graph = onnx.helper.make_graph(function.node, schema.op_type, inputs, outputs)
    body = model.main_graph(import_model(onnx.helper.make_model(graph, opset_imports=function.opset_import)))
    _forget_names(body.body.block)
    return body


def _bind(nodes: Sequence[onnx.NodeProto], attributes: Mapping[str, onnx.AttributeProto], omitted: set[str]) -> None:
    for node in nodes:
        node.input[:] = ["" if name in omitted else name for name in node.input]
        for attribute in [*node.attribute]:
            name, reference = attribute.name, attribute.ref_attr_name
            if reference in attributes:
                attribute.CopyFrom(attributes[reference])
                attribute.name = name
            elif reference:
                node.attribute.remove(attribute)
            else:
                _bind(attribute.g.node, attributes, omitted)


def _forget_names(block: Block) -> None:
    for op in walk(block):
        op.attributes.clear()
        op.location = UnknownLoc()
        for result in op.results:
            set_name_hint(result, None)


def _build_block(b: Legalizer, block: Block, mapping: dict[Value, Value], opsets: model.Opsets) -> list[Value]:
    """Bodies choose between their variants with If, so a known branch takes the place of its If."""
    for op in block.ops:
        results: Results
        if op is block.last_op:
            break
        if tensor := constant_of(op.results[0]):
            results = [b.constant(tensor)]
        elif isinstance(op, ops.Identity):
            results = [mapping[op.input]]
        elif isinstance(op, ops.If) and b.fact(mapping[op.cond]).content in ((0,), (1,)):
            branch = op.then_branch if b.content(mapping[op.cond])[0] else op.else_branch
            results = _build_block(b, branch, mapping, opsets)
        else:
            with b.drafting({**b.opsets, **opsets}):
                results = b.add(draft := copy_op(op, mapping))
            if isinstance(draft, ops.Node):
                results = b.legalize(draft)
        # A result that is None has no use, so it is never looked up.
        mapping.update(zip(op.results, cast(Sequence[Value], results)))
    return [mapping[value] for value in terminator_of(block).operands]
