"""From a module to a `ModelProto`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import onnx
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Block, Operation, OpResult

from onnx_dialect import labels, model, ops
from onnx_dialect.attributes import AttributeRef, SparseTensor
from onnx_dialect.diagnostics import error_at
from onnx_dialect.errors import ModelError
from onnx_dialect.labels import Label
from onnx_dialect.linking import Value, operands_of, users_of, walk
from onnx_dialect.operation import constant_of, is_absent
from onnx_dialect.proto.attributes import export_attribute
from onnx_dialect.proto.naming import UniqueNames, ValueNames
from onnx_dialect.proto.tensors import TensorWriter
from onnx_dialect.proto.types import Declarations
from onnx_dialect.residue import restore
from onnx_dialect.structure import AS_NODE, terminator_of
from onnx_dialect.tensor import Tensor
from onnx_dialect.types import UNKNOWN, SeqType, dtype_of, shape_of


def export_model(module: ModuleOp, tensors: TensorWriter | None = None) -> onnx.ModelProto:
    """The module as a model. With `tensors`, the bytes of large tensors are left for the caller to place."""
    writer = tensors or TensorWriter()
    main = model.main_graph(module)
    proto = restore(module.attributes.get(labels.EXTRA), onnx.ModelProto())
    stated = model.ir_version_of(module)
    needed = onnx.helper.find_min_ir_version_for([onnx.helper.make_opsetid("", model.opsets_of(main).get("", 1))], True)
    proto.ir_version = max(needed, model.DEFAULT_IR_VERSION) if stated is None else stated
    verbatim = model.VERBATIM_NAMES in module.attributes
    exporter = _Exporter(main, writer, proto.ir_version, verbatim)
    exporter.graph(main.body.block, proto.graph, model.MAIN_GRAPH)
    for function in model.functions_of(module):
        if function is not main:
            inner = _Exporter(function, writer, proto.ir_version, verbatim)
            inner.function(proto.functions.add())
            if stated is None:
                exporter.domains |= inner.domains | {model.function_key(function)[0]: None}
    exporter.opset_imports(proto)
    if tensors is None:
        writer.inline_deferred()
    return proto


class _Exporter:
    """Writes one function: the main graph or a local function."""

    def __init__(self, root: FuncOp, tensors: TensorWriter, ir_version: int, verbatim: bool) -> None:
        self.root = root
        self.tensors = tensors
        self.lists_initializers = ir_version < 4
        self.verbatim = verbatim
        self.opsets = model.opsets_of(root)
        self.declarations = Declarations()
        self.domains: dict[str, None] = {}
        self.in_function = False
        self.main_initializers: dict[str, Attribute] = {}
        for op in walk(root.body.block):
            if not isinstance(op, ops.Node | ops.Custom | ops.NoValue | ops.Terminator):
                raise error_at(op, "is not an ONNX op, so the module can only be written as MLIR")
        self.names = ValueNames(root.body.block, verbatim)

    def opset_imports(self, proto: onnx.ModelProto | onnx.FunctionProto) -> None:
        wanted = dict(model.declared_opsets(self.root) or {})
        for domain in self.domains or ([] if wanted else [""]):
            wanted.setdefault(domain, model.DEFAULT_OPSETS.get(domain, 1))
        present = {model.canonical_domain(entry.domain) for entry in proto.opset_import}
        for domain, version in wanted.items():
            if domain not in present:
                proto.opset_import.add(domain=domain, version=version)

    def function(self, proto: onnx.FunctionProto) -> None:
        self.in_function = True
        block = self.root.body.block
        restore(self.root.attributes.get(labels.EXTRA), proto)
        proto.domain, proto.name, overload = model.function_key(self.root)
        if overload:
            proto.overload = overload
        with self.names.scope(block):
            for argument, label in self._name_inputs(block):
                proto.input.append(self.names.of[argument])
                if label.value_info:
                    self.declarations.write(proto.value_info.add(), proto.input[-1], argument.type, label)
            proto.output.extend(self._body(block, proto, {}))
        used = {each.data[0]: None for op in walk(block) for each in _references(op)}
        declared = {*proto.attribute, *(each.name for each in proto.attribute_proto)}
        proto.attribute.extend(
            name for name in used if name not in declared and labels.EXTRA not in self.root.attributes
        )
        self.opset_imports(proto)

    def graph(self, block: Block, proto: onnx.GraphProto, name: str) -> None:
        is_main = block.parent_op() is self.root
        rest = restore(labels.graph_attributes(block).get(labels.EXTRA), onnx.GraphProto())
        proto.CopyFrom(rest)
        for field in ("input", "initializer", "sparse_initializer"):
            proto.ClearField(field)
        proto.name = rest.name if rest.HasField("name") else name
        initializers = self.main_initializers if is_main else {}
        inputs = {}
        with self.names.scope(block):
            for argument, label in self._name_inputs(block):
                inputs[self.names.of[argument]] = argument.type, label
                if label.default:
                    initializers[self.names.of[argument]] = label.default
            outputs = self._body(block, proto, initializers)
        types = self.root.function_type.outputs.data if is_main else terminator_of(block).operand_types
        for output, type_, label in zip(outputs, types, labels.output_labels(block)):
            self.declarations.write(proto.output.add(), output, type_, label)

        if is_main and self.lists_initializers:
            inputs |= {key: (value.type, Label()) for key, value in initializers.items() if key not in inputs}  # type: ignore[attr-defined]
        for key, stub in _in_stated_order(inputs, rest.input):
            if stub is not None and stub.HasField("type"):
                proto.input.append(stub)
            else:
                self.declarations.write(proto.input.add(), key, *inputs[key])
        self._initializers(initializers, proto, rest)

    def _initializers(self, values: dict[str, Attribute], proto: onnx.GraphProto, rest: onnx.GraphProto) -> None:
        sparse_stubs = {stub.values.name: stub for stub in rest.sparse_initializer}
        for name, stub in _in_stated_order(values, rest.initializer):
            value = values[name]
            if isinstance(value, SparseTensor):
                proto.sparse_initializer.append(sparse_stubs.get(name, onnx.SparseTensorProto()))
                proto.sparse_initializer[-1].values.name = name
                self.tensors.write_sparse(value, proto.sparse_initializer[-1])
            elif isinstance(value, Tensor):
                target = proto.initializer.add(name=name)
                if stub is not None:
                    target.MergeFrom(stub)
                self.tensors.write(value, target)
            else:
                raise ModelError(
                    f"the values of '{name}' were elided from the text; write it again with `-o FILE.mlir`"
                )

    def _name_inputs(self, block: Block) -> list[tuple[Value, Label]]:
        inputs = list(zip(block.args, labels.input_labels(block)))
        for argument, label in inputs:
            self.names.of[argument] = self.names.claim(argument, label.name, argument.name_hint or "input")
        return list(inputs)

    def _body(
        self, block: Block, proto: onnx.GraphProto | onnx.FunctionProto, initializers: dict[str, Attribute]
    ) -> list[str]:
        """Write the nodes, and return the names of the outputs."""
        names = self.names
        outputs, copies = self._name_outputs(block)
        nodes = [op for op in block.ops if isinstance(op, ops.Node | ops.Custom) and not self._is_only_copied(op)]
        is_hoisted = self.lists_initializers and initializers is not self.main_initializers
        for op in nodes:
            for result in op.results:
                if result not in names.of and not is_absent(result):
                    name = labels.result_name(result)
                    stem = name or result.name_hint or op.op_type.lower()
                    if is_hoisted and self._is_initializer(op):
                        name = ""
                    names.of[result] = names.claim(result, name, stem)

        node_names = UniqueNames({labels.node_name(op) for op in nodes})
        seen: set[str] = set()
        declared_as_outputs = () if isinstance(proto, onnx.FunctionProto) else set(outputs)
        for op in nodes:
            if self._is_initializer(op) and not (is_hoisted and names.of[op.result] in declared_as_outputs):
                value = op.properties.get("value") or op.properties["sparse_value"]
                (self.main_initializers if is_hoisted else initializers)[names.of[op.result]] = value
            else:
                node = self._node(op, proto.node.add())
                if name := labels.node_name(op):
                    node.name = node_names.fresh(name) if name in seen and not self.verbatim else name
                    seen.add(name)
            for result in op.results:
                if _is_declared(result) and names.of[result] not in declared_as_outputs:
                    label = labels.result_label(result)
                    self.declarations.write(proto.value_info.add(), names.of[result], result.type, label)
        for value, name in copies:
            self._copy(value, name, proto.node.add, initializers)
        return outputs

    def _name_outputs(self, block: Block) -> tuple[list[str], list[tuple[Value, str]]]:
        """The outputs' names, and those among them that need a copy of their value."""
        names, owner = self.names, block.parent_op()
        outputs, copies = [], []
        for index, (value, label) in enumerate(zip(operands_of(terminator_of(block)), labels.output_labels(block))):
            current = names.of.get(value)
            if current is None and isinstance(value, OpResult) and value.op.parent is block:
                stem = value.name_hint or "output"
                name = names.of[value] = names.claim(value, label.name or labels.result_name(value), stem)
            elif current and current == label.name and (self.verbatim or (owner is self.root and not self.in_function)):
                name = current
            elif current and isinstance(owner, ops.Loop) and value in block.args[index + 1 : index + 2]:
                name = current  # Runtimes take a carried value that is passed straight on.
            else:
                name = names.claim(value, label.name, "output")
                copies.append((value, name))
            outputs.append(name)
        return outputs, copies

    def _is_initializer(self, op: Operation) -> bool:
        if type(op) is not ops.Constant or self.in_function or AS_NODE in op.attributes:
            return False
        value = op.properties.get("value") or op.properties.get("sparse_value")
        return value is not None and len(op.properties) == 1 and labels.NODE_NAME not in op.attributes

    def _is_copyable(self, value: Value) -> bool:
        """Whether another constant can stand in for an Identity node."""
        tensor = constant_of(value)
        return tensor is not None and not tensor.is_large and not self.lists_initializers

    def _is_only_copied(self, op: Operation) -> bool:
        if type(op) is not ops.Constant or self.verbatim or not op.result.first_use:
            return False
        inner_yields = (type(user) is ops.Yield and user.parent is not op.parent for user in users_of(op.result))
        return all(inner_yields) and self._is_copyable(op.result)

    def _copy(
        self, value: Value, name: str, add_node: Callable[..., onnx.NodeProto], initializers: dict[str, Attribute]
    ) -> None:
        def constant_node(tensor: Tensor, output: str) -> None:
            node = add_node(op_type="Constant", output=[output])
            export_attribute(tensor, node.attribute.add(name="value"), self.tensors)

        if (tensor := constant_of(value)) and self._is_copyable(value):
            if not self.in_function:
                initializers[name] = tensor
                return
            constant_node(tensor, name)
        elif isinstance(value.type, SeqType) and self.opsets.get("", 14) < 14 and dtype_of(value.type):
            # Identity takes no sequence yet.
            item, longer = self.names.fresh("item"), self.names.fresh("longer")
            constant_node(Tensor.from_array(np.empty(0, dtype_of(value.type).numpy)), item)
            add_node(op_type="SequenceInsert", input=[self.names.of[value], item], output=[longer])
            add_node(op_type="SequenceErase", input=[longer], output=[name])
        else:
            add_node(op_type="Identity", input=[self.names.of[value]], output=[name])
        self.domains[""] = None

    def _node(self, op: ops.Node | ops.Custom, node: onnx.NodeProto) -> onnx.NodeProto:
        restore(op.attributes.get(labels.EXTRA), node)
        name_of = self.names.of.get
        node.input.extend([name_of(value, "") for value in operands_of(op)])
        node.output.extend([name_of(value, "") for value in op.results])
        node.op_type = op.op_type
        if op.domain:
            node.domain = op.domain
        self.domains[model.canonical_domain(op.domain)] = None
        if isinstance(op, ops.Custom):
            if overload := op.callee[2]:
                node.overload = overload
            kinds, values = {}, node_attributes(op)
        else:
            opset = self.opsets.get(op.domain)
            if opset not in op.versions and type(op) is not ops.Constant:
                raise error_at(op, f"is not in opset {opset}, which the model's other ops need")
            kinds, values = op.schema(opset if opset in op.versions else None).attributes, op.properties

        names = sorted({*values, *(name.removesuffix("[]") for name in op.region_names)}) if op.regions else values
        for index in reversed(range(len(node.attribute))):
            if node.attribute[index].name not in names:
                del node.attribute[index]
        targets = {stub.name: stub for stub in node.attribute}
        targets |= {name: node.attribute.add(name=name) for name in names if name not in targets}
        try:
            for name, value in values.items():
                export_attribute(value, targets[name], self.tensors, kinds.get(name))
        except ModelError as error:
            raise error_at(op, f"cannot be exported: {error.message}") from None
        for name, region in zip(op.region_names, op.regions):
            target, is_list = targets[name.removesuffix("[]")], name.endswith("[]")
            target.type = onnx.AttributeProto.GRAPHS if is_list else onnx.AttributeProto.GRAPH
            self.graph(region.block, target.graphs.add() if is_list else target.g, target.name)
        return node


def node_attributes(op: ops.Custom) -> dict[str, Attribute]:
    """The attributes that go into a custom op's node."""
    return {key: value for key, value in op.attributes.items() if key not in labels.RIDERS and key != labels.NODE_NAME}


def _references(op: Operation) -> Iterator[AttributeRef]:
    return (each for each in (*op.properties.values(), *op.attributes.values()) if isinstance(each, AttributeRef))


def _is_declared(result: OpResult) -> bool:
    """Whether the value gets a `value_info` entry: it had one, or its type says what inference could not."""
    op = result.op
    if labels.VALUE_INFO in op.attributes and labels.result_label(result).value_info:
        return not is_absent(result)
    if type(op) is ops.Custom:
        return not is_absent(result) and result.type != UNKNOWN
    return type(op) is not ops.Constant and shape_of(result.type) is not None


def _in_stated_order(present: dict[str, Any], stubs: Sequence[Any]) -> list[tuple[str, Any]]:
    """The names in `present`, each with its stub if it has one; those with stubs first, in the stubs' order."""
    stated = {stub.name: stub for stub in stubs if stub.name in present}
    return [*stated.items(), *((name, None) for name in present if name not in stated)]
