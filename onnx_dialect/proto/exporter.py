"""From a module to a `ModelProto`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import onnx
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Block, Operation, OpResult

from onnx_dialect import labels, model, ops
from onnx_dialect.attributes import AttributeRef, Kind, SparseTensor
from onnx_dialect.diagnostics import error_at
from onnx_dialect.errors import ModelError
from onnx_dialect.fast_ir import Value, operands_of, users_of, walk
from onnx_dialect.labels import Label
from onnx_dialect.operation import constant_of, is_absent
from onnx_dialect.proto.attributes import export_attribute
from onnx_dialect.proto.naming import UniqueNames, ValueNames
from onnx_dialect.proto.tensors import TensorWriter
from onnx_dialect.proto.types import Declarations
from onnx_dialect.residue import restore
from onnx_dialect.schemas import ir_version_for
from onnx_dialect.structure import AS_NODE, terminator_of
from onnx_dialect.tensor import Tensor
from onnx_dialect.types import UNKNOWN, SeqType, dtype_of, is_onnx_type, shape_of

_NO_SCHEMA: dict[str, Kind] = {}


def export_model(module: ModuleOp, tensors: TensorWriter | None = None) -> onnx.ModelProto:
    """The module as a model. With `tensors`, the bytes of large tensors are left for the caller to place."""
    writer = tensors or TensorWriter()
    main = model.main_graph(module)
    proto = restore(module.attributes.get(labels.EXTRA), onnx.ModelProto())
    stated = model.ir_version_of(module)
    needed = ir_version_for({"": model.opsets_of(main).get("", 1)})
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
    if stated is None:
        _infer_output_ranks(proto)
    if tensors is None:
        writer.inline_deferred()
    return proto


def _infer_output_ranks(proto: onnx.ModelProto) -> None:
    """MLIR text may leave an output unranked, but ONNX's checker requires a rank."""
    outputs = [each.type.tensor_type for each in proto.graph.output]
    if all(each.HasField("shape") or not each.elem_type for each in outputs):
        return
    with suppress(Exception):  # ONNX reports a graph that it cannot make sense of by many kinds of exception.
        for output, inferred in zip(outputs, onnx.shape_inference.infer_shapes(proto).graph.output):
            if output.elem_type and not output.HasField("shape") and inferred.type.tensor_type.HasField("shape"):
                output.shape.CopyFrom(inferred.type.tensor_type.shape)
                for dim in output.shape.dim:
                    if dim.dim_param.startswith("unk__"):
                        dim.ClearField("dim_param")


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
        self.names = ValueNames(root.body.block, verbatim)
        if not all(map(is_onnx_type, (*root.function_type.inputs, *root.function_type.outputs))):
            raise error_at(root, "has a type that ONNX lacks, so the module can only be written as MLIR")

    def opset_imports(self, proto: onnx.ModelProto | onnx.FunctionProto) -> None:
        wanted = dict(model.declared_opsets(self.root) or {})
        if model.declared_opsets(self.root) is None:
            wanted[""] = model.DEFAULT_OPSETS[""]
        for domain in self.domains:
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
        if not rest.HasField("name"):
            proto.name = name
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
            tensors = {key: value for key, value in initializers.items() if isinstance(value, Tensor | SparseTensor)}
            inputs |= {key: (tensor.type, Label()) for key, tensor in tensors.items() if key not in inputs}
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
        inputs: list[tuple[Value, Label]] = []
        for argument, label in zip(block.args, labels.input_labels(block)):
            if not is_absent(argument):
                self.names.of[argument] = self.names.claim(argument, label.name, argument.name_hint or "input")
                inputs.append((argument, label))
            elif block.parent_op() is self.root and not self.in_function:
                self.names.of[argument] = ""
            else:
                raise error_at(block.parent_op() or self.root, "has an argument of type none, which ONNX lacks")
        return inputs

    def _body(
        self, block: Block, proto: onnx.GraphProto | onnx.FunctionProto, initializers: dict[str, Attribute]
    ) -> list[str]:
        """Write the nodes, and return the names of the outputs."""
        names = self.names
        outputs, copies = self._name_outputs(block)
        is_hoisted = self.lists_initializers and initializers is not self.main_initializers
        declared_as_outputs = () if isinstance(proto, onnx.FunctionProto) else set(outputs)
        nodes = self._nodes_of(block)
        are_initializers = [*map(self._is_initializer, nodes)]
        for op, is_initializer in zip(nodes, are_initializers):
            self._name_results(op, keep_names=not (is_hoisted and is_initializer))

        node_names, seen = UniqueNames(map(labels.node_name, nodes)), set()
        add_node = proto.node.add
        for op, is_initializer in zip(nodes, are_initializers):
            if is_initializer and not (is_hoisted and names.of[op.result] in declared_as_outputs):
                value = op.properties.get("value") or op.properties["sparse_value"]
                (self.main_initializers if is_hoisted else initializers)[names.of[op.result]] = value
            else:
                node = self._node(op, add_node)
                if name := labels.node_name(op):
                    node.name = node_names.fresh(name) if name in seen and not self.verbatim else name
                    seen.add(name)
            for result in op.results:
                if _is_declared(result) and names.of[result] not in declared_as_outputs:
                    label = labels.result_label(result)
                    self.declarations.write(proto.value_info.add(), names.of[result], result.type, label)
        for original, name in copies:
            self._copy(original, name, add_node, initializers)
        return outputs

    def _nodes_of(self, block: Block) -> list[ops.Node | ops.Custom]:
        nodes = []
        for op in block.ops:
            if isinstance(op, (ops.Node, ops.Custom)):
                if type(op) is not ops.Constant or not self._is_only_copied(op):
                    nodes.append(op)
            elif isinstance(op, ops.NoValue):
                self.names.of[op.results[0]] = ""
            elif not isinstance(op, ops.Terminator):
                raise error_at(op, "is not an ONNX op, so the module can only be written as MLIR")
        return nodes

    def _name_results(self, op: ops.Node | ops.Custom, keep_names: bool) -> None:
        names = self.names
        for result in op.results:
            if is_absent(result):
                names.of[result] = ""
            elif result not in names.of:
                name = labels.result_name(result)
                stem = name or result.name_hint or op.op_type.lower()
                names.of[result] = names.claim(result, name if keep_names else "", stem)

    def _name_outputs(self, block: Block) -> tuple[list[str], list[tuple[Value, str]]]:
        """The outputs' names, and the outputs that need a copy because their value already has another name."""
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
                name = current  # Runtimes accept a loop-carried input as an output without a copy.
            else:
                name = names.claim(value, label.name, "output")
                copies.append((value, name))
            outputs.append(name)
        return outputs, copies

    def _is_initializer(self, op: Operation) -> bool:
        if type(op) is not ops.Constant or AS_NODE in op.attributes:
            return False
        if self.in_function and (self.lists_initializers or op.parent is self.root.body.block):
            return False
        has_tensor = "value" in op.properties or "sparse_value" in op.properties
        return has_tensor and len(op.properties) == 1 and labels.NODE_NAME not in op.attributes

    def _is_copyable(self, value: Value) -> bool:
        """Whether another constant can stand in for an Identity node."""
        tensor = constant_of(value)
        return tensor is not None and not tensor.is_large and not self.lists_initializers

    def _is_only_copied(self, op: ops.Constant) -> bool:
        first_user = next(users_of(op.result), None)
        if type(first_user) is not ops.Yield or self.verbatim:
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
            # Before opset 14, Identity takes no sequence, so the copy inserts an item and erases it again.
            item, longer = self.names.fresh("item"), self.names.fresh("longer")
            constant_node(Tensor.from_array(np.empty(0, dtype_of(value.type).numpy)), item)
            add_node(op_type="SequenceInsert", input=[self.names.of[value], item], output=[longer])
            add_node(op_type="SequenceErase", input=[longer], output=[name])
        else:
            add_node(op_type="Identity", input=[self.names.of[value]], output=[name])
        self.domains[""] = None

    def _node(self, op: ops.Node | ops.Custom, add_node: Callable[..., onnx.NodeProto]) -> onnx.NodeProto:
        name_of = self.names.of
        try:
            inputs = [name_of[value] for value in operands_of(op)]
        except KeyError:
            raise error_at(op, "uses a value that the model does not define") from None
        node = add_node(op_type=op.op_type, input=inputs, output=[name_of[value] for value in op.results])
        restore(op.attributes.get(labels.EXTRA), node)
        if domain := op.domain:
            node.domain = domain
        if isinstance(op, ops.Custom):
            # A standard domain is not imported on a guess, since its version decides what the op means.
            if domain not in ops.OPSETS or model.declared_opsets(self.root) is None:
                self.domains[model.canonical_domain(domain)] = None
            if overload := op.callee[2]:
                node.overload = overload
            kinds, values = _NO_SCHEMA, node_attributes(op)
        else:
            self.domains[domain] = None
            opset = self.opsets.get(op.domain)
            if opset not in op.versions and type(op) is not ops.Constant:
                raise error_at(op, f"is not in opset {opset}, which the model's other ops need")
            kinds, values = op.schema(opset if opset in op.versions else None).attributes, op.properties

        if values or op.regions or node.attribute:
            self._attributes(op, values, kinds, node)
        return node

    def _attributes(
        self, op: ops.Node | ops.Custom, values: dict[str, Attribute], kinds: dict[str, Kind], node: onnx.NodeProto
    ) -> None:
        """Fill in the node's attributes. It may hold stubs of them, which give their order and metadata."""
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


def node_attributes(op: ops.Custom) -> dict[str, Attribute]:
    """The attributes that go into a custom op's node."""
    return {
        key: value for key, value in op.attributes.items() if key not in labels.METADATA and key != labels.NODE_NAME
    }


def _references(op: Operation) -> Iterator[AttributeRef]:
    return (each for each in (*op.properties.values(), *op.attributes.values()) if isinstance(each, AttributeRef))


def _is_declared(result: OpResult) -> bool:
    """Whether the value gets a `value_info` entry: it had one, or its type holds more than the importer would infer."""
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
