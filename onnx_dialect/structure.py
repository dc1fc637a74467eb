"""The ops that are written by hand: constants, terminators, and nodes without a schema."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np
from xdsl.dialects.builtin import LocationAttr
from xdsl.ir import Attribute, Block, OpTraits, Region
from xdsl.traits import IsTerminator, Pure

from onnx_dialect.attributes import UNIT, ElidedTensor, SparseTensor, has_kind, kind_of, normalized, to_bytes, to_python
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, new_op
from onnx_dialect.generated.ops import OPSETS
from onnx_dialect.literal_printing import format_literal
from onnx_dialect.operation import DialectOp, Node
from onnx_dialect.tensor import Tensor
from onnx_dialect.types import NONE

if TYPE_CHECKING:
    from xdsl.parser import Parser
    from xdsl.printer import Printer

AS_NODE = "onnx.as_node"
"""Marks a constant that is exported as a Constant node rather than as an initializer."""

_SHORTHANDS = {
    f"value_{name}{plural}": dtype
    for name, dtype in (("float", DType.FLOAT), ("int", DType.INT64), ("string", DType.STRING))
    for plural in ("", "s")
}
_INFERENCE_HINTS = ("inputs_for_infer", "output_element_type", "shape_infer_pattern")
"""What onnx-mlir notes on a custom op for its own shape inference. No runtime accepts them."""


class Constant(Node):
    """A Constant node or an initializer."""

    name = "onnx.Constant"
    op_type = "Constant"
    versions = OPSETS[""]
    traits = OpTraits(lambda: (Pure(),))
    __match_args__ = ("tensor",)

    @staticmethod
    def of(tensor: Tensor) -> Constant:
        op = new_op(Constant, (), (tensor.type,), {"value": tensor}, {})
        op.tensor = tensor
        return op

    def operand(self, name: str) -> None:
        return None

    @cached_property
    def tensor(self) -> Tensor | None:  # type: ignore[override]
        """The value, however it is spelled; `None` if it is sparse, elided or a function's attribute."""
        if type(tensor := self.properties.get("value")) is Tensor:
            return tensor
        name = next((name for name in self.properties if name in _SHORTHANDS), None)
        if name is None or not has_kind(self.properties[name], self.schema().attributes[name]):
            return None
        dtype, value = _SHORTHANDS[name], to_python(self.properties[name])
        if isinstance(value, Attribute):
            return None
        if dtype is DType.STRING:
            value = [*map(to_bytes, value)] if isinstance(value, tuple) else to_bytes(value)
        return Tensor.from_array(np.array(value, dtype.numpy))

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        from onnx_dialect.literal_parsing import parse_optional_tensor

        attributes = parser.parse_optional_attr_dict()
        if parser.parse_optional_punctuation(":"):
            return cls.create(result_types=[parser.parse_type()], attributes=attributes)
        value = parse_optional_tensor(parser) or parser.parse_attribute()
        if not isinstance(value, Tensor | SparseTensor | ElidedTensor):
            parser.raise_error("expected a tensor such as dense<[1, 2]> : tensor<2xi64>")
        attributes |= parser.parse_optional_attr_dict()
        key = "sparse_value" if isinstance(value, SparseTensor) else "value"
        return cls.create(result_types=[value.type], properties={key: value}, attributes=attributes)

    def print(self, printer: Printer) -> None:
        value = self.properties.get("value")
        if (
            len(self.properties) == 1
            and isinstance(value, Tensor | ElidedTensor)
            and _same(value.type, self.result.type)
        ):
            printer.print_string(" ")
            if isinstance(value, Tensor) and not value.is_large:
                # `parse` reads this form, whichever parser calls it.
                printer.print_string(f"dense<{format_literal(value, for_any_parser=False)}> : ")
                printer.print_attribute(value.type)
            else:
                printer.print_attribute(value)
            printer.print_op_attributes(self.attributes)
        else:
            printer.print_op_attributes(self.properties | self.attributes)
            printer.print_string(" : ")
            printer.print_attribute(self.result.type)


def _same(first: Attribute, second: Attribute) -> bool:
    return first is second or first == second


class NoValue(DialectOp):
    """Stands in for an omitted operand."""

    name = "onnx.NoValue"
    traits = OpTraits(lambda: (Pure(),))

    @staticmethod
    def new() -> NoValue:
        return new_op(NoValue, (), (NONE,), {}, {"value": UNIT})


class Terminator(DialectOp):
    """Lists the outputs of a graph."""

    traits = OpTraits(lambda: (IsTerminator(), Pure()))

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        attributes = parser.parse_optional_attr_dict()
        start = parser.pos
        names = parser.parse_optional_undelimited_comma_separated_list(
            parser.parse_optional_unresolved_operand, parser.parse_unresolved_operand
        )
        operands: Sequence[Value] = ()
        if names:
            parser.parse_punctuation(":")
            types = parser.parse_comma_separated_list(parser.Delimiter.NONE, parser.parse_type)
            operands = parser.resolve_operands(names, types, start)
        return cls.create(operands=operands, attributes=attributes | parser.parse_optional_attr_dict())

    def print(self, printer: Printer) -> None:
        if self.operands:
            printer.print_string(" ")
            printer.print_list(self.operands, printer.print_ssa_value)
            printer.print_string(" : ")
            printer.print_list(self.operand_types, printer.print_attribute)
        printer.print_op_attributes(self.attributes)


class Return(Terminator):
    name = "onnx.Return"


class Yield(Terminator):
    name = "onnx.Yield"


class EntryPoint(DialectOp):
    """Says which function is the model's graph."""

    name = "onnx.EntryPoint"


class Custom(DialectOp):
    """A node without a schema, or a call of a local function. Its ONNX attributes are its attributes."""

    name = "onnx.Custom"
    IDENTITY = ("function_name", "domain_name", "overload", "region_names")

    @classmethod
    def create(
        cls,
        *,
        operands: Sequence[Value] = (),
        result_types: Sequence[Attribute] = (),
        properties: Mapping[str, Attribute] = {},
        attributes: Mapping[str, Attribute] = {},
        location: LocationAttr | None = None,
        successors: Sequence[Block] = (),
        regions: Sequence[Region] = (),
    ) -> Self:
        """Without properties, the op's identity is taken from its attributes, where onnx-mlir writes it."""
        if "function_name" in properties:
            everything = dict(attributes)
        else:
            everything = {**properties, **attributes}
            properties = {name: everything.pop(name) for name in cls.IDENTITY if name in everything}
            everything = {name: value for name, value in everything.items() if name not in _INFERENCE_HINTS}
        return super().create(
            operands=operands,
            result_types=result_types,
            properties=properties,
            attributes={name: normalized(value, kind_of(value)) for name, value in everything.items()},
            location=location,
            successors=successors,
            regions=regions,
        )

    def _text(self, name: str) -> str:
        return str(to_python(self.properties[name])) if name in self.properties else ""

    @property
    def op_type(self) -> str:
        return self._text("function_name")

    @property
    def domain(self) -> str:
        return self._text("domain_name")

    @property
    def callee(self) -> tuple[str, str, str]:
        """The domain, name and overload of the local function that this op calls, if there is one."""
        return self.domain, self.op_type, self._text("overload")

    @property
    def region_names(self) -> tuple[str, ...]:
        """The attribute that each region came from; `name[]` for a member of a list of graphs."""
        return tuple(to_python(self.properties["region_names"])) if "region_names" in self.properties else ()

    @property
    def result(self) -> Value:
        return self.results[0]

    def attribute(self, name: str, default: object = None) -> object:
        return to_python(self.attributes[name]) if name in self.attributes else default


def terminator_of(block: Block) -> Terminator:
    assert isinstance(block.last_op, Terminator)
    return block.last_op
