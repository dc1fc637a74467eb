"""Tensor literals. xDSL's own lose bits, and support neither strings nor types narrower than a byte."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np
from xdsl.dialects.builtin import ShapedType
from xdsl.ir import Attribute, Data
from xdsl.utils.mlir_lexer import MLIRTokenKind

from onnx_dialect.attributes import ElidedTensor, SparseTensor
from onnx_dialect.dtypes import Array, DType
from onnx_dialect.errors import ModelError
from onnx_dialect.limits import MAX_EXPANDED_SPLAT, MAX_RANK, MAX_SPLAT_BYTES
from onnx_dialect.literal_printing import bit_patterns, is_expanded, splat_limit
from onnx_dialect.storage import DataFolder, Repeated
from onnx_dialect.tensor import SMALL_BYTES, Tensor, is_possible, packed_size
from onnx_dialect.types import dtype_of, is_tensor, shape_of, tensor_type

if TYPE_CHECKING:
    from xdsl.parser import AttrParser
    from xdsl.printer import Printer

_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_LITERAL = re.compile(rf'(?:dense|sparse)\s*<((?:[^"<>/]++|{_STRING}|//.*)*+)>')
_TOKEN = re.compile(rf"{_STRING}|//.*|[^\s,\[\]()]+|\S")
_ELIDED = re.compile(r"dense_resource\s*<\s*__elided__\s*>")
_FLOAT = re.compile(r"-?[0-9]+(\.[0-9]*)?([eE][-+]?[0-9]+)?")
_ESCAPE = re.compile(rb"\\([0-9a-fA-F]{2}|.?)")
_NAMED_ESCAPES = {b"n": b"\n", b"t": b"\t", b'"': b'"', b"\\": b"\\"}


def unquote(literal: str) -> bytes:
    def unescaped(found: re.Match[bytes]) -> bytes:
        if len(found[1]) == 2:
            return bytes([int(found[1], 16)])
        if found[1] not in _NAMED_ESCAPES:
            raise ValueError("a string has an unknown escape sequence")
        return _NAMED_ESCAPES[found[1]]

    if len(literal) < 2 or literal[0] != '"' or literal[-1] != '"':
        raise ValueError(f"expected a string, not {literal[:20]}")
    return _ESCAPE.sub(unescaped, literal[1:-1].encode())


def parse_optional_tensor(parser: AttrParser) -> Tensor | SparseTensor | ElidedTensor | None:
    """A `dense<...> : type`, a `sparse<...> : type` or an elided constant, if one is next."""
    start, text = parser.pos, parser.lexer.input.content
    if not (found := _LITERAL.match(text, start) or _ELIDED.match(text, start)):
        return None
    parser._resume_from(found.end())
    parser.parse_punctuation(":", " and the tensor's type")
    type_start, type_ = parser.pos, parser.parse_type()
    if parser.ctx.allow_unregistered and _is_small_and_foreign(type_):
        parser._resume_from(start)
        return None
    dtype, shape = _static_parts(parser, type_, type_start)
    if found.re is _ELIDED:
        return ElidedTensor(type_)
    try:
        tokens = [token for token in _TOKEN.findall(found[1]) if token[:2] != "//"]
        return (_read_sparse if text.startswith("sparse", start) else _read_literal)(tokens, dtype, shape)
    except (ValueError, ModelError) as error:
        parser.raise_error(str(error), start)


def _is_small_and_foreign(type_: Attribute) -> bool:
    """Whether a literal of this type belongs to another dialect, and is safe to leave to xDSL."""
    return isinstance(type_, ShapedType) and not dtype_of(type_) and 0 <= type_.element_count() <= MAX_EXPANDED_SPLAT


def _static_parts(parser: AttrParser, type_: Attribute, start: int) -> tuple[DType, tuple[int, ...]]:
    declared = shape_of(type_)
    if not is_tensor(type_) or not dtype_of(type_) or declared is None or None in declared or len(declared) > MAX_RANK:
        parser.raise_error(f"a constant needs a static tensor type of ONNX with at most {MAX_RANK} axes", start)
    shape = tuple(size or 0 for size in declared)
    if not is_possible(shape):
        parser.raise_error(f"the tensor is larger than the limit of {MAX_SPLAT_BYTES} bytes", start)
    return dtype_of(type_), shape


def _read_literal(tokens: list[str], dtype: DType, shape: tuple[int, ...]) -> Tensor:
    items = [token for token in tokens if token not in "[](),"]
    size = math.prod(shape)
    if not items and size == 0:
        return Tensor(dtype, shape, () if dtype is DType.STRING else b"")
    if len(tokens) == 1 and tokens[0].startswith('"0x') and dtype is not DType.STRING:
        array = _read_hexadecimal(tokens[0][3:-1], dtype, size)
        is_splat = array.size == 1
    else:
        is_splat = tokens[:1] != ["["]
        element = "(,)" if dtype in (DType.COMPLEX64, DType.COMPLEX128) else ""
        if len(items) != (1 if is_splat else size) * (2 if element else 1):
            raise ValueError(f"the literal has {len(items)} numbers or strings, which does not fit shape {list(shape)}")
        for count in () if is_splat else reversed(shape):
            element = f"[{','.join([element] * count)}]"
        if "".join(token for token in tokens if token in "[](),") != element:
            raise ValueError(f"the literal's brackets and commas do not fit shape {list(shape)}")
        array = _read_elements(items, dtype)
    if not is_splat or size == 1:
        return Tensor.from_array(array.reshape(shape))
    if limit := splat_limit(dtype, shape):
        raise ValueError(f"a splat of shape {list(shape)} is larger than the limit of {limit}")
    if is_expanded(dtype):
        return Tensor.from_array(np.broadcast_to(array.reshape(()), shape))
    return Tensor(dtype, shape, Repeated(array.tobytes(), packed_size(dtype, shape)))


def _read_sparse(tokens: list[str], dtype: DType, shape: tuple[int, ...]) -> SparseTensor:
    """MLIR's `sparse<[[0, 1], [2, 0]], [1.0, 2.0]>`: the coordinates of the values, then the values."""
    depths = itertools.accumulate((token == "[") - (token == "]") for token in tokens)
    comma = next((index for index, depth in enumerate(depths) if depth == 0), 0) + 1
    if tokens and tokens[comma : comma + 1] != [","]:
        raise ValueError("expected the coordinates of the values, a comma, and the values")
    count = max(tokens[:comma].count("[") - 1, 1) if tokens else 0
    coordinates = _read_literal(tokens[:comma], DType.INT64, (count, len(shape)))
    return SparseTensor(_read_literal(tokens[comma + 1 :], dtype, (count,)), coordinates, tensor_type(dtype, shape))


def _read_hexadecimal(digits: str, dtype: DType, size: int) -> Array:
    raw = np.frombuffer(bytes.fromhex(digits), np.uint8)
    if dtype is DType.BOOL:
        is_packed = raw.size == (size + 7) // 8 and raw.size != size
        raw = np.unpackbits(raw, count=size, bitorder="little") if is_packed else np.minimum(raw, 1)
    width = dtype.numpy.itemsize
    if raw.size not in (width, width * size):
        raise ValueError(f"the literal has {raw.size} bytes where its type needs {width * size}")
    return (raw & (1 << dtype.bits) - 1 if dtype.bits < 8 else raw).view(dtype.numpy)


def _read_elements(items: Sequence[str], dtype: DType) -> Array:
    if dtype is DType.STRING:
        return np.array([*map(unquote, items)], object)
    if dtype in (DType.COMPLEX64, DType.COMPLEX128):
        return _read_elements(items, DType.FLOAT if dtype is DType.COMPLEX64 else DType.DOUBLE).view(dtype.numpy)
    if not dtype.is_float:
        return np.array([_read_integer(item, dtype) for item in items], dtype.numpy)
    patterns = {index: int(item, 16) for index, item in enumerate(items) if item.startswith("0x")}
    for index, item in enumerate(items):
        if patterns[index] >> dtype.bits if index in patterns else not _FLOAT.fullmatch(item):
            raise ValueError(f"{item[:40]} is not a {dtype} value")
    with np.errstate(all="ignore"):
        array = np.array([0.0 if item.startswith("0x") else float(item) for item in items]).astype(dtype.numpy)
    bit_patterns(array)[[*patterns]] = np.array([*patterns.values()], bit_patterns(array).dtype)
    return array


def _read_integer(item: str, dtype: DType) -> int:
    low, high = dtype.bounds
    if dtype is DType.BOOL and item in ("true", "false"):
        return item == "true"
    if re.fullmatch(r"-?(0x[0-9a-fA-F]{1,16}|[0-9]{1,20})", item):
        value = int(item, 16 if "x" in item else 10)
        # MLIR's signless integers may be written as unsigned ones.
        if low <= value <= high - low:
            return value if value <= high else value + 2 * low
    raise ValueError(f"{item[:40]} is not a {dtype} value")


class External(Data[Tensor]):
    """Reads `#onnx.external<"file", offset = 0, length = 36> : type`. The result is an ordinary tensor."""

    name = "onnx.external"

    def __new__(cls, tensor: Tensor) -> Any:
        return tensor

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> Tensor:
        start, numbers = parser.pos, []
        with parser.in_angle_brackets():
            location = parser.parse_str_literal()
            for keyword in ("offset", "length"):
                parser._parse_token(MLIRTokenKind.COMMA, f"expected ', {keyword} ='")
                parser.parse_keyword(keyword)
                parser.parse_punctuation("=")
                numbers.append(parser.parse_integer(allow_boolean=False, allow_negative=False))
        parser.parse_punctuation(":", " and the tensor's type")
        dtype, shape = _static_parts(parser, parser.parse_type(), start)
        folder = getattr(parser, "data_folder", None) or DataFolder(Path(parser.lexer.input.name))
        try:
            if dtype is DType.STRING:
                raise ModelError("strings cannot be external data")
            data = folder.range(location, *numbers)
            return Tensor(dtype, shape, data if len(data) > SMALL_BYTES else data[:])
        except ModelError as error:
            parser.raise_error(error.message, start)

    def print_parameter(self, printer: Printer) -> NoReturn:
        raise NotImplementedError("no instance is ever made")
