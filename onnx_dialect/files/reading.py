"""Reading a model from a file."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import onnx
from google.protobuf.message import DecodeError
from xdsl.dialects.builtin import ModuleOp

from onnx_dialect import model, ops
from onnx_dialect.diagnostics import Source
from onnx_dialect.errors import Error, ModelError, Position
from onnx_dialect.fast_ir import walk
from onnx_dialect.files.formats import Format, format_of, mistaken_identity
from onnx_dialect.files.protobuf_text import parse_protobuf_text
from onnx_dialect.files.sources import record_data_files
from onnx_dialect.proto.importer import import_model
from onnx_dialect.proto.tensors import TensorReader
from onnx_dialect.proto.wire import read_skeleton
from onnx_dialect.storage import DataFile, DataFolder


def read_model(path: Path, allow_unregistered: bool = False, file_format: Format | None = None) -> ModuleOp:
    """The model in `path`, unverified. Large weights stay where they are."""
    folder = DataFolder(path)
    with reading(path):
        match file_format := file_format or format_of(path):
            case Format.MLIR:
                # Importing xDSL's parser takes time that a run on .onnx files should not spend.
                from onnx_dialect.text.parser import parse_module

                module = parse_module(Source(read_text(path)), folder, allow_unregistered)
            case Format.ONNX_TEXT:
                text = read_text(path)
                module = import_model(_parse_onnx_text(text), TensorReader(folder))
                _refuse_misspelled_ops(module, text)
            case Format.JSON | Format.TEXTPROTO:
                text = read_text(path)
                module = import_model(_require_whole(parse_protobuf_text(text, file_format)), TensorReader(folder))
                _refuse_misspelled_ops(module, text)
            case Format.ONNX:
                module = import_model(_read_binary(path), TensorReader(folder, DataFile(path, path)))
    record_data_files(module, folder.files)
    return module


def read_text(path: Path) -> str:
    text = path.read_text(encoding="utf-8-sig")
    if not text:
        raise ModelError("the file is empty")
    return text


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn what goes wrong while `path` is read into an error that names the file and the likeliest cause."""
    try:
        if path.is_dir():
            raise ModelError("this is a folder; name the model file in it")
        yield
    except OSError as error:
        raise ModelError(f"cannot read the file: {error.strerror or error}", file=str(error.filename or path)) from None
    except (Error, UnicodeDecodeError) as error:
        if path.is_file():
            with path.open("rb") as stream:
                if verdict := mistaken_identity(stream.read(256)):
                    raise ModelError(f"the file {verdict}", file=str(path)) from None
        if isinstance(error, UnicodeDecodeError):
            raise ModelError("the file is not UTF-8 text; a binary model ends in .onnx", file=str(path)) from None
        error.file = error.file or str(path)
        raise


def _read_binary(path: Path) -> onnx.ModelProto:
    try:
        with path.open("rb") as stream:
            proto = onnx.ModelProto.FromString(read_skeleton(stream))
    except DecodeError:
        proto = onnx.ModelProto()
    return _require_whole(proto)


def _require_whole(proto: onnx.ModelProto) -> onnx.ModelProto:
    if not proto.HasField("graph"):
        raise ModelError("the file is truncated or not an ONNX model; export or download it again")
    # A file cut off right after its graph still parses. From IR version 3 on, ONNX requires an opset.
    if proto.ir_version >= 3 and not proto.opset_import:
        raise ModelError("the model states no opset: the file is truncated, or its exporter left out opset_import")
    return proto


def _refuse_misspelled_ops(module: ModuleOp, text: str) -> None:
    """Refuse an unknown op that nearly spells a real one. Others pass, since runtimes add ops to the domain."""
    functions = model.local_functions(module)
    known = {name.lower(): name for name, (cls, *_) in ops.FAMILIES.items() if not cls.domain}
    for op in walk(module.body.block):
        if not isinstance(op, ops.Custom) or op.domain or op.op_type in ops.FAMILIES or op.callee in functions:
            continue
        nearest = difflib.get_close_matches(op.op_type.lower(), known, 1, cutoff=0.85)
        if nearest and model.opsets_of(op).get("") in ops.OPSETS[""]:
            found = re.search(rf'(?:=\s*|: ")({re.escape(op.op_type)})\s*[<("]', text)
            position = found and Source(text).position(found.start(1))
            raise ModelError(f"unknown op '{op.op_type}'; did you mean '{known[nearest[0]]}'?", position=position)


def _parse_onnx_text(text: str) -> onnx.ModelProto:
    try:
        return onnx.parser.parse_model(text)
    except Exception as error:  # The parser also raises the errors of C++'s number conversions.
        detail = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else str(error)
        place = re.search(r"line: (\d+) column: (\d+)", detail)
        position = place and Position(int(place[1]), int(place[2]))
        raise ModelError(f"not valid ONNX text: {detail.strip().splitlines()[-1]}", position=position) from None
