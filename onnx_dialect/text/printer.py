"""From a module to MLIR text."""

from __future__ import annotations

from collections.abc import Callable
from typing import IO

import numpy as np
from xdsl.dialects.builtin import FloatAttr, IntegerAttr, ModuleOp, UnknownLoc, f32, i64
from xdsl.ir import Attribute, Operation, SSAValue, TypeAttribute
from xdsl.printer import Printer

from onnx_dialect.attributes import ElidedTensor
from onnx_dialect.literal_printing import format_elements, prints_as_splat, quote
from onnx_dialect.tensor import Tensor

Placement = Callable[[Tensor], tuple[str, int]]
"""Stores a large tensor, and returns the name of the data file and the offset in it."""


def print_module(
    module: ModuleOp, stream: IO[str], *, generic: bool = False, elide: bool = False, place: Placement | None = None
) -> None:
    """Large tensors go to `place` if there is one, are left out with `elide`, and are written inline otherwise."""
    _Printer(stream, generic, elide, place).print_op(module)
    stream.write("\n")


class _Printer(Printer):
    def __init__(self, stream: IO[str], generic: bool, elide: bool, place: Placement | None) -> None:
        super().__init__(stream, print_generic_format=generic)
        self._output = stream
        self._elide = elide
        self._place = place
        self._type_texts: dict[int, tuple[Attribute, str]] = {}

    def print_string(self, text: str, *, indent: int | None = None) -> None:
        self._output.write(text)

    def print_string_literal(self, string: str) -> None:
        self._output.write(quote(string))

    def print_bytes_literal(self, bytestring: bytes) -> None:
        self._output.write(quote(bytestring))

    def print_ssa_value(self, value: SSAValue) -> str:
        """Make names unique here. xDSL assumes that no name hint ends in a suffix such as `_1`, but ours may."""
        if (hint := value.name_hint) and value not in self._ssa_values:
            counts, name = self.ssa_names, hint
            while name in counts:
                counts[hint] += 1
                name = f"{hint}_{counts[hint]}"
            counts[name] = 0
            self._ssa_values[value] = name
        return super().print_ssa_value(value)

    def print_op(self, op: Operation) -> None:
        super().print_op(op)
        if type(op.location) is not UnknownLoc:
            self.print_string(" ")
            self.print_attribute(op.location)

    def print_attribute(self, attribute: Attribute) -> None:
        if isinstance(attribute, TypeAttribute):
            if id(attribute) not in self._type_texts:
                self._type_texts[id(attribute)] = attribute, str(attribute)
            self.print_string(self._type_texts[id(attribute)][1])
        elif isinstance(attribute, Tensor) and attribute.is_large:
            self._print_large(attribute)
        elif isinstance(attribute, IntegerAttr) and attribute.type == i64:
            self.print_string(str(attribute.value.data))
        elif isinstance(attribute, FloatAttr) and attribute.type == f32:
            self.print_string(f"{format_elements(np.array([attribute.value.data], np.float32))[0]} : f32")
        else:
            super().print_attribute(attribute)

    def _print_large(self, tensor: Tensor) -> None:
        if (self._place is None and not self._elide) or prints_as_splat(tensor):
            tensor.print_builtin(self)
        elif self._place is None or self._elide:
            ElidedTensor(tensor.type).print_builtin(self)
        else:
            name, offset = self._place(tensor)
            self.print_string(f"#onnx.external<{quote(name)}, offset = {offset}, length = {tensor.nbytes}> : ")
            self.print_attribute(tensor.type)
