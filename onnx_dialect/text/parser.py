"""From MLIR text to a module."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import LocationAttr, ModuleOp, UnknownLoc
from xdsl.ir import Attribute, Operation, Region, SSAValue, TypeAttribute
from xdsl.parser import Parser, UnresolvedOperand
from xdsl.utils.exceptions import ParseError
from xdsl.utils.mlir_lexer import MLIRTokenKind

from onnx_dialect import ops
from onnx_dialect.attributes import string_attr
from onnx_dialect.diagnostics import Source, record_origin
from onnx_dialect.dialect import new_context
from onnx_dialect.errors import Error, ModelError, suggestion
from onnx_dialect.limits import MAX_REGION_DEPTH
from onnx_dialect.storage import DataFolder
from onnx_dialect.text.conventions import alias_for, settle
from onnx_dialect.text.literals import parse_optional_tensor, unquote

_SIMPLE_TYPE = re.compile(r"tensor<[\w?*]+>")
_ALIAS_DEFINITION = re.compile(r"^[ \t]*(#[\w$.]+)\s*=\s*(?=loc\b)", re.MULTILINE)
_STRINGS = (MLIRTokenKind.STRING_LIT, MLIRTokenKind.BYTES_LIT)


def parse_module(source: Source, data_folder: DataFolder | None = None, allow_unregistered: bool = False) -> ModuleOp:
    """The module in `source`, unverified. External tensors are looked for in `data_folder`."""
    parser = None
    try:
        parser = _Parser(source, data_folder or DataFolder(None), allow_unregistered)
        module = ModuleOp([]) if parser.is_at_end else parser.parse_module()
    except ParseError as error:
        raise ModelError(error.msg, position=source.position(error.span.start)) from None
    except Error:
        raise
    except Exception as error:  # xDSL's constructors reject malformed attributes and ops in many ways.
        problem = "the text is nested too deeply" if isinstance(error, RecursionError) else f"malformed text: {error}"
        raise ModelError(problem.splitlines()[0], position=source.position(parser.pos if parser else 0)) from None
    settle(module)
    return module


class _Scopes(dict[str, tuple[SSAValue, ...]]):
    """xDSL copies the table of names for each region, which is quadratic. This one is truncated instead."""

    def copy(self) -> _Scopes:
        return self

    def truncate(self, size: int) -> None:
        while len(self) > size:
            self.popitem()


class _Parser(Parser):
    def __init__(self, source: Source, data_folder: DataFolder, allow_unregistered: bool) -> None:
        super().__init__(new_context(allow_unregistered), source.text)
        self.source = source
        self.data_folder = data_folder
        self.ssa_values = self._scopes = _Scopes()
        self._depth = 0
        self._types: dict[str, TypeAttribute | None] = {}
        self._location_aliases: dict[str, int] | None = None

    @property
    def is_at_end(self) -> bool:
        return self._current_token.kind is MLIRTokenKind.EOF

    def parse_operation(self) -> Operation:
        start = self.pos
        op = super().parse_operation()
        record_origin(op, self.source, start)
        return op

    def parse_optional_region(self, arguments: Sequence[Parser.Argument] | None = None) -> Region | None:
        if self._depth > MAX_REGION_DEPTH + 1:
            self.raise_error(f"regions are nested deeper than the limit of {MAX_REGION_DEPTH}")
        self._depth += 1
        size = len(self._scopes)
        region = super().parse_optional_region(arguments)
        self._scopes.truncate(size)
        self._depth -= 1
        return region

    def resolve_operand(self, operand: UnresolvedOperand, type: Any) -> SSAValue[Any]:
        if operand.operand_name not in self._scopes:
            self.raise_error(f"value %{operand.operand_name} is not defined before this use", operand.span)
        return super().resolve_operand(operand, type)

    def _get_op_by_name(self, name: str) -> type[Operation]:
        if name == "return":
            return ops.Return
        if name.startswith("onnx."):
            found = self.ctx._loaded_ops.get(name) or alias_for(name)
            return found or self._raise_at_name(name, f"unknown op '{name}'{suggestion(name, self.ctx._loaded_ops)}")
        known = self.ctx.get_optional_op(name, dialect_stack=["func", "builtin"])
        advice = suggestion(name, self.ctx._loaded_ops) if not known and "." not in name else ""
        advice = advice or "; pass --allow-unregistered-dialect to keep ops of other dialects"
        return known or self._raise_at_name(name, f"unknown op '{name}'{advice}")

    def _raise_at_name(self, name: str, message: str) -> Any:
        self.raise_error(message, max(self.source.text.rfind(name, 0, self.pos), 0))

    def parse_optional_type(self) -> TypeAttribute | None:
        if not (found := _SIMPLE_TYPE.match(self.source.text, self.pos)):
            return super().parse_optional_type()
        if found[0] in self._types:
            self._resume_from(found.end())
        else:
            self._types[found[0]] = super().parse_optional_type()
        return self._types[found[0]]

    def parse_optional_attribute(self) -> Attribute | None:
        if self._current_token.kind in _STRINGS:
            return string_attr(unquote(self._consume_token().text))
        if self.source.text.startswith("tensor<", self.pos):
            return self.parse_optional_type()
        return parse_optional_tensor(self) or super().parse_optional_attribute()

    def parse_optional_str_literal(self) -> str | None:
        if self._current_token.kind not in _STRINGS:
            return None
        return unquote(self._consume_token().text).decode()

    def _parse_location(self) -> LocationAttr:
        """MLIR defines location aliases at the end of a file, after their uses."""
        name = self._current_token.text
        if self._current_token.kind is not MLIRTokenKind.HASH_IDENT or name in self.attribute_aliases:
            return super()._parse_location()
        if self._location_aliases is None:
            self._location_aliases = {found[1]: found.end() for found in _ALIAS_DEFINITION.finditer(self.source.text)}
        if name not in self._location_aliases:
            self.raise_error(f"location alias {name} is not defined")
        following = self._current_token.span.end
        self._resume_from(self._location_aliases[name])
        location = self.parse_optional_location() or UnknownLoc()
        self._resume_from(following)
        return location
