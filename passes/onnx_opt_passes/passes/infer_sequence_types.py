"""Gives each empty sequence the element type of what is inserted into it, and so every value on the way."""

from dataclasses import dataclass

import onnx
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Block

from onnx_dialect import labels, model, ops
from onnx_dialect.attributes import int_attr
from onnx_dialect.diagnostics import describe, error_at
from onnx_dialect.dtypes import DType
from onnx_dialect.errors import ModelError
from onnx_dialect.fast_ir import Value, set_type, walk
from onnx_dialect.labels import Label
from onnx_dialect.model import supported_functions
from onnx_dialect.proto.types import relabelled
from onnx_dialect.residue import Residue, restore
from onnx_dialect.structure import terminator_of
from onnx_dialect.types import UNKNOWN, dtype_of, shape_of, tensor_type, with_tensor
from onnx_opt_passes.analysis.sequence_types import Demand, SequenceTypes
from onnx_opt_passes.passes.base import Pass
from onnx_opt_passes.rewriting.session import Session


@dataclass(frozen=True)
class InferSequenceTypes(Pass):
    name = "onnx-infer-sequence-types"

    def transform(self, module: ModuleOp, session: Session) -> None:
        functions = supported_functions(module)
        types = SequenceTypes(functions)
        if types.conflicts:
            raise _disagreement(*types.conflicts[0])
        for op in types.mistyped():
            op.properties["dtype"] = int_attr(int(types.needed(op.result) or DType.FLOAT))
        for function in functions if types.empties else ():
            _retype_function(function, types)


def _disagreement(first: Demand, second: Demand) -> ModelError:
    def does(demand: Demand) -> str:
        return f"{'inserts' if isinstance(demand.op, ops.SequenceInsert) else 'needs'} {demand.dtype}"

    return error_at(
        second.op, f"{does(second)} where {describe(first.op)} {does(first)}; a sequence has one element type"
    )


def _retype_function(function: FuncOp, types: SequenceTypes) -> None:
    body = function.body.block
    for block in (
        body,
        *(region.block for op in walk(body) if isinstance(op, ops.Node | ops.Custom) for region in op.regions),
    ):
        _retype_block(block, types)
    results = zip(function.function_type.outputs, terminator_of(body).operands)
    model.set_signature(function, [_retyped(declared, types.needed(value)) for declared, value in results])


def _retype_block(block: Block, types: SequenceTypes) -> None:
    by_name: dict[str, DType] = {}

    def retype(value: Value, label: Label) -> Label:
        dtype = types.needed(value)
        if dtype is None:
            return label
        set_type(value, _retyped(value.type, dtype))
        if not dtype:
            return relabelled(label, "")
        by_name[label.name] = dtype
        if label.value_info is None:
            return label
        info = restore(label.value_info, onnx.ValueInfoProto())
        _set_element_type(info.type, dtype)
        return label._replace(value_info=Residue.of(info))

    labels.set_input_labels(block, [*map(retype, block.args, labels.input_labels(block))])
    for op in block.ops:
        if any(types.needed(result) is not None for result in op.results):
            labels.set_result_labels(op, [retype(result, labels.result_label(result)) for result in op.results])
    labels.set_output_labels(block, [*map(retype, terminator_of(block).operands, labels.output_labels(block))])

    # A graph may declare its ports a second time.
    attributes = labels.graph_attributes(block)
    if (rest := restore(attributes.get(labels.EXTRA), onnx.GraphProto())).value_info:
        for info in rest.value_info:
            if info.name in by_name:
                _set_element_type(info.type, by_name[info.name])
        attributes[labels.EXTRA] = Residue.of(rest)


def _retyped(type_: Attribute, dtype: DType | None) -> Attribute:
    if dtype is None or type_ == UNKNOWN or dtype_of(type_) is dtype:
        return type_
    return with_tensor(type_, tensor_type(dtype, shape_of(type_))) if dtype else UNKNOWN


def _set_element_type(proto: onnx.TypeProto, dtype: DType) -> None:
    match proto.WhichOneof("value"):
        case "tensor_type":
            proto.tensor_type.elem_type = dtype
        case "sequence_type" | "optional_type" as container:
            _set_element_type(getattr(proto, container).elem_type, dtype)
