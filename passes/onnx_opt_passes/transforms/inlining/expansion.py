"""Inlining one call: whether that is possible, and the copy of the body that takes its place."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property

import onnx
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Block, Operation, OpResult

from onnx_dialect import labels, model, ops
from onnx_dialect.attributes import AttributeRef, Kind, has_kind, normalized, string_attr
from onnx_dialect.copying import copy_op
from onnx_dialect.fast_ir import Value, erase_op, insert_before, operands_of, replace_uses, set_type, users_of, walk
from onnx_dialect.labels import Label
from onnx_dialect.limits import MAX_REGION_DEPTH
from onnx_dialect.operation import is_absent
from onnx_dialect.proto.attributes import import_attribute, kind_in
from onnx_dialect.proto.exporter import node_attributes
from onnx_dialect.proto.inference import constant_type, result_types
from onnx_dialect.proto.tensors import TensorReader
from onnx_dialect.residue import restore
from onnx_dialect.structure import terminator_of
from onnx_dialect.types import UNKNOWN, dtype_of, without_shape
from onnx_opt_passes.targets.target import Target

_GRAPH_KINDS = (Kind.GRAPH, Kind.GRAPHS)


class Callee:
    """A local function, with what all of its calls ask about it."""

    def __init__(self, function: FuncOp, functions: Mapping[model.FunctionKey, FuncOp]) -> None:
        self.function = function
        self.body = function.body.block
        self.opsets = model.opsets_of(function)
        self._functions = functions

    @cached_property
    def defaults(self) -> dict[str, Attribute]:
        stated = restore(self.function.attributes.get(labels.EXTRA), onnx.FunctionProto()).attribute_proto
        plain = (each for each in stated if kind_in(each) not in _GRAPH_KINDS)
        return {each.name: import_attribute(each, kind_in(each), TensorReader()) for each in plain}

    def nodes(self) -> Iterator[ops.Node | ops.Custom]:
        return (op for op in walk(self.body) if isinstance(op, ops.Node | ops.Custom))

    def obstacle(self, call: ops.Custom, target: Target) -> str | None:
        """Why the body cannot take the place of `call`, if it cannot."""
        opsets, given = model.opsets_of(call), node_attributes(call)
        if call.domain in target.own_domains or ops.class_for(call.domain, call.op_type, opsets.get(call.domain)):
            return "a runtime may use its own kernel in place of the function"
        if _depth_of(call) + _depth_in(self.body) > MAX_REGION_DEPTH:
            return f"subgraphs would be nested deeper than the limit of {MAX_REGION_DEPTH}"
        if any(type(value) is AttributeRef and name in self.defaults for name, value in given.items()):
            return "whether an attribute's default applies depends on the caller's caller"
        for index, argument in enumerate(self.body.args):
            is_omitted = index >= len(call.operands) or is_absent(call.operands[index])
            if is_omitted and any(_is_required(use.operation, use.index) for use in argument.uses):
                return f"it omits operand {index}, which the function needs"
        bound = self.defaults | given
        for op in self.nodes():
            if not self._means_the_same(op, opsets):
                theirs, ours = self.opsets.get(op.domain), opsets.get(op.domain)
                return f"{op.op_type} differs between the function's opset {theirs} and opset {ours}"
            for key, (name, kind) in _references(op):
                if kind in _GRAPH_KINDS:
                    return f"attribute '{name}' is a graph"
                if name in bound and kind and not has_kind(normalized(bound[name], kind), kind):
                    return f"attribute '{name}' is not {kind.name.lower()}"
                if (
                    name not in bound
                    and isinstance(op, ops.Node)
                    and (type(op) is ops.Constant or key in op.schema().required)
                ):
                    return f"it omits attribute '{name}', which the function needs"
        return "it passes a graph" if call.regions else None

    def _means_the_same(self, op: ops.Node | ops.Custom, opsets: model.Opsets) -> bool:
        theirs, ours = self.opsets.get(op.domain), opsets.get(op.domain)
        if theirs == ours or theirs is None or ours is None:
            return True
        if isinstance(op, ops.Custom):
            return op.callee in self._functions
        return type(op) is ops.Constant or op.is_same_in(ours, theirs)

    def expand(self, call: ops.Custom, prefix: str) -> list[Operation]:
        """Replace `call` with a copy of the body, whose names start with `prefix`. Returns the new ops."""
        bound = self.defaults | node_attributes(call)
        operands = [*operands_of(call)]
        if len(operands) < len(self.body.args):
            insert_before(omitted := ops.NoValue.new(), call)
            operands += [omitted.results[0]] * (len(self.body.args) - len(operands))
        mapping: dict[Value, Value] = dict(zip(self.body.args, operands))
        copies = [copy_op(op, mapping) for op in self.body.ops if op is not self.body.last_op]
        for op in copies:
            insert_before(op, call)
            self._adapt(op, bound, prefix)

        unnamed = {result for op in copies for result in op.results}
        inherited: dict[OpResult, Label] = {}
        for result, returned in zip(call.results, terminator_of(self.body).operands):
            value = mapping[returned]
            if isinstance(value, OpResult) and value in unnamed and not is_absent(result):
                unnamed.remove(value)
                inherited[value] = _take_place_of(result, value)
            replace_uses(result, value)
        labels.relabel(inherited)
        erase_op(call)
        return copies

    def _adapt(self, op: Operation, bound: Mapping[str, Attribute], prefix: str) -> None:
        if not isinstance(op, ops.Node | ops.Custom):
            return
        for inner in (inner for region in op.regions for inner in region.block.ops):
            self._adapt(inner, bound, prefix)
        _bind(op, bound)
        is_call = isinstance(op, ops.Custom) and op.callee in self._functions
        if name := labels.node_name(op) or (op.op_type if is_call else ""):
            if labels.NODE_NAME in op.attributes:
                op.attributes[labels.NODE_NAME] = string_attr(f"{prefix}/{name}")
            else:
                op.location = labels.name_location(string_attr(f"{prefix}/{name}"))
        names = map(labels.result_name, op.results)
        labels.set_result_labels(op, [Label(name and f"{prefix}/{name}") for name in names])
        if type(op) is ops.Constant:
            set_type(op.result, op.result.type if (held := constant_type(op)) is UNKNOWN else held)
        elif isinstance(op, ops.Node) and op.domain in self.opsets:
            # What a function declares need not fit each call. Runtimes do go by what a region declares.
            for result, inferred in zip(op.results, result_types(op, self.opsets)):
                is_port = any(type(user) is ops.Yield for user in users_of(result)) and dtype_of(result.type)
                if not is_absent(result) and not is_port:
                    set_type(result, inferred if dtype_of(inferred) else without_shape(result.type))


def _references(op: ops.Node | ops.Custom) -> list[tuple[str, tuple[str, Kind]]]:
    attributes = op.properties if isinstance(op, ops.Node) else op.attributes
    return [(key, value.data) for key, value in attributes.items() if type(value) is AttributeRef]


def _bind(op: ops.Node | ops.Custom, bound: Mapping[str, Attribute]) -> None:
    """A reference to an attribute that has no value leaves the attribute out."""
    attributes = op.properties if isinstance(op, ops.Node) else op.attributes
    for key, (name, kind) in _references(op):
        if name not in bound:
            del attributes[key]
        elif isinstance(op, ops.Node):
            attributes[key] = op.spell(key, normalized(bound[name], op.schema().attributes.get(key, kind)))
        else:
            attributes[key] = bound[name]


def _take_place_of(old: OpResult, new: OpResult) -> Label:
    """The caller's name and declaration of a value are those that users know. Returns the label for `new`."""
    is_retyped = old.type != UNKNOWN and type(new.op) is not ops.Constant
    if is_retyped:
        set_type(new, old.type)
    new.name_hint = old.name_hint
    return labels.result_label(old) if is_retyped else Label(labels.result_name(old))


def _is_required(user: Operation, index: int) -> bool:
    if isinstance(user, ops.Node):
        return not user.schema().operand(index).is_optional
    return isinstance(user, ops.Terminator)


def _depth_of(op: Operation) -> int:
    parent = op.parent_op()
    return 0 if parent is None or isinstance(parent, FuncOp) else 1 + _depth_of(parent)


def _depth_in(block: Block) -> int:
    return max(
        (1 + _depth_in(inner) for op in block.ops for region in op.regions for inner in region.blocks), default=0
    )
