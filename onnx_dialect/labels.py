"""Names and metadata. They ride along as attributes, to be given back on export, and never block a rewrite."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, NameLoc, NoneAttr, StringAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Block, BlockArgument, Operation, OpResult

from onnx_dialect.attributes import UNIT, array_attr, normalized, string_attr
from onnx_dialect.fast_ir import Value, new_data
from onnx_dialect.residue import Residue
from onnx_dialect.structure import AS_NODE, terminator_of

NODE_NAME = "onnx_node_name"
NAME = "onnx.name"
NAMES = "onnx.names"
DIM_PARAMS = "onnx.dim_params"
VALUE_INFO = "onnx.value_info"
DEFAULT = "onnx.default"
EXTRA = "onnx.extra"
INPUTS = "onnx.inputs"
OUTPUTS = "onnx.outputs"

METADATA = frozenset({NAMES, DIM_PARAMS, VALUE_INFO, EXTRA, INPUTS, OUTPUTS, AS_NODE})
"""The attributes of an op that say nothing about what it computes."""

_NO_NAME = NoneAttr()
_NEXT_SIZE_NAME = re.compile(r",(?=\d+:)")


class Label(NamedTuple):
    """What ONNX says about a value or a graph's port, beyond its type."""

    name: str = ""
    dim_params: str = ""
    """The names of its sizes, as in `0:batch,1:seq`."""
    value_info: Residue | None = None
    default: Attribute | None = None
    """For an input, the initializer that applies when the caller passes nothing."""

    @property
    def size_names(self) -> dict[int, str]:
        entries = (entry.partition(":") for entry in _NEXT_SIZE_NAME.split(self.dim_params))
        return {int(axis): name for axis, _, name in entries if axis.isdecimal() and len(axis) < 10 and name}


def format_dim_params(names: Mapping[int, str]) -> str:
    """A name that would read as several is left out, since it would make unrelated sizes look equal."""
    return ",".join([f"{axis}:{name}" for axis, name in names.items() if not _NEXT_SIZE_NAME.search(name)])


def node_name(op: Operation) -> str:
    """The name of the op's node, from its attribute or, once that is discarded, its location."""
    if name := _text(op.attributes.get(NODE_NAME)):
        return name
    return op.location.desc.data if type(op.location) is NameLoc else ""


def name_location(name: Attribute) -> NameLoc:
    location = object.__new__(NameLoc)
    object.__setattr__(location, "desc", name)
    object.__setattr__(location, "location", _NO_NAME)
    return location


def result_name(result: OpResult) -> str:
    return _text(_item(result.op.attributes.get(NAMES), result.index))


def names_attr(names: Iterable[str]) -> Attribute:
    return array_attr([new_data(StringAttr, name) for name in names])


def result_label(result: OpResult) -> Label:
    attributes, index = result.op.attributes, result.index
    if DIM_PARAMS not in attributes and VALUE_INFO not in attributes:
        return Label(result_name(result))
    dim_params = _text(_item(attributes.get(DIM_PARAMS), index))
    return Label(result_name(result), dim_params, _residue(_item(attributes.get(VALUE_INFO), index)))


def set_result_labels(op: Operation, labels: Sequence[Label]) -> None:
    attributes = op.attributes
    for key, column in zip((NAMES, DIM_PARAMS, VALUE_INFO), zip(*labels)):
        if not any(column):
            attributes.pop(key, None)
        elif key is VALUE_INFO:
            attributes[key] = array_attr([item or UNIT for item in column])
        else:
            attributes[key] = names_attr(column)


def relabel(labels: Mapping[OpResult, Label]) -> None:
    """Set the labels of some results, going through those of each op once."""
    for op in {result.op for result in labels}:
        set_result_labels(op, [labels[each] if each in labels else result_label(each) for each in op.results])


def value_name(value: Value) -> str:
    """The value's ONNX name or, in hand-written text, the name after its `%`."""
    if isinstance(value, BlockArgument):
        name = _port_label(_item(_stored_inputs(value.block), value.index)).name
    else:
        name = result_name(value) if isinstance(value, OpResult) else ""
    return name or value.name_hint or ""


def graph_attributes(block: Block) -> dict[str, Attribute]:
    """Where a graph's own metadata is kept: on its function or, for a subgraph, on its terminator."""
    owner = block.parent_op()
    return owner.attributes if isinstance(owner, FuncOp) else terminator_of(block).attributes


def input_labels(block: Block) -> list[Label]:
    stored = _stored_inputs(block)
    return [_port_label(_item(stored, index)) for index in range(len(block.args))]


def _stored_inputs(block: Block) -> Attribute | None:
    owner = block.parent_op()
    return owner.arg_attrs if isinstance(owner, FuncOp) else terminator_of(block).attributes.get(INPUTS)


def output_labels(block: Block) -> list[Label]:
    owner, terminator = block.parent_op(), terminator_of(block)
    stored = owner.res_attrs if isinstance(owner, FuncOp) else terminator.attributes.get(OUTPUTS)
    return [_port_label(_item(stored, index)) for index in range(len(terminator.operands))]


def set_input_labels(block: Block, labels: Sequence[Label]) -> None:
    _set_port_labels(block, labels, "arg_attrs", INPUTS)


def set_output_labels(block: Block, labels: Sequence[Label]) -> None:
    _set_port_labels(block, labels, "res_attrs", OUTPUTS)


def _set_port_labels(block: Block, labels: Sequence[Label], function_key: str, terminator_key: str) -> None:
    owner = block.parent_op()
    is_function = isinstance(owner, FuncOp)
    holder = owner.properties if owner and is_function else terminator_of(block).attributes
    key = function_key if is_function else terminator_key
    if any(map(any, labels)):
        holder[key] = array_attr([_port_attributes(label) for label in labels])
    else:
        holder.pop(key, None)


def _port_attributes(label: Label) -> Attribute:
    fields = zip((NAME, DIM_PARAMS, VALUE_INFO, DEFAULT), label)
    return DictionaryAttr({key: string_attr(item) if isinstance(item, str) else item for key, item in fields if item})


def _port_label(attribute: Attribute | None) -> Label:
    if not isinstance(attribute, DictionaryAttr):
        return Label()
    get = attribute.data.get
    default = get(DEFAULT)
    return Label(_text(get(NAME)), _text(get(DIM_PARAMS)), _residue(get(VALUE_INFO)), default and normalized(default))


def _item(array: Attribute | None, index: int) -> Attribute | None:
    return array.data[index] if type(array) is ArrayAttr and index < len(array.data) else None


def _text(attribute: Attribute | None) -> str:
    return attribute.data if type(attribute) is StringAttr else ""


def _residue(attribute: Attribute | None) -> Residue | None:
    return attribute if type(attribute) is Residue else None
