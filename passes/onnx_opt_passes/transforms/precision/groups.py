"""Dividing a graph into groups of operands and results that can only change their element type together."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from xdsl.ir import Block, Operation

from onnx_dialect import ops, traits
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.op_groups import classes_with
from onnx_dialect.operation import is_absent
from onnx_dialect.schemas import Parameter
from onnx_dialect.types import CONTAINERS, MapType
from onnx_opt_passes.analysis.channels import Channel, Use, channels_of, element_type
from onnx_opt_passes.analysis.shapes.analysis import Analysis
from onnx_opt_passes.targets.target import Target

_WITH_PARAMETERS = classes_with(traits.RoundsParameters) | {ops.Dropout}
"""Only their first operand is data. The others, such as Resize's scales, have a type of their own."""
_QUANTIZED = classes_with(traits.QuantizePair, traits.Quantizer)


@dataclass(eq=False)
class Group:
    """Usually the float operands and results of one op. A sequence cannot be cast, so it joins the groups it links."""

    op: Operation | None
    """`None` for an input or output of the model."""
    obstacle: str | None = None
    """Why it must keep its type, if it must."""
    is_wanted: bool = False
    """Whether it is to be converted, however many Casts that takes."""
    is_converted: bool = False
    merged_into: Group | None = None

    @property
    def leader(self) -> Group:
        """The group that decides for this one."""
        group = self
        while (parent := group.merged_into) is not None:
            group.merged_into = parent.merged_into or parent
            group = parent
        return group

    def keep(self, reason: str) -> None:
        self.leader.obstacle = self.leader.obstacle or reason

    def merge(self, other: Group) -> None:
        if (mine := self.leader) is not (theirs := other.leader):
            theirs.merged_into = mine
            mine.obstacle = mine.obstacle or theirs.obstacle
            mine.is_wanted |= theirs.is_wanted


class Groups:
    """The groups of one graph, for a conversion from `old` to `new`. Those that cannot be legal have an obstacle."""

    def __init__(self, known: Analysis, old: DType, new: DType, target: Target, converts_interface: bool) -> None:
        self.known = known
        self.old = old
        self.new = new
        self.of_op: dict[Operation, Group] = {}
        self.of_channels: list[tuple[Channel, Group]] = []
        self.of_value: dict[Value, Group] = {}
        """The group that defines each value of the old type. A constant has none, since it follows its users."""
        self.of_use: dict[Use, Group] = {}
        """The group that reads each operand of the old type. An op such as Shape, which takes any type, has none."""
        self._target = target
        self._converts_interface = converts_interface
        body = known.function.body.block
        for argument in body.args:
            self._add(self._port(argument), values=[argument])
        self._visit(body)

    def __iter__(self) -> Iterator[Group]:
        return iter(dict.fromkeys(group.leader for group in (*self.of_value.values(), *self.of_use.values())))

    def dtype(self, value: Value) -> DType:
        return element_type(value, self.known)

    def _port(self, value: Value) -> Group:
        if self._converts_interface and not isinstance(value.type, MapType):
            return Group(None, is_wanted=True)
        return Group(None, "it belongs to the interface")

    def _visit(self, block: Block) -> None:
        for op in block.ops:
            if isinstance(op, ops.Return):
                for index, value in enumerate(operands_of(op)):
                    self._add(self._port(value), uses=[(op, index)])
            elif channels := channels_of(op):
                self._add_channels(op, channels)
            elif isinstance(op, ops.Node) and not op.regions:
                self._add_node(op)
            elif not isinstance(op, ops.Yield):
                # What its regions read from outside must keep its type too.
                uses = [(each, index) for each in op.walk() for index in range(len(each.operands))]
                self._add(Group(op, "its types are not known"), uses, op.results)

    def _add_channels(self, op: Operation, channels: Iterable[Channel]) -> None:
        added = [(channel, Group(op)) for channel in channels]
        for channel, group in added:
            self._add(group, values=channel.arguments)
        for region in op.regions:
            self._visit(region.block)
        for channel, group in added:
            self._add(group, channel.uses, channel.results)
            if any(
                self.dtype(each) is not self.old for each in (*channel.sources, *channel.arguments, *channel.results)
            ):
                group.keep("the type of a value that passes through it is not known")
        self.of_channels += added

    def _add_node(self, op: ops.Node) -> None:
        if op.tensor is not None or isinstance(op, ops.Shape | ops.Size):
            return
        operands = operands_of(op)
        if not any(self.dtype(value) is self.old for value in (*operands, *op.results)):
            return
        self.of_op[op] = group = Group(op)
        if isinstance(op, ops.Cast):
            source = self.dtype(op.input)
            # A Cast between the two types goes away, and one is put back wherever it is still needed.
            group.is_wanted = self.new in (source, op.to)
            self._add(group, [(op, 0)] if op.to in (self.old, self.new) else [], op.results)
            return
        opset = self.known.opsets.get(op.domain, op.versions[-1])
        schema, fixed = op.schema(opset), Group(op, f"it does not take {self.new} in opset {opset}")
        dtypes = [*map(self.dtype, operands)]
        for index, dtype in enumerate(dtypes):
            is_parameter = index > 0 and type(op) in _WITH_PARAMETERS and self.new.bits < self.old.bits
            if is_parameter or not self._takes_new(schema.operand(index)):
                self._add(Group(op, fixed.obstacle), uses=[(op, index)])
            elif dtype is self.old:
                self._add(group, uses=[(op, index)])
                dtypes[index] = self.new
        for result in op.results:
            self._add(group if self._takes_new(schema.result(result.index)) else fixed, values=[result])
        if obstacle := self._obstacle(op, opset, tuple(dtypes)):
            group.keep(obstacle)

    def _obstacle(self, op: ops.Node, opset: int, dtypes: tuple[DType, ...]) -> str | None:
        if any(not self.dtype(value) and not is_absent(value) for value in (*operands_of(op), *op.results)):
            return "the type of an operand is not known"
        if isinstance(op, ops.Constant | ops.BitCast) or (isinstance(op, ops.Optional) and "type" in op.properties):
            return "its type is part of its meaning"
        if type(op) in _QUANTIZED and self.new.bits < self.old.bits:
            return "it is quantized"
        if not self._target.has_kernel(type(op), opset, dtypes):
            return f"target '{self._target.name}' does not have it for {self.new}"
        return None

    def _takes_new(self, parameter: Parameter) -> bool:
        return any(f"tensor({self.new})" in spelling for spelling in parameter.types)

    def _add(self, group: Group, uses: Iterable[Use] = (), values: Iterable[Value] = ()) -> None:
        for value in values:
            if self.dtype(value) is self.old:
                self.of_value[value] = group
        for op, index in uses:
            if self.dtype(value := operands_of(op)[index]) is self.old:
                self.of_use[op, index] = group
                is_container = isinstance(value.type, CONTAINERS) or self.known.fact(value).element is not None
                if is_container and value in self.of_value:
                    self.of_value[value].merge(group)
