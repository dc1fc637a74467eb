"""From a `ModelProto` to a module.

A node's repeated fields are read with `[:]`, which is three times as fast as iterating over them.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import onnx
from google.protobuf.message import Message
from xdsl.dialects.builtin import IntegerAttr, ModuleOp, StringAttr, i64
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Block, Operation, OpResult, Region

from onnx_dialect import labels, model, ops
from onnx_dialect.attributes import UNIT, Kind, SparseTensor, array_attr, string_attr
from onnx_dialect.errors import ModelError
from onnx_dialect.fast_ir import Value, append_op, new_op, set_arguments, set_type
from onnx_dialect.labels import Label
from onnx_dialect.limits import MAX_REGION_DEPTH
from onnx_dialect.operation import constant_of
from onnx_dialect.proto.attributes import attribute_residue, import_attribute, kind_in
from onnx_dialect.proto.inference import constant_type, result_types
from onnx_dialect.proto.ordering import sorted_nodes
from onnx_dialect.proto.tensors import TensorReader, sparse_residue, tensor_residue
from onnx_dialect.proto.types import Declarations
from onnx_dialect.proto.wire import unknown_fields
from onnx_dialect.residue import Residue, residue_of
from onnx_dialect.structure import AS_NODE, terminator_of
from onnx_dialect.tensor import Tensor
from onnx_dialect.types import NONE, UNKNOWN, dtype_of, is_tensor, shape_of, tensor_type

_GRAPH = onnx.AttributeProto.GRAPH


def import_model(proto: onnx.ModelProto, tensors: TensorReader | None = None) -> ModuleOp:
    """The model as a module, unverified. `proto` is neither changed nor kept."""
    if not proto.HasField("graph"):
        raise ModelError("the model has no graph")
    try:
        try:
            return _Importer(proto, tensors or TensorReader(), sort=False).module()
        except _Undefined:
            return _Importer(proto, tensors or TensorReader(), sort=True).module()
    except UnicodeDecodeError as error:
        raise _not_text(error.object) from None


class _Undefined(ModelError):
    """A name was used before its definition, which sorting the nodes may fix."""


@dataclass
class _Scope:
    """One graph while it is being read."""

    block: Block
    outer: _Scope | None
    declared: dict[str, onnx.ValueInfoProto]
    """The `value_info` entries that no value has claimed yet."""
    outputs: dict[str, onnx.ValueInfoProto] = field(default_factory=dict)
    values: dict[str, Value] = field(default_factory=dict)
    inner_names: set[str] = field(default_factory=set)
    absent: Value | None = None

    @property
    def depth(self) -> int:
        return self.outer.depth + 1 if self.outer else 0

    def define(self, name: str, value: Value) -> None:
        if _text(name) in self.values:
            raise ModelError(f"value '{name}' is defined twice; each name needs one definition")
        self.values[name] = value

    def find(self, name: str) -> Value:
        scope: _Scope | None = self
        while scope is not None:
            if (value := scope.values.get(name)) is not None:
                return value
            scope = scope.outer
        raise _Undefined(f"value '{name}' is used but no input, initializer or node defines it")

    def operand(self, name: str) -> Value:
        if name:
            return self.values.get(name) or self.find(name)
        if self.absent is None:
            append_op(self.block, marker := ops.NoValue.new())
            self.absent = marker.results[0]
        return self.absent


class _Importer:
    def __init__(self, proto: onnx.ModelProto, tensors: TensorReader, sort: bool) -> None:
        self.proto = proto
        self.tensors = tensors
        self.sort = sort
        self.declarations = Declarations()
        self.functions = {(model.canonical_domain(each.domain), each.name, each.overload) for each in proto.functions}
        self.opsets: model.Opsets = {}
        self.repeats_names = False
        self.plain_attributes: dict[bytes, tuple[str, Attribute]] = {}

    def module(self) -> ModuleOp:
        proto = self.proto
        rest = residue_of(proto, "ir_version", "opset_import", "graph", "functions")
        attributes = {
            model.IR_VERSION: IntegerAttr(proto.ir_version, i64),
            model.OPSETS: self._enter_opsets(proto, rest),
        }
        main = FuncOp(model.MAIN_GRAPH, ((), ()), Region(Block()))
        self._graph(proto.graph, main.body.block, None)
        returned = terminator_of(main.body.block).operands
        model.set_signature(main, [*map(self._output_type, proto.graph.output, returned)])
        symbols = {model.MAIN_GRAPH}
        functions = [self._function(function, symbols) for function in proto.functions]
        _keep(rest, attributes)
        if self.tensors.folder.files:
            attributes[model.EXTERNAL_DATA] = UNIT
        if self.repeats_names:
            attributes[model.VERBATIM_NAMES] = UNIT
        return ModuleOp([main, *functions], attributes)

    def _output_type(self, info: onnx.ValueInfoProto, value: Value) -> Attribute:
        """The declared type. As in ONNX Runtime, a constant's own element type overrides the declared one."""
        declared, constant = self.declarations.read(info)[0], constant_of(value)
        if constant is not None and is_tensor(declared) and dtype_of(declared):
            return tensor_type(constant.dtype, shape_of(declared))
        return declared

    def _enter_opsets(
        self, proto: onnx.ModelProto | onnx.FunctionProto, rest: onnx.ModelProto | onnx.FunctionProto
    ) -> Attribute:
        stated = [(entry.domain, entry.version) for entry in proto.opset_import]
        self.opsets = {model.canonical_domain(_text(domain)): version for domain, version in stated}
        if stated != [*self.opsets.items()]:
            rest.opset_import.extend(proto.opset_import)
        return model.opsets_attr(self.opsets)

    def _function(self, proto: onnx.FunctionProto, symbols: set[str]) -> FuncOp:
        symbol = _text(proto.name)
        while symbol in symbols or not symbol:
            symbol = f"{proto.name}_{len(symbols)}" if symbol == proto.name else f"{symbol}_"
        symbols.add(symbol)
        rest = residue_of(proto, "name", "domain", "overload", "input", "output", "node", "value_info", "opset_import")
        attributes = {model.DOMAIN: string_attr(model.canonical_domain(_text(proto.domain)))}
        attributes |= {model.FUNCTION_NAME: string_attr(proto.name)} if symbol != proto.name else {}
        attributes |= {model.OVERLOAD: string_attr(_text(proto.overload))} if proto.overload else {}
        attributes[model.OPSETS] = self._enter_opsets(proto, rest)

        declared = {info.name: info for info in proto.value_info}
        inputs = [
            self.declarations.read(declared.pop(name), mark=True) if name in declared else (UNKNOWN, Label(name))
            for name in proto.input
        ]
        scope = _Scope(Block(arg_types=[type_ for type_, _ in inputs]), None, declared)
        function = FuncOp(symbol, ((), ()), Region(scope.block), "private")
        results = self._body(scope, [label for _, label in inputs], [], proto.node, proto.output)
        labels.set_output_labels(scope.block, [Label(name) for name in proto.output])
        model.set_signature(function, [value.type for value in results])
        rest.value_info.extend(declared.values())
        function.attributes |= _keep(rest, attributes)
        return function

    def _graph(self, proto: onnx.GraphProto, block: Block, outer: _Scope | None) -> None:
        rest = residue_of(proto, "node", "input", "output", "initializer", "sparse_initializer", "value_info")
        scope = _Scope(block, outer, {info.name: info for info in proto.value_info})
        scope.outputs = {info.name: info for info in proto.output}
        if scope.depth > MAX_REGION_DEPTH:
            raise ModelError(f"subgraphs are nested deeper than the limit of {MAX_REGION_DEPTH}")
        constants: dict[str, Tensor | SparseTensor] = {each.name: self.tensors.read(each) for each in proto.initializer}
        constants |= {each.values.name: self.tensors.read_sparse(each) for each in proto.sparse_initializer}
        names = [each.name for each in proto.initializer] + [each.values.name for each in proto.sparse_initializer]
        if len(constants) != len(names):
            twice = next(name for name in names if constants.pop(name, None) is None)
            raise ModelError(f"initializer '{twice}' is defined twice; each name needs one definition")

        # Below IR version 4 an initializer is a constant although it must be listed as an input.
        listed_constants = constants.keys() if self.proto.ir_version < 4 and outer is None else ()
        if any(info.name in listed_constants for info in proto.input):
            rest.input.extend(
                i if i.name in listed_constants else onnx.ValueInfoProto(name=i.name) for i in proto.input
            )
        declared = [self.declarations.read(info) for info in proto.input if info.name not in listed_constants]
        inputs = [label._replace(default=constants.pop(label.name, None)) for _, label in declared]
        set_arguments(block, [type_ for type_, _ in declared])
        has_metadata = any(each.doc_string or each.metadata_props for each in proto.initializer)
        if has_metadata or [label.name for label in inputs if label.default] + [*constants] != names:
            rest.initializer.extend(map(tensor_residue, proto.initializer))
        rest.sparse_initializer.extend(map(sparse_residue, proto.sparse_initializer))

        results = self._body(scope, inputs, [*constants.items()], proto.node, [info.name for info in proto.output])
        yielded = [value.type if outer else None for value in results]
        ports = [self.declarations.read(info, type_)[1] for info, type_ in zip(proto.output, yielded)]
        labels.set_output_labels(block, ports)
        rest.value_info.extend(scope.declared.values())
        if outer is None and rest.name == model.MAIN_GRAPH:
            rest.ClearField("name")
        elif not rest.name:
            rest.name = ""
        _keep(rest, labels.graph_attributes(block))

    def _body(
        self,
        scope: _Scope,
        inputs: list[Label],
        constants: list[tuple[str, Tensor | SparseTensor]],
        nodes: Sequence[onnx.NodeProto],
        outputs: Sequence[str],
    ) -> list[Value]:
        block = scope.block
        for label, argument in zip(inputs, block.args):
            scope.define(label.name, argument)
        for name, value in constants:
            key = "value" if isinstance(value, Tensor) else "sparse_value"
            self._finish(new_op(ops.Constant, (), [value.type], {key: value}, {}), [name], scope)
        node_names = [self._node(node, scope) for node in (sorted_nodes(nodes) if self.sort else nodes)]
        results = [scope.find(name) for name in outputs]
        append_op(block, new_op(ops.Yield if scope.outer else ops.Return, results, (), {}, {}))
        labels.set_input_labels(block, inputs)

        named = [name for name in node_names if name]
        self.repeats_names |= len(set(named)) != len(named) or not scope.inner_names.isdisjoint(scope.values)
        if scope.outer:
            scope.outer.inner_names.update(scope.inner_names, scope.values)
        if scope.outer or not scope.outputs:
            made_here = {value for value in results if value.owner is not block and value.owner.parent is block}
            self.repeats_names |= len(made_here) != len(results)
        return results

    def _node(self, node: onnx.NodeProto, scope: _Scope) -> str:
        stated_domain, op_type, name = node.domain, node.op_type, node.name
        domain = model.canonical_domain(stated_domain)
        cls = ops.class_for(domain, op_type, self.opsets.get(domain))
        if node.overload or (domain, op_type, "") in self.functions:
            cls = None
        operands = [*map(scope.operand, node.input[:])]
        stated = node.attribute[:]
        values, graphs, stubs = self._attributes(node, stated) if stated else ({}, [], [])
        if cls is not None and (graphs or cls.region_names) and not _has_plain_regions(cls, values, graphs):
            cls = None
        if cls is not None and graphs:
            graphs.sort(key=lambda entry: cls.region_names.index(entry[0]))
        regions = []
        for _, graph in graphs:
            regions.append(Region(block := Block()))
            self._graph(graph, block, scope)

        attributes: dict[str, Attribute] = {labels.NODE_NAME: string_attr(_text(name))} if name else {}
        outputs = node.output[:]
        types = [UNKNOWN if each else NONE for each in outputs]
        op: Operation
        if cls is None:
            identity = {"function_name": op_type, "domain_name": domain, "overload": node.overload}
            properties = {key: string_attr(_text(text)) for key, text in identity.items() if text}
            properties |= {"region_names": array_attr([StringAttr(key) for key, _ in graphs])} if graphs else {}
            op = new_op(ops.Custom, operands, types, properties, values | attributes, regions)
        elif cls is ops.Constant and len(outputs) == 1:
            op = constant = new_op(ops.Constant, operands, types, values, attributes)
            attributes[AS_NODE] = UNIT
            set_type(constant.result, constant_type(constant))
        else:
            if "to" in values:
                values["to"] = cls.spell("to", values["to"])
            op = new_op(cls, operands, types, values, attributes, regions)
            for result, output, type_ in zip(op.results, outputs, result_types(op, self.opsets)):
                if output:
                    set_type(result, type_)
        if stubs or stated_domain != domain or _has_notes(node):
            rest = residue_of(node, "input", "output", "name", "op_type", "overload", "attribute")
            rest.attribute.extend(stubs)
            if stated_domain == domain:
                rest.ClearField("domain")
            _keep(rest, op.attributes)
        self._finish(op, outputs, scope)
        return name

    def _attributes(
        self, node: onnx.NodeProto, stated: list[onnx.AttributeProto]
    ) -> tuple[dict[str, Attribute], list[tuple[str, onnx.GraphProto]], list[onnx.AttributeProto]]:
        """The node's plain attributes, its graphs, and stub messages that preserve their order and metadata."""
        values: dict[str, Attribute] = {}
        graphs: list[tuple[str, onnx.GraphProto]] = []
        stubs: dict[str, onnx.AttributeProto] = {}
        names: dict[str, None] = {}
        for proto in stated:
            key = b"" if proto.type == _GRAPH else proto.SerializeToString()
            if known := self.plain_attributes.get(key):
                name, values[known[0]] = known
            else:
                name, kind = _text(proto.name), kind_in(proto)
                if stub := attribute_residue(proto, kind):
                    stubs[name] = stub
                if kind is Kind.GRAPH and not proto.ref_attr_name:
                    graphs.append((name, proto.g))
                elif kind is Kind.GRAPHS and proto.graphs:
                    graphs += [(f"{name}[]", graph) for graph in proto.graphs]
                else:
                    values[name] = import_attribute(proto, kind, self.tensors)
                    if stub is None and 0 < len(key) < 256:
                        self.plain_attributes[key] = name, values[name]
            if name in names:
                raise ModelError(f"{node.op_type} node '{node.name}' has attribute '{name}' twice")
            names[name] = None
        if stubs or (graphs and [*names] != sorted(names)):
            return values, graphs, [stubs.get(name) or onnx.AttributeProto(name=name) for name in names]
        return values, graphs, []

    def _finish(self, op: Operation, names: list[str], scope: _Scope) -> None:
        """Add the op to its graph, and give its results their names and declared types."""
        append_op(scope.block, op)
        for name, result in zip(names, op.results):
            if name:
                scope.define(name, result)
        if scope.declared.keys().isdisjoint(names) and scope.outputs.keys().isdisjoint(names):
            op.attributes[labels.NAMES] = labels.names_attr(names)
        else:
            labels.set_result_labels(op, [self._declare(each, name, scope) for each, name in zip(op.results, names)])

    def _declare(self, result: OpResult, name: str, scope: _Scope) -> Label:
        """Give `result` the type that its graph declares for it, unless it is a constant, which has its own."""
        fixed = result.type if type(result.op) is ops.Constant and result.type is not UNKNOWN else None
        if name and name in scope.outputs:
            if fixed is None and scope.outputs[name].type.ByteSize():
                type_, port = self.declarations.read(scope.outputs[name])
                set_type(result, type_)
                return Label(name, port.dim_params)
        elif name and name in scope.declared:
            info = scope.declared.pop(name)
            type_, label = self.declarations.read(info, fixed, mark=fixed is not None)
            if label.value_info is None and shape_of(type_) is None:
                type_, label = self.declarations.read(info, mark=True)
            set_type(result, type_)
            return label
        return Label(name)


def _has_plain_regions(
    cls: type[ops.Node], values: dict[str, Attribute], graphs: list[tuple[str, onnx.GraphProto]]
) -> bool:
    """Whether the op's bodies are graphs, not references to a function's attributes, and no input has a default."""
    if any(name in values for name in cls.region_names) or any(name not in cls.region_names for name, _ in graphs):
        return False
    return all({each.name for each in g.initializer}.isdisjoint(each.name for each in g.input) for _, g in graphs)


def _has_notes(node: onnx.NodeProto) -> bool:
    """Before version 1.18, onnx counts device configurations among the unknown fields."""
    return bool(
        node.doc_string or node.metadata_props or getattr(node, "device_configurations", ()) or unknown_fields(node)
    )


def _keep(rest: Message, attributes: dict[str, Attribute]) -> dict[str, Attribute]:
    if rest.ByteSize():
        attributes[labels.EXTRA] = Residue.of(rest)
    return attributes


def _text(name: str | bytes) -> str:
    if isinstance(name, bytes):
        raise _not_text(name)
    return name


def _not_text(name: bytes) -> ModelError:
    return ModelError(f"the name {name!r} is not UTF-8 text, as ONNX requires")
