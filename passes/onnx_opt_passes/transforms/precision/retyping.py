"""Giving the converted groups their new element type, and materializing a Cast wherever two types meet."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
import onnx
from xdsl.ir import Attribute, Block, Operation, OpResult

from onnx_dialect import labels, model, ops
from onnx_dialect.attributes import to_attribute
from onnx_dialect.dtypes import Array, DType
from onnx_dialect.fast_ir import (
    Value,
    erase_op,
    insert_before,
    new_op,
    operands_of,
    replace_uses,
    set_type,
    uses_of,
    walk,
)
from onnx_dialect.labels import Label
from onnx_dialect.operation import constant_of
from onnx_dialect.proto.types import relabelled
from onnx_dialect.residue import Residue, restore
from onnx_dialect.structure import AS_NODE, terminator_of
from onnx_dialect.tensor import Tensor
from onnx_dialect.types import ELEMENT_TYPES, dtype_of, shape_of, tensor_type, with_tensor
from onnx_opt_passes.analysis.channels import Use
from onnx_opt_passes.rewriting.tensor_store import TensorStore
from onnx_opt_passes.transforms.annotation import drop_loose_declarations
from onnx_opt_passes.transforms.precision.groups import Group, Groups

_TYPE_ATTRIBUTES = ("dtype", "output_datatype", "output_dtype")


def retype(groups: Groups, tensors: TensorStore) -> None:
    _Retyper(groups, tensors).run()


class _Retyper:
    def __init__(self, groups: Groups, tensors: TensorStore) -> None:
        self._groups = groups
        self._tensors = tensors
        self._function = groups.known.function
        self._old, self._new = groups.old, groups.new
        self._new_operands: dict[Operation, dict[int, Value]] = {}
        self._new_labels: dict[OpResult, Label] = {}

    def run(self) -> None:
        groups, body = self._groups, self._function.body.block
        self._remove_casts()
        for op, group in groups.of_op.items():
            if _is_converted(group) and isinstance(op, ops.Node) and op.parent is not None:
                self._convert_attributes(op)
        constants = [op for op in walk(body) if isinstance(op, ops.Constant) and op.tensor]
        for constant in constants:
            if constant.tensor and constant.tensor.dtype is self._old:
                self._convert_constant(constant, constant.tensor)
        for value, group in groups.of_value.items():
            self._convert_value(value, _is_converted(group))
        for op, changes in self._new_operands.items():
            op.operands = [changes.get(index, value) for index, value in enumerate(operands_of(op))]
        labels.relabel(self._new_labels)
        for constant in constants:
            if constant.result.first_use is None and constant.tensor and constant.tensor.dtype is self._old:
                erase_op(constant)
        for block in (body, *(region.block for op in walk(body) for region in op.regions)):
            self._convert_ports(block)

    def _remove_casts(self) -> None:
        """Let the users of a Cast between the two types read its operand. They get a Cast again if they need one."""
        groups = self._groups
        for op, group in groups.of_op.items():
            if not isinstance(op, ops.Cast) or not _is_converted(group):
                continue
            if {groups.dtype(op.input), op.to} <= {self._old, self._new}:
                if op.to is self._new:
                    groups.of_use |= dict.fromkeys(uses_of(op.result), group)
                if op.input not in groups.of_value and groups.dtype(op.input) is self._new:
                    groups.of_value[op.input] = group
                groups.of_value.pop(op.result, None)
                replace_uses(op.result, op.input)
                erase_op(op)

    def _convert_attributes(self, op: ops.Node) -> None:
        if not any(self._groups.of_value.get(result) is self._groups.of_op[op] for result in op.results):
            return
        if isinstance(op, ops.Cast):
            op.properties["to"] = ELEMENT_TYPES[self._new]
        elif isinstance(op, ops.ConstantOfShape):
            fill = op.properties.get("value", Tensor.from_array(np.zeros(1, np.float32)))
            assert isinstance(fill, Tensor)
            op.properties["value"] = self._converted(fill)
        for name in _TYPE_ATTRIBUTES:
            if name in op.properties or (name == "dtype" and isinstance(op, ops.SequenceEmpty)):
                op.properties[name] = to_attribute(int(self._new))

    def _convert_constant(self, op: ops.Constant, tensor: Tensor) -> None:
        """A weight that is read in both types is stored once, as it came. A small constant is copied."""
        changed, unchanged = self._uses_needing(op.result, True), self._uses_needing(op.result, False)
        is_widened = self._new.bits > self._old.bits
        if not changed and (unchanged or not is_widened):
            return
        if unchanged and tensor.is_large:
            self._redirect(changed, self._cast(op.result, self._new))
            return
        copy = ops.Constant.of(self._converted(tensor))
        insert_before(copy, op)
        if unchanged:
            copy.attributes |= {key: value for key, value in op.attributes.items() if key == AS_NODE}
            self._new_labels[copy.results[0]] = Label(_derived_name(op.result, self._new))
            self._redirect(changed, copy.result)
        else:
            copy.attributes, copy.location, copy.result.name_hint = {**op.attributes}, op.location, op.result.name_hint
            self._new_labels[copy.results[0]] = _without_type(labels.result_label(op.results[0]))
            replace_uses(op.result, copy.result)

    def _convert_value(self, value: Value, is_converted: bool) -> None:
        if uses := self._uses_needing(value, not is_converted):
            cast = self._cast(value, self._old if is_converted else self._new)
            self._redirect(uses, cast)
        if is_converted:
            set_type(value, _with_dtype(value.type, self._new))
        if isinstance(value, OpResult) and not constant_of(value):
            label = labels.result_label(value)
            if any(isinstance(op, ops.Terminator) and op.parent is value.op.parent for op, _ in uses):
                # The output keeps its name, which now belongs to the Cast's result.
                self._new_labels[cast] = _without_type(label)
                label = label._replace(name=_derived_name(value, self._new if is_converted else self._old))
            self._new_labels[value] = _without_type(label) if is_converted else label

    def _convert_ports(self, block: Block) -> None:
        groups, terminator = self._groups, terminator_of(block)
        inputs, outputs = labels.input_labels(block), labels.output_labels(block)
        for index, argument in enumerate(block.args):
            if _is_converted(groups.of_value.get(argument)):
                default = inputs[index].default
                is_old = isinstance(default, Tensor) and default.dtype is self._old
                default = self._converted(default) if is_old and isinstance(default, Tensor) else default
                inputs[index] = _without_type(inputs[index])._replace(default=default)
        converted = [index for index in range(len(outputs)) if _is_converted(groups.of_use.get((terminator, index)))]
        for index in converted:
            outputs[index] = _without_type(outputs[index])
        if block.parent_op() is self._function:
            types = [*self._function.function_type.outputs]
            for index in converted:
                types[index] = _with_dtype(types[index], self._new)
            model.set_signature(self._function, types)
            self._forget_types_of_listed_constants()
        labels.set_input_labels(block, inputs)
        labels.set_output_labels(block, outputs)
        drop_loose_declarations(block)

    def _forget_types_of_listed_constants(self) -> None:
        """Below IR version 4, each initializer is also declared as an input, with the type that it came with."""
        graph = restore(self._function.attributes.get(labels.EXTRA), onnx.GraphProto())
        for declaration in graph.input:
            if declaration.type.tensor_type.elem_type == self._old:
                declaration.ClearField("type")
        if graph.input:
            self._function.attributes[labels.EXTRA] = Residue.of(graph)

    def _uses_needing(self, value: Value, new_type: bool) -> list[Use]:
        of_use = self._groups.of_use
        return [use for use in uses_of(value) if use in of_use and _is_converted(of_use[use]) == new_type]

    def _redirect(self, uses: list[Use], value: Value) -> None:
        for op, index in uses:
            self._new_operands.setdefault(op, {})[index] = value

    def _cast(self, value: Value, dtype: DType) -> OpResult:
        """It stands right behind the value's definition, so that one Cast serves all users, in any region."""
        owner = value.owner
        anchor = owner.first_op if isinstance(owner, Block) else owner.next_op
        assert anchor is not None
        cast = new_op(ops.Cast, [value], [tensor_type(dtype, shape_of(value.type))], {"to": ELEMENT_TYPES[dtype]}, {})
        insert_before(cast, anchor)
        self._new_labels[cast.results[0]] = Label(_derived_name(value, dtype))
        return cast.results[0]

    def _converted(self, tensor: Tensor) -> Tensor:
        def pieces() -> Iterator[Array]:
            for chunk in tensor.chunks():
                with np.errstate(all="ignore"):
                    piece = np.frombuffer(chunk, self._old.numpy).astype(self._new.numpy)
                yield piece

        return self._tensors.store_pieces(self._new, tensor.shape, pieces())


def _is_converted(group: Group | None) -> bool:
    return group is not None and group.leader.is_converted


def _with_dtype(type_: Attribute, dtype: DType) -> Attribute:
    return with_tensor(type_, tensor_type(dtype, shape_of(type_))) if dtype_of(type_) else type_


def _without_type(label: Label) -> Label:
    """The declaration as it was read states the old type."""
    return relabelled(label, label.dim_params)


def _derived_name(value: Value, dtype: DType) -> str:
    name = labels.value_name(value)
    return name and f"{name}_{dtype}"
