"""From MLIR text to a module."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any, NoReturn, TypeVar

from xdsl.dialects.builtin import LocationAttr, ModuleOp, NoneAttr, TensorType, UnknownLoc
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Block, Operation, Region, SSAValue, TypeAttribute
from xdsl.parser import Parser, UnresolvedOperand
from xdsl.utils.exceptions import DiagnosticException, ParseError
from xdsl.utils.lexer import Input, Span
from xdsl.utils.mlir_lexer import MLIRLexer, MLIRTokenKind

from onnx_dialect import ops
from onnx_dialect.attributes import string_attr
from onnx_dialect.diagnostics import Source, record_origin
from onnx_dialect.dialect import new_context
from onnx_dialect.errors import Error, ModelError, suggestion
from onnx_dialect.fast_ir import set_arguments, set_name_hint
from onnx_dialect.limits import MAX_ALIAS_GROWTH, MAX_ATTRIBUTE_DEPTH, MAX_REGION_DEPTH
from onnx_dialect.literal_parsing import parse_optional_tensor, unquote
from onnx_dialect.storage import DataFolder
from onnx_dialect.text.conventions import alias_for, normalize_parsed
from onnx_dialect.types import dtype_of, is_tensor, shape_of, tensor_type

T = TypeVar("T")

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
        problem = error.msg.replace("{first_char}", repr(error.span.text[:1]))  # xDSL forgets to fill this in.
        raise ModelError(problem, position=source.position(error.span.start)) from None
    except Error:
        raise
    except Exception as error:  # xDSL's constructors reject malformed attributes and ops in many ways.
        problem = "the text is nested too deeply" if isinstance(error, RecursionError) else f"malformed text: {error}"
        raise ModelError(problem.splitlines()[0], position=source.position(parser.pos if parser else 0)) from None
    normalize_parsed(module)
    return module


class _Lexer(MLIRLexer):
    # xDSL's pattern takes exponential time to find that a string is not closed.
    _unescaped_characters_regex = re.compile(r'"(?:[^"\\\n\v\f]++|\\(?:["nt\\]|[0-9A-Fa-f]{2}))*+"')


class _Scopes(dict[str, tuple[SSAValue, ...]]):
    """xDSL copies its table of names for each region, which is quadratic. This one is truncated after each."""

    def copy(self) -> _Scopes:
        return self

    def truncate(self, size: int) -> None:
        while len(self) > size:
            self.popitem()


class _Parser(Parser):
    def __init__(self, source: Source, data_folder: DataFolder, allow_unregistered: bool) -> None:
        super().__init__(new_context(allow_unregistered), "")
        self._parser_state.lexer = _Lexer(Input(source.text, "<text>"))
        self._resume_from(0)
        self.source = source
        self.data_folder = data_folder
        self.ssa_values = self._scopes = _Scopes()
        self._depth = self._attribute_depth = 0
        self._types: dict[str, TypeAttribute | None] = {}
        self._location_starts: dict[str, int] | None = None
        self._locations: dict[str, LocationAttr] = {}
        self._alias_sizes: dict[str, int] = {}
        self._aliased_so_far = 0

    @property
    def is_at_end(self) -> bool:
        return self._current_token.kind is MLIRTokenKind.EOF

    def parse_operation(self) -> Operation:
        start = self.pos
        op = super().parse_operation()
        record_origin(op, self.source, start)
        if isinstance(op, FuncOp | ModuleOp):
            try:
                op.get_irdl_definition().verify(op)
            except DiagnosticException as error:
                self.raise_error(f"'{op.name}' op is malformed: {str(error).strip().splitlines()[0]}", start)
        return op

    def _parse_optional_block_arg_list(self, block: Block) -> None:
        def parse_argument() -> Parser.Argument:
            argument = self.parse_argument()
            self.parse_optional_location()
            return argument

        arguments = self.parse_optional_comma_separated_list(self.Delimiter.PAREN, parse_argument) or []
        set_arguments(block, [argument.type for argument in arguments])
        for argument, value in zip(arguments, block.args):
            self._register_ssa_definition(argument.name.text[1:], (value,), argument.name)

    def _register_ssa_definition(self, name: str, values: Sequence[SSAValue], span: Span) -> None:
        """An input without a stated name is exported under its SSA name, so `%x_1` must keep its suffix."""
        super()._register_ssa_definition(name, values, span)
        if len(values) == 1 and not name[0].isdigit():
            set_name_hint(values[0], name)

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

    def _raise_at_name(self, name: str, message: str) -> NoReturn:
        self.raise_error(message, max(self.source.text.rfind(name, 0, self.pos), 0))

    def parse_optional_type(self) -> TypeAttribute | None:
        if not (found := _SIMPLE_TYPE.match(self.source.text, self.pos)):
            return self._parse_uncached_type()
        if found[0] in self._types:
            self._resume_from(found.end())
        else:
            self._types[found[0]] = self._parse_uncached_type()
        return self._types[found[0]]

    def _parse_uncached_type(self) -> TypeAttribute | None:
        """Tensor types are normalized, so that `si64` and `i64` give the same type."""
        start, type_ = self.pos, self._nested(super().parse_optional_type)
        if type_ is None or not is_tensor(type_):
            return type_
        if any(size and size >> 63 for size in shape_of(type_) or ()):
            self.raise_error("a size does not fit into 64 bits", start)
        is_encoded = isinstance(type_, TensorType) and not isinstance(type_.encoding, NoneAttr)
        return tensor_type(dtype_of(type_), shape_of(type_)) if dtype_of(type_) and not is_encoded else type_

    def _nested(self, parse: Callable[[], T]) -> T:
        if self._attribute_depth >= MAX_ATTRIBUTE_DEPTH:
            self.raise_error(f"attributes or types are nested deeper than the limit of {MAX_ATTRIBUTE_DEPTH}")
        self._attribute_depth += 1
        parsed = parse()
        self._attribute_depth -= 1
        return parsed

    def parse_optional_attribute(self) -> Attribute | None:
        if self._current_token.kind in _STRINGS:
            return string_attr(unquote(self._consume_token().text))
        if self.source.text.startswith("tensor<", self.pos):
            return self.parse_optional_type()
        tensor = parse_optional_tensor(self)
        return self._nested(super().parse_optional_attribute) if tensor is None else tensor

    def parse_optional_str_literal(self) -> str | None:
        if self._current_token.kind not in _STRINGS:
            return None
        return unquote(self._consume_token().text).decode()

    def _parse_alias_def(self) -> None:
        self._measure_alias(self._current_token.text, super()._parse_alias_def)

    def _measure_alias(self, name: str, parse_definition: Callable[[], T]) -> T:
        """Limit the expanded size of an alias, since aliases of aliases can double in size with each line."""
        start, before = self.pos, self._aliased_so_far
        parsed = parse_definition()
        self._alias_sizes[name] = self.pos - start + self._aliased_so_far - before
        self._aliased_so_far = before
        if self._alias_sizes[name] > len(self.source.text) + MAX_ALIAS_GROWTH:
            self.raise_error(f"alias {name} expands by more than the limit of {MAX_ALIAS_GROWTH} characters", start)
        return parsed

    def _parse_extended_type_or_attribute(self, attr_or_dialect_name: str, is_type: Any) -> Any:
        self._aliased_so_far += self._alias_sizes.get(("!" if is_type else "#") + attr_or_dialect_name, 0)
        return super()._parse_extended_type_or_attribute(attr_or_dialect_name, is_type)

    def _parse_location(self) -> LocationAttr:
        """MLIR defines location aliases at the end of a file, after their uses."""
        name = self._current_token.text
        if self._current_token.kind is not MLIRTokenKind.HASH_IDENT or name in self.attribute_aliases:
            return self._nested(super()._parse_location)
        following = self._current_token.span.end
        if name not in self._locations:
            if self._location_starts is None:
                self._location_starts = {each[1]: each.end() for each in _ALIAS_DEFINITION.finditer(self.source.text)}
            if name not in self._location_starts:
                self.raise_error(f"location alias {name} is not defined")
            self._resume_from(self._location_starts[name])
            self._locations[name] = (
                self._nested(lambda: self._measure_alias(name, self.parse_optional_location)) or UnknownLoc()
            )
        self._aliased_so_far += self._alias_sizes[name]
        self._resume_from(following)
        return self._locations[name]
